"""Overruling the reader: on the command line, and in a project."""

import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from core.cli.fit import fit
from core.doubts import find_doubts
from core.project import Project
from core.project.archive import load_project, save_project
from core.project.saved_table import read_saved_table
from core.table.edits import ChooseStyle, DeleteRows, Dismiss
from core.table.style import Style
from tests.helpers import contents, table_of

TEXT = "grade,years,pay\n1,1,30\n2,2,35\n1,3,40\n2,5,50\n1,6,55\n3,4,-99\n3,7,-99\n"


@pytest.fixture
def fitted(tmp_path, capsys):
    def run(*options, file="pay.csv"):
        (tmp_path / "pay.csv").write_text(TEXT)
        assert fit([str(tmp_path / file), "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_notes_raise_the_doubt_and_the_guess_until_the_options_settle_them(fitted):
    notes = fitted()["notes"]
    assert "-99 in 2" in notes[0]
    assert "As a first guess, y is “pay” and x is “years”." in notes
    settled = fitted("--missing", "-99", "--x", "years", "--y", "pay")
    assert settled["exact"]["coefficients"] == pytest.approx([25, 5])
    assert not any("code" in note or "guess" in note for note in settled["notes"])


def test_a_kind_is_given_for_a_file_or_a_project_and_is_saved(fitted, tmp_path):
    project = tmp_path / "pay.slopelab"
    assert len(fitted("--x", "grade", "--save", str(project))["terms"]) == 2
    assert len(fitted("--kind", "Grade=text", "--save", str(project), file=project)["terms"]) == 3
    assert load_project(project).table["grade"].is_text


@pytest.mark.parametrize("option", [("--kind", "pay=money"), ("--iterations", "1,5")])
def test_a_value_that_means_nothing_is_a_wrong_call(fitted, option):
    with pytest.raises(SystemExit, match="2"):
        fitted(*option)


def test_a_project_keeps_what_was_chosen_settled_noted_and_dismissed(read, tmp_path):
    table = read("城市;x;y\n北京;2,5;1\n上海;1,250;9\n广州;3,750;4\n", "gbk").table
    for edit in (DeleteRows(np.array([0])), ChooseStyle(2, Style(missing=("9",)))):
        table = edit.apply(table)
    (doubt,) = find_doubts(table, ["x", "y"])
    table = Dismiss(doubt.key).apply(table)
    save_project(Project(table), tmp_path / "a.slopelab")
    loaded = load_project(tmp_path / "a.slopelab").table
    assert loaded["x"].values.tolist() == [1.25, 3.75]
    assert (contents(loaded), loaded.origin) == (contents(table), table.origin)
    assert not find_doubts(loaded, ["x", "y"])
    assert find_doubts(replace(loaded, dismissed=()), ["x", "y"]) == (doubt,)


@pytest.mark.parametrize(
    ("cells", "stored", "values"),
    [
        (["2.5", "4.125"], ("number", ",", ""), [2.5, 4125]),
        (["01/03/1970", "15/03/1970"], ("date", "", "mdy"), [2, None]),
        (["197001", "197002", "197003"], ("number", "", ""), [197001, 197002, 197003]),
        (["1970-01-02", "197002"], ("date", "", ""), [1, None]),
        (["¥5", "$6", "¥7"], ("number", "", ""), [5, 6, 7]),
        (["15000", "15k", "9 b", "9"], ("number", "", ""), [15000, None, None, 9]),
        (["15k", "9k"], ("text", "", ""), ["15k", "9k"]),
        (["NA", "EU", "APAC"], ("text", "", ""), [None, "EU", "APAC"]),
    ],
)
def test_a_column_stored_by_version_1_keeps_its_values(tmp_path, cells, stored, values):
    save_project(Project(table_of(c=cells)), tmp_path / "a.slopelab")
    with zipfile.ZipFile(tmp_path / "a.slopelab") as archive:
        described = dict(zip(("kind", "decimal", "date_order"), stored, strict=True), name="c")
        table = read_saved_table(archive, {"columns": [described]}, tmp_path, lambda _: None)
    save_project(Project(table), tmp_path / "again.slopelab")
    for column in (table["c"], load_project(tmp_path / "again.slopelab").table["c"]):
        held = cells if column.is_text else column.values.tolist()
        assert [one if column.present[row] else None for row, one in enumerate(held)] == values


def test_only_the_models_columns_are_read_and_looking_at_others_changes_nothing(read):
    text = "id,when,x,y\n" + "".join(f'{n},1/2/2021,{n % 7},"${n},500"\n' for n in range(1, 900))
    fresh, seen = read(text).table, read(text).table
    for column in seen.columns:
        assert column.has_value(300) and column.present.all()
    assert find_doubts(fresh, ["x", "y"]) == find_doubts(seen, ["x", "y"])
    assert [c.name for c in fresh.columns if "values" in vars(c)] == ["x", "y"]
    assert (contents(fresh), fresh.origin) == (contents(seen), seen.origin)
