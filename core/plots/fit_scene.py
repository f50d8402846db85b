"""The fit plot: the rows and the model's curve, or with several x, observed against fitted."""

import numpy as np

from core.arrays import Floats
from core.formatting import number
from core.i18n import tr
from core.least_squares import inference
from core.least_squares.exact import ExactFit
from core.plots import geometry
from core.plots.axis import Axis, Scale, padded
from core.plots.fit_layers import (
    along,
    band_marks,
    prediction_marks,
    residual_mark,
    some_rows,
    trail_marks,
)
from core.plots.plot import BY_HAND, Option, Plot, Switch
from core.plots.row_marks import MOST_NAMES, row_layers, row_marks
from core.plots.scene import (
    LABEL_GAP,
    Box,
    Curve,
    Dash,
    Density,
    Key,
    Mark,
    Points,
    Scene,
    Viewport,
)
from core.problem import Problem
from core.results import equation
from core.snapshot import Snapshot, Track

HANDLE_PLACES = np.array([0.15, 0.85])  # across the view


def fit_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    problem = snapshot.problem
    is_curve = problem.basis.is_curve
    x = problem.data.inputs[0] if is_curve else problem.fitted
    box = view.zoom or view.keep(
        "box", (problem, snapshot.display, snapshot.prediction), lambda: _frame(snapshot, x, view)
    )
    behind, in_front, legend = (_curves if is_curve else _against_fitted)(snapshot, box, view)
    avoid = along(problem.basis, problem.exact.coordinates, box, 120) if is_curve else None
    rows = row_marks(snapshot, x, problem.data.y, box, view, avoid)
    # Dots go over the lines, to be grabbed, but a dense cloud there would hide them.
    underneath = {name: mark for name, mark in rows.items() if isinstance(mark, Density)}
    marks = underneath | behind | rows | in_front

    y_scale: Scale = "date" if problem.table[problem.spec.y or ""].is_date else "linear"
    y_axis = Axis(problem.spec.y or "", box.bottom, box.top, y_scale)
    if is_curve:
        feature = problem.basis.features[0]
        x_axis = Axis(feature.name, box.left, box.right, "date" if feature.is_date else "linear")
    else:
        x_axis = Axis(tr("Fitted {name}", name=y_axis.label), box.left, box.right, y_scale)
    corner = view.keep(
        "corner", (problem, box), lambda: geometry.emptiest_corner(x, problem.data.y, box)
    )
    layers = row_layers() | {
        "exact": tr("Exact fit"),
        "descent": tr("Gradient descent"),
        "runs": tr("Other runs"),
        "trail": tr("Trail"),
        "residuals": tr("Residuals"),
        "confidence band": tr("Confidence band"),
        "prediction band": tr("Prediction band"),
        "predictions": tr("Predictions"),
        "handles": tr("Handles"),
        "preview": tr("Preview"),
    }
    is_lost = is_curve and isinstance(line := marks.get("descent"), Curve) and not len(line.y)
    remark = tr("The line is out of view.") if is_lost else ""
    return Scene(x_axis, y_axis, marks, layers, legend, remark, corner, (x, problem.data.y))


def _frame(snapshot: Snapshot, x: Floats, view: Viewport) -> Box:
    """The data sets the range, never the line, so that the axes hold still."""
    problem, prediction, display = snapshot.problem, snapshot.prediction, snapshot.display
    is_curve = problem.basis.is_curve
    across = list(problem.data.x_extents[0]) if is_curve else [x.min(), x.max()]
    up = [*problem.data.y_extent, *[0.0] * (display.from_zero and is_curve)]
    if is_curve and (display.confidence_band or display.prediction_band):
        inputs = [np.linspace(across[0], across[1], 9)]
        if margins := inference.margins(problem.exact, inputs, display.level):
            fitted, margin = (
                problem.basis.predict(inputs, problem.exact.coordinates),
                margins[display.prediction_band],
            )
            up += [*(fitted - margin), *(fitted + margin)]
    if prediction:
        across += list(prediction.inputs[0] if is_curve else prediction.fitted)
        reach = prediction.margins[1] if prediction.margins else 0
        up += [*(prediction.fitted - reach), *(prediction.fitted + reach)]
    name_height = LABEL_GAP + 1.3 * view.text_size
    headroom = (
        name_height / max(view.height - 2 * name_height, 3 * name_height) * (len(x) <= MOST_NAMES)
    )
    share = 0.12 if len(x) <= MOST_NAMES else 0.06
    bottom, top = padded(min(up), max(up), max(share, headroom))
    return Box(*padded(min(across), max(across), share * 0.75), bottom, top)


def _key(
    mark: str, label: str, exact: ExactFit, coefficients: Floats, r_squared: float | None
) -> Key:
    is_short = exact.basis.is_curve and exact.basis.size <= 3
    name = equation.r_squared_name(exact.basis)
    parts = [equation.brief(exact, coefficients)] * is_short + [f"{name} = {number(r_squared)}"]
    return Key((mark,), label, ",  ".join(parts))


def _is_drawable(track: Track, problem: Problem) -> bool:
    old = track.run.objective.exact
    same_axes = (old.basis.features[0].name, old.y_name) == (problem.spec.x[0], problem.spec.y)
    return track.is_current or (old.basis.is_curve and same_axes)


Layers = tuple[dict[str, Mark], dict[str, Mark], list[Key]]


def _curves(snapshot: Snapshot, box: Box, view: Viewport) -> Layers:
    problem, shown, display = snapshot.problem, snapshot.shown, snapshot.display
    exact = problem.exact

    def curve(
        weights: Floats, track: Track | None, colour: str, width: float, opacity: float = 1
    ) -> Curve:
        objective = track.run.objective if track else snapshot.objective
        points = along(objective.exact.basis, objective.to_basis @ weights, box)
        dash: Dash = "dotted" if track and not track.is_current else "solid"
        return Curve(*geometry.clipped(*points, box), colour, width, dash, opacity)

    behind, legend = band_marks(snapshot, box, view)
    front: dict[str, Mark] = {}
    for at, track in enumerate(t for t in snapshot.pinned if _is_drawable(t, problem)):
        behind[f"runs/{at}"] = curve(track.weights, track, track.colour, 1.8)
    if display.trail and snapshot.current:
        behind |= trail_marks(
            snapshot.current, problem.data.inputs[0][some_rows(problem)], box, view
        )

    measures = snapshot.measures if shown or snapshot.settings.start else None
    is_drawn = measures is not None and (shown is None or (_is_drawable(shown, problem)))
    if display.residuals or snapshot.by_hand:
        is_own = is_drawn and (shown is None or shown.is_current)
        coordinates = (
            snapshot.objective.to_basis @ snapshot.weights if is_own else exact.coordinates
        )
        behind["residuals"] = residual_mark(
            problem, coordinates, box, view, squared=snapshot.by_hand
        )
    if is_drawn and measures:
        colour = "accent" if shown is None else shown.colour if shown.is_current else "muted"
        behind["descent"] = curve(shown.weights if shown else snapshot.weights, shown, colour, 2.8)
        fit = shown.run.objective.exact if shown else exact
        legend.append(
            _key("descent", snapshot.descent_label, fit, measures.coefficients, measures.r_squared)
        )
    behind["exact"] = view.keep(
        "exact",
        (problem, box),
        lambda: Curve(
            *geometry.clipped(*along(exact.basis, exact.coordinates, box), box),
            "ink",
            1.4,
            "dashed",
        ),
    )
    legend.insert(0, _key("exact", tr("Exact fit"), exact, exact.coefficients, exact.r_squared))

    if snapshot.preview is not None:
        front["preview"] = curve(snapshot.preview, None, "selected", 2, 0.8)
    if snapshot.by_hand and exact.basis.is_line:
        x = box.left + HANDLE_PLACES * box.width
        y = exact.basis.predict([x], snapshot.objective.to_basis @ snapshot.weights)
        front["handles"] = geometry.markers(x, y, box, "accent", 12, "square")
    if snapshot.prediction:
        front |= prediction_marks(snapshot, snapshot.prediction.inputs[0], box, legend)
    return behind, front, legend


def _against_fitted(snapshot: Snapshot, box: Box, view: Viewport) -> Layers:
    problem, exact, rows = snapshot.problem, snapshot.problem.exact, some_rows(snapshot.problem)
    ends = [min(box.left, box.bottom), max(box.right, box.top)]
    diagonal = Curve(*geometry.clipped(ends, ends, box), "ink", 1.4, "dashed")
    behind: dict[str, Mark] = {"exact": diagonal}
    front: dict[str, Mark] = {}
    legend = [_key("rows", tr("Exact fit"), exact, exact.coefficients, exact.r_squared)]
    block = view.keep("basis", problem, lambda: problem.basis.evaluate(problem.data.inputs, rows))

    def rings(coordinates: Floats, colour: str) -> Points:
        return geometry.markers(
            coordinates @ block, problem.data.y[rows], box, colour, 7, opacity=0.7, hollow=True
        )

    for at, track in enumerate(track for track in snapshot.pinned if track.is_current):
        front[f"runs/{at}"] = rings(track.run.objective.to_basis @ track.weights, track.colour)
    if shown := snapshot.current:
        front["descent"] = rings(snapshot.objective.to_basis @ shown.weights, shown.colour)
        legend.append(
            _key(
                "descent",
                snapshot.descent_label,
                exact,
                exact.coefficients,
                shown.measures.r_squared,
            )
        )
    if snapshot.display.residuals:
        x, y = problem.fitted[rows], problem.data.y[rows]
        segments = geometry.clipped(geometry.strung(x, x), geometry.strung(x, y), box)
        behind["residuals"] = Curve(*segments, "bad", 1.2, opacity=0.7)
    if snapshot.preview is not None:
        front["preview"] = rings(snapshot.objective.to_basis @ snapshot.preview, "selected")
    if snapshot.prediction:
        front |= prediction_marks(snapshot, snapshot.prediction.fitted, box, legend)
    return behind, front, legend


def _options(snapshot: Snapshot) -> list[Option]:
    basis = snapshot.problem.basis
    options: list[Option] = []
    if basis.is_line:
        teaching = tr(
            "Drag the line to make the squares as small as you can, then train from there."
        )
        options.append(Switch(BY_HAND, tr("By hand"), teaching))
    teaching = tr("Show each row's error: its vertical distance from the line.")
    options.append(Switch("residuals", tr("Residuals"), teaching))
    if basis.is_curve:
        teaching = tr(
            "Show where the true line (dark) and a new row (light) are likely to be. "
            "The level is under Statistics."
        )
        options += [
            Switch("confidence_band", tr("Bands"), teaching, True, ("prediction_band",)),
            Switch("trail", tr("Trail"), tr("Leave faint lines at earlier epochs."), True),
            Switch(
                "from_zero",
                tr("From 0"),
                tr("Extend the y axis to 0, where the line starts."),
                True,
            ),
        ]
    return options


FIT = Plot(
    lambda: tr("Fit"),
    fit_scene,
    "fit",
    options=_options,
    axes=lambda snapshot: snapshot.display.from_zero,
)
