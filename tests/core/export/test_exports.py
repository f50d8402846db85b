import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from core.export.data_exports import fitted_table, history_table
from core.export.report import save_report
from core.problem import pose
from core.results import equation
from core.table.edits import SetIncluded
from core.table.writer import write_table
from tests.core.export.samples import NASTY, snapshot_of
from tests.helpers import (
    CITY_X,
    CITY_Y,
    problem_of,
    textbook,
    trained,
)


def test_the_report_stands_alone_and_keeps_names_as_text(tmp_path):
    problem = problem_of([*CITY_Y, 9], **{NASTY: [*CITY_X, NASTY]})
    save_report(snapshot_of(problem), NASTY, (NASTY,), tmp_path / "r.html")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed((tmp_path / "r.html").read_text("utf-8"))
    assert not {"script", "link", "a"} & {tag for tag, _ in tags}
    assert [found["src"][:5] for tag, found in tags if tag == "img"] == ["data:"] * 6
    assert {NASTY, "5 of 6 rows in use", "Rows left out", "0.78847"} <= set(texts)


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
    table = fitted_table(
        pose(SetIncluded(np.array([1]), False).apply(problem.table)[0], problem.spec)
    )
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
