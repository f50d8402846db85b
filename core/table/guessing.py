"""A column's style: what the user chose, over what its cells prove, over what the import settled,
over the default. It depends on the cells as they are, and never on the edits that made them.
"""

from dataclasses import replace

import numpy as np

from core.table import amounts, arrow, cell_bytes, dates, numbers
from core.table.arrow import Cells, Stored, pc
from core.table.numbers import Mark
from core.table.style import Kind, Style

_FEW = 3  # Fewer cells than this can agree by chance.
_SAME_SIZE = 3.5  # A week's pay is 4.3 times less than a month's, and other periods differ more.
_NOT_CODES = {"YES", "NO", "MALE", "MAN", "MEN", "WOMAN", "WOMEN", "TRUE", "FALSE", "HIGH", "LOW"}


def guess_kind(cells: Stored, chosen: Style, imported: Style) -> Kind:
    if chosen.kind:
        return chosen.kind
    some = _with_values(cells, chosen)
    if not len(some):
        return imported.kind or "number"
    is_number = np.isfinite(numbers.parse_numbers(some, "."))
    if _numerals_are_dates(some, arrow.take(some, is_number), imported):
        return "date"
    if 2 * is_number.sum() >= len(some):
        return "number"
    if dates.are_dates(some):
        return "date"
    is_number = is_number | amounts.prove_numbers(some)
    if 2 * is_number.sum() >= len(some) or _are_mostly_suppressed(some, is_number):
        return "number"
    return "text"


@np.errstate(over="ignore", invalid="ignore")  # A cell can be 1e308.
def guess_style(cells: Stored, kind: Kind, chosen: Style, imported: Style) -> Style:
    if kind == "text":
        return Style(kind, missing=chosen.missing, na_is_group=_are_codes(cells, chosen))
    if kind == "date":
        order, is_guess = _date_order(cells, chosen, imported)
        return Style(kind, date_order=order, missing=chosen.missing, is_guess=is_guess)
    decimal, is_guess = _decimal_mark(cells, chosen, imported)
    style = Style(kind, decimal, missing=chosen.missing, ranges=chosen.ranges, is_guess=is_guess)
    return replace(
        style,
        currency=chosen.currency or _usual_currency(cells),
        periods=chosen.periods or _usual_periods(cells, style),
    )


def _with_values(cells: Stored, chosen: Style) -> Cells:
    """Cells from all along the column, less the missing ones."""
    some = arrow.sample(cells)
    if not chosen.missing and numbers.are_plain(some) and cell_bytes.filled(some).all():
        return some
    is_missing = Style("number", missing=chosen.missing).is_missing
    found = arrow.take(some, ~is_missing(some))
    if len(found) < len(some) // 10 and len(some) < len(cells):
        return arrow.sample(arrow.take(cells, ~is_missing(arrow.whole(cells))))
    return found


def _numerals_are_dates(some: Cells, numerals: Cells, imported: Style) -> bool:
    """20210130, 202212 or 2020.10, when nearly every number is of that one form."""
    starts = (arrow.to_numpy(pc.starts_with(numerals, century)) for century in ("19", "20"))
    if sum(map(np.count_nonzero, starts)) < max(0.8 * len(numerals), 1):  # spares the patterns
        return False
    count = dates.count_numerals(numerals)
    if count < 0.8 * len(numerals):
        return False
    count += int(dates.looks_like_date(some).sum() - dates.looks_like_date(numerals).sum())
    is_enough = count >= _FEW or imported.kind == "date"
    return is_enough and 2 * count >= len(some)


def _are_mostly_suppressed(some: Cells, is_number: np.ndarray) -> bool:
    """Many different figures, beside the same few marks over and over, such as x or 面议."""
    figures, marks = (arrow.take(some, rows).unique() for rows in (is_number, ~is_number))
    if arrow.matches(figures, r"\d[.,]\d|\d{3}").any():  # Measurements, and not grades 1, 2, A, B.
        marks = arrow.take(marks, ~arrow.matches(marks, r"^\D{1,2}$|^[(\[]\D+[)\]]$"))
    return len(figures) >= _FEW and len(figures) > len(marks)


def _are_codes(cells: Stored, chosen: Style) -> bool:
    """Beside EU and APAC, NA is North America; beside Sales and Finance, it is no value."""
    if "NA" in chosen.missing:
        return False
    others = _with_values(cells, chosen).unique()
    if arrow.matches(others, "(?i)^(emea|apac|latam|europe|asia)$").any():
        return not arrow.matches(others, "(?i)north am|^americas?$").any()
    codes = arrow.take(others, arrow.matches(others, "^[A-Z]{2,5}$")).to_pylist()
    return 2 * len(set(codes) - _NOT_CODES) > len(others)


def _date_order(cells: Stored, chosen: Style, imported: Style) -> tuple[str, bool]:
    """The order, and whether it is only a guess."""
    if numerals := dates.numeral_form(cells):
        is_overruled = chosen.date_order in dates.NUMERALS or (chosen.kind and chosen.date_order)
        return chosen.date_order if is_overruled else numerals, False
    if chosen.date_order:
        return chosen.date_order, False
    proven = dates.date_order(cells)
    if proven != "?":
        return proven or imported.date_order, False
    if imported.date_order:
        return imported.date_order, imported.is_guess
    is_dotted = arrow.matches(arrow.sample(cells), r"^\d+\.").any()
    return ("dmy", False) if is_dotted else ("mdy", True)


def _decimal_mark(cells: Stored, chosen: Style, imported: Style) -> tuple[Mark, bool]:
    """The mark, and whether it is only a guess."""
    if chosen.decimal:
        return chosen.decimal, False
    is_point_settled = imported.decimal != "," and not imported.is_guess
    if is_point_settled and not numbers.may_have_commas(cells) and not _has_two_points(cells):
        return ".", False
    votes = numbers.decimal_votes(cells)
    if votes.proven == "," and imported.decimal != "," and _comma_is_a_slip(cells, votes):
        return ".", True
    if votes.proven:
        is_thin = votes.count(votes.proven) < _FEW <= votes.two_ways
        makes_thousands = votes.two_way_mark != votes.proven
        return votes.proven, is_thin and makes_thousands and imported.decimal != votes.proven
    if imported.decimal:
        return imported.decimal, imported.is_guess and votes.two_ways > 0
    return ".", votes.two_way_mark == ","


def _has_two_points(cells: Stored) -> bool:
    """As 1.250.000 has."""
    return bool((arrow.to_numpy(pc.count_substring(arrow.sample(cells), ".")) > 1).any())


def _comma_is_a_slip(cells: Stored, votes: numbers.Votes) -> bool:
    """One 3,5 among 1.125 and 2.125 does not make thousands of them."""
    is_outnumbered = votes.two_way_mark == "." and votes.commas <= votes.two_ways
    return is_outnumbered and mark_by_size(cells) == "."


@np.errstate(over="ignore", invalid="ignore")  # A cell can be 1e308.
def mark_by_size(cells: Stored) -> Mark | None:
    """The decimal mark that brings the cells like 1.250 nearest to the size of the rest."""
    some = arrow.sample(cells)
    with_point, with_comma = (np.abs(numbers.parse_numbers(some, mark)) for mark in ".,")
    in_doubt = (with_point < with_comma) | (with_point > with_comma)
    settled = with_point[(with_point == with_comma) & (with_point > 0)]
    if not len(settled) or not in_doubt.any():
        return None

    def distance(values: np.ndarray) -> float:
        return abs(np.log(np.median(values[in_doubt])) - np.log(np.median(settled)))

    return "." if distance(with_point) <= distance(with_comma) else ","


def _usual_currency(cells: Stored) -> str:
    names, index = amounts.currencies(arrow.sample(cells))
    named = index[index > 0]
    is_beyond_doubt = 2 * len(named) > len(index) and len(set(named.tolist())) == 1
    if not is_beyond_doubt:
        names, index = amounts.currencies(cells)
    counts = np.bincount(index, minlength=len(names))[1:]
    return names[1 + counts.argmax()] if counts.any() else ""


def _usual_periods(cells: Stored, style: Style) -> tuple[str, ...]:
    """The commonest period. Cells that state none go with the period whose pay is their size."""
    names, index = amounts.periods(cells)
    if not index.any():
        return ()
    counts, sizes = {}, {}
    for at in np.flatnonzero(np.bincount(index)).tolist():
        alike = arrow.take(cells, index == at)
        values = np.abs(style.parse(some := arrow.sample(alike)))
        if (values := values[np.isfinite(values)]).size:
            counts[names[at]] = len(alike) * len(values) / len(some)
            sizes[names[at]] = float(np.median(values))
    ranked = sorted(counts, key=lambda period: -counts[period])
    choices: list[tuple[str, ...]] = [(period,) for period in ranked]
    for period in filter(None, ranked if "" in sizes else ()):
        if sizes[period] / _SAME_SIZE <= sizes[""] <= sizes[period] * _SAME_SIZE:
            choices.append(("", period))
            break
    usual = max(choices, key=lambda some: sum(counts[period] for period in some), default=())
    # Where every cell states its period, a value typed in Predict need not.
    return usual if "" in sizes else ("", *usual)
