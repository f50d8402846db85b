"""Each cost's minimum against other solvers, and each shortcut against the rows."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import special
from sklearn.linear_model import Lasso, QuantileRegressor, Ridge

from core.descent import solver
from core.descent.objective import Objective
from core.descent.optimizers import Plain
from core.descent.settings import Settings
from core.descent.training import finish
from core.errors import UserError
from core.least_squares.small_batches import after_small_batches
from core.model.blocks import CostInBlocks
from core.model.spec import Spec
from core.planning import make_plan
from core.problem import pose
from core.statistics.inference import infer
from core.sweeps import sweep
from tests.helpers import table_of

seeds, strengths = st.integers(0, 10**6), st.sampled_from([1e-3, 0.05, 0.7, 30])
penalties = st.sampled_from(["none", "ridge", "lasso"])
scalings = st.sampled_from(["none", "standardised", "decorrelated"])
SPEC = Spec(("a", "b", "c"), "y")


def data(seed, weighted, scale, intercept=True):
    """A table, and its terms as the solver should see them."""
    random = np.random.default_rng(seed)
    X = random.normal(1, [1, 3, 0.2], (40, 3)) + random.normal(size=(40, 1))
    y = 3 + X @ [2, -0.3, 0] + random.standard_t(2, 40)
    w = random.integers(1, 9, 40) if weighted else np.ones(40)
    table = table_of(a=X[:, 0], b=X[:, 1], c=X[:, 2], y=y, w=w)
    mean = np.average(X, 0, w)
    sd = np.sqrt(np.average((X - mean) ** 2, 0, w))
    return table, (X - mean * intercept) / sd if scale else X, y, w


@given(seeds, st.sampled_from(["ridge", "lasso"]), strengths, *[st.booleans()] * 3)
def test_a_penalised_minimum_is_scikit_learns(seed, penalty, strength, weighted, scale, intercept):
    table, X, y, w = data(seed, weighted, scale, intercept)
    spec = replace(SPEC, intercept=intercept, penalty=penalty, strength=strength, weights="w")
    exact = pose(table, replace(spec, penalise_scaled=scale)).exact
    peer = Ridge(strength) if penalty == "ridge" else Lasso(strength, tol=1e-14, max_iter=10**6)
    peer.set_params(fit_intercept=intercept).fit(X, y, sample_weight=w)
    weights = Objective(exact, Settings(scale=scale).scaling).optimum
    assert weights == pytest.approx([*[peer.intercept_] * intercept, *peer.coef_], abs=1e-8)
    assert (weights[intercept:] == 0).tolist() == (peer.coef_ == 0).tolist()
    assert (exact.std_errors, "penalty" in infer(exact, 0.95).why_undefined) == (None, True)


@given(seeds, st.sampled_from([None, 1e-4, 0.3, 100]), penalties, strengths, *[st.booleans()] * 2)
def test_hubers_minimum_meets_the_conditions_for_one(
    seed, delta, penalty, strength, weighted, scale
):
    table, X, y, w = data(seed, weighted, scale)
    X, strength = np.column_stack([np.ones(40), X]), strength * min(delta or 1, 1)
    spec = replace(SPEC, loss="huber", penalty=penalty, strength=strength, weights="w")
    spec = spec.with_loss_parameter("delta", delta)
    exact = pose(table, replace(spec, penalise_scaled=scale)).exact
    if delta is None:
        median = QuantileRegressor(alpha=0, fit_intercept=False).fit(X, y, sample_weight=w)
        residuals = y - median.predict(X)
        delta = 1.345 * np.median(abs(residuals - np.median(residuals))) / 0.6745
    theta = Objective(exact, Settings(scale=scale).scaling).optimum
    slopes = np.append(0, theta[1:])
    pull = X.T @ (w * np.clip(y - X @ theta, -delta, delta)) / w.sum()
    extra = 0
    if penalty == "ridge":
        pull, extra = pull - strength * slopes / w.sum(), strength * slopes @ slopes / 2 / w.sum()
    elif penalty == "lasso":
        at_zero = np.clip(pull, -strength, strength) * (np.arange(4) > 0)
        pull, extra = (
            pull - np.where(slopes, strength * np.sign(slopes), at_zero),
            strength * abs(slopes).sum(),
        )
    assert pull / delta == pytest.approx(np.zeros(4), abs=1e-7)
    assert exact.cost == pytest.approx(
        np.average(special.huber(delta, y - X @ theta), 0, w) + extra
    )


@given(seeds, penalties, st.booleans(), st.booleans(), scalings)
def test_the_row_free_cost_equals_the_one_on_the_rows(seed, penalty, weighted, on_scaled, scaling):
    assume((penalty, scaling) != ("lasso", "decorrelated"))
    table, *_ = data(seed, weighted, False)
    problem = pose(table, replace(SPEC, penalty=penalty, weights="w", penalise_scaled=on_scaled))
    objective = Objective(problem.exact, scaling)
    many = np.random.default_rng(seed).normal(size=(3, 4))
    assert problem.cost(objective).value(objective.optimum) == pytest.approx(problem.exact.cost)
    shortcut, plain = problem.cost(objective), problem.cost_on(objective, slice(None))
    assert type(shortcut) is not type(plain)
    assert shortcut.gradient(many[0]) == pytest.approx(plain.gradient(many[0]), rel=1e-10)
    assert shortcut.values(many) == pytest.approx([plain.value(one) for one in many], rel=1e-12)
    assert plain.values(many) == pytest.approx(shortcut.values(many), rel=1e-12)


@given(seeds, st.integers(1, 16), st.booleans())
def test_small_batches_at_once_equal_the_plain_loop(seed, size, weighted):
    table, *_ = data(seed, weighted, True)
    problem = pose(table, replace(SPEC, weights="w"))
    rows = np.random.default_rng(seed).integers(0, 40, 333)
    cost, start = problem.cost_on(Objective(problem.exact, "standardised"), rows), np.ones(4)
    *_, (expected, _) = solver.batch_steps(cost, size, Plain().step, (start, ()), 0.02)
    assert after_small_batches(cost, size, start, 0.02) == pytest.approx(expected, rel=1e-11)


def test_the_lasso_with_another_optimiser_is_refused_with_the_reason():
    table, *_ = data(0, False, True)
    with pytest.raises(UserError, match=r"lasso.*Adam"):
        make_plan(table, replace(SPEC, penalty="lasso"), Settings(optimizer="adam"))


def test_a_sweep_over_degrees_gives_both_errors():
    table, X, y, _ = data(1, False, False)
    found = sweep(pose(table, Spec(("a",), "y", validation=0.25)), "degree")
    held = np.isin(np.arange(40), np.random.default_rng(0).permutation(40)[:10])
    for degree in (1, 4):
        errors = np.polyval(np.polyfit(X[~held, 0], y[~held], degree), X[:, 0]) - y
        assert found.training_rmse[degree - 1] == pytest.approx(np.mean(errors[~held] ** 2) ** 0.5)
        assert found.validation_rmse[degree - 1] == pytest.approx(np.mean(errors[held] ** 2) ** 0.5)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_a_sweep_over_strengths_runs_from_least_squares_to_nearly_nothing(penalty):
    table, X, y, _ = data(1, False, True)
    first, *_, last = sweep(pose(table, replace(SPEC, penalty=penalty)), "strength").theta
    free = np.linalg.lstsq(X, y - y.mean())[0]
    assert first[1:] == pytest.approx(free, abs=0.05)
    assert last[1:] == pytest.approx(np.zeros(3), abs=0.05)


def test_a_penalised_minimum_that_rounding_would_decide_is_refused():
    years = np.arange(1980, 2020)
    table, spec = table_of(x=years, y=np.sin(years / 6)), Spec(("x",), "y", 8, penalty="ridge")
    with pytest.raises(UserError, match="penalty on scaled terms"):
        pose(table, replace(spec, penalise_scaled=False))
    powers = np.vander(years / 2000, 9, increasing=True)[:, 1:]
    peer = Ridge(1).fit((powers - powers.mean(0)) / powers.std(0), np.sin(years / 6))
    assert Objective(pose(table, spec).exact, "standardised").optimum[1:] == pytest.approx(
        peer.coef_
    )


@given(
    seeds,
    penalties,
    st.sampled_from(["squared", "huber"]),
    st.sampled_from([None, 1, 7, 30]),
    st.sampled_from([0, 0.4]),
    st.booleans(),
)
def test_descent_on_any_cost_matches_the_textbook_loop(seed, penalty, loss, size, decay, weighted):
    table, X, y, w = data(seed, weighted, True)
    X, theta, is_slope = np.column_stack([np.ones(40), X]), np.zeros(4), np.arange(4) > 0
    for epoch in range(1, 6):
        rate, order = (
            0.03 / (1 + decay * (epoch - 1)),
            np.random.default_rng([0, epoch]).permutation(40),
        )
        for rows in np.split(order, range(size or 40, 40, size or 40)):
            errors = X[rows] @ theta - y[rows]
            errors = np.clip(errors, -2, 2) if loss == "huber" else errors
            gradient = X[rows].T @ (w[rows] / w.mean() * errors) / len(rows)
            theta = theta - rate * (
                gradient + (penalty == "ridge") * 0.5 * theta * is_slope / w.sum()
            )
            if penalty == "lasso":
                theta = np.sign(theta) * np.maximum(abs(theta) - rate * 0.5 * is_slope, 0)
    spec = replace(
        SPEC, loss=loss, loss_parameters=(("delta", 2),), penalty=penalty, strength=0.5, weights="w"
    )
    plan = make_plan(table, spec, Settings(0.03, 5, False, False, batch_size=size, decay=decay))
    finish(run := plan.new_run(), plan.problem, 5)
    assert run.position.theta == pytest.approx(theta, rel=1e-9)


@pytest.mark.parametrize("on_scaled", [True, False])
@pytest.mark.parametrize("settings", [{}, {"scale": False}, {"decorrelate": True}])
def test_descent_reaches_the_models_minimum_however_it_scales_the_terms(on_scaled, settings):
    table, X, y, _ = data(2, False, on_scaled)
    spec = replace(SPEC, penalty="ridge", strength=20, penalise_scaled=on_scaled)
    plan = make_plan(table, spec, Settings(**settings))
    finish(run := plan.new_run(), plan.problem, plan.settings.iterations)
    fitted = plan.problem.basis.predict(
        plan.problem.data.inputs, run.objective.to_basis @ run.position.theta
    )
    expected = Ridge(20).fit(X, y).predict(X)
    assert plan.problem.fitted == pytest.approx(expected)
    assert fitted == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("loss", ["squared", "huber"])
def test_the_held_out_cost_is_the_mean_loss_without_the_penalty(loss):
    table, X, y, w = data(3, True, False)
    spec = replace(
        SPEC,
        validation=0.25,
        loss=loss,
        loss_parameters=(("delta", 1),),
        penalty="ridge",
        weights="w",
    )
    problem, held = pose(table, spec), np.random.default_rng(0).permutation(40)[:10]
    errors = (problem.exact.coefficients[0] + X @ problem.exact.coefficients[1:] - y)[held]
    losses = special.huber(1 if loss == "huber" else np.inf, errors)
    found = problem.validation.costs(problem.exact.coordinates[None], problem.exact.loss)
    assert found == pytest.approx([np.average(losses, weights=w[held])])


def test_a_cost_in_blocks_is_the_cost_on_all_the_rows(monkeypatch):
    monkeypatch.setattr("core.problem.BLOCK_ROWS", 7)
    random = np.random.default_rng(0)
    x, y, counts = random.normal(size=30), random.normal(size=30), random.integers(1, 9, 30)
    spec = Spec(
        ("x",),
        "y",
        weights="n",
        loss="huber",
        loss_parameters=(("delta", 0.5),),
        penalty="ridge",
        strength=3.0,
    )
    problem = pose(table_of(x=x, y=y, n=counts), spec)
    objective = Objective(problem.exact, "standardised")
    quick, plain = problem.cost(objective), problem.cost_on(objective, slice(None))
    assert isinstance(quick, CostInBlocks)
    many = random.normal(size=(3, 2))[[0, 1, 0, 2, 2]]
    assert quick.values(many) == pytest.approx(plain.values(many), rel=1e-13)
    for weights in many:
        gradient = quick.gradient(weights)
        assert gradient == pytest.approx(plain.gradient(weights), rel=1e-12)
        gradient[:] = 0  # What a caller does with it must not reach the next one.


def test_a_sweep_of_the_degree_on_many_rows_agrees_with_numpy():
    random = np.random.default_rng(1)
    x = random.lognormal(3, 0.6, 12_000).round(3)
    y = (np.log(x) + random.normal(0, 0.1, len(x))).round(4)
    swept = sweep(pose(table_of(x=x, y=y), Spec(("x",), "y")), "degree")
    errors = [np.polynomial.Chebyshev.fit(x, y, degree)(x) - y for degree in range(1, 11)]
    assert swept.training_rmse == pytest.approx(np.sqrt(np.mean(np.square(errors), axis=1)), 1e-8)


@pytest.mark.parametrize("noise", [0, 150])
def test_one_mistyped_salary_does_not_move_hubers_line(noise):
    years = np.arange(20)
    pay = 5000 + 200 * years + np.random.default_rng(0).normal(0, noise, 20).round()
    pay[-1] *= 100
    exact = pose(table_of(x=years, y=pay), Spec(("x",), "y", loss="huber")).exact
    assert exact.coefficients[1] == pytest.approx(200, abs=1 + noise / 10)
