"""What the pointer can do on the fit plot alone: move the line, and move or add points."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import compress

import numpy as np
from PySide6.QtCore import Qt

from core.formatting import listing, shortened
from core.i18n import tr
from core.plots.fit.against_x import HANDLE_PLACES
from core.problem import Problem
from core.snapshot import Snapshot
from core.table.column import Column
from core.table.edits import Edit, SetText, Together
from core.table.selection import Selection
from gui.plots.tools import REACH, Drag, Place, Tool


class FitTool(Tool):
    def hover(self, snapshot: Snapshot, at: Place) -> str:
        if self._is_on_line(snapshot, at) and (
            snapshot.by_hand or self.row_at(snapshot, at) is None
        ):
            self.canvas.viewport().setCursor(Qt.CursorShape.SizeVerCursor)
            return ""
        return super().hover(snapshot, at)

    def grab(self, snapshot: Snapshot, at: Place) -> Drag | None:
        row = self.row_at(snapshot, at)
        if self._is_on_line(snapshot, at) and (snapshot.by_hand or row is None):
            return self._line_drag(snapshot, at)
        if row is None or not snapshot.problem.basis.is_curve or self.workspace.document.is_busy:
            return None
        return self._point_drag(snapshot.problem, row, at) if self.may_edit() else None

    def _point_drag(self, problem: Problem, row: int, at: Place) -> Drag:
        document = self.workspace.document
        document.select(Selection.of_row(row))
        unseen: list[Edit] = []

        def show_latest() -> None:
            if unseen:
                document.preview(unseen.pop())

        def drag(to: Place, is_last: bool) -> None:
            moved = np.abs(np.subtract(to, at)) > self.canvas.reach(3)  # A hand is not a ruler.
            edit = self._placing(problem, row, to, moved.tolist())
            unseen[:] = [] if is_last else [edit]
            if is_last:
                document.edit(tr("Move point"), edit, partial(self._tell_of_move, problem, row))
            else:  # A slow fit skips places; starting again at each, it would never end.
                self.workspace.analysis.when_settled(show_latest)

        return drag

    def double_click(self, snapshot: Snapshot, at: Place) -> None:
        document, problem = self.workspace.document, snapshot.problem
        if (
            problem.basis.is_curve
            and problem is self.drawn_problem
            and problem.table is document.table
            and not document.is_busy
            and self.row_at(snapshot, at) is None
            and self.may_edit()
        ):
            row = document.table.row_count
            tell = partial(self._tell_of_new_row, problem, row)
            document.edit(tr("Add point"), self._placing(problem, row, at), tell)

    def _tell_of_move(self, before: Problem, row: int) -> None:
        table = self.workspace.document.table
        cells = [
            (name, before.table[name].text(row), table[name].text(row)) for name in _axes(before)
        ]
        changes = [f"{shortened(name)} {old} → {new}" for name, old, new in cells if old != new]
        if changes:
            name = table.describe_row(row)
            self.workspace.offer_undo(
                tr("Moved {row}: {changes}.", row=name, changes=listing(changes))
            )

    def _tell_of_new_row(self, before: Problem, row: int) -> None:
        document = self.workspace.document
        document.select(Selection.of_row(row))
        cells = [f"{shortened(name)} = {document.table[name].text(row)}" for name in _axes(before)]
        self.workspace.offer_undo(
            tr("Added row {row}: {cells}.", row=f"{row + 1:,}", cells=listing(cells))
        )

    def _placing(
        self, problem: Problem, row: int, at: Place, which: Sequence[bool] = (True, True)
    ) -> Edit:
        table, names = problem.table, _axes(problem)
        cells = zip(names, at, self.canvas.reach(1), strict=True)
        return Together(
            tuple(
                SetText(row, table.names.index(name), _spelled(table[name], value, pixel))
                for name, value, pixel in compress(cells, which)
            )
        )

    def _heights(self, snapshot: Snapshot, x: np.ndarray) -> np.ndarray:
        return snapshot.problem.basis.predict([x], snapshot.objective.to_basis @ snapshot.theta)

    def _is_on_line(self, snapshot: Snapshot, at: Place) -> bool:
        is_drawn = snapshot.display.layout == "train" and (snapshot.current or not snapshot.shown)
        if not (snapshot.problem.basis.is_line and is_drawn):
            return False
        across, up = self.canvas.reach(REACH)
        heights = self._heights(snapshot, at[0] + np.array([-across, across]))
        return bool(heights.min() - up <= at[1] <= heights.max() + up)

    def _line_drag(self, snapshot: Snapshot, start: Place) -> Drag:
        """An end turns the line about the other handle, and the middle slides it."""
        assert self.canvas.shown is not None
        box = self.canvas.shown.box
        x = box.left + HANDLE_PLACES * box.width
        y, third = self._heights(snapshot, x), int(3 * (start[0] - box.left) / box.width)

        def drag(to: Place, _is_last: bool) -> None:
            if not snapshot.problem.basis.intercept:
                coefficients = np.array([to[1] / (start[0] or box.width)])
            else:
                pivot = 1 if third < 1 else 0
                slope = (
                    (y[1] - y[0]) / (x[1] - x[0])
                    if third == 1
                    else (to[1] - y[pivot]) / (start[0] - x[pivot])
                )
                coefficients = np.array([to[1] - slope * start[0], slope])
            self.workspace.start.move_by_hand(coefficients)

        return drag


def _axes(problem: Problem) -> tuple[str, str]:
    return problem.spec.x[0], problem.spec.y or ""


def _spelled(column: Column, value: float, pixel: float) -> str:
    """`value` with no more digits than a pixel can tell."""
    return column.spell(round(value, -math.floor(math.log10(pixel))))
