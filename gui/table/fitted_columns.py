"""ŷ and the residual of every row, pinned beside the table. A click on a heading sorts by it."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from core import formatting
from core.arrays import Floats, Mask
from core.i18n import tr
from core.problem import Problem
from core.results.predictions import unlogged, unlogged_title
from core.table.edits import Sort
from gui import theme
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor
from gui.table.model import Index, extreme_rows, rounded
from gui.widgets import describe, tip

_Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()


@dataclass(frozen=True, eq=False)
class _Figures:
    title: str
    teaching: str
    values: Floats
    decimals: int | None = None  # None for significant digits

    def text(self, row: int) -> str:
        value = self.values[row] if row < len(self.values) else np.nan
        return rounded(value, self.decimals)


def _decimals(spread: float) -> int | None:
    """Finer than a thousandth of y's range would only be noise to read past."""
    return max(3 - math.floor(math.log10(spread)), 0) if 0 < spread < math.inf else None


def _figures_of(problem: Problem) -> list[_Figures]:
    y, fitted = problem.table[problem.exact.y_name], problem.fitted_by_row
    extent = np.array(problem.data.y_extent)
    decimals = _decimals(float(np.ptp(extent)))
    columns = [_Figures("ŷ", tr("What the exact fit predicts for the row."), fitted, decimals)]
    if y.logarithm_of:
        teaching = tr("exp(ŷ): the prediction in the units of {name}.", name=y.logarithm_of)
        medians, spread = unlogged(fitted), float(np.ptp(unlogged(extent)))
        columns.append(_Figures(unlogged_title(problem), teaching, medians, _decimals(spread)))
    teaching = tr("y − ŷ: below 0, the row lies under the model.")
    return [*columns, _Figures(tr("Residual"), teaching, y.values - fitted, decimals)]


class _Cells(QAbstractTableModel):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self.columns: list[_Figures] = []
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
            return figures.text(row)
        if role == _Role.TextAlignmentRole:
            return _RIGHT
        if role == _Role.ForegroundRole:
            is_used = row < len(self.used) and self.used[row]
            return theme.colour("accent") if is_used else theme.colour("muted", 0.75)
        if role == _Role.ToolTipRole and row < len(figures.values):
            if figures.text(row):
                return formatting.exact(figures.values[row])
            return tip(tr("The row lacks a value, or is in a group that the fit has not seen."))
        return None


class FittedColumns(QTableView):
    """It scrolls with the editor, and carries the scroll bar for both."""

    def __init__(self, workspace: Workspace, editor: TableEditor) -> None:
        super().__init__()
        self._workspace, self._editor = workspace, editor
        self._asked: Problem | None = None
        self._shown: Problem | None = None
        self._next_descending: int | None = None  # the column that was last sorted upwards
        self.cells = _Cells(self)
        self.setModel(self.cells)
        self.setObjectName("fitted_columns")
        describe(self, tr("ŷ and the residual"))
        self.setToolTip("")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(editor.row_header.defaultSectionSize())
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(_RIGHT)

        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._accept)
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.clicked.connect(lambda index: editor.go_to(index.row()))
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

    def _prepare(self) -> Work | None:
        problem = self._workspace.analysis.problem
        if problem is None:
            self._blank()
        elif self.isVisible() and problem is not self._asked:
            self._asked = problem
            return lambda: (problem, _figures_of(problem))
        return None

    def _accept(self, found: tuple[Problem, list[_Figures]]) -> None:
        problem, columns = found
        if problem.table is self._workspace.document.table:
            self._shown = problem
            self._put(columns, problem.data.used)
            self._fit_widths()
        else:
            self._asked = None

    def _blank(self) -> None:
        """Figures from before a sort would stand beside the wrong rows."""
        self._asked = self._shown = None
        blanks = [_Figures(one.title, one.teaching, np.zeros(0)) for one in self.cells.columns]
        self._put(blanks, np.zeros(0, bool))

    def _put(self, columns: list[_Figures], used: Mask) -> None:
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
            widest = max(measure(figures.text(row) + "0") for row in rows)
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
