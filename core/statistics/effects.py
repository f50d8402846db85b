"""Each variable's effect on the prediction, on the scale of the fitted y. NaN is undefined."""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Rows, row_norms
from core.model.standard_errors import Covariance
from core.problem import Problem
from core.statistics.averages import Scenario, mean_slopes
from core.statistics.inference import JointTest, critical_t, two_sided_p, wald_test_of
from core.statistics.variables import Variable, variables_of


@dataclass(frozen=True)
class Effect:
    """The mean slope, or with a `level` the mean difference from the reference."""

    variable: Variable
    level: int | None
    estimate: float
    std_error: float
    lower: float
    upper: float
    p_value: float

    @property
    def has_interval(self) -> bool:
        return math.isfinite(self.std_error)


def effects_of(problem: Problem, level: float) -> list[Effect]:
    """In the order of the variables, and then of their levels."""
    return [
        effect
        for variable in variables_of(problem)
        for effect in effects_by_group(problem, variable, None, level)[0]
    ]


def effects_by_group(
    problem: Problem, variable: Variable, groups: Rows | None, level: float
) -> list[list[Effect]]:
    """One variable's effects over each group's own rows; without `groups`, over all the rows."""
    exact, g = problem.exact, _contrasts(problem, variable, groups)
    estimates = g @ exact.coordinates
    errors = margins = p_values = np.full(estimates.shape, np.nan)
    if (
        exact.covariance_factor is not None
        and exact.residual_sd
        and not is_the_cluster(problem, variable)
    ):
        flat = g.reshape(-1, exact.basis.size)
        errors = row_norms(flat @ exact.covariance_factor)
        classical = exact.residual_sd * row_norms(flat @ exact.least_squares.inverse_factor)
        errors = np.where(errors > 1e-9 * classical, errors, np.nan).reshape(estimates.shape)
        if variable.levels and not exact.error_kind.assumes_equal_variance:
            # A sandwich sees no spread at all in a level that has only one row.
            is_single = np.bincount(variable.codes(variable.values)) == 1
            errors[:, np.delete(is_single | is_single[variable.reference], variable.reference)] = (
                np.nan
            )
        margins = critical_t(exact.test_df, level) * errors
        p_values = two_sided_p(exact.test_df, estimates / errors)
    figures = np.stack([estimates, errors, estimates - margins, estimates + margins, p_values], -1)
    levels: list[int | None] = [None]
    if variable.levels:
        levels = [at for at in range(len(variable.levels)) if at != variable.reference]
    return [
        [Effect(variable, at, *one) for at, one in zip(levels, group, strict=True)]
        for group in figures.tolist()
    ]


def joint_test(problem: Problem, variable: Variable) -> JointTest:
    """That all of a variable's effects are 0. With many groups, a robust test finds differences in
    pure noise far too often, so it stands only where the classical test is at least as sure."""
    if is_the_cluster(problem, variable):
        return JointTest(variable.name, len(variable.levels) - 1)
    exact, contrasts = problem.exact, _contrasts(problem, variable, None)[0]
    own = wald_test_of(exact, variable.name, contrasts)
    if own.p_value is None or exact.residual_sd is None:
        return own
    covariance = Covariance(
        exact.residual_sd * exact.least_squares.inverse_factor, exact.residual_df
    )
    classical = wald_test_of(replace(exact, covariance=covariance), variable.name, contrasts)
    return max(own, classical, key=lambda test: test.p_value or 0)


def is_the_cluster(problem: Problem, variable: Variable) -> bool:
    """If so, each of its effects rests on two clusters alone, and has no standard error."""
    return bool(variable.levels) and variable.name == problem.spec.active_cluster


def _contrasts(problem: Problem, variable: Variable, groups: Rows | None) -> Floats:
    """g, shaped (groups, effects, terms)."""

    def work() -> Floats:
        if not variable.levels:
            return mean_slopes(problem, variable, groups).T[:, None, :]
        scenario = Scenario(problem, [variable], groups)
        means = scenario.changing_part({variable: variable.level_values}).T
        return np.delete(means - means[:, [variable.reference]], variable.reference, axis=1)

    if groups is not None:
        return work()
    return problem.memo.keep(f"contrasts of {variable.name}", None, work)
