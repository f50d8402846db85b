"""What large weights cost. A penalty never touches the intercept."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from core.arrays import Floats
from core.formatting import number
from core.i18n import tr


@dataclass(frozen=True)
class Penalty:
    """No penalty at all; the others add to it. `weights` may hold one set per row."""

    strength: float  # λ
    size: int  # how many weights there are
    intercept: bool
    total_weight: float  # n, or Σw under weights

    key: ClassVar[str] = "none"
    is_smooth: ClassVar[bool] = True  # If not, each step ends with `shrink`.

    @classmethod
    def title(cls) -> str:
        return tr("No penalty")

    def describe(self) -> str:
        return f"{self.title()}, λ = {number(self.strength)}" if self.strength else self.title()

    @cached_property
    def strengths(self) -> Floats:
        """λ for each weight."""
        strengths = np.full(self.size, float(self.strength))
        if self.intercept:
            strengths[0] = 0.0
        return strengths

    @cached_property
    def bends(self) -> Floats:
        """The second derivative of its smooth part, for each weight."""
        return np.zeros(self.size)

    def value(self, theta: Floats) -> Any:
        return 0.0

    def gradient(self, theta: Floats) -> Any:
        """Of its smooth part."""
        return 0.0

    def shrink(self, theta: Floats, rate: Any) -> Floats:
        return theta


@dataclass(frozen=True)
class Ridge(Penalty):
    key = "ridge"

    @classmethod
    def title(cls) -> str:
        return tr("Ridge")

    @cached_property
    def bends(self) -> Floats:
        return self.strengths / self.total_weight

    def value(self, theta: Floats) -> Any:
        return theta**2 @ self.bends / 2  # λΣθ² / 2n

    def gradient(self, theta: Floats) -> Any:
        return self.bends * theta


@dataclass(frozen=True)
class Lasso(Penalty):
    key = "lasso"
    is_smooth = False

    @classmethod
    def title(cls) -> str:
        return tr("Lasso")

    def value(self, theta: Floats) -> Any:
        return np.abs(theta) @ self.strengths  # λΣ|θ|

    def shrink(self, theta: Floats, rate: Any) -> Floats:
        """Each weight moves αλ toward zero, and stops there."""
        return np.asarray(np.sign(theta) * np.maximum(np.abs(theta) - rate * self.strengths, 0))


PENALTIES: dict[str, type[Penalty]] = {one.key: one for one in (Penalty, Ridge, Lasso)}
