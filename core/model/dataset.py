"""The rows that a model is fitted to, or checked against."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Mask, Rows
from core.model.terms import Inputs
from core.table.order import Order
from core.table.selection import Selection

_BLOCK = 2**16

Extent = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Its rows are called observations, and are numbered from 0 in the table's order."""

    used: Mask  # which of the table's rows these are
    inputs: Inputs
    y: Floats
    sample_weights: Floats | None = None
    order: Order | None = None  # the table's
    clusters: Rows | None = None  # numbered from 0

    @cached_property
    def by_arrival(self) -> Rows | None:
        """The observations in the order that their rows arrived in; None if they are so already."""
        if self.order is None or self.order.is_plain:
            return None
        return np.asarray((np.cumsum(self.used) - 1)[self.order.by_arrival(self.used)])

    @cached_property
    def total_weight(self) -> float:
        return float(len(self.y) if self.sample_weights is None else self.sample_weights.sum())

    @cached_property
    def x_extents(self) -> tuple[Extent, ...]:
        return tuple((float(x.min()), float(x.max())) for x in self.inputs)

    @cached_property
    def y_extent(self) -> Extent:
        return float(self.y.min()), float(self.y.max())

    def inputs_at(self, rows: Any) -> Inputs:
        return [values[rows] for values in self.inputs]

    def sample_weights_at(self, rows: Any = slice(None)) -> Floats:
        """All 1 without a weight column."""
        return (
            np.ones(len(self.y[rows])) if self.sample_weights is None else self.sample_weights[rows]
        )

    def relative_weights_at(self, rows: Any = slice(None)) -> Floats:
        """Each row's weight over the mean weight."""
        return self.sample_weights_at(rows) * (len(self.y) / self.total_weight)

    def mean(self, values: Floats) -> float:
        """Of one value for each observation, weighted."""
        return float(np.average(values, weights=self.sample_weights))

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
