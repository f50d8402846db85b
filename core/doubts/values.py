"""Doubts about what the numbers and dates of a column stand for."""

import re
from dataclasses import replace

import numpy as np

from core import formatting
from core.arrays import Floats, Mask
from core.doubts.doubt import Doubt, choosing
from core.formatting import quoted
from core.i18n import tr
from core.table import amounts, arrow, dates, numbers
from core.table.column import Column
from core.table.edits import ReplaceTexts
from core.table.table import Table

_NINES = re.compile(r"-?(9+[6-9]|8{3,}|7{3,})(\.9+)?")


def missing_code(table: Table, at: int) -> Doubt | None:
    """A value at one end of a column, such as 9999 or -200, that stands far from the rest."""
    column = table.columns[at]
    if column.kind != "number":
        return None
    values = column.values[table.included & column.present]
    for extreme in (values.max(), values.min()) if len(values) else ():
        if _is_a_code(float(extreme), values):
            mark = formatting.exact(extreme)
            text = tr(
                "{name} is {value} in {count} of its rows, far from its other values. It may be "
                "a code for no answer.",
                name=quoted(column.name),
                value=mark,
                count=f"{np.count_nonzero(values == extreme):,}",
            )
            remedy = choosing(table, at, missing=(*column.chosen.missing, mark))
            return Doubt(f"code {mark}:{column.name}", text, tr("Treat it as missing"), remedy)
    return None


def _is_a_code(extreme: float, values: Floats) -> bool:
    is_nines = bool(_NINES.fullmatch(formatting.exact(extreme)))
    is_repeated = np.count_nonzero(values == extreme) > 1
    if not is_repeated and not (is_nines and abs(extreme) >= 999):
        return False
    # Codes come in families, such as 9998 beside 9999, and -8 beside -9.
    is_kin = values == extreme
    if is_nines or extreme < 0:
        is_kin |= (np.abs(values - extreme) < 9) & (values % 1 == 0) & (values * extreme > 0)
    rest = values[~is_kin]
    steps = np.diff(np.unique(rest[arrow.spread(len(rest), 1000)]))
    if len(steps) < 3:
        return False
    gap, spread = np.abs(rest - extreme).min(), np.ptp(rest)
    if extreme < 0 <= rest.min() and extreme % 1 == 0:
        _, counts = np.unique(values[is_kin], return_counts=True)
        return bool(len(counts) == 1 or (len(counts) <= 3 and gap > 3 * np.median(steps)))
    if not is_repeated or not (is_nines or extreme == 0):
        return bool(gap > 3 * spread)
    if extreme == 0:
        return bool(rest.min() >= 100 and gap > max(spread / 4, 3 * np.median(steps)))
    return bool(gap > spread / 2 and gap > 3 * np.median(steps))


def two_way_numbers(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if column.kind != "number" or not column.style.is_guess:
        return None
    example = arrow.strings([numbers.decimal_votes(column.cells).example])
    other_mark: numbers.Mark = "," if column.style.decimal == "." else "."
    value, other = (
        f"{style.parse(example)[0]:.12g}"
        for style in (column.style, replace(column.style, decimal=other_mark))
    )
    text = tr(
        "{name} reads two ways, with a decimal mark or a thousands mark: {cell} is taken as "
        "{value}.",
        name=quoted(column.name),
        cell=quoted(example[0].as_py()),
        value=value,
    )
    label = tr("Read it as {value}", value=other)
    return Doubt(f"decimal:{column.name}", text, label, choosing(table, at, decimal=other_mark))


def two_way_dates(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if not column.is_date or not column.style.is_guess:
        return None
    order = column.style.date_order
    other = "dmy" if order == "mdy" else "mdy"
    text = tr(
        "The dates in {name} read two ways, and are taken as {order}.",
        name=quoted(column.name),
        order=dates.order_names()[order],
    )
    label = tr("Read them as {order}", order=dates.order_names()[other])
    return Doubt(f"date order:{column.name}", text, label, choosing(table, at, date_order=other))


def _unread(table: Table, column: Column) -> np.ndarray:
    return np.flatnonzero(table.included & ~column.present & arrow.filled(column.cells))


def other_currency(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if not column.style.currency or column.chosen.currency:
        return None
    unread = arrow.take(column.cells, _unread(table, column))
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
    unread = arrow.take(column.cells, _unread(table, column))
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


def percentages_and_fractions(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if column.kind != "number" or not arrow.has_byte(column.cells, b"%"):
        return None
    is_fraction: Mask = arrow.matches(column.cells, r"^-?0[.,]\d*[1-9]\d*$") & table.included
    if not is_fraction.any():
        return None
    fractions = column.part(is_fraction)
    texts, index = fractions.categories
    first_rows = np.unique(index, return_index=True)[1]
    percentages = {
        text: f"{100 * value:.12g}%".replace(".", column.style.decimal)
        for text, value in zip(texts.to_pylist(), fractions.values[first_rows], strict=True)
    }
    text = tr("{name} mixes percentages and fractions; 5% is read as 5.", name=quoted(column.name))
    label = tr("Make the fractions percentages")
    return Doubt(f"percent:{column.name}", text, label, ReplaceTexts(at, percentages))


def ranges(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if column.kind != "number" or column.chosen.ranges:
        return None
    if arrow.holds_only(column.cells, b"0123456789.,$NA "):
        return None
    is_candidate = arrow.matches(column.cells, f".{amounts.RANGE_SIGN}")
    candidates = arrow.take(column.cells, is_candidate & column.present & table.included)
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
