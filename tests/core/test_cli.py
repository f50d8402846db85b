import json
import subprocess
import sys

import numpy as np
import pytest

from core.cli.fit import fit
from tests.helpers import CITY_CSV, CITY_X, CITY_Y, ROOT, textbook


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cities.csv").write_text(CITY_CSV)

    def run(line, status=0):
        assert fit(line.split()) == status
        out, err = capsys.readouterr()
        assert bool(err) == (status == 1)
        return err or (json.loads(out) if "--json" in line else out)

    return run


def test_the_json_has_descent_beside_the_exact_fit(run):
    result = run(
        "cities.csv --x 1 --y Y --alpha 0,1 --iterations 116 --no-scale --predict 2 --json"
    )
    assert (result["rows_used"], result["terms"]) == (5, ["intercept", "x"])
    assert result["exact"]["coefficients"] == pytest.approx(np.polyfit(CITY_X, CITY_Y, 1)[::-1])
    assert result["descent"]["coefficients"] == pytest.approx(
        textbook([CITY_X], CITY_Y, 0.1, 116)[0]
    )
    assert result["descent"]["verdict"] == "not_converged"
    assert result["predictions"][0]["fitted"] == pytest.approx(1.0428389 + 2 * 0.78846586)
    assert result["predictions"][0]["outside_data"]


def test_the_summary_is_readable_in_both_languages(run):
    assert all(
        part in run("cities.csv") for part in ("0.7885 x + 1.043", "epoch 115", "Std. error")
    )
    assert "已收敛" in run("cities.csv --language zh_CN")


def test_divergence_is_a_result_with_its_own_status(run):
    assert run("cities.csv --alpha 1e9 --json", status=3)["descent"]["verdict"] == "diverged"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gone.csv", "Cannot read"),
        ("cities.csv --x age", "The columns are: x, y"),
        ("cities.csv --plot fit=no/such/folder.png", "Cannot write"),
        ("cities.csv --plot fit=a.bmp", ".png, .svg or .pdf"),
        ("cities.csv --history cities.csv", "file being read"),
        ("cities.csv --save cities.csv", ".slopelab"),
        ("cities.csv --encoding klingon", "encoding"),
        ("cities.csv --start 1", "2 coefficients"),
    ],
)
def test_unusable_input_gets_one_message_and_harms_nothing(run, tmp_path, line, cause):
    assert cause in run(line, status=1)
    assert (tmp_path / "cities.csv").read_text() == CITY_CSV


@pytest.mark.parametrize(
    "options",
    ["--alpha 0", "--alpha nan", "--iterations 10000001", "--degree 11", "--plot pie=a.png"],
)
def test_a_wrong_call_has_status_2(run, options):
    with pytest.raises(SystemExit, match="2"):
        run(f"cities.csv {options}")


def test_a_project_brings_its_settings_and_options_override_them(run):
    first = run(
        "cities.csv --alpha 0.03 --iterations 7 --no-scale --degree 2 "
        "--compare --save p.slopelab --json"
    )
    again = run("p.slopelab --json")
    assert (again["descent"], again["runs"]) == (first["descent"], first["runs"])
    assert len(again["runs"]) == 5
    assert run("p.slopelab --iterations 9 --json")["descent"]["epochs"] == 9


def test_fit_loads_neither_qt_nor_pandas(run, tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        ROOT / "main.py",
        "fit",
        "cities.csv",
        "--plot",
        "fit=a.png",
    ]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert (tmp_path / "a.png").exists()
    assert "PySide6" not in imports
    assert "| pandas\n" not in imports.replace("  ", "")


def test_the_fit_plot_can_be_drawn_against_any_x_and_by_any_group(run, tmp_path):
    rows = (f"{at},{at * at % 7},{'ab'[at % 2]},{'NS'[at // 5]},{at + at % 3}" for at in range(10))
    (tmp_path / "staff.csv").write_text("\n".join(["years,grade,team,site,pay", *rows]))
    model = "staff.csv --y pay --x years --x grade --x team --x site --plot fit=a.svg"
    run(f"{model} --against grade --colour-by site")
    drawn = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert all(text in drawn for text in (">grade<", ">S<", "years, team"))
    run(f"{model} --against-fitted")
    assert ">Fitted pay<" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "has no groups" in run(f"{model} --colour-by grade", status=1)
    assert "is not an x" in run(f"{model} --against pay", status=1)
    assert "has no value “c”" in run(f"{model} --as-if team=c", status=1)
    assert "does not use “pay”" in run(f"{model} --as-if pay=1", status=1)
