"""The least-squares fit, to 13 digits. `docs/mathematics.md` has the method."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, row_norms
from core.errors import Progress, no_progress
from core.least_squares import double_double
from core.least_squares.basis import Basis
from core.least_squares.collinear import first_collinear, refusal
from core.least_squares.factor import (
    EPSILON,
    condition,
    factor_by_cholesky,
    factor_by_qr,
    inverse_of,
    without_row,
)
from core.least_squares.refine import refined_error_scales, refined_optimum
from core.model.dataset import Dataset

_ALWAYS_REFINED = 10_000  # rows × terms


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """The rows summed up: enough to give the SSE of any coefficients. Sums are weighted."""

    basis: Basis
    row_count: int
    total_weight: float
    sse: float
    ssr: float  # around the mean of y, or around zero without an intercept
    y_size: float  # sd(y); for a constant y, its size
    factor: Floats  # upper triangular R, with RᵀR = BᵀB for the basis B
    coordinates: Floats  # the optimum in the basis
    coefficients: Floats  # the optimum in the table's units
    error_scales: Floats  # the standard errors for a residual SD of 1
    term_sds: Floats  # each term's standard deviation; 1 for the intercept

    @cached_property
    def inverse_factor(self) -> Floats:
        return inverse_of(self.factor)

    @property
    def rank(self) -> int:
        """Under ridge, a term that the earlier ones determine has a row of zeros in the factor."""
        return int(np.count_nonzero(np.diag(self.factor)))

    def sse_at(self, coordinates: Floats) -> float:
        return self.sse + math.hypot(*self.factor @ (coordinates - self.coordinates)) ** 2

    def ssr_at(self, coordinates: Floats) -> float:
        explained = self.factor @ coordinates
        if self.basis.intercept:
            explained[0] = self.factor[0] @ (coordinates - self.coordinates)
        ssr = float(explained @ explained)
        is_rounding = ssr < 1e-24 * (self.sse + self.ssr)  # The line is the mean of y.
        return 0.0 if is_rounding else ssr


def fit_least_squares(
    basis: Basis,
    data: Dataset,
    y_centre: float,
    progress: Progress = no_progress,
    *,
    refine: bool = True,
    allow_collinear: bool = False,
) -> LeastSquares:
    size, row_count, root_weight = basis.size, len(data.y), math.sqrt(data.total_weight)
    shift = y_centre if basis.intercept else 0.0
    is_small = row_count * size <= _ALWAYS_REFINED
    full = None if is_small else factor_by_cholesky(basis, data, shift, progress)
    if full is None:
        full = factor_by_qr(basis, data, shift, progress)
    own = np.ones(size, bool)
    while (at := first_collinear(basis, full, row_count, own)) is not None:
        if not allow_collinear:
            raise refusal(basis, data, full, at)
        full, own[at] = without_row(full, at), False
        refine = is_small = False  # Ridge's own minimum does not rest on the last digits.
    factor = full[:size, :size]
    inverse, high, sse = inverse_of(factor), np.zeros(size), float(full[size, size] ** 2)
    high[own] = np.linalg.solve(factor[np.ix_(own, own)], full[:size, size][own])
    optimum = double_double.two_sum(high, shift * (np.arange(size) == 0))
    y_norm = math.hypot(*full[:, size])
    ssr = math.hypot(*full[int(basis.intercept) : size, size]) ** 2
    if is_small or (
        refine and _error_estimate(basis, full, inverse, optimum[0], row_count) > 1e-11
    ):
        optimum, sse, ssr, unrefined = refined_optimum(basis, data, inverse, optimum, progress)
        noise = (1e-26 * y_norm + 1e-12 * unrefined) / row_norms(factor.T)
        high, low = optimum
        optimum = (
            np.where(abs(high) < noise, 0.0, high),
            np.where(abs(low) < 1e-12 * noise, 0.0, low),
        )
    y_rms = math.hypot(y_norm / root_weight, shift)
    if sse <= (root_weight * y_rms * EPSILON / 4) ** 2:  # no more than the rounding of y itself
        sse = 0.0

    y_sd = (
        math.hypot(*full[1:, size]) / root_weight if basis.intercept else _sd_or_size(data, data.y)
    )
    if basis.intercept and own.all():
        term_sds = row_norms((factor @ basis.from_terms)[1:].T) / root_weight
        term_sds[0] = 1.0
    else:
        columns = (term.values(data.inputs) for term in basis.terms)
        term_sds = np.array([_sd_or_size(data, values) or 1.0 for values in columns])
    if refine and EPSILON * condition(factor) > (1e-14 if is_small else 1e-11):
        error_scales = refined_error_scales(basis, data, inverse, progress)
    else:
        error_scales = row_norms(basis.to_terms @ inverse)
    return LeastSquares(
        basis=basis,
        row_count=row_count,
        total_weight=data.total_weight,
        sse=sse,
        ssr=ssr,
        y_size=y_sd or y_rms,
        factor=factor,
        coordinates=optimum[0],
        coefficients=basis.coefficients(optimum),
        error_scales=error_scales,
        term_sds=term_sds,
    )


def _error_estimate(
    basis: Basis, full: Floats, inverse: Floats, coordinates: Floats, row_count: int
) -> float:
    """The likely relative error of the SSE or of the worst coefficient, without refinement."""
    y_norm, residual_norm = math.hypot(*full[:, -1]), full[-1, -1]
    if not residual_norm:
        return math.inf if y_norm else 0.0
    errors = np.abs(basis.to_terms) @ row_norms(inverse) * y_norm * condition(full[:-1, :-1])
    std_errors = row_norms(basis.to_terms @ inverse) * residual_norm / math.sqrt(row_count)
    sizes = np.maximum(np.abs(basis.to_terms @ coordinates), std_errors)
    return float(EPSILON * max((errors / sizes).max(), y_norm / residual_norm))


def _sd_or_size(data: Dataset, values: Floats) -> float:
    shifted = values - values[0]
    return math.sqrt(data.mean((shifted - data.mean(shifted)) ** 2)) or abs(float(values[0]))
