"""Results as data: a run's history, and the table with its fitted values."""

from dataclasses import replace

import numpy as np

from core.descent.run import Run
from core.i18n import tr
from core.problem import Problem
from core.table.table import Table, unique_names
from core.table.writer import number_column
from core.threads import each


def history_table(run: Run) -> Table:
    """Epoch, cost and coefficients in the table's units, for each kept epoch."""
    trace, objective = run.trace, run.objective
    names = unique_names(["epoch", "cost", *objective.exact.basis.names])
    values = [trace.epochs.astype(float), trace.costs, *objective.coefficients(trace.weights).T]
    return Table(tuple(map(number_column, names, values)), np.ones(len(trace.epochs), bool))


def fitted_table(problem: Problem) -> Table:
    """The table with the exact fit's ŷ and y − ŷ, wherever a row has the cells for them."""
    table = problem.table
    added = problem.fitted_by_row, table[problem.exact.y_name].values - problem.fitted_by_row
    names = unique_names([tr("Fitted value"), tr("Residual")], table.names)
    return replace(table, columns=(*table.columns, *each(number_column, names, list(added))))
