"""What the fit plot can lay over the rows: bands, a trail, residuals and predictions."""

from functools import partial

import numpy as np

from core.arrays import Floats
from core.formatting import number
from core.i18n import tr
from core.least_squares.exact import ExactFit
from core.noisy_data import SHAPES
from core.plots import geometry
from core.plots.fit.section import Section
from core.plots.labels import place_labels
from core.plots.row_marks import Group, Places, row_layers
from core.plots.scene import Area, Box, Curve, Key, Mark, Viewport
from core.problem import Problem
from core.results import equation
from core.results.models import compare_models
from core.snapshot import Snapshot, Track
from core.statistics import inference
from core.statistics.prediction import Prediction
from core.statistics.variables import variables_of

Layer = tuple[dict[str, Mark], list[Key]]


def fit_layers() -> dict[str, str]:
    return row_layers() | {
        "exact": tr("Exact fit"),
        "descent": tr("Gradient descent"),
        "runs": tr("Other runs"),
        "truth": tr("True curve"),
        "models": tr("Kept models"),
        "trail": tr("Trail"),
        "residuals": tr("Residuals"),
        "confidence band": tr("Confidence band"),
        "prediction band": tr("Prediction band"),
        "predictions": tr("Predictions"),
        "handles": tr("Handles"),
        "preview": tr("Preview"),
    }


def shows_descent(snapshot: Snapshot) -> bool:
    return snapshot.display.layout == "train"


def exact_key(snapshot: Snapshot, mark: str) -> Key:
    exact = snapshot.problem.exact
    detail, title = _summary(exact, exact.coefficients, exact.r_squared), exact.title
    if (percentile := exact.loss.percentile) is not None:
        title = f"P{number(percentile)}"
    if snapshot.display.draw_models:
        title = next((one.name for one in snapshot.models if one.spec == exact.spec), title)
    return Key((mark,), title, detail, is_headline=not shows_descent(snapshot))


def descent_key(snapshot: Snapshot) -> Key:
    fit = snapshot.shown.run.objective.exact if snapshot.shown else snapshot.problem.exact
    measures = snapshot.measures
    detail = _summary(fit, measures.coefficients, measures.r_squared)
    return Key(("descent",), snapshot.descent_label, detail, is_headline=True)


def _summary(fit: ExactFit, coefficients: Floats, r_squared: float | None) -> str:
    quality = f"{equation.r_squared_name(fit.basis)} = {number(r_squared)}"
    is_short = fit.basis.is_curve and fit.basis.size <= 3
    return f"{equation.brief(fit, coefficients)},  {quality}" if is_short else quality


def band_edges(snapshot: Snapshot, section: Section, box: Box) -> dict[str, dict[Group, Places]]:
    """For each band that is on and each group, the outlines of its pieces."""
    display, exact = snapshot.display, snapshot.problem.exact
    wanted = {
        "prediction band": display.prediction_band,
        "confidence band": display.confidence_band,
    }
    bands: dict[str, dict[Group, Places]] = {name: {} for name, is_on in wanted.items() if is_on}
    if not bands or display.hide_answers:
        return {}
    x, block = section.sampled(box, is_curved=True)
    with np.errstate(all="ignore"):
        y = (exact.coordinates @ block).reshape(x.shape)
        if (margins := inference.margins(exact, block, display.level)) is None:
            return {}
        for name, outlines in bands.items():
            margin = margins[0 if name == "confidence band" else 1].reshape(x.shape)
            edges = np.hstack([x, x[:, ::-1]]), np.hstack([y - margin, (y + margin)[:, ::-1]])
            parts = (np.split(one, len(section.groups)) for one in edges)
            for group, across, up in zip(section.groups, *parts, strict=True):
                # A formula may have no value beyond the rows.
                known = np.isfinite(up).all(axis=0)
                outlines[group] = geometry.joined(across[:, known]), geometry.joined(up[:, known])
    return bands


def band_marks(snapshot: Snapshot, section: Section, box: Box) -> Layer:
    level = number(100 * snapshot.display.level)
    looks = {
        "prediction band": (0.11, tr("{level}% prediction band", level=level)),
        "confidence band": (0.25, tr("{level}% confidence band", level=level)),
    }
    marks: dict[str, Mark] = {}
    keys = []
    for name, outlines in band_edges(snapshot, section, box).items():
        opacity, text = looks[name]
        for group, (x, y) in outlines.items():
            colour, share = (group.colour, 0.6) if group.name else ("shade", 1.0)
            marks[group.mark(name)] = Area(x, geometry.within(y, box), colour, share * opacity)
        keys.append(Key((section.groups[0].mark(name),), text))
    return marks, keys


def knows_the_truth(snapshot: Snapshot) -> bool:
    """Whether the model is of made-up data's own x and y."""
    spec, names = snapshot.problem.spec, snapshot.problem.table.names
    is_its_own = [*spec.x, spec.y] == names[:2]
    return bool(snapshot.made_up) and is_its_own and not snapshot.display.hide_answers


def truth_marks(snapshot: Snapshot, box: Box) -> Layer:
    if not (snapshot.made_up and snapshot.display.true_curve and knows_the_truth(snapshot)):
        return {}, []
    shape, x = SHAPES[snapshot.made_up.shape], np.linspace(box.left, box.right, 240)
    line = Curve(*geometry.clipped(x, shape.curve(x), box), "good", 2.0, "long")
    return {"truth": line}, [Key(("truth",), tr("True curve"), f"y = {shape.formula}")]


def kept_model_marks(snapshot: Snapshot, section: Section, box: Box, view: Viewport) -> Layer:
    """The lines of each other kept model that has the same y, and the variable across."""
    problem, display = snapshot.problem, snapshot.display
    marks: dict[str, Mark] = {}
    keys = []
    models = snapshot.models if display.draw_models and not display.hide_answers else ()
    for model in compare_models(problem, models, view.progress).models:
        if model.problem is problem:
            continue
        name = f"models/{model.name}"
        own = view.keep(name, (section, model.problem), partial(_same_view, section, model.problem))
        if own is None:
            keys.append(Key((), tr("{name} has other axes", name=model.name)))
            continue
        is_bent = model.problem.spec.y != problem.spec.y  # One of the two is fitted in logs.
        x, y = own.pieces(model.problem.exact.coordinates, box, is_curved=is_bent)
        if is_bent:
            with np.errstate(all="ignore"):
                y = np.log(y) if problem.logarithm_of else np.exp(y)
        colour = snapshot.model_colour(model.name)
        parts = (np.split(one, len(own.groups)) for one in (x, y))
        for group, across, up in zip(own.groups, *parts, strict=True):
            line = geometry.clipped(geometry.joined(across), geometry.joined(up), box)
            marks[group.mark(name)] = Curve(*line, colour, 2.0, group.dash)
        keys.append(Key((own.groups[0].mark(name),), model.name))
    return marks, keys


def _same_view(section: Section, other: Problem) -> Section | None:
    problem, variables = section.problem, {one.name: one for one in variables_of(other)}
    outcomes = {other.spec.y, other.logarithm_of}
    is_same_y = problem.spec.y in outcomes or problem.logarithm_of == other.spec.y
    across = variables.get(section.across.name)
    if not is_same_y or across is None or (section.levels and across.levels != section.levels):
        return None
    grouping = variables.get(section.grouping.name) if section.grouping else None
    is_same = grouping and section.grouping and grouping.levels == section.grouping.levels
    return Section(other, across, grouping if is_same else None)


def _trail_epochs(track: Track) -> list[int]:
    """The epochs left faintly behind: where the run paused, or else 1, 3, 10, 30, …."""
    stops = track.run.stops
    if len(stops) < 2:
        stops = [first * 10**power for power in range(8) for first in (1, 3)]
    return [epoch for epoch in stops if epoch < track.epoch][-24:]


def trail_marks(track: Track, section: Section, box: Box, view: Viewport) -> dict[str, Mark]:
    if not (epochs := _trail_epochs(track)):
        return {}
    make = partial(_trail, track, epochs, section, box, view)
    return view.keep("trail", (track.run, epochs, box, track.colour), make)


def _trail(
    track: Track, epochs: list[int], section: Section, box: Box, view: Viewport
) -> dict[str, Mark]:
    theta = (track.trace.theta[track.trace.index_of(epoch)] for epoch in epochs)
    lines = [section.lines(track.run.objective.to_basis @ one, box) for one in theta]
    across, up = map(geometry.joined, np.swapaxes(lines, 0, 1))
    trail = Curve(*geometry.clipped(across, up, box), track.colour, 1.3, opacity=0.4)
    # The epochs go where the rows leave the widest gap, clear of their names.
    rows_x = section.places[0][geometry.some_of(len(section.places[0]))]
    edges = np.sort(np.clip(np.append(rows_x, box[:2]), box.left, box.right))
    widest = int(np.diff(edges).argmax())
    at = float(edges[widest : widest + 2].mean())
    heights = [float(np.interp(at, x, y)) for x, y in lines]
    bunches: list[tuple[float, list[int]]] = []
    for height, epoch in sorted(zip(heights, epochs, strict=True)):
        if bunches and (height - bunches[-1][0]) / box.height * view.height < 2 * view.text_size:
            bunches[-1][1].append(epoch)
        else:
            bunches.append((height, [epoch]))
    texts = [" … ".join(f"{e:,}" for e in sorted({min(some), max(some)})) for _, some in bunches]
    ups = [height for height, _ in bunches]
    labels = place_labels(
        texts, [at] * len(ups), ups, box, view, [trail], track.colour, sides=[(0, -1), (0, 1)]
    )
    return {"trail": trail, "trail/epochs": labels}


def residual_lines(x: Floats, y: Floats, fitted: Floats, box: Box) -> Curve:
    seen = box.holds(x, box.top)
    ends = geometry.within(y[seen], box), geometry.within(fitted[seen], box)
    return Curve(geometry.strung(x[seen], x[seen]), geometry.strung(*ends), "bad", 1.2, opacity=0.7)


def error_squares(x: Floats, y: Floats, fitted: Floats, box: Box, view: Viewport) -> Area:
    """Square on the screen, so that each one's area stands for its squared error."""
    seen = box.holds(x, box.top)
    x, y, fitted = x[seen], geometry.within(y[seen], box), geometry.within(fitted[seen], box)
    side = np.abs(y - fitted) / box.height * view.height / view.width * box.width
    far = np.where(x < box.left + box.width / 2, x + side, x - side)  # toward the middle
    across = geometry.strung(x, far, far, x, x)
    up = geometry.strung(y, y, fitted, fitted, y)
    return Area(*geometry.anticlockwise(across, up, 5), "bad", 0.14)


def shown_prediction(snapshot: Snapshot) -> Prediction | None:
    return None if snapshot.display.hide_answers else snapshot.prediction


def prediction_reach(prediction: Prediction, x: Floats) -> Places:
    """Both ends of each prediction's interval."""
    margin = prediction.margins[1] if prediction.margins else 0.0
    return np.tile(x, 2), np.append(prediction.fitted - margin, prediction.fitted + margin)


def prediction_marks(prediction: Prediction, x: Floats, box: Box, title: str) -> Layer:
    some = geometry.some_of(len(x))
    low, high = prediction_reach(prediction, x)[1].reshape(2, -1)[:, some]
    bars = geometry.clipped(geometry.strung(x[some], x[some]), geometry.strung(low, high), box)
    marks: dict[str, Mark] = {
        "predictions": geometry.markers(
            x[some], prediction.fitted[some], box, "good", 12, "diamond"
        ),
        "predictions/bars": Curve(*bars, "good", 1.5),
    }
    if box.holds(x, prediction.fitted).all():
        return marks, [Key(("predictions",), title)]
    return marks, [Key(("predictions",), tr("{line} (out of view)", line=title))]
