"""What large coefficients cost. A penalty never touches the intercept."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from core.arrays import Floats
from core.formatting import number
from core.i18n import tr


@dataclass(frozen=True, eq=False)
class Penalty:
    """No penalty at all; the others add to it. `theta` may hold one θ in each row."""

    strength: float  # λ
    total_weight: float  # n, or Σw under weights
    # From θ to the coefficients that are penalised. Usually it only leaves the intercept out, but
    # descent may scale the terms in another way than the penalty does.
    matrix: Floats

    key: ClassVar[str] = "none"
    is_smooth: ClassVar[bool] = True  # If not, each step ends with `shrink`.

    @classmethod
    def title(cls) -> str:
        return tr("No penalty")

    def describe(self) -> str:
        return f"{self.title()}, λ = {number(self.strength)}" if self.strength else self.title()

    @cached_property
    def rows(self) -> Floats:
        """Its smooth part is ½‖rows·θ‖², as if these were more rows of X, each with y = 0."""
        return self.matrix[:0]

    @cached_property
    def strengths(self) -> Floats:
        """Its other part is Σ strength·|θ|."""
        return np.zeros(self.matrix.shape[1])

    def value(self, theta: Floats) -> Any:
        return 0.0

    def gradient(self, theta: Floats) -> Any:
        """Of its smooth part."""
        return 0.0

    def shrink(self, theta: Floats, rate: Any) -> Floats:
        return theta


def no_penalty(size: int) -> Penalty:
    return Penalty(0.0, 1.0, np.zeros((0, size)))


@dataclass(frozen=True, eq=False)
class Ridge(Penalty):
    key = "ridge"

    @classmethod
    def title(cls) -> str:
        return tr("Ridge")

    @cached_property
    def rows(self) -> Floats:
        return np.asarray(np.sqrt(self.strength / self.total_weight) * self.matrix)

    @cached_property
    def hessian(self) -> Floats:
        return self.rows.T @ self.rows

    def value(self, theta: Floats) -> Any:
        return np.square(theta @ self.rows.T).sum(axis=-1) / 2  # λΣθ² / 2n

    def gradient(self, theta: Floats) -> Any:
        return self.hessian.dot(theta)


@dataclass(frozen=True, eq=False)
class Lasso(Penalty):
    """Its `matrix` may rescale the coefficients, but must not mix them."""

    key = "lasso"
    is_smooth = False

    @classmethod
    def title(cls) -> str:
        return tr("Lasso")

    @cached_property
    def strengths(self) -> Floats:
        return np.asarray(self.strength * np.abs(self.matrix).sum(axis=0))

    def value(self, theta: Floats) -> Any:
        return np.abs(theta) @ self.strengths  # λΣ|θ|

    def shrink(self, theta: Floats, rate: Any) -> Floats:
        """Each coefficient moves αλ toward zero, and stops there."""
        return np.asarray(np.sign(theta) * np.maximum(np.abs(theta) - rate * self.strengths, 0))


PENALTIES: dict[str, type[Penalty]] = {one.key: one for one in (Penalty, Ridge, Lasso)}
