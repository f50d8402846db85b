"""Placing text beside points, clear of other text and of lines."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from core.arrays import Floats
from core.plots.scene import (
    LABEL_GAP,
    REMARK_SHARE,
    Box,
    Curve,
    Label,
    Labels,
    Mark,
    Points,
    Viewport,
)
from core.plots.text_size import text_width

_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (-1, 1), (1, -1), (1, 1), (-1, -1))
_SPACING = 4  # pixels between the places at which a line is looked for
_MOST_PLACES = 1_500  # for each line


def place_labels(
    texts: Sequence[str],
    x: Any,
    y: Any,
    box: Box,
    view: Viewport,
    avoid: Iterable[Mark] = (),
    colour: str = "muted",
    *,
    sides: Sequence[tuple[int, int]] = _SIDES,
) -> Labels:
    """Each label on the side of its point that the marks in `avoid` cross least.

    A label is left out if it would leave the view or touch another.
    """
    x, y = np.asarray(x, float), np.asarray(y, float)
    seen = [at for at in np.flatnonzero(box.holds(x, y)).tolist() if texts[at]]
    if not seen:
        return Labels([], colour)
    across, up = (pixels.tolist() for pixels in view.pixels(box, x[seen], y[seen]))
    taken = [Box(a - 4, a + 4, u - 4, u + 4) for a, u in zip(across, up, strict=True)]
    obstacles, labels = _obstacles(avoid, box, view), []
    for at, *point in zip(seen, across, up, strict=True):
        best: tuple[int, tuple[int, int], Box] | None = None
        for side in sides:
            spot = _spot(texts[at], point, side, view)
            if not _is_inside(spot, view) or any(_overlap(spot, other) for other in taken):
                continue
            crossings = int(np.count_nonzero(spot.holds(*obstacles)))
            if best is None or crossings < best[0]:
                best = crossings, side, spot
            if not crossings:
                break
        if best:
            taken.append(best[2])
            labels.append(Label(texts[at], x[at], y[at], best[1]))
    return Labels(labels, colour)


def uncrowded(labels: Iterable[Label], box: Box, view: Viewport, colour: str = "muted") -> Labels:
    """Those of `labels` that are in view and touch no earlier one."""
    kept, taken = [], list[Box]()
    for label in labels:
        spot = _spot(label.text, view.pixels(box, label.x, label.y), label.side, view)
        if _is_inside(spot, view) and not any(_overlap(spot, other) for other in taken):
            kept.append(label)
            taken.append(spot)
    return Labels(kept, colour)


def inline_labels(
    lines: Sequence[tuple[str, Floats, Floats]],
    box: Box,
    view: Viewport,
    avoid: Iterable[Mark],
    remark: str,
) -> Labels:
    """Each line's text, on that line and clear of all else, if it can be."""
    along = [_along(np.array(view.pixels(box, x, y))) for _, x, y in lines]
    obstacles, labels, taken = _obstacles(avoid, box, view), [], [_remark_spot(remark, view)]
    for at, (text, _, _) in enumerate(lines):
        others = np.hstack([obstacles, *along[:at], *along[at + 1 :]])
        # From the middle of the view's top edge outward, so that the labels line up.
        places = along[at][:, ::3]
        order = np.argsort(np.hypot(places[0] - 0.6 * view.width, (places[1] - view.height) / 3))
        for across, up in places.T[order].tolist():
            spot = _spot(text + " ", (across, up), (0, 0), view)
            is_free = _is_inside(spot, view) and not any(_overlap(spot, one) for one in taken)
            if is_free and not spot.holds(*others).any():
                labels.append(Label(text, *view.place(box, across, up), (0, 0)))
                taken.append(spot)
                break
    return Labels(labels, "ink")


def _remark_spot(text: str, view: Viewport) -> Box:
    """The top right corner. Even with no text it is kept free, since one can come during a run."""
    width = max(text_width(text + "  ", view.text_size), 16 * view.text_size)
    lines = math.ceil(width / (REMARK_SHARE * view.width)) if text else 1
    height = (0.4 + 1.2 * lines) * view.text_size
    return Box(view.width - width, view.width, view.height - height, view.height)


def _spot(text: str, point: Sequence[float], side: tuple[int, int], view: Viewport) -> Box:
    width, height = text_width(text, view.text_size), view.text_size * 1.2
    left = point[0] + side[0] * LABEL_GAP + (side[0] - 1) * width / 2
    bottom = point[1] + side[1] * LABEL_GAP + (side[1] - 1) * height / 2
    return Box(left, left + width, bottom, bottom + height)


def _is_inside(spot: Box, view: Viewport) -> bool:
    return min(spot.left, spot.bottom, view.width - spot.right, view.height - spot.top) >= 0


def _overlap(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top


def _obstacles(marks: Iterable[Mark], box: Box, view: Viewport) -> Floats:
    """Pixels that the marks cover, shaped (2, count)."""
    found: list[Floats] = [np.empty((2, 0))]
    for mark in marks:
        if isinstance(mark, Points):
            found.append(np.array(view.pixels(box, mark.x, mark.y)))
        elif isinstance(mark, Curve) and len(mark.x) > 1:
            found.append(_along(np.array(view.pixels(box, mark.x, mark.y))))
        elif isinstance(mark, Labels):
            for text, x, y, side in mark.labels:
                left, right, bottom, top = _spot(text, view.pixels(box, x, y), side, view)
                found.append(
                    _along(np.array([[left, right, right, left], [top, top, bottom, bottom]]))
                )
    return np.hstack(found)


def _along(corners: Floats) -> Floats:
    lengths = np.nan_to_num(np.hypot(*np.diff(corners)))  # A break has no length.
    travelled = np.append(0, np.cumsum(lengths))
    stops = np.linspace(0, travelled[-1], min(int(travelled[-1] / _SPACING) + 2, _MOST_PLACES))
    return np.array([np.interp(stops, travelled, values) for values in corners])
