from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.descent import forecast
from core.descent.objective import Objective
from core.descent.settings import Settings
from core.descent.training import begin, finish
from core.descent.tuning import suggest
from core.descent.verdict import judge
from core.planning import make_plan
from tests.helpers import CITY_X, CITY_Y, problem_of, textbook, trained

seeds, linear = st.integers(0, 10**6), st.sampled_from(["plain", "momentum"])


def random_data(seed):
    random = np.random.default_rng(seed)
    x = {name: random.normal(random.uniform(-2, 2), random.uniform(0.5, 3), 30) for name in "ab"}
    return x, 2 + x["a"] + random.normal(size=30)


def run_with(problem, settings):
    objective = Objective(problem.exact, settings.scaling)
    run = begin(problem, objective, suggest(problem, objective, settings))
    finish(run, problem, run.settings.iterations)
    return run


def yuan():
    return problem_of(np.multiply(CITY_Y, 1e4), x=np.multiply(CITY_X, 1e4))


@given(seeds, linear, st.booleans())
def test_the_stable_limit_separates_real_runs(seed, optimizer, scale):
    x, y = random_data(seed)
    objective = Objective(problem_of(y, **x).exact, Settings(scale=scale).scaling)
    limit = forecast.stable_limit(objective, Settings(optimizer=optimizer))
    below, above = (
        textbook(list(x.values()), y, limit * share, 1000, scale, optimizer=optimizer)[1]
        for share in (0.99, 1.01)
    )
    assert below < np.mean(y**2) / 2 < above


@given(seeds, linear, st.booleans(), st.floats(0.01, 0.97), st.integers(1, 20))
def test_the_predicted_epoch_count_matches_a_real_run(seed, optimizer, scale, share, head_start):
    x, y = random_data(seed)
    problem, settings = problem_of(y, **x), Settings(optimizer=optimizer)
    objective = Objective(problem.exact, Settings(scale=scale).scaling)
    rate = share * forecast.stable_limit(objective, settings)
    needed = forecast.epochs_needed(objective, replace(settings, learning_rate=rate))
    assume(head_start < needed < 30_000)
    run = trained(problem, head_start, rate, scale=scale, optimizer=optimizer)
    early = judge(run)
    finish(run, problem, 2 * int(needed))
    assert judge(run).converged_at == needed
    assert early.outcome == "converged" or early.epochs_to_go == needed - head_start


@given(
    seeds, st.sampled_from(["plain", "momentum", "adam"]), st.integers(-6, 9), st.integers(-3, 9)
)
def test_the_default_settings_converge_in_any_units(seed, optimizer, x_power, y_power):
    x, y = random_data(seed)
    problem = problem_of(y * 10.0**y_power, **{n: (v + 50) * 10.0**x_power for n, v in x.items()})
    assert judge(run_with(problem, Settings(optimizer=optimizer))).outcome == "converged"


def test_the_usual_settings_stay_where_they_suffice_and_grow_where_not():
    problem = problem_of(CITY_Y, x=CITY_X)
    usual, unscaled = (run_with(problem, Settings(scale=scale)) for scale in (True, False))
    assert (usual.settings.learning_rate, usual.settings.iterations) == (0.1, 1000)
    assert judge(usual).message == "Converged at epoch 115."
    assert judge(unscaled).outcome == "converged"


def test_an_unstable_step_has_diverged_even_before_it_shows():
    verdict = judge(trained(problem_of(CITY_Y, x=CITY_X), 1, 0.87, scale=False))
    assert (verdict.outcome, "0.86" in verdict.message) == ("diverged", True)


@pytest.mark.parametrize("rate", [0.1, 1e300])
@pytest.mark.parametrize("more", [{}, {"optimizer": "momentum"}, {"batch_size": 2}])
def test_a_run_stops_before_it_overflows_and_scaling_mends_it(rate, more):
    run = trained(yuan(), 1000, rate, scale=False, **more)
    verdict = judge(run)
    assert (verdict.outcome, run.position.epoch < 1000) == ("diverged", True)
    assert np.isfinite([*run.trace.costs, run.measures.sse]).all()
    for remedy in verdict.remedies:
        settings = replace(run.settings, **remedy.changes)
        assert judge(run_with(yuan(), settings)).outcome != "diverged"


def test_an_absurd_number_of_epochs_is_said_with_its_reason():
    assert "valley" in judge(run_with(yuan(), Settings(scale=False))).message
    x = np.linspace(10, 11, 30)
    assert "collinear" in judge(run_with(problem_of(np.sin(9 * x), 6, x=x), Settings())).message
    assert "far too small" in judge(trained(yuan(), 10, 1e-12)).message


def test_a_stochastic_run_is_told_that_it_hovers_and_the_remedy_converges():
    x, y = random_data(1)
    problem = problem_of(y, **x)
    run = run_with(problem, Settings(batch_size=1))
    verdict = judge(run)
    assert "hovers" in verdict.message
    assert forecast.stable_limit(run.objective, run.settings) is None
    mended = run_with(problem, replace(run.settings, **verdict.remedies[0].changes))
    assert judge(mended).outcome == "converged"


def test_the_comparison_runs_from_too_slow_to_just_unstable():
    problem = yuan()
    runs = make_plan(problem.table, problem.spec, Settings()).comparison("rates")
    for run in runs:
        finish(run, problem, 1000)
    outcomes = [judge(run).outcome for run in runs]
    assert (outcomes[0], outcomes[2], outcomes[4]) == ("not_converged", "converged", "diverged")
