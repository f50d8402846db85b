"""Changes to a table. Applying one gives a new table, which shares all that it did not change."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from core import formatting
from core.arrays import Floats, Mask, Rows
from core.errors import UserError
from core.i18n import tr
from core.limits import check_size
from core.table import arrow, cell_bytes
from core.table.arrow import Cells
from core.table.column import Column
from core.table.formulas.column import FormulaColumn
from core.table.selection import Selection
from core.table.style import Style
from core.table.table import Table, unique_names


class Edit(Protocol):
    def apply(self, table: Table) -> Table: ...


@dataclass(frozen=True)
class Together:
    edits: tuple[Edit, ...]

    def apply(self, table: Table) -> Table:
        for edit in self.edits:
            table = edit.apply(table)
        return table


@dataclass(frozen=True)
class SetCells:
    """Overwrite a run of cells in one column."""

    column: int
    row: int
    cells: Cells

    def apply(self, table: Table) -> Table:
        rows = np.arange(self.row, self.row + len(self.cells))
        column = table.columns[self.column].with_cells(rows, self.cells, table.order)
        return table.with_column(self.column, column)


@dataclass(frozen=True)
class ReplaceTexts:
    """In one column, put each key's value in place of the cells that are that key."""

    column: int
    replacements: dict[str, str]

    def apply(self, table: Table) -> Table:
        texts, index = table.columns[self.column].categories
        replaced = arrow.strings(self.replacements.get(text, text) for text in texts.to_pylist())
        return SetCells(self.column, 0, arrow.take(replaced, index.astype(np.intp))).apply(table)


@dataclass(frozen=True)
class FillGaps:
    """Give each empty cell of a column the text of the nearest filled one above it."""

    column: int

    def apply(self, table: Table) -> Table:
        cells = table.columns[self.column].cells
        above = np.maximum.accumulate(np.where(cell_bytes.filled(cells), np.arange(len(cells)), 0))
        return SetCells(self.column, 0, arrow.take(cells, above)).apply(table)


@dataclass(frozen=True)
class FillDown:
    """Copy a cell over those beneath it, up to the row `end`."""

    column: int
    row: int
    end: int

    def apply(self, table: Table) -> Table:
        copies = np.full(self.end - self.row - 1, self.row)
        cells = arrow.take(table.columns[self.column].cells, copies)
        return SetCells(self.column, self.row + 1, cells).apply(table)


@dataclass(frozen=True)
class ChooseStyle:
    """Overrule how a column is read. An empty field of `chosen` follows the cells again."""

    column: int
    chosen: Style

    def apply(self, table: Table) -> Table:
        old = table.columns[self.column]
        if old.formula:  # Its formula says what it is.
            return table
        return table.with_column(self.column, replace(old, chosen=self.chosen))


@dataclass(frozen=True)
class Dismiss:
    """Put a doubt aside."""

    key: str

    def apply(self, table: Table) -> Table:
        return replace(table, dismissed=tuple(dict.fromkeys([*table.dismissed, self.key])))


@dataclass(frozen=True)
class SetIncluded:
    rows: Rows | Selection
    included: Mask | bool

    def apply(self, table: Table) -> Table:
        included = table.included.copy()
        included[np.asarray(self.rows)] = self.included
        return replace(table, included=included)


@dataclass(frozen=True)
class InsertRows:
    rows: Rows | Selection  # where the blank rows end up, ascending
    moves_cells = True

    def apply(self, table: Table) -> Table:
        rows, count, added = np.asarray(self.rows), len(self.rows), np.arange(len(self.rows))
        check_size(rows=table.row_count + count)
        # The new rows arrive at the end, and are then moved to their places.
        longer = replace(
            table,
            columns=tuple(column.with_blanks(count, table.order) for column in table.columns),
            included=np.append(table.included, np.ones(count, bool)),
            order=table.order.with_new_rows(count),
        )
        if not count or rows[0] == table.row_count:
            return longer
        return longer.take(
            np.insert(np.arange(table.row_count), rows - added, table.row_count + added)
        )


@dataclass(frozen=True)
class DeleteRows:
    rows: Rows | Selection
    moves_cells = True

    def apply(self, table: Table) -> Table:
        return table.take(np.delete(np.arange(table.row_count), np.asarray(self.rows)))


@dataclass(frozen=True)
class Sort:
    """A stable sort. Cells with no value come last, and after them the rows filtered out."""

    by: int | Floats  # a column's index, or a number for each row
    descending: bool = False
    moves_cells = True

    def apply(self, table: Table) -> Table:
        keys = table.columns[self.by].sort_keys if isinstance(self.by, int) else self.by
        order = np.argsort(-keys if self.descending else keys, kind="stable")
        if table.filter:
            passes = table.passes_filter[order]
            order = np.concatenate([order[passes], order[~passes]])
        return table.take(order)


@dataclass(frozen=True)
class InsertColumn:
    index: int
    column: FormulaColumn | None = None  # a blank column if None
    moves_cells = True

    def apply(self, table: Table) -> Table:
        check_size(columns=len(table.columns) + 1)
        name = unique_names([""], table.names)[0]
        column = self.column or Column(name, arrow.blanks(table.order.id_count))
        column = column.in_order(table.order)
        columns = (*table.columns[: self.index], column, *table.columns[self.index :])
        return replace(table, columns=columns)


@dataclass(frozen=True)
class RenameColumn:
    index: int
    name: str

    def apply(self, table: Table) -> Table:
        old = table.names[self.index]
        new = checked_name(self.name, set(table.names) - {old})
        columns = [
            column.after_renaming(old, new) if isinstance(column, FormulaColumn) else column
            for column in table.columns
        ]
        columns[self.index] = columns[self.index].renamed(new)
        test = table.filter_test and table.filter_test.after_renaming(old, new)
        renamed = replace(table, columns=tuple(columns), filter_test=test)
        for at, (before, after) in enumerate(zip(table.columns, columns, strict=True)):
            is_named_by_formula = before.name == before.formula != after.formula
            if is_named_by_formula and after.formula not in renamed.names:
                renamed = RenameColumn(at, after.formula).apply(renamed)
        return renamed


def checked_name(wanted: str, taken: Collection[str]) -> str:
    name = " ".join(wanted.split())
    if not name:
        raise UserError(tr("A column needs a name."))
    if name in taken:
        raise UserError(tr("There is already a column {name}.", name=formatting.quoted(name)))
    return name


@dataclass(frozen=True)
class SetBlock:
    """Overwrite a block of cells, growing the table to hold it."""

    row: int
    column: int
    block: tuple[Cells, ...]  # one entry per column

    def apply(self, table: Table) -> Table:
        bottom, right = self.row + len(self.block[0]), self.column + len(self.block)
        check_size(bottom, right)
        steps: list[Edit] = [InsertColumn(index) for index in range(len(table.columns), right)]
        if bottom > table.row_count:
            steps.append(InsertRows(np.arange(table.row_count, bottom)))
        # Whole rows bring along what their formulas gave, and those cells compute themselves.
        are_whole_rows = self.column == 0 and right == len(table.columns) > 1
        steps += [
            SetCells(at, self.row, cells)
            for at, cells in enumerate(self.block, self.column)
            if not (are_whole_rows and table.columns[at].formula)
        ]
        return Together(tuple(steps)).apply(table)


@dataclass(frozen=True)
class SetText:
    """Type in one cell, which may lie past the table's edge."""

    row: int
    column: int
    text: str

    def apply(self, table: Table) -> Table:
        cell = cell_bytes.trimmed(arrow.strings([self.text]))
        return SetBlock(self.row, self.column, (cell,)).apply(table)


def moves_cells(edit: Edit) -> bool:
    """Whether cells that the table has now will end up in other places."""
    if isinstance(edit, Together):
        return any(map(moves_cells, edit.edits))
    return getattr(edit, "moves_cells", False)
