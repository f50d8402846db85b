"""Picking one run, group or model out of many, for the pointer."""

import numpy as np

from core.plots.scene import Curve, Scene, Viewport

# The layers whose parts are rivals for the eye.
_SERIES = ("models", "exact", "rows", "confidence band", "prediction band")
_REACH = 6  # pixels


def series_of(name: str) -> str | None:
    """What the mark of this name belongs to; None if it is not one of many."""
    layer, _, part = name.partition("/")
    if layer in ("runs", "now", "path") and part[:1].isdigit():
        return f"run {part.partition(' ')[0]}"
    if layer in ("path", "descent"):
        return "run on show"
    return part if layer in _SERIES and part else None


def line_at(scene: Scene, view: Viewport, x: float, y: float) -> str | None:
    """The name of the nearest such line within reach."""
    here, best, least = np.array(view.pixels(scene.box, x, y))[:, None], None, float(_REACH)
    for name, mark in scene.marks.items():
        if not (isinstance(mark, Curve) and len(mark.x) > 1 and series_of(name)):
            continue
        corners = np.array(view.pixels(scene.box, mark.x, mark.y)) - here
        start, along = corners[:, :-1], np.diff(corners)
        with np.errstate(all="ignore"):
            share = np.clip(-(start * along).sum(axis=0) / (along**2).sum(axis=0), 0, 1)
        if (gap := np.fmin.reduce(np.hypot(*(start + share * along)))) < least:
            best, least = name, gap
    return best
