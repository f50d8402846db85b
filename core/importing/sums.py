"""The evidence of the figures: whether a row is the sum, or the mean, of other rows."""

from itertools import pairwise

import numpy as np

from core.arrays import Floats, Rows
from core.table import arrow, numbers
from core.table.column import Column
from core.table.table import Table

_MOST_COLUMNS = 30
_LAST_ROWS = 3  # of a block, which may be totals without a label
_NEARBY = 300
_BESIDE = 60
_LONG_ENOUGH = 8  # With so many rows, one column does not add up by chance.


class Sums:
    def __init__(self, table: Table) -> None:
        self._columns = table.columns[:_MOST_COLUMNS]
        self.is_data = table.included.copy()

    def matches(self, row: int, over: slice, *, mean: bool = False) -> bool:
        """Whether `row` is the sum, or mean, of the data in `over`, in most of its columns."""
        held = self._held(row)
        agreeing = [values for values in held if self._agrees(values, row, over, mean)]
        if agreeing and not mean and self._is_one_column_enough(agreeing[0], row, over):
            return True
        return bool(agreeing) and 2 * len(agreeing) >= len(held)

    def excesses(self, row: int) -> list[float]:
        """In each column of numbers, how far `row` lies above all of the data."""
        return [
            values[row] - np.nanmax(values[self.is_data], initial=-np.inf)
            for values in self._held(row)
        ]

    def unlabelled(self, block_ends: Rows) -> set[int]:
        """A sum that opens the table or closes a block of it, and a mean that follows the sum."""
        count, found = len(self.is_data), set()
        for before, end in pairwise([-1, *block_ends.tolist()]):
            closing = range(max(end + 1 - _LAST_ROWS, before + 1), end + 1)
            for start in {0, before + 1}:
                row = next((row for row in closing if self._is_sum(row, slice(start, row))), None)
                if row is not None:
                    later = range(row + 1, end + 1)
                    means = [at for at in later if self.matches(at, slice(start, row), mean=True)]
                    found |= {row, *means}
                    self.is_data[[row, *means]] = False
        if count and self._is_sum(0, slice(1, count)):
            found.add(0)
            self.is_data[0] = False
        return found

    def nested(self) -> list[int]:
        """Rows that add up the next few, or the last few, as a major group does its occupations.

        Any one of them could be chance, so there have to be several, each in two columns; or else
        every row has to belong to one.
        """
        rows = np.flatnonzero(self.is_data)
        if len(rows) < 6:
            return []
        numeric = (column.values[rows] for column in self._columns if column.kind == "number")
        counts = [values for values in numeric if (np.nan_to_num(values) % 1 == 0).all()]
        for values in counts:
            for order in (1, -1):
                if heads := _heads_of_all_blocks(values[::order]):
                    return [int(row) for row in rows[::order][heads]]
        if len(counts) < 2:
            return []
        figures = np.nan_to_num(np.column_stack(counts))
        found = max(
            rows[_sums_of_earlier(figures)], rows[::-1][_sums_of_earlier(figures[::-1])], key=len
        )
        return found.tolist() if len(found) >= max(3, len(rows) / 50) else []

    def _held(self, row: int) -> list[Floats]:
        figures = (column.values for column in self._columns if column.kind == "number")
        return [values for values in figures if np.isfinite(values[row]) and values[row] != 0]

    def _agrees(self, values: Floats, row: int, over: slice, mean: bool = False) -> bool:
        counted = self.is_data[over] & np.isfinite(values[over])
        with np.errstate(all="ignore"):
            expected = np.where(counted, values[over], 0).sum() / (counted.sum() if mean else 1)
            is_whole = expected % 1 == 0 == values[row] % 1 and abs(expected) < 1e11
        if mean:
            rounding = 2e-2
        elif is_whole and counted.sum() < _LONG_ENOUGH:
            rounding = 0
        else:
            rounding = 1e-4
        return bool(abs(expected - values[row]) <= rounding * abs(values[row]))

    def _is_one_column_enough(self, values: Floats, row: int, over: slice) -> bool:
        """Head counts add up, while the pay beside them is an average. 1, 1, 2, 4, 8 is no sum."""
        parts = values[over][self.is_data[over] & (values[over] != 0)]
        parts = parts[np.isfinite(parts)]
        return bool(
            len(parts) >= _LONG_ENOUGH and 0 < parts.min() <= parts.max() < 0.4 * values[row]
        )

    def _is_sum(self, row: int, over: slice) -> bool:
        """With no label to go by, a short table takes two columns that are not multiples of each
        other: 1, 2, 3, 6 beside 2, 4, 6, 12 is only one coincidence.
        """
        if not self.is_data[row] or over.stop - over.start < 3:
            return False
        columns = [column.values for column in self._standing_out(row, over)]
        columns = [values for values in columns if values[row] and self._agrees(values, row, over)]
        if any(self._is_one_column_enough(values, row, over) for values in columns):
            return True
        with np.errstate(all="ignore"):
            shares = [np.nan_to_num(values[over][:_NEARBY] / values[row]) for values in columns]
        shares = [share for share in shares if np.count_nonzero(share) >= 3]
        are_unlike = any(not np.allclose(share, shares[0], atol=0) for share in shares[1:])
        return are_unlike and self.matches(row, over)

    def _standing_out(self, row: int, over: slice) -> list[Column]:
        """A sum outweighs the rows beside it, and that spares reading a long table's columns."""
        columns = list(self._columns)
        if over.stop - over.start > _NEARBY:
            near = np.arange(max(row - _NEARBY, over.start), min(row + _NEARBY, over.stop))
            rows = np.append(near[self.is_data[near]][-_BESIDE:], row)
            cells = arrow.stacked([column.stored for column in columns], rows)
            sizes = np.abs(np.nan_to_num(numbers.parse_numbers(cells, ".")))
            sizes = sizes.reshape(len(columns), -1)
            is_large = sizes[:, -1] > sizes[:, :-1].sum(axis=1) / 3
            columns = [column for column, large in zip(columns, is_large, strict=True) if large]
        return [column for column in columns if column.kind == "number"]


def _heads_of_all_blocks(counts: Floats) -> list[int]:
    """If the column is nothing but blocks like 500, 200, 300, the first row of each."""
    heads, at = [], 0
    while at < len(counts):
        ends = np.flatnonzero(np.cumsum(counts[at + 1 :]) == counts[at])
        if not len(ends) or ends[0] < 1 or counts[at] < 50:
            return []
        heads.append(at)
        at += int(ends[0]) + 2
    return heads if len(heads) >= 2 else []


def _sums_of_earlier(figures: Floats) -> list[int]:
    """The rows that are the sum of those just before. A sum then stands in for its parts."""
    found: list[int] = []
    parts = np.empty_like(figures)
    count = 0
    for row, figure in enumerate(figures):
        running = np.cumsum(parts[max(count - 100, 0) : count][::-1], axis=0)
        rounding = np.sqrt(np.arange(1, len(running) + 1))[:, None]
        agrees = (np.abs(running - figure) <= rounding) & (figure >= 100 * rounding)
        lengths = np.flatnonzero(agrees[1:].sum(axis=1) >= 2) + 2
        if len(lengths) and len(set(figure[agrees[lengths[0] - 1]])) > 1:
            found.append(row)
            count -= int(lengths[0])
        parts[count] = figure
        count += 1
    return found
