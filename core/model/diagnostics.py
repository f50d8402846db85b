"""Row by row, how the exact fit misses and how hard each row pulls on it."""

from dataclasses import dataclass

import numpy as np

from core.data.arrow import Floats, Rows
from core.data.ordering import stable_order
from core.errors import Progress, no_progress
from core.model.inference import leverages
from core.model.problem import Problem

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

    exact = problem.exact
    residuals = problem.y - problem.fitted if exact.sse else np.zeros(len(problem.y))
    leverage = leverages(exact, problem.inputs)
    progress(0.4)
    freedom = np.where(leverage < 1 - 1e-10, 1 - leverage, np.nan)
    standardized = residuals / ((exact.residual_sd or np.nan) * np.sqrt(freedom))
    cooks = standardized**2 * leverage / (exact.basis.size * freedom)
    progress(0.6)

    count = int(np.isfinite(standardized).sum())
    quantiles = np.full(len(residuals), np.nan)
    quantiles[stable_order(standardized)[:count]] = special.ndtri(
        np.arange(1, count + 1) / (count + 1)
    )

    # Past the median of F, dropping the row moves the fit out of its own 50% confidence region.
    threshold = special.fdtri(exact.basis.size, max(exact.residual_df, 1), 0.5)
    # The fit is forced through a row of leverage 1, which leaves its distance undefined.
    pull = np.where(np.isnan(freedom), np.inf, cooks)
    influential = (
        np.flatnonzero(pull > threshold) if exact.residual_df >= FEWEST_DF else np.arange(0)
    )
    influential = influential[np.argsort(-pull[influential])]
    return Diagnostics(problem, residuals, leverage, standardized, quantiles, cooks, influential)
