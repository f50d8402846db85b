"""How to descend."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from core.arrays import Floats
from core.descent.objective import Objective
from core.descent.optimizers import OPTIMIZERS, Memory, Optimizer, all_parameters
from core.errors import UserError
from core.formatting import number
from core.i18n import tr
from core.least_squares.scaling import ScalingKind
from core.model.parameter import Parameter
from core.model.penalties import PENALTIES
from core.model.spec import Spec

MAX_ITERATIONS = 10_000_000
MAX_DECAY = 1000
RATE_RANGE = (1e-300, 1e300)


@dataclass(frozen=True)
class Settings:
    learning_rate: float = 0.1
    iterations: int = 1_000
    auto_rate: bool = True  # α follows the data until the user sets it,
    auto_iterations: bool = True  # and so do the iterations.
    scale: bool = True
    optimizer: str = "plain"
    parameters: tuple[tuple[str, float], ...] = ()  # the optimisers' own, where not the default
    batch_size: int | None = None  # None for all rows
    seed: int = 0
    start: tuple[float, ...] | None = None  # coefficients in the table's units; None for zeros
    decay: float = 0.0
    decorrelate: bool = False  # It goes further than `scale`, and takes its place.

    def __post_init__(self) -> None:
        known = all_parameters()
        checks = (
            RATE_RANGE[0] <= self.learning_rate <= RATE_RANGE[1],
            1 <= self.iterations <= MAX_ITERATIONS,
            self.optimizer in OPTIMIZERS,
            all(known[key].allows(value) for key, value in self.parameters),
            self.batch_size is None or self.batch_size >= 1,
            0 <= self.seed < 2**31,
            all(abs(value) < 1e250 for value in self.start or ()),
            0 <= self.decay <= MAX_DECAY,
        )
        if not all(checks):
            raise ValueError(f"settings out of range: {self}")

    @property
    def scaling(self) -> ScalingKind:
        return "decorrelated" if self.decorrelate else "standardised" if self.scale else "none"

    @property
    def is_automatic(self) -> bool:
        return self.auto_rate and self.auto_iterations

    @property
    def method(self) -> Optimizer:
        kind = OPTIMIZERS[self.optimizer]
        return kind(**{one.key: self.value_of(one) for one in kind.parameters})

    def value_of(self, parameter: Parameter) -> float:
        return dict(self.parameters).get(parameter.key, parameter.default or 0.0)

    def with_parameter(self, parameter: Parameter, value: float) -> Self:
        chosen = dict(self.parameters) | {parameter.key: value}
        if value == parameter.default:
            del chosen[parameter.key]
        return replace(self, parameters=tuple(sorted(chosen.items())))

    def rate_at(self, epoch: int) -> float:
        """α for this epoch, counted from 1."""
        return self.learning_rate / (1 + self.decay * (epoch - 1))

    def uses_batches(self, objective: Objective) -> bool:
        return self.batch_size is not None and self.batch_size < objective.exact.row_count

    @property
    def first_memory(self) -> Memory:
        return tuple(self.method.first_memory.values())

    def first_theta(self, objective: Objective) -> Floats:
        size = objective.exact.basis.size
        if self.start is None:
            return np.zeros(size)
        if len(self.start) != size:
            raise UserError(tr("The start needs {count} coefficients, one a term.", count=size))
        with np.errstate(all="ignore"):
            theta = objective.theta(np.array(self.start))
            if not objective.distance(theta) < 1e110:
                raise UserError(tr("The start is too far from the data to compute with."))
        return theta

    def describe(self) -> str:
        parts = [f"α = {number(self.learning_rate)}"]
        if self.optimizer != "plain":
            parts.append(self.method.title())
        for parameter in self.method.parameters:
            if (value := self.value_of(parameter)) != parameter.default:
                parts.append(f"{parameter.symbol} = {number(value)}")
        if self.decay:
            parts.append(tr("decay {decay}", decay=number(self.decay)))
        if self.batch_size is not None:
            parts.append(tr("batch {size}", size=f"{self.batch_size:,}"))
        if self.scaling != "standardised":
            parts.append(tr("decorrelated") if self.decorrelate else tr("unscaled"))
        if self.start is not None:
            parts.append(tr("own start"))
        return ", ".join(parts)


def why_unavailable(optimizer: str, objective: Objective) -> str:
    """Why this optimiser cannot be used on this cost; empty if it can."""
    if objective.penalty.is_smooth or optimizer == "plain":
        return ""
    return tr(
        "The lasso's step toward 0 is sized for plain descent, so with {optimizer} it would stop "
        "at the wrong place. Choose the plain optimiser, or ridge.",
        optimizer=OPTIMIZERS[optimizer].title(),
    )


def why_not_decorrelated(spec: Spec) -> str:
    """Empty if the terms can be decorrelated."""
    if not spec.is_penalised or PENALTIES[spec.penalty].is_smooth:
        return ""
    return tr(
        "The lasso moves each term's own coefficient toward 0, and decorrelating mixes the terms. "
        "Standardise them, or choose ridge."
    )


def scaling_titles() -> dict[ScalingKind, str]:
    return {
        "none": tr("No"),
        "standardised": tr("Standardised"),
        "decorrelated": tr("Decorrelated"),
    }
