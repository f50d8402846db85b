"""What one row's error costs. To add a loss, write its class and list it in `LOSSES`."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from core.arrays import Floats
from core.formatting import number
from core.i18n import tr


@dataclass(frozen=True)
class Loss:
    """Each method takes the errors ŷ − y and gives a value for each.

    A loss must be convex, and bend no more than the squared loss does.
    """

    key: ClassVar[str]
    is_squared: ClassVar[bool] = False  # Only then does `core.least_squares` offer its shortcuts.

    @classmethod
    def title(cls) -> str:
        raise NotImplementedError

    @classmethod
    def suited_to(cls, residuals: Floats, delta: float | None) -> Self:
        """The loss for data with these least-squares residuals."""
        return cls()

    def describe(self) -> str:
        return self.title()

    def value(self, errors: Floats) -> Floats:
        raise NotImplementedError

    def derivative(self, errors: Floats) -> Floats:
        raise NotImplementedError

    def second_derivative(self, errors: Floats) -> Floats:
        """The second derivative."""
        raise NotImplementedError


@dataclass(frozen=True)
class Squared(Loss):
    key = "squared"
    is_squared = True

    @classmethod
    def title(cls) -> str:
        return tr("Squared error")

    def value(self, errors: Floats) -> Floats:
        return errors**2 / 2

    def derivative(self, errors: Floats) -> Floats:
        return errors

    def second_derivative(self, errors: Floats) -> Floats:
        return np.ones_like(errors)


@dataclass(frozen=True)
class Huber(Loss):
    """Squared up to δ and straight beyond it, so that an outlier pulls no harder than δ."""

    delta: float
    key = "huber"

    @classmethod
    def title(cls) -> str:
        return "Huber"

    @classmethod
    def suited_to(cls, residuals: Floats, delta: float | None) -> Self:
        if delta is not None:
            return cls(delta)
        robust_sd = float(np.median(np.abs(residuals - np.median(residuals)))) / 0.6745
        # It is 0 when most residuals are equal; in a perfect fit, any δ gives the same answer.
        return cls(1.345 * (robust_sd or float(residuals.std())) or 1.0)

    def describe(self) -> str:
        return f"{self.title()}, δ = {number(self.delta)}"

    def value(self, errors: Floats) -> Floats:
        size = np.abs(errors)
        within = np.minimum(size, self.delta)
        return within * (size - within / 2)  # r²/2 up to δ, and then δ(|r| − δ/2)

    def derivative(self, errors: Floats) -> Floats:
        return np.minimum(np.maximum(errors, -self.delta), self.delta)

    def second_derivative(self, errors: Floats) -> Floats:
        return (np.abs(errors) <= self.delta).astype(float)


LOSSES: dict[str, type[Loss]] = {loss.key: loss for loss in (Squared, Huber)}
