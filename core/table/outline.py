"""What a user adds to a table without changing a cell: formulas, a filter, how columns are read."""

from dataclasses import replace

import numpy as np

from core.table.edits import ChooseStyle
from core.table.formula_edits import with_formulas_of
from core.table.style import Style
from core.table.table import ImportNotes, Table


def outline(table: Table) -> Table:
    """The table with no rows, and without the notes that quote its cells."""
    return replace(table.take(np.empty(0, np.intp)), origin=ImportNotes(), dismissed=())


def with_outline_of(old: Table, table: Table, old_options: Style) -> Table:
    """A table that was read again, with what the user had added to the old one.

    `old_options` is what Import options had said about every column, which the new ones replace.
    """
    earlier = {column.name: column.chosen for column in old.columns if not column.formula}
    for at, column in enumerate(table.columns):
        chosen = _carried(earlier.get(column.name, old_options), old_options, column.chosen)
        if chosen != column.chosen:
            table, _ = ChooseStyle(at, chosen).apply(table)
    has_formulas = old.filter or any(column.formula for column in old.columns)
    return with_formulas_of(old, table) if has_formulas else table


def _carried(earlier: Style, old_options: Style, new_options: Style) -> Style:
    own = {key: value for key, value in vars(earlier).items() if value != vars(old_options)[key]}
    own_marks = [mark for mark in earlier.missing if mark not in old_options.missing]
    own["missing"] = tuple(dict.fromkeys([*new_options.missing, *own_marks]))
    return replace(new_options, **own)


def shares_its_cells(table: Table, other: Table) -> bool:
    """Whether only their outlines differ. Cells that were typed over count as different."""

    def parts(one: Table) -> list[object]:
        plain = [column for column in one.columns if not column.formula]
        return [id(one.included), *((column.name, id(column.stored)) for column in plain)]

    return parts(table) == parts(other)
