"""Spotting rows that sum up the others, which would wreck a fit."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from core.arrays import Floats, Rows
from core.table import arrow
from core.table.table import Table

# Labels that can only mean a total; that usually do; and that name some other summary.
_CERTAIN = r"sub-?totals?|grand total|[合总總小共累] ?[计計]|总和|汇总|求和"
_TOTAL = (
    r"tota+l[es]?|sum[a]?|summe|(ins)?gesamt|somme|итого|all|overall|全 ?[国省市部]|总[数分]|[σΣ]"
)
_AVERAGE = r"average|avg|mean|mittelwert|durchschnitt|moyenne|平均[值数分]?|均值"
_STATISTIC = (
    r"median|mode|min(imum)?|max(imum)?|count|s\.?d\.?|st(d|dev|andard deviation)|variance|slope"
    r"|intercept|r2|r²|中位数|标准差|方差|最[大小]值|斜率|截距"
)
_ANY = f"{_CERTAIN}|{_TOTAL}|{_AVERAGE}|{_STATISTIC}".replace(" ?", r"[\s　]*")
_LABEL = rf"(?i)^({_ANY})($|[ :：.(（])|(^|[^a-z])({_ANY})[:：.]?$"
_MOST_LABELS = 2_000  # More often than this, the word is a category.
_LAST_ROWS = 3  # of a block, which may be totals without a label


def find_totals(table: Table, block_ends: Rows) -> list[int]:
    labels = _labels(table)
    sums = _Sums(table, list(labels))
    data_rows = np.flatnonzero(sums.is_data) if labels else np.zeros(1, np.intp)
    first, last = (data_rows[0], data_rows[-1]) if len(data_rows) else (0, table.row_count)
    edges = [-1, *sorted(labels), table.row_count]
    uses = Counter(labels.values())
    totals = []
    for previous, row, following in zip(edges, edges[1:], edges[2:], strict=False):
        label = labels[row]
        is_at_an_end = not first <= row <= last and uses[label] == 1
        groups = (slice(previous + 1, row), slice(row + 1, following), slice(None))
        if re.search(f"(^| )({_CERTAIN})($|[ (（])|({_CERTAIN})$", label):
            is_total = True
        elif re.search(_AVERAGE, label):
            is_total = any(sums.match(row, group, mean=True) for group in groups)
            is_total = is_total and (is_at_an_end or not re.fullmatch(_AVERAGE, label))
            is_total = is_total or (is_at_an_end and label.startswith("全"))
        elif re.fullmatch(_STATISTIC, label):
            is_total = row > last and (len(labels) > 1 or row - 1 in block_ends)
        else:
            is_total = is_at_an_end and bool(re.fullmatch(_TOTAL, label))
            # A firm may be called Total. Rows for the whole, like 全国, may hold averages.
            is_total = is_total and (label != "total" or row > last or sums.is_largest(row))
            is_total = is_total or any(
                sums.match(row, group) for group in groups[: 2 + (len(labels) < 20)]
            )
        if is_total:
            totals.append(row)
    kept_in = np.array([row for row in labels if row not in totals], np.intp)
    sums.is_data[kept_in] = table.included[kept_in]
    for before, end in pairwise([-1, *block_ends.tolist()]):
        for start in {0, before + 1}:
            found = sums.unlabelled(range(max(end + 1 - _LAST_ROWS, start), end + 1), start)
            sums.is_data[found] = False
            totals += found
    return sorted(set(totals))


def _labels(table: Table) -> dict[int, str]:
    labels: dict[int, str] = {}
    for column in table.columns:
        if not column.is_text:
            unread = np.flatnonzero(~column.present)
            rows = (
                unread[arrow.matches(arrow.take(column.cells, unread), _LABEL)]
                if len(unread)
                else unread
            )
        else:
            rows = np.flatnonzero(arrow.matches(column.cells, _LABEL))
        if len(rows) <= _MOST_LABELS and len(rows) < table.row_count:
            for row in rows.tolist():
                labels.setdefault(row, " ".join(column.text(row).lower().strip(":：.").split()))
    return labels


class _Sums:
    def __init__(self, table: Table, labelled: list[int]) -> None:
        self._figures = [c.values for c in table.columns if c.style.kind == "number"]
        self.is_data = table.included.copy()
        self.is_data[labelled] = False

    def match(self, row: int, over: slice, *, mean: bool = False) -> list[Floats]:
        """The columns in which `row` is the sum, or mean, of the data in `over`, if most are."""
        held = [values for values in self._figures if np.isfinite(values[row]) and values[row] != 0]
        agreeing = []
        for values in held:
            counted = self.is_data[over] & np.isfinite(values[over])
            with np.errstate(all="ignore"):
                expected = np.where(counted, values[over], 0).sum() / (counted.sum() if mean else 1)
                is_whole = expected % 1 == 0 == values[row] % 1 and abs(expected) < 1e11
                rounding = 2e-2 if mean else 0 if is_whole else 1e-4
                if abs(expected - values[row]) <= rounding * abs(values[row]):
                    agreeing.append(values)
        return agreeing if 2 * len(agreeing) >= len(held) else []

    def is_largest(self, row: int) -> bool:
        others = (np.nanmax(values[self.is_data], initial=-np.inf) for values in self._figures)
        return any(v[row] > most for v, most in zip(self._figures, others, strict=True))

    def unlabelled(self, rows: range, start: int) -> list[int]:
        """A sum of the rows from `start` on, and a mean after it, among `rows`.

        With no label to go by, it takes two columns that are not multiples of each other:
        1, 2, 3, 6 beside 2, 4, 6, 12 is only one coincidence.
        """
        for row in rows:
            above = slice(start, row)
            if not self.is_data[row] or not self._could_be_a_sum(row):
                continue
            columns = [v for v in self.match(row, above) if np.count_nonzero(v[above][:1000]) >= 3]
            with np.errstate(all="ignore"):
                shares = [np.nan_to_num(values[above][:1000] / values[row]) for values in columns]
            if any(not np.allclose(share, shares[0], atol=0) for share in shares[1:]):
                later = (one for one in rows if one > row and self.match(one, above, mean=True))
                return [row, *later]
        return []

    def _could_be_a_sum(self, row: int) -> bool:
        """A cheap look first: in a long table, a sum stands far out from the rows above it."""
        above = slice(max(row - 1000, 0), row)
        return row < 1000 or any(
            abs(v[row]) > np.nanmax(np.abs(v[above]), initial=0) for v in self._figures
        )
