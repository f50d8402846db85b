"""Edits that depend on the cells as they are when their turn comes, each with its undo name."""

from core.i18n import tr
from core.table import arrow
from core.table.edits import (
    Edit,
    SetCells,
    SetIncluded,
    SetText,
    Together,
)
from core.table.selection import Selection
from core.table.table import Table


def typing_in(edit: SetText, table: Table) -> tuple[str, Edit] | None:
    if edit.row >= table.row_count:
        return (tr("Add row"), edit) if edit.text else None
    is_changed = edit.text != table.columns[edit.column].text(edit.row)
    return (tr("Edit cell"), edit) if is_changed else None


def toggling(rows: Selection, table: Table) -> tuple[str, Edit]:
    included = not rows.meets(table.included)
    return tr("Use rows") if included else tr("Leave rows out"), SetIncluded(rows, included)


def clearing(name: str, runs: list[tuple[int, int, int]], table: Table) -> tuple[str, Edit] | None:
    """Each run is a column, its first row, and the row after its last."""
    edits = tuple(
        SetCells(at, top, arrow.blanks(min(end, table.row_count) - top))
        for at, top, end in runs
        if top < table.row_count
    )
    return (name, Together(edits)) if edits else None
