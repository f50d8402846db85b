"""The contours of J over two coefficients, with the paths that the runs took."""

from functools import partial

import numpy as np

from core.i18n import tr
from core.plots import geometry
from core.plots.axis import Axis
from core.plots.labels import inline_labels, place_labels
from core.plots.landscape import contours
from core.plots.landscape.plane import (
    Plane,
    caveat,
    faded_off_the_slice,
    first_theta,
    framed_start,
    full_gradient,
    has_two_coefficients,
    landscape_layers,
    pair_axes,
    pair_options,
    plane_of,
    readout,
    theta_name,
)
from core.plots.landscape.route import route_marks
from core.plots.plot import Plot
from core.plots.scene import Box, Curve, Label, Labels, Mark, Scene, Spot, Viewport
from core.plots.steps import is_training, way
from core.snapshot import Snapshot, Track

_ARROW = 3.6  # its length at the start, in text sizes


def surface_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    plane = plane_of(snapshot, view)
    origin = plane.place(framed_start(snapshot))
    box = view.zoom or plane.frame(origin, view.width, view.height)
    rings = view.keep("rings", (plane, box), lambda: contours.rings(plane, box.widened(0.02)))
    route = route_marks(snapshot, lambda theta: plane.place(theta).T, box, view)
    # The text dodges a whole run once that has ended, and so holds still as the epoch changes.
    whole = None if snapshot.current is None or is_training(snapshot) else snapshot.current.at(None)
    start = first_theta(snapshot).tolist()
    state = (plane, box, start, whole and whole.trace, snapshot.display.hide_answers)
    words = view.keep("words", state, lambda: _words(snapshot, plane, rings, whole, box, view))
    arrow = _arrow(snapshot, plane, [words["names"], words["values"]], box, view)
    if snapshot.is_first_look:
        words, arrow = {"names": words["names"]}, {}
    is_lost = not box.holds(*plane.place(snapshot.theta))
    across, up = (theta_name(plane.objective, at) for at in plane.pair)
    return Scene(
        Axis(across, box.left, box.right),
        Axis(up, box.bottom, box.top),
        contours.ring_marks(rings) | words | arrow | faded_off_the_slice(snapshot, route),
        landscape_layers(),
        remark=tr("The run is out of view.") if is_lost else caveat(snapshot),
        spot_at=partial(_spot, plane),
    )


def _words(
    snapshot: Snapshot,
    plane: Plane,
    rings: list[contours.Ring],
    whole: Track | None,
    box: Box,
    view: Viewport,
) -> dict[str, Mark]:
    start = plane.place(first_theta(snapshot))
    x, y = np.transpose([start, plane.best])
    if whole:
        x, y = plane.place(way(snapshot, whole, plane.objective)).T
    path = Curve(*geometry.clipped(x, y, box), "ink")
    ends = [(tr("start"), start[0], start[1])]
    if not snapshot.display.hide_answers:
        ends.insert(0, (tr("minimum"), plane.best[0], plane.best[1]))
    texts, across, up = zip(*ends, strict=True)
    sides = ((0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1))
    names = place_labels(texts, across, up, box, view, [path], "ink", sides=sides)
    markers = Labels([Label("★", at_x, at_y, (0, 0)) for at_x, at_y in (start, plane.best)])
    lines = [(ring.text, ring.x, ring.y) for ring in rings]
    values = inline_labels(lines, box, view, [path, names, markers], caveat(snapshot))
    return {"values": values, "names": names}


def _spot(plane: Plane, x: float, y: float) -> Spot:
    (theta,) = plane.theta(x, y)
    return Spot(readout(plane.objective, theta, float(plane.heights(x, y))), theta=theta)


def _arrow(
    snapshot: Snapshot, plane: Plane, words: list[Mark], box: Box, view: Viewport
) -> dict[str, Mark]:
    """Straight downhill from the current point. It shortens as the slope flattens."""
    here = plane.place(snapshot.theta)
    to_pixels = np.array([view.width / box.width, view.height / box.height])
    if not box.holds(*here):
        return {}
    downhill, at_first = (
        -plane.place(full_gradient(plane.objective, plane.cost, theta)) * to_pixels
        for theta in (snapshot.theta, framed_start(snapshot))
    )
    steepness, first_steepness = np.hypot(*downhill), np.hypot(*at_first)
    if not 0 < steepness < np.inf:
        return {}
    length = _ARROW * view.text_size * (steepness / max(steepness, first_steepness)) ** 0.45
    if length < 1.2 * view.text_size:
        return {}
    along = downhill / steepness
    aside, tip = np.array([-along[1], along[0]]), length * along
    back, wing = tip - 0.55 * view.text_size * along, 0.3 * view.text_size * aside
    x, y = (here + np.array([0 * tip, tip, back + wing, tip, back - wing]) / to_pixels).T
    arrow = Curve(*geometry.clipped(x, y, box), "bad", 1.8)
    label = place_labels(["−∇J"], x[1:2], y[1:2], box, view, [arrow, *words], "bad")
    return {"gradient": arrow, "gradient/label": label}


SURFACE = Plot(
    lambda: tr("Contours"),
    surface_scene,
    "landscape",
    has_two_coefficients,
    pair_options,
    pair_axes,
)
