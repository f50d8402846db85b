"""The order of levels, and terms that the others determine."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from core.descent.settings import Settings
from core.descent.training import finish
from core.descent.verdict import judge
from core.errors import UserError
from core.importing.reader import read_table
from core.model.levels import in_natural_order
from core.model.spec import Spec
from core.planning import make_plan
from core.problem import pose
from core.project import Project
from core.project.archive import load_project, save_project
from tests.helpers import table_of


@pytest.mark.parametrize(
    "levels",
    [
        ("0-1", "2-4", "5-10", "11-20"),
        ("1级", "2级", "10级"),
        ("L2", "L10", "M1", "a"),
        ("500-999", "1,000-1,999", "10,000+"),
        ("0.25 FTE", "0.5 FTE", "1 FTE"),
    ],
)
def test_levels_come_in_the_order_of_their_numbers(levels):
    assert in_natural_order(sorted(levels, reverse=True)) == levels


def test_a_stata_file_keeps_its_labels_order_even_once_saved(tmp_path):
    order = ["low", "middle", "high"]
    band = pd.Categorical(["high", "low", "middle"] * 2, order)
    pd.DataFrame({"band": band, "y": range(6)}).to_stata(tmp_path / "t.dta", write_index=False)
    save_project(Project(read_table(tmp_path / "t.dta").table), tmp_path / "p.slopelab")
    problem = pose(load_project(tmp_path / "p.slopelab").table, Spec(("band",), "y"))
    assert problem.basis.names == ["intercept", "band = middle", "band = high"]


@given(st.integers(0, 999), st.sampled_from([3, 5, 40]), st.booleans(), st.booleans())
@example(57, 3, False, False)  # Ridge makes two slow directions add up in ŷ.
def test_ridge_takes_collinear_terms_and_more_terms_than_rows(seed, rows, is_scaled, is_first):
    random = np.random.default_rng(seed)
    a, b, c, y = (random.permutation(500)[:rows] for _ in range(4))
    columns = {"a": a, "b": b, "sum": a + b, "c": c, "twice": 2 * c}
    names = sorted(columns, reverse=is_first)
    spec = Spec(tuple(names), "y", penalty="ridge", strength=3, penalise_scaled=is_scaled)
    plan = make_plan(table_of(**columns, y=y), spec, Settings())
    scaler = StandardScaler(with_std=is_scaled)
    X = scaler.fit_transform(np.column_stack([columns[name] for name in names]))
    peer = Ridge(3, solver="svd").fit(X, y)
    slopes = peer.coef_ / (scaler.scale_ if is_scaled else 1)
    assert plan.problem.exact.coefficients[1:] == pytest.approx(slopes, rel=1e-7, abs=1e-9)
    assert plan.problem.exact.sse == pytest.approx(((peer.predict(X) - y) ** 2).sum(), abs=1e-6)
    finish(run := plan.new_run(), plan.problem, plan.settings.iterations)
    assert judge(run).outcome == "converged"


@pytest.mark.parametrize("loss", ["squared", "huber", "quantile"])
def test_collinear_terms_are_saved_under_ridge_and_refused_without_it(tmp_path, loss):
    table = table_of(a=[1, 2, 4, 7, 9], b=[2, 4, 8, 14, 18], y=[1, 3, 2, 8, 9])
    spec = Spec(("a", "b"), "y", loss=loss, penalty="ridge")
    plan = make_plan(table, spec, Settings())
    _, a, b = plan.problem.exact.coefficients
    assert a == pytest.approx(2 * b)  # Standardised, the two are one term, and share its effect.
    save_project(Project(table, spec, runs=(plan.new_run(),)), tmp_path / "p.slopelab")
    assert load_project(tmp_path / "p.slopelab").runs[0].fits(plan.problem)
    for penalty in ("none", "lasso"):
        with pytest.raises(UserError, match="“b” is determined by “a”"):
            make_plan(table, replace(spec, penalty=penalty), Settings(), plan)


@pytest.mark.parametrize("empty", ["AF", "AM", "BF", "CM"])
def test_an_interaction_is_refused_by_naming_its_empty_cell(empty):
    dept, sex = zip(*[d + s for d in "ABC" for s in "FM" if d + s != empty] * 2, strict=True)
    spec = Spec(("dept", "sex"), "y", interactions=(("dept", "sex"),))
    with pytest.raises(UserError, match=f"“dept = {empty[0]}” with “sex = {empty[1]}”"):
        pose(table_of(dept=dept, sex=sex, y=range(10)), spec)


def test_a_group_with_one_value_of_x_is_named_even_if_it_is_the_reference():
    table = table_of(x=[2, 2, 2, 1, 3, 4], g=list("aaabbb"), y=range(6))
    with pytest.raises(UserError, match="every row with “g = a”"):
        pose(table, Spec(("x", "g"), "y", interactions=(("x", "g"),)))
