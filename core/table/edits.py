"""Changes to a table. Applying one gives the new table and the edit that undoes it.

An edit holds only what it changes, so the undo history grows with the changes, not the table.
"""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from core import formatting
from core.arrays import Mask, Rows
from core.errors import UserError
from core.i18n import tr
from core.table import arrow
from core.table.arrow import Cells, pc
from core.table.column import Column
from core.table.selection import Selection
from core.table.style import Style
from core.table.table import Table, check_size, unique_names


class Edit(Protocol):
    def apply(self, table: Table) -> tuple[Table, "Edit"]: ...


@dataclass(frozen=True)
class Together:
    edits: tuple[Edit, ...]

    def apply(self, table: Table) -> tuple[Table, Edit]:
        undos = []
        for edit in self.edits:
            table, undo = edit.apply(table)
            undos.append(undo)
        return table, Together(tuple(reversed(undos)))


@dataclass(frozen=True)
class SetCells:
    """Overwrite a run of cells in one column."""

    column: int
    row: int
    cells: Cells

    def apply(self, table: Table) -> tuple[Table, Edit]:
        old, start, end = table.columns[self.column], self.row, self.row + len(self.cells)
        # A copy, since a slice would keep the whole old column alive.
        undo = SetCells(self.column, start, arrow.take(old.cells, np.arange(start, end)))
        return table.with_column(self.column, old.spliced(start, end, self.cells)), undo


@dataclass(frozen=True)
class ReplaceTexts:
    """In one column, put each key's value in place of the cells that are that key."""

    column: int
    replacements: dict[str, str]

    def apply(self, table: Table) -> tuple[Table, Edit]:
        texts, index = table.columns[self.column].categories
        replaced = arrow.strings(self.replacements.get(text, text) for text in texts.to_pylist())
        return SetCells(self.column, 0, arrow.take(replaced, index.astype(np.intp))).apply(table)


@dataclass(frozen=True)
class FillGaps:
    """Give each empty cell of a column the text of the nearest filled one above it."""

    column: int

    def apply(self, table: Table) -> tuple[Table, Edit]:
        cells = table.columns[self.column].cells
        above = np.maximum.accumulate(np.where(arrow.filled(cells), np.arange(len(cells)), 0))
        return SetCells(self.column, 0, arrow.take(cells, above)).apply(table)


@dataclass(frozen=True)
class ChooseStyle:
    """Overrule how a column is read. An empty field of `chosen` follows the cells again."""

    column: int
    chosen: Style

    def apply(self, table: Table) -> tuple[Table, Edit]:
        old = table.columns[self.column]
        new = replace(old, chosen=self.chosen)
        return table.with_column(self.column, new), ChooseStyle(self.column, old.chosen)


@dataclass(frozen=True)
class Dismiss:
    """Put a doubt aside, or bring it back."""

    key: str
    is_dismissed: bool = True

    def apply(self, table: Table) -> tuple[Table, Edit]:
        others = tuple(key for key in table.dismissed if key != self.key)
        dismissed = (*others, self.key) if self.is_dismissed else others
        return replace(table, dismissed=dismissed), Dismiss(self.key, self.key in table.dismissed)


@dataclass(frozen=True)
class SetIncluded:
    rows: Rows | Selection
    included: Mask | bool

    def apply(self, table: Table) -> tuple[Table, Edit]:
        included, rows = table.included.copy(), np.asarray(self.rows)
        included[rows] = self.included
        return replace(table, included=included), SetIncluded(self.rows, table.included[rows])


@dataclass(frozen=True)
class InsertRows:
    rows: Rows | Selection  # where the new rows end up, ascending
    content: Table | None = None  # blank rows if None

    def apply(self, table: Table) -> tuple[Table, Edit]:
        rows, count = np.asarray(self.rows), len(self.rows)
        check_size(rows=table.row_count + count)
        blank = Column("", arrow.blanks(count))
        added = self.content or Table((blank,) * len(table.columns), np.ones(count, bool))
        columns = tuple(
            old.with_inserted(rows, new.cells)
            for old, new in zip(table.columns, added.columns, strict=True)
        )
        included = np.insert(table.included, rows - np.arange(count), added.included)
        return replace(table, columns=columns, included=included), DeleteRows(self.rows)


@dataclass(frozen=True)
class DeleteRows:
    rows: Rows | Selection  # ascending

    def apply(self, table: Table) -> tuple[Table, Edit]:
        kept, rows = np.ones(table.row_count, bool), np.asarray(self.rows)
        kept[rows] = False
        return table.take(kept), InsertRows(self.rows, table.take(rows))


@dataclass(frozen=True)
class Reorder:
    order: Rows
    is_backwards: bool = False

    def apply(self, table: Table) -> tuple[Table, Edit]:
        rows = self.order
        if self.is_backwards:
            rows = np.empty_like(self.order)
            rows[self.order] = np.arange(len(rows))
        return table.take(rows), Reorder(self.order, not self.is_backwards)


@dataclass(frozen=True)
class Sort:
    """A stable sort by one column, with the cells that have no value last."""

    column: int
    descending: bool = False

    def apply(self, table: Table) -> tuple[Table, Edit]:
        column = table.columns[self.column]
        if column.is_text:
            texts, index = column.categories
            ranks = arrow.to_numpy(pc.rank(pc.utf8_lower(texts), tiebreaker="dense"))
            keys = np.where(column.present, ranks[index], np.nan)
        else:
            keys = column.values
        return Reorder(np.argsort(-keys if self.descending else keys, kind="stable")).apply(table)


@dataclass(frozen=True)
class InsertColumn:
    index: int
    column: Column | None = None  # a blank column if None

    def apply(self, table: Table) -> tuple[Table, Edit]:
        check_size(columns=len(table.columns) + 1)
        name = unique_names([""], table.names)[0]
        column = self.column or Column(name, arrow.blanks(table.row_count))
        columns = (*table.columns[: self.index], column, *table.columns[self.index :])
        return replace(table, columns=columns), DeleteColumn(self.index)


@dataclass(frozen=True)
class DeleteColumn:
    index: int

    def apply(self, table: Table) -> tuple[Table, Edit]:
        if len(table.columns) == 1:
            raise UserError(tr("A table needs at least one column."))
        columns = (*table.columns[: self.index], *table.columns[self.index + 1 :])
        return replace(table, columns=columns), InsertColumn(self.index, table.columns[self.index])


@dataclass(frozen=True)
class RenameColumn:
    index: int
    name: str

    def apply(self, table: Table) -> tuple[Table, Edit]:
        column, name = table.columns[self.index], " ".join(self.name.split())
        if not name:
            raise UserError(tr("A column needs a name."))
        if name != column.name and name in table.names:
            raise UserError(tr("There is already a column {name}.", name=formatting.quoted(name)))
        renamed = table.with_column(self.index, column.renamed(name))
        return renamed, RenameColumn(self.index, column.name)


@dataclass(frozen=True)
class ReplaceTable:
    table: Table

    def apply(self, table: Table) -> tuple[Table, Edit]:
        return self.table, ReplaceTable(table)


@dataclass(frozen=True)
class SetBlock:
    """Overwrite a block of cells, growing the table to hold it."""

    row: int
    column: int
    block: tuple[Cells, ...]  # one entry per column

    def apply(self, table: Table) -> tuple[Table, Edit]:
        bottom, right = self.row + len(self.block[0]), self.column + len(self.block)
        check_size(bottom, right)
        steps: list[Edit] = [InsertColumn(index) for index in range(len(table.columns), right)]
        if bottom > table.row_count:
            steps.append(InsertRows(np.arange(table.row_count, bottom)))
        steps += [SetCells(at, self.row, cells) for at, cells in enumerate(self.block, self.column)]
        return Together(tuple(steps)).apply(table)


@dataclass(frozen=True)
class SetText:
    """Type in one cell, which may lie past the table's edge."""

    row: int
    column: int
    text: str

    def apply(self, table: Table) -> tuple[Table, Edit]:
        cell = arrow.trimmed(arrow.strings([self.text]))
        return SetBlock(self.row, self.column, (cell,)).apply(table)


def moves_cells(edit: Edit) -> bool:
    """Whether cells that the table has now will end up in other places."""
    if isinstance(edit, Together):
        return any(map(moves_cells, edit.edits))
    of_rows = isinstance(edit, InsertRows | DeleteRows | Reorder | Sort)
    return of_rows or isinstance(edit, InsertColumn | DeleteColumn | ReplaceTable)
