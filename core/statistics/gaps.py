"""Each row beside its prediction, and the same by group, in the units that people count in.

Where y is ln(pay), that is pay itself.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Rows, rows_by_group
from core.errors import UserError
from core.formatting import quoted
from core.i18n import tr
from core.model.features import MAX_LEVELS, encoded
from core.model.terms import Feature
from core.problem import Problem
from core.statistics.prediction import fitted_as_if
from core.statistics.variables import levels_in, spelled, variables_of

AsIf = tuple[str, str] | None  # a column, and the value that it is to have in every row


@dataclass(frozen=True, eq=False)
class Gaps:
    """A value for every row of the table, in use or not; NaN where there is none."""

    actual: Floats
    predicted: Floats
    as_if: AsIf

    @property
    def gaps(self) -> Floats:
        return self.actual - self.predicted

    @property
    def ratios(self) -> Floats:
        with np.errstate(all="ignore"):
            return np.where(self.predicted > 0, self.actual / self.predicted, np.nan)


@dataclass(frozen=True)
class GroupSummary:
    level: str
    rows: int
    mean: float
    quartiles: tuple[float, float, float]
    rows_below: int  # their prediction
    shortfall: float  # the sum of those rows' gaps, weighted


def unlogged(problem: Problem, figures: Floats) -> Floats:
    """From the scale of the fitted y."""
    if not problem.logarithm_of:
        return figures
    with np.errstate(over="ignore"):
        return np.where(figures < 709, np.exp(figures), np.nan)


def has_ratios(problem: Problem) -> bool:
    """Whether y is an amount, so that a share of it means something."""
    is_positive = problem.data.y_extent[0] > 0 and not problem.table[problem.exact.y_name].is_date
    return bool(problem.logarithm_of) or is_positive


def gaps_of(problem: Problem, as_if: AsIf) -> Gaps:
    """An `as_if` that was chosen for another model is passed over, and the result then has none."""

    def work() -> Gaps:
        name, table = problem.logarithm_of, problem.table
        y = table[problem.exact.y_name].values
        actual = table[name].values if name in table.names else unlogged(problem, y)
        with suppress(UserError):
            if as_if:
                return Gaps(actual, unlogged(problem, fitted_as_if(problem, *as_if)), as_if)
        return Gaps(actual, unlogged(problem, problem.fitted_by_row), None)

    return problem.memo.keep("gaps", as_if, work)


def groups_of(problem: Problem, name: str) -> tuple[tuple[str, ...], Rows]:
    """A column's levels, and the level of each row that the fit sees. Blanks come last."""
    column, used = problem.table[name], problem.data.used
    if known := [one for one in variables_of(problem) if one.name == name and one.levels]:
        return known[0].levels, known[0].codes(known[0].values)
    is_present = column.present[used]
    if column.is_text:
        levels = levels_in(column, used)
        codes = encoded(column, Feature(name, levels=levels), used) if levels else 0
    else:
        numbers = np.unique(column.values[used][is_present])
        is_few = len(numbers) <= MAX_LEVELS
        levels = tuple(spelled(column, value) for value in numbers.tolist()) if is_few else None
        codes = np.searchsorted(numbers, column.values[used])
    if levels is None:
        raise UserError(
            tr("{name} has over 50 different values, too many to be groups.", name=quoted(name))
        )
    codes = np.where(is_present, codes, len(levels))
    return levels if is_present.all() else (*levels, tr("(not given)")), codes


def summarise_groups(
    problem: Problem, levels: tuple[str, ...], codes: Rows, gaps: Gaps
) -> list[GroupSummary]:
    data = problem.data
    actual, weights = gaps.actual[data.used], data.sample_weights_at()
    shortfalls = gaps.predicted[data.used] - actual
    # A row that lies on the line is off it by rounding, one way or the other.
    is_below = shortfalls > 1e-9 * np.ptp(actual) + 1e-13 * np.abs(actual)
    members = rows_by_group(codes, len(levels))
    summaries = []
    for level, rows in zip(levels, members, strict=True):
        below = rows[is_below[rows]]
        summaries.append(
            GroupSummary(
                level=level,
                rows=len(rows),
                mean=float(np.average(actual[rows], weights=weights[rows])),
                quartiles=_quartiles(actual[rows], weights[rows]),
                rows_below=len(below),
                shortfall=float(weights[below] @ shortfalls[below]),
            )
        )
    return summaries


def _quartiles(values: Floats, weights: Floats) -> tuple[float, float, float]:
    """As Excel's QUARTILE.INC. Under unequal weights, the least value with that share up to it."""
    shares = [0.25, 0.5, 0.75]
    if np.ptp(weights) == 0:
        low, middle, high = np.quantile(values, shares).tolist()
    else:
        low, middle, high = np.quantile(
            values, shares, method="inverted_cdf", weights=weights
        ).tolist()
    return low, middle, high
