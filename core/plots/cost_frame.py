"""The cost plot's view: the part of a run in which J changes."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Floats
from core.descent import forecast
from core.descent.objective import Objective
from core.descent.settings import Settings
from core.plots.axis import Scale, drawn, padded
from core.plots.scene import LABEL_GAP, Box, Viewport
from core.snapshot import Snapshot, Track

_UNSEEN = 0.005  # A change of this share of J's whole fall is about a pixel.
_NOISY = 0.15  # of that fall; a J that goes back up by less is only hovering
_TAIL = 1.4  # The view goes on so much longer, to show that J has come to rest.
_MOST_STRETCH = 3  # The axis grows at most so many times longer to take in the convergence.
_FEWEST = 5  # epochs


class Costs(NamedTuple):
    epochs: np.ndarray
    costs: Floats


@dataclass(frozen=True)
class Scales:
    x: Scale
    y: Scale
    floor: float  # A perfect fit's J is 0, which a log axis cannot show.

    def height(self, costs: Any) -> Any:
        return drawn(self.y, np.maximum(costs, self.floor))


def scales_for(snapshot: Snapshot, tracks: list[Track]) -> Scales:
    x: Scale = "log count" if snapshot.display.log_epochs else "count"
    if not snapshot.display.log_cost:
        return Scales(x, "linear", 0.0)
    objectives = (snapshot.objective, *(track.run.objective for track in tracks))
    floor = min(max(one.exact.cost, one.tolerance**2 * 1e-4, 1e-290) for one in objectives)
    return Scales(x, "log", floor)


def cost_frame(
    snapshot: Snapshot, tracks: list[Track], held_out: Costs | None, scales: Scales, view: Viewport
) -> Box:
    last = _last_epoch(snapshot, tracks, held_out, scales, view)
    across = padded(0.0, float(drawn(scales.x, last)), 0.03)
    if tracks:
        top = max(float(track.trace.costs[0]) for track in tracks)
    else:  # With room for a start at zeros, the axis holds still while a line is moved by hand.
        top = max(snapshot.measures.cost, snapshot.cost.value(0 * snapshot.theta))
    peaks = (view.keep(f"peak {at}", t.trace, t.trace.costs.max) for at, t in enumerate(tracks))
    peak = float(max(peaks, default=top))
    # Beside other runs, one that diverges leaves by the top instead of flattening them.
    top = min(peak, (30 if scales.y == "log" else 1.5) * top) if len(tracks) > 1 else peak
    top = max(top, 2 * scales.floor, 1.1 * snapshot.problem.exact.cost)
    bottom = scales.floor
    if held_out:  # Their cost can lie below the minimum, which is of the other rows.
        top = max(top, held_out.costs.max())
        bottom = min(bottom, max(held_out.costs.min(), bottom / 100))
    low, high = padded(float(drawn(scales.y, bottom)), float(scales.height(top)), 0.05)
    caption = (LABEL_GAP + 1.2 * view.text_size) / max(view.height, 4 * view.text_size)
    return Box(*across, low - caption / (1 - caption) * (high - low), high)


def _last_epoch(
    snapshot: Snapshot, tracks: list[Track], held_out: Costs | None, scales: Scales, view: Viewport
) -> float:
    ends = [snapshot.planned_epochs, *(int(track.trace.epochs[-1]) for track in tracks)]
    last = max(ends) or snapshot.settings.iterations
    if snapshot.shown and snapshot.shown.batch:
        last = max(ends[-1], snapshot.shown.epoch + 1)
    display = snapshot.display
    if display.all_epochs or display.log_epochs:
        return last
    if not tracks and display.hide_answers:
        return last
    rests = [_rest_so_far(held_out.epochs, scales.height(held_out.costs))] if held_out else []
    for at, track in enumerate(tracks):
        run = track.run
        predict = partial(_predicted_rest, run.objective, run.settings, last, scales)
        rest = view.keep(f"rest {at}", (run, last, scales), predict)
        rests.append(rest or _rest_so_far(track.trace.epochs, scales.height(track.trace.costs)))
    if not tracks:
        settings = replace(snapshot.settings, start=None) if snapshot.by_hand else snapshot.settings
        rests = [_predicted_rest(snapshot.objective, settings, last, scales) or last]
    end = max(_FEWEST, _TAIL * max(rests))
    # The verdict names the epoch of convergence, so that is in view unless it would crush the fall.
    arrival = _arrival(snapshot, view)
    if arrival and arrival < _MOST_STRETCH * end:
        end = max(end, 1.15 * arrival)
    return min(last, end)


def _arrival(snapshot: Snapshot, view: Viewport) -> float | None:
    objective, settings = snapshot.objective, snapshot.settings_shown
    if forecast.is_predictable(objective, settings) and not snapshot.by_hand:
        needed = partial(forecast.epochs_needed, objective, settings)
        return view.keep("arrival", (objective, settings), needed)
    return snapshot.current.run.position.converged_at if snapshot.current else None


def _predicted_rest(
    objective: Objective, settings: Settings, last: int, scales: Scales
) -> float | None:
    """Known before the run, this keeps the axis still while it trains."""
    epochs = np.unique(np.geomspace(1, last + 1, 400).round()) - 1
    costs = forecast.costs_ahead(objective, settings, epochs)
    return None if costs is None else _rest(epochs, scales.height(costs))


def _rest_so_far(epochs: np.ndarray, heights: Floats) -> float:
    """Rounded up to a power of two, so that the axis grows only now and then."""
    return float(2 ** np.ceil(np.log2(max(_rest(epochs, heights), 1))))


def _rest(epochs: np.ndarray, heights: Floats) -> float:
    """The epoch from which the curve looks flat, or only hovers as it does with batches."""
    fall, late = np.ptp(heights), heights[epochs >= epochs[-1] / 2]
    noise = float((late - np.minimum.accumulate(late)).max())
    allowed = _UNSEEN * fall + (1.5 * noise if noise < _NOISY * fall else 0)
    moving = np.flatnonzero(np.abs(heights - heights[-1]) > allowed)
    return float(epochs[moving[-1] + 1 if len(moving) else -1])
