"""Too many points for dots, as a shade for each small square. A lone row still shows."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.plots.scene import Box, Density, Viewport

MOST_POINTS = 2_000
_BIN_PIXELS = 3
_BLOCK = 2**16


def shades(groups: Sequence[tuple[Floats, Floats, str]], box: Box, view: Viewport) -> list[Density]:
    """One for each group's x, y and colour; none if the points in view are few enough for dots.

    A square goes to the group with the largest share of its own rows there, so small ones show.
    """
    columns, rows = (max(1, int(side / _BIN_PIXELS)) for side in (view.width, view.height))
    counts = np.array([_binned(x, y, box, columns, rows) for x, y, _ in groups])
    total = counts.sum(axis=0)
    if total.sum() <= MOST_POINTS:
        return []
    # Never solid, so that the lines over it still show.
    opacity = 105 + 70 * np.log(np.maximum(total, 1)) / np.log(max(total.max(), 2))
    sizes = np.array([max(len(x), 1) for x, _, _ in groups])
    owner = np.where(total > 0, (counts / sizes[:, None, None]).argmax(axis=0), -1)
    return [
        Density(np.where(owner == at, opacity, 0).astype(np.uint8), box, colour)
        for at, (_, _, colour) in enumerate(groups)
    ]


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
