"""The model's controls, each against statsmodels or scikit-learn."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from sklearn.linear_model import Ridge

from tests.gui.user import LEFT, read_number
from tests.helpers import CITY_X, CITY_Y


@pytest.fixture
def staff(user, tmp_path):
    random = np.random.default_rng(1)
    years, grade = random.uniform(0, 30, 60).round(1), random.choice(["A", "B", "C"], 60)
    pay = (50 + 2 * years + 9 * (grade == "C") + random.normal(0, 1 + years / 5)).round(2)
    table = pd.DataFrame(
        {"years": years, "grade": grade, "heads": random.integers(1, 9, 60), "pay": pay}
    )
    table.to_csv(tmp_path / "staff.csv", index=False)
    user.choose("open", tmp_path / "staff.csv")
    user.choose("layout_analyse")
    user.pick("y_box", "pay")
    user.pick("x_box", "years")
    return table


def coefficient_table(user):
    sheet = user.show("statistics").sheets.views[0].sheet
    return {name: dict(zip(sheet.header[1:], rest, strict=True)) for name, *rest in sheet.rows}


def test_terms_weights_and_robust_errors_give_statsmodels_table(user, staff):
    user.pick_from_menu("add_x_button", "grade")
    user.pick("x_form_box", "degree 2")
    user.pick("x2_form_box", "vs B")
    user.pick_from_menu("add_x_button", "Interaction")
    user.pick("weights_box", "heads")
    user.pick("errors_box", "Robust, HC3")
    grade = "C(grade, Treatment('B'))"
    expected = smf.wls(f"pay ~ years * {grade} + I(years**2)", staff, weights=staff.heads).fit(
        cov_type="HC3", use_t=True
    )
    shown = coefficient_table(user)
    assert len(shown) == len(expected.params)
    for ours, theirs in {
        "years²": "I(years ** 2)",
        "grade = C": f"{grade}[T.C]",
        "years × grade = A": f"years:{grade}[T.A]",
    }.items():
        figures = [shown[ours][name] for name in ("Estimate", "Std. error", "Lower 95%")]
        wanted = [expected.params[theirs], expected.bse[theirs], expected.conf_int()[0][theirs]]
        assert figures == pytest.approx(wanted)


def test_the_result_in_words_leads_with_the_chosen_x(user, staff):
    user.pick_from_menu("add_x_button", "heads")
    page = user.show("answer")
    assert "where “years” is 1 higher" in page.sentences.text()
    user.pick("lead_box", "heads")
    assert "where “heads” is 1 higher" in page.sentences.text()


def test_a_reference_level_that_is_gone_can_be_given_up(user, staff):
    user.pick_from_menu("add_x_button", "grade")
    user.workspace.analysis.set_spec(references=(("grade", "Z"),))
    user.settle()
    assert "in no row" in user.verdict
    user.pick("x2_form_box", "vs B")
    assert {"grade = A", "grade = C"} < set(coefficient_table(user))
    user.workspace.analysis.set_spec(references=(("grade", "Z"),))
    user.settle()
    user.choose("projector")  # As after opening a project, the new views have seen no fit.
    user.pick("x2_form_box", "vs the first")
    assert {"grade = B", "grade = C"} < set(coefficient_table(user))


def test_the_curve_follows_the_strength_slider_while_it_is_held(user, staff):
    user.pick("penalty_box", "Ridge")
    user.show("fit")
    slider, slopes = user.find("strength_slider").slider, []
    QTest.mousePress(slider, LEFT, pos=QPoint(10, 5))
    for share in (0.3, 0.6, 0.9):
        QTest.mouseMove(slider, QPoint(int(share * slider.width()), 5))
        user.settle()
        scaled = (staff[["years"]] - staff.years.mean()) / staff.years.std(ddof=0)
        ridge = Ridge(user.find("strength_slider").box.value()).fit(scaled, staff.pay)
        slopes.append(read_number(user.find("headline").equation.split()[2]))
        assert slopes[-1] == pytest.approx(ridge.coef_[0] / staff.years.std(ddof=0), rel=1e-3)
    QTest.mouseRelease(slider, LEFT)
    assert slopes[0] > slopes[1] > 2 * slopes[2]
    sheet = user.show("statistics").sheets.views[0].sheet
    assert "p" not in sheet.header and "tests and intervals do not apply" in sheet.note


def test_a_control_shows_only_when_it_applies(user):
    def on_show():
        names = ("seed_spinbox", "momentum_spinbox", "strength_slider", "delta_spinbox")
        return {name for name in (*names, "split_seed_spinbox") if user.find(name).isVisible()}

    user.click("options_button")
    user.click("more_options_button")
    assert on_show() == set()
    user.fill("batch_spinbox", "2")
    user.pick("optimizer_box", "Momentum")
    user.pick("loss_box", "Huber")
    assert on_show() == {"seed_spinbox", "momentum_spinbox", "delta_spinbox"}
    user.pick("penalty_box", "Lasso")
    user.fill("validation_spinbox", "20")
    assert on_show() == {"seed_spinbox", "delta_spinbox", "strength_slider", "split_seed_spinbox"}
    optimizers = user.find("optimizer_box")
    assert optimizers.currentIndex() == 0
    assert not optimizers.model().item(optimizers.findText("Adam")).isEnabled()


def test_folding_the_options_hides_no_choice(user):
    user.fill("degree_spinbox", "2")
    user.pick("optimizer_box", "Adam")
    user.click("more_options_button")
    user.click("options_button")
    assert user.find("degree_spinbox").isVisible() and not user.find("loss_box").isVisible()
    assert user.find("options_label").text() == "Adam"


def test_the_sliders_set_the_line_by_hand_and_its_errors_are_measured(user):
    user.click("hand_toggle")
    user.fill(user.find("slope_slider").box, "0.5")
    user.fill(user.find("intercept_slider").box, "1.2")
    errors = 0.5 * np.array(CITY_X) + 1.2 - CITY_Y
    mse, mae = np.mean(errors**2), np.mean(np.abs(errors))
    shown = [read_number(text) for text in user.find("error_sizes_label").text().split()[2::3]]
    assert shown == pytest.approx([mse, mse**0.5, mae], rel=5e-3)
    user.find("slope_slider").slider.setValue(250)
    user.settle()
    assert user.find("headline").equation.startswith("ŷ = −0.76")


def test_hidden_answers_are_in_no_panel_until_asked_for(user):
    user.choose("hide_answers")
    assert "115" not in user.verdict and user.find("limit_label").text() == ""
    user.fill("iterations_spinbox", "3")
    user.click("train_button")
    for page in ("results", "step", "runs", "statistics", "predict"):
        user.show(page)
        assert not [text for text in user.texts() if "0.788" in text or "112" in text], page
    user.click(user.show("statistics").reveal_button)
    assert [text for text in user.texts() if "0.788" in text]
