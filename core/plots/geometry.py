"""Making any data drawable: clipping what runs off, and finding what is near."""

import math
from typing import Any

import numpy as np

from core.arrays import Floats
from core.plots.scene import Box, Points

_MOST_MARKS = 500
_BLOCK = 2**16


def clipped(x: Any, y: Any, box: Box, margin: float = 0.1) -> tuple[Floats, Floats]:
    """A polyline cut to just beyond `box`, since no painter copes with a diverging run's values."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    low, high = -margin, 1 + margin
    with np.errstate(all="ignore"):
        points = np.array([(x - box.left) / box.width, (y - box.bottom) / box.height])
        if ((points >= low) & (points <= high)).all():
            return x, y
        start, change = points[:, :-1], np.diff(points)
        crossings = np.array([(low - start) / change, (high - start) / change])
        enter = np.maximum(crossings.min(axis=0).max(axis=0), 0)
        leave = np.minimum(crossings.max(axis=0).min(axis=0), 1)
        seen = enter < leave
        start, change, enter, leave = start[:, seen], change[:, seen], enter[seen], leave[seen]
        pieces = np.stack([start + enter * change, start + leave * change, start * np.nan], axis=-1)
    # A piece that the next one continues needs neither its end nor a break.
    kept = np.ones((len(enter), 3), bool)
    kept[:-1, 1:] = ~((leave[:-1] == 1) & (np.diff(np.flatnonzero(seen)) == 1))[:, None]
    across, up = np.clip(pieces[:, kept][:, :-1], low, high)
    return box.left + across * box.width, box.bottom + up * box.height


def clipped_polygon(x: Floats, y: Floats, box: Box) -> tuple[Floats, Floats]:
    """A closed outline, with a corner wherever it crosses an edge, and then pressed into `box`."""
    x, y = np.append(x, x[0]), np.append(y, y[0])
    stops = [np.arange(len(x), dtype=float)]
    with np.errstate(all="ignore"):
        for values, edge in zip((x, x, y, y), box, strict=True):
            shares = (edge - values[:-1]) / np.diff(values)
            stops.append((stops[0][:-1] + shares)[(shares > 0) & (shares < 1)])
    along = np.sort(np.concatenate(stops))
    x, y = np.interp(along, stops[0], x), np.interp(along, stops[0], y)
    return np.clip(x, box.left, box.right), np.clip(y, box.bottom, box.top)


def within(y: Floats, box: Box) -> Floats:
    return np.minimum(np.maximum(y, box.bottom - box.height), box.top + box.height)


def strung(*corners: Any) -> Floats:
    """One coordinate of many small shapes, given corner by corner, with breaks between shapes."""
    return np.column_stack(np.broadcast_arrays(*corners, np.nan)).ravel()


def joined(pieces: Floats) -> Floats:
    """One coordinate of several lines, given one to a row, with breaks between them."""
    return np.column_stack([pieces, np.full(len(pieces), np.nan)]).ravel()[:-1]


def markers(x: Any, y: Any, box: Box, *style: Any, **more: Any) -> Points:
    """Those of the points that are in view."""
    x, y = np.atleast_1d(np.asarray(x, float), np.asarray(y, float))
    seen = box.holds(x, y)
    return Points(x[seen], y[seen], *style, **more)


def some_of(count: int) -> slice:
    """Evenly spaced rows, few enough to give each a mark of its own at every frame."""
    return slice(None, None, max(1, math.ceil(count / _MOST_MARKS)))


def anticlockwise(x: Floats, y: Floats, corners: int) -> tuple[Floats, Floats]:
    """Strung polygons, all turning one way, since opposite ones leave a hole where they meet."""
    shapes = np.array([x, y]).reshape(2, -1, corners + 1)
    first, second = np.moveaxis(np.diff(shapes[:, :, :3]), -1, 0)
    with np.errstate(all="ignore"):
        is_clockwise = first[0] * second[1] < first[1] * second[0]
    shapes[:, is_clockwise, :corners] = shapes[:, is_clockwise, corners - 1 :: -1]
    return shapes[0].ravel(), shapes[1].ravel()


def nearest(
    x: Floats, y: Floats, at: tuple[float, float], reach: tuple[float, float]
) -> int | None:
    """The point nearest to `at`, if there is one within the ellipse of half-axes `reach`."""
    (across, up), (wide, high) = at, reach
    square = Box(across - wide, across + wide, up - high, up + high)
    best, least = None, 1.0
    for start in range(0, len(x), _BLOCK):
        rows = slice(start, start + _BLOCK)
        if len(near := start + np.flatnonzero(square.holds(x[rows], y[rows]))):
            gaps = np.square((x[near] - across) / wide) + np.square((y[near] - up) / high)
            if gaps.min() < least:
                best, least = int(near[gaps.argmin()]), gaps.min()
        if least < 0.002:  # So near that no other could look nearer.
            break
    return best
