"""Three things that spoil a least-squares fit: outliers, unequal spread and curvature.

Each must be both clear and large, or every long table would have all three.
"""

import math

import numpy as np

from core.arrays import Floats, Rows
from core.model.spec import MAX_DEGREE
from core.problem import Problem
from core.statistics.inference import critical_t, two_sided_p

_FEWEST_DF = 5
_CHANCE = 0.01
_LEAST_RATIO = 1.5  # of two residual SDs
_LEAST_GAIN = 0.02  # of the SSE
_SAMPLE = 50_000  # rows; a pattern that matters shows in so many


def outliers(problem: Problem, standardized: Floats) -> Rows:
    """Observations past Bonferroni's 5% bound, each judged by a fit without it. The worst first."""
    from scipy import special

    df = problem.exact.residual_df
    if df < _FEWEST_DF:
        return np.empty(0, np.intp)
    t = -float(special.stdtrit(df - 1, 0.025 / len(standardized)))
    bound = t * math.sqrt(df / (df - 1 + t**2))  # the same, for a residual judged with its own row
    found = np.flatnonzero(np.abs(standardized) > bound)
    return found[np.argsort(-np.abs(standardized[found]))]


def spread_ratio(problem: Problem, standardized: Floats) -> float | None:
    """The residuals' size in the top third of ŷ over that in the bottom third; None if even.

    The test is of the correlation between ŷ and a residual's size, capped so that no outlier
    counts for much.
    """
    if problem.exact.residual_df < 2 * _FEWEST_DF:
        return None
    rows = _sample(problem)
    rows = rows[np.isfinite(standardized[rows])]
    fitted, sizes = problem.fitted[rows], np.minimum(np.abs(standardized[rows]), 3)
    if len(rows) < 2 * _FEWEST_DF or not (np.ptp(fitted) and np.ptp(sizes)):
        return None
    correlation = float(np.corrcoef(fitted / np.ptp(fitted), sizes)[0, 1])
    t = correlation * math.sqrt((len(rows) - 2) / max(1 - correlation**2, 1e-12))
    bottom, top = np.quantile(fitted, [1 / 3, 2 / 3])
    low, high = float(sizes[fitted <= bottom].mean()), float(sizes[fitted >= top].mean())
    if abs(t) < critical_t(problem.exact.residual_df, 1 - _CHANCE) or not (low and high):
        return None
    return high / low if max(high / low, low / high) >= _LEAST_RATIO else None


def bent_feature(problem: Problem, residuals: Floats) -> int | None:
    """The x whose next power would take most off the SSE, if that is clearly worth having."""
    exact, data, rows = problem.exact, problem.data, _sample(problem)
    features, df = exact.basis.features, len(rows) - exact.basis.size - 1
    curves = [at for at, f in enumerate(features) if not f.levels and f.degree < MAX_DEGREE]
    if df < _FEWEST_DF or not curves or not exact.sse:
        return None
    roots = np.sqrt(data.relative_weights_at(rows))
    extra = [_next_power(problem, at, rows) for at in curves]
    columns = np.column_stack([*extra, residuals[rows] / exact.rmse]) * roots[:, None]
    terms = exact.basis.evaluate(data.inputs, rows).T * roots[:, None]
    terms = terms @ exact.least_squares.inverse_factor  # uncorrelated, so the next line is sound
    left = columns - terms @ np.linalg.lstsq(terms.T @ terms, terms.T @ columns)[0]
    lengths = np.linalg.norm(left, axis=0)
    is_new = (lengths > 1e-6 * np.linalg.norm(columns, axis=0))[:-1]  # not for a 0/1 column, say
    if not (is_new.any() and lengths[-1]):
        return None
    gains = np.zeros(len(curves))
    gains[is_new] = (
        left[:, -1] @ left[:, :-1][:, is_new] / lengths[:-1][is_new] / lengths[-1]
    ) ** 2
    best = int(gains.argmax())
    t = np.sqrt(df * gains[best] / max(1 - gains[best], 1e-12))
    is_clear = two_sided_p(exact.residual_df, t) < _CHANCE / len(curves)
    return curves[best] if is_clear and gains[best] >= _LEAST_GAIN else None


def _next_power(problem: Problem, at: int, rows: Rows) -> Floats:
    feature, x = problem.basis.features[at], problem.data.inputs[at][rows]
    u = (x - feature.centre) / feature.scale
    return np.asarray(u**feature.degree * (u if problem.basis.intercept else x / feature.scale))


def _sample(problem: Problem) -> Rows:
    count = len(problem.data.y)
    if count <= _SAMPLE:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).integers(0, count, _SAMPLE))
