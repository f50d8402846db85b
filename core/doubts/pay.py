"""Doubts about pay: its currency, its period, and ranges."""

import re
from dataclasses import replace

import numpy as np

from core import formatting
from core.doubts.doubt import Doubt, choosing
from core.formatting import listing, quoted
from core.i18n import tr
from core.table import amounts, arrow, cell_bytes
from core.table.arrow import pc
from core.table.column import Column
from core.table.edits import ReplaceTexts, SetIncluded
from core.table.table import Table

_THOUSANDS = r"\d ?([kKwW千万])"
_UNIT_HEADING = re.compile(
    r"(?i)currenc|unit|^uom$|period|frequency|basis|pay.?type|币种|单位|周期"
)
_UNIT = (
    rf"^({'|'.join(amounts.CURRENCIES.values())}|NAC|PPS)($|[/ _.])|%|^PC(_|$)|^[万千]元"
    r"|(?i:^(per |by the )?(hour|day|week|month|year|annum)(ly|s)?$|^(annual|daily|percent|index)"
    r"|dollars|national currency|purchasing power)|^[时日周月年]薪?$"
)


def _unread(table: Table, column: Column) -> np.ndarray:
    return np.flatnonzero(table.included & ~column.present & cell_bytes.filled(column.stored))


def other_currency(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if not column.style.currency or column.chosen.currency:
        return None
    unread = arrow.take(column.stored, _unread(table, column))
    others = arrow.take(unread, column.style.in_other_currency(unread))
    if not len(others):
        return None
    names, index = amounts.currencies(others[:1])
    text = tr(
        "{name} is in {currency}. Its cells in another currency ({count}), such as {cell}, are "
        "left out.",
        name=quoted(column.name),
        currency=column.style.currency,
        count=f"{len(others):,}",
        cell=quoted(others[0].as_py()),
    )
    label = tr("Use {currency} instead", currency=names[index[0]])
    remedy = choosing(table, at, currency=names[index[0]])
    return Doubt(f"currency:{column.name}", text, label, remedy)


def other_period(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if not column.style.periods or column.chosen.periods:
        return None
    unread = arrow.take(column.stored, _unread(table, column))
    is_number = np.isfinite(replace(column.style, periods=()).parse(unread))
    others = arrow.take(unread, is_number)
    if not len(others):
        return None
    names, index = amounts.periods(others)
    commonest = int(np.bincount(index).argmax())
    text = tr(
        "Cells of {name} that are pay for another period than the rest ({count}), such as {cell}, "
        "are left out.",
        name=quoted(column.name),
        count=f"{len(others):,}",
        cell=quoted(others[int((index == commonest).argmax())].as_py()),
    )
    remedy = choosing(table, at, periods=(names[commonest],))
    return Doubt(f"period:{column.name}", text, tr("Use those instead"), remedy)


def dropped_unit(table: Table, at: int) -> Doubt | None:
    """In 15, 18, 20k, 22, whoever wrote 15 meant 15k."""
    column = table.columns[at]
    if column.kind != "number":
        return None
    usable = table.included & column.present
    has_unit = arrow.matches_among(
        column.stored, amounts.worded(column.stored) & usable, _THOUSANDS
    )
    if not has_unit.any():
        return None
    is_tiny = (column.values > 0) & (column.values < column.values[has_unit].min() / 100)
    bare = arrow.take(column.stored, usable & is_tiny).unique()
    bare = arrow.take(bare, arrow.matches(bare, r"^[\d.,]+$")).to_pylist()
    if not bare:
        return None
    example = column.text(int(has_unit.argmax()))
    unit = re.findall(_THOUSANDS, example)[-1]
    text = tr(
        "{name} has {small} beside {large}, and each is read as it stands.",
        name=quoted(column.name),
        small=quoted(bare[0]),
        large=quoted(example),
    )
    label = tr("Read it as {value}", value=bare[0] + unit)
    remedy = ReplaceTexts(at, {cell: cell + unit for cell in bare})
    return Doubt(f"dropped unit:{column.name}", text, label, remedy)


def ranges(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if column.kind != "number" or column.chosen.ranges:
        return None
    rows = column.present & table.included
    if _are_dashes_minus_signs(column):
        rows &= amounts.worded(column.stored)
    is_candidate = arrow.matches_among(column.stored, rows, f".{amounts.RANGE_SIGN}")
    candidates = arrow.take(column.stored, is_candidate)
    low, high = amounts.parse_amounts(some := arrow.sample(candidates), column.style.decimal)
    if not (high > low).any():
        return None
    first = int((high > low).argmax())
    text = tr(
        "The ranges in {name} are read as their midpoints: {cell} is {value}.",
        name=quoted(column.name),
        cell=quoted(some[first].as_py()),
        value=formatting.number((low[first] + high[first]) / 2, 8),
    )
    label = tr("Use their lower ends")
    return Doubt(f"ranges:{column.name}", text, label, choosing(table, at, ranges="low"))


def _are_dashes_minus_signs(column: Column) -> bool:
    dashes = cell_bytes.count_byte(column.stored, "-")
    return not dashes or dashes == arrow.to_numpy(pc.starts_with(column.stored, "-")).sum()


def several_units(table: Table, used: list[str]) -> Doubt | None:
    """As in a bureau's long table, where another column says which rows are in EUR."""
    if not used or re.search(r"(?i)usd|eur\b|gbp|cny|dollar|converted|annuali[sz]ed", used[-1]):
        return None
    for column in table.columns:
        if column.name in used or not _UNIT_HEADING.search(column.name) or not column.is_text:
            continue
        texts, index = column.categories
        rows = table.included & column.present & table[used[-1]].present
        counts = np.bincount(index[rows], minlength=len(texts))
        units = arrow.take(texts, np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)])
        if len(units) < 2 or not arrow.matches(units[:2], _UNIT).all():
            continue
        usual = quoted(str(units[0]))
        text = tr(
            "{name} says that the rows are in different units ({cells}), and the fit mixes them.",
            name=quoted(column.name),
            cells=listing([quoted(unit) for unit in units[:4].to_pylist()], 3),
        )
        others = SetIncluded(np.flatnonzero(rows & (index != counts.argmax())), False)
        return Doubt(f"units:{column.name}", text, tr("Keep only {cell}", cell=usual), others)
    return None
