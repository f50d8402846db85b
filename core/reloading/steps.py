"""Reloading: the source is read again, and each stack and join is done again."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.errors import Progress, UserError, no_progress
from core.formatting import quoted
from core.i18n import tr
from core.importing.reader import read_table
from core.reloading.carrying import carried_over
from core.table import arrow, cell_bytes
from core.table.column import Column
from core.table.joining import joined, joined_columns, key_column, partner_rows
from core.table.names import matching
from core.table.source import Joining, SourceFile, Stacking, heading_in, identity_from, is_from
from core.table.stacking import CELLS, stacked
from core.table.table import Table

_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")


def read_again(file: SourceFile, progress: Progress = no_progress) -> Table:
    """The same sheet as last time, even if the reader would now choose another."""
    try:
        reading = read_table(file.path, file.options, progress)
        if file.sheet in reading.sheets and file.sheet != reading.options.sheet:
            reading = read_table(file.path, replace(file.options, sheet=file.sheet), progress)
    except UserError as error:
        named = str(error) if file.path.name in str(error) else f"{file.path.name}: {error}"
        raise UserError(named) from error
    return reading.table


def files_needed(table: Table) -> list[SourceFile]:
    """Those that a reload would read."""
    joined_files = [
        step.file
        for number, step in enumerate(table.source.steps, 1)
        if isinstance(step, Joining) and _is_still_needed(number, table)
    ]
    return list(filter(None, [table.source.file, *joined_files]))


def reloaded(table: Table, fresh: Table, progress: Progress = no_progress) -> Table:
    """`fresh` as it was just read, with all that the user had done to `table`.

    Raises `UserError` if a step cannot be done again.
    """
    if not table.source.known:  # It was typed, pasted, or saved without its source.
        shared = [name for name in table.names if matching(name, fresh.names)]
        table = table.as_read_from(None, shared)
    old_file, new_file = table.source.file, fresh.source.file
    if old_file and new_file:  # A sheet that was joined from the same workbook moves with it.
        table = replace(table, source=table.source.with_versions({old_file.path: new_file.version}))
    fresh = _with_known_identities(fresh, 0, table)
    joined_tables = {}
    for number, step in enumerate(table.source.steps, 1):
        if isinstance(step, Stacking):
            fresh = _stacked_again(fresh, step, table)
        elif _is_still_needed(number, table):
            joined_tables[number] = read_again(step.file, progress)
            fresh = _joined_again(fresh, step, table, joined_tables[number])
        else:  # Its file may be long gone. It keeps its place, since steps go by their numbers.
            fresh = replace(fresh, source=replace(fresh.source, steps=(*fresh.source.steps, step)))
    result = carried_over(table, fresh)
    if not result.columns:
        raise UserError(tr("The source no longer has any of this table's columns."))
    for number, other in joined_tables.items():
        result = _with_added_rows_joined(result, number, other)
    return result


def _with_known_identities(fresh: Table, step: int, old: Table) -> Table:
    """A heading that has changed only in case or spacing is still the same column."""
    have = set(fresh.source.known)
    missing = [one for one in old.source.known if is_from(step, one) and one not in have]
    same = {}
    for identity in sorted(have - set(old.source.known)):
        if found := matching(identity, missing) or _renamed_from(fresh, identity, old, missing):
            same[identity] = found
            missing.remove(found)
    columns = tuple(
        column.with_same_cells(identity=same.get(column.identity, column.identity))
        for column in fresh.columns
    )
    known = tuple(same.get(identity, identity) for identity in fresh.source.known)
    return replace(fresh, columns=columns, source=replace(fresh.source, known=known))


def _renamed_from(fresh: Table, identity: str, old: Table, missing: list[str]) -> str | None:
    """A column of names under a new heading still has mostly the same names."""
    if not missing or (new := fresh.identified(identity)) is None or not new.is_text:
        return None
    for column in filter(None, map(old.identified, missing)):
        if column.original is None:
            continue
        some = arrow.sample(column.original)
        names = some.unique()
        are_there = arrow.to_numpy(arrow.pc.is_in(names, value_set=new.cells))
        if 2 * len(names) > len(some) and 2 * are_there.sum() > len(names):
            return column.identity
    return None


def _stacked_again(fresh: Table, step: Stacking, old: Table) -> Table:
    labels = dict(zip(step.columns, step.labels, strict=True))
    for column in fresh.columns:
        if column.identity not in old.source.known and _continues(step, column):
            labels[column.identity] = _label_like(step, heading_in(column.identity))
    columns = [column for column in fresh.columns if column.identity in labels]
    if not columns:
        raise UserError(tr("The stack cannot be made again: the source has none of its columns."))
    # The user's choice of kind for the stack holds for each of its parts.
    if cells := old.identified(identity_from(len(fresh.source.steps) + 1, CELLS)):
        kind = cells.chosen.kind
        parts = {one: replace(one, chosen=replace(one.chosen, kind=kind)) for one in columns}
        fresh = replace(fresh, columns=tuple(parts.get(one, one) for one in fresh.columns))
        columns = list(parts.values())
    return stacked(fresh, columns, [labels[column.identity] for column in columns], ("", ""))


def _continues(step: Stacking, column: Column) -> bool:
    """Whether the stack is of years or dates, and this column is headed by another of them."""
    headings, heading = list(map(heading_in, step.columns)), heading_in(column.identity)
    if all(map(_YEAR.search, [*headings, heading])) and _shape(heading) in map(_shape, headings):
        return True
    return bool(headings) and _are_dates([*headings, heading])


def _shape(heading: str) -> str:
    """`Pay 2023` and `pay 2024` have the same."""
    return re.sub(r"\d+", "0", "".join(heading.casefold().split()))


def _are_dates(headings: Sequence[str]) -> bool:
    column = Column("", arrow.strings(headings))
    return column.is_date and bool(column.present.all())


def _label_like(step: Stacking, heading: str) -> str:
    """Where the user renamed `Pay 2023` to `2023` before stacking, a new year follows suit."""

    def year_in(text: str) -> str:
        return found[0] if (found := _YEAR.search(text)) else text

    years = tuple(year_in(heading_in(identity)) for identity in step.columns)
    return year_in(heading) if years == step.labels else heading


def _joined_again(fresh: Table, step: Joining, old: Table, other: Table) -> Table:
    number = len(fresh.source.steps) + 1
    other_key = matching(step.other_key, [heading_in(one.identity) for one in other.columns])
    keys = _corrected_keys(fresh, step.key, old)
    if other_key is None or keys is None or other.source.file is None:
        raise UserError(
            tr(
                "The join with {file} cannot be done again: one side no longer has its key, "
                "{name}.",
                file=step.file.title,
                name=quoted(step.other_key),
            )
        )
    step = replace(step, file=other.source.file, other_key=other_key)
    return _with_known_identities(joined(fresh, step, keys, other), number, old)


def _with_added_rows_joined(table: Table, number: int, other: Table) -> Table:
    """The user's own rows get their cells too, wherever the user has not typed any."""
    step = table.source.steps[number - 1]
    assert isinstance(step, Joining)
    rows = np.flatnonzero(table.order.ids >= table.source.row_count)
    if not len(rows) or (key := table.identified(step.key)) is None:
        return table
    partners = partner_rows(key.part(rows), step, other)
    for column in joined_columns(table, number):
        if theirs := other.identified(identity_from(0, heading_in(column.identity))):
            is_empty = ~cell_bytes.filled(arrow.take(column.stored, rows))
            cells = arrow.take_or_blank(theirs.stored, partners[is_empty])
            filled = column.with_cells(rows[is_empty], cells, table.order)
            table = table.with_column(table.columns.index(column), filled)
    return table


def _is_still_needed(number: int, old: Table) -> bool:
    """Whether any column of this join is in the table, or went into a later step."""
    used = [column.identity for column in old.columns if not column.formula]
    for step in old.source.steps[number:]:
        used += step.columns if isinstance(step, Stacking) else [step.key]
    return any(is_from(number, identity) for identity in used)


def _corrected_keys(fresh: Table, identity: str, old: Table) -> Column | None:
    """For each fresh row. The user may have corrected the key, or typed or computed it."""
    as_read, as_used = fresh.identified(identity), old.identified(identity)
    if as_used is None or as_used.original is as_used.by_id:
        return as_read
    table = carried_over(old, fresh)
    if (key := table.identified(identity)) is None:
        return None
    return key_column(table, key).part(slice(fresh.row_count))
