"""Finding the rows of the old table among those that were just read.

A row is never found by its place, since a correction would then land on someone else's salary.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from core.arrays import Rows
from core.model.first_choice import only_counts_rows, rank_as_label
from core.table import arrow
from core.table.arrow import Stored
from core.table.column import Column
from core.table.joining import plain_labels
from core.table.source import Joining, Stacking, identity_from, is_from
from core.table.stacking import HEADINGS
from core.table.table import Table
from core.threads import each

Twins = tuple[Column, Column]
"""A column of the old table, and the same column as it was just read."""

_TELLS_ROWS_APART = 0.8  # the share of the rows that labels must tell apart to be trusted


@dataclass(frozen=True, eq=False)
class Match:
    old_ids: Rows  # for each fresh row, the old row's id; −1 for a new row
    twins: list[Twins]  # every column that both have
    labels: list[Twins]  # those that name a row
    # How many rows one row became in the last stack, in the old table and in the fresh one.
    old_width: int
    fresh_width: int

    def donors(self, state: np.ndarray) -> Rows:
        """For each fresh row, the old row from which it takes over `state`, which is by old id.

        A city that was unticked in every year of a stack is unticked in the new year too.
        """
        if self.old_width < 2 or not len(state):
            return self.old_ids
        ids = self.old_ids.reshape(-1, self.fresh_width)
        sibling = ids.max(axis=1, keepdims=True)
        family = np.clip(
            sibling // self.old_width * self.old_width + np.arange(self.old_width),
            0,
            len(state) - 1,
        )
        all_agree = (state[family] == state[sibling]).all(axis=1, keepdims=True)
        return np.where((ids < 0) & all_agree, sibling, ids).ravel()

    def donors_of_cells(self, column: Column) -> Rows:
        return self.donors(arrow.distinct(arrow.whole(column.by_id))[1])


def match_rows(old: Table, fresh: Table) -> Match:
    """First the rows that the source has not changed, and then the others by their labels."""
    by_identity = {column.identity: column for column in fresh.columns}
    twins = [
        (column, by_identity[column.identity])
        for column in old.columns
        if column.original is not None and column.identity in by_identity
    ]
    telling = [pair for pair in twins if _tells_of_the_row(pair[0], old)]
    # A join needs its keys before a later stack is made again. One row then stands for its stack.
    done = len(fresh.source.steps)
    rows = np.arange(0, old.source.row_count, math.prod(_widths(old.source.steps[done:])))
    labels = _labels(telling, rows, done)
    old_ids = np.full(fresh.row_count, -1)
    if telling:
        _match_unchanged(old_ids, telling)
    if labels:
        _match_labels(old_ids, [(one.original, new.stored) for one, new in labels], rows)
        # The source may have taken over a corrected label, or a row that the user had added.
        _match_labels(old_ids, [(one.by_id, new.stored) for one, new in labels], old.order.ids)
    widths = ([1, *_widths(table.source.steps[:done])][-1] for table in (old, fresh))
    return Match(old_ids, twins, labels, *widths)


def _widths(steps: Sequence[Stacking | Joining]) -> list[int]:
    return [max(len(step.columns), 1) for step in steps if isinstance(step, Stacking)]


def _tells_of_the_row(column: Column, table: Table) -> bool:
    """A joined column only follows its key, and a line number only follows the rows above."""
    steps = enumerate(table.source.steps, 1)
    joins = [number for number, step in steps if isinstance(step, Joining)]
    return not (only_counts_rows(column) or any(is_from(one, column.identity) for one in joins))


def _labels(twins: list[Twins], rows: Rows, step_count: int) -> list[Twins]:
    """The columns that tell these old rows apart, with the headings of any stack."""
    headings = {identity_from(step + 1, HEADINGS) for step in range(step_count)}
    chosen = [pair for pair in twins if pair[0].identity in headings]
    ranks = {pair: rank_as_label(pair[0]) for pair in twins if pair not in chosen}
    by_rank = [[pair for pair in ranks if ranks[pair] == rank] for rank in range(3)]

    def variety(pairs: list[Twins]) -> int:
        cells = [arrow.take(column.original, rows) for column, _ in pairs]
        return int(_codes(cells).max(initial=-1)) + 1 if pairs else 0

    # A job title may be unique by chance and pass to someone else, so among equals all must agree.
    for equals in by_rank:
        if enough := [pair for pair in equals if variety([*chosen, pair]) == len(rows)]:
            return [*enough, *chosen]
    for pair in chain(*by_rank):
        if variety([*chosen, pair]) > variety(chosen):
            chosen.append(pair)
    return chosen if variety(chosen) > _TELLS_ROWS_APART * len(rows) else []


def _match_unchanged(old_ids: Rows, twins: list[Twins]) -> None:
    """Rows that are the same in every cell. Where several are alike, they pair off in turn."""
    import pandas as pd

    pairs = [(one.original, new.stored) for one, new in twins]
    old_count, new_count = map(len, pairs[0])
    # Most rows of most files have not even moved, and comparing in place is far quicker.
    both = min(old_count, new_count)
    differs = np.logical_or.reduce([arrow.differing(a[:both], b[:both]) for a, b in pairs])
    unmoved = np.flatnonzero(~differs)
    old_ids[unmoved] = unmoved
    olds, news = (np.delete(np.arange(count), unmoved) for count in (old_count, new_count))
    codes = _shared_codes(pairs, olds, news)
    was, now = (
        pd.DataFrame({"code": c, "row": r}) for c, r in zip(codes, (olds, news), strict=True)
    )
    for side in (was, now):
        side["turn"] = side.groupby("code").cumcount()
    found = was.merge(now, on=["code", "turn"], suffixes=("_was", "_now"))
    old_ids[found["row_now"].to_numpy()] = found["row_was"].to_numpy()


def _match_labels(old_ids: Rows, pairs: list[tuple[Stored, Stored]], olds: Rows) -> None:
    """Rows whose labels stand once among these old rows, and once in the fresh table."""
    if (old_ids >= 0).all():
        return
    pairs = [(plain_labels(was), plain_labels(now)) for was, now in pairs]
    was, now = _shared_codes(pairs, olds, np.arange(len(old_ids)))
    size = len(was) + len(now)
    is_once = (np.bincount(was, minlength=size) == 1) & (np.bincount(now, minlength=size) == 1)
    owner = np.full(size, -1)
    is_free = is_once[was] & ~np.isin(olds, old_ids)
    owner[was[is_free]] = olds[is_free]
    old_ids[old_ids < 0] = owner[now[old_ids < 0]]


def _shared_codes(pairs: list[tuple[Stored, Stored]], olds: Rows, news: Rows) -> tuple[Rows, Rows]:
    """A number for each of these old and new rows, equal where all their cells are."""
    codes = _codes([arrow.joined(arrow.take(a, olds), arrow.take(b, news)) for a, b in pairs])
    return codes[: len(olds)], codes[len(olds) :]


def _codes(columns: Sequence[Stored]) -> Rows:
    """Numbers the different rows from 0."""
    import pandas as pd

    codes = np.zeros(len(columns[0]), np.intp)
    for texts, index in each(lambda cells: arrow.distinct(arrow.whole(cells)), columns):
        codes = pd.factorize(codes * len(texts) + index)[0]
    return codes
