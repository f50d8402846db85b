"""The fit plot's view: the data, and as much beyond it as the line still has to come."""

from collections.abc import Iterable

import numpy as np

from core.arrays import Floats
from core.plots.axis import padded
from core.plots.fit.section import Section
from core.plots.row_marks import MOST_NAMES, Places
from core.plots.scene import LABEL_GAP, Box, Viewport
from core.snapshot import Snapshot, Track

_REACH = 2  # from the rows' middle, in their own ranges
_FARTHEST = 7  # Past so many times their own height, the points would be a streak.


def around(parts: Iterable[Places | None], row_count: int, view: Viewport) -> Box:
    """All of `parts`, with room for the names of a few rows."""
    found = [part for part in parts if part is not None]
    left, bottom = (min(float(part[axis].min()) for part in found) for axis in (0, 1))
    right, top = (max(float(part[axis].max()) for part in found) for axis in (0, 1))
    if row_count > MOST_NAMES:
        return Box(*padded(left, right, 0.045), *padded(bottom, top, 0.06))
    name_height = LABEL_GAP + 1.3 * view.text_size
    headroom = name_height / max(view.height - 2 * name_height, 3 * name_height)
    return Box(*padded(left, right, 0.09), *padded(bottom, top, max(0.12, headroom)))


def near(places: Places, rows: Places) -> Places | None:
    """Those of `places` that the view can take in without flattening the rows."""
    is_near = np.ones(len(places[0]), bool)
    for values, known in zip(places, rows, strict=True):
        is_near &= np.abs(values - (known.min() + known.max()) / 2) <= _REACH * np.ptp(known)
    return (places[0][is_near], places[1][is_near]) if is_near.any() else None


def following(snapshot: Snapshot, section: Section, resting: Box) -> Box:
    """`resting`, stretched toward the starting line by the gap that the runs have yet to close.

    The gap is the least so far, so a run that swings or diverges never makes the view pump.
    """
    if snapshot.by_hand or (snapshot.shown and not snapshot.current):
        return resting

    def heights(coordinates: Floats) -> Floats:
        x, y = section.pieces(coordinates, resting)
        # A curve can soar in the margins, where there are no rows.
        is_inside = np.abs(x - resting.left - resting.width / 2) < 0.43 * resting.width
        is_curved = not (section.levels or section.across.is_straight)
        y = np.nan_to_num(y, nan=resting.bottom + resting.height / 2)  # where a formula has none
        return y[is_inside] if is_curved and is_inside.any() else y

    objective = snapshot.objective
    start = heights(objective.to_basis @ snapshot.settings_shown.first_theta(objective))
    low = float(start.min(initial=resting.bottom))
    high = float(start.max(initial=resting.top))
    if not high - low < _FARTHEST * resting.height:
        return resting
    if snapshot.current and not snapshot.display.trail:
        tracks = [snapshot.current, *filter(_is_arriving, snapshot.pinned)]
        exact = heights(snapshot.problem.exact.coordinates)
        gap = max(float(np.abs(heights(_best_so_far(track)) - exact).max()) for track in tracks)
        lowest = max(float(exact.min()), resting.bottom + resting.height / 20) - gap
        highest = min(float(exact.max()), resting.top - resting.height / 20) + gap
        low, high = max(low, min(lowest, resting.bottom)), min(high, max(highest, resting.top))
    room = 0.07 * (high - low - resting.height)  # so that the margins keep their share
    return resting._replace(bottom=low - room, top=high + room)


def _is_arriving(track: Track) -> bool:
    """A pinned run that diverges would hold the view open for ever."""
    return track.is_current and bool(track.trace.costs[-1] < track.trace.costs[0])


def _best_so_far(track: Track) -> Floats:
    best = int(track.trace.costs[: track.index + 1].argmin())
    return np.asarray(track.run.objective.to_basis @ track.trace.theta[best])
