import json

import numpy as np
import pytest

from core.cli.fit import fit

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
