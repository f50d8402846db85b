"""The rows that a model is fitted to."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Mask
from core.least_squares.basis import Inputs
from core.table.selection import Selection

_BLOCK = 2**16

Extent = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Dataset:
    used: Mask
    inputs: Inputs
    y: Floats
    x_extents: tuple[Extent, ...]
    y_extent: Extent

    def row_of(self, observation: int) -> int:
        """Its row in the table. Counted in blocks, since a list of them all is slow to make."""
        for start in range(0, len(self.used), _BLOCK):
            block = self.used[start : start + _BLOCK]
            if observation < (count := int(np.count_nonzero(block))):
                return start + int(np.flatnonzero(block)[observation])
            observation -= count
        raise IndexError(observation)

    def observations(self, rows: Selection) -> Selection:
        """Those of the table's `rows` that are in use, numbered as observations."""
        runs, row, count = [], 0, 0
        for run in rows.runs:
            first = count + int(np.count_nonzero(self.used[row : run.start]))
            row, count = run.stop, first + int(np.count_nonzero(self.used[run.start : run.stop]))
            runs.append(range(first, count))
        return Selection.of(*runs)
