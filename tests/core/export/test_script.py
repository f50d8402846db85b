import ast
import contextlib
import io
import os
import runpy
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from core.descent.optimizers import OPTIMIZERS
from core.descent.settings import Settings
from core.descent.training import finish
from core.export.script import save_script
from core.i18n import set_language
from core.model.losses import LOSSES
from core.model.penalties import PENALTIES
from core.model.spec import Spec
from core.planning import make_plan, take_snapshot
from core.project.display import Display
from tests.core.export.samples import NASTY
from tests.helpers import in_fractions, table_of


def pay_table(rows=24):
    random = np.random.default_rng(0)
    x, z, y = random.normal(1, 1, (3, rows))
    groups, weights = ["a", NASTY, "c"] * (rows // 3), random.uniform(1, 5, rows)
    more = {"twice": 2 * x, "is_a": [1, 0, 0] * (rows // 3)}
    return table_of(**more, x=x, z=z, group=groups, n=weights, five=[5] * rows, y=y + x)


def exported(path, table, spec, hide_answers=False, **settings):
    plan = make_plan(table, spec, Settings(0.02, 30, False, False, **settings))
    finish(run := plan.new_run(), plan.problem, 30)
    snapshot = take_snapshot(plan, Display(hide_answers=hide_answers), [run], run)
    save_script(snapshot, path)
    return snapshot


def read(output):
    return {
        k: ast.literal_eval(v) for k, v in (line.split(": ", 1) for line in output.splitlines())
    }


def printed_by(path):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        runpy.run_path(str(path), run_name="__main__")
    return read(output.getvalue())


RICH = {
    "x": ("x", "group", "z"),
    "degrees": (("x", 3),),
    "references": (("group", "c"),),
    "interactions": (("z", "group"),),
}
RUNS = [
    ({}, {"scale": False}),
    ({}, {"scale": False, "start": (1.0, 2.0)}),
    (RICH, {"batch_size": 5, "seed": 4, "decay": 0.1}),
    (RICH | {"weights": "n", "validation": 0.25, "split_seed": 3}, {"batch_size": 5}),
    ({"x": ("group",), "intercept": False}, {"start": (1.0, 2.0, 3.0)}),
    ({"x": ("x", "five"), "intercept": False, "penalty": "ridge"}, {}),
    ({"intercept": False, "penalty": "lasso", "strength": 0.1}, {"scale": False}),
    ({"degree": 8, "penalty": "ridge", "weights": "n"}, {}),
    (RICH | {"weights": "n"}, {"decorrelate": True, "batch_size": 5}),
    ({"degree": 3, "penalty": "ridge"}, {"decorrelate": True, "start": (1.0, 2.0, 0.0, 1.0)}),
    ({"degree": 3, "penalty": "ridge", "penalise_scaled": False}, {"decorrelate": True}),
    ({"degree": 2, "penalty": "ridge", "penalise_scaled": False}, {}),
    ({"penalty": "lasso", "strength": 0.1, "penalise_scaled": False}, {}),
    ({"penalty": "lasso", "strength": 0.1, "penalise_scaled": False}, {"scale": False}),
    ({"x": ("x", "twice", "z"), "penalty": "ridge"}, {}),
    ({"x": ("x", "twice", "z"), "penalty": "ridge"}, {"decorrelate": True}),
    ({"x": ("group", "is_a"), "interactions": (("group", "is_a"),), "penalty": "ridge"}, {}),
    ({"degree": 2}, {"optimizer": "momentum", "parameters": (("momentum", 0.5),)}),
    *(({"degree": 2}, {"optimizer": key, "batch_size": 7, "decay": 0.5}) for key in OPTIMIZERS),
    *(
        (RICH | {"weights": "n", "loss": loss, "penalty": penalty, "strength": 0.2}, {"decay": 1})
        for loss in LOSSES
        for penalty in PENALTIES
    ),
]


@pytest.mark.parametrize(("model", "settings"), RUNS)
def test_the_script_repeats_the_run(tmp_path, model, settings):
    spec = Spec(**{"x": ("x",), "y": "y"} | model)
    snapshot = exported(tmp_path / "s.py", pay_table(), spec, **settings)
    printed, run, problem = printed_by(tmp_path / "s.py"), snapshot.run, snapshot.problem
    assert printed["terms"] == problem.basis.names
    assert printed["descent"] == pytest.approx(run.measures.coefficients, rel=1e-8)
    assert printed["cost"] == pytest.approx(run.position.cost, rel=1e-8)
    assert printed["exact"] == pytest.approx(problem.exact.coefficients, rel=1e-7)
    assert printed["matches the exact fit"] is False
    if problem.validation:
        rmse = problem.validation.rmse(run.objective.to_basis @ run.position.theta)
        assert printed["validation RMSE"] == pytest.approx(rmse, rel=1e-8)

    tree = ast.parse((tmp_path / "s.py").read_text("utf-8"))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    functions = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    assert {name.id for name in names} | functions <= used | {"epoch"}
    branches = [ast.unparse(node.test) for node in ast.walk(tree) if isinstance(node, ast.If)]
    assert all("__name__" in test or "stdout" in test for test in branches)


def test_the_exact_line_is_right_for_degree_six_in_calendar_years(tmp_path):
    years = range(1990, 2021)
    y = np.sin(np.array(years) / 5).round(3).tolist()
    exported(tmp_path / "s.py", table_of(year=years, y=y), Spec(("year",), "y", 6))
    expected, *_ = in_fractions([[Fraction(x) ** p for p in range(7)] for x in years], y)
    assert printed_by(tmp_path / "s.py")["exact"] == pytest.approx(expected, rel=1e-12)


def test_the_loop_comes_first_and_the_data_last(tmp_path):
    table = table_of(x=[0, 1, 2, 3], y=[1, 3, 4, 7.125])
    exported(tmp_path / "s.py", table, Spec(("x",), "y"), start=(0.8625, 1.9375))
    lines = (tmp_path / "s.py").read_text("utf-8").splitlines()
    assert any("for epoch in" in line for line in lines[:15])
    assert any("7.125" in line for line in lines[-8:])


def test_a_converged_run_matches(tmp_path):
    table = table_of(x=[0, 1, 2, 3], y=[1, 3, 5, 7])
    exported(tmp_path / "s.py", table, Spec(("x",), "y"), start=(1.0, 2.0))
    assert printed_by(tmp_path / "s.py")["matches the exact fit"] is True


def test_hidden_answers_stay_out_of_the_script(tmp_path):
    exported(tmp_path / "s.py", pay_table(), Spec(("x",), "y", loss="huber"), hide_answers=True)
    assert "exact" not in (tmp_path / "s.py").read_text("utf-8")
    assert list(printed_by(tmp_path / "s.py")) == ["terms", "descent", "cost"]


def test_long_data_goes_beside_the_script_and_replaces_nothing(tmp_path):
    (tmp_path / "s_data.csv").write_text("someone else's")
    snapshot = exported(tmp_path / "s.py", pay_table(1500), Spec(("x",), "y"))
    assert printed_by(tmp_path / "s.py")["descent"] == pytest.approx(
        snapshot.run.measures.coefficients
    )
    assert (tmp_path / "s_data.csv").read_text() == "someone else's"
    assert (tmp_path / "s.py").stat().st_size < 5_000


@pytest.mark.parametrize("encoding", ["cp936", "cp1252"])
def test_a_chinese_script_runs_under_a_windows_code_page(tmp_path, encoding):
    table = table_of(工龄=[1, 2, 3, 5], 工资=[3, 5, 8, 9])
    set_language("zh_CN")
    try:
        exported(tmp_path / "脚本.py", table, Spec(("工龄",), "工资", 2))
    finally:
        set_language("en")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    output = subprocess.check_output([sys.executable, tmp_path / "脚本.py"], env=environment)
    assert read(output.decode(encoding))["terms"] == ["intercept", "工龄", "工龄²"]
