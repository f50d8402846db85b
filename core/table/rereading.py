"""Saying so when an edit changes how cells that it did not touch are read."""

import numpy as np

from core import formatting
from core.formatting import quoted
from core.i18n import tr
from core.table import arrow
from core.table.column import Column
from core.table.joining import joined_columns
from core.table.source import Joining
from core.table.table import Table


def rereadings(before: Table, after: Table) -> list[str]:
    """A sentence for each column in which a cell of both tables has come to mean something else."""
    if before.source is not after.source:  # A reload or a step gives its own account.
        return []
    olds = {column.identity: column for column in before.columns}
    pairs = [(olds[new.identity], new) for new in after.columns if new.identity in olds]
    edited = [(old, new) for old, new in pairs if old is not new and old.chosen == new.chosen]
    changes = [_change(old, new) for old, new in edited if old.style != new.style]
    return [*filter(None, changes), *_stale_joins(after, edited)]


def _stale_joins(table: Table, edited: list[tuple[Column, Column]]) -> list[str]:
    """A joined column holds cells, and not a formula, so it does not follow its key."""
    retyped = {new.identity for old, new in edited if _is_retyped(old, new)}
    return [
        tr(
            "The columns from {file} were matched on the old keys. Reload to match them again.",
            file=step.file.title,
        )
        for number, step in enumerate(table.source.steps, 1)
        if isinstance(step, Joining) and step.key in retyped and joined_columns(table, number)
        if table.source.file
    ]


def _is_retyped(old: Column, new: Column) -> bool:
    if old.formula or new.formula or old.by_id is new.by_id:
        return False
    return len(old.by_id) == len(new.by_id)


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
