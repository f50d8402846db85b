"""What the fit plot can lay over the rows: bands, a trail, residuals and predictions."""

from functools import partial

import numpy as np

from core.arrays import Floats
from core.formatting import number
from core.i18n import tr
from core.least_squares import inference
from core.least_squares.basis import Basis
from core.plots import geometry
from core.plots.scene import Area, Box, Curve, Key, Label, Labels, Mark, Viewport
from core.problem import Problem
from core.snapshot import Snapshot, Track

_MOST_RESIDUALS = 500


def along(basis: Basis, coordinates: Floats, box: Box, count: int = 0) -> tuple[Floats, Floats]:
    x = np.linspace(box.left, box.right, count or (2 if basis.is_line else 240))
    with np.errstate(all="ignore"):
        return x, coordinates @ basis.evaluate([x])


def band_marks(snapshot: Snapshot, box: Box, view: Viewport) -> tuple[dict[str, Mark], list[Key]]:
    exact, display = snapshot.problem.exact, snapshot.display

    def band(which: int) -> Area:
        x, y = along(exact.basis, exact.coordinates, box, 160)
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
            name = ("confidence", "prediction")[which] + " band"
            marks[name] = view.keep(name, (exact, box, display.level), partial(band, which))
            legend.append(Key((name,), label))
    return marks, legend


def _trail_epochs(track: Track) -> list[int]:
    """The epochs left faintly behind: where the run paused, or else 1, 3, 10, 30, …."""
    stops = track.run.stops
    if len(stops) < 2:
        stops = [first * 10**power for power in range(8) for first in (1, 3)]
    return [epoch for epoch in stops if epoch < track.epoch][-24:]


def trail_marks(track: Track, rows_x: Floats, box: Box, view: Viewport) -> dict[str, Mark]:
    epochs, objective = _trail_epochs(track), track.run.objective

    def make() -> dict[str, Mark]:
        weights = (track.trace.weights[track.trace.index_of(epoch)] for epoch in epochs)
        lines = [along(objective.exact.basis, objective.to_basis @ w, box) for w in weights]
        x, y = (
            np.concatenate([np.append(line[axis], np.nan) for line in lines]) for axis in (0, 1)
        )
        # The epochs go where the rows leave the widest gap, clear of their names.
        edges = np.sort(np.clip(np.append(rows_x, box[:2]), box.left, box.right))
        widest = int(np.diff(edges).argmax())
        at = float(edges[widest : widest + 2].mean())
        heights = [float(np.interp(at, *line)) for line in lines]
        labels: list[Label] = []
        for height, epoch in sorted(zip(heights, epochs, strict=True)):
            if labels and (height - labels[-1].y) / box.height * view.height < 1.2 * view.text_size:
                first = labels[-1].text.split(" … ")[0]
                labels[-1] = labels[-1]._replace(text=f"{first} … {epoch:,}")
            elif box.holds(at, height):
                labels.append(Label(f"{epoch:,}", at, height, (0, -1)))
        return {
            "trail": Curve(*geometry.clipped(x, y, box), track.colour, 1.3, opacity=0.4),
            "trail/epochs": Labels(labels, track.colour),
        }

    return view.keep("trail", (track.run, epochs, box, track.colour), make) if epochs else {}


def some_rows(problem: Problem) -> slice:
    return slice(None, None, -(-len(problem.data.y) // _MOST_RESIDUALS))


def residual_mark(
    problem: Problem, coordinates: Floats, box: Box, view: Viewport, *, squared: bool
) -> Mark:
    rows = some_rows(problem)
    seen = box.holds(problem.data.inputs[0][rows], box.top)
    x, y = problem.data.inputs[0][rows][seen], problem.data.y[rows][seen]
    y, fitted = (
        geometry.within(y, box),
        geometry.within(problem.basis.predict([x], coordinates), box),
    )
    if not squared:
        return Curve(geometry.strung(x, x), geometry.strung(y, fitted), "bad", 1.2, opacity=0.7)
    far = x + np.abs(y - fitted) / box.height * view.height / view.width * box.width
    corners = geometry.strung(x, far, far, x, x), geometry.strung(y, y, fitted, fitted, y)
    return Area(*corners, "bad", 0.14)


def prediction_marks(snapshot: Snapshot, x: Floats, box: Box, legend: list[Key]) -> dict[str, Mark]:
    prediction = snapshot.prediction
    assert prediction is not None
    shown = slice(_MOST_RESIDUALS)
    x, y = x[shown], prediction.fitted[shown]
    marks: dict[str, Mark] = {}
    if prediction.margins:
        margin = prediction.margins[1][shown]
        bars = geometry.clipped(geometry.strung(x, x), geometry.strung(y - margin, y + margin), box)
        marks["predictions/bars"] = Curve(*bars, "good", 1.5)
    marks["predictions"] = geometry.markers(x, y, box, "good", 12, "diamond")
    legend.append(Key(("predictions",), tr("Prediction")))
    return marks
