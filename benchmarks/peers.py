"""The solver, the exact fit, the reader and the launch, each beside its peers."""

import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression, SGDRegressor

from benchmarks.common import (
    MILLION,
    Comparison,
    measured_apart,
    python,
    seconds,
    side_by_side,
    skewed,
    table_of,
    write_table,
)
from benchmarks.models import formula_column, other_costs, pay_study
from core.descent.objective import Objective
from core.descent.settings import Settings
from core.descent.training import begin, finish
from core.importing.reader import read_table
from core.model.spec import Spec
from core.problem import pose
from core.table.table import Table

EPOCHS = 10_000


def textbook_loop(x: np.ndarray, y: np.ndarray) -> None:
    """Like SlopeLab, it records each epoch's cost."""
    design, count = np.column_stack([np.ones(len(y)), (x - x.mean()) / x.std()]), len(y)
    theta, costs = np.zeros(2), []
    for _ in range(EPOCHS):
        errors = design @ theta - y
        costs.append(errors @ errors / (2 * count))
        theta = theta - 0.1 * (design.T @ errors) / count


def _train(table: Table, spec: Spec, settings: Settings, epochs: int) -> None:
    """From the table on, so that preparation counts."""
    problem = pose(table, spec)
    finish(begin(problem, Objective(problem.exact, "standardised"), settings), problem, epochs)


def solver(folder: Path) -> Iterator[Comparison]:
    for rows, goal in ((5, 2), (MILLION, 500)):
        x, y = skewed(rows)
        train = partial(_train, *table_of(x, y), Settings(), EPOCHS)
        ours, theirs = side_by_side(train, partial(textbook_loop, x, y))
        yield Comparison(f"10,000 epochs, {rows:,} rows", ours, "textbook loop", theirs, goal)
    path = write_table(folder / "clean.csv", MILLION)
    command = seconds(lambda: python("main.py", "fit", path, "--iterations", EPOCHS))
    yield Comparison("The same as a whole `slopelab fit`", command, "textbook loop", theirs, 20)


def batches(_folder: Path) -> Iterator[Comparison]:
    for rows, size, goal in ((MILLION, 32, None), (MILLION, 1, 0.8), (20_000, 1, 0.23)):
        x, y = skewed(rows)
        train = partial(_train, *table_of(x, y), Settings(0.001, batch_size=size), 1)
        peer = partial(SGDRegressor(max_iter=1, tol=None).fit, x / x.std(), y)
        ours, theirs = side_by_side(train, peer)
        work = f"One epoch at batch size {size}, {rows:,} rows"
        yield Comparison(work, ours, "SGDRegressor", theirs, goal)


def exact_fit(_folder: Path) -> Iterator[Comparison]:
    for rows, columns, goal in ((MILLION, 1, 2), (MILLION, 10, 2), (100_000, 50, None)):
        yield _exact_fit(rows, columns, goal)


def _exact_fit(rows: int, columns: int, goal: float | None) -> Comparison:
    x, y = skewed(rows, columns)
    (table, spec), design = table_of(x, y), sm.add_constant(x)
    peers = {  # Only statsmodels is also asked for the standard errors.
        "numpy.linalg.lstsq": seconds(lambda: np.linalg.lstsq(design, y)),
        "scikit-learn": seconds(lambda: LinearRegression().fit(x, y)),
        "statsmodels": seconds(lambda: sm.OLS(y, design).fit().bse),
    }
    ours = seconds(lambda: pose(table, spec).exact.std_errors)
    best = min(peers, key=peers.__getitem__)
    return Comparison(
        f"Exact fit with standard errors, {rows:,} × {columns}", ours, best, peers[best], goal
    )


def reader(folder: Path) -> Iterator[Comparison]:
    for kind, gaps, commas in (
        ("clean", False, False),
        ("missing marks", True, False),
        ("decimal commas", False, True),
    ):
        path = write_table(folder / "read.csv", MILLION, gaps=gaps, commas=commas)
        peer = partial(pd.read_csv, path, sep=",;"[commas], decimal=".,"[commas])
        ours, theirs = side_by_side(partial(read_table, path), peer)
        goal = 0.1 if gaps or commas else 1 / 3
        yield Comparison(f"Read 1,000,000 × 3, {kind}", ours, "pandas.read_csv", theirs, goal)


def launch(_folder: Path) -> Iterator[Comparison]:
    def until_painted(which: str) -> float:
        start = time.time()
        return measured_apart("-m", "benchmarks.launch", which)["painted"] - start

    pairs = [(until_painted("slopelab"), until_painted("bare")) for _ in range(7)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    yield Comparison(
        "Launch to the first painted plots", ours, "bare pyqtgraph window", theirs, 0.5
    )


SUITES = (launch, solver, batches, exact_fit, pay_study, formula_column, other_costs, reader)
