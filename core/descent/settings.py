"""How to descend."""

from dataclasses import dataclass

import numpy as np

from core import formatting
from core.arrays import Floats
from core.descent.objective import Objective
from core.descent.optimizers import OPTIMIZERS, Optimizer
from core.errors import UserError
from core.i18n import tr

MAX_ITERATIONS = 10_000_000
RATE_RANGE = (1e-300, 1e300)


@dataclass(frozen=True)
class Settings:
    learning_rate: float = 0.1
    iterations: int = 1_000
    auto_rate: bool = True  # α follows the data until the user sets it,
    auto_iterations: bool = True  # and so do the iterations.
    scale: bool = True
    optimizer: str = "plain"
    momentum: float = 0.9
    batch_size: int | None = None  # None for all rows
    seed: int = 0
    start: tuple[float, ...] | None = None  # coefficients in the table's units; None for zeros

    def __post_init__(self) -> None:
        checks = (
            RATE_RANGE[0] <= self.learning_rate <= RATE_RANGE[1],
            1 <= self.iterations <= MAX_ITERATIONS,
            self.optimizer in OPTIMIZERS,
            0 <= self.momentum < 1,
            self.batch_size is None or self.batch_size >= 1,
            0 <= self.seed < 2**31,
            all(abs(value) < 1e250 for value in self.start or ()),
        )
        if not all(checks):
            raise ValueError(f"settings out of range: {self}")

    @property
    def method(self) -> Optimizer:
        return OPTIMIZERS[self.optimizer]

    @property
    def beta(self) -> float:
        """The share of its velocity that a linear rule keeps."""
        return self.momentum if self.method.uses_beta else 0.0

    def uses_batches(self, objective: Objective) -> bool:
        return self.batch_size is not None and self.batch_size < objective.exact.row_count

    def is_foreseeable(self, objective: Objective) -> bool:
        return self.method.is_linear and not self.uses_batches(objective)

    def first_weights(self, objective: Objective) -> Floats:
        size = objective.exact.basis.size
        if self.start is None:
            return np.zeros(size)
        if len(self.start) != size:
            raise UserError(tr("The start needs {count} coefficients, one a term.", count=size))
        with np.errstate(all="ignore"):
            weights = objective.weights(np.array(self.start))
            if not objective.distance(weights) < 1e110:
                raise UserError(tr("The start is too far from the data to compute with."))
        return weights

    def describe(self) -> str:
        parts = [f"α = {formatting.number(self.learning_rate)}"]
        if self.optimizer != "plain":
            parts.append(self.method.title())
        if self.method.uses_beta and self.momentum != Settings.momentum:
            parts.append(f"β = {formatting.number(self.momentum)}")
        if self.batch_size is not None:
            parts.append(tr("batch {size}", size=f"{self.batch_size:,}"))
        if not self.scale:
            parts.append(tr("unscaled"))
        if self.start is not None:
            parts.append(tr("own start"))
        return ", ".join(parts)
