"""Adding the columns of another sheet or file, matched on one key. Every row stays."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Mask, Rows
from core.errors import UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.limits import check_size
from core.table import arrow, cell_bytes
from core.table.arrow import Cells, Stored, pc
from core.table.column import Column
from core.table.formulas.column import spelled
from core.table.source import Joining, heading_in, identity_from, is_from
from core.table.style import Style
from core.table.table import Table, unique_names


@dataclass(frozen=True)
class Join:
    other: Table  # as it was read from its file
    key: str  # the names of the two columns that must agree
    other_key: str

    def apply(self, table: Table) -> Table:
        key, file = table[self.key], self.other.source.file
        assert file is not None
        step = Joining(file, key.identity, heading_in(self.other[self.other_key].identity))
        result = joined(table, step, key_column(table, key), self.other)
        if table.row_count and unmatched_rows(result, len(result.source.steps)).all():
            raise UserError(
                tr(
                    "No value of {key} is found under {other_key} in {file}.",
                    key=quoted(self.key),
                    other_key=quoted(self.other_key),
                    file=file.title,
                )
            )
        return result


def key_column(table: Table, key: Column) -> Column:
    """The key of every row by its id, read as the column itself is."""
    return Column(key.name, table.cells_by_id(key), Style(key.kind, "", key.style.date_order))


def joined(table: Table, step: Joining, keys: Column, other: Table) -> Table:
    """`keys` has the table's key for each row id. The source notes the step."""
    other_key = other.identified(identity_from(0, step.other_key))
    assert other_key is not None
    columns = [column for column in other.columns if column is not other_key]
    if not columns:
        raise UserError(tr("There is no column but the key in {file}.", file=step.file.title))
    check_size(columns=len(table.columns) + len(columns))
    rows = partner_rows(keys, step, other)
    is_unused = other.included & cell_bytes.filled(other_key.stored) & (rows < 0).any()
    is_unused[rows[rows >= 0]] = False
    step = replace(step, unused_keys=tuple(arrow.take(other_key.stored, is_unused)[:7].to_pylist()))
    source, number = table.source, len(table.source.steps) + 1

    def added(column: Column, name: str) -> Column:
        cells = arrow.take_or_blank(column.stored, rows)
        original = cells if len(cells) == source.row_count else cells[: source.row_count]
        identity = identity_from(number, heading_in(column.identity))
        new = replace(column, name=name, stored=cells, identity=identity, original=original)
        return new.in_order(table.order)

    names = unique_names([column.name for column in columns], table.names)
    new = tuple(map(added, columns, names))
    notes = [
        *(f"{step.file.title}: {note}" for note in other.origin.left_out),
        tr(
            "Joined from {file} on {key}: {names}.",
            file=step.file.title,
            key=quoted(other_key.name),
            names=listing(list(map(quoted, names))),
        ),
    ]
    known = (*source.known, *(column.identity for column in new))
    return replace(
        table,
        columns=(*table.columns, *new),
        origin=replace(table.origin, notes=(*table.origin.notes, *notes)),
        source=replace(source, steps=(*source.steps, step), known=known),
    )


def unused_keys_note(step: Joining) -> str:
    """Where a key has no match, its misspelt partner is likely to be among these."""
    keys = listing(list(map(quoted, step.unused_keys)))
    return tr("Keys there that no row uses: {keys}.", keys=keys) if keys else ""


def joined_columns(table: Table, step: int) -> list[Column]:
    return [one for one in table.columns if is_from(step, one.identity) and not one.formula]


def unmatched_rows(table: Table, step: int) -> Mask:
    """The rows that have nothing in any column of this join."""
    is_empty = np.ones(table.row_count, bool)
    for column in joined_columns(table, step):
        is_empty &= ~cell_bytes.filled(column.stored)
    return is_empty


def partner_rows(keys: Column, step: Joining, other: Table) -> Rows:
    """For each of the `keys`, the other table's row that has the same, or −1."""
    import pandas as pd

    other_key = other.identified(identity_from(0, step.other_key))
    assert other_key is not None
    are_dates = keys.is_date and other_key.is_date
    theirs = _plain_keys(other_key, other_key.cells, are_dates)
    # Rows that the reader unticked are totals, or have cells that may have shifted.
    rows = np.flatnonzero(other.included & ~other_key.style.is_missing(other_key.cells))
    index = pd.Index(arrow.take(theirs, rows).to_pandas())
    if not index.is_unique:
        repeats = arrow.take(other_key.cells, rows[index.duplicated()]).unique()[:7].to_pylist()
        raise UserError(
            tr(
                "A key may stand in only one row of {file}, but {name} repeats {keys}.",
                file=step.file.title,
                name=quoted(other_key.name),
                keys=listing(list(map(quoted, repeats))),
            )
        )
    texts, codes = keys.categories
    found = index.get_indexer(_plain_keys(keys, texts, are_dates).to_pandas())
    return np.asarray(np.append(rows, -1)[found][codes])


def _plain_keys(column: Column, cells: Cells, are_dates: bool) -> Cells:
    return spelled(column.style.parse(cells), is_date=True) if are_dates else plain_labels(cells)


def plain_labels(cells: Stored) -> Stored:
    """Labels agree whatever their case, spacing and width, and 7 agrees with 007 and 7.0.

    They stay text, since an identity number has more digits than a float.
    """
    folded = pc.utf8_lower(pc.utf8_normalize(cells, "NFKC"))
    return arrow.rewritten(folded, (r"\s+", ""), (r"^0*(\d+)(\.0+)?$", r"\1"))
