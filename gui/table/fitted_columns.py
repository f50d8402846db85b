"""Every row's prediction, gap and ratio, pinned beside the table. A heading sorts by its column."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from core import formatting
from core.arrays import Floats, Mask
from core.i18n import tr
from core.problem import Problem
from core.results.beside import Figures, beside_the_data
from core.table.edits import Sort
from core.table.selection import Selection
from gui import theme
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor
from gui.table.model import Index, extreme_rows, rounded
from gui.table.selecting import ranges_of
from gui.widgets import describe, tip

_Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()


def _text(figures: Figures, row: int) -> str:
    return rounded(figures.values[row], figures.decimals) if row < len(figures.values) else ""


class _Cells(QAbstractTableModel):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self.columns: list[Figures] = []
        self.used: Mask = np.zeros(0, bool)
        self.row_count = 0

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.row_count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, at: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if way == Qt.Orientation.Vertical or at >= len(self.columns):
            return None
        if role == _Role.ToolTipRole:
            return tip(self.columns[at].teaching + " " + tr("Click to sort the table by it."))
        return self.columns[at].title if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row, figures = index.row(), self.columns[index.column()]
        if role == _Role.DisplayRole:
            return _text(figures, row)
        if role == _Role.TextAlignmentRole:
            return _RIGHT
        if role == _Role.ForegroundRole:
            is_used = row < len(self.used) and self.used[row]
            return theme.colour("accent") if is_used else theme.colour("muted", 0.75)
        if role == _Role.ToolTipRole and row < len(figures.values):
            if _text(figures, row):
                return formatting.exact(figures.values[row])
            return tip(tr("The row lacks a value, or is in a group that the fit has not seen."))
        return None


class FittedColumns(QTableView):
    """It scrolls with the editor, and carries the scroll bar for both."""

    refreshed = Signal()

    def __init__(self, workspace: Workspace, editor: TableEditor) -> None:
        super().__init__()
        self._workspace, self._editor = workspace, editor
        self._asked: object = None
        self._shown: Problem | None = None
        self._next_descending: int | None = None  # the column that was last sorted upwards
        self._is_selecting = False
        self.cells = _Cells(self)
        self.setModel(self.cells)
        self.setObjectName("fitted_columns")
        describe(self, tr("Each row's prediction, gap and ratio"))
        self.setToolTip("")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(editor.row_header.defaultSectionSize())
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(_RIGHT)

        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._accept)
        self.horizontalHeader().sectionPressed.disconnect()  # A click there sorts, and no more.
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(self._select_rows)
        editor.selectionModel().selectionChanged.connect(self._follow_editor)
        self.verticalScrollBar().valueChanged.connect(self._lead_editor)
        self.verticalScrollBar().rangeChanged.connect(self._line_up)
        for bar in (editor.verticalScrollBar(), editor.horizontalScrollBar()):
            bar.rangeChanged.connect(self._line_up)
        editor.verticalScrollBar().valueChanged.connect(self.verticalScrollBar().setValue)
        workspace.changed.connect(self._refresher.refresh)
        workspace.document.cells_moved.connect(self._blank)
        workspace.document.loaded.connect(self._blank)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresher.refresh()
        self._line_up()

    def sort_by(self, at: int) -> None:
        document = self._workspace.document
        if self._shown is None or self._shown.table is not document.table or document.is_busy:
            document.turn_away()
            return
        descending = self._next_descending == at
        self._next_descending = None if descending else at
        edit = Sort(self.cells.columns[at].values, descending)
        document.edit(tr("Sort"), edit, partial(self._editor.go_to, 0, 0))

    def selected_values(self) -> list[Floats]:
        columns, ranges = self.cells.columns, ranges_of(self)
        return [
            columns[at].values[block.top() : block.bottom() + 1]
            for block in ranges
            for at in range(block.left(), block.right() + 1)
        ]

    def _select_rows(self) -> None:
        """The table and the plots mark the same rows."""
        if runs := [range(block.top(), block.bottom() + 1) for block in ranges_of(self)]:
            self._is_selecting = True
            document = self._workspace.document
            document.select(Selection.of(*runs).before(document.table.row_count))
            self._is_selecting = False

    def _follow_editor(self) -> None:
        if not self._is_selecting:
            self.clearSelection()

    def _prepare(self) -> Work | None:
        problem, as_if = self._workspace.analysis.problem, self._workspace.display.as_if
        if problem is None:
            self._blank()
        elif self.isVisible() and (problem, as_if) != self._asked:
            self._asked = problem, as_if
            return lambda: (problem, beside_the_data(problem, as_if))
        return None

    def _accept(self, found: tuple[Problem, list[Figures]]) -> None:
        problem, columns = found
        if problem.table is self._workspace.document.table:
            self._shown = problem
            self._put(columns, problem.data.used)
            self._fit_widths()
            self.refreshed.emit()
        else:
            self._asked = None

    def _blank(self) -> None:
        """Figures from before a sort would stand beside the wrong rows."""
        self._asked = self._shown = None
        blanks = [Figures(one.title, one.teaching, np.zeros(0)) for one in self.cells.columns]
        self._put(blanks, np.zeros(0, bool))

    def _put(self, columns: list[Figures], used: Mask) -> None:
        shape = self._editor.cells.rowCount(), len(columns)
        if shape == (self.cells.row_count, len(self.cells.columns)):
            self.cells.columns, self.cells.used = columns, used
            self.viewport().update()
            self.horizontalHeader().viewport().update()
            return
        self.cells.beginResetModel()
        self.cells.columns, self.cells.used, self.cells.row_count = columns, used, shape[0]
        self.cells.endResetModel()

    def _fit_widths(self) -> None:
        measure = self.fontMetrics().horizontalAdvance
        for at, figures in enumerate(self.cells.columns):
            count = len(figures.values)
            rows = [*extreme_rows(figures.values), *range(0, count, count // 30 + 1)]
            widest = max(measure(_text(figures, row) + "0") for row in rows)
            self.setColumnWidth(at, max(widest, measure(figures.title)) + 10)
        self._line_up()

    def _line_up(self) -> None:
        editor, bar = self._editor, self.verticalScrollBar()
        self.horizontalHeader().setFixedHeight(editor.column_header.sizeHint().height())
        across = editor.horizontalScrollBar()
        if (holder := self.parentWidget()) and (layout := holder.layout()):
            layout.setContentsMargins(
                0, 0, 0, across.sizeHint().height() if across.maximum() else 0
            )
        bar_width = bar.sizeHint().width() if bar.maximum() else 0
        self.setFixedWidth(self.horizontalHeader().length() + bar_width + 2 * self.frameWidth())
        bar.setValue(editor.verticalScrollBar().value())

    def _lead_editor(self, row: int) -> None:
        """Unless the bar moved only because its range has not caught up with the editor's."""
        bar = self._editor.verticalScrollBar()
        if bar.maximum() == self.verticalScrollBar().maximum():
            bar.setValue(row)
