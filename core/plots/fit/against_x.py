"""y against one x: the rows, the exact fit, and the line that descent has reached."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.formatting import listing
from core.i18n import tr
from core.plots import geometry, row_marks
from core.plots.axis import Axis
from core.plots.fit import frame, layers
from core.plots.fit.layers import Layer
from core.plots.fit.section import Roles, Section
from core.plots.row_marks import Places
from core.plots.scene import Box, Curve, Key, Labels, Mark, Scene, Viewport
from core.plots.steps import is_training
from core.project.display import Display
from core.snapshot import Snapshot, Track
from core.table.column import Column

HANDLE_PLACES = np.array([0.15, 0.85])  # across the view
_FEW_GROUPS = 8


def against_x_scene(snapshot: Snapshot, view: Viewport, roles: Roles) -> Scene:
    problem, display = snapshot.problem, snapshot.display
    parts = problem, *roles, not display.hide_answers
    section = view.keep("section", parts, lambda: Section(*parts))
    settings = (section, display, snapshot.prediction, snapshot.models, snapshot.is_first_look)
    resting = view.zoom or view.keep("box", settings, lambda: _resting(snapshot, section, view))
    has_descent = layers.shows_descent(snapshot)
    box = view.zoom or view.ease(
        frame.following(snapshot, section, resting) if has_descent else resting
    )
    places = section.places

    # The points lie in `resting` wherever the view is, so they need not be sorted into it again.
    points = view.keep(
        "rows",
        (section, resting),
        lambda: row_marks.point_marks(places, resting, view, section.groups),
    )
    bands, band_keys = view.keep(
        "bands", (settings, box), lambda: layers.band_marks(snapshot, section, box)
    )
    exact, exact_keys = view.keep("exact", (settings, box), lambda: _exact(snapshot, section, box))
    kept, kept_keys = view.keep(
        "kept", (settings, box), lambda: layers.kept_model_marks(snapshot, section, box, view)
    )
    truth, truth_keys = layers.truth_marks(snapshot, box)
    held_out, held_out_keys = row_marks.held_out_marks(snapshot, section.held_out, box)
    descent, descent_keys = _descent(snapshot, section, box, view) if has_descent else ({}, [])
    batch, batch_keys = row_marks.batch_marks(snapshot, places, box) if has_descent else ({}, [])
    predictions, prediction_keys = _predictions(snapshot, section, box)

    marks = row_marks.dense_ones(points)
    marks |= (
        bands | truth | _residuals(snapshot, section, box, view) | batch | descent | kept | exact
    )
    marks |= points | held_out | predictions
    marks |= view.keep(
        "selected",
        (section, resting, snapshot.selection),
        lambda: row_marks.selection_marks(snapshot, places, section.held_out, resting, view),
    )
    marks["names"] = _names(snapshot, places, marks, box, view)
    if has_descent:
        marks |= _pointer_marks(snapshot, section, box)

    # The descent's key changes length with every epoch, so it comes last.
    legend = exact_keys + truth_keys + kept_keys + _adjustment(section) + band_keys + held_out_keys
    legend += prediction_keys + batch_keys + descent_keys
    return Scene(
        _x_axis(snapshot, section, box),
        y_axis(snapshot, box),
        marks,
        layers.fit_layers(),
        legend,
        observations=places,
        held_out=section.held_out,
    )


def y_axis(snapshot: Snapshot, box: Box) -> Axis:
    problem = snapshot.problem
    return _axis_of(problem.table[problem.exact.y_name], box.bottom, box.top, snapshot.display)


def _x_axis(snapshot: Snapshot, section: Section, box: Box) -> Axis:
    axis = _axis_of(section.across.column, box.left, box.right, snapshot.display)
    return replace(axis, levels=section.levels)


def _axis_of(column: Column, low: float, high: float, display: Display) -> Axis:
    if column.logarithm_of and not display.in_logs:
        return Axis(column.logarithm_of, low, high, "ln")
    return Axis(column.name, low, high, "date" if column.is_date else "linear")


def _resting(snapshot: Snapshot, section: Section, view: Viewport) -> Box:
    """The data sets this range, never the line."""
    x, y = section.places
    span = np.array([x.min(), x.max()])
    parts = [(span, np.array([y.min(), y.max()])), section.held_out]
    if snapshot.display.from_zero:
        parts.append((span, np.zeros(2)))
    for outlines in layers.band_edges(snapshot, section, Box(span[0], span[1], 0, 1)).values():
        parts += [
            (span, np.append(y[0], edges[~np.isnan(edges)])) for _, edges in outlines.values()
        ]
    if prediction := layers.shown_prediction(snapshot):
        reach = layers.prediction_reach(prediction, section.x_of(prediction))
        parts.append(frame.near(reach, section.places))
    box = frame.around(parts, len(x), view)
    if levels := section.levels:
        return box._replace(left=-0.6, right=len(levels) - 0.4)
    return box


def _exact(snapshot: Snapshot, section: Section, box: Box) -> Layer:
    """The exact fit's lines, and the keys that tell the groups."""
    marks: dict[str, Mark] = {}
    keys = []
    pieces = section.pieces(snapshot.problem.exact.coordinates, box)
    for group, x, y in zip(
        section.groups, *(np.split(one, len(section.groups)) for one in pieces), strict=True
    ):
        name, sample = group.mark("exact"), [group.mark("rows")]
        if not (snapshot.display.hide_answers or snapshot.is_first_look):
            line = geometry.clipped(geometry.joined(x), geometry.joined(y), box)
            sample.append(name)
            if group.name:
                marks[name] = Curve(*line, group.colour, _thinned(2.8, section), group.dash)
            elif layers.shows_descent(snapshot):
                marks[name] = Curve(*line, "ink", 1.4, "dashed")
            else:
                marks[name] = Curve(*line, "accent", 2.4)
        if group.name:
            keys.append(Key(tuple(sample), group.name))
        elif marks:
            keys.append(layers.exact_key(snapshot, name))
    return marks, keys


def _adjustment(section: Section) -> list[Key]:
    if not section.others:
        return []
    if not section.has_whole_lines:
        return [Key((), tr("No line where a formula has no value for some rows"))]
    text = (
        tr("Points adjusted for other x's")
        if section.is_adjusted
        else tr("Lines averaged over other x's")
    )
    return [Key((), text, listing([one.name for one in section.others]))]


def _predictions(snapshot: Snapshot, section: Section, box: Box) -> Layer:
    if prediction := layers.shown_prediction(snapshot):
        title = tr("Prediction, not adjusted") if section.others else tr("Prediction")
        return layers.prediction_marks(prediction, section.x_of(prediction), box, title)
    return {}, []


def _descent(snapshot: Snapshot, section: Section, box: Box, view: Viewport) -> Layer:
    shown = snapshot.shown
    marks: dict[str, Mark] = {}
    for track in snapshot.pinned:
        if line := _run_line(track, section, box, _thinned(1.8, section)):
            marks[f"runs/{track.run.colour}"] = line
    if snapshot.display.trail and snapshot.current and section.problem.basis.is_curve:
        marks |= layers.trail_marks(snapshot.current, section, box, view)
    width = _thinned(2.8, section)
    if shown is None:
        marks["descent"] = _line(snapshot, snapshot.theta, section, box, snapshot.colour, width)
    elif line := _run_line(shown, section, box, width):
        marks["descent"] = line
    if not isinstance(drawn := marks.get("descent"), Curve):
        return marks, []
    key = layers.descent_key(snapshot)
    if not len(drawn.x):  # Said in the legend, where it covers no point.
        key = key._replace(text=tr("{line} (out of view)", line=key.text))
    return marks, [key]


def _thinned(width: float, section: Section) -> float:
    """Many thick lines would hide each other, and are slow to paint."""
    count = len(section.groups)
    if count == 1:
        return width
    return 0.7 * width if count <= _FEW_GROUPS else 1.0


def _line(
    snapshot: Snapshot, theta: Floats, section: Section, box: Box, colour: str, width: float
) -> Curve:
    points = section.lines(snapshot.objective.to_basis @ theta, box)
    return Curve(*geometry.clipped(*points, box), colour, width)


def _run_line(track: Track, section: Section, box: Box, width: float) -> Curve | None:
    """A run on other data or another model is dotted, if it is a curve on these same axes."""
    old, problem = track.run.objective.exact, section.problem
    coordinates = track.run.objective.to_basis @ track.theta
    if track.is_current:
        return Curve(*geometry.clipped(*section.lines(coordinates, box), box), track.colour, width)
    axes = old.basis.features[0].name, old.y_name
    if not old.basis.is_curve or axes != (section.across.name, problem.spec.y):
        return None
    x = np.linspace(box.left, box.right, 240)
    with np.errstate(all="ignore"):
        y = old.basis.predict([x], coordinates)
    return Curve(*geometry.clipped(x, y, box), track.colour, width, "dotted")


def _residuals(snapshot: Snapshot, section: Section, box: Box, view: Viewport) -> dict[str, Mark]:
    """To the descent's line where there is one, and else to the exact fit's."""
    problem, display = snapshot.problem, snapshot.display
    is_own = layers.shows_descent(snapshot) and (snapshot.current or not snapshot.shown)
    has_squares = snapshot.by_hand and is_own
    is_hidden = display.hide_answers and (section.others or not is_own)
    if is_hidden or not (display.residuals or has_squares):
        return {}
    coordinates = problem.exact.coordinates
    if is_own:
        coordinates = snapshot.objective.to_basis @ snapshot.theta
    some = geometry.some_of(len(problem.data.y))
    x, y = section.places[0][some], section.places[1][some]
    with np.errstate(all="ignore"):
        fitted = section.heights(coordinates, some)
    if has_squares:
        return {"residuals": layers.error_squares(x, y, fitted, box, view)}
    return {"residuals": layers.residual_lines(x, y, fitted, box)}


def _names(
    snapshot: Snapshot, places: Places, marks: dict[str, Mark], box: Box, view: Viewport
) -> Labels:
    """They dodge the descent's line except while it moves, when they would flicker."""
    avoid = [mark for name, mark in marks.items() if name.startswith(("exact", "held out"))]
    state: object = None
    if not (is_training(snapshot) or snapshot.by_hand) and "descent" in marks:
        avoid += [marks[name] for name in ("descent", "residuals") if name in marks]
        state = snapshot.theta.tobytes()
    return view.keep(
        "names",
        (snapshot.problem, snapshot.display, box, state),
        lambda: row_marks.row_names(snapshot, places, box, view, avoid),
    )


def _pointer_marks(snapshot: Snapshot, section: Section, box: Box) -> dict[str, Mark]:
    marks: dict[str, Mark] = {}
    if snapshot.preview is not None:
        line = _line(snapshot, snapshot.preview, section, box, "selected", 2)
        marks["preview"] = replace(line, opacity=0.8)
    if snapshot.by_hand:
        x = box.left + HANDLE_PLACES * box.width
        y = snapshot.problem.basis.predict([x], snapshot.objective.to_basis @ snapshot.theta)
        marks["handles"] = geometry.markers(x, y, box, "accent", 12, "square")
    return marks
