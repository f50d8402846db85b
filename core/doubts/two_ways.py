"""Doubts about cells that can be read in two ways."""

import re
from dataclasses import replace

import numpy as np

from core.arrays import Mask
from core.doubts.doubt import Doubt, choosing
from core.formatting import quoted
from core.i18n import tr
from core.table import arrow, cell_bytes, dates, numbers
from core.table.edits import ReplaceTexts, SetIncluded
from core.table.table import Table

_DATE_HEADING = re.compile(r"(?i)(\b|_)date|^(day|month|hired|born|datum)$|日期|入职时间")


def two_way_numbers(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if column.kind != "number" or not column.style.is_guess:
        return None
    example = arrow.strings([numbers.decimal_votes(column.stored).example])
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


def serial_dates(table: Table, at: int) -> Doubt | None:
    """A spreadsheet shows a date as 44197 once its format is lost."""
    column = table.columns[at]
    if column.kind != "number" or column.chosen.kind or not _DATE_HEADING.search(column.name):
        return None
    values = column.values[column.present]
    if not len(values) or values.min() < 20_000 or values.max() > 55_000:
        return None
    text = tr(
        "The numbers in {name} may be dates, as a spreadsheet counts them.",
        name=quoted(column.name),
    )
    label = tr("Read them as dates")
    return Doubt(f"serial:{column.name}", text, label, choosing(table, at, kind="date"))


def percentages_and_fractions(table: Table, at: int) -> Doubt | None:
    column = table.columns[at]
    if column.kind != "number" or not cell_bytes.has_byte(column.stored, b"%"):
        return None
    is_fraction: Mask = arrow.matches(column.stored, r"^-?0[.,]\d*[1-9]\d*$") & table.included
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


def brackets(table: Table, at: int) -> Doubt | None:
    """Accountants put a loss in brackets, but statistics bureaus an unreliable figure."""
    column = table.columns[at]
    if column.kind != "number" or not cell_bytes.has_byte(column.stored, b"("):
        return None
    usable = table.included & column.present
    is_bracketed = arrow.matches(column.stored, r"^\(.*\)$") & usable
    rest, sizes = column.values[usable & ~is_bracketed], -column.values[is_bracketed]
    if len(rest) < 3 or not len(sizes):
        return None
    is_far_from_zero = rest.min() > rest.max() / 20
    if not is_far_from_zero or sizes.min() < rest.min() / 2:
        return None
    cells = arrow.take(column.stored, is_bracketed).unique().to_pylist()
    text = tr(
        "Figures in brackets in {name}, such as {cell}, are read as negative. They may only be "
        "marked as unreliable.",
        name=quoted(column.name),
        cell=quoted(cells[0]),
    )
    remedy = ReplaceTexts(at, {cell: cell[1:-1] for cell in cells})
    return Doubt(f"brackets:{column.name}", text, tr("Read them as positive"), remedy)


def quarters_among_months(table: Table, at: int) -> Doubt | None:
    """Some bureaus list a series by quarter, and then again by month."""
    column = table.columns[at]
    if not column.is_date or not cell_bytes.has_byte(column.stored, b"Qq"):
        return None
    usable = table.included & column.present
    quarters = np.flatnonzero(usable & arrow.matches(column.stored, "(?i)q[1-4]"))
    if not 0 < len(quarters) < np.count_nonzero(usable):
        return None
    text = tr(
        "{name} has quarters, such as {cell}, among its other dates, so the same time may count "
        "twice.",
        name=quoted(column.name),
        cell=quoted(column.text(quarters[0])),
    )
    return Doubt(
        f"quarters:{column.name}", text, tr("Leave them out"), SetIncluded(quarters, False)
    )
