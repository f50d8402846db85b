"""Three studies, done in the window from the file to the figure."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.table.formula_edits import AddFormula
from tests.core.results.test_answers import staff
from tests.gui.user import Key


@pytest.fixture
def frame(user, tmp_path):
    frame, _ = staff()
    frame.to_csv(tmp_path / "staff.csv", index=False)
    user.choose("open", tmp_path / "staff.csv")
    user.choose("layout_analyse")
    user.workspace.document.edit("", AddFormula("lp", "ln(pay)"))
    user.settle()
    return frame


def keep(user, name):
    user.show("models").name_box.setText(name)
    user.click("keep_model_button")


def test_the_raw_and_the_adjusted_gap_and_the_cost_of_closing_it(user, frame, tmp_path):
    raw, adjusted = (smf.ols(f"np.log(pay) ~ {x}", frame).fit() for x in ("sex", "sex + age"))
    gaps = [100 * np.expm1(one.params["sex[T.M]"]) for one in (raw, adjusted)]
    shortfalls = (np.exp(adjusted.predict(frame.assign(sex="M"))) - frame.pay).clip(0)
    user.pick("y_box", "lp")
    user.pick("x_box", "sex")
    keep(user, "Raw")
    user.pick_from_menu("add_x_button", "age")
    user.pick("as_if_box", "sex = M")
    user.choose("save", tmp_path / "a.slopelab")
    user.choose("example_classic")
    user.choose("open", tmp_path / "a.slopelab")
    page = user.show("answer")
    assert page.figure.text() == f"+{gaps[1]:.1f}%"
    assert page.models.views[0].sheet.rows[0] == ["sex: M vs F", *map(pytest.approx, gaps)]
    women = page.groups.views[0].sheet.rows[0]
    assert (women[0], women[-1]) == ("F", pytest.approx(shortfalls[frame.sex == "F"].sum()))

    beside = user.find("fitted_columns")
    beside.sort_by(1)
    user.settle()
    for row, modifier in (
        (0, Qt.KeyboardModifier.NoModifier),
        (2, Qt.KeyboardModifier.ShiftModifier),
    ):
        place = beside.visualRect(beside.model().index(row, 1)).center()
        QTest.mouseClick(beside.viewport(), Qt.MouseButton.LeftButton, modifier, place)
    user.settle()
    assert f"Count 3   Sum −{shortfalls.nlargest(3).sum():,.2f}" in user.find("totals_label").text()


def test_each_citys_growth_and_forecast(user, frame):
    peer = smf.ols("np.log(pay) ~ age * city", frame).fit()
    at_70, at_71 = (
        peer.predict(pd.DataFrame({"age": age, "city": list("abc")})) for age in (70, 71)
    )
    user.pick("y_box", "lp")
    user.pick("x_box", "age")
    user.pick_from_menu("add_x_button", "city")
    user.pick_from_menu("add_x_button", "Interaction")
    growth = user.show("answer").groups.views[0].sheet
    assert [row[1] for row in growth.rows] == pytest.approx(100 * np.expm1(at_71 - at_70))
    page = user.show("predict")
    page.entry.setFocus()
    user.type("70; *", Key.Key_Return)
    assert [row[1] for row in page.table.sheet.rows] == pytest.approx(np.exp(at_70))


def test_three_percentile_lines_by_grade_and_each_rows_ratio_to_the_middle_one(user, frame):
    user.pick("y_box", "pay")
    user.pick("x_box", "city")
    user.pick("loss_box", "Quantile")
    for tau in ("0.25", "0.75", "0.5"):
        user.fill("quantile_spinbox", tau)
        keep(user, "")
    user.show("fit")
    user.find("draw_models_toggle").defaultAction().trigger()  # It may be folded into the menu.
    user.settle()
    scene, pay = user.scene("fit"), frame.groupby("city").pay
    assert [key.text for key in scene.legend] == ["P50", "P25", "P75"]
    expected = pay.apply(np.quantile, 0.75, method="averaged_inverted_cdf")
    assert scene.marks["models/P75"].y[::3] == pytest.approx(expected)
    ratios = user.find("fitted_columns").cells.columns[2].values
    assert ratios == pytest.approx(frame.pay / pay.transform("median"))


def test_y_is_in_view_when_a_wide_file_opens(user, tmp_path):
    columns = {f"question {at}": np.arange(9) * at % 7 for at in range(40)}
    pd.DataFrame(columns | {"salary": np.arange(9) ** 2}).to_csv(tmp_path / "w.csv", index=False)
    user.choose("open", tmp_path / "w.csv")
    view = user.find("data_table")
    assert view.viewport().rect().contains(view.visualRect(view.model().index(0, 40)).center())
    assert view.columnViewportPosition(view.columnAt(0)) == 0  # No column is cut on the left.
    for _ in range(2):  # Analyse puts its own columns beside the table.
        user.choose("layout_analyse")
        user.settle()
        assert view.viewport().rect().contains(view.visualRect(view.model().index(0, 40)))
        user.choose("layout_train")
        view.horizontalScrollBar().setValue(0)
