"""Each clause of a verdict is held to the history, and automatic settings to a falling cost."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.descent.optimizers import OPTIMIZERS
from core.descent.settings import Settings
from core.descent.training import finish
from core.descent.verdict import judge
from core.formatting import number
from core.model.spec import Spec
from core.planning import make_plan
from tests.helpers import problem_of, table_of, trained

COSTS = [{}, {}, {"penalty": "ridge"}, {"penalty": "lasso", "strength": 0.01}, {"loss": "huber"}]


@st.composite
def cases(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    u = random.uniform(-1, 1, draw(st.sampled_from([9, 34])))
    x = (draw(st.sampled_from([0, 3, 100])) + u) * draw(st.sampled_from([0.01, 1, 20]))
    y = (
        draw(st.sampled_from([0, 8]))
        + draw(st.sampled_from([0, 3])) * u
        + random.normal(size=len(u))
    )
    y *= draw(st.sampled_from([0.01, 1, 1e4]))
    spec = Spec(("x",), "y", draw(st.sampled_from([1, 1, 2])), **draw(st.sampled_from(COSTS)))
    settings = Settings(
        scale=draw(st.booleans()),
        optimizer="plain" if spec.penalty == "lasso" else draw(st.sampled_from(list(OPTIMIZERS))),
        batch_size=draw(st.sampled_from([None, None, 1, 8])),
        decay=draw(st.sampled_from([0, 0, 0, 0.1])),
    )
    return x, y, spec, settings


def run_of(x, y, spec, settings):
    plan = make_plan(table_of(x=x, y=y), spec, settings)
    finish(run := plan.new_run(), plan.problem, plan.settings.iterations)
    return run


YEARS = np.arange(1960.0, 1994)
SALES = 40 + 4.5 * (YEARS - 1960) + np.arange(34) * 2 % 5
VALLEY = YEARS, SALES, Spec(("x",), "y"), Settings(scale=False, batch_size=8)


@given(cases(), st.sampled_from([0.01, 1, 1, 30, 1e4]), st.sampled_from([1, 2, 7, 60, 300]))
@example(VALLEY, 1, 300)
def test_every_clause_of_the_verdict_is_true(case, boldness, epochs):
    x, y, spec, settings = case
    rate = boldness * make_plan(table_of(x=x, y=y), spec, settings).settings.learning_rate
    fixed = {"auto_rate": False, "auto_iterations": False}
    run = run_of(x, y, spec, replace(settings, learning_rate=rate, iterations=epochs, **fixed))
    verdict, costs, exact = judge(run), run.trace.costs, run.objective.exact
    terms = np.vander(x, spec.degree + 1, increasing=True)
    misses = (run.objective.coefficients(run.trace.theta) - exact.coefficients) @ terms.T
    gaps, half = np.sqrt(np.mean(misses**2, axis=1)) / y.std(), -(-(len(costs) - 1) // 2)
    late = misses[half:]
    goes_round = np.mean(late.mean(axis=0) ** 2) < 0.82 * np.mean(late**2)

    def says(pattern):
        return re.search(pattern, verdict.message)

    if verdict.outcome == "converged":
        assert (gaps[verdict.converged_at :] < 1.001e-4).all()
        assert verdict.converged_at == 0 or gaps[verdict.converged_at - 1] > 0.999e-4
    elif verdict.outcome == "not_converged":
        assert gaps[-1] > 0.999e-4
    if says("the cost grows"):
        assert run.position.blew_up or costs[-1] > 100 * costs[0]
    if says("risen"):
        assert costs[-1] > costs[0] and says(
            re.escape(f"{number(costs[0])} to {number(costs[-1])}")
        )
    if says("falling"):
        assert costs[-1] < costs[0] and costs[-1] <= costs[half]
    if says("hovers around"):
        assert goes_round and np.mean(gaps[half:] ** 2) < 0.301**2
    if says("leaps widely"):
        assert goes_round and np.mean(gaps[half:] ** 2) > 0.299**2
    if says("stalled"):
        assert not (np.diff(costs[half - 1 :]) < 0).all()
    if says("minimum of"):
        assert says(re.escape(number(exact.cost))) and exact.cost <= costs.min() * (1 + 1e-9)
    if says("narrow valley"):
        assert not settings.scale and np.linalg.cond(terms) > 100
    if says("each batch"):
        assert settings.batch_size
    assert verdict.outcome == "converged" or verdict.remedies


@given(cases())
@example((*VALLEY[:3], Settings(scale=False, batch_size=8, optimizer="adam")))
@example((YEARS, SALES * 1e4, Spec(("x",), "y", 2), Settings(scale=False, optimizer="adam")))
def test_automatic_settings_make_the_cost_fall(case):
    run = run_of(*case)
    has_nowhere_to_go = judge(run).converged_at == 0
    assert has_nowhere_to_go or run.trace.costs[-1] < run.trace.costs[0]


def test_a_run_stuck_in_a_valley_is_told_so_and_scaling_gets_it_out():
    verdict = judge(run_of(*VALLEY))
    assert "valley" in verdict.message and "around the minimum" not in verdict.message
    mended = run_of(*VALLEY[:3], replace(VALLEY[3], **verdict.remedies[0].changes))
    assert mended.measures.r_squared == pytest.approx(
        np.corrcoef(YEARS, SALES)[0, 1] ** 2, abs=0.01
    )


@pytest.mark.parametrize(("scale", "label"), [(True, "Decorrelate"), (False, "Scale")])
def test_where_descent_cannot_arrive_the_remedy_offered_converges(scale, label):
    x = np.linspace(0.2, 1.2, 30)
    y, spec = np.sin(9 * x), Spec(("x",), "y", 8)
    settings = Settings(scale=scale, auto_iterations=False)
    remedy = judge(run_of(x, y, spec, settings)).remedies[0]
    assert label in remedy.label
    assert judge(run_of(x, y, spec, replace(settings, **remedy.changes))).converged_at


def test_a_line_as_bad_as_zero_has_an_r_squared_of_zero_and_not_of_rounding():
    problem = problem_of([3, 3, 5, 9, 9], intercept=False, x=[1, 2, 2, 4, 5])
    objective = trained(problem, 1, scale=False).objective
    assert objective.measure(np.array([4.0]), 20.5).r_squared == 0
