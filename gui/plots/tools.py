"""What the pointer does on each kind of plot. Panning and zooming are the panel's."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress

import numpy as np
from PySide6.QtCore import Qt

from core import formatting
from core.formatting import number
from core.i18n import tr
from core.plots import geometry
from core.plots.axis import undrawn
from core.plots.fit_scene import HANDLE_PLACES
from core.plots.surface_scene import weights_at
from core.problem import Problem
from core.snapshot import Snapshot
from core.table.column import Column
from core.table.edits import DeleteRows, Edit, SetText, Together
from core.table.selection import Selection
from gui.plots.canvas import Canvas
from gui.state.workspace import Workspace

Place = tuple[float, float]
Drag = Callable[[Place, bool], None]
"""Told each place of the pointer, and whether it is the last."""

_REACH = 9  # pixels


class Tool:
    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        self.workspace, self.canvas = workspace, canvas
        self.drawn_problem: Problem | None = None  # On a large table it lags behind the moment's.

    def hover(self, snapshot: Snapshot, at: Place) -> str:
        """The readout for this place."""
        return ""

    def grab(self, snapshot: Snapshot, at: Place) -> Drag | None:
        """The drag that starts here; None to pan."""
        return None

    def click(self, snapshot: Snapshot, at: Place, adding: bool) -> None:
        pass

    def double_click(self, snapshot: Snapshot, at: Place) -> None:
        pass

    def delete(self) -> None:
        pass


class CostTool(Tool):
    def _epoch(self, at: Place) -> int:
        assert self.canvas.shown is not None
        return round(max(0, min(undrawn(self.canvas.shown.x.scale, at[0]), 2**62)))

    def hover(self, snapshot: Snapshot, at: Place) -> str:
        if snapshot.shown is None:
            return ""
        trace = snapshot.shown.trace
        index = trace.index_of(self._epoch(at))
        epoch = tr("Epoch {epoch}", epoch=f"{trace.epochs[index]:,}")
        return f"{epoch}\nJ = {number(trace.costs[index], 6)}"

    def click(self, snapshot: Snapshot, at: Place, adding: bool) -> None:
        self.workspace.playhead.go_to(self._epoch(at))


class SurfaceTool(Tool):
    def hover(self, snapshot: Snapshot, at: Place) -> str:
        weights = weights_at(snapshot, *at)
        self.workspace.view.set_preview(weights)
        return f"J = {number(snapshot.objective.cost(weights))}\n" + tr("Click to start here")

    def click(self, snapshot: Snapshot, at: Place, adding: bool) -> None:
        self.workspace.start.move_to(snapshot.objective.coefficients(weights_at(snapshot, *at)))


class RowsTool(Tool):
    """For plots whose points are the table's rows."""

    def row_at(self, snapshot: Snapshot, at: Place) -> int | None:
        scene, document = self.canvas.shown, self.workspace.document
        if (
            scene is None
            or scene.observations is None
            or snapshot.problem is not self.drawn_problem
            or snapshot.problem.table is not document.table
        ):
            return None
        found = geometry.nearest(*scene.observations, at, self.canvas.reach(_REACH))
        return None if found is None else snapshot.problem.data.row_of(found)

    def hover(self, snapshot: Snapshot, at: Place) -> str:
        if (row := self.row_at(snapshot, at)) is None:
            return ""
        table, spec = snapshot.problem.table, snapshot.problem.spec
        self.canvas.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        values = (f"{name}: {table[name].text(row)}" for name in (*spec.x[:3], spec.y or ""))
        return "\n".join([table.describe_row(row), *(formatting.shortened(v, 50) for v in values)])

    def click(self, snapshot: Snapshot, at: Place, adding: bool) -> None:
        document, row = self.workspace.document, self.row_at(snapshot, at)
        kept = document.selection if adding else Selection()
        document.select(kept if row is None else kept.toggled(row))

    def delete(self) -> None:
        document = self.workspace.document
        if len(rows := document.selection):
            document.edit(tr("Delete rows"), DeleteRows(rows), document.select_none)


class FitTool(RowsTool):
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
        document, problem = self.workspace.document, snapshot.problem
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
                document.edit(tr("Move point"), edit)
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
        ):
            row = document.table.row_count
            select = partial(document.select, Selection.of_row(row))
            document.edit(tr("Add point"), self._placing(problem, row, at), select)

    def _placing(
        self, problem: Problem, row: int, at: Place, which: Sequence[bool] = (True, True)
    ) -> Edit:
        table, names = problem.table, (problem.spec.x[0], problem.spec.y or "")
        cells = zip(names, at, self.canvas.reach(1), strict=True)
        return Together(
            tuple(
                SetText(row, table.names.index(name), _spelled(table[name], value, pixel))
                for name, value, pixel in compress(cells, which)
            )
        )

    def _heights(self, snapshot: Snapshot, x: np.ndarray) -> np.ndarray:
        return snapshot.problem.basis.predict([x], snapshot.objective.to_basis @ snapshot.weights)

    def _is_on_line(self, snapshot: Snapshot, at: Place) -> bool:
        is_drawn = snapshot.current or (snapshot.shown is None and snapshot.settings.start)
        if not (snapshot.problem.basis.is_line and is_drawn):
            return False
        across, up = self.canvas.reach(_REACH)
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


def _spelled(column: Column, value: float, pixel: float) -> str:
    """`value` with no more digits than a pixel can tell."""
    return column.spell(round(value, -math.floor(math.log10(pixel))))


TOOLS: dict[str, type[Tool]] = {"fit": FitTool, "cost": CostTool, "surface": SurfaceTool}
