"""The fit plot: the rows and the model's curve, or with several x, observed against fitted."""

from functools import partial

import numpy as np

from core import formatting
from core.data.arrow import Floats
from core.formatting import number
from core.i18n import tr
from core.memo import Same
from core.model import inference
from core.model.basis import Basis
from core.model.exact import ExactFit
from core.model.problem import Problem
from core.output import equation, geometry
from core.output.axis import Axis, padded
from core.output.moment import Moment, Track
from core.output.scene import Area, Box, Curve, Dash, Key, Mark, Points, Scene, Viewport

_MOST_NAMES = 40
_MOST_RESIDUALS = 500
HANDLE_PLACES = np.array([0.15, 0.85])  # across the view


def fit_scene(moment: Moment, view: Viewport) -> Scene:
    problem = moment.problem
    is_curve = problem.basis.is_curve
    x = problem.inputs[0] if is_curve else problem.fitted
    box = view.zoom or view.keep(
        "box", (problem, moment.display.from_zero, moment.prediction), lambda: _frame(moment, x)
    )
    behind, in_front, legend = (_curves if is_curve else _against_fitted)(moment, box, view)
    avoid = _along(problem.basis, problem.exact.coordinates, box, 120) if is_curve else None
    marks = behind | row_marks(moment, x, problem.y, box, view, avoid) | in_front

    y_scale = "date" if problem.table[problem.spec.y or ""].is_date else "linear"
    y_axis = Axis(problem.spec.y or "", box.bottom, box.top, y_scale)
    if is_curve:
        feature = problem.basis.features[0]
        x_axis = Axis(feature.name, box.left, box.right, "date" if feature.is_date else "linear")
    else:
        x_axis = Axis(tr("Fitted {name}", name=y_axis.label), box.left, box.right, y_scale)
    corner = view.keep(
        "corner", (problem, box), lambda: geometry.emptiest_corner(x, problem.y, box)
    )
    return Scene(x_axis, y_axis, marks, legend, corner, (x, problem.y))


def row_marks(
    moment: Moment,
    x: Floats,
    y: Floats,
    box: Box,
    view: Viewport,
    avoid: tuple[Floats, Floats] | None = None,
    named: list[int] | None = None,
) -> dict[str, Mark]:
    """The rows, the selected ones, and the names of those `named`, or of all if they are few."""
    problem, selection = moment.problem, moment.selection

    def names() -> Mark:
        table, which = problem.table, named
        if which is None:
            has_names = len(x) <= _MOST_NAMES and any(column.is_text for column in table.columns)
            which = list(range(len(x))) if has_names else []
        name_of = table.row_name if named is None else table.describe_row
        texts = [formatting.shortened(name_of(int(problem.rows[at])), 20) for at in which]
        return geometry.place_labels(texts, x[which], y[which], box, view, avoid)

    def selected() -> Mark:
        assert selection is not None
        if len(selection) > geometry.MOST_POINTS:
            return geometry.cloud(x[selection], y[selection], box, view, "selected")
        return geometry.markers(x[selection], y[selection], box, "selected", 14, "ring")

    marks: dict[str, Mark] = {
        "rows": view.keep("rows", (problem, box), lambda: geometry.cloud(x, y, box, view))
    }
    if selection is not None:
        marks["selected"] = view.keep("selected", (problem, box, Same(selection)), selected)
    marks["names"] = view.keep("names", (problem, box), names)
    return marks


def _frame(moment: Moment, x: Floats) -> Box:
    """The data sets the range, never the line, so that the axes hold still."""
    problem, prediction = moment.problem, moment.prediction
    is_curve = problem.basis.is_curve
    across = list(problem.x_extents[0]) if is_curve else [x.min(), x.max()]
    up = [*problem.y_extent, *[0.0] * (moment.display.from_zero and is_curve)]
    if prediction:
        across += list(prediction.inputs[0] if is_curve else prediction.fitted)
        margin = prediction.margins[1] if prediction.margins else 0
        up += [*(prediction.fitted - margin), *(prediction.fitted + margin)]
    share = 0.12 if len(x) <= _MOST_NAMES else 0.06
    return Box(*padded(min(across), max(across), share * 0.75), *padded(min(up), max(up), share))


def _along(basis: Basis, coordinates: Floats, box: Box, count: int = 0) -> tuple[Floats, Floats]:
    x = np.linspace(box.left, box.right, count or (2 if basis.is_line else 240))
    with np.errstate(all="ignore"):
        return x, coordinates @ basis.evaluate([x])


def _caption(label: str, exact: ExactFit, coefficients: Floats, r_squared: float | None) -> str:
    is_short = exact.basis.is_curve and exact.basis.size <= 3
    name = "R²" if exact.basis.intercept else tr("R² (uncentred)")
    parts = [equation.brief(exact, coefficients)] * is_short + [f"{name} = {number(r_squared)}"]
    return f"{label}:  {',  '.join(parts)}"


def _is_drawable(track: Track, problem: Problem) -> bool:
    old = track.run.objective.exact
    same_axes = (old.basis.features[0].name, old.y_name) == (problem.spec.x[0], problem.spec.y)
    return track.is_current or (old.basis.is_curve and same_axes)


Layers = tuple[dict[str, Mark], dict[str, Mark], list[Key]]


def _curves(moment: Moment, box: Box, view: Viewport) -> Layers:
    problem, shown, display = moment.problem, moment.shown, moment.display
    exact = problem.exact

    def curve(
        weights: Floats, track: Track | None, colour: str, width: float, opacity: float = 1
    ) -> Curve:
        objective = track.run.objective if track else moment.objective
        points = _along(objective.exact.basis, objective.to_basis @ weights, box)
        dash: Dash = "dotted" if track and not track.is_current else "solid"
        return Curve(*geometry.clipped(*points, box), colour, width, dash, opacity)

    behind, legend = _bands(moment, box, view)
    front: dict[str, Mark] = {}
    for at, track in enumerate(t for t in moment.pinned if _is_drawable(t, problem)):
        behind[f"pinned {at}"] = curve(track.weights, track, track.colour, 1.8)
    if display.trail and moment.current:
        behind |= _trail(moment.current, box, view)

    measures = moment.measures
    is_drawn = measures is not None and (
        shown is None or (_is_drawable(shown, problem) and not shown.run.hidden)
    )
    if display.residuals or moment.by_hand:
        is_own = is_drawn and (shown is None or shown.is_current)
        coordinates = moment.objective.to_basis @ moment.weights if is_own else exact.coordinates
        behind["residuals"] = _residuals(problem, coordinates, box, view, squared=moment.by_hand)
    if is_drawn and measures:
        colour = "accent" if shown is None else shown.colour if shown.is_current else "muted"
        behind["descent"] = line = curve(
            shown.weights if shown else moment.weights, shown, colour, 2.8
        )
        fit = shown.run.objective.exact if shown else exact
        legend.insert(
            0,
            Key(
                _caption(moment.descent_label, fit, measures.coefficients, measures.r_squared), line
            ),
        )
        if not np.isfinite(line.y).any():
            legend.insert(1, Key(tr("The line is out of view.")))
    behind["exact"] = exact_line = view.keep(
        "exact",
        (problem, box),
        lambda: Curve(
            *geometry.clipped(*_along(exact.basis, exact.coordinates, box), box),
            "ink",
            1.4,
            "dashed",
        ),
    )
    legend.insert(
        0, Key(_caption(tr("Exact fit"), exact, exact.coefficients, exact.r_squared), exact_line)
    )

    if moment.preview is not None:
        front["preview"] = curve(moment.preview, None, "selected", 2, 0.8)
    if moment.by_hand and exact.basis.is_line:
        x = box.left + HANDLE_PLACES * box.width
        y = exact.basis.predict([x], moment.objective.to_basis @ moment.weights)
        front["handles"] = geometry.markers(x, y, box, "accent", 12, "square")
    if moment.prediction:
        front |= _predicted(moment, moment.prediction.inputs[0], box, legend)
    return behind, front, legend


def _bands(moment: Moment, box: Box, view: Viewport) -> tuple[dict[str, Mark], list[Key]]:
    exact, display = moment.problem.exact, moment.display

    def band(which: int) -> Area:
        x, y = _along(exact.basis, exact.coordinates, box, 160)
        with np.errstate(all="ignore"):
            margin = (inference.margins(exact, [x], display.level) or (0 * x, 0 * x))[which]
            edges = geometry.within(np.nan_to_num(np.append(y - margin, (y + margin)[::-1])), box)
        return Area(np.append(x, x[::-1]), edges, "shade", (0.25, 0.11)[which])

    level = number(100 * display.level)
    wanted = (
        (1, display.prediction_band, tr("{level}% prediction band", level=level)),
        (0, display.confidence_band, tr("{level}% confidence band", level=level)),
    )
    marks: dict[str, Mark] = {}
    legend = []
    for which, is_on, label in wanted:
        if is_on and exact.residual_df:
            name = f"band {which}"
            marks[name] = area = view.keep(name, (exact, box, display.level), partial(band, which))
            legend.append(Key(label, area))
    return marks, legend


def trail_epochs(track: Track) -> list[int]:
    """The epochs left faintly behind: where the run paused, or else 1, 3, 10, 30, …."""
    stops = track.run.stops
    if len(stops) < 2:
        stops = [first * 10**power for power in range(8) for first in (1, 3)]
    return [epoch for epoch in stops if epoch < track.epoch][-24:]


def _trail(track: Track, box: Box, view: Viewport) -> dict[str, Mark]:
    epochs, objective = trail_epochs(track), track.run.objective

    def make() -> dict[str, Mark]:
        weights = (track.trace.weights[track.trace.index_of(epoch)] for epoch in epochs)
        lines = [_along(objective.exact.basis, objective.to_basis @ w, box) for w in weights]
        x, y = (
            np.concatenate([np.append(line[axis], np.nan) for line in lines]) for axis in (0, 1)
        )
        at = np.full(len(lines), box.left + 0.035 * box.width)
        heights = [np.interp(at[0], *line) for line in lines]
        return {
            "trail": Curve(*geometry.clipped(x, y, box), track.colour, 1.3, opacity=0.4),
            "trail epochs": geometry.place_labels(
                [f"{epoch:,}" for epoch in epochs], at, heights, box, view, colour=track.colour
            ),
        }

    return view.keep("trail", (track.run, epochs, box, track.colour), make) if epochs else {}


def _some_rows(problem: Problem) -> slice:
    return slice(None, None, -(-len(problem.y) // _MOST_RESIDUALS))


def _residuals(
    problem: Problem, coordinates: Floats, box: Box, view: Viewport, *, squared: bool
) -> Mark:
    rows = _some_rows(problem)
    seen = box.holds(problem.inputs[0][rows], box.top)
    x, y = problem.inputs[0][rows][seen], problem.y[rows][seen]
    y, fitted = (
        geometry.within(y, box),
        geometry.within(problem.basis.predict([x], coordinates), box),
    )
    if not squared:
        return Curve(geometry.strung(x, x), geometry.strung(y, fitted), "bad", 1.2, opacity=0.7)
    far = x + np.abs(y - fitted) / box.height * view.height / view.width * box.width
    corners = geometry.strung(x, far, far, x, x), geometry.strung(y, y, fitted, fitted, y)
    return Area(*corners, "bad", 0.14)


def _predicted(moment: Moment, x: Floats, box: Box, legend: list[Key]) -> dict[str, Mark]:
    prediction = moment.prediction
    assert prediction is not None
    shown = slice(_MOST_RESIDUALS)
    x, y = x[shown], prediction.fitted[shown]
    marks: dict[str, Mark] = {}
    if prediction.margins:
        margin = prediction.margins[1][shown]
        bars = geometry.clipped(geometry.strung(x, x), geometry.strung(y - margin, y + margin), box)
        marks["prediction bars"] = Curve(*bars, "good", 1.5)
    marks["predictions"] = points = geometry.markers(x, y, box, "good", 12, "diamond")
    legend.append(Key(tr("Prediction"), points))
    return marks


def _against_fitted(moment: Moment, box: Box, view: Viewport) -> Layers:
    problem, exact, rows = moment.problem, moment.problem.exact, _some_rows(moment.problem)
    ends = [min(box.left, box.bottom), max(box.right, box.top)]
    diagonal = Curve(*geometry.clipped(ends, ends, box), "ink", 1.4, "dashed")
    behind: dict[str, Mark] = {"exact": diagonal}
    front: dict[str, Mark] = {}
    dots = Points(np.empty(0), np.empty(0), "point")
    legend = [Key(_caption(tr("Exact fit"), exact, exact.coefficients, exact.r_squared), dots)]
    block = view.keep("basis", problem, lambda: problem.basis.evaluate(problem.inputs, rows))

    def rings(coordinates: Floats, colour: str) -> Points:
        return geometry.markers(coordinates @ block, problem.y[rows], box, colour, 7, "ring", 0.7)

    for at, track in enumerate(track for track in moment.pinned if track.is_current):
        front[f"pinned {at}"] = rings(track.run.objective.to_basis @ track.weights, track.colour)
    if (track := moment.current) and not track.run.hidden:
        front["descent"] = points = rings(moment.objective.to_basis @ track.weights, track.colour)
        legend.insert(
            1,
            Key(
                _caption(moment.descent_label, exact, exact.coefficients, track.measures.r_squared),
                points,
            ),
        )
    if moment.display.residuals:
        x, y = problem.fitted[rows], problem.y[rows]
        segments = geometry.clipped(geometry.strung(x, x), geometry.strung(x, y), box)
        behind["residuals"] = Curve(*segments, "bad", 1.2, opacity=0.7)
    if moment.preview is not None:
        front["preview"] = rings(moment.objective.to_basis @ moment.preview, "selected")
    if moment.prediction:
        front |= _predicted(moment, moment.prediction.fitted, box, legend)
    return behind, front, legend
