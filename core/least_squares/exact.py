"""The exact fit: the true minimum of whichever cost is chosen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, row_norms
from core.errors import Progress, UserError, no_progress
from core.i18n import tr
from core.least_squares.basis import Basis
from core.least_squares.fit import LeastSquares
from core.least_squares.quadratic import QuadraticCost
from core.least_squares.scaling import Scaling, penalty_of, penalty_scaling
from core.model.dataset import Dataset
from core.model.loss import Loss, OrthonormalRows, Squared
from core.model.losses import LOSSES
from core.model.penalised import penalised_minimum
from core.model.penalties import Penalty
from core.model.spec import Spec
from core.model.standard_errors import ERROR_KINDS, Covariance, ErrorKind, ResidualBlock, Residuals

MAX_HELD_CELLS = 50_000_000  # rows × terms, for a loss that needs all of X at every epoch


@dataclass(frozen=True, eq=False)
class ExactFit:
    """It holds no rows, so a run can keep it after the table has changed."""

    spec: Spec
    least_squares: LeastSquares
    loss: Loss
    coordinates: Floats  # the minimum in the basis
    coefficients: Floats  # the minimum in the table's units
    cost: float
    covariance: Covariance | None = None  # of the coordinates, where there are standard errors

    @property
    def basis(self) -> Basis:
        return self.least_squares.basis

    @property
    def y_name(self) -> str:
        return self.spec.y or ""

    @cached_property
    def penalty(self) -> Penalty:
        """On its own coefficients. `Scaling.penalty` is the same on descent's θ."""
        return penalty_of(self.spec, self.least_squares, np.eye(self.basis.size))

    @property
    def error_kind(self) -> ErrorKind:
        return ERROR_KINDS[self.spec.errors]

    @property
    def row_count(self) -> int:
        return self.least_squares.row_count

    @property
    def y_size(self) -> float:
        return self.least_squares.y_size

    @property
    def is_least_squares(self) -> bool:
        return self.spec.is_least_squares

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
        return self.row_count - self.least_squares.rank

    @property
    def residual_sd(self) -> float | None:
        if not (self.residual_df and self.is_least_squares):
            return None
        return math.sqrt(self.sse / self.residual_df)

    @property
    def row_sd(self) -> float | None:
        """The residual SD of a row of the mean weight, which the weights' unit does not change."""
        mean_weight = self.least_squares.total_weight / self.row_count
        return self.residual_sd and self.residual_sd / math.sqrt(mean_weight)

    @property
    def covariance_factor(self) -> Floats | None:
        return self.covariance.factor if self.covariance else None

    @property
    def test_df(self) -> int:
        """The degrees of freedom of the t and F tests."""
        return self.covariance.df if self.covariance else self.residual_df

    @cached_property
    def std_errors(self) -> Floats | None:
        if self.covariance_factor is None or self.residual_sd is None:
            return None
        if self.error_kind.assumes_equal_variance:  # These were refined.
            return self.residual_sd * self.least_squares.error_scales
        errors = row_norms(self.basis.to_terms @ self.covariance_factor)
        # A sandwich has nothing to go on for a term that fits its own row or cluster exactly.
        is_rounding = errors < 1e-9 * self.residual_sd * self.least_squares.error_scales
        return np.where(is_rounding, np.nan, errors)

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
        is_scaled = self.spec.is_penalised and self.spec.penalise_scaled
        cost = self.loss.key, self.penalty.key, self.penalty.strength, is_scaled
        return features, self.basis.intercept, self.basis.interactions, self.row_count, cost


def _are_close(a: Floats, b: Floats, share: float) -> bool:
    return bool(np.abs(a - b).max() <= share * np.abs(a).max())


def minimise(
    spec: Spec, fit: LeastSquares, data: Dataset, progress: Progress = no_progress
) -> ExactFit:
    """`fit` is the least-squares fit of the same terms and rows."""
    if not LOSSES[spec.loss].is_squared:
        return _minimise_loss(spec, fit, data, progress)
    exact = minimise_squares(spec, fit)
    if exact.residual_sd is None:
        return exact
    blocks = _residual_blocks(fit, data, progress)
    residuals = Residuals(fit.row_count, fit.basis.size, exact.residual_sd, blocks, data.clusters)
    kind = exact.error_kind if fit.sse else ERROR_KINDS["classical"]  # All are 0 in a perfect fit.
    covariance = kind.covariance(residuals)
    if covariance.factor is not None:
        covariance = replace(covariance, factor=fit.inverse_factor @ covariance.factor)
    return replace(exact, covariance=covariance)


def minimise_squares(spec: Spec, fit: LeastSquares) -> ExactFit:
    """It needs no rows."""
    if not spec.is_penalised:
        cost = fit.sse / (2 * fit.total_weight)
        return ExactFit(spec, fit, Squared(), fit.coordinates, fit.coefficients, cost)
    scaling = Scaling(fit, spec, penalty_scaling(spec))
    Qty, zeros = scaling.condensed(fit.coordinates), np.zeros(fit.basis.size)
    theta = penalised_minimum(scaling.R, Qty, scaling.penalty, zeros)
    coordinates, cost = scaling.to_basis @ theta, QuadraticCost(scaling).value(theta)
    return ExactFit(spec, fit, Squared(), coordinates, scaling.coefficients(theta), cost)


def _minimise_loss(spec: Spec, fit: LeastSquares, data: Dataset, progress: Progress) -> ExactFit:
    kind = LOSSES[spec.loss]
    if fit.row_count * fit.basis.size > MAX_HELD_CELLS:
        raise UserError(
            tr("With {loss}, rows × terms may be 50 million at most.", loss=kind.title())
        )
    scaling = Scaling(fit, spec, penalty_scaling(spec) if spec.is_penalised else "decorrelated")
    X = fit.basis.evaluate(data.inputs).T @ (fit.inverse_factor * math.sqrt(fit.total_weight))
    Qty = scaling.condensed(fit.coordinates)
    rows = OrthonormalRows(X, data.y, data.relative_weights_at(), Qty, fit.y_size)
    chosen = (kind.old_defaults(rows) if spec.old_loss_defaults else {}) | dict(
        spec.loss_parameters
    )
    loss = kind.for_rows(rows, chosen, progress)
    theta = loss.minimum(rows, scaling.R, scaling.penalty, progress)
    coordinates = scaling.to_basis @ theta
    errors = fit.basis.predict(data.inputs, coordinates) - data.y
    cost = data.mean(loss.value(errors)) + float(scaling.penalty.value(theta))
    if spec.is_penalised:
        return ExactFit(spec, fit, loss, coordinates, scaling.coefficients(theta), cost)
    sizes = np.abs(coordinates) * row_norms(fit.factor.T) / math.sqrt(fit.total_weight)
    is_rounding = sizes < 1e-13 * fit.y_size
    coordinates = np.where(is_rounding, 0.0, coordinates)  # A median line is often exactly flat.
    coefficients = fit.basis.coefficients((coordinates, np.zeros_like(coordinates)))
    return ExactFit(spec, fit, loss, coordinates, coefficients, cost)


def _residual_blocks(
    fit: LeastSquares, data: Dataset, progress: Progress
) -> Iterator[ResidualBlock]:
    for rows in fit.basis.blocks(fit.row_count):
        progress(rows.start / fit.row_count)
        terms = fit.basis.evaluate(data.inputs, rows)
        residuals = data.y[rows] - fit.coordinates @ terms
        X = (fit.inverse_factor.T @ terms).T
        yield ResidualBlock(rows, X, data.sample_weights_at(rows), residuals)
