"""The quantile loss against HiGHS, which solves its linear programme in another way."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, sparse

from core.descent.objective import Objective
from core.descent.settings import Settings
from core.descent.training import finish
from core.descent.verdict import judge
from core.model.spec import Spec
from core.planning import make_plan
from core.problem import pose
from tests.core.model.test_costs import SPEC, data, seeds
from tests.helpers import CITY_X, CITY_Y, table_of

taus = st.sampled_from([0.001, 0.1, 0.25, 0.5, 0.9])


def quantile(spec, tau):
    return replace(spec, loss="quantile").with_loss_parameter("quantile", tau)


def highs(X, y, w, tau, lasso=0):
    """The coefficients, the intercept's first, and the cost."""
    X, eye = np.column_stack([np.ones(len(y)), X]), sparse.eye(len(y))
    charges = lasso * w.sum() * (np.arange(X.shape[1]) > 0)
    costs = np.concatenate([charges, charges, tau * w, (1 - tau) * w])
    found = optimize.linprog(costs, A_eq=sparse.hstack([X, -X, eye, -eye]), b_eq=y)
    plus, minus = found.x[: 2 * X.shape[1]].reshape(2, -1)
    return plus - minus, found.fun / w.sum()


@given(seeds, taus, st.booleans(), st.sampled_from([0, 0.002, 0.07]), st.booleans())
def test_the_minimum_is_the_linear_programmes(seed, tau, weighted, lasso, scale):
    table, X, y, w = data(seed, weighted, scale)
    spec = replace(SPEC, weights="w", penalty="lasso", strength=lasso, penalise_scaled=scale)
    exact = pose(table, quantile(spec, tau)).exact
    theta, cost = highs(X, y, w, tau, lasso)
    found = Objective(exact, Settings(scale=scale).scaling).optimum
    assert exact.cost == pytest.approx(cost, rel=1e-9)
    assert found[1:] == pytest.approx(theta[1:], abs=1e-7)
    assert (found[1:] == 0).tolist() == (theta[1:] == 0).tolist()


@given(seeds, taus, st.sampled_from([1e-3, 0.7, 300]))
def test_with_ridge_no_nearby_line_is_lower(seed, tau, strength):
    table, X, y, w = data(seed, True, True)
    spec = replace(SPEC, weights="w", penalty="ridge", strength=strength)
    exact = pose(table, quantile(spec, tau)).exact
    theta = Objective(exact, "standardised").optimum
    residuals, X = y - theta[0] - X @ theta[1:], np.column_stack([np.ones(40), X])
    # At a minimum, the rows on the line can balance the pull of all the rest and of the penalty.
    on = abs(residuals) < 1e-7
    pull = ((tau - (residuals < 0)) * w)[~on] @ X[~on] - strength * np.append(0, theta[1:])
    assert on.any() or abs(pull).max() < 1e-4  # Breaking a tie costs a few digits.
    if on.any():
        balance = optimize.lsq_linear(X[on].T * w[on], -pull, (tau - 1, tau), "bvls")
        assert balance.fun == pytest.approx(np.zeros(4), abs=1e-6)


@pytest.mark.parametrize("tau", [0.02, 0.5, 0.75])
@pytest.mark.parametrize("decimals", [0, 6])
def test_many_rows_with_ties_a_slip_and_a_rare_group_have_the_same_minimum(tau, decimals):
    random = np.random.default_rng(3)
    x, rare = random.lognormal(0, 1, 3000).round(decimals), np.arange(3000) < 3
    y = (5 + x * random.lognormal(0, 0.5, 3000) + 9 * rare).round(decimals)
    y[7] *= 1e4
    exact = pose(table_of(x=x, g=rare * 1, y=y), quantile(Spec(("x", "g"), "y"), tau)).exact
    _, cost = highs(np.column_stack([x, rare]), y, np.ones(3000), tau)
    assert exact.cost == pytest.approx(cost, rel=1e-11)


@pytest.mark.parametrize("y", [[3, 3, 3, 3, 3], [3, 3, 9, 3, 3], [0, 0, 0, 0, 0]])
def test_a_flat_median_line_has_a_slope_of_exactly_zero(y):
    exact = pose(table_of(x=CITY_X, y=y), quantile(Spec(("x",), "y"), 0.5)).exact
    assert exact.coefficients.tolist() == [pytest.approx(y[0]), 0]


@pytest.mark.parametrize("unit", [1e-6, 1, 1e4])
@pytest.mark.parametrize("tau", [0.1, 0.5, 0.9])
@pytest.mark.parametrize("chosen", [{}, {"batch_size": 2}, {"optimizer": "momentum"}])
def test_automatic_descent_gets_near_the_line_whatever_ys_unit(unit, tau, chosen):
    table = table_of(x=CITY_X, y=np.multiply(CITY_Y, unit))
    plan = make_plan(table, quantile(Spec(("x",), "y"), tau), Settings(**chosen))
    finish(run := plan.new_run(), plan.problem, plan.settings.iterations)
    assert plan.objective.distance(run.position.theta) < 0.25 * np.std(CITY_Y) * unit


def test_a_run_that_ends_on_another_of_several_best_lines_is_told_so():
    table = table_of(g=list("aabb"), y=[1, 9, 11, 19])
    plan = make_plan(table, quantile(Spec(("g",), "y"), 0.5), Settings())
    finish(run := plan.new_run(), plan.problem, plan.settings.iterations)
    assert run.position.cost == pytest.approx(2)
    assert "several fits share" in judge(run).message


@given(seeds, st.sampled_from([2, 10, 400]))
def test_each_groups_median_is_numpys_in_any_order_of_the_rows(seed, size):
    random = np.random.default_rng(seed)
    y, order = random.normal(5000, 300, (4, size)).round(1), random.permutation(4 * size)
    table = table_of(g=np.repeat(list("abcd"), size)[order], y=y.ravel()[order])
    exact = pose(table, quantile(Spec(("g",), "y", intercept=False), 0.5)).exact
    assert exact.coefficients == pytest.approx(np.median(y, axis=1), abs=1e-5)
