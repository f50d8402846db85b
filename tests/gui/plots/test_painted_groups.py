"""The fit plot of a model with groups, further terms, held-out rows or batches."""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from core.model.spec import Spec
from core.plots.registry import PLOTS
from core.plots.scene import Viewport
from core.problem import pose
from core.project import Display
from tests.helpers import snapshot_showing, table_of, trained

STAFF = {
    "years": [1, 3, 5, 8, 10, 2, 4, 6, 9, 11, 7, 12],
    "grade": [2, 1, 4, 3, 6, 1, 3, 2, 5, 4, 6, 5],
    "team": list("AAAAABBBBBBB"),
    "site": list("NSNNSNNSNNSN"),
    "pay": [30, 33, 45, 47, 61, 41, 52, 55, 77, 79, 73, 88],
}
FRAME = pd.DataFrame(STAFF)
SPEC = Spec(("years", "grade", "team", "site"), "pay", interactions=(("years", "team"),))
MODEL = smf.ols("pay ~ years * team + grade + site", FRAME).fit()


def study(spec=SPEC, columns=STAFF, epoch=0, settings=None, **display):
    problem = pose(table_of(**columns), spec)
    run = trained(problem, 3, **settings or {})
    return snapshot_showing(problem, run, (), Display(**{"layout": "analyse"} | display), epoch)


def mean_prediction(**given):
    rows = pd.DataFrame(given).to_dict("records")
    return np.array([MODEL.predict(FRAME.assign(**row)).mean() for row in rows])


def test_each_group_has_its_own_line_and_its_points_adjusted_for_the_rest(paint):
    picture, years = paint("fit", study()), np.linspace(2.3, 9.7, 9)
    for team, colour in (("A", "group0"), ("B", "group1")):
        rows = FRAME[FRAME.team == team]
        adjusted = mean_prediction(years=rows.years, team=team) + MODEL.resid[rows.index]
        assert picture.has(colour, rows.years, adjusted).all()
        assert picture.has(colour, years, mean_prediction(years=years, team=team), reach=4).all()
    assert not picture.mask("accent").any()  # Analyse leaves the descent out.
    keys = [key.in_full for key in picture.scene.legend]
    assert keys == ["A", "B", "Points adjusted for other x's: grade, site"]


def test_y_can_be_plotted_against_another_x_and_coloured_by_another_column(paint):
    picture, grades = paint("fit", study(against="grade", colour_by="site")), np.arange(2.5, 5)
    assert picture.has("group1", grades, mean_prediction(grade=grades, site="S"), reach=6).all()


def test_with_the_answers_hidden_the_points_are_as_the_table_has_them(paint):
    assert paint("fit", study(hide_answers=True)).scene.observations[1].tolist() == STAFF["pay"]


def test_against_a_text_column_each_level_has_a_step_at_its_prediction(paint):
    picture = paint("fit", study(against="team", colour_by=""))
    assert picture.has("accent", [-0.38, 1.38], mean_prediction(team=["A", "B"])).all()
    assert picture.scene.x.ticks(400, 12, horizontal=True) == [(0, "A"), (1, "B")]
    x, y = picture.scene.observations
    assert picture.has("point", x, y).all() and x.round().tolist() == [0] * 5 + [1] * 7


def test_observed_against_fitted_stays_available(paint):
    assert (
        paint("fit", study(against_fitted=True)).has("point", MODEL.fittedvalues, FRAME.pay).all()
    )


def test_in_a_large_table_each_group_shades_its_own_part(paint):
    x = np.random.default_rng(0).uniform(0, 10, 30_000)
    is_b = np.arange(len(x)) % 3 == 0
    columns = {"x": x, "team": np.where(is_b, "B", "A"), "y": 10 * is_b + 2 * (x * 977 % 1)}
    picture = paint("fit", study(Spec(("x", "team"), "y"), columns))
    (red, green, _), (more_red, less_green, _) = (picture.colour_at(4.5, y) for y in (0.4, 10.4))
    assert green > red + 20 and more_red > less_green + 20


def test_fifty_groups_all_differ_even_without_colour():
    columns = {"x": np.arange(150) % 7, "city": [f"c{at % 50}" for at in range(150)]}
    snapshot = study(Spec(("x", "city"), "y"), columns | {"y": np.arange(150) ** 0.5})
    scene = PLOTS["fit"].scene(snapshot, Viewport(600, 400))
    samples = [[scene.marks[name] for name in key.marks] for key in scene.legend]
    assert len({(points.symbol, line.dash, line.colour) for points, line in samples}) == 50
    assert len({(points.symbol, line.dash) for points, line in samples[:35]}) == 35


def test_held_out_rows_are_hollow(paint):
    picture = paint("fit", study(Spec(("years",), "pay", validation=0.25)))
    order = np.random.default_rng(0).permutation(12)
    held_out, fitted = FRAME.iloc[order[:3]], FRAME.iloc[order[3:]]
    assert picture.has("point", fitted.years, fitted.pay, reach=1).all()
    assert picture.has("point", held_out.years, held_out.pay, reach=5, tolerance=45).all()
    assert not picture.has("point", held_out.years, held_out.pay, reach=1).any()


def test_the_held_out_cost_is_drawn_beside_the_training_cost(paint):
    snapshot = study(
        Spec(("years",), "pay", validation=0.25), epoch=3, layout="train", log_cost=False
    )
    picture, order = paint("cost", snapshot), np.random.default_rng(0).permutation(12)
    x, y = (FRAME[name].to_numpy(float)[order] for name in ("years", "pay"))
    terms, weights = np.column_stack([x**0, (x - x[3:].mean()) / x[3:].std()]), np.zeros(2)
    for epoch in range(4):
        errors = terms @ weights - y
        assert picture.has_dashes("ink", epoch, np.mean(errors[:3] ** 2) / 2)
        assert picture.has("accent", epoch, np.mean(errors[3:] ** 2) / 2, reach=4).all()
        weights -= 0.1 * terms[3:].T @ errors[3:] / 9
    assert picture.scene.legend[1].in_full == f"Held out: {np.mean(errors[:3] ** 2) / 2:,.4g}"


def test_the_rows_of_the_next_batch_are_lit(paint):
    snapshot = study(Spec(("years",), "pay"), epoch=1, settings={"batch_size": 4}, layout="train")
    picture = paint("fit", snapshot)
    lit = picture.has("selected", FRAME.years, FRAME.pay, reach=8, opacity=0.55, tolerance=12)
    assert np.flatnonzero(lit).tolist() == sorted(snapshot.next_batch) and lit.sum() == 4


def test_the_descent_has_a_line_for_each_group_in_the_runs_colour(paint):
    snapshot = study(layout="train")
    start = tuple(snapshot.problem.exact.coefficients * 0.8)
    picture = paint("fit", study(layout="train", settings={"start": start}))
    years = np.linspace(4, 9, 4)
    for team in "AB":
        assert picture.has(
            "accent", years, 0.8 * mean_prediction(years=years, team=team), tolerance=50
        ).all()
