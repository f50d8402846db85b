"""The look of a table: widths that suit the cells, and a cursor that moves as in a spreadsheet."""

from functools import partial
from typing import Any

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    Qt,
    QTimer,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from core.table import arrow, cell_bytes
from gui.table.headers import ColumnHeader, RowHeader, name_lines
from gui.table.leaps import MOVING_KEYS, leap
from gui.table.model import TableModel, extreme_rows, shown_text
from gui.table.whole_numbers import WholeNumbers

_Selecting = QItemSelectionModel.SelectionFlag
_COLUMNS_AT_ONCE = 50


class TableGrid(QTableView):
    def __init__(self, cells: TableModel) -> None:
        super().__init__()
        self.cells, self.row_header = cells, RowHeader(cells)
        self.column_header = ColumnHeader(cells)
        self.setHorizontalHeader(self.column_header)
        self.setItemDelegate(WholeNumbers(self))
        self.setVerticalHeader(self.row_header)
        self.setModel(cells)
        self.setWordWrap(False)
        # By whole columns, so that none is cut on the left, where it would join the row's number.
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        cells.modelReset.connect(self.fit_columns)
        self.fit_columns()

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self._show_whole_columns()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._show_whole_columns()

    def _show_whole_columns(self) -> None:
        """At the far right Qt lines the last column up instead, and E1000 would read as 000."""
        header, first = self.horizontalHeader(), self.horizontalScrollBar().value()
        if 0 < first < header.count() and header.offset() != header.sectionPosition(first):
            header.setOffsetToSectionPosition(first)
            self.viewport().update()

    def keyboardSearch(self, _text: str) -> None:
        """Qt would ask for every cell in the column, which takes seconds in a long one."""

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Any) -> QModelIndex:
        """With Ctrl, the arrows leap to the edge of the data, and End goes to its last cell."""
        here = self.currentIndex()
        if here.isValid() and modifiers & Qt.KeyboardModifier.ControlModifier:
            place = leap(self.cells.table, here.row(), here.column(), action)
            if place is not None:
                return self.cells.index(*place)
        return super().moveCursor(action, modifiers)

    def selectionCommand(self, index: Any, event: QEvent | None = None) -> _Selecting:
        """Qt would move the cursor and leave the selection behind, as in a list of files."""
        if not (isinstance(event, QKeyEvent) and event.key() in MOVING_KEYS):
            return super().selectionCommand(index, event)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return _Selecting.SelectCurrent
        return _Selecting.ClearAndSelect

    def width_for(self, texts: list[str]) -> int:
        measure = self.fontMetrics().horizontalAdvance
        wanted = max(measure(text[:40]) for text in texts)
        return max(min(wanted, measure("0" * 24)) + 10, self.column_header.narrowest())

    def widen(self, at: int, texts: list[str]) -> None:
        self.setColumnWidth(at, max(self.columnWidth(at), self.width_for(texts)))

    def fit_columns(self, first: int = 0) -> None:
        """A very wide table is fitted over several turns of the event loop."""
        table, end = self.cells.table, first + _COLUMNS_AT_ONCE
        rows = range(0, table.row_count, table.row_count // 30 + 1)
        for at, column in enumerate(table.columns[first:end], first):
            texts = [*name_lines(column.name), *(shown_text(column, row) for row in rows)]
            if column.formula and not column.is_text:
                texts += [shown_text(column, row) for row in extreme_rows(column.values)]
            elif table.row_count > len(rows) and not column.formula:
                some = arrow.sample(column.stored, 5_000)
                texts.append(cell_bytes.longest(some))
                if column.is_text:
                    texts += some.unique()[:30].to_pylist()
            self.setColumnWidth(at, self.width_for(texts))
        self.updateGeometries()
        if end < len(table.columns):
            QTimer.singleShot(0, self, partial(self.fit_columns, end))
