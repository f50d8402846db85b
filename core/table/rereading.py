"""Saying so when an edit changes how cells that it did not touch are read."""

import numpy as np

from core import formatting
from core.formatting import quoted
from core.i18n import tr
from core.table import arrow
from core.table.column import Column
from core.table.table import Table


def rereadings(before: Table, after: Table) -> list[str]:
    """A sentence for each column in which a cell of both tables has come to mean something else."""
    olds = {column.name: column for column in before.columns}
    pairs = [(olds[new.name], new) for new in after.columns if new.name in olds]
    edited = [(old, new) for old, new in pairs if old is not new and old.chosen == new.chosen]
    return [text for old, new in edited if old.style != new.style if (text := _change(old, new))]


def _change(old: Column, new: Column) -> str:
    texts, _ = new.categories
    kept = arrow.take(texts, arrow.to_numpy(arrow.pc.is_in(texts, value_set=old.cells)))
    was, now = (_meanings(column, kept) for column in (old, new))
    differs = ~((was == now) | (np.isnan(was) & np.isnan(now)))
    if old.kind != new.kind:
        differs |= ~np.isnan(now)
    if not differs.any():
        return ""
    at = int(differs.argmax())
    return tr(
        "This changes how {name} is read: {cell} was {old}, and is now {new}.",
        name=quoted(new.name),
        cell=quoted(kept[at].as_py()),
        old=_described(old, was[at]),
        new=_described(new, now[at]),
    )


def _meanings(column: Column, cells: arrow.Cells) -> np.ndarray:
    if column.is_text:
        return np.where(column.style.is_missing(cells), np.nan, np.inf)
    return column.style.parse(cells)


def _described(column: Column, value: float) -> str:
    if np.isnan(value):
        return tr("left out")
    if column.is_text:
        return tr("text")
    return formatting.date(value) if column.is_date else formatting.exact(value)
