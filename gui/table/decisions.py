"""Edits that depend on the cells as they are when their turn comes, each with its undo name."""

from core.i18n import tr
from core.table import arrow
from core.table.corrections import PutBack
from core.table.edits import (
    Edit,
    FillDown,
    SetCells,
    SetIncluded,
    SetText,
    Together,
)
from core.table.selection import Selection
from core.table.table import Table

Runs = list[tuple[int, int, int]]
"""Each is a column, its first row, and the row after its last."""


def typing_in(edit: SetText, table: Table) -> tuple[str, Edit] | None:
    if edit.row >= table.row_count:
        return (tr("Add row"), edit) if edit.text else None
    is_changed = edit.text != table.columns[edit.column].text(edit.row)
    return (tr("Edit cell"), edit) if is_changed else None


def toggling(rows: Selection, table: Table) -> tuple[str, Edit]:
    included = not rows.meets(table.included)
    return tr("Use rows") if included else tr("Leave rows out"), SetIncluded(rows, included)


def clearing(name: str, runs: Runs, table: Table) -> tuple[str, Edit] | None:
    typed = _typed_columns(runs, table)
    edits = tuple(
        SetCells(at, top, arrow.blanks(min(end, table.row_count) - top))
        for at, top, end in runs
        if top < table.row_count and at in typed
    )
    return (name, Together(edits)) if edits else None


def filling(runs: Runs, table: Table) -> tuple[str, Edit] | None:
    """A run of one cell is filled from the cell above it."""
    typed, edits = _typed_columns(runs, table), []
    for at, top, end in runs:
        source, end = top - 1 if end == top + 1 else top, min(end, table.row_count)
        if at in typed and 0 <= source < end - 1:
            edits.append(FillDown(at, source, end))
    return (tr("Fill down"), Together(tuple(edits))) if edits else None


def putting_back(runs: Runs, _table: Table) -> tuple[str, Edit]:
    return tr("Put back the source's value"), Together(tuple(PutBack(*run) for run in runs))


def _typed_columns(runs: Runs, table: Table) -> set[int]:
    """Formula columns are passed over. If there is no other, the edit will say why it cannot be."""
    columns = {at for at, _, _ in runs}
    return {at for at in columns if not table.columns[at].formula} or columns
