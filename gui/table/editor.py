"""The table as a spreadsheet: keys, clipboard, and the commands on rows and columns."""

from functools import partial

from PySide6.QtCore import (
    QByteArray,
    QMimeData,
    QModelIndex,
    QRect,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QLineEdit,
    QTableView,
    QWidget,
)

from core.i18n import tr
from core.importing.clipboard import Paste
from core.table.column import Column
from core.table.corrections import original_text
from core.table.edits import (
    DeleteRows,
    InsertColumn,
    InsertRows,
    RenameColumn,
    SetText,
    Sort,
)
from core.table.formula_edits import DeleteColumns
from core.table.selection import Selection
from core.table.stacking import Stack
from gui.state.document import Document
from gui.table.cell_typing import CellTyping
from gui.table.decisions import clearing, filling, putting_back, toggling, typing_in
from gui.table.model import TableModel, shown_text
from gui.table.selecting import SelectingGrid
from gui.widgets import describe

_Hint = QAbstractItemDelegate.EndEditHint
_Trigger = QTableView.EditTrigger


def _put_on_clipboard(utf8: QByteArray) -> None:
    content = QMimeData()
    content.setData("text/plain", utf8)  # Making a QString of it would take eight times as long.
    QGuiApplication.clipboard().setMimeData(content)


class TableEditor(SelectingGrid):
    formula_wanted = Signal(int, str)  # for this column, with what has been typed of it

    def __init__(self, document: Document) -> None:
        super().__init__(document, TableModel(document.table, document, self._typed))
        self.cells.setParent(self)
        self._renaming: QLineEdit | None = None
        self._tabbed_from: int | None = None  # After a run of Tabs, Enter returns to this column.
        self.setObjectName("data_table")
        self.setAccessibleName(tr("Data table"))
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setItemDelegate(CellTyping(document, self))
        self.setEditTriggers(_Trigger.DoubleClicked | _Trigger.AnyKeyPressed)
        self.horizontalHeader().sectionDoubleClicked.connect(self.rename_column)
        self.doubleClicked.connect(self.ask_for_formula)
        self.row_header.ticked.connect(self._tick)
        document.loaded.connect(self._reload)
        document.edited.connect(self._follow_table)
        document.caught_up.connect(self.cells.withdraw_room)

    def finish_typing(self) -> None:
        if self._renaming:
            self._renaming.editingFinished.emit()
        if self.state() == QTableView.State.EditingState:
            editor = self.indexWidget(self.currentIndex())
            self.commitData(editor)
            self.closeEditor(editor, _Hint.NoHint)

    def copy(self) -> None:
        if len(rows := self.selected_rows()):
            self._document.copy(rows, self.selected_columns(), _put_on_clipboard)

    def cut(self) -> None:
        self.copy()
        self.clear_cells(tr("Cut"))

    def paste(self) -> None:
        if text := QGuiApplication.clipboard().text():
            block = self._ranges()[0] if len(self._ranges()) == 1 else None
            place = (block.top(), block.left()) if block else (self._row, self._column)
            size = (max(len(self.selected_rows()), 1), block.width()) if block else (1, 1)
            self._document.edit(tr("Paste"), Paste(text, *place, *size))

    def clear_cells(self, name: str = "") -> None:
        self._document.decide(partial(clearing, name or tr("Clear cells"), self.selected_runs()))

    def fill_down(self) -> None:
        self._document.decide(partial(filling, self.selected_runs()))

    def put_back(self) -> None:
        self._document.decide(partial(putting_back, self.selected_runs()))

    def has_selected_corrections(self) -> bool:
        """For one cell; a larger selection is not searched, since this is asked at every change."""
        table, runs = self.cells.table, self.selected_runs()
        if len(runs) != 1 or runs[0][2] - runs[0][1] > 1:
            return any(table.columns[at].original is not None for at, _, _ in runs)
        at, row, _ = runs[0]
        return row < table.row_count and original_text(table, table.columns[at], row) is not None

    def add_row(self) -> None:
        self.go_to(self.cells.table.row_count, 0)
        if self.state() != self.State.EditingState:  # A second click finds it open already.
            self.edit(self.currentIndex())

    def insert_rows(self) -> None:
        rows = self.selected_rows()
        first = rows.runs[0][0] if rows else self._row
        added = Selection.of(range(first, first + max(len(rows), 1)))
        self._document.edit(tr("Insert rows"), InsertRows(added))

    def delete_rows(self) -> None:
        if len(rows := self.selected_rows()):
            self._document.edit(tr("Delete rows"), DeleteRows(rows), self._document.select_none)

    def toggle_rows(self) -> None:
        if len(rows := self.selected_rows()):
            self._document.decide(partial(toggling, rows))

    def insert_column(self, after: bool) -> None:
        self._document.edit(tr("Insert column"), InsertColumn(self._column + after))

    def delete_columns(self) -> None:
        if columns := tuple(self.selected_columns()):
            self._document.edit(tr("Delete columns"), DeleteColumns(columns))

    def stack_columns(self) -> None:
        document, notes_before = self._document, self._document.table.origin.notes

        def done() -> None:
            document.select_none()
            if new_notes := document.table.origin.notes[len(notes_before) :]:
                document.remarked.emit(" ".join(new_notes))

        document.edit(tr("Stack columns"), Stack(tuple(self.selected_columns())), done)

    def sort(self, descending: bool) -> None:
        self._document.edit(tr("Sort"), Sort(self._column, descending))

    def rename_column(self, at: int | None = None) -> None:
        self.finish_typing()
        column, header = self._column if at is None else at, self.horizontalHeader()
        self._renaming = editor = QLineEdit(self.cells.table.names[column], header)
        describe(editor, tr("Column name"))
        left = header.sectionViewportPosition(column)
        editor.setGeometry(QRect(left, 0, header.sectionSize(column), header.height()))

        def finish() -> None:
            if self._renaming is editor:
                name = editor.text()
                self._end_renaming()
                if name != self.cells.table.names[column]:
                    self._document.edit(tr("Rename column"), RenameColumn(column, name))

        editor.editingFinished.connect(finish)
        editor.selectAll()
        editor.show()
        editor.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_editing = event.key(), self.state() == QTableView.State.EditingState
        if key == Qt.Key.Key_Escape and self._renaming:
            self._end_renaming()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not is_editing and not self._renaming:
                self._move_down(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not is_editing:
            self.clear_cells()
        elif self._begins_typing(event) and self.cells.table.columns[self._column].formula:
            self.ask_for_formula()
        elif key == Qt.Key.Key_F2:  # On a Mac, Qt's own edit key is Return, which here moves down.
            self.edit(self.currentIndex(), _Trigger.AllEditTriggers, event)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Qt opens the cell for a commit with no pre-edit text, but does not pass the text on."""
        is_bare_commit = event.commitString() and not event.preeditString()
        if not is_bare_commit or self.state() == QTableView.State.EditingState:
            super().inputMethodEvent(event)
        elif self.cells.table.columns[self._column].formula:
            self.ask_for_formula()
        elif self.currentIndex().isValid():
            self.edit(self.currentIndex())
            QApplication.sendEvent(self.indexWidget(self.currentIndex()), event)

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        # Tab only moves, so that the next key replaces the cell; Enter moves down.
        super().closeEditor(editor, _Hint.NoHint)
        if hint == _Hint.SubmitModelCache:
            self._move_down(1)
        elif hint in (_Hint.EditNextItem, _Hint.EditPreviousItem):
            self.focusNextPrevChild(hint == _Hint.EditNextItem)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if not self.currentIndex().isValid():
            return super().focusNextPrevChild(forward)
        width = self.cells.columnCount()
        place = self._row * width + self._column + (1 if forward else -1)
        if not 0 <= place < self.cells.rowCount() * width:  # Past either end, Tab leaves the table.
            return QWidget.focusNextPrevChild(self, forward)
        first = self._column if self._tabbed_from is None else self._tabbed_from
        self.go_to(*divmod(place, width))
        self._tabbed_from = first if self._column else None
        return True

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override]
        self._tabbed_from = None
        super().currentChanged(current, previous)

    def _begins_typing(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_F2 or (event.text().isprintable() and bool(event.text()))

    def ask_for_formula(self) -> None:
        if formula := self.cells.table.columns[self._column].formula:
            self.formula_wanted.emit(self._column, formula)

    def _move_down(self, rows: int) -> None:
        self.go_to(min(max(self._row + rows, 0), self.cells.rowCount() - 1), self._tabbed_from)

    def _end_renaming(self) -> None:
        if editor := self._renaming:
            self._renaming = None
            self.setFocus()
            editor.hide()
            editor.deleteLater()

    def _typed(self, row: int, column: int, text: str) -> None:
        if text.startswith(("=", "＝")):  # After Enter has moved the cursor, which takes the focus.
            QTimer.singleShot(0, self, partial(self.formula_wanted.emit, column, text[1:]))
            return
        self._document.decide(partial(typing_in, SetText(row, column, text)))
        if self._document.is_busy and text:
            self.cells.make_room_below(row)
        self.widen(column, [text])

    def _tick(self, row: int) -> None:
        self.finish_typing()
        self._document.decide(partial(toggling, Selection.of_row(row)))

    def _reload(self) -> None:
        self._end_renaming()
        self.cells.reset(self._document.table)
        self.scrollToTop()

    def _follow_table(self) -> None:
        old, table = self.cells.table, self._document.table
        if old.names != table.names:
            self._end_renaming()
        top = max(self.rowAt(0), 0)
        in_view = range(top, top + self.height() // self.row_header.defaultSectionSize())
        self.cells.follow(table, in_view)
        if old.names != table.names:
            self.fit_columns()
        self._widen_changed(old.columns, range(top, min(in_view.stop, table.row_count)))
        if old.included is not table.included or old.filter_test is not table.filter_test:
            self.updateGeometries()
            self.viewport().update()
            self.row_header.viewport().update()

    def _widen_changed(self, old: tuple[Column, ...], rows: range) -> None:
        """Make room for the numbers in view that an edit has brought."""
        for at, column in enumerate(self.cells.table.columns):
            is_in_view = -self.columnWidth(at) < self.columnViewportPosition(at) < self.width()
            if rows and is_in_view and column not in old and not column.is_text:
                self.widen(at, [shown_text(column, row) for row in rows])
