"""Saying what a reload found to be different, and what it could not carry over."""

import numpy as np

from core.arrays import Mask, Rows
from core.formatting import listing, quoted, shortened
from core.i18n import tr
from core.reloading.matching import Match
from core.table import arrow, cell_bytes
from core.table.arrow import Cells, pc
from core.table.column import Column
from core.table.joining import plain_labels
from core.table.table import Table

_MOST_NAMED = 20  # corrections that get a sentence each


def mean_the_same(cells: Cells, column: Column, others: Cells, other_column: Column) -> Mask:
    """9000 is still the same value when a file comes to spell it 9,000.00."""
    is_same = ~arrow.differing(cells, others)
    if len(rows := np.flatnonzero(~is_same)):
        values = column.style.parse(arrow.take(cells, rows))
        is_same[rows] = values == other_column.style.parse(arrow.take(others, rows))
    return is_same


class Changes:
    """It is told about the columns as they are carried over, and looks at the rows itself."""

    def __init__(self, old: Table, match: Match) -> None:
        self._old, self._match = old, match
        self._is_shown = old.order.places() >= 0  # by old id
        self._is_gone = np.ones(old.order.id_count, bool)
        self._is_gone[match.old_ids[match.old_ids >= 0]] = False
        self._is_gone[old.source.row_count :] = False
        self._on_columns: list[str] = []
        self._lost_columns: list[str] = []
        self._lost: list[str] = []
        self._lost_count = self._held_count = 0

    def note_new(self, names: list[str]) -> None:
        if names:
            self._on_columns.append(tr("New columns: {names}.", names=_named(names)))

    def note_gone(self, column: Column) -> None:
        self._lost_columns.append(column.name)

    def note_emptied(self, column: Column) -> None:
        self._lose(
            tr(
                "The source no longer has {name}. It stays, empty, since a formula or the filter "
                "uses it.",
                name=quoted(column.name),
            )
        )

    def note_corrections(
        self, column: Column, twin: Column, is_corrected: Mask, held_ids: Rows, overtaken: Rows
    ) -> None:
        """`is_corrected` and `held_ids` are by old id, and `overtaken` are fresh rows."""
        old_ids, is_shown = self._match.old_ids, np.append(self._is_shown, False)
        self._held_count += int(np.count_nonzero(is_shown[held_ids]))
        overtaken = overtaken[is_shown[old_ids[overtaken]]]
        orphans = np.flatnonzero(is_corrected[:-1] & self._is_gone & self._is_shown)
        for row in overtaken[:_MOST_NAMED].tolist():
            self._lost.append(
                tr(
                    "{cell} was corrected from {was} to {now}, but the source now has {theirs}, "
                    "which is used.",
                    **self._correction(column, int(old_ids[row])),
                    theirs=quoted(twin.text(row)),
                )
            )
        for old_id in orphans[:_MOST_NAMED].tolist():
            self._lost.append(
                tr(
                    "{cell} was corrected from {was} to {now}, but that row is not found in the "
                    "source.",
                    **self._correction(column, old_id),
                )
            )
        self._lost_count += len(overtaken) + len(orphans)

    def found(self) -> tuple[str, ...]:
        new_count, gone_count = np.count_nonzero(self._match.old_ids < 0), self._is_gone.sum()
        found = [
            tr("New rows: {count}.", count=f"{new_count:,}") if new_count else "",
            tr("Rows gone: {count}.", count=f"{gone_count:,}") if gone_count else "",
            *(self._other_labels() if new_count or gone_count else ()),
            *self._on_columns,
            self._changed_cells(),
        ]
        found = list(filter(None, found))
        if not (found or self._lost or self._lost_columns):
            found.append(tr("The data is the same as before."))
        if self._held_count:
            found.append(tr("Corrections that still hold: {count}.", count=f"{self._held_count:,}"))
        return tuple(found)

    def not_carried(self) -> tuple[str, ...]:
        lost = self._lost[:_MOST_NAMED]
        if (more := self._lost_count - len(lost)) > 0:
            lost.append(tr("More corrections that no longer hold: {count}.", count=f"{more:,}"))
        if self._lost_columns:
            lost.insert(0, tr("Columns gone: {names}.", names=_named(self._lost_columns)))
        return (*lost, *self._lost_rows())

    def _lose(self, text: str) -> None:
        self._lost.insert(0, text)
        self._lost_count += 1

    def _lost_rows(self) -> list[str]:
        old, old_ids, count = self._old, self._match.old_ids, self._old.source.row_count
        is_left_out = ~self._is_shown
        is_left_out[old.order.ids] = ~old.included
        is_left_out[:count] &= old.source.ticks
        has_typing = np.zeros(old.order.id_count, bool)
        for column in old.columns:
            if column.original is None and not column.formula:
                has_typing |= cell_bytes.filled(column.by_id)
        # With no new row, a row that is gone cannot be back in use under another label.
        may_be_back = is_left_out & self._is_gone & (old_ids < 0).any()
        sentences = []
        if len(rows := np.flatnonzero(may_be_back)):
            sentences.append(
                tr(
                    "Rows that you had left out are not found ({count}): {rows}. Check whether "
                    "they are among the new rows.",
                    **self._rows(rows),
                )
            )
        if len(rows := np.flatnonzero(has_typing & self._is_gone & self._is_shown)):
            text = tr(
                "Rows in which you had typed are not found ({count}): {rows}.", **self._rows(rows)
            )
            sentences.append(text)
        if len(rows := old_ids[old_ids >= count]):
            sentences.append(
                tr(
                    "The source now has rows that you had added ({count}), and its cells are "
                    "used: {rows}.",
                    **self._rows(rows),
                )
            )
        return sentences

    def _other_labels(self) -> list[str]:
        """The new city and the new year say more than a list of thirty new rows."""
        sentences = []
        for column, twin in self._match.labels:
            was, now = (arrow.whole(cells).unique() for cells in (column.original, twin.stored))
            name = quoted(column.name)
            if new := _lacking(now, was):
                sentences.append(tr("New in {name}: {labels}.", name=name, labels=new))
            if gone := _lacking(was, now):
                sentences.append(tr("No longer in {name}: {labels}.", name=name, labels=gone))
        return sentences

    def _changed_cells(self) -> str:
        old_ids = self._match.old_ids
        rows = np.flatnonzero((old_ids >= 0) & (old_ids < self._old.source.row_count))
        count, example = 0, {}
        for column, twin in self._match.twins:
            was, now = arrow.take(column.original, old_ids[rows]), arrow.take(twin.stored, rows)
            changed = np.flatnonzero(~mean_the_same(was, column, now, twin))
            if len(changed) and not count:
                at = int(changed[0])
                cell = self._cell(column, int(old_ids[rows[at]]))
                example = {"cell": cell, "was": quoted(str(was[at])), "now": quoted(str(now[at]))}
            count += len(changed)
        if not count:
            return ""
        return tr(
            "Changed cells: {count}, such as {cell}, from {was} to {now}.",
            count=f"{count:,}",
            **example,
        )

    def _correction(self, column: Column, old_id: int) -> dict[str, str]:
        was, now = (quoted(str(cells[old_id])) for cells in (column.original, column.by_id))
        return {"cell": self._cell(column, old_id), "was": was, "now": now}

    def _cell(self, column: Column, old_id: int) -> str:
        return tr("{column} of {row}", column=quoted(column.name), row=self._row(old_id))

    def _rows(self, old_ids: Rows) -> dict[str, str]:
        names = [self._row(old_id) for old_id in old_ids[:7].tolist()]
        return {"count": f"{len(old_ids):,}", "rows": listing(names)}

    def _row(self, old_id: int) -> str:
        labels = " ".join(str(column.by_id[old_id]) for column, _ in self._match.labels)
        return shortened(labels.strip()) or tr(
            "the source's row {number}", number=f"{old_id + 1:,}"
        )


def _named(names: list[str]) -> str:
    return listing(list(map(quoted, names)))


def _lacking(cells: Cells, others: Cells) -> str:
    """The first of the `cells` that are not among the `others`."""
    is_there = arrow.to_numpy(pc.is_in(plain_labels(cells), value_set=plain_labels(others)))
    return listing(
        [shortened(text) for text in arrow.take(cells, ~is_there)[:7].to_pylist() if text]
    )
