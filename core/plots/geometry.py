"""Making any data drawable: clipping what runs off, binning what is dense, placing labels."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Floats
from core.plots.scene import LABEL_GAP, Box, Density, Label, Labels, Points, Viewport

MOST_POINTS = 2_000
_BIN_PIXELS = 3
_BLOCK = 2**16


def clipped(x: Any, y: Any, box: Box) -> tuple[Floats, Floats]:
    """A polyline cut to just beyond `box`, since no painter copes with a diverging run's values."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    with np.errstate(all="ignore"):
        points = np.array([(x - box.left) / box.width, (y - box.bottom) / box.height])
        if ((points >= -0.1) & (points <= 1.1)).all():
            return x, y
        start, change = points[:, :-1], np.diff(points)
        crossings = np.array([(-0.1 - start) / change, (1.1 - start) / change])
        enter = np.maximum(crossings.min(axis=0).max(axis=0), 0)
        leave = np.minimum(crossings.max(axis=0).min(axis=0), 1)
        seen = enter < leave
        start, change, enter, leave = start[:, seen], change[:, seen], enter[seen], leave[seen]
        pieces = np.stack([start + enter * change, start + leave * change, start * np.nan], axis=-1)
    # A piece that the next one continues needs neither its end nor a break.
    kept = np.ones((len(enter), 3), bool)
    kept[:-1, 1:] = ~((leave[:-1] == 1) & (np.diff(np.flatnonzero(seen)) == 1))[:, None]
    across, up = np.clip(pieces[:, kept], -0.1, 1.1)
    return box.left + across * box.width, box.bottom + up * box.height


def within(y: Floats, box: Box) -> Floats:
    return np.minimum(np.maximum(y, box.bottom - box.height), box.top + box.height)


def strung(*corners: Any) -> Floats:
    """One coordinate of many small shapes, given corner by corner, with breaks between shapes."""
    return np.column_stack(np.broadcast_arrays(*corners, np.nan)).ravel()


def markers(x: Any, y: Any, box: Box, *style: Any, **more: Any) -> Points:
    """Those of the points that are in view."""
    x, y = np.atleast_1d(np.asarray(x, float), np.asarray(y, float))
    seen = box.holds(x, y)
    return Points(x[seen], y[seen], *style, **more)


def cloud(
    x: Floats, y: Floats, box: Box, view: Viewport, colour: str = "point"
) -> Points | Density:
    """Dots while they are few; otherwise a shade per small square, in which one row still shows."""
    if len(x) > MOST_POINTS:
        columns, rows = (max(1, int(side / _BIN_PIXELS)) for side in (view.width, view.height))
        counts = _binned(x, y, box, columns, rows)
        if counts.sum() > MOST_POINTS:
            shades = 105 + 150 * np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 2))
            return Density(np.where(counts > 0, shades, 0).astype(np.uint8), box, colour)
    size, opacity = (9.0, 1.0) if len(x) <= 40 else (6.5, 0.75) if len(x) <= 400 else (4.5, 0.6)
    return markers(x, y, box, colour, size, opacity=opacity)


def _binned(x: Floats, y: Floats, box: Box, columns: int, rows: int) -> np.ndarray:
    def bins(values: Floats, low: float, span: float, count: int) -> np.ndarray:
        places = values - low
        places *= count / span
        places += 1  # An extra bin at each end takes what is out of view, and NaN.
        return np.fmin(np.fmax(places, 0, out=places), count + 1, out=places).astype(np.int32)

    counts = np.zeros((rows + 2) * (columns + 2), np.int64)
    with np.errstate(over="ignore"):
        for start in range(0, len(x), _BLOCK):
            cells = bins(y[start : start + _BLOCK], box.bottom, box.height, rows)
            cells *= columns + 2
            cells += bins(x[start : start + _BLOCK], box.left, box.width, columns)
            np.add.at(counts, cells, 1)
    return counts.reshape(rows + 2, columns + 2)[1:-1, 1:-1]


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


def text_width(text: str, size: float) -> float:
    return size * sum(1.0 if unicodedata.east_asian_width(c) in "WF" else 0.6 for c in text)


def fitted(text: str, length: float, size: float) -> str:
    """`text`, cut short if it would run past `length` pixels."""
    share = length / (0.92 * text_width(text, size) or 1)
    return text if share >= 1 else text[: max(1, int(len(text) * share) - 1)] + "…"


_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (-1, 1), (1, -1), (1, 1), (-1, -1))


def place_labels(
    texts: Sequence[str],
    x: Any,
    y: Any,
    box: Box,
    view: Viewport,
    avoid: tuple[Floats, Floats] | None = None,
    colour: str = "muted",
) -> Labels:
    """Each label on a free side of its point, off the `avoid` points if it can be.

    A label with no free side is left out.
    """
    x, y = np.asarray(x, float), np.asarray(y, float)
    with np.errstate(over="ignore"):
        across, up = view.pixels(box, x, y)
        obstacles = view.pixels(box, *avoid) if avoid else (np.empty(0), np.empty(0))
    taken = [
        Box(a - 4, a + 4, u - 4, u + 4) for a, u in zip(across.tolist(), up.tolist(), strict=True)
    ]
    labels = []
    for at in np.flatnonzero(box.holds(x, y)).tolist():
        width, height = text_width(texts[at], view.text_size), view.text_size * 1.2
        choices: list[tuple[int, int, tuple[int, int], Box]] = []
        for side in _SIDES:
            left = across[at] + side[0] * LABEL_GAP + (side[0] - 1) * width / 2
            bottom = up[at] + side[1] * LABEL_GAP + (side[1] - 1) * height / 2
            spot = Box(float(left), float(left + width), float(bottom), float(bottom + height))
            is_inside = min(left, bottom, view.width - spot.right, view.height - spot.top) >= 0
            if is_inside and not any(_overlap(spot, other) for other in taken):
                choices.append((int(spot.holds(*obstacles).sum()), len(choices), side, spot))
                if not choices[-1][0]:
                    break
        if choices and texts[at]:
            *_, side, spot = min(choices)
            taken.append(spot)
            labels.append(Label(texts[at], x[at], y[at], side))
    return Labels(labels, colour)


def _overlap(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top


def emptiest_corner(x: Floats, y: Floats, box: Box) -> tuple[int, int]:
    step = max(1, len(x) // MOST_POINTS)
    across, up = (x[::step] - box.left) / box.width, (y[::step] - box.bottom) / box.height

    def crowding(corner: tuple[int, int]) -> float:
        sideways, upwards = np.abs(across - corner[0]), np.abs(up - corner[1])
        return float(((sideways < 0.6) * np.maximum(0.45 - upwards, 0) ** 2).sum())

    return min(((0, 1), (1, 0), (1, 1), (0, 0)), key=crowding)
