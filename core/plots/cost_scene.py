"""The cost plot: J against the epoch."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.arrays import Floats
from core.formatting import number
from core.i18n import tr
from core.plots import geometry
from core.plots.axis import Axis, drawn, undrawn
from core.plots.cost_frame import Costs, Scales, cost_frame, scales_for
from core.plots.labels import place_labels
from core.plots.plot import Option, Plot, Switch
from core.plots.scene import Box, Curve, Dash, Key, Mark, Scene, Spot, Viewport
from core.plots.steps import batch_steps, is_estimated, place_in_epochs
from core.plots.text_size import text_width
from core.snapshot import Snapshot, Track

# Of kept epochs. `np.unique` would load numpy.ma, which slows the launch.
_LADDER = np.array(sorted({int(place) - 1 for place in np.geomspace(1, 2**20, 300)}), np.intp)


def cost_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    display, shown = snapshot.display, snapshot.shown
    tracks = [*snapshot.pinned, shown] if shown else list(snapshot.pinned)
    scales, held_out = scales_for(snapshot, tracks), _held_out_costs(snapshot, view)
    box = view.zoom or view.ease(cost_frame(snapshot, tracks, held_out, scales, view))

    marks: dict[str, Mark] = {}
    for at, track in enumerate(tracks):
        marks |= _run_marks(snapshot, track, f"runs/{at}", scales, box, view)
    legend = []
    if held_out:
        epoch = place_in_epochs(snapshot)
        cost = float(_held_out_at(snapshot, snapshot.theta[None])[0])
        epochs, costs = (values[held_out.epochs < epoch] for values in held_out)
        points = drawn(scales.x, np.append(epochs, epoch)), drawn(scales.y, np.append(costs, cost))
        marks["held out"] = Curve(*geometry.clipped(*points, box), "ink", 1.6, "dash-dot")
        legend = [
            Key((f"runs/{len(tracks) - 1}",), tr("Training"), number(snapshot.measures.cost)),
            Key(("held out",), tr("Held out"), number(cost)),
        ]
    if shown is None or shown.is_current:
        across = drawn(scales.x, place_in_epochs(snapshot))
        up = scales.height(snapshot.measures.cost)
        colour = snapshot.colour
        marks["now"] = geometry.markers(across, up, box, colour, 10)
    if snapshot.current and not snapshot.pinned:  # Among several, it would not say whose it is.
        marks = _convergence_marks(snapshot.current, scales, box, view) | marks
    if not (display.hide_answers or snapshot.is_first_look):
        marks = _minimum_marks(snapshot, scales, box, view) | marks

    layers = {
        "minimum": tr("Minimum"),
        "converged": tr("Converged"),
        "runs": tr("Runs"),
        "held out": tr("Held-out rows"),
        "now": tr("Current point"),
    }
    return Scene(
        Axis(tr("Epoch"), box.left, box.right, scales.x),
        Axis(tr("Cost J"), box.bottom, box.top, scales.y),
        marks,
        layers,
        legend,
        _remark(shown, tracks, undrawn(scales.x, box.right), view),
        spot_at=partial(_spot, tracks, scales),
    )


def _remark(shown: Track | None, tracks: list[Track], last_seen: float, view: Viewport) -> str:
    if not tracks:
        return tr("Train to draw the curve.")
    if shown and not shown.is_current:
        return tr("Out of date")
    if shown and not view.zoom and shown.epoch > last_seen:
        if (epoch := shown.run.position.converged_at) and last_seen < epoch <= shown.epoch:
            return tr("Much the same from here; converged at {epoch} →", epoch=f"{epoch:,}")
        return tr("Much the same up to epoch {epoch}", epoch=f"{shown.epoch:,}")
    return ""


def _spot(tracks: list[Track], scales: Scales, x: float, y: float) -> Spot | None:
    """Of the run that is nearest to the pointer."""
    if not tracks:
        return None
    wanted = round(max(0, min(undrawn(scales.x, x), 2**62)))
    there = (track.at(wanted) for track in tracks)
    track = min(there, key=lambda one: abs(scales.height(one.trace.costs[one.index]) - y))
    lines = [
        tr("Epoch {epoch}", epoch=f"{track.epoch:,}"),
        f"J = {number(track.trace.costs[track.index], 6)}",
    ]
    return Spot("\n".join([track.label, *lines] if tracks[1:] else lines), epoch=track.epoch)


def _convergence_marks(track: Track, scales: Scales, box: Box, view: Viewport) -> dict[str, Mark]:
    epoch = track.run.position.converged_at
    if not epoch or epoch > track.epoch or not box.holds(across := drawn(scales.x, epoch), box.top):
        return {}
    ends = np.array([scales.height(track.run.objective.exact.cost), box.top])
    line = Curve(np.full(2, across), geometry.within(ends, box), "good", 1.4, "dotted")
    text, middle = tr("converged at {epoch}", epoch=f"{epoch:,}"), box.bottom + 0.6 * box.height
    if text_width(text, view.text_size) > view.width / 2:  # It would reach across the curve.
        text = f"{epoch:,}"
    label = place_labels([text], [across], [middle], box, view, [], "good", sides=[(-1, 0), (1, 0)])
    return {"converged": line, "converged/label": label}


def _minimum_marks(snapshot: Snapshot, scales: Scales, box: Box, view: Viewport) -> dict[str, Mark]:
    cost = snapshot.problem.exact.cost
    level = float(scales.height(cost))
    line = Curve(
        *geometry.clipped([box.left, box.right], [level, level], box), "ink", 1.2, "dashed"
    )
    text = tr("minimum {cost}", cost=number(cost))
    half = text_width(text, view.text_size) / 2 + 2
    across = box.right - half / view.width * box.width
    label = place_labels([text], [across], [level], box, view, sides=[(0, -1)])
    return {"minimum": line, "minimum/label": label}


def _run_marks(
    snapshot: Snapshot, track: Track, name: str, scales: Scales, box: Box, view: Viewport
) -> dict[str, Mark]:
    is_shown = track is snapshot.shown

    def whole_curve() -> Curve:
        edges = undrawn(scales.x, np.linspace(box.left, box.right, int(view.width) + 2))
        epochs, costs = _thinned(*_with_batches(snapshot, track, edges[-1], name, view), edges)
        points = geometry.clipped(drawn(scales.x, epochs), scales.height(costs), box)
        dash: Dash = "solid" if track.is_current else "dotted"
        return Curve(*points, track.colour, 2.2 if is_shown else 1.6, dash)

    key = (track.trace, track.batch, box, track.colour, track.is_current, scales, is_shown)
    whole = view.keep(name, key, whole_curve)
    if track.index == len(track.trace.epochs) - 1:
        return {name: whole}
    now = drawn(scales.x, place_in_epochs(snapshot) if is_shown else track.epoch)
    end = int(np.append(whole.x > now + 1e-9, True).argmax())
    marks: dict[str, Mark] = {
        f"{name} ahead": replace(whole, opacity=0.25),  # What is still to come stays faint.
        name: replace(whole, x=whole.x[:end], y=whole.y[:end]),
    }
    if not is_shown:
        height = scales.height(track.measures.cost)
        marks[f"{name} now"] = geometry.markers(now, height, box, track.colour, 7)
    return marks


def _with_batches(
    snapshot: Snapshot, track: Track, last_seen: float, name: str, view: Viewport
) -> tuple[np.ndarray, Floats]:
    """Epochs and costs. J after each single update is there only if it is known for all that is in
    view: a curve that went on with one point an epoch would seem to calm down."""
    trace, reached = track.trace, float(track.trace.epochs[-1])
    if track is snapshot.shown:
        reached = max(reached, place_in_epochs(snapshot))
    epochs, theta = batch_steps(track, snapshot.problem)
    end = min(last_seen, max(reached, snapshot.planned_epochs))
    if not len(epochs) or epochs[-1] < end - 1e-9 or is_estimated(snapshot.problem):
        return trace.epochs, trace.costs
    cost = snapshot.problem.cost(track.run.objective)
    costs = view.keep(f"{name} batches", track.run, lambda: cost.values(theta))
    done = epochs <= reached + 1e-9
    return epochs[done], costs[done]


def _held_out_costs(snapshot: Snapshot, view: Viewport) -> Costs | None:
    """The shown run's, at every early epoch and at ever fewer of the later ones."""
    validation, track = snapshot.problem.validation, snapshot.current
    if validation is None or track is None:
        return None
    trace = track.trace
    known: dict[int, float] = view.keep("held out", (track.run, validation), dict)
    picked = [
        *_LADDER[: np.searchsorted(_LADDER, len(trace.epochs) - 1)].tolist(),
        len(trace.epochs) - 1,
    ]
    if new := [index for index in picked if index not in known]:
        known.update(zip(new, _held_out_at(snapshot, trace.theta[new]).tolist(), strict=True))
    return Costs(trace.epochs[picked], np.array([known[index] for index in picked]))


def _held_out_at(snapshot: Snapshot, theta: Floats) -> Floats:
    problem = snapshot.problem
    assert problem.validation is not None
    return problem.validation.costs(theta @ snapshot.objective.to_basis.T, problem.exact.loss)


def _thinned(epochs: np.ndarray, costs: Floats, edges: Floats) -> tuple[Floats, Floats]:
    """The highest and lowest cost between each pair of `edges`, so that no peak is lost."""
    places = np.searchsorted(epochs, edges)
    first, end = max(places[0] - 1, 0), places[-1] + 1
    epochs, costs = epochs[first:end], costs[first:end]
    if len(epochs) <= len(edges):
        return epochs.astype(float), costs
    starts = np.unique(np.append(0, np.minimum(places - first, len(epochs) - 1)))
    ends = np.append(starts[1:], len(epochs)) - 1
    high, low = np.maximum.reduceat(costs, starts), np.minimum.reduceat(costs, starts)
    is_rising = costs[ends] > costs[starts]
    pairs = np.column_stack([np.where(is_rising, low, high), np.where(is_rising, high, low)])
    return np.column_stack([epochs[starts], epochs[ends]]).ravel().astype(float), pairs.ravel()


def _options(_snapshot: Snapshot) -> list[Option]:
    return [
        Switch("log_cost", tr("Log J"), tr("On a log axis, steady progress is a straight line.")),
        Switch("log_epochs", tr("Log epoch"), tr("Spread out the early epochs.")),
        Switch(
            "all_epochs",
            tr("All epochs"),
            tr("Show the whole run, and not only the part where J changes."),
            is_rare=True,
        ),
    ]


def _axes(snapshot: Snapshot) -> object:
    display = snapshot.display
    return (
        display.log_cost,
        display.log_epochs,
        display.all_epochs,
        snapshot.shown and snapshot.shown.run,
    )


COST = Plot(lambda: tr("Cost"), cost_scene, "cost", options=_options, axes=_axes)
