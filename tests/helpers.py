"""Builders, and independent answers, that the tests share."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import xlsxwriter

from core.descent.objective import Objective
from core.descent.settings import Settings
from core.descent.training import begin, finish
from core.model.spec import Spec
from core.planning import Plan, take_snapshot
from core.problem import pose
from core.project.display import Display
from core.table.shelf import ShelvedTable
from core.table.table import Table

ROOT = Path(__file__).parent.parent
FILES = ROOT / "tests" / "files"
CITY_X = [1.3854, 1.2213, 1.1009, 1.0655, 0.9503]
CITY_Y = [2.1332, 2.0162, 1.9138, 1.8621, 1.8016]
CITY_CSV = "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(CITY_X, CITY_Y, strict=True))


def table_of(**columns):
    cells = [[str(cell) for cell in np.asarray(column).tolist()] for column in columns.values()]
    return Table.from_rows(list(columns), list(zip(*cells, strict=True)))


def contents(table):
    """Everything about a table, in a form that compares with ==."""
    columns = [
        (c.name, c.style, c.cells.to_pylist(), [None if v != v else v for v in c.values.tolist()])
        for c in table.columns
    ]
    return columns, table.included.tolist()


def problem_of(y, degree=1, intercept=True, **x):
    return pose(table_of(**x, y=y), Spec(tuple(x), "y", degree, intercept))


def trained(problem, iterations=100, learning_rate=0.1, **more):
    settings = Settings(learning_rate, iterations, False, False, **more)
    run = begin(problem, Objective(problem.exact, settings.scaling), settings)
    finish(run, problem, iterations)
    return run


def coefficients_of(run):
    return run.objective.coefficients(run.position.theta)


def textbook(terms, y, rate, epochs, scale=False, intercept=True, optimizer="plain", batches=None):
    """Descent as the books write it, on the rows. Returns the coefficients and the final cost."""
    terms, y = np.column_stack(terms).astype(float), np.asarray(y, float)
    mean = terms.mean(axis=0) * (scale and intercept)
    sd = terms.std(axis=0) if scale else np.ones(terms.shape[1])
    X = np.column_stack([np.ones(len(y))] * intercept + [(terms - mean) / sd])
    theta, v, m, t = np.zeros(X.shape[1]), 0, 0, 0
    for epoch in range(1, epochs + 1):
        for rows in batches(epoch) if batches else [slice(None)]:
            g = X[rows].T @ (X[rows] @ theta - y[rows]) / len(y[rows])
            if optimizer == "adam":
                t, m, v = t + 1, 0.9 * m + (1 - 0.9) * g, 0.999 * v + (1 - 0.999) * g**2
                theta = theta - rate * (m / (1 - 0.9**t)) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
            else:
                v = (0.9 if optimizer == "momentum" else 0) * v + g
                theta = theta - rate * v
    slopes = theta[int(intercept) :] / sd
    return [*[theta[0] - slopes @ mean] * intercept, *slopes], np.mean((X @ theta - y) ** 2) / 2


def in_fractions(rows, y):
    """Least squares with no rounding: coefficients, standard errors, residual SD and centred R²."""
    y, size = [Fraction(value) for value in y], len(rows[0])
    system = [
        [sum(row[i] * row[j] for row in rows) for j in range(size)]
        + [Fraction(i == j) for j in range(size)]
        + [sum(row[i] * value for row, value in zip(rows, y, strict=True))]
        for i in range(size)
    ]
    for i in range(size):
        system[i] = [entry / system[i][i] for entry in system[i]]
        for k in set(range(size)) - {i}:
            system[k] = [a - system[k][i] * b for a, b in zip(system[k], system[i], strict=True)]
    theta = [line[-1] for line in system]
    fitted = [sum(a * b for a, b in zip(row, theta, strict=True)) for row in rows]
    sse = sum((a - b) ** 2 for a, b in zip(y, fitted, strict=True))
    mean, variance = sum(y) / len(y), sse / (len(y) - size)
    errors = [float(variance * system[i][size + i]) ** 0.5 for i in range(size)]
    r_squared = 1 - sse / sum((value - mean) ** 2 for value in y)
    return [float(value) for value in theta], errors, float(variance) ** 0.5, float(r_squared)


def snapshot_showing(problem, run, runs=(), display=None, epoch=None):
    plan = Plan(problem, run.objective, run.settings)
    return take_snapshot(plan, display or Display(), runs, run, epoch)


def undone(before, after):
    """`before`, as the undo history gives it back when `after` is on show."""
    return ShelvedTable.of(before).restored(after)


def whole_table(table):
    """`contents`, and also all that a later reload or split depends on."""

    def texts(cells):
        return None if cells is None else cells.to_pylist()

    ids, source = table.order.ids, table.source
    columns = [
        (one.identity, one.formula or (one.chosen, texts(one.original))) for one in table.columns
    ]
    rows = np.argsort(ids).tolist(), np.minimum(ids, source.row_count).tolist()
    steps = source.file, source.steps, source.known, source.ticks.tolist()
    return contents(table), table.filter, table.dismissed, table.origin.notes, columns, rows, steps


def after(table, *edits):
    for edit in edits:
        table = edit.apply(table)
    return table


def rows(table):
    return [[column.text(row) for column in table.columns] for row in range(table.row_count)]


def write_workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as workbook:
        for name, lines in sheets.items():
            sheet = workbook.add_worksheet(name)
            for at, line in enumerate(lines):
                sheet.write_row(at, 0, line)
