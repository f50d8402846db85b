"""Effects, words and lines, against predictions that statsmodels makes row by row."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

from core.descent.settings import Settings
from core.model.spec import NamedModel, Spec
from core.planning import make_plan, take_snapshot
from core.plots.registry import PLOTS
from core.plots.scene import Viewport
from core.problem import pose
from core.project.display import Display
from core.results.answer import answer_of
from core.results.beside import beside_the_data
from core.results.summary import summarise
from core.statistics.effects import effects_by_group, effects_of
from core.statistics.gaps import groups_of
from core.statistics.variables import variables_of
from core.table.formula_edits import AddFormula
from tests.helpers import after, table_of

FORMULAS = {
    "lp": "ln(pay)",
    "square": "age * age",
    "product": "age * rent",
    "ratio": "rent / age",
    "is_b": 'city = "b"',
    "is_c": 'city = "c"',
    "age_if_male": 'age * (sex = "M")',
}


def staff(seed=0, count=90):
    random = np.random.default_rng(seed)
    age, rent = random.integers(20, 65, count), random.uniform(1, 9, count).round(2)
    sex, city = random.choice(["F", "M"], count), random.choice(list("abc"), count)
    pay = 9000 - 4 * (age - 45) ** 2 + 20 * age * (sex == "M") + 700 * (city == "c") + 90 * rent
    columns = {"age": age, "rent": rent, "sex": sex, "city": city, "male": (sex == "M") * 1}
    columns |= {
        "n": random.integers(1, 9, count),
        "pay": pay + random.normal(0, 400, count).round(),
    }
    frame = pd.DataFrame(columns)
    return frame, after(table_of(**frame), *(AddFormula(*one) for one in FORMULAS.items()))


def snapshot_of(table, spec, models=(), **display):
    plan = make_plan(table, spec, Settings())
    shown = Display(layout="analyse", **display)
    return replace(take_snapshot(plan, shown), models=tuple(NamedModel(*one) for one in models))


def scene_of(snapshot, kind="fit"):
    return PLOTS[kind].scene(snapshot, Viewport(600, 400))


def words(table, spec, lead=""):
    return summarise(pose(table, spec), lead, 0.95).text


PEERS = [
    (Spec(("age", "square", "sex"), "pay"), "age + I(age**2) + sex"),
    (Spec(("age", "rent", "ratio", "city"), "pay"), "age + rent + I(rent / age) + city"),
    (
        Spec(
            ("age", "square", "sex", "city"),
            "pay",
            interactions=(("square", "sex"), ("sex", "city")),
        ),
        "age + I(age**2) * sex + sex * city",
    ),
    (
        Spec(
            ("age", "rent", "city"),
            "pay",
            3,
            False,
            interactions=(("age", "rent"), ("rent", "city")),
        ),
        "age * rent + rent * city + I(age**2) + I(age**3) + I(rent**2) + I(rent**3)",
    ),
]


@pytest.mark.parametrize(("spec", "terms"), PEERS)
@pytest.mark.parametrize("by", [None, "sex"])
def test_each_effect_is_a_weighted_mean_of_the_rows_own(spec, terms, by):
    frame, table = staff()
    peer = smf.wls(f"pay ~ {terms}", frame, weights=frame.n).fit(cov_type="HC1", use_t=True)
    problem = pose(table, replace(spec, weights="n", errors="hc1"))
    groups = groups_of(problem, by)[1] if by else None
    weights = frame.n * (frame.sex == "M" if by else 1)

    def design(**changes):
        both = pd.concat([frame, frame.assign(**changes)], ignore_index=True)  # with every level
        return smf.ols(f"pay ~ {terms}", both).exog[len(frame) :]

    for variable in variables_of(problem):
        name = variable.name
        for effect in effects_by_group(problem, variable, groups, 0.95)[-1]:
            if effect.level is None:
                rows = (
                    design(**{name: frame[name] + 1e-4}) - design(**{name: frame[name] - 1e-4})
                ) / 2e-4
            else:
                rows = design(**{name: variable.levels[effect.level]}) - design(
                    **{name: variable.levels[0]}
                )
            test = peer.t_test(np.average(rows, axis=0, weights=weights))
            expected = [test.effect.item(), test.sd.item(), test.conf_int()[0, 0]]
            assert [effect.estimate, effect.std_error, effect.lower] == pytest.approx(
                expected, 1e-6
            )


TWO_WAYS = [
    (Spec(("age", "sex"), "pay", 2), Spec(("age", "square", "sex"), "pay")),
    (
        Spec(("age", "rent"), "pay", interactions=(("age", "rent"),)),
        Spec(("age", "rent", "product"), "pay"),
    ),
    (Spec(("city", "age"), "pay"), Spec(("is_b", "is_c", "age"), "pay")),
    (
        Spec(("sex", "age"), "pay", interactions=(("age", "sex"),)),
        Spec(("sex", "age", "age_if_male"), "pay"),
    ),
]


@given(
    st.integers(0, 999), st.sampled_from(TWO_WAYS), st.sampled_from(["pay", "lp"]), st.booleans()
)
def test_two_ways_of_writing_one_model_give_the_same_words_effects_and_plot(
    seed, specs, y, weighted
):
    _, table = staff(seed)
    first, second = (
        snapshot_of(
            table, replace(spec, y=y, weights="n" if weighted else None), confidence_band=True
        )
        for spec in specs
    )
    one, other = answer_of(first), answer_of(second)
    assert one.summary == other.summary
    for ours, theirs in zip(one.effects + one.groups, other.effects + other.groups, strict=True):
        assert ours.as_text() == theirs.as_text()
    one, other = scene_of(first), scene_of(second)
    assert (one.x.label, one.y.label, one.marks.keys()) == (
        other.x.label,
        other.y.label,
        other.marks.keys(),
    )
    assert np.array(one.observations) == pytest.approx(np.array(other.observations))
    for name, mark in one.marks.items():
        if name.startswith("exact"):
            twin = other.marks[name]
            assert np.interp(twin.x, mark.x, mark.y) == pytest.approx(twin.y)
        elif name.startswith("confidence"):
            assert mark.y == pytest.approx(other.marks[name].y)


@pytest.mark.parametrize("x", [("g", "u"), ("u", "g", "d"), ("d", "u")])
@pytest.mark.parametrize("errors", ["classical", "hc1"])
def test_on_noise_about_one_headline_in_twenty_claims_a_finding(x, errors):
    found = []
    for seed in range(300):
        u, y = np.random.default_rng(seed).normal(size=(2, 100))
        table = table_of(g=[f"D{at % 20}" for at in range(100)], d=np.arange(100) // 50, u=u, y=y)
        summary = summarise(pose(table, Spec(x, "y", errors=errors)), "", 0.95)
        assert summary.is_finding or ("chance" in summary.text and "“D" not in summary.text)
        found.append(summary.is_finding)
    assert 5 <= sum(found) <= 24  # 15 are expected, give or take 4.


def test_a_gap_in_logs_reads_in_per_cent_with_what_was_held_equal():
    frame, table = staff()
    peer = smf.ols("np.log(pay) ~ male + age + rent", frame).fit()
    gap, low, high = 100 * np.expm1([peer.params["male"], *peer.conf_int().loc["male"]])
    assert words(table, Spec(("age", "male", "rent"), "lp"), "male").startswith(
        f"On average, “pay” is {gap:.1f}% higher where “male” is “1” than where it is “0” "
        f"(95% interval +{low:.1f}% to +{high:.1f}%). "
        "This compares rows with the same “age” and “rent”."
    )


def test_the_step_suits_the_column():
    rent = np.array([1000, 2000, 5000, 9000, 20000])
    table = after(
        table_of(rent=rent, pay=rent**3.0, cost=7 - rent / 500),
        AddFormula("lr", "ln(rent)"),
        AddFormula("lp", "ln(pay)"),
    )
    assert "“pay” is 3.03% higher where “rent” is 1% higher" in words(table, Spec(("lr",), "lp"))
    assert "“cost” is 2.000 lower where “rent” is 1,000 higher" in words(
        table, Spec(("rent",), "cost")
    )


@pytest.mark.parametrize(
    ("formula", "term"),
    [("age > 45", "I(1 * (age > 45))"), ("round(age / 2)", "I((age + 1) // 2)")],
)
def test_a_formula_that_only_takes_steps_keeps_its_own_effect(formula, term):
    frame, table = staff()
    problem = pose(AddFormula("step", formula).apply(table), Spec(("age", "step"), "pay"))
    expected = smf.ols(f"pay ~ age + {term}", frame).fit().params[1:]
    assert [one.estimate for one in effects_of(problem, 0.95)] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("formula", "derivative"),
    [
        ("if(age > 45, 2 * age, 0)", lambda age: 2 * (age > 45)),
        ("(age - min(age)) ^ 1.5", lambda age: 1.5 * (age - age.min()) ** 0.5),
        ("sqrt(age - min(age))", lambda age: np.nan * age),
    ],
)
def test_a_jump_or_the_edge_of_a_formula_does_not_blow_the_slope_up(formula, derivative):
    frame, table = staff()
    assert (frame.age == 45).any()
    problem = pose(AddFormula("bent", formula).apply(table), Spec(("age", "bent"), "pay"))
    _, straight, bent = problem.exact.coefficients
    expected = straight + bent * np.mean(derivative(frame.age.to_numpy()))
    assert effects_of(problem, 0.95)[0].estimate == pytest.approx(expected, 1e-3, nan_ok=True)


def test_where_a_mean_line_does_not_exist_the_points_stay_as_observed():
    frame, table = staff()
    table = AddFormula("start", "ln(age - rent * n / 3)").apply(table)
    snapshot = snapshot_of(table, Spec(("age", "rent", "n", "start"), "pay"), confidence_band=True)
    assert scene_of(snapshot).observations[1] == pytest.approx(frame.pay)


@pytest.mark.parametrize("cost", [{"loss": "quantile"}, {"loss": "huber"}, {"penalty": "lasso"}])
def test_any_cost_has_effects_and_names_no_group_without_a_test(cost):
    _, table = staff()
    problem = pose(table, Spec(("city", "age"), "pay", **cost))
    effects, summary = effects_of(problem, 0.95), summarise(problem, "", 0.95)
    assert [one.estimate for one in effects] == pytest.approx(problem.exact.coefficients[1:])
    assert not (summary.is_finding or "“c”" in summary.text or effects[0].has_interval)


def test_the_table_by_group_and_the_gaps_are_in_money_as_if_all_were_men():
    frame, table = staff()
    peer = smf.ols("np.log(pay) ~ age + sex", frame).fit()
    gaps = frame.pay - np.exp(peer.predict(frame.assign(sex="M")))
    snapshot = snapshot_of(table, Spec(("age", "sex"), "lp"), by="city", as_if=("sex", "M"))
    _, gap, ratio = beside_the_data(snapshot.problem, ("sex", "M"))
    assert gap.values == pytest.approx(gaps) and ratio.values == pytest.approx(
        frame.pay / (frame.pay - gaps)
    )
    for row, (city, part) in zip(
        answer_of(snapshot).groups[0].rows, frame.groupby("city"), strict=True
    ):
        below = gaps[part.index][gaps[part.index] < 0]
        figures = [len(part), part.pay.mean(), *part.pay.quantile([0.25, 0.5, 0.75])]
        assert (row[0], row[1:]) == (city, pytest.approx([*figures, len(below), -below.sum()]))


def test_the_line_is_the_mean_prediction_and_each_point_is_off_it_by_its_residual():
    frame, table = staff()
    spec, terms = PEERS[2]
    peer = smf.ols(f"np.log(pay) ~ {terms}", frame).fit()
    scene = scene_of(snapshot_of(table, replace(spec, y="lp")))
    means = [
        peer.predict(frame.assign(age=row.age, sex=row.sex)).mean() for row in frame.itertuples()
    ]
    assert scene.observations[1] == pytest.approx(means + peer.resid)
    line = scene.marks["exact/M"]
    expected = [peer.predict(frame.assign(age=age, sex="M")).mean() for age in line.x[::40]]
    assert line.y[::40] == pytest.approx(expected)
    ticks = scene.y.ticks(400, 12, horizontal=False)
    assert [np.exp(at) for at, _ in ticks] == pytest.approx(
        [float(t.replace(",", "")) for _, t in ticks]
    )


def test_kept_models_stand_beside_this_one_in_both_plots():
    frame, table = staff()
    kept = [("Raw", Spec(("sex",), "pay")), ("Logs", Spec(("age",), "lp"))]
    snapshot = snapshot_of(table, Spec(("age", "sex"), "pay"), kept, draw_models=True)
    line = scene_of(snapshot).marks["models/Logs"]
    assert len(line.x) > 100  # A straight line in logs is a curve here.
    assert line.y == pytest.approx(
        np.exp(np.polyval(np.polyfit(frame.age, np.log(frame.pay), 1), line.x))
    )
    marks, means = scene_of(snapshot, "effects").marks, frame.groupby("sex").pay.mean()
    assert marks["effects/Raw"].x == pytest.approx([means["M"] - means["F"]])
    assert "effects/Logs" not in marks  # Its effects are in per cent.
