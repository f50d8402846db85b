"""A table of results on screen, and the scrolling page that holds several."""

from dataclasses import replace

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QScrollArea, QTableWidget, QTableWidgetItem, QWidget

from core.errors import Progress
from core.i18n import tr
from core.results.sheet import Sheet
from core.snapshot import Snapshot
from gui.state.jobs import Jobs
from gui.state.workspace import Workspace
from gui.widgets import column, label, row, tip, tool_button

_MOST_ROWS = 300
_Align = Qt.AlignmentFlag


def _glossary() -> dict[str, str]:
    return {
        tr("Cost J"): tr("Half the mean squared error: what descent makes smaller."),
        "SSE": tr("The sum of squared errors, Σ(ŷ − y)²."),
        "SSR": tr("The variation in the fitted values, Σ(ŷ − ȳ)²."),
        "SST": tr("The variation in y, Σ(y − ȳ)²."),
        "R²": tr("1 − SSE/SST: 1 is a perfect fit, and below 0 is worse than the mean of y."),
        tr("Std. error"): tr("How much the estimate would vary from one sample to another."),
        "t": tr("The estimate divided by its standard error."),
        "p": tr("The chance of so strong a result if there were really no effect."),
        "VIF": tr("How much overlap with the other terms inflates this one's variance."),
        tr("Residual SD"): tr("The size of a typical error, in the units of y."),
    }


def _put_on_clipboard(forms: tuple[str, str]) -> None:
    content, (text, html) = QMimeData(), forms
    content.setText(text)
    if html:
        content.setHtml(f'<meta charset="utf-8">{html}')
    QGuiApplication.clipboard().setMimeData(content)


class _Cells(QTableWidget):
    """As tall as its rows, since the page scrolls. Copies with every digit."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.sheet = Sheet("", [], [])
        self._glossary = _glossary()
        self._widths: list[int] = []
        self._spelled_for = 0  # the width
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(10)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(_Align.AlignRight | _Align.AlignVCenter)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)

    def show_sheet(self, sheet: Sheet) -> None:
        old, self.sheet, self._spelled_for = self.sheet, sheet, self.width()
        lines = self._spelled()
        self.setRowCount(len(lines))
        self.setColumnCount(len(sheet.header))
        if sheet.header != old.header:
            self.setHorizontalHeaderLabels(sheet.header)
            self.horizontalHeader().setVisible(any(sheet.header))
            for at, title in enumerate(sheet.header):
                if item := self.horizontalHeaderItem(at):
                    item.setToolTip(tip(self._glossary.get(title, "")))
        for down, line in enumerate(lines):
            for across, text in enumerate(line):
                if (item := self.item(down, across)) is None:
                    self.setItem(down, across, item := QTableWidgetItem())
                    item.setTextAlignment(
                        _Align.AlignVCenter | (_Align.AlignRight if across else _Align.AlignLeft)
                    )
                if item.text() != text:
                    item.setText(text)
                    if not across:
                        item.setToolTip(tip(self._glossary.get(text, text)))
        self._lay_out()

    def _spelled(self) -> list[list[str]]:
        """The cells with the sheet's digits, or one or two fewer if that spares scrolling."""
        measure, sheet = self.fontMetrics().horizontalAdvance, self.sheet
        for digits in range(sheet.digits, max(sheet.digits - 3, 2), -1):
            shown = replace(sheet, digits=digits).shown
            lines = [[shown(cell) for cell in line] for line in sheet.rows[:_MOST_ROWS]]
            columns = zip(sheet.header, *lines, strict=True)
            self._widths = [max(map(measure, texts)) + 9 for texts in columns]
            if min(self._widths[0], measure("0" * 12)) + sum(self._widths[1:]) <= self.width():
                break
        return lines

    def copy(self) -> None:
        """The selected cells, or the whole table if there are none."""
        sheet, picked = self.sheet, self.selectedIndexes()
        is_whole = True
        if 0 < len(picked) < self.rowCount() * self.columnCount():
            columns, rows = (
                sorted(set(at)) for at in zip(*((i.column(), i.row()) for i in picked), strict=True)
            )
            cells = [[sheet.rows[r][c] for c in columns] for r in rows]
            sheet, is_whole = Sheet("", [""] * len(columns), cells), False

        def spell(_: Progress) -> tuple[str, str]:
            if is_whole:
                return sheet.as_tsv(), sheet.as_html(for_spreadsheet=True)
            return sheet.as_tsv().rstrip("\n"), ""

        self._jobs.start("copy", spell, _put_on_clipboard, label=tr("Copy"), awaited=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._widths and self._spelled_for != self.width():
            self.show_sheet(self.sheet)

    def _lay_out(self) -> None:
        """Numbers are never cut: first the names give way, then the table scrolls."""
        names, *numbers = self._widths
        room, digit = self.width(), self.fontMetrics().horizontalAdvance("0")
        names = min(names, max(room - sum(numbers), 12 * digit))
        even = (room - names) // len(numbers)
        spare = max(room - names - sum(numbers), 0) // len(numbers)
        numbers = [even if max(numbers) <= even else width + spare for width in numbers]
        for at, width in enumerate((names, *numbers)):
            self.setColumnWidth(at, width)
        height = self.rowCount() * self.verticalHeader().defaultSectionSize() + 2
        height += self.horizontalHeader().sizeHint().height() * any(self.sheet.header)
        is_too_wide = names + sum(numbers) > room
        self.setFixedHeight(height + is_too_wide * self.horizontalScrollBar().sizeHint().height())


class SheetView(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.title, self.cells, self.note = (
            label(role="heading"),
            _Cells(jobs),
            label(role="muted", wrap=True),
        )
        self.title.setMinimumWidth(1)
        self.copy_button = tool_button(tr("Copy the table"), self._copy_all, "copy")
        self.setLayout(
            column(row(self.title, None, self.copy_button), self.cells, self.note, spacing=1)
        )

    def show_sheet(self, sheet: Sheet) -> None:
        if sheet == self.cells.sheet:
            return
        note = sheet.note
        if len(sheet.rows) > _MOST_ROWS:
            count = f"{len(sheet.rows):,}"
            note += "\n" + tr("The first {shown} of {count} rows.", shown=_MOST_ROWS, count=count)
        self.title.setText(sheet.title)
        self.cells.setAccessibleName(sheet.title)
        self.cells.show_sheet(sheet)
        self.note.setText(note)
        self.note.setVisible(bool(note))

    def _copy_all(self) -> None:
        self.cells.clearSelection()
        self.cells.copy()


class ResultsTab(QScrollArea):
    """A tab of results. It works only while it is on show, and says so when there is no fit."""

    def __init__(self, workspace: Workspace, *parts: QWidget) -> None:
        super().__init__()
        self.workspace = workspace
        self._content, self._empty = (
            QWidget(),
            label(tr("There is no fit to show yet."), "muted", wrap=True),
        )
        self._content.setLayout(column(*parts, spacing=10))
        page = QWidget()
        page.setObjectName("page")
        page.setLayout(layout := column(self._empty, self._content, None, margin=8))
        layout.setStretch(2, 1)
        self.setWidget(page)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        workspace.redraw.connect(self.refresh)

    def fill(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible():
            snapshot = self.workspace.snapshot()
            self._empty.setVisible(snapshot is None)
            self._content.setVisible(snapshot is not None)
            if snapshot:
                self.fill(snapshot)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()
