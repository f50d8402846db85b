"""Every mark is where its numbers say, judged by a cost that is worked out here from the rows."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.descent.settings import Settings
from core.descent.training import finish
from core.descent.verdict import judge
from core.export.animation import _epochs
from core.model.spec import Spec
from core.planning import make_plan
from core.plots.axis import undrawn
from core.plots.scene import Area
from tests.core.plots.test_scenes import scene_of
from tests.helpers import CITY_X, CITY_Y, problem_of, snapshot_showing, table_of, trained


@given(
    seed=st.integers(0, 999),
    degree=st.integers(1, 4),
    scale=st.booleans(),
    size=st.sampled_from([None, 1, 7]),
    epoch=st.sampled_from([0, 1, 5, 60, 300]),
    pair=st.sampled_from([(0, 1), (1, 0), (2, 1)]),
)
def test_the_point_is_at_its_own_epoch_and_cost_in_every_plot(
    seed, degree, scale, size, epoch, pair
):
    random = np.random.default_rng(seed)
    x = random.uniform(0.2, 1.4, 20)
    y = 5 + 3 * x + random.normal(0, 0.3, 20)
    X = np.vander(x, degree + 1, increasing=True)
    if scale:
        X[:, 1:] = (X[:, 1:] - X[:, 1:].mean(0)) / X[:, 1:].std(0)
    problem, pair = problem_of(y, degree, x=x), list(pair if degree > 1 else (0, 1))
    run = trained(problem, 300, 0.02, scale=scale, batch_size=size)
    theta = run.trace.theta[epoch]

    def cost(*place):
        moved = theta.copy()
        moved[pair] = place or theta[pair]
        return np.mean((X @ moved - y) ** 2) / 2

    def scene(kind):
        return scene_of(kind, problem, run, epoch, surface_pair=tuple(pair), profile_term=1)

    now = scene("cost").marks["now"]  # It may be out of view, but it is never somewhere else.
    assert (now.x.tolist(), undrawn("log", now.y)) == (
        [epoch] * len(now.x),
        pytest.approx([cost()] * len(now.x)),
    )
    now = scene("profile").marks["now"]
    assert [*now.x, *now.y] == pytest.approx([theta[1], cost()] * len(now.x))

    surface = scene("surface")
    marks, inside = surface.marks, surface.box.widened(-0.01)
    assert [*marks["now"].x, *marks["now"].y] == pytest.approx([*theta[pair]] * len(marks["now"].x))
    for ring in (mark for mark in marks.values() if isinstance(mark, Area)):
        # A contour joins places of one cost. Where the view cuts it off, it follows the edge.
        costs = [cost(*at) for at in zip(ring.x, ring.y, strict=True) if inside.holds(*at)]
        assert costs == pytest.approx(costs[:1] * len(costs), rel=1e-6)
    if arrow := marks.get("gradient"):
        downhill, drawn = -(X.T @ (X @ theta - y))[pair], np.diff([arrow.x[:2], arrow.y[:2]])[:, 0]
        assert drawn / np.hypot(*drawn) == pytest.approx(downhill / np.hypot(*downhill), abs=1e-6)


def test_the_cost_plot_marks_the_epoch_that_the_verdict_names():
    problem = problem_of(CITY_Y, x=CITY_X)
    run = trained(problem, 1000)
    assert set(scene_of("cost", problem, run).marks["converged"].x) == {judge(run).converged_at}


def noisy_run(epochs):
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, 50)
    problem = problem_of(2 * x + random.normal(0, 2, 50), x=x)
    return problem, trained(problem, epochs, batch_size=1)


@pytest.mark.parametrize(("epochs", "step"), [(4, 1 / 50), (200, 1)])
def test_one_curve_has_one_density(epochs, step):
    curve = scene_of("cost", *noisy_run(epochs), all_epochs=True).marks["runs/0"]
    assert np.diff(curve.x) == pytest.approx(step)


def test_an_animation_of_single_rows_shows_the_first_epoch_row_by_row():
    places = _epochs(snapshot_showing(*noisy_run(200)), 200, 7)
    assert sum(epoch == 0 for epoch, _ in places) > 10 and places[-1] == (200, 0)


def test_scaling_calls_a_bowl_round_only_if_all_of_it_is():
    x = np.linspace(0, 1, 20)
    problem = problem_of(np.sin(6 * x), 5, x=x)
    labels = scene_of("scaling", problem, trained(problem)).marks["names"].labels
    assert len(labels) == 4 and "round" not in [label.text for label in labels]


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_among_the_compared_rates_one_converges(degree):
    x = np.linspace(0.5, 2, 20)
    plan = make_plan(table_of(x=x, y=np.sin(3 * x)), Spec(("x",), "y", degree), Settings())
    for run in (runs := plan.comparison("rates")):
        finish(run, plan.problem, plan.settings.iterations)
    assert {"converged", "diverged"} <= {judge(run).outcome for run in runs}
