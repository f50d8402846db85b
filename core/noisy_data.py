"""Made-up data: a known curve, noise round it, and some outliers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.errors import UserError
from core.i18n import tr
from core.table.table import Table
from core.table.writer import number_column

ROW_RANGE = (2, 1_000_000)
MAX_NOISE = 1_000
MAX_SEED = 2**31 - 1


@dataclass(frozen=True)
class Shape:
    title: Callable[[], str]
    formula: str
    curve: Callable[[Floats], Floats]


SHAPES = {
    "line": Shape(lambda: tr("Line"), "2x + 5", lambda x: 2 * x + 5),
    "parabola": Shape(lambda: tr("Parabola"), "0.5(x − 4)² + 5", lambda x: 0.5 * (x - 4) ** 2 + 5),
    "wave": Shape(lambda: tr("Wave"), "6 sin(0.7x) + 10", lambda x: 6 * np.sin(0.7 * x) + 10),
}


@dataclass(frozen=True)
class NoisyData:
    shape: str = "line"  # a key of `SHAPES`
    rows: int = 50
    noise: float = 2.0  # its standard deviation, in y's units
    outliers: int = 0  # rows
    seed: int = 0

    @property
    def is_possible(self) -> bool:
        is_in_range = 0 <= self.noise <= MAX_NOISE and 0 <= self.seed <= MAX_SEED
        has_rows = ROW_RANGE[0] <= self.rows <= ROW_RANGE[1] and 0 <= self.outliers <= self.rows
        return self.shape in SHAPES and is_in_range and has_rows

    def table(self) -> Table:
        """x lies between 0 and 10. Each choice has its own draws, so it moves nothing else."""
        if self.outliers > self.rows:
            raise UserError(tr("There cannot be more outliers than rows."))
        # NumPy promises that RandomState, unlike its newer generators, always gives the same draws.
        places, noise, jumps = (np.random.RandomState([self.seed, part]) for part in range(3))
        x = places.uniform(0, 10, self.rows).round(3)
        y = SHAPES[self.shape].curve(x) + self.noise * noise.standard_normal(self.rows)
        y[: self.outliers] += jumps.uniform(1, 2, self.outliers) * (15 + 6 * self.noise)
        columns = (number_column("x", x), number_column("y", y.round(3)))
        return Table(columns, np.ones(self.rows, bool)).as_read_from(None)
