"""From file to p-values on four shapes of table, as whole processes, beside the peers.

    python -m benchmarks.shapes [--rounds N] [--keep FOLDER] [--told] [--window]

Each peer reads the file in its usual way and is told nothing but the names of x and y, and how y
is spelled. With --told, it also reads only those two columns. Each round takes them in a new order,
since a process is slowed by the memory that the one before it left. Every slope is checked.
"""

import argparse
import compileall
import json
import math
import os
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.common import ROOT, STALL, measured_apart, python, skewed, staff

POLARS = """
import sys
import numpy as np, polars as pl
path, columns = sys.argv[1], ["x", "y"] if sys.argv[2] == "told" else None
frame = (pl.read_excel if path.endswith("xlsx") else pl.read_csv)(path, columns=columns)
y = frame["y"]
if y.dtype == pl.String:
    y = y.str.strip_prefix("$").str.replace_all(",", "", literal=True).cast(pl.Float64)
x, y = frame["x"].to_numpy(), y.to_numpy()
design = np.column_stack([np.ones(len(x)), x])
inverse = np.linalg.inv(design.T @ design)
theta = inverse @ (design.T @ y)
errors = np.sqrt(np.diag(inverse) * np.sum((y - design @ theta) ** 2) / (len(y) - 2))
t, df = abs(theta / errors), len(y) - 2
"""
POLARS_WITH_STATS = POLARS + "from scipy import stats; print(theta[1], 2 * stats.t.sf(t, df))"
# It loads half a second sooner, though few would think of it.
POLARS_WITH_SPECIAL = POLARS + "from scipy.special import stdtr; print(theta[1], 2 * stdtr(df, -t))"

PANDAS = """
import sys
import pandas as pd, statsmodels.api as sm
path, columns = sys.argv[1], ["x", "y"] if sys.argv[2] == "told" else None
if path.endswith("xlsx"):
    frame = pd.read_excel(path, usecols=columns, engine="calamine")
else:
    frame = pd.read_csv(path, usecols=columns)
y = frame["y"]
if y.dtype == "str":
    y = y.str.removeprefix("$").str.replace(",", "").astype(float)
fit = sm.OLS(y, sm.add_constant(frame["x"])).fit()
print(fit.params["x"], fit.pvalues.tolist())
"""

PEERS = {
    "polars, `scipy.stats`": POLARS_WITH_STATS,
    "polars, `scipy.special`": POLARS_WITH_SPECIAL,
    "pandas, statsmodels": PANDAS,
}


def _two_columns(rows: int) -> dict[str, Any]:
    x, y = skewed(rows)
    return {"x": x[:, 0].round(4), "y": y.round(4)}


def _wide(rows: int) -> dict[str, Any]:
    others = np.random.default_rng().normal(size=(rows - 2, rows)).round(4)
    return _two_columns(rows) | {f"v{at}": values for at, values in enumerate(others)}


SHAPES: dict[str, tuple[str, Callable[[int], dict[str, Any]], int]] = {
    "5 rows of x, y, which is all loading": ("five.csv", _two_columns, 5),
    "1,000,000 rows of x, y": ("narrow.csv", _two_columns, 1_000_000),
    "1,000,000 × 10: ids, names, groups, dates, timestamps, `$1,234.50`": (
        "staff.csv",
        staff,
        1_000_000,
    ),
    "2,000 × 2,000 numbers": ("wide.csv", _wide, 2_000),
    "100,000 × 10 as xlsx": ("staff.xlsx", staff, 100_000),
}


def _write(path: Path, columns: dict[str, Any]) -> None:
    import polars as pl

    frame = pl.DataFrame(columns)
    if path.suffix == ".csv":
        frame.write_csv(path)
        return
    typed = frame.with_columns(
        pl.col("hired").str.to_date(),
        pl.col("updated").str.to_datetime(),
        pl.col("y").str.replace_all("[$,]", "").cast(pl.Float64),
    )
    typed.write_excel(path)


def _timed(*arguments: object) -> tuple[float, str]:
    start = time.perf_counter()
    printed = python(*arguments)
    return time.perf_counter() - start, printed


def _race(path: Path, rounds: int, told: str) -> list[float]:
    """The median times of SlopeLab, and then of each peer."""
    commands: list[tuple[object, ...]] = [
        ("main.py", "fit", path, "--x", "x", "--y", "y", "--json")
    ]
    commands += [("-c", script, path, told) for script in PEERS.values()]
    times: dict[tuple[object, ...], list[float]] = {command: [] for command in commands}
    for _ in range(rounds):
        printed = {}
        for command in random.sample(commands, len(commands)):
            taken, printed[command] = _timed(*command)
            times[command].append(taken)
        slope = json.loads(printed.pop(commands[0]))["exact"]["coefficients"][1]
        assert all(math.isclose(float(text.split()[0]), slope) for text in printed.values())
    return [statistics.median(taken) for taken in times.values()]


def _open_in_window(path: Path) -> None:
    from benchmarks.stage import Stage

    stage = Stage()

    def open_it() -> None:
        stage.time("open", lambda: stage.window.files.open(path))
        assert stage.workspace.analysis.problem is not None

    stage.go_through(open_it)


def _report(folder: Path, options: argparse.Namespace) -> None:
    heads = ["File", "SlopeLab", *PEERS]
    if options.window:
        heads += ["In the window", "Its longest stall"]
    print("|", " | ".join(heads), "|\n" + "| --- " * len(heads) + "|")
    for package in ("core", "gui", "resources"):  # as they are when installed
        compileall.compile_dir(ROOT / package, quiet=1)
    os.environ["SLOPELAB_HOME"] = str(folder / "home")
    for title, (name, make, rows) in SHAPES.items():
        if not (path := folder / name).exists():
            _write(path, make(rows))
        ours, *peers = _race(path, options.rounds, "told" if options.told else "usual")
        cells = [title, f"{ours:.2f} s", *(f"{one:.2f} s, {one / ours:.2f}×" for one in peers)]
        if options.window:
            cells += [f"{taken:.2f} s" for taken in _window_times(path, options.rounds)]
        print("|", " | ".join(cells), "|", flush=True)


def _window_times(path: Path, rounds: int) -> list[float]:
    runs = [measured_apart("-m", "benchmarks.shapes", "--open", path) for _ in range(rounds)]
    return [statistics.median(run[key] for run in runs) for key in ("open", STALL + "open")]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--told", action="store_true", help="the peers read only x and y")
    parser.add_argument("--window", action="store_true", help="also open each file in the window")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to keep the files")
    parser.add_argument("--open", type=Path, help=argparse.SUPPRESS)
    chosen = parser.parse_args()
    if chosen.open:
        _open_in_window(chosen.open)
    with TemporaryDirectory() as scratch:
        _report(chosen.keep or Path(scratch), chosen)
