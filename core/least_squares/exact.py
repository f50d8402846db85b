"""The exact fit: the true minimum of whichever cost is chosen."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.errors import Progress, no_progress
from core.i18n import tr
from core.least_squares.basis import Basis
from core.least_squares.bowl import Bowl
from core.least_squares.factor import row_norms
from core.least_squares.fit import LeastSquares
from core.least_squares.penalised import penalised_minimum
from core.least_squares.reweighted import reweighted_minimum
from core.least_squares.scaling import Scaling
from core.model.dataset import Dataset
from core.model.losses import LOSSES, Loss, Squared
from core.model.penalties import PENALTIES, Penalty
from core.model.spec import Spec


@dataclass(frozen=True, eq=False)
class ExactFit:
    """It holds no rows, so a run can keep it after the table has changed."""

    spec: Spec
    least_squares: LeastSquares
    loss: Loss
    coordinates: Floats  # the minimum in the basis
    coefficients: Floats  # the minimum in the table's units
    cost: float
    robust_spread: Floats | None = None

    @property
    def basis(self) -> Basis:
        return self.least_squares.basis

    @property
    def y_name(self) -> str:
        return self.spec.y or ""

    @cached_property
    def penalty(self) -> Penalty:
        return _penalty(self.spec, self.least_squares)

    @property
    def row_count(self) -> int:
        return self.least_squares.row_count

    @property
    def y_size(self) -> float:
        return self.least_squares.y_size

    @property
    def is_least_squares(self) -> bool:
        """Only then are there standard errors, tests and intervals."""
        return self.loss.is_squared and not self.penalty.strength

    @property
    def title(self) -> str:
        return tr("Exact fit") if self.is_least_squares else tr("Exact minimum")

    @property
    def sse(self) -> float:
        return self.least_squares.sse_at(self.coordinates)

    @property
    def ssr(self) -> float:
        fit = self.least_squares
        return fit.ssr if self.is_least_squares else fit.ssr_at(self.coordinates)

    @property
    def sst(self) -> float:
        return self.least_squares.ssr + self.least_squares.sse

    @property
    def r_squared(self) -> float | None:
        if not self.sst:
            return None
        return self.ssr / self.sst if self.is_least_squares else 1 - self.sse / self.sst

    @property
    def rmse(self) -> float:
        return math.sqrt(self.sse / self.least_squares.total_weight)

    @property
    def residual_df(self) -> int:
        return self.row_count - self.basis.size

    @property
    def residual_sd(self) -> float | None:
        if not (self.residual_df and self.is_least_squares):
            return None
        return math.sqrt(self.sse / self.residual_df)

    @cached_property
    def spread(self) -> Floats | None:
        """S such that S·Sᵀ is the covariance of the coordinates, with the chosen errors."""
        if self.residual_sd is None:
            return None
        if self.spec.errors != "classical" and self.sse:
            return self.robust_spread
        return self.residual_sd * self.least_squares.inverse_factor

    @cached_property
    def std_errors(self) -> Floats | None:
        if self.spread is None or self.residual_sd is None:
            return None
        if self.spec.errors == "classical":  # These were refined.
            return self.residual_sd * self.least_squares.error_scales
        return row_norms(self.basis.to_terms @ self.spread)

    def same_problem(self, other: "ExactFit") -> bool:
        """Whether both have the same cost function: sorting rows or renaming changes nothing."""
        if self is other:
            return True
        ours, theirs = self.least_squares, other.least_squares
        return (
            self._shape == other._shape
            and _are_close(ours.factor, theirs.factor, 1e-12)
            and _are_close(ours.coordinates, theirs.coordinates, 1e-12)
            and _are_close(self.coordinates, other.coordinates, 1e-7)
            and math.isclose(self.cost, other.cost, rel_tol=1e-10)
        )

    @cached_property
    def _shape(self) -> object:
        features = [replace(feature, name="") for feature in self.basis.features]
        cost = self.loss.key, self.penalty.key, self.penalty.strength
        return features, self.basis.intercept, self.basis.interactions, self.row_count, cost


def _are_close(a: Floats, b: Floats, share: float) -> bool:
    return bool(np.abs(a - b).max() <= share * np.abs(a).max())


def _penalty(spec: Spec, fit: LeastSquares) -> Penalty:
    is_penalised = spec.penalty != "none" and spec.strength > 0
    kind, strength = (PENALTIES[spec.penalty], spec.strength) if is_penalised else (Penalty, 0.0)
    return kind(strength, fit.basis.size, fit.basis.intercept, fit.total_weight)


def minimise_squares(spec: Spec, fit: LeastSquares, scale: bool) -> ExactFit:
    """It needs no rows. A penalty is on the solver's weights, so its minimum depends on `scale`."""
    penalty = _penalty(spec, fit)
    if not penalty.strength:
        cost = fit.sse / (2 * fit.total_weight)
        return ExactFit(spec, fit, Squared(), fit.coordinates, fit.coefficients, cost)
    scaling = Scaling(fit, scale)
    place, zeros = scaling.place_of(fit.coordinates), np.zeros(penalty.size)
    theta = penalised_minimum(scaling.root, place, penalty, zeros)
    coordinates, coefficients = scaling.to_basis @ theta, scaling.coefficients(theta)
    cost = Bowl(scaling, penalty).value(theta)
    return ExactFit(spec, fit, Squared(), coordinates, coefficients, cost)


def minimise_loss(
    spec: Spec, fit: LeastSquares, scale: bool, data: Dataset, progress: Progress = no_progress
) -> ExactFit:
    """The same for a loss that is not squared."""
    residuals = data.y - fit.basis.predict(data.inputs, fit.coordinates)
    loss, penalty = LOSSES[spec.loss].suited_to(residuals, spec.delta), _penalty(spec, fit)
    scaling = Scaling(fit, scale)
    coordinates, theta = reweighted_minimum(data, scaling, loss, penalty, progress)
    errors = fit.basis.predict(data.inputs, coordinates) - data.y
    cost = data.mean(loss.value(errors))
    if theta is None:
        coefficients = fit.basis.coefficients((coordinates, np.zeros_like(coordinates)))
        return ExactFit(spec, fit, loss, coordinates, coefficients, cost)
    cost += float(penalty.value(theta))
    return ExactFit(spec, fit, loss, coordinates, scaling.coefficients(theta), cost)
