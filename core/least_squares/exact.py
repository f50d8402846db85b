"""The exact least-squares fit."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.errors import Progress, UserError, no_progress
from core.formatting import listing, quoted
from core.i18n import tr
from core.least_squares import double_double
from core.least_squares.basis import Basis, Inputs
from core.least_squares.factor import (
    EPSILON,
    condition,
    factor_by_cholesky,
    factor_by_qr,
    row_norms,
)
from core.least_squares.refine import refined_error_scales, refined_optimum

_ALWAYS_REFINED = 10_000  # rows × terms


@dataclass(frozen=True, eq=False)
class ExactFit:
    """All that descent and inference need to know about the rows."""

    basis: Basis
    y_name: str
    row_count: int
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
        return np.asarray(np.linalg.inv(self.factor))

    @property
    def sst(self) -> float:
        return self.ssr + self.sse

    @property
    def r_squared(self) -> float | None:
        return self.ssr / self.sst if self.sst else None

    @property
    def cost(self) -> float:
        return self.sse / (2 * self.row_count)

    @property
    def residual_df(self) -> int:
        return self.row_count - self.basis.size

    @property
    def residual_sd(self) -> float | None:
        return math.sqrt(self.sse / self.residual_df) if self.residual_df else None

    @cached_property
    def std_errors(self) -> Floats | None:
        if self.residual_sd is None:
            return None
        return self.residual_sd * self.error_scales

    def same_problem(self, other: "ExactFit") -> bool:
        """Whether both have the same cost function: sorting rows or renaming changes nothing."""

        def shape(fit: ExactFit) -> object:
            features = [replace(feature, name="") for feature in fit.basis.features]
            return features, fit.basis.intercept, fit.row_count

        def close(a: Floats, b: Floats) -> bool:
            return bool(np.abs(a - b).max() <= 1e-12 * np.abs(a).max())

        return self is other or (
            shape(self) == shape(other)
            and close(self.factor, other.factor)
            and close(self.coordinates, other.coordinates)
            and math.isclose(self.sse, other.sse, rel_tol=1e-10)
        )


def fit_exactly(
    basis: Basis,
    inputs: Inputs,
    y: Floats,
    y_name: str,
    y_centre: float,
    progress: Progress = no_progress,
) -> ExactFit:
    size, row_count = basis.size, len(y)
    shift = y_centre if basis.intercept else 0.0
    is_small = row_count * size <= _ALWAYS_REFINED
    full = None if is_small else factor_by_cholesky(basis, inputs, y, shift, progress)
    if full is None:
        full = factor_by_qr(basis, inputs, y, shift, progress)
    factor = full[:size, :size]
    _check_independent(basis, factor, row_count)

    inverse = np.linalg.inv(factor)
    high, sse = np.linalg.solve(factor, full[:size, size]), float(full[size, size] ** 2)
    optimum = double_double.two_sum(high, shift * (np.arange(size) == 0))
    y_norm = math.hypot(*full[:, size])
    ssr = math.hypot(*full[int(basis.intercept) : size, size]) ** 2
    if is_small or _error_estimate(basis, full, inverse, optimum[0], row_count) > 1e-11:
        optimum, sse, ssr, unrefined = refined_optimum(basis, inputs, y, inverse, optimum, progress)
        is_noise = np.abs(optimum[0]) * row_norms(factor.T) < 1e-26 * y_norm + 1e-12 * unrefined
        optimum = (np.where(is_noise, 0.0, optimum[0]), np.where(is_noise, 0.0, optimum[1]))
    y_rms = math.hypot(y_norm / math.sqrt(row_count), shift)
    if sse <= row_count * (y_rms * EPSILON / 4) ** 2:  # no more than the rounding of y itself
        sse = 0.0

    if basis.intercept:
        y_sd = math.hypot(*full[1:, size]) / math.sqrt(row_count)
        term_sds = row_norms((factor @ basis.from_terms)[1:].T) / math.sqrt(row_count)
        term_sds[0] = 1.0
    else:
        y_sd, term_sds = float(np.std(y - y_centre)), _term_sds(basis, inputs)
    coefficients = basis.coefficients(optimum)
    if EPSILON * condition(factor) > (1e-14 if is_small else 1e-11):
        scales = refined_error_scales(basis, inputs, inverse, progress)
    else:
        scales = row_norms(basis.to_terms @ inverse)
    arrays = (factor, optimum[0], coefficients, scales, term_sds)
    return ExactFit(basis, y_name, row_count, sse, ssr, y_sd or y_rms, *arrays)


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


def _term_sds(basis: Basis, inputs: Inputs) -> Floats:
    sds = []
    for feature, x in zip(basis.features, inputs, strict=True):
        if feature.levels:
            terms = (x == level for level in range(1, len(feature.levels)))
        else:
            terms = (x**power for power in range(1, feature.degree + 1))
        sds += [float(np.std(term - float(term[0]))) or abs(float(term[0])) for term in terms]
    return np.array(sds)


def _check_independent(basis: Basis, factor: Floats, row_count: int) -> None:
    """Refuse, by name, a term that the terms before it already determine."""
    norms = row_norms(factor.T)
    owners = [""] * basis.intercept + [f.name for f, span in basis.spans() for _ in span]
    # A column far from zero carries rounding that is large beside its spread.
    rounding = max(8 * EPSILON * abs(f.centre) / f.scale for f in basis.features)
    tolerance = min(max(1e-13 * math.sqrt(row_count), 1e-12, rounding), 1e-4)
    for at in np.flatnonzero(np.diag(factor) <= tolerance * norms).tolist():
        shares = np.abs(np.linalg.solve(factor[:at, :at], factor[:at, at])) * norms[:at]
        involved = (owners[other] for other in np.flatnonzero(shares > 1e-6 * norms[at]))
        others = [quoted(name) for name in dict.fromkeys(involved) if name not in ("", owners[at])]
        if others:
            raise UserError(
                tr(
                    "{name} is determined by {others}, so their effects cannot be told apart. "
                    "Leave one of them out.",
                    name=quoted(basis.terms[at]),
                    others=listing(others),
                )
            )
        raise UserError(
            tr(
                "{name} has too few different values for this degree. Choose a lower degree.",
                name=quoted(owners[at]),
            )
        )
