"""Making the user's corrections again on a table that was just read."""

from dataclasses import replace

import numpy as np

from core.arrays import Rows
from core.reloading.changes import Changes, mean_the_same
from core.reloading.matching import Match, match_rows
from core.table import arrow
from core.table.arrow import Stored
from core.table.column import Column
from core.table.corrections import corrected_ids
from core.table.order import Order
from core.table.source import ReadOptions, Stacking, heading_in
from core.table.stacking import CELLS
from core.table.style import Style
from core.table.table import Table, unique_names


def carried_over(old: Table, fresh: Table) -> Table:
    """`fresh` has had the same steps as `old`. The result's `origin` says what has changed."""
    match = match_rows(old, fresh)
    changes = Changes(old, match)
    ids = old.order.ids
    added = np.sort(ids[ids >= old.source.row_count])
    added = added[~np.isin(added, match.old_ids)]  # Unless the source has them by now.
    order, included = _rows(old, fresh, match, added)
    columns = [column.in_order(order) for column in _columns(old, fresh, match, added, changes)]
    in_use = [column.identity for column in columns if column.original is not None]
    known = tuple(dict.fromkeys([*fresh.source.known, *in_use, *_deleted_columns(old)]))
    return replace(
        old,
        columns=tuple(columns),
        included=included,
        order=order,
        source=replace(fresh.source, known=known),
        origin=replace(fresh.origin, changes=changes.found(), not_carried=changes.not_carried()),
    )


def _deleted_columns(old: Table) -> list[str]:
    """They stay deleted, even if the source does without them for a month."""
    kept = {column.identity for column in old.columns}
    kept.update(*(step.columns for step in old.source.steps if isinstance(step, Stacking)))
    return [identity for identity in old.source.known if identity not in kept]


def _rows(old: Table, fresh: Table, match: Match, added: Rows) -> tuple[Order, np.ndarray]:
    """The order and the ticks. The rows that the user `added` come after the source's."""
    places, count = old.order.places(), old.source.row_count
    as_read = np.ones(len(places), bool)
    as_read[:count] = old.source.ticks
    is_deleted, ticks = places < 0, as_read.copy()
    ticks[old.order.ids] = old.included

    is_kept = ~_taken_over(is_deleted, match)
    is_ticked = fresh.included | _taken_over(ticks & ~as_read, match)
    is_ticked &= ~_taken_over(~ticks & as_read, match)
    ids = np.flatnonzero(np.append(is_kept, np.ones(len(added), bool)))
    if (np.diff(old.order.ids) < 0).any():  # The user's own order stays, with the new rows last.
        old_places = np.append(places, len(places))[np.append(match.old_ids, added)]
        ids = ids[np.argsort(old_places[ids], kind="stable")]
    return Order.of(ids, fresh.row_count + len(added)), np.append(is_ticked, ticks[added])[ids]


def _taken_over(state: np.ndarray, match: Match) -> np.ndarray:
    """Something that is true or false of each old row, for the fresh rows. A new one has False."""
    return np.asarray(np.append(state, False)[match.donors(state)])


def _columns(old: Table, fresh: Table, match: Match, added: Rows, changes: Changes) -> list[Column]:
    """Each with its cells by id: the old ones in their order, and then the source's new ones."""
    twins, columns = dict(match.twins), []
    filtering = old.filter_test.uses if old.filter_test else []
    needed = {*filtering, *(name for column in old.columns for name in column.uses)}

    def with_added_rows(cells: Stored, column: Column) -> Stored:
        return arrow.extended(cells, arrow.take(column.by_id, added)) if len(added) else cells

    for column in old.columns:
        if column.formula:
            columns.append(column.bare)
        elif column.original is None:
            cells = arrow.take_or_blank(column.by_id, match.donors_of_cells(column))
            cells = with_added_rows(cells, column)
            columns.append(replace(column.bare, stored=cells))
        elif twin := twins.get(column):
            cells = with_added_rows(_corrected_again(column, twin, match, changes), column)
            chosen = _carried_style(column.chosen, _options(old).style, twin.chosen)
            columns.append(replace(twin.bare, name=column.name, stored=cells, chosen=chosen))
        elif column.name in needed:
            changes.note_emptied(column)
            blanks = arrow.blanks(fresh.row_count)
            cells = with_added_rows(blanks, column)
            columns.append(replace(column.bare, stored=cells, original=blanks))
        else:
            changes.note_gone(column)

    unknown = set(fresh.source.known) - set(old.source.known)
    new = [column for column in fresh.columns if column.identity in unknown]
    names = unique_names([one.name for one in new], [one.name for one in columns])
    changes.note_new(names)
    for column, name in zip(new, names, strict=True):
        cells = (
            arrow.extended(column.stored, arrow.blanks(len(added))) if len(added) else column.stored
        )
        columns.append(replace(column.bare, name=name, stored=cells))
    return columns


def _corrected_again(column: Column, twin: Column, match: Match, changes: Changes) -> Stored:
    """A correction is made again only where the source still has the value that it replaced."""
    is_corrected = np.zeros(len(column.by_id) + 1, bool)  # The last is for −1, a new row.
    is_corrected[: len(column.original)] = corrected_ids(column)
    if not is_corrected.any():
        return twin.stored
    # A stack repeats a city's name, but each year's figure is its own.
    is_repeated = heading_in(column.identity) != CELLS
    donors = match.donors_of_cells(column) if is_repeated else match.old_ids
    rows = np.flatnonzero(is_corrected[donors])
    was, now = (arrow.take(cells, donors[rows]) for cells in (column.original, column.by_id))
    theirs = arrow.take(twin.stored, rows)
    holds = mean_the_same(was, column, theirs, twin)
    is_overtaken = ~holds & ~mean_the_same(now, column, theirs, twin)
    changes.note_corrections(column, twin, is_corrected, donors[rows[holds]], rows[is_overtaken])
    return arrow.replaced(twin.stored, rows[holds], arrow.take(now, holds))


def _options(table: Table) -> ReadOptions:
    return table.source.file.options if table.source.file else ReadOptions()


def _carried_style(earlier: Style, old_options: Style, new_options: Style) -> Style:
    """What the user chose for this one column, over what Import options now say of them all."""
    own = {key: value for key, value in vars(earlier).items() if value != vars(old_options)[key]}
    own_marks = [mark for mark in earlier.missing if mark not in old_options.missing]
    own["missing"] = tuple(dict.fromkeys([*new_options.missing, *own_marks]))
    return replace(new_options, **own)
