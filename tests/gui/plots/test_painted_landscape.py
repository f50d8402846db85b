"""The pictures of the cost, and of the fit as the degree or λ changes."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

from core.errors import UserError
from core.model.spec import Spec
from core.plots.registry import PLOTS
from core.plots.scene import Viewport
from core.problem import pose
from core.project import Display
from tests.gui.plots.test_painted import OLS, X, Y, Z, at_epoch
from tests.helpers import problem_of, snapshot_showing, table_of, textbook, trained

SCALED = (X - X.mean()) / X.std()


def modelled(x=("x",), columns=None, display=None, **model):
    problem = pose(table_of(**columns or {"x": X, "z": Z, "y": Y}), Spec(x, "y", **model))
    return snapshot_showing(problem, trained(problem, 5), (), display, 0)


def squares(intercept, slope, x=X):
    return np.mean((intercept + slope * x - Y) ** 2) / 2


def huber(intercept, slope):
    errors = np.abs(intercept + slope * SCALED - Y)
    return np.mean(np.where(errors <= 1, errors**2 / 2, errors - 1 / 2))


@pytest.mark.parametrize(
    ("model", "cost"),
    [
        ({}, lambda b, a: squares(b, a, SCALED)),
        ({"penalty": "ridge", "strength": 9}, lambda b, a: squares(b, a, SCALED) + 9 * a**2 / 14),
        ({"penalty": "lasso", "strength": 2}, lambda b, a: squares(b, a, SCALED) + 2 * abs(a)),
        ({"loss": "huber", "loss_parameters": (("delta", 1.0),)}, huber),
    ],
    ids=["squares", "ridge", "lasso", "huber"],
)
def test_each_contour_of_any_cost_has_the_value_written_on_it(paint, model, cost):
    picture = paint("surface", modelled(**model))
    labels = picture.scene.marks["values"].labels
    assert len(labels) >= 6
    for text, intercept, slope, _ in labels:
        assert cost(intercept, slope) == pytest.approx(float(text), rel=0.01)
        assert picture.has("ink", intercept, slope, reach=6, tolerance=60).all()
    ring, box = picture.scene.marks["contours/4"], picture.scene.box
    costs = [cost(b, a) for b, a in zip(ring.x, ring.y, strict=True) if box.holds(b, a)]
    assert costs == pytest.approx([costs[0]] * len(costs), rel=0.01)


def test_the_arrow_points_against_the_gradient(paint):
    picture = paint("surface", at_epoch(0))
    downhill = np.array([Y.mean(), (X * Y).mean()])
    x, y = np.outer(0.004 * downhill, [0.6, 1])
    assert picture.has("bad", x, y, tolerance=60).all()
    assert not picture.has("bad", -x, -y, tolerance=60).any()
    assert not picture.has("bad", y, x, tolerance=60).any()


def test_every_update_of_an_epoch_in_batches_is_on_the_path_and_the_cost_curve(paint):
    problem = problem_of(Y, x=X)
    run = trained(problem, 1, 0.02, scale=False, batch_size=1)
    order = snapshot_showing(problem, run, epoch=0).updates.order
    steps = np.array(
        [textbook([X], Y, 0.02, 1, batches=lambda _, k=k: order[:k, None])[0] for k in range(1, 8)]
    )
    snapshot = snapshot_showing(problem, run, display=Display(log_cost=False))
    assert paint("surface", snapshot).has("accent", *steps.T, reach=6).all()
    assert (
        paint("cost", snapshot)
        .has("accent", np.arange(1, 8) / 7, [squares(*step) for step in steps])
        .all()
    )


def test_the_profile_has_the_parabola_the_tangent_and_the_steps_across_it(paint):
    problem = problem_of(Y, intercept=False, x=X)
    picture = paint("profile", at_epoch(2, problem, rate=0.07))
    slopes = np.linspace(0.1, 2.4, 9)
    assert picture.has_dashes("point", slopes[::8], [squares(0, a) for a in slopes[::8]])
    first, second = (textbook([X], Y, 0.07, epochs, intercept=False) for epochs in (1, 2))
    ((far,), far_cost), ((near,), near_cost) = first, second
    assert near < X @ Y / (X @ X) < far
    assert picture.has(
        "accent", [far, (far + near) / 2], [far_cost, (far_cost + near_cost) / 2]
    ).all()
    gradient = np.mean((near * X - Y) * X)
    assert picture.has("bad", near - 0.4, near_cost - 0.4 * gradient, tolerance=60).all()
    assert picture.scene.legend[-1].text == f"∂J/∂a = −{-gradient:.3g}"


def test_with_two_coefficients_the_profile_passes_through_the_current_point(paint):
    picture = paint("profile", at_epoch(3, profile_term=0))
    (intercept, slope), cost = textbook([X], Y, 0.01, 3)
    intercepts = np.array([-3, 3, 5])
    assert picture.has("accent", intercept, cost).all()
    assert picture.has_dashes("point", intercepts, [squares(b, slope) for b in intercepts])
    assert picture.has_dashes("muted", intercepts, [squares(b, OLS.params[1]) for b in intercepts])


def centre(mask):
    rows, columns = np.nonzero(mask)
    return np.array([columns.mean(), -rows.mean()])


def test_the_bowl_from_the_side_has_each_step_as_high_as_its_cost(paint):
    weights = np.array([Y.mean(), np.mean(SCALED * Y)]) * (1 - 0.7 ** np.arange(5))[:, None]
    costs = np.array([squares(b, a, SCALED) for b, a in weights])
    places = []
    for epoch in range(5):
        picture = paint("bowl", at_epoch(epoch, rate=0.3, scale=True, bowl_angles=(0, 0)))
        (x,), (y,) = picture.scene.marks["now"].x, picture.scene.marks["now"].y
        assert picture.has("accent", x, y, reach=1).all()
        places.append(picture.pixel(x, y))
    across, down = np.transpose(places)
    assert np.corrcoef(across, weights[:, 0])[0, 1] == pytest.approx(1)
    assert np.corrcoef(down, costs)[0, 1] == pytest.approx(-1, abs=1e-4)


@pytest.mark.parametrize("turn", [0, 90, 200])
def test_the_bowl_from_above_is_the_plane_of_the_weights_turned(paint, turn):
    picture = paint("bowl", at_epoch(0, rate=0.3, scale=True, bowl_angles=(turn, 90)))
    star = picture.scene.marks["minimum"]
    assert picture.has("ink", star.x, star.y, reach=1).all()
    way = picture.pixel(star.x[0], star.y[0]) * [1, -1] - centre(
        picture.mask("accent", tolerance=4)
    )
    expected = np.degrees(np.arctan2(np.mean(SCALED * Y), Y.mean())) + turn
    assert np.degrees(np.arctan2(way[1], way[0])) % 360 == pytest.approx(expected, abs=2)
    assert picture.colour_at(star.x[0] + 0.06, star.y[0] + 0.06).sum() < 700  # the shaded surface


def test_scaling_shows_the_valley_as_narrow_as_it_is_beside_the_round_bowl(paint):
    picture = paint("scaling", at_epoch(3, scale=True))
    terms = np.column_stack([X**0, X])
    narrowness = np.linalg.cond(terms)
    texts = [label.text for label in picture.scene.marks["names"].labels]
    assert texts == ["Unscaled", f"{narrowness:.2g}× as long as wide", "Scaled", "round"]
    for part, ratio in (("unscaled", narrowness), ("scaled", 1)):
        ring, star = (
            picture.scene.marks[name] for name in (f"contours/{part} 7", f"minimum/{part}")
        )
        assert picture.has("ink", star.x, star.y, reach=1).all()
        pixels = np.array([picture.pixel(*corner) for corner in zip(ring.x, ring.y, strict=True)])
        radii = np.hypot(*(pixels - picture.pixel(star.x[0], star.y[0])).T)
        assert radii.max() / radii.min() == pytest.approx(ratio, rel=0.03)
    assert centre(picture.mask("accent"))[0] > picture.pixels.shape[1] / 2


def test_both_errors_are_drawn_against_the_degree(paint):
    x = np.linspace(0, 6, 30)
    y = np.sin(x) + np.random.default_rng(1).normal(0, 0.3, 30)
    picture = paint("validation", modelled(columns={"x": x, "y": y}, validation=0.4, degree=2))
    held_out, fitted = np.split(np.random.default_rng(0).permutation(30), [12])
    for degree in (1, 2, 4, 6):
        errors = np.polyval(np.polyfit(x[fitted], y[fitted], degree), x) - y
        assert picture.has("point", degree, np.sqrt(np.mean(errors[fitted] ** 2))).all()
        assert picture.has(
            "selected", degree, np.sqrt(np.mean(errors[held_out] ** 2)), reach=5, tolerance=60
        ).all()
    assert picture.has_dashes("muted", 2, 0.05) and not picture.has_dashes("muted", 3, 0.05)


@pytest.mark.parametrize(("penalty", "peer"), [("ridge", Ridge), ("lasso", Lasso)])
def test_the_coefficients_paths_agree_with_scikit_learn(paint, penalty, peer):
    picture = paint("paths", modelled(("x", "z"), penalty=penalty))
    terms = np.column_stack([SCALED, (Z - Z.mean()) / Z.std()])
    for strength in (0.1, 0.5, 2):
        weights = peer(strength, tol=1e-10).fit(terms, Y).coef_
        assert picture.has("group0", np.log10(strength), weights[0], reach=3, tolerance=50).all()
        assert picture.has("group1", np.log10(strength), weights[1], reach=6, tolerance=50).all()


def test_no_plot_gives_the_answer_away_while_it_is_hidden():
    def scenes(**display):
        display = Display(confidence_band=True, residuals=True, **display)
        snapshot = modelled(validation=0.2, display=display)
        kinds = ("fit", "cost", "surface", "bowl", "profile", "scaling", "validation")
        return [PLOTS[kind].scene(snapshot, Viewport(600, 400)) for kind in kinds]

    def answers(scene):
        labels = [one.text for mark in scene.marks.values() for one in getattr(mark, "labels", ())]
        words = " ".join([*scene.marks, *labels, *(key.in_full for key in scene.legend)]).lower()
        return [word for word in ("exact", "minimum", "best", "band") if word in words]

    assert all(map(answers, scenes()))
    assert not any(map(answers, scenes(hide_answers=True)))
    for kind in ("residuals", "qq", "influence", "paths"):
        with pytest.raises(UserError, match="hidden"):
            hidden = modelled(penalty="ridge", display=Display(hide_answers=True))
            PLOTS[kind].scene(hidden, Viewport(600, 400))


def test_the_bowl_is_darkest_along_the_floor_of_its_valley(paint):
    picture = paint("bowl", at_epoch(0, bowl_angles=(0, 90)))
    star = picture.scene.marks["minimum"]
    flattest, steepest = np.linalg.eigh([[1, X.mean()], [X.mean(), (X**2).mean()]])[1].T

    def lightness(direction):
        places = np.outer([-0.8, -0.7, -0.6, 0.5, 0.6, 0.7], direction) + np.append(star.x, star.y)
        return np.median([picture.colour_at(x, y).sum() for x, y in places])

    assert lightness(flattest) < lightness(steepest) - 20
