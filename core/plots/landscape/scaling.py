"""The contours before and after scaling, side by side. A unit is as long across as it is up."""

from functools import partial
from typing import Any

import numpy as np

from core import formatting
from core.arrays import Floats
from core.descent.objective import Objective
from core.errors import UserError
from core.i18n import tr
from core.least_squares.scaling import ScalingKind
from core.plots import geometry
from core.plots.axis import Axis
from core.plots.labels import uncrowded
from core.plots.landscape import contours
from core.plots.landscape.plane import (
    Plane,
    caveat,
    chosen_pair,
    faded_off_the_slice,
    first_theta,
    has_two_coefficients,
    landscape_layers,
    pair_options,
)
from core.plots.plot import Plot
from core.plots.scene import Area, Box, Curve, Key, Label, Mark, Points, Scene, Viewport
from core.plots.steps import way
from core.plots.text_size import fitted, text_width
from core.snapshot import Snapshot


def scaling_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    if not _applies(snapshot):
        raise UserError(
            tr("Scaling is compared for two or more coefficients, the squared loss and no penalty.")
        )
    box = Box(0, view.width, 0, view.height)
    text = min(view.text_size, view.width / 8, view.height / 8)
    width = (view.width - text) / 2
    marks: dict[str, Mark] = {}
    labels = []
    titles = {
        "none": tr("Unscaled"),
        "standardised": tr("Scaled"),
        "decorrelated": tr("Decorrelated"),
    }
    scaled: ScalingKind = (
        snapshot.objective.kind if snapshot.objective.is_scaled else "standardised"
    )
    panes: dict[ScalingKind, float] = {"none": 1.0, scaled: view.width - width - 1}
    for kind, left in panes.items():
        pane = Box(left, left + width, 2 * text, view.height - 2 * text)
        problem = snapshot.problem
        objective = view.keep(kind, problem, partial(Objective, problem.exact, kind))
        theta = objective.theta(snapshot.objective.coefficients(snapshot.theta))
        plane = Plane.through(theta, problem, objective, chosen_pair(snapshot))
        marks |= faded_off_the_slice(snapshot, _pane(snapshot, plane, pane, view))
        middle = left + width / 2
        labels.append(Label(fitted(titles[kind], width, text), middle, pane.top, (0, 1)))
        labels.append(Label(_shape(plane, width, text), middle, pane.bottom, (0, -1)))
    marks["names"] = uncrowded(labels, box, view, "ink")
    return Scene(
        Axis("", box.left, box.right),
        Axis("", box.bottom, box.top),
        marks,
        landscape_layers() | {"axes": tr("Axes")},
        [Key((), caveat(snapshot))] if caveat(snapshot) else [],
        has_axes=False,
    )


def _applies(snapshot: Snapshot) -> bool:
    return has_two_coefficients(snapshot) and snapshot.problem.exact.is_least_squares


def _shape(plane: Plane, room: float, text_size: float) -> str:
    """Of the whole bowl, which may be far narrower in some direction than this slice shows."""
    bowl = plane.objective.quadratic
    with np.errstate(all="ignore"):
        ratio = float(np.sqrt(np.divide(bowl.largest_eigenvalue, bowl.smallest_eigenvalue)))
    if ratio < 1.05:
        return tr("round")
    times = formatting.number(ratio, 2)
    wordings = [tr("{ratio}× as long as wide", ratio=times), f"{times} : 1"]
    if plane.problem.basis.size > 2:
        wordings[:1] = [tr("the whole bowl: {shape}", shape=one) for one in wordings]
    return next((one for one in wordings if text_width(one, text_size) <= room), wordings[-1])


def _pane(snapshot: Snapshot, plane: Plane, pane: Box, view: Viewport) -> dict[str, Mark]:
    """Each run is drawn in the pane whose coordinates it worked in."""
    objective, part = plane.objective, "scaled" if plane.objective.is_scaled else "unscaled"
    start = plane.place(objective.theta(snapshot.objective.coefficients(first_theta(snapshot))))
    frame = plane.frame(start, pane.width, pane.height, is_equal=True)

    def placed(x: Floats, y: Floats) -> tuple[Floats, Floats]:
        across, up = (x - frame.left) / frame.width, (y - frame.bottom) / frame.height
        return pane.left + across * pane.width, pane.bottom + up * pane.height

    def point(place: Floats, *style: Any, **more: Any) -> Points:
        inside = geometry.markers(place[0], place[1], frame, *style, **more)
        return Points(*placed(inside.x, inside.y), *style, **more)

    def still() -> dict[str, Mark]:
        marks: dict[str, Mark] = {}
        for at, ring in enumerate(contours.rings(plane, frame)):
            marks[f"contours/{part} {at}"] = Area(*placed(ring.x, ring.y), "shade", 0.075)
        x, y = np.array(pane)[[0, 1, 1, 0, 0]], np.array(pane)[[2, 2, 3, 3, 2]]
        return marks | {f"axes/{part}": Curve(x, y, "muted", 1.0)}

    marks = dict(view.keep(part, (plane, frame), still))
    for track in (*snapshot.pinned, snapshot.current):
        if track and track.is_current and track.run.objective.kind == objective.kind:
            x, y = plane.place(way(snapshot, track, objective)).T
            path = placed(*geometry.clipped(x, y, frame, margin=0))
            marks[f"path/{track.run.colour}"] = Curve(*path, track.colour, 1.6)
            marks[f"now/{track.run.colour}"] = point(plane.place(track.theta), track.colour, 8)
    marks[f"start/{part}"] = point(start, "ink", 9, hollow=True)
    if not snapshot.display.hide_answers:
        marks[f"minimum/{part}"] = point(plane.best, "ink", 11, "star")
    return marks


SCALING = Plot(lambda: tr("Scaling"), scaling_scene, "landscape", _applies, pair_options)
