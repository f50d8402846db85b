"""Where the fit and cost plots look."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from core.plots.easing import Easing
from core.plots.registry import PLOTS
from core.plots.scene import Box, Viewport
from core.project import Display
from tests.helpers import CITY_X, CITY_Y, problem_of, snapshot_showing, textbook, trained

CITIES = problem_of(CITY_Y, x=CITY_X)


def scene_of(kind, run, epoch=None, problem=CITIES, **display):
    snapshot = snapshot_showing(problem, run, (), Display(**display), epoch)
    return PLOTS[kind].scene(snapshot, Viewport(600, 400))


def untrained(kind, run, problem=CITIES, **display):
    snapshot = replace(snapshot_showing(problem, run, (), Display(**display)), shown=None)
    return PLOTS[kind].scene(snapshot, Viewport(600, 400))


def test_the_starting_line_is_in_view_before_any_run():
    scene = untrained("fit", trained(CITIES))
    assert scene.marks["descent"].y.tolist() == [0, 0]
    assert scene.box.bottom < 0 and scene.box.top > max(CITY_Y)
    assert scene.legend[-1].text == "Start"


def test_the_view_closes_in_with_the_line_until_the_points_fill_it():
    run = trained(CITIES, 200)
    boxes = [scene_of("fit", run, epoch).box for epoch in range(0, 200, 2)]
    for epoch, box in zip(count(0, 2), boxes, strict=False):
        (intercept, slope), _ = textbook([CITY_X], CITY_Y, 0.1, epoch, scale=True)
        assert box.holds(np.array(CITY_X), intercept + slope * np.array(CITY_X)).all()
    assert (np.diff([box.bottom for box in boxes]) >= 0).all()
    assert np.ptp(CITY_Y) > 0.75 * boxes[-1].height
    assert boxes[25] == boxes[-1]


@pytest.mark.parametrize("rate", [1.9, 9])
def test_a_line_that_swings_or_diverges_never_widens_the_view(rate):
    run = trained(CITIES, 30, rate)
    heights = [scene_of("fit", run, epoch).box.height for epoch in range(30)]
    assert (np.diff(heights) <= 0).all()
    assert ("out of view" in scene_of("fit", run).legend[-1].text) == (rate > 2)


def test_beside_a_pinned_run_the_view_waits_for_a_slow_one_but_not_for_one_that_diverges():
    def bottom(rate):
        pinned = trained(CITIES, 200, rate)
        pinned.pinned = True
        snapshot = snapshot_showing(CITIES, trained(CITIES, 200), [pinned])
        return PLOTS["fit"].scene(snapshot, Viewport(600, 400)).box.bottom

    assert bottom(0.003) < 0.9 and bottom(2.02) > 1.7


def test_a_start_far_from_the_points_does_not_flatten_them():
    problem = problem_of(np.add(CITY_Y, 1000), x=CITY_X)
    scene = untrained("fit", trained(problem), problem)
    assert scene.box.height < 1 and scene.legend[-1].text == "Start (out of view)"
    assert untrained("fit", trained(problem), problem, from_zero=True).box.bottom < 0


@pytest.mark.parametrize("log_cost", [True, False])
@pytest.mark.parametrize("optimizer", ["plain", "adam"])
def test_the_cost_curve_falls_across_the_plot_instead_of_drawing_an_l(log_cost, optimizer):
    run = trained(CITIES, 10_000, 0.1 if optimizer == "plain" else 0.01, optimizer=optimizer)
    scene = scene_of("cost", run, log_cost=log_cost)
    curve = scene.marks["runs/0"]
    still_falling = curve.x[curve.y > np.nanmin(curve.y) + 0.01 * scene.box.height]
    assert 0.25 < still_falling.max() / scene.box.right < 0.8
    assert scene.remark.startswith("Much the same") and not len(scene.marks["now"].x)
    assert scene_of("cost", run, log_cost=log_cost, all_epochs=True).box.right > 10_000


def test_a_run_in_batches_is_framed_by_its_fall_and_a_slow_or_diverging_one_is_shown_whole():
    x, noise = np.random.default_rng(0).normal(size=(2, 60))
    problem = problem_of(9 + 3 * x + noise, x=x)
    assert (
        scene_of("cost", trained(problem, 500, 0.02, batch_size=2), problem=problem).box.right < 50
    )
    for rate in (1e-4, 2.01):
        assert scene_of("cost", trained(problem, 500, rate), problem=problem).box.right > 500


def test_the_cost_plots_axes_hold_still_while_a_run_that_can_be_foretold_trains():
    snapshots = (snapshot_showing(CITIES, trained(CITIES, done)) for done in (1, 20, 1000))
    boxes = {
        PLOTS["cost"].scene(replace(one, planned_epochs=1000), Viewport(600, 400)).box
        for one in snapshots
    }
    assert boxes == {untrained("cost", trained(CITIES, 1000)).box}


def test_a_view_eases_to_its_goal_in_small_steps_and_then_rests():
    clock = count(0, 1 / 60)
    easing, goal = Easing(Box(0, 1, 0, 10), lambda: next(clock)), Box(0, 1, 8, 10)
    bottoms = [0] + [easing.towards(goal).bottom for _ in range(70)]
    assert np.diff(bottoms).min() >= 0 and np.diff(bottoms).max() < 1.2
    assert bottoms[-1] == 8 and not easing.is_moving
