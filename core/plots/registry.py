"""Every kind of plot. The window, the export dialog and the command line all read this table."""

from collections.abc import Iterable
from contextlib import suppress

from core.errors import UserError
from core.plots.cost_scene import COST
from core.plots.diagnostic_scenes import INFLUENCE, QQ, RESIDUALS
from core.plots.effects_scene import EFFECTS
from core.plots.fit.plot import FIT
from core.plots.landscape.bowl import BOWL
from core.plots.landscape.profile import PROFILE
from core.plots.landscape.scaling import SCALING
from core.plots.landscape.surface import SURFACE
from core.plots.plot import Place
from core.plots.scene import Viewport
from core.plots.tuning_scenes import PATHS, VALIDATION
from core.snapshot import Snapshot

PLOTS = {
    "fit": FIT,
    "effects": EFFECTS,
    "cost": COST,
    "surface": SURFACE,
    "bowl": BOWL,
    "profile": PROFILE,
    "scaling": SCALING,
    "validation": VALIDATION,
    "paths": PATHS,
    "residuals": RESIDUALS,
    "qq": QQ,
    "influence": INFLUENCE,
}


def kinds_at(place: Place) -> tuple[str, ...]:
    return tuple(kind for kind, plot in PLOTS.items() if plot.place == place)


def drawable(snapshot: Snapshot, kinds: Iterable[str]) -> tuple[str, ...]:
    """Those of `kinds` that apply and have something to show."""
    found = []
    for kind in kinds:
        if PLOTS[kind].applies(snapshot):
            with suppress(UserError):
                PLOTS[kind].scene(snapshot, Viewport(30, 30))
                found.append(kind)
    return tuple(found)
