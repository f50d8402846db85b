"""The runs' ways across any picture of the cost."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.arrays import Floats
from core.plots import geometry
from core.plots.landscape.plane import first_theta
from core.plots.scene import Box, Curve, Mark, Viewport
from core.plots.steps import converted, way
from core.snapshot import Snapshot, Track

_DOTTED_STEPS = 30


def route_marks(
    snapshot: Snapshot,
    drawn_at: Callable[[Floats], Any],
    box: Box,
    view: Viewport,
    look: object = None,
) -> dict[str, Mark]:
    """`drawn_at` gives the x and the y of rows of θ, and `look` changes when it does."""
    objective = snapshot.objective

    def point(theta: Floats, *style: Any, **more: Any) -> Mark:
        x, y = drawn_at(theta[None])
        return geometry.markers(x, y, box, *style, **more)

    def path(track: Track) -> Curve:
        x, y = drawn_at(way(snapshot, track, objective))
        return Curve(*geometry.clipped(x, y, box), track.colour, 1.3)

    marks: dict[str, Mark] = {}
    for track in (track for track in reversed(snapshot.pinned) if track.is_current):
        name = f"runs/{track.run.colour}"
        state = (objective, snapshot.display, box, look, track.trace, track.index)
        marks[name] = view.keep(name, state, partial(path, track))
        marks[f"{name} end"] = point(converted(track.theta, track, objective), track.colour, 7)
    if shown := snapshot.current:
        x, y = drawn_at(way(snapshot, shown, objective))
        is_jagged = shown.run.settings.uses_batches(objective)  # Thin is quick to paint.
        marks["path"] = Curve(*geometry.clipped(x, y, box), shown.colour, 1.0 if is_jagged else 1.8)
        steps = x[:_DOTTED_STEPS], y[:_DOTTED_STEPS]
        marks["path/steps"] = geometry.markers(*steps, box, shown.colour, 4.5)
    marks["start"] = point(first_theta(snapshot), "ink", 9, hollow=True)
    marks["now"] = point(snapshot.theta, snapshot.colour, 11)
    if not snapshot.display.hide_answers:
        marks["minimum"] = point(objective.optimum, "ink", 11, "star")
    return marks
