"""Spotting rows that sum up the others, which would wreck a fit."""

import re

import numpy as np

from core.data import arrow
from core.data.arrow import Floats, Rows
from core.data.table import Table

_CERTAIN = r"sub-?totals?|grand total|[合总小共] *计|总和|汇总"
_TOTAL = r"totals?|sum|summe|gesamt|somme|all|overall|全国|全部|总数"
_AVERAGE = r"average|avg|mean|平均[值数]?|均值"
_ANY_LABEL = rf"(?i)(^|[^a-z])({_CERTAIN}|{_TOTAL}|{_AVERAGE})($|[^a-z])"
_MOST_LABELS = 2_000  # More often than this, the word is a category.


def find_totals(table: Table, block_ends: Rows) -> list[int]:
    """Rows labelled as totals or averages, and unlabelled last rows that add up the rest."""
    figures = [column.values for column in table.columns if column.style.kind == "number"]
    labels = _labels(table)
    totals: list[int] = []
    is_data = table.included.copy()
    is_data[list(labels)] = False
    last_data = int(np.flatnonzero(is_data)[-1]) if is_data.any() else -1
    previous = 0
    for row, label in sorted(labels.items()):
        word = label.strip(" :：.").lower()
        is_final = row > last_data and list(labels.values()).count(label) == 1
        if re.search(_CERTAIN, word) or (is_final and re.fullmatch(f"{_TOTAL}|{_AVERAGE}", word)):
            is_total = not re.fullmatch(_AVERAGE, word) or _adds_up(
                figures, row, is_data, mean=True
            )
        elif re.search(_AVERAGE, word):
            is_total = is_final and _adds_up(figures, row, is_data, mean=True)
        else:
            is_total = _adds_up(figures, row, is_data, slice(previous, row)) or (
                len(labels) < 20 and _adds_up(figures, row, is_data)
            )
        if is_total:
            totals.append(row)
            previous = row + 1
        else:
            is_data[row] = table.included[row]
    for row in block_ends.tolist():
        is_named = any(column.is_text and column.text(row) for column in table.columns)
        is_candidate = row >= 3 and row not in totals and not is_named
        if is_candidate and _adds_up(figures, row, is_data, slice(0, row), fewest=2):
            totals.append(row)
    return sorted(totals)


def _labels(table: Table) -> dict[int, str]:
    labels: dict[int, str] = {}
    for column in table.columns[:3]:
        if column.is_text and len(arrow.sample(column.cells).unique()) < 250:
            texts, index = column.categories
            is_label = arrow.matches(texts, _ANY_LABEL)
            rows = np.flatnonzero(is_label[index] if is_label.any() else [])
        elif column.is_text:
            rows = np.flatnonzero(arrow.matches(column.cells, _ANY_LABEL))
        else:
            unread = np.flatnonzero(~column.present)
            rows = unread[arrow.matches(arrow.take(column.cells, unread), _ANY_LABEL)]
        if len(rows) <= _MOST_LABELS:
            labels |= {row: column.text(row) for row in rows.tolist()}
    return labels


def _adds_up(
    figures: list[Floats],
    row: int,
    is_data: arrow.Mask,
    over: slice = slice(None),
    *,
    mean: bool = False,
    fewest: int = 1,
) -> bool:
    """Whether most figures in `row` are the sum, or the mean, of the data rows in `over`."""
    held = [values for values in figures if np.isfinite(values[row]) and values[row] != 0]
    agreeing = 0
    for values in held:
        others = values[over]
        counted = is_data[over] & np.isfinite(others)
        if (count := np.count_nonzero(counted)) >= 2:
            with np.errstate(over="ignore", invalid="ignore"):
                expected = others.sum(where=counted) / (count if mean else 1)
                agreeing += abs(expected - values[row]) <= (2e-2 if mean else 1e-4) * abs(
                    values[row]
                )
    return agreeing >= fewest and 2 * agreeing >= len(held)
