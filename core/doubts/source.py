"""Doubts about the file that the table came from."""

from collections import defaultdict

import numpy as np

from core.doubts.doubt import Doubt, Reread
from core.formatting import listing, quoted
from core.i18n import tr
from core.table import arrow, cell_bytes, numbers
from core.table.edits import SetIncluded
from core.table.joining import unmatched_rows, unused_keys_note
from core.table.source import Joining, is_from
from core.table.table import Table


def uncomputed_formulas(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if not cell_bytes.has_byte(column.stored, b"#"):
        return None
    count = int((arrow.among(column.stored, [numbers.UNCOMPUTED]) & table.included).sum())
    if not count:
        return None
    text = tr(
        "{name} has formulas that were never computed ({count}), so their rows are left out. "
        "Open the workbook in a spreadsheet, save it, and read it again.",
        name=quoted(column.name),
        count=f"{count:,}",
    )
    return Doubt(f"uncomputed:{column.name}", text, tr("Read it again"), Reread())


def hidden_rows(table: Table) -> Doubt | None:
    if not table.origin.hidden_rows:
        return None
    text = tr(
        "Rows that the workbook hides or filters out ({count}) are in use here.",
        count=f"{table.origin.hidden_rows:,}",
    )
    return Doubt("hidden rows", text, tr("Leave them out"), Reread({"skip_hidden": True}))


def possible_totals(table: Table) -> list[Doubt]:
    """As in a bureau's long table, where rows for Men and Women stand beside rows for Total."""
    labels = defaultdict(list)
    for name, label in table.origin.possible_totals:
        labels[name].append(label)
    doubts = []
    for name in filter(table.names.__contains__, labels):
        cells = table[name].cells
        rows = np.flatnonzero(arrow.among(cells, labels[name]) & table.included)
        if 0 < len(rows) < np.count_nonzero(table.included):
            text = tr(
                "Rows that may sum up others are in use ({count}), such as {cell} in {name}.",
                name=quoted(name),
                cell=quoted(str(cells[rows[0]])),
                count=f"{len(rows):,}",
            )
            doubts.append(
                Doubt(f"totals:{name}", text, tr("Leave them out"), SetIncluded(rows, False))
            )
    return doubts


def guessed_encoding(table: Table) -> Doubt | None:
    if not table.origin.guessed_encoding:
        return None
    text = tr(
        "The file is read as {encoding} text, which is a guess. If its words look wrong, choose "
        "another encoding.",
        encoding=table.origin.guessed_encoding,
    )
    return Doubt("encoding", text, tr("Choose the encoding…"), Reread(in_dialog=True))


def unmatched_keys(table: Table, used: list[int]) -> list[Doubt]:
    """For each join that the model draws on, the rows in use that got nothing from it."""
    doubts = []
    for number, step in enumerate(table.source.steps, 1):
        is_drawn_on = any(is_from(number, table.columns[at].identity) for at in used)
        if not (isinstance(step, Joining) and is_drawn_on):
            continue
        if not len(rows := np.flatnonzero(unmatched_rows(table, number) & table.included)):
            continue
        key = table.identified(step.key)
        if key is None:
            names = [table.describe_row(row) for row in rows[:7].tolist()]
        else:
            names = list(map(quoted, key.part(rows).cells.unique()[:7].to_pylist()))
        text = tr(
            "Rows for which the join found no match, or only empty cells, in {file} ({count}): "
            "{keys}.",
            file=step.file.title,
            count=f"{len(rows):,}",
            keys=listing(names),
        )
        advice = tr("Correct a misspelt key on either side, and reload.")
        text = " ".join(filter(None, [text, unused_keys_note(step), advice]))
        # Dismissed, it comes back when other keys lack a match.
        doubts.append(Doubt(f"join:{number}:{listing(names)}", text, tr("Reload"), Reread()))
    return doubts
