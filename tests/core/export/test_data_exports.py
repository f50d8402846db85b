import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import stats

from core.export.data_exports import fitted_table, history_table, save_fitted
from core.importing.reader import read_table
from core.model.spec import Spec
from core.problem import pose
from core.results import equation
from core.table.edits import SetIncluded
from core.table.formula_edits import AddFormula
from core.table.writer import write_table
from tests.core.export.samples import snapshot_of
from tests.helpers import (
    CITY_X,
    CITY_Y,
    problem_of,
    textbook,
    trained,
)


def test_the_history_has_each_epoch_in_the_tables_units(tmp_path):
    write_table(history_table(trained(problem_of(CITY_Y, x=CITY_X), 20)), tmp_path / "h.csv")
    history, (coefficients, cost) = (
        pd.read_csv(tmp_path / "h.csv"),
        textbook([CITY_X], CITY_Y, 0.1, 7, scale=True),
    )
    assert (list(history), len(history)) == (["epoch", "cost", "intercept", "x"], 21)
    assert history.iloc[7].tolist() == pytest.approx([7, cost, *coefficients])


def test_fitted_values_line_up_with_their_rows():
    problem = problem_of([1, 9, 3, 6], x=[0, 1, 2, 4])
    table = fitted_table(pose(SetIncluded(np.array([1]), False).apply(problem.table), problem.spec))
    expected = np.polyval(np.polyfit([0, 2, 4], [1, 3, 6], 1), [0, 1, 2, 4])
    assert table["Fitted value"].values == pytest.approx(expected)
    assert table["Residual"].values == pytest.approx([1, 9, 3, 6] - expected)


@pytest.mark.parametrize(("degree", "intercept"), [(1, True), (8, True), (8, False)])
def test_a_copied_equation_reproduces_the_curve(degree, intercept):
    x = np.arange(1990.0, 2021)
    problem = problem_of(np.sin(x / 5), degree, intercept, x=x)
    formula = equation.in_full(problem.exact).removeprefix("y = ")
    assert re.fullmatch(r"[-+*/^() .\dex]+", formula)
    assert eval(formula.replace("^", "**"), {"x": x}) == pytest.approx(problem.fitted, abs=1e-8)


def test_the_fitted_workbook_has_its_coefficients_and_a_frozen_header(tmp_path):
    save_fitted(snapshot_of(problem_of(CITY_Y, x=CITY_X)), tmp_path / "f.xlsx")
    data, coefficients = openpyxl.load_workbook(tmp_path / "f.xlsx")
    assert (data.freeze_panes, coefficients.freeze_panes) == ("A2", "A2")
    assert next(data.values) == ("x", "y", "Fitted value", "Residual", "Ratio")
    header, _, slope = coefficients.values
    expected = stats.linregress(CITY_X, CITY_Y)
    assert (coefficients.title, header[:3]) == ("Coefficients", ("Term", "Estimate", "Std. error"))
    assert slope[1:3] == pytest.approx((expected.slope, expected.stderr), rel=1e-12)
    assert read_table(tmp_path / "f.xlsx").table["y"].values.tolist() == CITY_Y


def test_the_fit_of_a_logarithm_comes_back_in_money_too():
    table = AddFormula("", "ln(y)").apply(problem_of([100, 200, 400], x=[0, 1, 2]).table)
    fitted = fitted_table(pose(table, Spec(("x",), "ln(y)")))
    assert fitted["Predicted"].values == pytest.approx([100, 200, 400])
