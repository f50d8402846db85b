"""The analyst's tabs: kept models, the diagnostics' remedies, predictions, and copying tables."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from core.table.formula_edits import AddFormula
from gui.table.value_ticks import ValueTicks
from tests.gui.test_columns import entry, heading_menu, open_csv
from tests.gui.user import Key
from tests.helpers import CITY_X, CITY_Y


def open_points(user, tmp_path, x, y):
    open_csv(user, tmp_path, "x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))


def test_kept_models_stand_side_by_side_follow_a_rename_and_are_saved(user, tmp_path, is_slow):
    page = user.show("models")
    user.fill("model_name", "Line")
    user.workspace.analysis.set_spec(degree=2)
    user.settle()
    assert page.table.sheet.header == ["", "Line", "Not kept yet"]
    user.click("keep_model_button")
    user.pick_cell(0, 1)
    user.choose("rename_column")
    user.type("Coder", Key.Key_Return)
    user.choose("save", tmp_path / "a.slopelab")
    user.choose("new")
    user.choose("open", tmp_path / "a.slopelab")

    sheet = user.show("models").table.sheet
    rows = {name: cells for name, *cells in sheet.rows}
    line, curve = (sm.OLS(CITY_Y, np.vander(CITY_X, size)).fit() for size in (2, 3))
    assert sheet.header == ["", "Line", "Model 2"]
    assert rows["Coder"] == pytest.approx([line.params[0], curve.params[1]])
    assert rows["F"][1] == pytest.approx(curve.compare_f_test(line)[0])


def test_a_kept_model_can_be_used_again_and_its_removal_undone(user):
    page = user.show("models")
    user.click("keep_model_button")
    assert user.workspace.is_modified
    user.workspace.analysis.set_spec(degree=2)
    (menu := page.menu_button.menu()).aboutToShow.emit()
    entry(menu, "Model 1", "Use this model").trigger()
    entry(menu, "Model 1", "Remove").trigger()
    user.settle()
    assert (user.workspace.analysis.spec.degree, page.table.sheet.header[1]) == (1, "Not kept yet")
    user.click(user.central.notice.buttons[0])
    assert page.table.sheet.header == ["", "Model 1"]


def test_a_mistyped_salary_is_named_shown_and_left_out(user, tmp_path):
    x = np.arange(60)
    y = 100_000 + 900 * x + np.random.default_rng(0).normal(0, 4000, 60).round()
    y[31] /= 10
    open_points(user, tmp_path, x, y)
    user.show("statistics")
    assert "far from row 32: see Diagnostics" in user.verdict
    bar = user.show("diagnostics").advice
    assert "Outlier: row 32" in bar.label.text()
    user.click(bar.buttons[1])
    assert user.find("data_table").place == (31, 1)
    user.click(bar.buttons[0])
    assert np.flatnonzero(~user.table.included).tolist() == [31]
    assert user.verdict == "The exact fit to 59 rows."


def test_a_fan_of_residuals_is_mended_by_a_logarithm_in_one_click(user, tmp_path, is_slow):
    x = np.linspace(0, 10, 300)
    y = np.exp(1 + 0.2 * x + np.random.default_rng(1).normal(0, 0.2, 300))
    open_points(user, tmp_path, x, y)
    bar = user.show("diagnostics").advice
    for _ in bar.remarks:
        if not bar.label.text().startswith("Unequal spread"):
            user.click(bar.next_button)
    assert bar.buttons[1].text() == "Fit ln(y)"
    user.click(bar.buttons[1])
    exact = user.workspace.analysis.problem.exact
    assert exact.coefficients == pytest.approx(np.polyfit(x, np.log(y), 1)[::-1])
    assert "nothing else amiss" in bar.label.text()


def test_one_bad_line_of_predict_spoils_only_itself(user):
    page = user.show("predict")
    page.entry.setPlainText("1\noops\n1.2")
    user.settle()
    first, bad, last = (row[1] for row in page.table.sheet.rows)
    assert [first, last] == pytest.approx(np.polyval(np.polyfit(CITY_X, CITY_Y, 1), [1, 1.2]))
    assert bad is None and "oops" in page.table.sheet.note


def test_a_copied_table_is_rounded_as_html_and_whole_as_text(user):
    user.click(user.show("models").table.copy_button)
    content = QApplication.clipboard().mimeData()
    slope = next(line for line in content.text().splitlines() if line.startswith("Programmer"))
    assert float(slope.split("\t")[1]) == pytest.approx(np.polyfit(CITY_X, CITY_Y, 1)[0], 1e-13)
    assert ">0.788<" in content.html()


def test_the_guides_pay_study(user):
    user.choose("example_pay")
    ticks = entry(heading_menu(user, 3), "Filter").findChild(ValueTicks)
    ticks.values.item(1).setCheckState(Qt.CheckState.Unchecked)
    ticks.apply_button.click()
    user.pick_from_menu("add_x_button", "Sex")
    user.pick_from_menu("add_x_button", "Job")
    bar = user.show("diagnostics").advice
    for remedy in ("Show the row", "Degree 2 for “Years”", "Fit ln(Salary)"):
        user.click(next(button for button in bar.buttons if button.text() == remedy))
        if remedy == "Show the row":
            user.type("158100", Key.Key_Return)

    staff = pd.DataFrame({one.name: one.cells.to_pylist() for one in user.table.columns[:6]})
    staff = staff[staff.Hours == "Full-time"].astype({"Years": float, "Salary": float})
    peer = smf.ols("np.log(Salary) ~ Years + I(Years**2) + Sex + Job", staff).fit()
    rows = {name: cells for name, *cells in user.show("models").table.sheet.rows}
    assert rows["n"] == [229]
    assert rows["Sex = Male"] == pytest.approx([peer.params["Sex[T.Male]"]])
    page = user.show("answer")
    user.pick("lead_box", "Sex")
    assert page.figure.text() == "+6.0%"
    user.find("fitted_columns").sort_by(2)
    user.settle()
    assert user.table.row_name(0) == staff.Employee[peer.resid.idxmin()]


def test_a_column_named_by_its_formula_follows_a_rename_and_stays_in_the_model(user, tmp_path):
    open_points(user, tmp_path, [1, 2, 3, 4], [2, 4, 7, 9])
    user.workspace.document.edit("", AddFormula("", "ln(y)"))
    user.settle()
    user.workspace.analysis.set_spec(x=("ln(y)",), y="x")
    user.pick_cell(0, 1)
    user.choose("rename_column")
    user.type("pay", Key.Key_Return)
    assert (user.table.names, user.workspace.analysis.spec.x) == (
        ["x", "pay", "ln(pay)"],
        ("ln(pay)",),
    )
    assert "paste pay," in user.show("predict").prompt.text()
    user.choose("undo")
    assert (user.table.names, user.workspace.analysis.spec.x) == (["x", "y", "ln(y)"], ("ln(y)",))


def test_enter_takes_the_name_on_offer_while_the_formula_is_unfinished(user, tmp_path):
    open_csv(user, tmp_path, "staff no,base salary\n1,5\n2,7\n3,8\n")
    user.choose("formula")
    user.type("ln(base s")
    user.type(Key.Key_Return)
    user.type(")", Key.Key_Return)
    assert user.table.names[-1] == "ln([base salary])"


def test_another_table_opens_in_analyse_and_offers_only_numbers_as_weights(user, tmp_path):
    user.show("statistics")
    user.choose("new")
    open_csv(user, tmp_path, "city,x,n,y\nA,1,5,2\nB,2,9,3\nC,4,7,8\n")
    assert user.workspace.display.layout == "analyse"
    box = user.reach(user.find("weights_box"))
    assert [box.itemText(at) for at in range(box.count())] == ["None", "x", "n"]
