"""The cost surface: contours of J over two weights, with the paths that the runs took."""

import math
from functools import partial

import numpy as np

from core import formatting
from core.arrays import Floats
from core.descent.objective import Objective
from core.errors import UserError
from core.i18n import tr
from core.plots import geometry
from core.plots.axis import Axis
from core.plots.plot import Alternative, Choice, Option, Plot
from core.plots.scene import Area, Box, Curve, Label, Labels, Mark, Scene, Spot, Viewport
from core.results import equation
from core.snapshot import Snapshot, Track

_RINGS = 9
_EARLY_STEPS = 200
_SWINGS = 12
_SWEEP = (1 - np.cos(np.linspace(0, np.pi, 45))) / 2  # from 0 to 1, densest where an ellipse turns


def surface_pair(snapshot: Snapshot) -> list[int]:
    size, pair = snapshot.problem.basis.size, list(snapshot.display.surface_pair)
    return pair if pair[0] != pair[1] and all(0 <= at < size for at in pair) else [0, 1]


def _spot(snapshot: Snapshot, x: float, y: float) -> Spot:
    weights = snapshot.objective.optimum.copy()
    weights[surface_pair(snapshot)] = x, y
    cost = formatting.number(snapshot.cost.value(weights))
    return Spot(f"J = {cost}\n" + tr("Click to start here"), weights=weights)


def surface_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    objective, basis = snapshot.objective, snapshot.problem.basis
    if basis.size < 2:
        raise UserError(tr("A surface needs two coefficients. Add the intercept or another x."))
    pair, shown = surface_pair(snapshot), snapshot.current
    settings = shown.run.settings if shown else snapshot.settings
    best, start = objective.optimum[pair], settings.first_weights(objective)[pair]
    origin = (0.0, 0.0) if snapshot.by_hand else tuple(start)
    key = (objective, pair, origin)
    box = view.zoom or view.keep(
        "box", key, lambda: _frame(objective, pair, np.array(origin), view)
    )
    marks: dict[str, Mark] = dict(view.keep("rings", key, lambda: _rings(objective, pair, box)))

    def path(track: Track, end: int, width: float) -> Curve:
        x, y = _path(track, end, objective)[:, pair].T
        return Curve(*geometry.clipped(x, y, box), track.colour, width)

    for at, track in enumerate(track for track in reversed(snapshot.pinned) if track.is_current):
        state = (key, track.trace, track.index, track.colour)
        marks[f"runs/{at}"] = view.keep(f"runs/{at}", state, partial(path, track, track.index, 1.3))
        place = _converted(track.weights, track, objective)[pair]
        marks[f"runs/{at} end"] = geometry.markers(*place, box, track.colour, 7)
    if shown:
        marks["path"] = path(shown, shown.index, 1.8)
        steps = shown.trace.weights[: min(shown.index, 30), pair]
        marks["path/steps"] = geometry.markers(*steps.T, box, shown.colour, 4.5)
    marks["start"] = geometry.markers(*start, box, "ink", 9, hollow=True)
    marks["now"] = geometry.markers(
        *snapshot.weights[pair], box, shown.colour if shown else "accent", 11
    )
    marks["minimum"] = geometry.markers(*best, box, "ink", 11, "star")

    # Each name goes on the side that a path from the start is least likely to cross.
    across, up = np.where(best < start, -1, 1).tolist()
    names = [
        Label(tr("minimum"), best[0], best[1], (across, up)),
        Label(tr("start"), start[0], start[1], (0, -up)),
    ]
    is_apart = np.hypot(*np.subtract(view.pixels(box, *best), view.pixels(box, *start))) > 8
    marks["names"] = Labels([n for n in names[: 1 + is_apart] if box.holds(n.x, n.y)], "ink")
    labels = [_axis_label(objective, at) for at in pair]
    remark = tr("Slice through the minimum") if basis.size > 2 else ""
    if not box.holds(*snapshot.weights[pair]):
        remark = tr("The run is out of view.")
    layers = {
        "contours": tr("Contours"),
        "runs": tr("Other runs"),
        "path": tr("Path"),
        "start": tr("Start"),
        "now": tr("Current point"),
        "minimum": tr("Minimum"),
        "names": tr("Names"),
    }
    x_axis, y_axis = Axis(labels[0], box.left, box.right), Axis(labels[1], box.bottom, box.top)
    return Scene(x_axis, y_axis, marks, layers, remark=remark, spot_at=partial(_spot, snapshot))


def _axis_label(objective: Objective, at: int) -> str:
    basis = objective.exact.basis
    name = formatting.shortened(equation.term_names(basis)[at], 16)
    label = f"{name} {equation.symbols(basis)[at]}"
    return tr("{name} (scaled)", name=label) if objective.scale else label


def _converted(weights: Floats, track: Track, objective: Objective) -> Floats:
    own = track.run.objective
    return weights if own.scale == objective.scale else objective.weights(own.coefficients(weights))


def _path(track: Track, end: int, objective: Objective) -> Floats:
    costs = track.trace.costs
    if costs[-1] > costs[0]:  # Diverging, it would paint the view over; a few swings show it.
        end = min(end, _SWINGS, int(np.searchsorted(costs[: _SWINGS + 1], 1e18 * costs[0])))
    picked = np.arange(min(end, _EARLY_STEPS) + 1)
    if end > _EARLY_STEPS:
        picked = np.append(picked, np.geomspace(_EARLY_STEPS, end, 100).round().astype(np.intp))
    return _converted(track.trace.weights[picked], track, objective)


def _frame(objective: Objective, pair: list[int], start: Floats, view: Viewport) -> Box:
    """The start and the minimum, with room to overshoot.

    Both axes get the same scale where they can, so that a round bowl looks round.
    """
    best, sizes = objective.optimum[pair], objective.term_sizes[pair]
    units = np.ones(2) if 0.1 < sizes[0] / sizes[1] < 10 else 1 / sizes
    way = np.abs(best - start)
    least = (objective.exact.y_size or 1.0) / sizes.max() / units.min()
    reach = max(float((way / units / [view.width, view.height]).max()), 0.3 * least / view.height)
    half = 1.15 * reach * units * [view.width, view.height]
    centre = best + (start - best) * 0.12
    return Box(centre[0] - half[0], centre[0] + half[0], centre[1] - half[1], centre[1] + half[1])


def _rings(objective: Objective, pair: list[int], box: Box) -> dict[str, Mark]:
    """The contours are ellipses, so each is solved for its upper and lower edge directly."""
    best = objective.optimum[pair]
    # With the columns swapped, distance² = (steep·Δy + lean·Δx)² + (flat·Δx)².
    (steep, lean), (_, flat) = np.linalg.qr(objective.root[:, pair[::-1]], mode="r")
    corners = [(x - best[0], y - best[1]) for x in box[:2] for y in box[2:]]
    farthest = max(math.hypot(steep * y + lean * x, flat * x) for x, y in corners)
    marks: dict[str, Mark] = {}
    for ring in range(_RINGS, 0, -1):
        radius = farthest * (ring / (_RINGS + 0.5)) ** 1.7
        extent = radius / max(abs(flat), radius * 1e-300)
        left, right = (
            max(-extent, box.left - best[0] - box.width / 20),
            min(extent, box.right - best[0] + box.width / 20),
        )
        if left < right:
            x = left + (right - left) * _SWEEP
            middle = best[1] - lean / steep * x
            half = radius * np.sqrt(np.maximum(1 - (x / extent) ** 2, 0)) / abs(steep)
            y = geometry.within(np.append(middle - half, (middle + half)[::-1]), box)
            marks[f"contours/{ring}"] = Area(best[0] + np.append(x, x[::-1]), y, "shade", 0.075)
    return marks


def _options(snapshot: Snapshot) -> list[Option]:
    names, (across, up) = equation.term_names(snapshot.problem.basis), surface_pair(snapshot)
    if len(names) <= 2:
        return []
    teaching = tr("The two coefficients to show. The others stay at their best values.")
    acrosses = [
        Alternative(name, at == across, {"surface_pair": (at, across if at == up else up)})
        for at, name in enumerate(names)
    ]
    ups = [
        Alternative(name, at == up, {"surface_pair": (up if at == across else across, at)})
        for at, name in enumerate(names)
    ]
    return [
        Choice("across", tr("Across"), teaching, acrosses, is_rare=True),
        Choice("up", tr("Up"), teaching, ups, is_rare=True),
    ]


SURFACE = Plot(
    lambda: tr("Contours"),
    surface_scene,
    "landscape",
    applies=lambda snapshot: snapshot.problem.basis.size >= 2,
    options=_options,
    axes=lambda snapshot: (snapshot.objective.scale, snapshot.display.surface_pair),
)
