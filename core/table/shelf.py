"""A table as the undo history keeps it.

A table in use holds much that was worked out from its cells: their numbers, their sorted copies and
the results of formulas. At a million rows, that is tens of megabytes for each edit. A shelved table
has only the cells by id, and it shares all but the edited blocks of those with its neighbours.
"""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from core.table.column import Column
from core.table.formulas.column import FormulaColumn
from core.table.order import Order
from core.table.source import Source
from core.table.table import ImportNotes, Table
from core.threads import each


@dataclass(frozen=True)
class ShelvedTable:
    """Two are equal if no cell was typed over in between, and all the rest is the same."""

    columns: tuple[Column, ...] = field(compare=False)
    likenesses: tuple[object, ...]  # what stands for the columns in a comparison
    ticks: bytes  # eight to a byte
    row_count: int
    origin: ImportNotes
    dismissed: tuple[str, ...]
    filter: str
    order: Order
    source: Source

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(
            tuple(column.bare for column in table.columns),
            tuple(map(_likeness, table.columns)),
            np.packbits(table.included).tobytes(),
            table.row_count,
            table.origin,
            table.dismissed,
            table.filter,
            table.order,
            table.source,
        )

    def has_layout_of(self, table: Table) -> bool:
        """Whether both have the same rows and columns in the same places."""
        ours, theirs = ([one.identity for one in both.columns] for both in (self, table))
        return self.order is table.order and ours == theirs

    def restored(self, beside: Table) -> Table:
        """The table again. A column that `beside` has too is not worked out a second time."""
        ready = {_likeness(column): column for column in beside.columns}
        if self.order is not beside.order:
            ready = {}

        def restored(column: Column, likeness: object) -> Column:
            return ready.get(likeness) or column.in_order(self.order)

        columns = tuple(
            each(restored, self.columns, self.likenesses, is_large=self.row_count > 50_000)
        )
        bits = np.unpackbits(np.frombuffer(self.ticks, np.uint8), count=self.row_count)
        ticks = bits.view(np.bool_)
        included = beside.included if np.array_equal(ticks, beside.included) else ticks
        test = beside.filter_test
        if self.filter != beside.filter:
            test = FormulaColumn("", self.filter, is_test=True) if self.filter else None
        return Table(columns, included, self.origin, self.dismissed, test, self.order, self.source)


def _likeness(column: Column) -> object:
    """Cells never change, so the same object means the same cells."""
    if column.formula:
        return column.name, column.identity, column.formula
    cells = id(column.by_id), id(column.original)
    return column.name, column.identity, column.chosen, column.imported, cells
