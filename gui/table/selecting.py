"""The table's cursor and selection, kept in step with the rows that the plots mark."""

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QItemSelectionRange,
    QPoint,
)
from PySide6.QtWidgets import QTableView, QWidget

from core.table.selection import Selection
from gui.state.document import Document
from gui.table.decisions import Runs
from gui.table.grid import TableGrid
from gui.table.model import TableModel


def ranges_of(view: QTableView) -> list[QItemSelectionRange]:
    selection = view.selectionModel().selection()
    return [QItemSelectionRange(selection.at(at)) for at in range(selection.count())]


class SelectingGrid(TableGrid):
    def __init__(self, document: Document, cells: TableModel) -> None:
        super().__init__(cells)
        self._document = document
        self.selectionModel().selectionChanged.connect(self._publish_selection)
        document.selection_changed.connect(self._follow_selection)
        document.cell_wanted.connect(self.go_to)

    def selected_rows(self) -> Selection:
        """Read from the selection's ranges, since listing a million indexes takes seconds."""
        runs = (range(block.top(), block.bottom() + 1) for block in self._ranges())
        return Selection.of(*runs).before(self.cells.table.row_count)

    def selected_columns(self) -> list[int]:
        return sorted({at for r in self._ranges() for at in range(r.left(), r.right() + 1)})

    @property
    def place(self) -> tuple[int, int]:
        """The cursor's row and column."""
        return self._row, self._column

    def point_at(self, row: int, column: int) -> None:
        flags = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.selectionModel().setCurrentIndex(self.cells.index(row, column), flags)

    def go_to(self, row: int, column: int | None = None) -> None:
        self.point_at(row, self._column if column is None else column)
        self.setFocus()

    def select_section(self, header: QWidget, at: QPoint) -> None:
        """Before a header's context menu: select the row or column there, unless it is already."""
        if header is self.horizontalHeader():
            column = self.columnAt(at.x())
            if column not in self.selected_columns() or not self._are_several_columns_picked():
                self.selectColumn(column)
            index = self.cells.index(max(self.rowAt(0), 0), column)
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        elif header is self.row_header and (row := self.rowAt(at.y())) not in self.selected_rows():
            self.selectRow(row)

    @property
    def _row(self) -> int:
        return max(self.currentIndex().row(), 0)

    @property
    def _column(self) -> int:
        return max(self.currentIndex().column(), 0)

    def _ranges(self) -> list[QItemSelectionRange]:
        return ranges_of(self)

    def selected_runs(self) -> Runs:
        return [
            (at, block.top(), block.bottom() + 1)
            for block in self._ranges()
            for at in range(block.left(), block.right() + 1)
        ]

    def _are_several_columns_picked(self) -> bool:
        """As against a whole row, which a click on a point selects."""
        count = len(self.selected_columns())
        has_every_row = len(self.selected_rows()) == self.cells.table.row_count
        return count > 1 and (count < self.cells.columnCount() or has_every_row)

    def _publish_selection(self) -> None:
        self._document.select(self.selected_rows())

    def _follow_selection(self) -> None:
        rows = self._document.selection
        if rows == self.selected_rows():
            return
        blocks, index = QItemSelection(), self.cells.index
        for run in rows.runs:
            blocks.select(index(run[0], 0), index(run[-1], self.cells.columnCount() - 1))
        flags = QItemSelectionModel.SelectionFlag
        if rows:
            first = index(rows.runs[0][0], self._column)
            across = self.horizontalScrollBar().value()
            self.selectionModel().setCurrentIndex(first, flags.NoUpdate)
            self.horizontalScrollBar().setValue(across)  # Only the rows should come into view.
        self.selectionModel().select(blocks, flags.ClearAndSelect)
