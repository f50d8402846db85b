"""Finding the rows of the old table among those that were just read.

A row is never found by its place, since a correction would then land on someone else's salary.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Rows
from core.model.first_choice import may_label_rows, only_counts_rows
from core.table import arrow
from core.table.arrow import Stored
from core.table.column import Column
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
    stack_width: int  # how many fresh rows in a run were one row before the last stack

    def donors(self, state: np.ndarray) -> Rows:
        """For each fresh row, the old row from which it takes over `state`, which is by old id.

        A city that was unticked in every year of a stack is unticked in the new year too.
        """
        ids = self.old_ids.reshape(-1, self.stack_width)
        if self.stack_width == 1 or not len(state):
            return self.old_ids
        sibling = ids.max(axis=1, keepdims=True)
        all_agree = ((state[ids] == state[sibling]) | (ids < 0)).all(axis=1, keepdims=True)
        return np.where((ids < 0) & all_agree, sibling, ids).ravel()


def match_rows(old: Table, fresh: Table) -> Match:
    """First the rows that the source has not changed, and then the others by their labels."""
    by_identity = {column.identity: column for column in fresh.columns}
    twins = [
        (column, by_identity[column.identity])
        for column in old.columns
        if column.original is not None and column.identity in by_identity
    ]
    telling = [pair for pair in twins if _tells_of_the_row(pair[0], old)]
    labels = _labels(telling, old)
    old_ids = np.full(fresh.row_count, -1)
    if telling:
        _match_unchanged(old_ids, telling)
    if labels:
        _match_labels(old_ids, [(one.original, new.stored) for one, new in labels])
        # The source may have taken over a corrected label, or a row that the user had added.
        shown = [(one.by_id, new.stored) for one, new in labels]
        _match_labels(old_ids, shown, among=old.order.ids)
    stacks = [step for step in fresh.source.steps if isinstance(step, Stacking)]
    return Match(old_ids, twins, labels, len(stacks[-1].columns) if stacks else 1)


def _tells_of_the_row(column: Column, table: Table) -> bool:
    """A joined column only follows its key, and a line number only follows the rows above."""
    steps = enumerate(table.source.steps, 1)
    joins = [number for number, step in steps if isinstance(step, Joining)]
    return not (only_counts_rows(column) or any(is_from(one, column.identity) for one in joins))


def _labels(twins: list[Twins], old: Table) -> list[Twins]:
    """As few columns as tell the rows apart: the headings of a stack, and one more if possible."""
    headings = {identity_from(step + 1, HEADINGS) for step in range(len(old.source.steps))}
    chosen = [pair for pair in twins if pair[0].identity in headings]
    others = [pair for pair in twins if pair not in chosen and may_label_rows(pair[0])]
    others.sort(key=lambda pair: not pair[0].is_text)

    def variety(pairs: list[Twins]) -> int:
        return int(_codes([one.original for one, _ in pairs]).max(initial=-1)) + 1 if pairs else 0

    count = old.source.row_count
    if enough := next((pair for pair in others if variety([*chosen, pair]) == count), None):
        return [enough, *chosen]
    for pair in others:
        if variety([*chosen, pair]) > variety(chosen):
            chosen.append(pair)
    return chosen if variety(chosen) > _TELLS_ROWS_APART * count else []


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


def _match_labels(
    old_ids: Rows, pairs: list[tuple[Stored, Stored]], among: Rows | None = None
) -> None:
    """Rows whose labels stand once in the old table, or `among` its rows, and once in the new."""
    if (old_ids >= 0).all():
        return
    olds = np.arange(len(pairs[0][0])) if among is None else among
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
