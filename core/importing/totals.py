"""Spotting rows that sum up the others, which would wreck a fit. Each rule shows its label."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.arrays import Rows
from core.importing.sums import Sums
from core.table import arrow, cell_bytes
from core.table.column import Column
from core.table.table import Table
from core.threads import each

_CERTAIN = r"sub-?totals?|grand total|[合总總小共累] ?[计計]|总和|汇总|求和"
_WHOLE = (
    r"tota+l[es]?|sum[a]?|summe|(ins)?gesamt|zusammen|somme|ensemble|итого|всего|all|overall"
    r"|whole economy|both sexes|全 ?[国省市区部体]|全(行业|社会)|总[数分体]|[σΣ]"
)
_AVERAGE = r"average|avg|mean|mittelwert|durchschnitt|moyenne|平均[值数分]?|均值"
_STATISTIC = (
    r"median|mode|min(imum)?|max(imum)?|count|s\.?d\.?|st(d|dev|andard deviation)|variance|slope"
    r"|intercept|r2|r²|中位数|标准差|方差|最[大小]值|斜率|截距"
)
_EVERYONE = (
    r"(all|total) ((full|part)[- ]time |salaried |permanent )?"
    r"(occupations|industries|employees|workers|staff|persons|people|sectors|jobs|ages"
    r"|regions|areas|groups|departments|activities|private|nonfarm|economy)\b.*"
    r"|(全部|所有)(行业|职业|岗位|人员|员工|单位|地区|城市|部门)"
)
_JOB_TITLE = r"total .+ (manager|analyst|specialist|director|engineer|officer|lead|consultant)"
_ANY = f"{_CERTAIN}|{_WHOLE}|{_AVERAGE}|{_STATISTIC}".replace(" ?", r"[\s　]*")
_LABEL = rf"(?i)^({_ANY})($|[ ,，:：.(（])|(^|[^a-z])({_ANY})[:：.)）]?$|^(全部|所有)"
_FIGURES = b"0123456789.,-+/:$%eETNA "
_MOST_NESTED = 1_500  # rows; longer tables are records, not published summaries
_MOST_LABELS = 2_000  # More often than this, the word is a category.


@dataclass(frozen=True)
class _Labelled:
    row: int
    text: str  # as written
    label: str  # in lower case
    is_rare: bool  # in its column, as the "All persons" beside Men and Women is not
    is_first: bool  # Only labelled rows come before it, and none has the same label.
    is_last: bool
    is_at_block_edge: bool
    neighbours: tuple[slice, ...]  # the stretches of rows that it could sum up

    def says(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, self.label))


def _can_only_be_a_total(row: _Labelled, _sums: Sums) -> bool:
    """Subtotal; 合计"""
    return row.says(f"(.* )?({_CERTAIN})([ (（].*)?|.*({_CERTAIN})[)）]?")


def _names_everyone(row: _Labelled, _sums: Sums) -> bool:
    """All occupations; Total, full-time workers"""
    is_at_an_end = row.is_first or row.is_last
    return (row.is_rare or is_at_an_end) and row.says(f"{_EVERYONE}|total ?[,:(].+|.+, total")


def _is_worded_as_the_whole(row: _Labelled, _sums: Sums) -> bool:
    """All salaried grades, at an end; but not All Saints, Total Energies or All other grades."""
    worded = re.match(r"(All|Total|Ensemble) (?!other|else|remaining)[a-z0-9]", row.text)
    return bool(worded) and (row.is_first or row.is_last or (row.is_rare and row.is_at_block_edge))


def _stands_for_the_whole(row: _Labelled, sums: Sums) -> bool:
    """全国, at an end, though it holds averages. A Total on top may be the firm."""
    if row.is_first and row.label == "total":
        return any(excess > 0 for excess in sums.excesses(row.row))
    return (row.is_first or row.is_last) and row.says(f"{_WHOLE}|全.*({_AVERAGE})")


def _is_the_average(row: _Labelled, sums: Sums) -> bool:
    """East average; but amid the rows a bare Average is a grade."""
    if not re.search(_AVERAGE, row.label):
        return False
    if row.says(f"(national|overall|weighted|total) ({_AVERAGE})"):
        return True
    could_be_a_grade = row.says(_AVERAGE) and not (row.is_first or row.is_last)
    return not could_be_a_grade and any(
        sums.matches(row.row, rows, mean=True) for rows in row.neighbours
    )


def _is_a_closing_statistic(row: _Labelled, sums: Sums) -> bool:
    """SD, under the data, beside other summaries or after a blank row."""
    before, after = row.neighbours[:2]
    follows_a_label = before.start == row.row
    precedes_a_label = after.stop == row.row + 1 < len(sums.is_data)
    if row.label == "max" and any(sums.excesses(row.row)):
        return False  # He is on the staff.
    is_apart = follows_a_label or precedes_a_label or row.is_at_block_edge
    return row.is_last and is_apart and row.says(_STATISTIC)


def _adds_up(row: _Labelled, sums: Sums) -> bool:
    """East total, where the figures bear it out."""
    is_other_summary = re.search(_AVERAGE, row.label) or row.says(_STATISTIC)
    could_be_a_name = row.label.startswith("all ") and not (row.is_first or row.is_last)
    if is_other_summary or could_be_a_name:
        return False
    return any(sums.matches(row.row, rows) for rows in row.neighbours)


_RULES = (
    _can_only_be_a_total,
    _names_everyone,
    _is_worded_as_the_whole,
    _stands_for_the_whole,
    _is_the_average,
    _is_a_closing_statistic,
    _adds_up,
)


@np.errstate(over="ignore", invalid="ignore")  # A cell can be 1e308.
def find_totals(table: Table, block_ends: Rows) -> tuple[list[int], list[tuple[str, str]]]:
    """The rows that are totals; and the labels, each with its column, of others that may be."""
    found = each(_labelled_rows, table.columns, is_large=table.row_count > 50_000)
    in_columns = [
        (column, rows[table.included[rows]])
        for column, rows in zip(table.columns, found, strict=True)
        if len(rows)
    ]
    sums = Sums(table)
    totals = _labelled_totals(in_columns, sums, block_ends)
    sums.is_data[:] = table.included
    sums.is_data[list(totals)] = False
    totals |= sums.unlabelled(block_ends)
    doubtful = [
        (column.name, text)
        for column, rows in in_columns
        for text in _labels_for_the_whole(column, rows[sums.is_data[rows]])
    ]
    return sorted(totals), doubtful + _nested_subtotals(table, sums)


def _labelled_totals(
    in_columns: list[tuple[Column, Rows]], sums: Sums, block_ends: Rows
) -> set[int]:
    row_count = len(sums.is_data)
    most = min(_MOST_LABELS, row_count - 1)
    tested = [(column, rows) for column, rows in in_columns if len(rows) <= most]
    for _, rows in tested:
        if 2 * len(rows) <= row_count:  # Until they are judged, they are no part of any sum.
            sums.is_data[rows] = False
    return {
        one.row
        for column, rows in tested
        for one in _described(column, rows, sums, block_ends)
        if not one.says(_JOB_TITLE) and any(rule(one, sums) for rule in _RULES)
    }


def _nested_subtotals(table: Table, sums: Sums) -> list[tuple[str, str]]:
    if np.count_nonzero(sums.is_data) > _MOST_NESTED:
        return []
    names = next((column for column in table.columns[:3] if column.is_text), None)
    if names is None:
        return []
    return [(names.name, names.text(row)) for row in sums.nested() if names.text(row)]


def _labelled_rows(column: Column) -> Rows:
    cells, none = column.stored, np.empty(0, np.intp)
    if not cell_bytes.has_letters(cells) or cell_bytes.holds_only(cells, _FIGURES):
        return none
    some = arrow.sample(cells)
    holds_groups = 4 * len(some.unique()) < len(some)
    if holds_groups and not arrow.matches(cells.unique(), _LABEL).any():
        return none
    return np.flatnonzero(arrow.matches(cells, _LABEL))


def _described(column: Column, rows: Rows, sums: Sums, block_ends: Rows) -> list[_Labelled]:
    texts = arrow.take(column.cells, rows).to_pylist()
    uses, count = Counter(texts), len(column.cells)
    data = np.flatnonzero(sums.is_data)
    first, last = (data[0], data[-1]) if len(data) else (0, count)
    stretches = [slice(start + 1, end) for start, end in pairwise([-1, *rows.tolist(), count])]
    everything = [slice(None)] if len(rows) < 20 else []
    return [
        _Labelled(
            row,
            text,
            " ".join(text.lower().strip(":：.").split()),
            is_rare=4 * uses[text] < count,
            is_first=row < first and uses[text] == 1,
            is_last=row > last and uses[text] == 1,
            is_at_block_edge=row - 1 in block_ends or row in block_ends[:-1],
            neighbours=(*around, *everything),
        )
        for row, text, around in zip(rows.tolist(), texts, pairwise(stretches), strict=True)
    ]


def _labels_for_the_whole(column: Column, rows: Rows) -> list[str]:
    texts = arrow.take(column.cells, rows).unique()
    pattern = f"(?i)^({_CERTAIN}|{_WHOLE}|{_EVERYONE}|total ?[,:(].+|.+[, ] ?(total|insgesamt))$"
    found: list[str] = arrow.take(texts, arrow.matches(texts, pattern)).to_pylist()
    return found[:50]
