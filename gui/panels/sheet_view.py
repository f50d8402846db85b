"""A table of results on screen."""

from dataclasses import replace

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget

from core.errors import Progress
from core.i18n import tr
from core.results.sheet import Sheet
from gui.state.jobs import Jobs
from gui.typesetting import lines_as_html
from gui.widgets import column, fitted_name, label, row, tip, tool_button

_MOST_ROWS = 300
_PADDING = 10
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
        tr("Rows below"): tr("How many rows lie under their prediction."),
        tr("Shortfall"): tr("What it would take to lift those rows to their prediction."),
    }


def _put_on_clipboard(forms: tuple[str, str]) -> None:
    content, (text, html) = QMimeData(), forms
    content.setText(text)
    if html:
        content.setHtml(f'<meta charset="utf-8">{html}')
    QGuiApplication.clipboard().setMimeData(content)


def _copy(jobs: Jobs, sheet: Sheet, *, is_whole: bool) -> None:
    def spell(_: Progress) -> tuple[str, str]:
        if is_whole:
            return sheet.as_tsv(), sheet.as_html(for_spreadsheet=True)
        return sheet.as_tsv().rstrip("\n"), ""

    jobs.start("copy", spell, _put_on_clipboard, label=tr("Copy"), awaited=True)


def _blocks(widths: list[int], room: int) -> list[list[int]]:
    """The columns after the first, in runs that fit in `room`."""
    blocks: list[list[int]] = [[]]
    for at in range(1, len(widths)):
        if blocks[-1] and sum(widths[other] for other in blocks[-1]) + widths[at] > room:
            blocks.append([])
        blocks[-1].append(at)
    return blocks


class _Cells(QTableWidget):
    """Some of a sheet's columns. It never scrolls, and copies with every digit."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.sheet = Sheet("", [], [])
        self._columns: list[int] = []
        self._header: list[str] = []
        self._glossary = _glossary()
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(_Align.AlignRight | _Align.AlignVCenter)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)

    def show_columns(self, sheet: Sheet, lines: list[list[str]], widths: dict[int, int]) -> None:
        """`lines` spell the whole sheet, and `widths` has the columns to show."""
        self.sheet, self._columns = sheet, list(widths)
        self.setAccessibleName(sheet.title)
        self.setRowCount(len(lines))
        self.setColumnCount(len(widths))
        self._show_header(widths)
        for across, (at, width) in enumerate(widths.items()):
            self.setColumnWidth(across, width)
            for down, line in enumerate(lines):
                self._show_cell(down, across, line[at], width)
        height = self.rowCount() * self.verticalHeader().defaultSectionSize() + 2
        if any(sheet.header):
            height += self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(height)

    def copy(self) -> None:
        """The selected cells, or the whole sheet if there are none."""
        picked = self.selectedIndexes()
        if len(picked) in (0, self.rowCount() * self.columnCount()):
            _copy(self._jobs, self.sheet, is_whole=True)
            return
        rows = sorted({index.row() for index in picked})
        columns = sorted({self._columns[index.column()] for index in picked})
        cells = [[self.sheet.rows[down][across] for across in columns] for down in rows]
        _copy(self._jobs, Sheet("", [""] * len(columns), cells), is_whole=False)

    def _fitted(self, text: str, width: int) -> str:
        return fitted_name(text, self.fontMetrics(), width - _PADDING)

    def _show_header(self, widths: dict[int, int]) -> None:
        header = [self._fitted(self.sheet.header[at], width) for at, width in widths.items()]
        if header == self._header:
            return
        self._header = header
        self.setHorizontalHeaderLabels(header)
        self.horizontalHeader().setVisible(any(self.sheet.header))
        for across, at in enumerate(widths):
            title, item = self.sheet.header[at], self.horizontalHeaderItem(across)
            assert item is not None
            item.setToolTip(tip(self._glossary.get(title, title)))
            if across == 0:
                item.setTextAlignment(_Align.AlignLeft | _Align.AlignVCenter)

    def _show_cell(self, down: int, across: int, text: str, width: int) -> None:
        if (item := self.item(down, across)) is None:
            self.setItem(down, across, item := QTableWidgetItem())
            side = _Align.AlignRight if across else _Align.AlignLeft
            item.setTextAlignment(_Align.AlignVCenter | side)
        shown = self._fitted(text, width)
        if item.text() != shown:
            item.setText(shown)
            if across == 0 or shown != text:
                item.setToolTip(tip(self._glossary.get(text, text)))


class SheetView(QWidget):
    """A number is never cut: columns that do not fit go on below, beside the names again."""

    def __init__(self, jobs: Jobs, *, has_formulas: bool = False) -> None:
        super().__init__()
        self._jobs, self._has_formulas = jobs, has_formulas
        self.sheet = Sheet("", [], [])
        self.title = label(role="heading", wrap=True)
        self.note = label(role="" if has_formulas else "muted", wrap=True)
        if has_formulas:
            self.note.setTextFormat(Qt.TextFormat.RichText)
        self.blocks = [_Cells(jobs)]
        self.copy_button = tool_button(
            tr("Copy the table"), lambda: _copy(jobs, self.sheet, is_whole=True), "copy"
        )
        head = row(self.title, self.copy_button)
        head.setStretch(0, 1)
        self._stack = column(*self.blocks, spacing=6)
        self.setLayout(column(head, self._stack, self.note, spacing=2))
        for text in (self.title, self.note):
            text.setIndent(3)  # in line with the cells

    @property
    def cells(self) -> _Cells:
        return self.blocks[0]

    def show_sheet(self, sheet: Sheet) -> None:
        if sheet == self.sheet:
            return
        self.sheet, note = sheet, sheet.note
        if len(sheet.rows) > _MOST_ROWS:
            count = f"{len(sheet.rows):,}"
            note += "\n" + tr("The first {shown} of {count} rows.", shown=_MOST_ROWS, count=count)
        self.title.setText(sheet.title)
        self.note.setText(lines_as_html(note) if self._has_formulas else note)
        self.note.setVisible(bool(note))
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.sheet.header and event.size().width() != event.oldSize().width():
            self._lay_out()

    def _spelled(self, digits: int) -> tuple[list[list[str]], list[int]]:
        """The cells as text, and the width that each column needs."""
        shown, measure = (
            replace(self.sheet, digits=digits).shown,
            self.fontMetrics().horizontalAdvance,
        )
        lines = [[shown(cell) for cell in line] for line in self.sheet.rows[:_MOST_ROWS]]
        columns = zip(self.sheet.header, *lines, strict=True)
        return lines, [max(map(measure, texts)) + _PADDING for texts in columns]

    def _best_spelling(self) -> tuple[list[list[str]], list[int]]:
        """With the sheet's digits, or one or two fewer if that keeps the table in one piece."""
        in_full = self._spelled(self.sheet.digits)
        for digits in range(self.sheet.digits, max(self.sheet.digits - 3, 2), -1):
            lines, widths = in_full if digits == self.sheet.digits else self._spelled(digits)
            if min(widths[0], self.width() // 3) + sum(widths[1:]) <= self.width():
                return lines, widths
        return in_full

    def _lay_out(self) -> None:
        lines, widths = self._best_spelling()
        room = self.width()
        names = min(widths[0], max(room - sum(widths[1:]), room // 3))
        blocks = _blocks(widths, room - names)
        widest = max(sum(widths[at] for at in block) for block in blocks)
        names = min(widths[0], max(room - widest, room // 5))
        while len(self.blocks) < len(blocks):
            self.blocks.append(_Cells(self._jobs))
            self._stack.addWidget(self.blocks[-1])
        for cells, block in zip(self.blocks, blocks, strict=False):
            shared = _shared_out([widths[at] for at in block], room - names)
            cells.show_columns(
                self.sheet, lines, {0: names} | dict(zip(block, shared, strict=True))
            )
        for at, cells in enumerate(self.blocks):
            cells.setVisible(at < len(blocks))


class SheetStack(QWidget):
    """Any number of sheets, one under the other."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs, self._layout = jobs, column(spacing=12)
        self.views: list[SheetView] = []
        self.setLayout(self._layout)

    def show_sheets(self, sheets: list[Sheet]) -> None:
        while len(self.views) < len(sheets):
            self.views.append(SheetView(self._jobs))
            self._layout.addWidget(self.views[-1])
        for at, view in enumerate(self.views):
            view.setVisible(at < len(sheets))
            if at < len(sheets):
                view.show_sheet(sheets[at])
        self.setVisible(bool(sheets))


def _shared_out(widths: list[int], room: int) -> list[int]:
    """Equal columns where they fit, since those hold still while the numbers change."""
    count = max(len(widths), 1)
    if all(width <= room // count for width in widths):
        return [room // count] * len(widths)
    return [width + (room - sum(widths)) // count for width in widths]
