"""Every kind of plot. The window, the export dialog and the command line all read this table."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from core.errors import UserError
from core.i18n import tr
from core.plots.cost_scene import cost_scene
from core.plots.diagnostic_scenes import influence_scene, qq_scene, residuals_scene
from core.plots.fit_scene import fit_scene
from core.plots.scene import Scene, Viewport
from core.plots.surface_scene import surface_scene
from core.snapshot import Snapshot


@dataclass(frozen=True)
class Plot:
    title: Callable[[], str]
    scene: Callable[[Snapshot, Viewport], Scene]  # raises UserError if there is nothing to draw
    needs_diagnostics: bool = False
    reads_rows: bool = True  # If not, it is quick however long the table is.


PLOTS = {
    "fit": Plot(lambda: tr("Fit"), fit_scene),
    "cost": Plot(lambda: tr("Cost"), cost_scene, reads_rows=False),
    "surface": Plot(lambda: tr("Cost surface"), surface_scene, reads_rows=False),
    "residuals": Plot(lambda: tr("Residuals"), residuals_scene, needs_diagnostics=True),
    "qq": Plot(lambda: tr("Normal Q-Q"), qq_scene, needs_diagnostics=True),
    "influence": Plot(lambda: tr("Influence"), influence_scene, needs_diagnostics=True),
}


def drawable(snapshot: Snapshot, kinds: Iterable[str]) -> tuple[str, ...]:
    """Those of `kinds` that have something to show."""
    found = []
    for kind in kinds:
        with suppress(UserError):
            PLOTS[kind].scene(snapshot, Viewport(30, 30))
            found.append(kind)
    return tuple(found)
