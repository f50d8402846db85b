"""Deciding each column's decimal mark and date order, and saying where a file reads two ways."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from core import formatting
from core.formatting import listing, quoted
from core.i18n import tr
from core.importing.grid import ReadOptions
from core.table import arrow, dates, numbers
from core.table.arrow import Cells
from core.table.column import Style, kind_of
from core.threads import each


def order_names() -> dict[str, str]:
    return {"dmy": tr("day/month/year"), "mdy": tr("month/day/year"), "ymd": tr("year/month/day")}


def column_styles(
    names: Sequence[str], columns: Sequence[Cells], options: ReadOptions, notes: list[str]
) -> list[Style]:
    """Each column's style from its own cells; where they read two ways, from the other columns."""
    kinds = each(kind_of, columns)
    numeric = {at: columns[at] for at, kind in enumerate(kinds) if kind == "number"}
    votes = dict(zip(numeric, each(numbers.decimal_votes, list(numeric.values())), strict=True))
    orders = {at: dates.date_order(columns[at]) for at, k in enumerate(kinds) if k == "date"}
    points, commas = (sum(count[mark] for count in votes.values()) for mark in ".,")
    usual = "." if points > commas else "," if commas > points else ""
    styles = [Style(kind) for kind in kinds]

    for at, count in votes.items():
        decimal, is_sure = _decimal_mark(columns[at], count, usual, options)
        if not is_sure:
            notes.append(_decimal_doubt(names[at], columns[at], decimal))
        if (count["."] and count[","]) or count["," if decimal == "." else "."]:
            notes.append(tr("{name} mixes decimal points and commas.", name=quoted(names[at])))
        some = arrow.sample(columns[at])
        if arrow.has_byte(some, b"%") and arrow.matches(some, r"^-?0[.,]\d+$").any():
            notes.append(
                tr(
                    "{name} mixes percentages and fractions; 5% is read as 5.",
                    name=quoted(names[at]),
                )
            )
        styles[at] = Style("number", decimal)
    if with_commas := [quoted(names[at]) for at in votes if styles[at].decimal == ","]:
        notes.append(tr("Decimal commas in {names}.", names=listing(with_commas)))

    for at, order in orders.items():
        if order == "?" and not options.date_order:
            proven = [other for other in orders.values() if other in ("dmy", "mdy")]
            is_dotted = arrow.matches(arrow.sample(columns[at]), r"^\d+\.").any()
            is_european = is_dotted or usual == "," or options.delimiter == ";"
            order = proven[0] if proven else "dmy" if is_european else "mdy"
            notes.insert(0, _date_doubt(names[at], order))
        order = options.date_order or order
        if dates.has_short_years(columns[at]):
            notes.append(_short_years(names[at], columns[at], order))
        styles[at] = Style("date", date_order=order)
    return styles


def _decimal_mark(
    cells: Cells, count: dict[str, int], usual: str, options: ReadOptions
) -> tuple[str, bool]:
    """A column's decimal mark, and whether it is beyond doubt. `usual` is the whole file's."""
    proven = "." if count["."] > count[","] else "," if count[","] > count["."] else ""
    if not count["?"]:
        return (options.sheet is None and options.decimal) or proven or (
            "." if count["."] else ""
        ), True
    is_dotted = not numbers.may_have_commas(cells) or (
        "." in numbers.reading_two_ways(cells)[0].as_py()
    )
    if options.sheet is not None and is_dotted:
        return ".", True  # A workbook's own numbers are spelled with a point.
    if options.decimal:
        return options.decimal, True
    own, other = (".", ",") if is_dotted else (",", ".")
    by_size = partial(_mark_by_size, cells, own, other)
    if proven == "," and is_dotted and options.delimiter != ";" and by_size() == ".":
        return ".", False  # A slip of a comma does not make thousands of every 1.125.
    if proven:
        return proven, proven == own == "." or not count[proven] < 3 <= count["?"]
    decimal = usual or ((by_size() or own) if options.delimiter == ";" else ".")
    is_everyday = decimal == "." and (options.delimiter == "," or is_dotted)
    return decimal, is_everyday and (options.delimiter != ";" or usual == ".")


def _mark_by_size(cells: Cells, own: str, other: str) -> str:
    """The decimal mark that brings the cells that read two ways nearest to the size of the rest."""
    some = arrow.sample(cells)
    small, large = (np.abs(numbers.parse_numbers(some, mark)) for mark in (own, other))
    settled, in_doubt = small[(small == large) & (small > 0)], small[small < large]
    if not (len(settled) and len(in_doubt)):
        return ""
    return own if np.median(settled) < 30 * np.median(in_doubt) else other


def _decimal_doubt(name: str, cells: Cells, decimal: str) -> str:
    example = numbers.reading_two_ways(cells)[:1]
    return tr(
        "{name} reads two ways, with a decimal mark or a thousands mark: {cell} is taken as "
        "{value}. Set the decimal mark to change that.",
        name=quoted(name),
        cell=quoted(example[0].as_py()),
        value=f"{numbers.parse_numbers(example, decimal)[0]:.12g}",
    )


def _date_doubt(name: str, order: str) -> str:
    return tr(
        "The dates in {name} read two ways, and are taken as {order}. Set the date order to "
        "change that.",
        name=quoted(name),
        order=order_names()[order],
    )


def _short_years(name: str, cells: Cells, order: str) -> str:
    some = arrow.sample(cells)
    example = arrow.take(some, dates.looks_like_date(some))[:1]
    return tr(
        "{name} has two-digit years, taken as 1950 to 2049: {cell} is {date}.",
        name=quoted(name),
        cell=quoted(example[0].as_py()),
        date=formatting.date(dates.parse_dates(example, order)[0]),
    )
