"""The imported cells that the user has changed.

Nothing records them as they are made. A column keeps the source's cells beside its own, and a
correction is wherever the two differ.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Mask, Rows
from core.table import arrow
from core.table.column import Column
from core.table.table import Table


def corrected_ids(column: Column) -> Mask:
    """For each row that the source has, whether the user changed its cell."""
    assert column.original is not None
    cells, count = column.by_id, len(column.original)
    return arrow.differing(column.original, cells if len(cells) == count else cells[:count])


def corrected_rows(table: Table, column: Column) -> Rows:
    if column.original is None or column.original is column.by_id:
        return np.zeros(0, np.intp)
    ids = np.flatnonzero(corrected_ids(column))
    rows = ids if table.order.is_plain or not len(ids) else table.order.places()[ids]
    return np.sort(rows[rows >= 0])


def corrected_places(table: Table) -> Rows:
    """Each corrected cell as row × width + column, which is the order of reading."""
    width = len(table.columns)
    found = [corrected_rows(table, one) * width + at for at, one in enumerate(table.columns)]
    return np.sort(np.concatenate(found))


def original_text(table: Table, column: Column, row: int) -> str | None:
    """What the source has in this cell; None if the cell is not a correction."""
    if column.original is None or column.original is column.by_id:
        return None
    if (row_id := table.order.id_of(row)) >= len(column.original):
        return None
    text = str(column.original[row_id])
    return None if text == column.text(row) else text


@dataclass(frozen=True)
class PutBack:
    """Undo the corrections in a run of one column's rows."""

    column: int
    row: int
    end: int

    def apply(self, table: Table) -> Table:
        column = table.columns[self.column]
        rows = corrected_rows(table, column)
        if not len(rows := rows[(self.row <= rows) & (rows < self.end)]):
            return table
        cells = arrow.take(column.original, table.order.ids_of(rows))
        return table.with_column(self.column, column.with_cells(rows, cells, table.order))
