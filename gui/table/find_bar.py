"""The bar above the table that finds text in its cells, and replaces it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QLineEdit

from core.i18n import tr
from core.table.finding import Found, Place, Replace, Search, find
from core.table.table import Table
from gui.layout.flow import Flow
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor
from gui.table.inline_bar import InlineBar
from gui.widgets import column, describe, label, row, tool_button


class FindBar(InlineBar):
    def __init__(self, workspace: Workspace, editor: TableEditor) -> None:
        super().__init__(editor)
        self._document, self._jobs = workspace.document, workspace.jobs
        self._step = 0  # how the next search moves from the cursor
        self._found = Found()
        self.find_box = QLineEdit(placeholderText=tr("Find"))
        self.replace_box = QLineEdit(placeholderText=tr("Replace with"))
        describe(
            self.find_box, tr("Find"), tr("Enter finds the next, and Shift+Enter the one before.")
        )
        describe(self.replace_box, tr("Replace with"))
        self.whole_cell = QCheckBox(tr("Whole cell"))
        self.this_column = QCheckBox(tr("This column only"))
        self.count_label = label(role="muted")
        self.replace_button = tool_button(tr("Replace"), self._replace_one)
        self.replace_all_button = tool_button(tr("Replace all"), self._replace_all)
        replacing = row(self.replace_box, self.replace_button, self.replace_all_button)
        finding = row(self.find_box, tool_button(tr("Find next"), self._go_on), self.close_button)
        options = Flow(self.whole_cell, self.this_column, self.count_label)
        self.setLayout(column(finding, replacing, options, margin=5))

        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._show_found)
        self.find_box.returnPressed.connect(self._go_on)
        self.replace_box.returnPressed.connect(self._replace_one)
        for signal in (
            self.find_box.textChanged,
            self.whole_cell.toggled,
            self.this_column.toggled,
        ):
            signal.connect(self._look_again)
        self._document.loaded.connect(self.hide)

    def open(
        self,
    ) -> None:
        self.show()
        self.find_box.setFocus()
        self.find_box.selectAll()
        self._look_again()

    @property
    def _search(self) -> Search:
        only = self._editor.place[1] if self.this_column.isChecked() else None
        return Search(self.find_box.text(), self.whole_cell.isChecked(), only)

    def _look(self, step: int) -> None:
        self._step = step
        self._refresher.refresh()

    def _look_again(self) -> None:
        self._look(0)

    def _go_on(self) -> None:
        is_back = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        self._look(-1 if is_back else 1)

    def _prepare(self) -> Work:
        return partial(find, self._document.table, self._search, self._editor.place, self._step)

    def _show_found(self, found: Found) -> None:
        self._found = found
        if found.place:
            self._editor.point_at(*found.place)
            text = tr("{at} of {count}", at=f"{found.ordinal:,}", count=f"{found.count:,}")
        else:
            text = tr("Not found") if self.find_box.text() else ""
        self.count_label.setText(text)

    def _replace_one(self) -> None:
        if self._found.place == self._editor.place:
            self._replace(self._found.place)
        else:
            self._look_again()

    def _replace_all(self) -> None:
        self._replace(None)

    def _replace(self, only_at: Place | None) -> None:
        edit, table = Replace(self._search, self.replace_box.text(), only_at), self._document.table

        def report(count: int) -> None:
            self.count_label.setText(tr("Cells replaced: {count}", count=f"{count:,}"))

        def make(count: int) -> None:
            if count:
                then = partial(self._look, 1) if only_at else partial(report, count)
                self._document.edit(tr("Replace"), edit, then)
            else:
                self._look_again()

        self._jobs.start("count", lambda _: _count(table, edit.search), make, awaited=True)


def _count(table: Table, search: Search) -> int:
    return find(table, search, (0, 0), 0).count
