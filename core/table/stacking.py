"""From a wide table, with years or jobs across the top, to one row for each of its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from core.arrays import Rows
from core.errors import UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.limits import check_size
from core.table import arrow
from core.table.arrow import Cells, Stored
from core.table.column import Column
from core.table.formula_edits import check_unused
from core.table.formulas.column import spelled
from core.table.names import matching
from core.table.order import Order
from core.table.source import Stacking, identity_from
from core.table.style import Style
from core.table.table import Table, unique_names
from core.threads import each

HEADINGS, CELLS = "headings", "cells"  # in the identities of the two columns that a stack makes


@dataclass(frozen=True)
class Stack:
    """The columns become two: one of their headings, and one of their cells."""

    indexes: tuple[int, ...]
    names: tuple[str, str] | None = None  # of those two
    moves_cells = True

    def apply(self, table: Table) -> Table:
        columns = [table.columns[index] for index in sorted(set(self.indexes))]
        if len(columns) < 2:
            raise UserError(tr("Choose two or more columns to stack."))
        headings = [column.name for column in columns]
        check_unused(table, headings)
        names, taken = self.names or _usual_names(headings), set(table.names) - set(headings)
        for name in names:
            if found := matching(name, list(taken)):
                raise UserError(
                    tr(
                        "Stacking would make a second column called {name}. Rename the first, or "
                        "give the new one another name.",
                        name=quoted(found),
                    )
                )
            taken.add(name)
        return stacked(table, columns, headings, names)


def stacked(
    table: Table, columns: Sequence[Column], labels: Sequence[str], names: Sequence[str]
) -> Table:
    """`labels` stand for the columns in the column of headings. The source notes the step."""
    width, source, arrived = len(columns), table.source, table.order.id_count
    check_size(rows=table.row_count * width)
    has_source = np.array([column.original is not None for column in columns])

    # Each new row is a pair of an old row and a stacked column. A pair that the source has gets
    # its id before any that the user added, in the same order as when the source is read again.
    is_imported = np.outer(np.arange(arrived) < source.row_count, has_source).ravel()
    pairs = np.argsort(~is_imported, kind="stable")
    old_ids, which = np.divmod(pairs, width)
    imported = slice(np.count_nonzero(is_imported))
    shown_pairs = (table.order.ids[:, None] * width + np.arange(width)).ravel()
    order = Order.of(np.argsort(pairs, kind="stable")[shown_pairs], len(pairs))

    def long(column: Column, picks: Rows, original_picks: Rows) -> Column:
        """A column's cells by id, taken for the new rows."""
        cells = original = arrow.take(column.by_id, picks)
        if column.original is None:
            original = None
        elif column.original is not column.by_id or len(original_picks) < len(picks):
            original = arrow.take(column.original, original_picks)
        return replace(column, stored=cells, arrived=None, original=original).in_order(order)

    def repeated(column: Column) -> Column:
        return column.bare if column.formula else long(column, old_ids, old_ids[imported])

    kept = [column for column in table.columns if column not in columns]
    names, step = unique_names(names, [column.name for column in kept]), len(source.steps) + 1
    label_cells = arrow.strings(labels)
    headings = Column(
        names[0], label_cells, identity=identity_from(step, HEADINGS), original=label_cells
    )
    cells = replace(_end_to_end(table, columns), name=names[1], identity=identity_from(step, CELLS))
    among_imported = (np.cumsum(has_source) - 1)[which[imported]]
    new = [
        long(headings, which, which[imported]),
        long(
            cells,
            which * arrived + old_ids,
            among_imported * source.row_count + old_ids[imported],
        ),
    ]
    longer, at = each(repeated, kept, is_large=arrived > 50_000), table.columns.index(columns[0])
    done = Stacking(
        tuple(column.identity for column in compress(columns, has_source)),
        tuple(compress(labels, has_source)),
    )
    origin = table.origin
    if source.file and (own := [quoted(one.name) for one in columns if one.original is None]):
        note = tr(
            "A reload leaves the rows stacked from {names} as they are, since the source has no "
            "such column.",
            names=listing(own),
        )
        origin = replace(origin, notes=(*origin.notes, note))
    return replace(
        table,
        origin=origin,
        columns=(*longer[:at], *new, *longer[at:]),
        included=np.repeat(table.included, width),
        order=order,
        source=replace(source, steps=(*source.steps, done), ticks=source.ticks[old_ids[imported]]),
    )


def _usual_names(headings: Sequence[str]) -> tuple[str, str]:
    are_years = all(re.fullmatch(r"(19|20)\d\d ?年?", heading) for heading in headings)
    return tr("year") if are_years else tr("group"), tr("value")


def _end_to_end(table: Table, columns: Sequence[Column]) -> Column:
    """Their cells by id, one column after another. Every cell keeps the value that it had."""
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
    shown = arrow.joined(*(column.cells for column in columns))
    result = Column("", shown, replace(first.chosen, kind=first.kind), first.imported)
    values = np.concatenate([column.values for column in columns])
    # One column may have decimal commas and another points. Then all are spelled anew.
    reads_the_same = np.array_equal(result.values, values, equal_nan=True)
    if not reads_the_same:
        result = Column("", shown, Style(first.kind, "." if first.kind == "number" else ""))

    def piece(column: Column, stored: Stored) -> Cells:
        cells = arrow.whole(stored)
        return cells if reads_the_same else spelled(column.style.parse(cells), first.is_date)

    cells = arrow.joined(*(piece(column, table.cells_by_id(column)) for column in columns))
    if all(column.original is column.by_id for column in columns):
        return replace(result, stored=cells, original=cells)
    originals = [piece(one, one.original) for one in columns if one.original is not None]
    return replace(result, stored=cells, original=arrow.joined(arrow.blanks(0), *originals))
