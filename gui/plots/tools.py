"""What the pointer does on a plot, by what its scene says of each place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from core import formatting
from core.i18n import tr
from core.plots import geometry
from core.plots.scene import Spot
from core.problem import Problem
from core.snapshot import Snapshot
from core.table.edits import DeleteRows
from core.table.selection import Selection
from gui.plots.canvas import Canvas
from gui.state.notices import Notice
from gui.state.workspace import Workspace

Place = tuple[float, float]
Drag = Callable[[Place, bool], None]
"""Told each place of the pointer, and whether it is the last."""

REACH = 9  # pixels


class Tool:
    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        self.workspace, self.canvas = workspace, canvas
        self.drawn_problem: Problem | None = None  # On a large table it lags behind the snapshot's.

    def hover(self, snapshot: Snapshot, at: Place) -> str:
        """The readout for this place."""
        spot = self._spot_at(at)
        self.workspace.view.set_preview(spot.theta if spot else None)
        if spot:
            return spot.readout
        if (row := self.row_at(snapshot, at)) is None:
            return ""
        table, spec = snapshot.problem.table, snapshot.problem.spec
        self.canvas.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        values = (f"{name}: {table[name].text(row)}" for name in (*spec.x[:5], spec.y or ""))
        return "\n".join([table.describe_row(row), *(formatting.shortened(v, 50) for v in values)])

    def grab(self, snapshot: Snapshot, at: Place) -> Drag | None:
        """The drag that starts here; None to pan."""
        return None

    def click(self, snapshot: Snapshot, at: Place, adding: bool) -> None:
        if (spot := self._spot_at(at)) is not None:
            self._choose(snapshot, spot)
        elif self._shows_rows:
            document, row = self.workspace.document, self.row_at(snapshot, at)
            kept = document.selection if adding else Selection()
            document.select(kept if row is None else kept.toggled(row))

    def double_click(self, snapshot: Snapshot, at: Place) -> None:
        pass

    def delete(self) -> None:
        document = self.workspace.document
        rows = document.selection
        if self._shows_rows and len(rows) and self.may_edit():

            def report() -> None:
                document.select_none()
                self.workspace.offer_undo(tr("Rows deleted: {count}.", count=f"{len(rows):,}"))

            document.edit(tr("Delete rows"), DeleteRows(rows), report)

    def may_edit(self) -> bool:
        """Whether the plot may change the table. If not, the user is told how to allow it."""
        workspace = self.workspace
        if not workspace.display.edit_points:
            workspace.notices.announce(
                Notice(
                    tr("“Edit points” is off, so the plots leave the table as it is."),
                    choices=(
                        (tr("Switch it on"), partial(workspace.set_display, edit_points=True)),
                    ),
                    holds=lambda: not workspace.display.edit_points,
                )
            )
        return workspace.display.edit_points

    def row_at(self, snapshot: Snapshot, at: Place) -> int | None:
        scene, document = self.canvas.shown, self.workspace.document
        if (
            scene is None
            or scene.observations is None
            or snapshot.problem is not self.drawn_problem
            or snapshot.problem.table is not document.table
        ):
            return None
        problem, reach = snapshot.problem, self.canvas.reach(REACH)
        if (found := geometry.nearest(*scene.observations, at, reach)) is not None:
            return problem.data.row_of(found)
        if scene.held_out and problem.validation:
            found = geometry.nearest(*scene.held_out, at, reach)
            return None if found is None else problem.validation.data.row_of(found)
        return None

    @property
    def _shows_rows(self) -> bool:
        return self.canvas.shown is not None and self.canvas.shown.observations is not None

    def _spot_at(self, at: Place) -> Spot | None:
        is_up_to_date = self.drawn_problem is self.workspace.analysis.problem
        return self.canvas.shown.spot_at(*at) if self.canvas.shown and is_up_to_date else None

    def _choose(self, snapshot: Snapshot, spot: Spot) -> None:
        if spot.epoch is not None:
            self.workspace.playhead.go_to(spot.epoch)
        elif spot.theta is not None:
            self.workspace.start.move_to(snapshot.objective.coefficients(spot.theta))
        elif spot.spec is not None:
            self.workspace.analysis.set_spec(**vars(spot.spec))
