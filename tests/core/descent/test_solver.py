import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.descent.objective import Objective
from core.descent.settings import Settings
from core.descent.training import advance, begin, finish
from core.examples import examples
from core.problem import pose
from tests.helpers import CITY_X, CITY_Y, coefficients_of, problem_of, table_of, textbook, trained


@given(
    seed=st.integers(0, 10**6),
    columns=st.integers(1, 3),
    degree=st.integers(1, 2),
    scale=st.booleans(),
    intercept=st.booleans(),
    optimizer=st.sampled_from(["plain", "momentum", "adam"]),
    batch_size=st.sampled_from([None, None, 1, 7]),
)
def test_descent_matches_the_textbook_loop(
    seed, columns, degree, scale, intercept, optimizer, batch_size
):
    random = np.random.default_rng(seed)
    count = int(random.integers(10, 40))
    x = {f"x{at}": random.normal(0.5, 0.5, count) for at in range(columns)}
    y = random.normal(3, 2, count)

    def batches(epoch):
        order = np.random.default_rng([5, epoch]).permutation(count)
        return np.split(order, range(batch_size, count, batch_size))

    problem = problem_of(y, degree, intercept, **x)
    run = trained(
        problem, 25, 0.002, scale=scale, optimizer=optimizer, batch_size=batch_size, seed=5
    )
    terms = [values**power for values in x.values() for power in range(1, degree + 1)]
    expected, cost = textbook(
        terms, y, 0.002, 25, scale, intercept, optimizer, batch_size and batches
    )
    assert coefficients_of(run) == pytest.approx(expected, rel=1e-8, abs=1e-10)
    assert run.trace.costs[-1] == pytest.approx(cost, rel=1e-9)


@pytest.mark.parametrize(
    "settings", [{}, {"optimizer": "momentum"}, {"optimizer": "adam", "batch_size": 2}]
)
def test_a_run_in_instalments_equals_one_in_a_piece(settings):
    problem = problem_of(CITY_Y, x=CITY_X)
    run = trained(problem, 1, scale=False, **settings)
    for count in (5, 10, 100, 1000):
        finish(run, problem, count)
    whole = trained(problem, 1116, scale=False, **settings)
    assert np.array_equal(run.trace.theta, whole.trace.theta)
    assert run.stops == [1, 6, 16, 116, 1116]


def test_the_solver_yields_every_epoch_and_may_be_left_at_any_one():
    problem = problem_of(CITY_Y, x=CITY_X)
    run = trained(problem, 1)
    assert list(advance(run, problem, 1200)) == list(range(2, 1202))
    epochs = advance(run, problem, 100)
    assert [next(epochs), next(epochs)] == [1202, 1203]
    epochs.close()
    assert (run.position.epoch, run.trace.epochs[-1]) == (1203, 1203)


def test_stopping_inside_an_epoch_drops_only_that_epoch():
    random = np.random.default_rng(0)
    problem = problem_of(random.normal(size=5000), x=random.normal(size=5000))
    run = begin(problem, Objective(problem.exact, "standardised"), Settings(0.01, batch_size=1))
    checks = iter([False] * 3 + [True])
    assert list(advance(run, problem, 10, lambda: next(checks))) == [1]
    finish(run, problem, 1)
    assert np.array_equal(run.trace.theta, trained(problem, 2, 0.01, batch_size=1).trace.theta)


def test_a_long_history_keeps_the_early_epochs_and_the_last_with_true_numbers():
    problem = problem_of(CITY_Y, x=CITY_X)
    trace = trained(problem, 300_001, 1e-5).trace
    assert trace.epochs[:10_117].tolist() == list(range(10_117))
    assert trace.epochs[-1] == 300_001
    assert len(trace.epochs) < 60_000
    # Scaled, each epoch closes the same share of the gap.
    expected = np.mean(CITY_Y) * (1 - (1 - 1e-5) ** trace.epochs)
    assert trace.theta[:, 0] == pytest.approx(expected, rel=1e-9)


def test_the_widest_and_longest_run_keeps_under_200_mb():
    from core.descent.history import History, Trace

    history = History(Trace(np.zeros(1, np.int64), np.zeros((1, 200)), np.zeros(1)))
    zeros = np.broadcast_to(0.0, (10**6, 200))
    for first in range(1, 10**7, 10**6):
        history.add(first + np.arange(10**6), zeros, zeros[:, 0], with_last=True)
    assert history.trace.epochs[-1] == 10**7
    assert history.trace.theta.base.nbytes < 200e6


def test_r_squared_is_one_minus_sse_over_sst_away_from_the_optimum():
    run = trained(problem_of(CITY_Y, x=CITY_X), 16, scale=False)
    measures, y = run.measures, np.array(CITY_Y)
    fitted = np.polyval(textbook([CITY_X], y, 0.1, 16)[0][::-1], CITY_X)
    sst = ((y - y.mean()) ** 2).sum()
    assert measures.r_squared == pytest.approx(1 - ((fitted - y) ** 2).sum() / sst)
    assert measures.ssr / sst == pytest.approx(1.50, abs=0.005)


def test_the_second_lesson_is_scikit_learns_data():
    from sklearn.datasets import make_regression

    x, y = make_regression(n_samples=100, n_features=1, n_informative=1, random_state=0, noise=35)
    project, expected = examples()["hundred"].project(), table_of(x=x[:, 0], y=y)
    assert project.table["y"].values == pytest.approx(expected["y"].values)
    run = trained(pose(project.table, project.spec), 1000, 0.01, scale=False)
    assert coefficients_of(run) == pytest.approx([-2.8484052, 43.202331])


@pytest.mark.parametrize("number", range(1, 5))
def test_anscombes_sets_share_their_published_line(number):
    project = examples()[f"anscombe{number}"].project()
    exact = pose(project.table, project.spec).exact
    assert [*exact.coefficients, exact.r_squared] == pytest.approx([3, 0.5, 0.667], abs=0.003)


def test_a_long_table_is_shuffled_by_its_seed_and_can_be_stopped_meanwhile():
    x, y = np.random.default_rng(0).normal(size=(2, 200_000))
    problem = problem_of(y, x=x)
    run = begin(
        problem, Objective(problem.exact, "none"), Settings(0.1, batch_size=50_000, scale=False)
    )
    assert list(advance(run, problem, 1, lambda: True)) == []
    finish(run, problem, 1)
    theta = np.zeros(2)
    for rows in np.split(np.random.default_rng([0, 1]).permutation(len(y)), 4):
        design = np.column_stack([np.ones(len(rows)), x[rows]])
        theta -= 0.1 * design.T @ (design @ theta - y[rows]) / len(rows)
    assert run.position.theta == pytest.approx(theta)
