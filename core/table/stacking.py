"""From a wide table, with years or jobs across the top, to one row for each of its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.errors import UserError
from core.formatting import quoted
from core.i18n import tr
from core.limits import check_size
from core.table import arrow
from core.table.column import Column
from core.table.edits import Edit, ReplaceTable
from core.table.formula_edits import check_unused
from core.table.formulas.column import spelled
from core.table.table import Table, unique_names


@dataclass(frozen=True)
class Stack:
    """The columns become two: one of their headings, and one of their cells."""

    indexes: tuple[int, ...]
    names: tuple[str, str] | None = None  # of those two
    moves_cells = True

    def apply(self, table: Table) -> tuple[Table, Edit]:
        stacked = [table.columns[index] for index in sorted(set(self.indexes))]
        if len(stacked) < 2:
            raise UserError(tr("Choose two or more columns to stack."))
        headings = [column.name for column in stacked]
        check_unused(table, headings)
        check_size(rows=table.row_count * len(stacked))

        old_rows = np.repeat(np.arange(table.row_count), len(stacked))
        old_columns = np.tile(np.arange(len(stacked)), table.row_count)
        kept = replace(table, columns=tuple(c for c in table.columns if c not in stacked))
        longer = kept.take(old_rows)
        of_headings, of_cells = unique_names(self.names or _usual_names(headings), kept.names)
        new = (
            Column(of_headings, arrow.take(arrow.strings(headings), old_columns)),
            _end_to_end(of_cells, stacked).take(old_columns * table.row_count + old_rows),
        )
        at = min(self.indexes)
        columns = (*longer.columns[:at], *new, *longer.columns[at:])
        return ReplaceTable(replace(longer, columns=columns)).apply(table)


def _usual_names(headings: Sequence[str]) -> tuple[str, str]:
    are_years = all(re.fullmatch(r"(19|20)\d\d ?年?", heading) for heading in headings)
    return tr("year") if are_years else tr("group"), tr("value")


def _end_to_end(name: str, columns: Sequence[Column]) -> Column:
    """One column, in which every cell has the value that it had in its own."""
    first, *others = [column for column in columns if column.present.any()] or columns
    for other in others:
        if other.kind != first.kind:
            raise UserError(
                tr(
                    "{first} and {other} cannot be stacked: they must both hold numbers, dates or "
                    "text.",
                    first=quoted(first.name),
                    other=quoted(other.name),
                )
            )
    cells = arrow.joined(*(column.cells for column in columns))
    as_typed = Column(name, cells, replace(first.chosen, kind=first.kind), first.imported)
    values = np.concatenate([column.values for column in columns])
    if np.array_equal(as_typed.values, values, equal_nan=True):
        return as_typed
    return Column.of_values(name, spelled(values, first.is_date), values, first.kind)
