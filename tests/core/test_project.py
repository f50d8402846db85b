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
from core.model.spec import Spec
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
