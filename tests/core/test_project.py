import json
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.descent.settings import Settings
from core.descent.training import finish
from core.descent.verdict import judge
from core.errors import UserError
from core.importing.reader import read_table
from core.model.spec import NamedModel, Spec
from core.planning import make_plan
from core.problem import pose
from core.project import Project
from core.project.archive import load_project, save_project
from core.reloading.steps import read_again, reloaded
from core.table.edits import DeleteRows, InsertRows, RenameColumn, SetText, Sort
from core.table.formula_edits import DeleteColumns
from core.table.joining import Join
from core.table.stacking import Stack
from tests.helpers import (
    CITY_X,
    CITY_Y,
    FILES,
    after,
    coefficients_of,
    contents,
    problem_of,
    table_of,
    textbook,
    trained,
)
from tests.strategies import tables

SAVED = FILES / "version1.slopelab"


def rewritten(folder, change, saved=SAVED):
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(folder / "p.slopelab", "w") as copy:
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
    assert np.array_equal(project.runs[0].trace.theta, run.trace.theta)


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
    assert project.spec == Spec(("x",), "y", penalise_scaled=False)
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


def test_a_version_2_project_has_the_split_the_levels_and_the_batches_that_it_had():
    """The figures are those that 0.2.0 gave for this file, whose table is sorted and filtered."""
    project = load_project(FILES / "version2.slopelab")
    problem, (run,) = pose(project.table, project.spec), project.runs
    assert np.flatnonzero(problem.validation.data.used).tolist() == [1, 9, 11, 15]
    assert problem.basis.names == ["intercept", "years", "grade = 1级", "grade = 2级"]
    assert problem.exact.coefficients == pytest.approx(
        [961.898361, 104.488525, -5.5967213, -31.681967]
    )
    assert (run.name, run.fits(problem), project.models[0].spec.y) == ("batches", True, "k")
    finish(run, problem, 3)
    assert run.position.cost == pytest.approx(486.62199487183045)


def test_a_version_2_huber_run_is_still_a_run_of_the_projects_model():
    """0.2.0 measured δ from least squares, and gave this slope."""
    project = load_project(FILES / "version2-huber.slopelab")
    problem, (run,) = pose(project.table, project.spec), project.runs
    assert (run.standing(problem), project.spec.natural_order) == ("current", True)
    assert problem.exact.coefficients[1] == pytest.approx(3020.324150416282)


def test_a_sort_changes_neither_the_split_nor_the_batches_even_after_saving(tmp_path):
    random = np.random.default_rng(0)
    table = table_of(x=random.integers(0, 99, 30), y=random.integers(0, 999, 30))
    table = after(
        table,
        DeleteRows(np.array([3])),
        InsertRows(np.array([0])),
        SetText(0, 0, "5"),
        SetText(0, 1, "7"),
    )
    save_project(Project(after(table, Sort(1))), tmp_path / "p.slopelab")
    fits = []
    for one in (table, after(table, Sort(0)), load_project(tmp_path / "p.slopelab").table):
        problem = pose(one, Spec(("x",), "y", validation=0.3))
        fits.append(
            [*problem.exact.coefficients, *coefficients_of(trained(problem, 3, batch_size=4))]
        )
    assert fits[1:] == [pytest.approx(fits[0], rel=1e-10)] * 2


def test_a_project_finds_its_source_after_both_have_moved_and_holds_no_deleted_column(tmp_path):
    (tmp_path / "a" / "data").mkdir(parents=True)
    (tmp_path / "a/data/pay.csv").write_text("name,x,y\nZebedee,1,4444\nYolanda,2,5555\nXi,3,6\n")
    table = read_table(tmp_path / "a/data/pay.csv").table
    table = after(table, SetText(0, 2, "4"), DeleteRows(np.array([1])), DeleteColumns((0,)))
    save_project(Project(table), tmp_path / "a/p.slopelab")
    saved = (tmp_path / "a").rename(tmp_path / "b") / "p.slopelab"
    assert load_project(saved).table.source.file.path == tmp_path / "b/data/pay.csv"
    assert not any(
        text in saved.read_bytes() for text in (b"Zebedee", b"Yolanda", tmp_path.name.encode())
    )
    save_project(Project(table.without_source()), saved)
    with zipfile.ZipFile(saved) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert not any(text in content for text in (b'"4444"', b'"5555"', b"pay.csv"))


def test_a_kept_model_never_comes_to_mean_another_column():
    spec = Spec(("x",), "pay")
    project = Project(table_of(x=[1], pay=[2], k=[3]), spec, models=(NamedModel("kept", spec),))
    for edit in (DeleteColumns((1,)), RenameColumn(1, "pay"), RenameColumn(0, "years")):
        project = project.with_table(edit.apply(project.table))
    assert project.models[0].spec == Spec(("years",), "pay (deleted)")


def test_a_newer_project_is_refused_as_such(tmp_path):
    with pytest.raises(UserError, match="newer SlopeLab"):
        load_project(rewritten(tmp_path, lambda described: described.update(version=4)))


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


def study(folder):
    """A project of the current version, with a source, both steps and corrections."""
    (folder / "pay.csv").write_text("city,2023,2024\nA,1,2\nB,3,5\nC,4,9\n")
    (folder / "rent.csv").write_text("city,rent\nA,1\nB,2\n")
    table, rents = (read_table(folder / name).table for name in ("pay.csv", "rent.csv"))
    steps = (
        Stack((1, 2)),
        Join(rents, "city", "city"),
        SetText(0, 2, "7"),
        DeleteRows(np.array([1])),
    )
    save_project(Project(after(table, *steps)), folder / "study.slopelab")
    return folder / "study.slopelab"


@pytest.mark.parametrize("is_current", [False, True])
@given(data=st.data())
def test_any_wrong_value_is_refused_or_leaves_a_usable_project(tmp_path, is_current, data):
    def spoil(node):
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 5)):
            spoil(node[key])
        else:
            node[key] = data.draw(
                st.sampled_from([None, -1, 0, 1e308, float("nan"), "x", [], {}, [1], True])
            )

    try:
        project = load_project(rewritten(tmp_path, spoil, study(tmp_path) if is_current else SAVED))
    except UserError as error:
        assert "project" in str(error)
    else:
        assert all(judge(run).message and run.label for run in project.runs)
        if file := project.table.source.file:
            with suppress(UserError):
                reloaded(project.table, read_again(file))


def test_version_1_runs_keep_their_costs_and_one_that_lost_a_level_is_another_model():
    project = load_project(FILES / "version1-groups.slopelab")
    no_intercept, hidden, momentum = project.runs
    years, pay = project.table["years"].values, project.table["pay"].values
    assert no_intercept.standing(pose(project.table, project.spec)) == "another model"
    assert [run.pinned for run in project.runs] == [True, False, False]
    assert (project.settings.method.beta, momentum.settings.method.beta) == (0.5, 0.5)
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
