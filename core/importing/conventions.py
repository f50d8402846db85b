"""What a file settles about its columns, for the cells that read two ways.

It looks at a few rows of every column at once, so a wide table costs no more than a narrow one.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import formatting
from core.arrays import Mask
from core.formatting import listing, quoted
from core.i18n import tr
from core.table import amounts, arrow, cell_bytes, dates, guessing, numbers
from core.table.arrow import Cells, Stored, pc
from core.table.column import Column
from core.table.numbers import Mark, Votes
from core.table.source import ReadOptions
from core.table.style import Style

_SAMPLE_CELLS = 10_000


class _Sample:
    def __init__(self, columns: Sequence[Stored]) -> None:
        self.height = min(len(columns[0]), max(10, min(_SAMPLE_CELLS // len(columns), 500)))
        rows = arrow.spread(len(columns[0]), self.height)
        self.cells, self.height = arrow.stacked(columns, rows), len(rows)
        self._width = len(columns)

    def count(self, found: Mask) -> np.ndarray:
        """How many cells were found in each column."""
        return found.reshape(self._width, self.height).sum(axis=1)

    def columns_with(self, pattern: str) -> dict[int, Cells]:
        found = np.flatnonzero(self.count(arrow.matches(self.cells, pattern)))
        return {at: self.column(at) for at in found.tolist()}

    def column(self, at: int) -> Cells:
        return self.cells[at * self.height : (at + 1) * self.height]


def settled_columns(
    names: Sequence[str],
    columns: Sequence[Stored],
    known: Sequence[Mark | None],
    options: ReadOptions,
) -> tuple[tuple[Column, ...], list[str]]:
    """The columns, and routine notes on them. `known` has the marks that a file's format fixes."""
    sample = _Sample(columns)
    votes = _count_votes(sample)
    styles = _decimal_marks(sample, votes, known, options.delimiter)
    with_commas = [at for at, one in enumerate(votes) if one.commas and styles[at].decimal == ","]
    is_european = options.delimiter == ";" or bool(with_commas)
    for at, style in _date_styles(sample, is_european).items():
        styles[at] = style
    with_mark = options.style
    without_mark = replace(with_mark, decimal="")
    columns = [
        _with_octobers(arrow.whole(cells)) if style.kind == "date" else cells
        for cells, style in zip(columns, styles, strict=True)
    ]
    settled = tuple(
        Column(name, cells, without_mark if mark else with_mark, style)
        for name, cells, mark, style in zip(names, columns, known, styles, strict=True)
    )
    notes = []
    if with_commas and options.decimal != ".":
        listed = listing([quoted(names[at]) for at in with_commas])
        notes.append(tr("Decimal commas in {names}.", names=listed))
    mixed = [
        at for at, one in enumerate(votes) if one.commas and (one.points or not styles[at].decimal)
    ]
    for at in mixed[:3]:
        notes.append(tr("{name} mixes decimal points and commas.", name=quoted(names[at])))
    return settled, notes + _notes_on_flags(sample, settled) + _notes_on_dates(sample, settled)


def _with_octobers(cells: Cells) -> Cells:
    """A spreadsheet cuts 2020.10 down to 2020.1. Beside 2020.9 or 2020.11, it is no January."""
    if not cell_bytes.has_byte(cells, b".") or arrow.matches(cells, r"\.(10|0\d)$").any():
        return cells
    starts = np.flatnonzero(np.diff(arrow.distinct(cells)[1], prepend=-1))
    months = arrow.take(cells, starts)  # one for each run of rows
    _, years = arrow.distinct(pc.utf8_slice_codeunits(months, 0, 4))
    is_autumn, is_same_year = arrow.matches(months, r"\.(9|11)$"), years[1:] == years[:-1]
    is_beside_autumn = np.append(is_autumn[1:] & is_same_year, False)
    is_beside_autumn |= np.append(False, is_autumn[:-1] & is_same_year)
    rows = np.repeat(is_beside_autumn, np.diff(starts, append=len(cells)))
    return pc.if_else(arrow.to_arrow(rows), arrow.rewritten(cells, (r"\.1$", ".10")), cells)


def _count_votes(sample: _Sample) -> list[Votes]:
    is_number = np.isfinite(Style("number").parse(sample.cells))
    point, comma = (reads & is_number for reads in numbers.readings(sample.cells))
    counts = (
        sample.count(found).tolist() for found in (point & ~comma, comma & ~point, point & comma)
    )
    return list(map(Votes, *counts))


def _decimal_marks(
    sample: _Sample, votes: list[Votes], known: Sequence[Mark | None], delimiter: str | None
) -> list[Style]:
    """Each column's own mark, or else that of the other columns, or else the separator's."""
    written = [one for one, mark in zip(votes, known, strict=True) if mark != "."]
    whole = Votes(sum(one.points for one in written), sum(one.commas for one in written))
    is_comma_rare = whole.commas < 3 and delimiter != ";"

    def settle(at: int, own: Votes) -> Style:
        if mark := known[at]:
            return Style(decimal=mark)
        if own.proven == "," and is_comma_rare and own.commas <= own.two_ways:
            return Style()  # It may be a slip, which the column's cells show best.
        if own.proven:
            return Style(decimal=own.proven)
        if whole.proven:
            return Style(decimal=whole.proven, is_guess=whole.proven == "," and is_comma_rare)
        if delimiter == ";" and own.two_ways:
            cells = sample.column(at)
            mark = guessing.mark_by_size(cells) or numbers.decimal_votes(cells).two_way_mark
            return Style(decimal=mark or ",", is_guess=True)
        if delimiter is None and own.two_ways:  # text in a workbook
            return Style(decimal=guessing.mark_by_size(sample.column(at)) or ".", is_guess=True)
        return Style(decimal=".") if delimiter == "," and own.two_ways else Style()

    return [settle(at, own) for at, own in enumerate(votes)]


def _date_styles(sample: _Sample, is_european: bool) -> dict[int, Style]:
    """Each column's own order, or else that of another column, or else the region's."""
    orders = {
        at: dates.date_order(cells)
        for at, cells in sample.columns_with(r"^\d\d?([-/] ?\d\d?[-/]|\. ?\d\d?\.) ?\d\d").items()
    }
    proven = next((order for order in orders.values() if order in ("dmy", "mdy")), "")
    styles = {}
    for at, order in orders.items():
        if order != "?":
            styles[at] = Style(date_order=order)
        elif proven:
            styles[at] = Style(date_order=proven)
        elif is_european and not cell_bytes.has_byte(sample.column(at), b"."):
            styles[at] = Style(date_order="dmy", is_guess=True)
    for at, cells in _numeral_columns(sample).items():
        if guessing.guess_kind(cells, Style(), Style()) == "date":
            styles[at] = Style("date")
    return styles


def _numeral_columns(sample: _Sample) -> dict[int, Cells]:
    counts = sample.count(arrow.matches(sample.cells, r"^(19|20)\d\d(\.\d\d?|\d\d|\d{4})$"))
    return {at: sample.column(at) for at in np.flatnonzero(2 * counts >= sample.height).tolist()}


def _notes_on_flags(sample: _Sample, columns: Sequence[Column]) -> list[str]:
    flagged = sample.columns_with(amounts.FLAGGED)
    names = [quoted(columns[at].name) for at in list(flagged)[:7] if not columns[at].is_text]
    if not names:
        return []
    return [tr("Flags beside the numbers in {names} are passed over.", names=listing(names))]


def _notes_on_dates(sample: _Sample, columns: Sequence[Column]) -> list[str]:
    notes = []
    for at, cells in sample.columns_with(r"^\w+[-/. ]+(\w+[-/., ]+)?\d\d($| \d\d?:)").items():
        is_a_figure = numbers.are_plain(cells)
        if not is_a_figure and dates.has_short_years(cells) and columns[at].is_date:
            example = arrow.take(cells, dates.looks_like_date(cells))[:1]
            notes.append(
                tr(
                    "{name} has two-digit years, taken as 1950 to 2049: {cell} is {date}.",
                    name=quoted(columns[at].name),
                    cell=quoted(example[0].as_py()),
                    date=formatting.date(columns[at].style.parse(example)[0]),
                )
            )
    as_dates = [quoted(column.name) for column in columns if column.imported.kind == "date"]
    if as_dates:
        notes.append(tr("The numbers in {names} are read as dates.", names=listing(as_dates)))
    return notes
