from dataclasses import dataclass, replace

import numpy as np
import pytest

from core.descent import forecast
from core.descent.objective import Objective
from core.descent.optimizers import OPTIMIZERS, Optimizer
from core.descent.settings import Settings
from core.descent.training import finish
from core.descent.updates import first_updates, updates_after
from core.descent.verdict import judge
from core.model.spec import Spec
from core.planning import make_plan, take_snapshot
from core.project.display import Display
from core.results.step import step_sheets
from tests.helpers import CITY_X, CITY_Y, problem_of, table_of, trained

X, Y = np.column_stack([np.ones(5), CITY_X]), np.array(CITY_Y)


def gradient(theta, rows=slice(None)):
    return X[rows].T @ (X[rows] @ theta - Y[rows]) / len(Y[rows])


@pytest.mark.parametrize("key", OPTIMIZERS)
def test_a_rule_that_claims_inertia_really_moves_so(key):
    method, (first, second) = (
        Settings(optimizer=key).method,
        np.random.default_rng(0).normal(size=(2, 3)),
    )
    one, memory = method.step(np.zeros(3), first, Settings(optimizer=key).first_memory, 0.1)
    two, _ = method.step(one, second, memory, 0.1)
    obeys = [np.allclose(two - one, beta * one - 0.1 * second) for beta in (0, 0.9)]
    assert obeys == [method.beta == 0, method.beta == 0.9]


@dataclass(frozen=True)
class Normalised(Optimizer):
    key = formula = "normalised"
    is_adaptive = True
    title = classmethod(lambda _: "Normalised")

    def step(self, weights, gradient, memory, rate):
        return weights - rate * gradient / np.linalg.norm(gradient), memory


def test_a_new_rule_needs_only_its_step_and_nothing_is_foretold_of_it(monkeypatch):
    monkeypatch.setitem(OPTIMIZERS, "normalised", Normalised)
    run, theta = (
        trained(problem_of(Y, x=CITY_X), 9, scale=False, optimizer="normalised"),
        np.zeros(2),
    )
    for _ in range(9):
        theta = theta - 0.1 * gradient(theta) / np.linalg.norm(gradient(theta))
    assert run.position.theta == pytest.approx(theta)
    assert forecast.stable_limit(run.objective, run.settings) is None
    assert judge(run).epochs_to_go is None


@pytest.mark.parametrize(("key", "keep", "add"), [("adagrad", 1, 1), ("rmsprop", 0.9, 0.1)])
@pytest.mark.parametrize("decay", [0, 0.3])
def test_adaptive_rules_and_decay_match_their_definitions(key, keep, add, decay):
    problem, theta, s = problem_of(Y, x=CITY_X), np.zeros(2), 0
    finish(run := trained(problem, 5, scale=False, optimizer=key, decay=decay), problem, 7)
    for epoch in range(12):
        s = keep * s + add * gradient(theta) ** 2
        theta = theta - 0.1 / (1 + decay * epoch) * gradient(theta) / (s**0.5 + 1e-8)
    assert run.position.theta == pytest.approx(theta, rel=1e-10)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("optimizer", ["plain", "momentum"])
def test_ridge_is_foretold_like_least_squares(scale, optimizer):
    spec = Spec(("x",), "y", penalty="ridge", strength=0.4)
    plan = make_plan(table_of(x=CITY_X, y=Y), spec, Settings(scale=scale, optimizer=optimizer))
    finish(run := plan.new_run(), plan.problem, plan.settings.iterations)
    assert judge(run).converged_at == forecast.epochs_needed(plan.objective, plan.settings)
    ahead = forecast.costs_ahead(plan.objective, plan.settings, np.arange(50.0))
    assert ahead == pytest.approx(run.trace.costs[:50])


def test_each_update_of_an_epoch_can_be_seen_with_its_batch():
    problem, theta, velocity, path = problem_of(Y, x=CITY_X), np.zeros(2), 0, {}
    run = trained(problem, 301, 0.01, scale=False, optimizer="momentum", batch_size=2)
    for epoch in range(1, 302):
        order = np.random.default_rng([0, epoch]).permutation(5)
        for batch, rows in enumerate(np.split(order, [2, 4])):
            path[epoch, batch] = theta, rows
            velocity = 0.9 * velocity + gradient(theta, rows)
            theta = theta - 0.01 * velocity
    assert first_updates(run, problem)[1].theta[2] == pytest.approx(path[2, 2][0])
    assert updates_after(run, problem, 300).theta[-1] == pytest.approx(theta)

    plan = make_plan(problem.table, problem.spec, run.settings)
    snapshot = take_snapshot(plan, Display(), [run], run, epoch=250, batch=1)
    before, rows = path[251, 1]
    errors, update = step_sheets(snapshot)
    assert (snapshot.descent_label, snapshot.next_batch.tolist()) == (
        "Epoch 251, batch 1",
        rows.tolist(),
    )
    assert [row[-1] for row in errors.rows] == pytest.approx(X[rows] @ before - Y[rows])
    assert [row[2] for row in update.rows] == pytest.approx(gradient(before, rows))
    assert [row[3] for row in update.rows] == pytest.approx(path[251, 2][0])
    assert snapshot.measures.cost == pytest.approx(np.mean((X @ before - Y) ** 2) / 2)


def test_optimisers_are_compared_each_at_a_rate_of_its_own():
    plan = make_plan(table_of(x=CITY_X, y=Y * 1e4), Spec(("x",), "y"), Settings())
    runs = plan.comparison("optimizers")
    for run in runs:
        finish(run, plan.problem, plan.settings.iterations)
    assert [run.settings.optimizer for run in runs] == list(OPTIMIZERS)
    assert len({run.colour for run in runs}) == len(runs)
    assert all(run.measures.r_squared > 0.9 for run in runs)


def test_a_run_says_whether_the_data_or_the_model_has_changed():
    problem = problem_of(Y, x=CITY_X)
    run, spec = trained(problem), problem.spec
    other = [
        make_plan(table_of(x=CITY_X, y=y), replace(spec, **changes), Settings()).problem
        for y, changes in [
            (Y, {"errors": "hc1"}),
            (Y + 1, {}),
            (Y, {"degree": 2}),
            (Y, {"penalty": "ridge"}),
        ]
    ]
    assert list(map(run.standing, other)) == ["current", "older data", *["another model"] * 2]
    assert Objective(other[0].exact, "standardised").optimum == pytest.approx(run.objective.optimum)
