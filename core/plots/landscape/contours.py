"""Lines of equal J on a plane, each with its value as text."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core import formatting
from core.arrays import Floats
from core.plots import geometry
from core.plots.landscape.plane import Plane
from core.plots.scene import Area, Box, Mark

_RINGS = 8
_SWEEP = (1 - np.cos(np.linspace(0, np.pi, 60))) / 2  # from 0 to 1, densest where an ellipse turns
_CROWDED = np.linspace(-1, 1, 41) * np.abs(np.linspace(-1, 1, 41))  # densest in the middle


class Ring(NamedTuple):
    """The outline of the part of the view where J is at most `cost`."""

    cost: float
    text: str
    x: Floats
    y: Floats


def rings(plane: Plane, box: Box) -> list[Ring]:
    """From the outside in."""
    x, y = _grid(plane, box)
    lowest = float(plane.heights(*plane.lowest))
    heights = plane.heights(x, y)
    lowest = min(lowest, float(heights.min()))
    depths = np.sqrt(heights - lowest)  # A bowl's is a cone, which straight lines follow well.
    if not 0 < np.ptp(depths) < np.inf:
        return []
    shares = (np.arange(_RINGS, 0, -1) / (_RINGS + 0.5)) ** 1.7
    found = []
    for depth, gap in zip(
        depths.min() + np.ptp(depths) * shares, np.ptp(depths) * shares, strict=True
    ):
        cost, text = _rounded(lowest + depth**2, 0.15 * depth * gap)
        if plane.objective.is_quadratic:
            outline = _ellipse(plane, math.sqrt(2 * max(cost - lowest, 0)), box)
        else:
            outline = _traced(x, y, depths, math.sqrt(max(cost - lowest, 0)))
        if len(outline[0]) > 2:
            found.append(Ring(cost, text, *geometry.clipped_polygon(*outline, box)))
    return found


def ring_marks(found: Sequence[Ring], layer: str = "contours/") -> dict[str, Mark]:
    return {
        f"{layer}{len(found) - at}": Area(ring.x, ring.y, "shade", 0.075)
        for at, ring in enumerate(found)
    }


def _rounded(cost: float, slack: float) -> tuple[float, str]:
    """The roundest number within `slack`, so that a contour's label is short and still true."""
    digits = next((n for n in range(1, 15) if abs(float(f"{cost:.{n - 1}e}") - cost) <= slack), 15)
    rounded = float(f"{cost:.{digits - 1}e}")
    return rounded, formatting.number(rounded, digits)


def _grid(plane: Plane, box: Box) -> tuple[Floats, Floats]:
    """Places all over `box`, crowded along the valley's floor, however narrow that is."""

    def spread(middle: Floats, low: float, high: float) -> Floats:
        middle = np.clip(middle, low + (high - low) / 100, high - (high - low) / 100)[..., None]
        return np.asarray(middle + _CROWDED * np.where(_CROWDED < 0, middle - low, high - middle))

    (best_x, best_y), (steep, lean, _) = plane.lowest, plane.slants
    x = spread(best_x, box.left, box.right)
    y = spread(best_y - lean / steep * (x - best_x), box.bottom, box.top)
    return np.broadcast_to(x[:, None], y.shape), y


def _ellipse(plane: Plane, radius: float, box: Box) -> tuple[Floats, Floats]:
    """A quadratic cost's contour, solved for its upper and lower edge directly."""
    (best_x, best_y), (steep, lean, flat) = plane.lowest, plane.slants
    extent = radius / max(abs(flat), radius * 1e-300, 1e-300)
    left, right = max(-extent, box.left - best_x), min(extent, box.right - best_x)
    if left >= right:
        return np.empty(0), np.empty(0)
    x = left + (right - left) * _SWEEP
    middle = best_y - lean / steep * x
    half = radius * np.sqrt(np.maximum(1 - (x / extent) ** 2, 0)) / abs(steep)
    return best_x + np.append(x, x[::-1]), np.append(middle - half, (middle + half)[::-1])


def _traced(x: Floats, y: Floats, depths: Floats, level: float) -> tuple[Floats, Floats]:
    """Any other cost's. Every cost here is convex, so the longest outline is the only true one."""
    from contourpy import contour_generator

    outlines = contour_generator(x, y, depths, fill_type="OuterOffset").filled(-1, level)[0]
    across, up = max(outlines, key=np.size, default=np.empty((0, 2))).T  # type: ignore[arg-type,union-attr]
    return across, up
