"""Fresh random data, and the stopwatch."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from core.model.spec import Spec
from core.table import arrow
from core.table.column import Column
from core.table.table import Table
from main import LIBRARY_SETTINGS

MILLION = 1_000_000
ROOT = Path(__file__).resolve().parent.parent
STALL = "stall: "  # starts the name of a feature's longest stall among the figures


@dataclass(frozen=True)
class Comparison:
    work: str
    ours: float
    peer: str
    theirs: float
    goal: float | None  # the least that theirs / ours should be


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median of a few runs; fewer once they have taken three seconds."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < 3:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def side_by_side(*works: Callable[[], object]) -> list[float]:
    """Median times, taken in turns so that a busy moment on the machine hits all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(15):
        for taken, work in zip(times, works, strict=True):
            if sum(taken) < 3:
                taken.append(seconds(work, 1))
    return [statistics.median(taken) for taken in times]


def python(*arguments: object, settings: dict[str, str] | None = None) -> str:
    command, environment = [sys.executable, *map(str, arguments)], os.environ | (settings or {})
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True)


def measured_apart(*arguments: object) -> dict[str, float]:
    """Figures from a process of their own, so that its memory and imports are its own too."""
    return dict(json.loads(python(*arguments, settings=LIBRARY_SETTINGS).splitlines()[-1]))


def skewed(rows: int, columns: int = 1) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng()
    x = random.lognormal(1, 0.6, (rows, columns))
    return x, 3 + x @ random.uniform(0.5, 2, columns) + random.normal(0, 2, rows)


def staff(rows: int) -> dict[str, Any]:
    random, (x, y) = np.random.default_rng(), skewed(rows)
    first = random.choice(["Alice", "Amina", "Carlos", "Minh", "Olga", "Wei"], rows).tolist()
    days = np.datetime64("2005-01-01") + random.integers(0, 7000, rows)
    moments = np.datetime64("2024-01-01T00:00:00") + random.integers(0, 3 * 10**7, rows)
    return {
        "id": np.arange(1, rows + 1),
        "name": [f"{name} {at * 7919 % 16**7:07x}" for at, name in enumerate(first)],
        "team": random.choice(["Sales", "Finance", "Research", "Support", "Legal"], rows),
        "city": random.choice(["Beijing", "Shanghai", "杭州", "深圳", "Guangzhou"], rows),
        "hired": days.astype(str),
        "updated": np.strings.replace(moments.astype(str), "T", " "),
        "age": random.integers(20, 66, rows),
        "x": x[:, 0].round(2),
        "rating": random.uniform(1, 5, rows).round(1),
        "y": [f"${pay:,.2f}" for pay in (1000 * np.abs(y)).tolist()],
    }


def write_staff(path: Path, rows: int) -> Path:
    """The staff, each in one of 30 offices."""
    import polars as pl

    offices = np.random.default_rng().permutation(rows) % 30
    pl.DataFrame(staff(rows) | {"office": [f"Office {at}" for at in offices]}).write_csv(path)
    return path


def table_of(x: np.ndarray, y: np.ndarray) -> tuple[Table, Spec]:
    names, blank = [f"x{at}" for at in range(x.shape[1])], arrow.blanks(len(y))
    named = zip([*names, "y"], [*np.ascontiguousarray(x.T), y], strict=True)
    columns = tuple(Column.of_values(name, blank, values) for name, values in named)
    return Table(columns, np.ones(len(y), bool)), Spec(tuple(names), "y")


def write_table(path: Path, rows: int, *, gaps: bool = False, commas: bool = False) -> Path:
    """A text column, x and y; with `gaps`, one y in a hundred is a missing mark."""
    import pandas as pd

    random, (x, y) = np.random.default_rng(), skewed(rows)
    cities = random.choice(["Beijing", "Shanghai", "杭州", "深圳", "Guangzhou"], rows)
    y[random.choice(rows, rows // 100 * gaps, replace=False)] = np.nan
    frame = pd.DataFrame({"city": cities, "x": x[:, 0].round(4), "y": y.round(4)})
    frame.to_csv(path, index=False, na_rep="n/a", sep=",;"[commas], decimal=".,"[commas])
    return path
