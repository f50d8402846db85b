import json

import numpy as np
import pytest

from core.cli.fit import fit
from tests.helpers import write_workbook

WIDE = "city,rent,2023,2024\nA,2,10,12\nB,3,14,15\nC,5,19,23\nD,8,30,99\n"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wide.csv").write_text(WIDE)

    def run(*arguments, status=0):
        assert fit([*arguments, "--json"]) == status
        out, err = capsys.readouterr()
        return err or json.loads(out)

    return run


def test_a_table_is_stacked_computed_filtered_and_saved_so(run):
    result = run(
        *("wide.csv", "--stack", "2023", "2024", "--stack-into", "year", "pay"),
        *("--column", "z=ln(pay)", "--column", "twice=2*z", "--x", "rent", "--y", "twice"),
        *("--filter", 'year = 2023 or city <> "D"', "--save", "a.slopelab"),
    )
    line = np.polyfit([2, 2, 3, 3, 5, 5, 8], 2 * np.log([10, 12, 14, 15, 19, 23, 30]), 1)
    assert result["exact"]["coefficients"] == pytest.approx(line[::-1])
    assert any("keeps 7 of 8 rows" in note for note in result["notes"])
    assert run("a.slopelab")["exact"] == result["exact"]
    assert run("a.slopelab", "--filter", "", "--column", "z=pay")["rows_used"] == 8


def test_a_mistake_in_a_formula_is_pointed_at(run):
    assert "2 * ▸rant" in run("wide.csv", "--column", "z=2 * rant", status=1)


def test_a_study_is_run_again_from_next_months_workbook(run, tmp_path):
    rents = [["city", "rent"], ["A", 2], ["B", 3], ["C", 5], ["D", 8]]
    pay = [["city", 2023, 2024], ["A", 10, 12], ["B", 14, 15], ["C", 19, 23]]
    write_workbook(tmp_path / "jan.xlsx", pay=pay, rents=rents)
    run(
        *("jan.xlsx", "--stack", "2023", "2024", "--stack-into", "year", "pay"),
        *("--join-sheet", "rents", "--on", "CITY", "--x", "rent", "--y", "pay"),
        *("--save", "a.slopelab"),
    )
    (tmp_path / "jan.xlsx").unlink()
    pay = [
        [*line, more]
        for line, more in zip([*pay, ["D", 30, 31]], [2025, 13, 17, 25, 33], strict=True)
    ]
    write_workbook(tmp_path / "feb.xlsx", sizes=[[1, 2], [3, 4], [5, 6]], pay=pay, rents=rents)
    result = run("a.slopelab", "--source", "feb.xlsx")
    line = np.polyfit(np.repeat([2, 3, 5, 8], 3), np.ravel([row[1:] for row in pay[1:]]), 1)
    assert result["exact"]["coefficients"] == pytest.approx(line[::-1])
    assert {"New in “city”: D.", "New in “year”: 2025."} <= set(result["notes"])


def test_a_source_without_the_models_column_is_refused_and_never_written_over(run, tmp_path):
    run("wide.csv", "--x", "rent", "--y", "2024", "--save", "a.slopelab")
    (tmp_path / "new.csv").write_text(WIDE.replace("rent", "size"))
    assert "no longer has the column “rent”" in run("a.slopelab", "--source", "new.csv", status=1)
    assert run("a.slopelab", "--source", "new.csv", "--x", "size")["x"] == ["size"]
    assert "being read" in run("a.slopelab", "--fitted", "wide.csv", status=1)


def test_a_file_is_joined_on_keys_of_different_names(run, tmp_path):
    (tmp_path / "sizes.csv").write_text("town;size\nD;4\nB;2\nA;1,5\nC;3\n")
    result = run(
        "wide.csv", "--join", "sizes.csv", "--on", "city=town", "--x", "size", "--y", "rent"
    )
    line = np.polyfit([1.5, 2, 3, 4], [2, 3, 5, 8], 1)
    assert result["exact"]["coefficients"] == pytest.approx(line[::-1])
    assert "sizes.csv: There is no column" in run(
        "wide.csv", "--join", "sizes.csv", "--on", "city", status=1
    )
    assert "not a workbook" in run("wide.csv", "--join-sheet", "2", "--on", "city", status=1)
