import subprocess
import sys

import numpy as np
import pytest

from core.cli.generate import generate
from core.noisy_data import NoisyData
from tests.helpers import ROOT

CURVES = {
    "line": lambda x: 5 + x + x,
    "parabola": lambda x: x * x / 2 - 4 * x + 13,
    "wave": lambda x: 10 + 6 * np.cos(0.7 * x - np.pi / 2),
}


def points(**choices):
    table = NoisyData(**choices).table()
    return table["x"].values, table["y"].values


@pytest.mark.parametrize("shape", CURVES)
def test_the_points_scatter_round_the_curve_by_the_noise_asked_for(shape):
    x, y = points(shape=shape, rows=20_000, noise=3)
    misses = y - CURVES[shape](x)
    assert (misses.mean(), misses.std()) == pytest.approx((0, 3), abs=0.08)
    assert (x.min(), x.max()) == pytest.approx((0, 10), abs=0.01)


def test_outliers_and_more_rows_leave_the_other_points_where_they_were():
    _, calm = points(rows=30)
    _, spoilt = points(rows=40, outliers=3)
    moves = spoilt[:30] - calm
    assert (np.count_nonzero(moves), moves[moves != 0].min() > 20) == (3, True)
    assert not np.any(points(rows=30, seed=1)[1] == calm)


def test_the_command_line_writes_the_same_table_as_the_window(tmp_path):
    call = ["generate", tmp_path / "a.csv", "--shape", "wave", "--rows", "7", "--seed", "4"]
    subprocess.run([sys.executable, ROOT / "main.py", *call], check=True)
    written = np.loadtxt(tmp_path / "a.csv", delimiter=",", skiprows=1, encoding="utf-8-sig")
    np.testing.assert_array_equal(written.T, points(shape="wave", rows=7, seed=4))


def test_the_command_line_refuses_to_lose_a_file_or_make_impossible_data(tmp_path, capsys):
    (path := tmp_path / "pay.csv").write_text("mine")
    assert generate([str(path)]) == 1
    assert generate([str(path), "--replace", "--rows", "5", "--outliers", "6"]) == 1
    complaints = capsys.readouterr().err
    assert ("already exists" in complaints, "more outliers" in complaints) == (True, True)
    assert path.read_text() == "mine"
    assert (generate([str(path), "--replace"]), path.read_text("utf-8-sig")[:3]) == (0, "x,y")
