"""Row by row, how the exact fit misses and how hard each row pulls on it."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Rows
from core.errors import Progress, no_progress
from core.least_squares.inference import squared_lengths
from core.least_squares.robust import FORCED
from core.problem import Problem
from core.threads import in_stretches

FEWEST_DF = 3  # With fewer residual degrees of freedom, nearly every row is influential.


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """One value per observation; NaN where it is undefined."""

    problem: Problem
    residuals: Floats
    leverages: Floats
    standardized: Floats  # internally studentized residuals
    normal_quantiles: Floats  # where each would lie if the errors were normal
    cooks: Floats
    influential: Rows  # observations, the most influential first


def diagnose(problem: Problem, progress: Progress = no_progress) -> Diagnostics:
    from scipy import special

    exact, fitted, row_count = problem.exact, problem.fitted, len(problem.data.y)
    residuals, leverage, standardized, quantiles, cooks = np.empty((5, row_count))

    data, df = problem.data, exact.residual_df
    residual_sd = math.sqrt(exact.sse / df) if df and exact.sse else math.nan

    def measure(rows: slice) -> None:
        weights, inputs = data.weights_at(rows), data.inputs_at(rows)
        residuals[rows] = data.y[rows] - fitted[rows] if exact.sse else 0
        own = weights * squared_lengths(exact, inputs, exact.least_squares.inverse_factor)
        leverage[rows], freedom = own, np.where(own < FORCED, 1 - own, np.nan)
        standardized[rows] = residuals[rows] / (residual_sd * np.sqrt(freedom / weights))
        cooks[rows] = standardized[rows] ** 2 * own / (exact.basis.size * freedom)
        if not exact.is_least_squares:  # Cook's formula holds for no other fit.
            cooks[rows] = np.nan

    list(in_stretches(measure, row_count, 4, lambda share: progress(0.3 * share)))
    order, count = np.argsort(standardized), int(np.isfinite(standardized).sum())

    def place(ranks: slice) -> None:
        shares = np.arange(*ranks.indices(count)) + 1.0
        quantiles[order[:count][ranks]] = special.ndtri(shares / (count + 1))

    quantiles[order[count:]] = np.nan
    list(in_stretches(place, count, 4, lambda share: progress(0.7 + 0.3 * share)))

    # Past the median of F, dropping the row moves the fit out of its own 50% confidence region.
    threshold = special.fdtri(exact.basis.size, max(exact.residual_df, 1), 0.5)
    # The fit is forced through a row of leverage 1, which leaves its distance undefined.
    is_forced = (leverage >= FORCED) & exact.is_least_squares
    influential = np.flatnonzero(
        (is_forced | (cooks > threshold)) & (exact.residual_df >= FEWEST_DF)
    )
    pull = np.where(is_forced[influential], np.inf, cooks[influential])
    influential = influential[np.argsort(-pull)]
    return Diagnostics(problem, residuals, leverage, standardized, quantiles, cooks, influential)
