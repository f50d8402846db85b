"""Results as data: a run's history, and the table with its fitted values."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.descent.run import Run
from core.errors import Progress, no_progress
from core.i18n import tr
from core.problem import Problem
from core.results.beside import beside_the_data
from core.results.statistics import coefficients_sheet
from core.snapshot import Snapshot
from core.statistics.gaps import AsIf, gaps_of
from core.statistics.inference import infer
from core.table import arrow
from core.table.column import Column
from core.table.style import Style
from core.table.table import Table, unique_names
from core.table.writer import number_column, write_table
from core.threads import each


def history_table(run: Run) -> Table:
    """Epoch, cost and coefficients in the table's units, for each kept epoch."""
    trace, objective = run.trace, run.objective
    names = unique_names(["epoch", "cost", *objective.exact.basis.names])
    values = [trace.epochs.astype(float), trace.costs, *objective.coefficients(trace.theta).T]
    return Table(tuple(map(number_column, names, values)), np.ones(len(trace.epochs), bool))


def fitted_table(problem: Problem, as_if: AsIf = None) -> Table:
    """The table with the exact fit's ŷ and y − ŷ, wherever a row has the cells for them, and then
    whatever else stands beside the data in the window."""
    table, fitted = problem.table, problem.fitted_by_row
    added = {
        tr("Fitted value"): fitted,
        tr("Residual"): table[problem.exact.y_name].values - fitted,
    }
    beside = beside_the_data(problem, as_if)
    is_the_same = not (problem.logarithm_of or gaps_of(problem, as_if).as_if)
    added |= {one.title: one.values for one in beside[2 if is_the_same else 0 :]}
    columns = each(number_column, unique_names(added, table.names), list(added.values()))
    return replace(table, columns=(*table.columns, *columns))


def coefficients_table(problem: Problem, level: float) -> Table:
    """With every digit. What a reader must know to read them is in the last column."""
    sheet = coefficients_sheet(problem, infer(problem.exact, level))
    (_, *headings), (terms, *figures) = sheet.header, zip(*sheet.rows, strict=True)
    columns = [_text_column(tr("Term"), map(str, terms))]
    for heading, cells in zip(headings, figures, strict=True):
        values = [cell if isinstance(cell, float) else np.nan for cell in cells]
        columns.append(number_column(heading, np.array(values, float)))
    if sheet.note:
        columns.append(_text_column(tr("Notes"), [sheet.note, *("" for _ in terms[1:])]))
    return Table(tuple(columns), np.ones(len(terms), bool))


def _text_column(name: str, texts: Iterable[str]) -> Column:
    return Column(name, arrow.strings(texts), Style("text"))


def save_fitted(snapshot: Snapshot, path: Path, progress: Progress = no_progress) -> None:
    coefficients = coefficients_table(snapshot.problem, snapshot.display.level)
    table = fitted_table(snapshot.problem, snapshot.display.as_if)
    write_table(table, path, progress, {tr("Coefficients"): coefficients})
