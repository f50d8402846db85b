"""Row by row, how the exact fit misses and how hard each row pulls on it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Rows
from core.errors import Progress, no_progress
from core.model.standard_errors import FORCED
from core.problem import Problem
from core.statistics import checks
from core.statistics.inference import squared_lengths
from core.threads import in_stretches

FEWEST_DF = 3  # With fewer residual degrees of freedom, nearly every row is influential.


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """An array has a value for each observation, or NaN where it is undefined."""

    problem: Problem
    residuals: Floats
    leverages: Floats
    standardized: Floats  # internally studentized residuals
    cooks: Floats
    influential: Rows  # observations, the most influential first
    outliers: Rows
    spread_ratio: float | None
    bent_feature: int | None

    @cached_property
    def normal_quantiles(self) -> Floats:
        """Where each standardized residual would lie if the errors were normal."""
        from scipy import special

        count = int(np.isfinite(self.standardized).sum())
        quantiles = np.full(len(self.standardized), np.nan)
        in_order = np.argsort(self.standardized)[:count]
        quantiles[in_order] = special.ndtri(np.arange(1, count + 1) / (count + 1))
        return quantiles


def diagnose(problem: Problem, progress: Progress = no_progress) -> Diagnostics:
    exact, data, fitted = problem.exact, problem.data, problem.fitted
    residuals, leverages, standardized, cooks = np.empty((4, len(data.y)))
    df = exact.residual_df
    residual_sd = math.sqrt(exact.sse / df) if df and exact.sse else math.nan

    def measure(rows: slice) -> None:
        sample_weights, inputs = data.sample_weights_at(rows), data.inputs_at(rows)
        residuals[rows] = data.y[rows] - fitted[rows] if exact.sse else 0
        own = sample_weights * squared_lengths(exact, inputs, exact.least_squares.inverse_factor)
        leverages[rows], freedom = own, np.where(own < FORCED, 1 - own, np.nan)
        standardized[rows] = residuals[rows] / (residual_sd * np.sqrt(freedom / sample_weights))
        cooks[rows] = standardized[rows] ** 2 * own / (exact.basis.size * freedom)

    list(in_stretches(measure, len(data.y), 4, progress))
    outliers = checks.outliers(problem, standardized)
    if not exact.is_least_squares:  # Cook's formula and the other checks hold for no other fit.
        cooks[:], nobody = np.nan, np.empty(0, np.intp)
        return Diagnostics(
            problem, residuals, leverages, standardized, cooks, nobody, outliers, None, None
        )
    return Diagnostics(
        problem,
        residuals,
        leverages,
        standardized,
        cooks,
        _influential(problem, leverages, cooks),
        outliers,
        checks.spread_ratio(problem, standardized),
        checks.bent_feature(problem, residuals),
    )


def _influential(problem: Problem, leverages: Floats, cooks: Floats) -> Rows:
    from scipy import special

    if (df := problem.exact.residual_df) < FEWEST_DF:
        return np.empty(0, np.intp)
    # Past the median of F, dropping the row moves the fit out of its own 50% confidence region.
    threshold = special.fdtri(problem.basis.size, df, 0.5)
    # The fit is forced through a row of leverage 1, which leaves its distance undefined.
    is_forced = leverages >= FORCED
    found = np.flatnonzero(is_forced | (cooks > threshold))
    return found[np.argsort(-np.where(is_forced[found], np.inf, cooks[found]))]
