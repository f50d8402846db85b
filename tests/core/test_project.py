import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.descent.settings import Settings
from core.descent.training import finish
from core.descent.verdict import judge
from core.errors import UserError
from core.model.spec import NamedModel, Spec
from core.planning import make_plan
from core.problem import pose
from core.project import Project
from core.project.archive import load_project, save_project
from tests.helpers import (
    CITY_X,
    CITY_Y,
    FILES,
    coefficients_of,
    contents,
    problem_of,
    table_of,
    textbook,
    trained,
)
from tests.strategies import tables

SAVED = FILES / "version1.slopelab"


def rewritten(folder, change):
    with zipfile.ZipFile(SAVED) as source, zipfile.ZipFile(folder / "p.slopelab", "w") as copy:
        for name in source.namelist():
            content = source.read(name)
            if name == "project.json":
                change(described := json.loads(content))
                content = json.dumps(described)
            copy.writestr(name, content)
    return folder / "p.slopelab"


@given(tables())
def test_any_table_survives_save_and_open(tmp_path, table):
    save_project(Project(table), tmp_path / "p.slopelab")
    assert contents(load_project(tmp_path / "p.slopelab").table) == contents(table)


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "adam"])
def test_a_saved_run_carries_on_exactly_where_it_stopped(tmp_path, optimizer):
    problem = problem_of(CITY_Y, x=CITY_X)
    run = trained(problem, 30, optimizer=optimizer, start=(1.0, 2.0))
    save_project(
        Project(problem.table, problem.spec, run.settings, runs=(run,)), tmp_path / "p.slopelab"
    )
    project = load_project(tmp_path / "p.slopelab")
    for one in (run, *project.runs):
        finish(one, problem, 30)
    assert project.settings == run.settings
    assert np.array_equal(project.runs[0].trace.weights, run.trace.weights)


def test_a_version_1_project_opens_whole():
    project = load_project(SAVED)
    assert project.table["城市"].cells.to_pylist() == [
        "北京",
        "上海",
        "杭州",
        "深圳",
        "广州",
        "合计",
    ]
    assert project.table.included.tolist() == [True] * 5 + [False]
    assert project.spec == Spec(("x",), "y")
    assert project.settings == Settings(0.1, 116, False, False, scale=False)
    assert (project.display.trail, project.display.predict, project.shown_epoch) == (
        True,
        "1.2",
        16,
    )
    older, classic = project.runs
    problem = pose(project.table, project.spec)
    assert (older.name, older.pinned, older.fits(problem)) == ("with the typo", True, False)
    assert classic.fits(problem)
    assert coefficients_of(classic) == pytest.approx(textbook([CITY_X], CITY_Y, 0.1, 116)[0])


def test_a_newer_project_is_refused_as_such(tmp_path):
    with pytest.raises(UserError, match="newer SlopeLab"):
        load_project(rewritten(tmp_path, lambda described: described.update(version=3)))


@given(st.data())
def test_a_damaged_byte_is_refused_or_harmless(tmp_path, data):
    content = bytearray(SAVED.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    (tmp_path / "p.slopelab").write_bytes(content[: data.draw(st.sampled_from([None, None, 900]))])
    try:
        project = load_project(tmp_path / "p.slopelab")
    except UserError as error:
        assert "damaged" in str(error) or "limit" in str(error)
    else:
        assert contents(project.table) == contents(load_project(SAVED).table)


@given(st.data())
def test_any_wrong_value_is_refused_or_leaves_a_usable_project(tmp_path, data):
    def spoil(node):
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 5)):
            spoil(node[key])
        else:
            node[key] = data.draw(
                st.sampled_from([None, -1, 0, 1e308, float("nan"), "x", [], {}, [1], True])
            )

    try:
        project = load_project(rewritten(tmp_path, spoil))
    except UserError as error:
        assert "project" in str(error)
    else:
        assert all(judge(run).message and run.label for run in project.runs)


def test_version_1_runs_keep_their_costs_and_one_that_lost_a_level_is_another_model():
    project = load_project(FILES / "version1-groups.slopelab")
    no_intercept, hidden, momentum = project.runs
    years, pay = project.table["years"].values, project.table["pay"].values
    assert no_intercept.standing(pose(project.table, project.spec)) == "another model"
    assert [run.pinned for run in project.runs] == [True, False, False]
    assert (project.settings.method.inertia, momentum.settings.method.inertia) == (0.5, 0.5)
    men = [0, 0, 0, 1, 1, 1]
    assert no_intercept.position.cost == pytest.approx(
        textbook([men], pay, 0.05, 20, True, False)[1]
    )

    problem = pose(project.table, Spec(("years",), "pay", 2))
    assert hidden.fits(problem)
    finish(hidden, problem, 5)
    expected = [textbook([years, years**2], pay, 0.05, n, True, True, "adam")[1] for n in (7, 25)]
    assert hidden.trace.costs[[7, 25]] == pytest.approx(expected)


def test_a_run_on_any_model_keeps_its_costs_and_carries_on(tmp_path):
    table = table_of(x=range(12), g=list("ABC") * 4, y=np.arange(12) ** 2 % 7, w=range(1, 13))
    spec = Spec(
        ("x", "g"),
        "y",
        references=(("g", "B"),),
        interactions=(("x", "g"),),
        weights="w",
        validation=0.1,
        loss="huber",
        penalty="ridge",
    )
    plan = make_plan(table, spec, Settings(optimizer="rmsprop", decay=0.1, batch_size=4))
    finish(run := plan.new_run(), plan.problem, 9)
    models = (NamedModel("kept", spec),)
    save_project(Project(table, spec, runs=(run,), models=models), tmp_path / "p.slopelab")
    project = load_project(tmp_path / "p.slopelab")
    problem = pose(project.table, project.spec)
    for one in (run, *project.runs):
        finish(one, problem, 3)
    assert (project.spec, project.models, project.runs[0].fits(problem)) == (spec, models, True)
    assert np.array_equal(project.runs[0].trace.costs, run.trace.costs)
