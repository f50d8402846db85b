"""Deciding each column's decimal mark and date order, and saying where a file reads two ways."""

from collections.abc import Sequence

from core.data import arrow, dates, numbers
from core.data.arrow import Cells
from core.data.column import Style, kind_of
from core.data.grid import ReadOptions
from core.formatting import listing, quoted
from core.i18n import tr


def column_styles(
    names: Sequence[str], columns: Sequence[Cells], options: ReadOptions, notes: list[str]
) -> list[Style]:
    """Each column's style from its own cells; where they read two ways, from the other columns."""
    kinds = [kind_of(cells) for cells in columns]
    votes = {at: numbers.decimal_votes(columns[at]) for at, k in enumerate(kinds) if k == "number"}
    orders = {at: dates.date_order(columns[at]) for at, k in enumerate(kinds) if k == "date"}
    points, commas = (sum(count[mark] for count in votes.values()) for mark in ".,")
    styles = [Style(kind) for kind in kinds]

    for at, count in votes.items():
        if options.decimal and options.sheet is None:
            decimal = options.decimal
        elif count["."] != count[","]:
            decimal = "." if count["."] > count[","] else ","
        elif not any(count.values()):
            decimal = ""
        else:
            has_comma = arrow.matches(arrow.sample(columns[at]), "[,，]").any()
            if options.sheet is not None and not has_comma:
                decimal = "."  # A workbook's own numbers are spelled with a point.
            elif options.decimal or points != commas:
                decimal = options.decimal or ("." if points > commas else ",")
            else:
                decimal = "," if has_comma and options.delimiter == ";" else "."
            is_usual = decimal == "." and (options.delimiter == "," or not has_comma)
            if not options.decimal and (not is_usual or (options.delimiter == ";" and not points)):
                notes.append(_decimal_doubt(names[at], columns[at], decimal))
        if count["."] and count[","]:
            notes.append(tr("{name} mixes decimal points and commas.", name=quoted(names[at])))
        styles[at] = Style("number", decimal)
    if with_commas := [quoted(names[at]) for at in votes if styles[at].decimal == ","]:
        notes.append(tr("Decimal commas in {names}.", names=listing(with_commas)))

    for at, order in orders.items():
        if order == "?" and not options.date_order:
            proven = [other for other in orders.values() if other in ("dmy", "mdy")]
            is_dotted = arrow.matches(arrow.sample(columns[at]), r"^\d+\.").any()
            is_european = is_dotted or commas > points or options.delimiter == ";"
            order = proven[0] if proven else "dmy" if is_european else "mdy"
            notes.insert(0, _date_doubt(names[at], order))
        styles[at] = Style("date", date_order=options.date_order or order)
    return styles


def _decimal_doubt(name: str, cells: Cells, decimal: str) -> str:
    example = arrow.take(cells, arrow.matches(cells, "[.,．，]"))[:1]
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
        order=tr("day/month/year") if order == "dmy" else tr("month/day/year"),
    )
