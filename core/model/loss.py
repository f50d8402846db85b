"""What one row's error costs. To add a loss, write its class and list it in `losses.py`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from core.arrays import Floats
from core.errors import Progress
from core.formatting import number
from core.i18n import tr
from core.model.parameter import Parameter
from core.model.penalties import Penalty


@dataclass(frozen=True, eq=False)
class OrthonormalRows:
    """The rows as a loss's exact solver gets them. The terms have been recombined so that XᵀX/n is
    the identity, and so nearly collinear columns cost no digits."""

    X: Floats
    y: Floats
    sample_weights: Floats  # with a mean of 1
    least_squares: Floats  # the coefficients of this X under the squared loss
    y_size: float  # sd(y)


@dataclass(frozen=True)
class Loss:
    """A convex function of the error ŷ − y. Its fields are its `parameters`.

    An exported script gets the very lines of `value` and `derivative`, so they use only NumPy.
    """

    key: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    # The squared loss needs no solver here: `core.least_squares` does without the rows.
    is_squared: ClassVar[bool] = False
    has_corner: ClassVar[bool] = False  # If so, the gradient does not shrink near the minimum.

    # How This step writes a row's loss, what it divides their sum by besides n, and the derivative.
    formula: ClassVar[str]
    divisor: ClassVar[int] = 1
    derivative_formula: ClassVar[str]

    @classmethod
    def title(cls) -> str:
        raise NotImplementedError

    @classmethod
    def teaching(cls) -> str:
        raise NotImplementedError

    @classmethod
    def old_defaults(cls, rows: OrthonormalRows) -> dict[str, float]:
        """Its parameters in a project from before format version 3, where they differed."""
        return {}

    @classmethod
    def for_rows(
        cls, rows: OrthonormalRows, chosen: Mapping[str, float], progress: Progress
    ) -> Self:
        """With the parameters that the user has `chosen`, and defaults for the rest."""
        values: dict[str, Any] = {
            one.key: chosen.get(one.key, one.default) for one in cls.parameters
        }
        return cls(**values)

    def describe(self) -> str:
        values = (f"{one.symbol} = {number(getattr(self, one.key))}" for one in self.parameters)
        return ", ".join([self.title(), *values])

    def value(self, errors: Floats) -> Floats:
        raise NotImplementedError

    def derivative(self, errors: Floats) -> Floats:
        raise NotImplementedError

    def minimum(
        self, rows: OrthonormalRows, R: Floats, penalty: Penalty, progress: Progress
    ) -> Floats:
        """The θ with the least mean loss plus `penalty`, where ŷ = rows.X · R · θ."""
        raise NotImplementedError

    def rate_unit(self, least_cost: float, distance: float) -> float:
        """The α that does for this loss what α = 1 does for the squared one, for a run that starts
        with its ŷ `distance` from the minimum."""
        return 1.0

    @property
    def percentile(self) -> float | None:
        """The percentile of y that the fit aims at; None if it aims at y's centre."""
        return None


@dataclass(frozen=True)
class Squared(Loss):
    key = "squared"
    is_squared = True
    formula, divisor, derivative_formula = "(ŷ − y)²", 2, "(ŷ − y)"

    @classmethod
    def title(cls) -> str:
        return tr("Squared error")

    @classmethod
    def teaching(cls) -> str:
        return tr("The squared error fits the mean: twice the miss costs four times as much.")

    def value(self, errors: Floats) -> Floats:
        return errors**2 / 2

    def derivative(self, errors: Floats) -> Floats:
        return errors
