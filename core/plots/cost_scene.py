"""The cost plot: J against the epoch."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.descent.history import Trace
from core.formatting import number
from core.i18n import tr
from core.plots import geometry
from core.plots.axis import Axis, Scale, drawn, padded, undrawn
from core.plots.plot import Option, Plot, Switch
from core.plots.scene import LABEL_GAP, Box, Curve, Dash, Label, Labels, Mark, Scene, Spot, Viewport
from core.snapshot import Snapshot, Track


def cost_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    display, shown = snapshot.display, snapshot.shown
    x_scale: Scale = "log count" if display.log_epochs else "count"
    y_scale: Scale = "log" if display.log_cost else "linear"
    tracks = [*snapshot.pinned, *([shown] if shown else [])]
    minimum = snapshot.problem.exact.cost
    # A perfect fit's minimum is 0, which a log axis cannot show; stop well past convergence.
    objectives = (snapshot.objective, *(track.run.objective for track in tracks))
    lowest = min(max(one.exact.cost, one.tolerance**2 * 1e-4, 1e-290) for one in objectives)
    floor = lowest if display.log_cost else 0.0
    box = view.zoom or _frame(snapshot, tracks, floor, x_scale, y_scale, view)

    level = np.full(2, drawn(y_scale, max(minimum, floor)))
    line = Curve(*geometry.clipped([box.left, box.right], level, box), "ink", 1.2, "dashed")
    caption = Label(tr("minimum {cost}", cost=number(minimum)), box.right, level[0], (-1, -1))
    marks: dict[str, Mark] = {"minimum": line, "minimum/label": Labels([caption])}

    def curve(track: Track, colour: str, dash: Dash) -> Curve:
        edges = undrawn(x_scale, np.linspace(box.left, box.right, int(view.width) + 2))
        epochs, costs = _thinned(track.trace, edges)
        points = drawn(x_scale, epochs), drawn(y_scale, np.maximum(costs, floor))
        return Curve(*geometry.clipped(*points, box), colour, 2.2 if track is shown else 1.6, dash)

    for at, track in enumerate(tracks):
        colour = track.colour if track.is_current or track.run.pinned else "muted"
        dash: Dash = "solid" if track.is_current else "dotted"
        key = (track.trace, box, colour, dash, x_scale, y_scale, floor, track is shown)
        marks[f"runs/{at}"] = whole = view.keep(
            f"runs/{at}", key, partial(curve, track, colour, dash)
        )
        if track.index < len(track.trace.epochs) - 1:  # What is still to come stays faint.
            now = drawn(x_scale, track.epoch), drawn(y_scale, max(track.measures.cost, floor))
            end = int(np.append(whole.x > now[0], True).argmax())
            marks[f"runs/{at} ahead"] = replace(whole, opacity=0.25)
            marks[f"runs/{at}"] = replace(whole, x=whole.x[:end], y=whole.y[:end])
            if track is not shown:
                marks[f"now/{at}"] = geometry.markers(*now, box, colour, 7)
    if shown.is_current if shown else snapshot.settings.start is not None:
        place = (
            drawn(x_scale, shown.epoch if shown else 0),
            drawn(y_scale, max(snapshot.measures.cost, floor)),
        )
        marks["now"] = geometry.markers(*place, box, shown.colour if shown else "accent", 10)
    x_axis = Axis(tr("Epoch"), box.left, box.right, x_scale)
    y_axis = Axis(tr("Cost J"), box.bottom, box.top, y_scale)
    remark = "" if tracks else tr("Train to draw the curve.")
    if shown and not shown.is_current:
        remark = tr("Out of date")
    layers = {"minimum": tr("Minimum"), "runs": tr("Runs"), "now": tr("Current point")}
    spot_at = partial(_spot, snapshot, x_scale)
    return Scene(x_axis, y_axis, marks, layers, remark=remark, spot_at=spot_at)


def _spot(snapshot: Snapshot, x_scale: Scale, x: float, _y: float) -> Spot | None:
    if snapshot.shown is None:
        return None
    trace = snapshot.shown.trace
    index = trace.index_of(round(max(0, min(undrawn(x_scale, x), 2**62))))
    epoch = int(trace.epochs[index])
    title = tr("Epoch {epoch}", epoch=f"{epoch:,}")
    return Spot(f"{title}\nJ = {number(trace.costs[index], 6)}", epoch=epoch)


def _frame(
    snapshot: Snapshot,
    tracks: list[Track],
    floor: float,
    x_scale: Scale,
    y_scale: Scale,
    view: Viewport,
) -> Box:
    """The whole run as planned, so that the axes hold still while it trains."""
    ends = [snapshot.planned_epochs, *(int(track.trace.epochs[-1]) for track in tracks)]
    last = max(ends) or snapshot.settings.iterations
    first = snapshot.settings.first_weights(snapshot.objective)
    start = float(snapshot.cost.values(np.array([first, 0 * first])).max())
    top = max((float(track.trace.costs[0]) for track in tracks), default=start)
    peaks = (view.keep(f"peak {at}", t.trace, t.trace.costs.max) for at, t in enumerate(tracks))
    peak = float(max(peaks, default=top))
    # Beside other runs, one that diverges leaves by the top instead of flattening them.
    top = min(peak, (30 if y_scale == "log" else 1.5) * top) if len(tracks) > 1 else peak
    top = max(top, 2 * floor, 1.1 * snapshot.problem.exact.cost)
    across = padded(0.0, float(drawn(x_scale, last)), 0.03)
    low, high = padded(float(drawn(y_scale, floor)), float(drawn(y_scale, top)), 0.05)
    caption = (LABEL_GAP + view.text_size) / max(view.height, 4 * view.text_size)
    return Box(*across, low - 1.15 * caption * (high - low), high)


def _thinned(trace: Trace, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The highest and lowest cost between each pair of `edges`, so that no peak is lost."""
    places = np.searchsorted(trace.epochs, edges)
    first, end = max(places[0] - 1, 0), places[-1] + 1
    epochs, costs = trace.epochs[first:end], trace.costs[first:end]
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
    ]


def _axes(snapshot: Snapshot) -> object:
    display = snapshot.display
    return display.log_cost, display.log_epochs, snapshot.shown and snapshot.shown.run


COST = Plot(lambda: tr("Cost"), cost_scene, "cost", options=_options, axes=_axes)
