"""Observed against fitted values, for a model with several x. Descent's are drawn as rings."""

from dataclasses import replace

from core.arrays import Floats
from core.i18n import tr
from core.plots import geometry, row_marks
from core.plots.fit import frame, layers
from core.plots.fit.against_x import y_axis
from core.plots.fit.layers import Layer
from core.plots.row_marks import Places
from core.plots.scene import Box, Curve, Mark, Points, Scene, Viewport
from core.problem import Problem
from core.snapshot import Snapshot


def against_fitted_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    problem, prediction = snapshot.problem, snapshot.prediction
    places = problem.fitted, problem.data.y
    held_out = view.keep("fitted held out", problem, lambda: _held_out(problem))
    reach = (
        frame.near(layers.prediction_reach(prediction, prediction.fitted), places)
        if prediction
        else None
    )
    box = view.zoom or view.keep(
        "fitted box",
        (problem, prediction),
        lambda: frame.around([places, held_out, reach], len(problem.data.y), view),
    )
    ends = [min(box.left, box.bottom), max(box.right, box.top)]
    diagonal = Curve(*geometry.clipped(ends, ends, box), "ink", 1.4, "dashed")
    points = view.keep("rows", (problem, box), lambda: row_marks.point_marks(places, box, view))

    marks = row_marks.dense_ones(points)
    marks["exact"] = diagonal
    if snapshot.display.residuals:
        x, y = (values[geometry.some_of(len(values))] for values in places)
        marks["residuals"] = layers.residual_lines(x, y, x, box)
    marks |= points
    legend = [layers.exact_key(snapshot, "rows")]
    extras = [row_marks.held_out_marks(snapshot, held_out, box)]
    if prediction:
        extras.append(layers.prediction_marks(prediction, prediction.fitted, box, tr("Prediction")))
    if layers.shows_descent(snapshot):
        extras += [row_marks.batch_marks(snapshot, places, box), _descent(snapshot, box, view)]
    for more, keys in extras:
        marks |= more
        legend += keys
    marks |= view.keep(
        "selected",
        (problem, box, snapshot.selection),
        lambda: row_marks.selection_marks(snapshot, places, held_out, box, view),
    )
    marks["names"] = view.keep(
        "names",
        (problem, box),
        lambda: row_marks.row_names(snapshot, places, box, view, [diagonal]),
    )

    up = y_axis(snapshot, box)
    across = replace(up, label=tr("Fitted {name}", name=up.label), low=box.left, high=box.right)
    return Scene(across, up, marks, layers.fit_layers(), legend, "", places, held_out)


def _held_out(problem: Problem) -> Places | None:
    if problem.validation is None:
        return None
    data = problem.validation.data
    return problem.basis.predict(data.inputs, problem.exact.coordinates), data.y


def _descent(snapshot: Snapshot, box: Box, view: Viewport) -> Layer:
    problem, to_basis = snapshot.problem, snapshot.objective.to_basis
    some = geometry.some_of(len(problem.data.y))
    block = view.keep("basis", problem, lambda: problem.basis.evaluate(problem.data.inputs, some))

    def rings(coordinates: Floats, colour: str) -> Points:
        x, y = coordinates @ block, problem.data.y[some]
        return geometry.markers(x, y, box, colour, 7, opacity=0.7, hollow=True)

    marks: dict[str, Mark] = {
        f"runs/{track.run.colour}": rings(track.run.objective.to_basis @ track.theta, track.colour)
        for track in snapshot.pinned
        if track.is_current
    }
    if snapshot.preview is not None:
        marks["preview"] = rings(to_basis @ snapshot.preview, "selected")
    if snapshot.current is None:
        return marks, []
    marks["descent"] = rings(to_basis @ snapshot.theta, snapshot.current.colour)
    return marks, [layers.descent_key(snapshot)]
