from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from core.errors import UserError
from core.formatting import number
from core.model.spec import NamedModel, Spec
from core.problem import pose
from core.results.findings import diagnosis_lines, findings
from core.results.models import compare_models, models_sheet
from core.results.predictions import prediction_sheet
from core.statistics.diagnostics import diagnose
from core.statistics.prediction import predict
from core.table.formula_edits import AddFormula
from tests.helpers import table_of

SPEC = Spec(("years", "sex"), "pay")


def staff(seed=1, count=200):
    random = np.random.default_rng(seed)
    years, sex = random.uniform(0, 30, count).round(1), random.choice(["F", "M"], count)
    pay = 80_000 + 1_500 * years + 14_000 * (sex == "M") + random.normal(0, 9_000, count)
    return pd.DataFrame({"years": years, "sex": sex, "pay": pay.round()})


def logged(frame):
    return AddFormula("lp", "ln(pay)").apply(table_of(**frame))


def test_with_ln_of_pay_predictions_read_in_money():
    peer = smf.ols("np.log(pay) ~ years + sex", frame := staff()).fit()
    problem = pose(logged(frame), replace(SPEC, y="lp"))
    sheet = prediction_sheet(problem, predict(problem, "10; F", 0.95))
    ends = (
        peer.get_prediction(pd.DataFrame({"years": [10], "sex": ["F"]}))
        .summary_frame()
        .drop(columns="mean_se")
    )
    assert sheet.rows[0][1:] == pytest.approx(np.exp(ends.iloc[0].to_numpy()))
    assert "a geometric mean of “pay”" in sheet.note


def test_a_bad_line_of_values_spoils_only_itself():
    problem = pose(table_of(x=[1, 2, 3, 4], g=list("AABB"), y=[2, 4, 7, 9]), Spec(("x", "g"), "y"))
    sheet = prediction_sheet(problem, predict(problem, "1;A\noops;A\n2;Z\n3\n1e300;A\n9;B", 0.95))
    assert [row[1] for row in sheet.rows] == [pytest.approx(2), *[None] * 4, pytest.approx(19)]
    assert "Prediction 2: “oops” is not a number" in sheet.note
    assert sheet.rows[5][0] == "9; B †"
    with pytest.raises(UserError, match="oops"):
        predict(problem, "oops;A", 0.95)


def fixed(problem, fix):
    table = fix.edit.apply(problem.table) if fix.edit else problem.table
    return pose(table, replace(problem.spec, **fix.model_changes))


def test_a_salary_with_a_digit_missing_is_named_and_can_be_left_out():
    frame = staff()
    frame.loc[41, "pay"] = 12_900
    problem = pose(table_of(**frame), SPEC)
    (finding,) = findings(diagnose(problem))
    distance = (
        smf.ols("pay ~ years + sex", frame).fit().get_influence().resid_studentized_internal[41]
    )
    assert "row 42 has pay = 12,900" in finding.text and number(distance, 2) in finding.text
    assert not findings(diagnose(fixed(problem, finding.fixes[0])))


def test_a_fan_is_named_and_each_remedy_answers_it():
    random = np.random.default_rng(1)
    years = random.uniform(0, 30, 300)
    pay = np.exp(10 + 0.04 * years + random.uniform(-0.4, 0.4, 300))
    problem = pose(table_of(years=years, pay=pay), Spec(("years",), "pay", 2))
    (finding,) = [one for one in findings(diagnose(problem)) if "Unequal spread" in one.text]
    robust, logarithm = (fixed(problem, fix) for fix in finding.fixes)
    assert "allow for it" in diagnosis_lines(diagnose(robust))[-1]
    assert (logarithm.spec.y, findings(diagnose(logarithm))) == ("ln(pay)", [])


def test_curvature_is_named_with_its_column_and_a_higher_degree_removes_it():
    frame = staff()
    frame["pay"] -= 100 * (frame.years - 15) ** 2
    frame["rent"] = np.random.default_rng(5).normal(size=len(frame))
    problem = pose(table_of(**frame), Spec(("rent", "years", "sex"), "pay"))
    (finding,) = findings(diagnose(problem))
    mended = fixed(problem, finding.fixes[0])
    assert "bend along “years”" in finding.text
    assert ("years²" in mended.basis.names, findings(diagnose(mended))) == (True, [])


def test_sound_data_seldom_raises_a_finding():
    raised = [
        bool(findings(diagnose(pose(table_of(**staff(seed, 80)), SPEC)))) for seed in range(60)
    ]
    assert sum(raised) <= 8  # The checks' chances add up to 7%.


def test_models_stand_side_by_side_with_aic_and_an_f_test_where_they_nest():
    frame = staff()
    small, large = (
        smf.ols(f, frame).fit() for f in ("pay ~ years", "pay ~ I(years**2) + years * sex")
    )
    wide = Spec(("sex", "years"), "pay", 2, interactions=(("years", "sex"),))
    specs = {"A": Spec(("years",), "pay"), "B": wide, "C": replace(SPEC, y="lp")}
    models = [NamedModel(*pair) for pair in {**specs, "D": Spec(("gone",), "pay")}.items()]
    sheet = models_sheet(compare_models(pose(logged(frame), SPEC), models))
    rows = {row[0]: row[1:] for row in sheet.rows}
    f_value, p_value, _ = large.compare_f_test(small)
    assert sheet.header == ["", "A", "B", "C"]
    assert (rows["F"], rows["p"][1]) == (["", pytest.approx(f_value), ""], pytest.approx(p_value))
    assert rows["AIC"][:2] == pytest.approx([small.aic + 2, large.aic + 2])  # R counts σ too.
    assert rows["years"][0] == pytest.approx(small.params["years"])
    assert f"({small.bse['years']:.0f})" in sheet.as_text()
    assert "different y" in sheet.note and "no longer has the column “gone”" in sheet.note


def test_models_on_different_rows_say_so_and_are_not_tested():
    frame = staff()
    frame.loc[3, "sex"] = ""
    models = [NamedModel("A", Spec(("years",), "pay")), NamedModel("B", SPEC)]
    sheet = models_sheet(compare_models(pose(table_of(**frame), SPEC), models))
    assert "different rows" in sheet.note and "F" not in [row[0] for row in sheet.rows]


def test_predict_takes_the_columns_that_formulas_draw_on():
    frame = staff()
    table = table_of(**frame)
    formulas = {
        "log": "ln(years + 1)",
        "far": "(log - mean(log))^2",
        "band": 'if(years > 9, "b", "a")',
    }
    for name, formula in formulas.items():
        table = AddFormula(name, formula).apply(table)
    problem = pose(table, Spec(("log", "sex", "far", "band"), "pay"))
    found = predict(problem, "12; f\n-5; M\n3; M", 0.95)

    terms = "np.log1p(years) + I(np.log1p(years)**2) + sex + I(years > 9)"
    new = pd.DataFrame({"years": [12, 3], "sex": ["F", "M"]})
    assert found.fitted == pytest.approx(smf.ols(f"pay ~ {terms}", frame).fit().predict(new))
    assert "“ln(years + 1)” is undefined" in found.complaints[1]


def test_a_star_stands_for_every_level():
    peer = smf.ols("pay ~ years + sex", frame := staff()).fit()
    found = predict(pose(table_of(**frame), SPEC), "3; *\n4; M", 0.95)
    new = pd.DataFrame({"years": [3, 3, 4], "sex": list("FMM")})
    assert found.entries == [["3", "F"], ["3", "M"], ["4", "M"]]
    assert found.fitted == pytest.approx(peer.predict(new))
