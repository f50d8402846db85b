"""A file or pasted text into a table, with a note for each thing assumed or left out."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.data import arrow, dates, delimited, numbers, workbook
from core.data.arrow import Cells, Mask
from core.data.column import Column, Style, kind_of
from core.data.grid import Grid, ReadOptions
from core.data.layout import Layout, find_layout
from core.data.table import Table, check_size, unique_names
from core.data.totals import find_totals
from core.data.writer import without_formula_guard
from core.errors import Progress, UserError, no_progress
from core.files import reading
from core.formatting import listing, quoted
from core.i18n import tr

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods")


@dataclass(frozen=True)
class Reading:
    table: Table
    notes: tuple[str, ...]  # the doubts first
    options: ReadOptions  # the choices that were made
    sheets: tuple[str, ...]


def read_table(
    path: Path, options: ReadOptions | None = None, progress: Progress = no_progress
) -> Reading:
    options = options or ReadOptions()
    with reading(path), path.open("rb") as file:
        check_size(size=path.stat().st_size)
        if file.peek(4)[:4] in workbook.SIGNATURES:
            grid = workbook.read_workbook(path, options, lambda share: progress(0.7 * share))
        else:
            grid = delimited.read_text(file.read(), options, lambda share: progress(0.7 * share))
    return interpret(grid, lambda share: progress(0.7 + 0.3 * share))


def interpret(grid: Grid, progress: Progress = no_progress) -> Reading:
    layout = find_layout(grid, grid.options.header_row)
    check_size(rows=len(layout.body))
    header = [""] * len(grid.columns) if layout.header is None else grid.row(layout.header)
    body = [_rows(cells, layout.body) for cells in grid.columns]
    kept = [at for at, cells in enumerate(body) if header[at] or arrow.filled(cells).any()]
    _check_header(grid, layout, kept)
    names = unique_names(
        without_formula_guard(arrow.strings(header[at] for at in kept)).to_pylist()
    )

    notes: list[str] = []
    with ThreadPoolExecutor(4) as pool:  # Arrow works outside the interpreter lock.
        cells = list(pool.map(without_formula_guard, [body[at] for at in kept]))
        styles = _styles(names, cells, grid.options, notes)
        progress(0.3)
        columns = tuple(pool.map(Column.read, names, cells, styles))
    progress(0.8)
    table = Table(columns, np.ones(len(layout.body), bool))
    table = _leave_out_strays(table, grid, layout, kept, notes)
    notes += _describe(grid, layout)
    header_row = 0 if layout.header is None else layout.header + 1
    return Reading(table, tuple(notes), replace(grid.options, header_row=header_row), grid.sheets)


def _rows(cells: Cells, rows: arrow.Rows) -> Cells:
    is_unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    return cells[rows[0] : rows[-1] + 1] if is_unbroken else arrow.take(cells, rows)


def _check_header(grid: Grid, layout: Layout, kept: list[int]) -> None:
    """Refuse a header too short for its rows: no one can tell which column lacks the name."""
    if layout.header is None or grid.options.header_row or layout.header not in grid.short_rows:
        return
    name_count = max(at + 1 for at, name in enumerate(grid.row(layout.header)) if name)
    width = max(at + 1 for at in kept if at < grid.usual_width)
    if name_count < width:
        raise UserError(
            tr(
                "The header in row {row} has {names} names, but the rows have {cells} cells, so "
                "the names could belong to the wrong columns. Set the header row to {row} to "
                "give them from the left, or to 0 to do without them.",
                row=layout.header + 1,
                names=name_count,
                cells=width,
            )
        )


def _styles(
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


def _leave_out_strays(
    table: Table, grid: Grid, layout: Layout, kept: list[int], notes: list[str]
) -> Table:
    """Untick the rows that are shown but are not observations, or whose cells may have shifted."""
    included = table.included.copy()

    def leave_out(rows: Mask | list[int], note: str) -> None:
        if len(file_rows := layout.body[rows] + 1):
            included[rows] = False
            notes.append(note.replace("{rows}", listing(file_rows[:7].tolist())))

    if layout.second_table is not None:
        note = tr("Another table starts in row {row}; it is left out.", row=layout.second_table + 1)
        leave_out(layout.body >= layout.second_table, note)
    leave_out(
        _shifted(table, grid, layout, kept) & included,
        tr(
            "Left out because they have too many or too few cells, which may have shifted: "
            "file rows {rows}.",
            rows="{rows}",
        ),
    )
    ends = np.searchsorted(layout.body, layout.block_ends)
    totals = find_totals(replace(table, included=included), ends)
    leave_out(totals, tr("Left out as a total or average: file row {rows}.", rows="{rows}"))
    return replace(table, included=included)


def _shifted(table: Table, grid: Grid, layout: Layout, kept: list[int]) -> Mask:
    shifted = np.zeros(table.row_count, bool)
    if not grid.usual_width:
        return shifted
    header = [] if layout.header is None else grid.row(layout.header)
    width = max([grid.usual_width, *(at + 1 for at, name in enumerate(header) if name)])
    is_odd = np.isin(layout.body, grid.short_rows)
    if grid.options.delimiter == " ":
        shifted |= is_odd
    for at, column in zip(kept, table.columns, strict=True):
        if at >= width:
            is_odd |= arrow.filled(column.cells)
            shifted |= np.isfinite(numbers.parse_numbers(column.cells, "."))
    # A spare remark or a missing last cell is harmless while every other cell suits its column.
    odd = np.flatnonzero(is_odd)
    for at, column in zip(kept, table.columns, strict=True):
        if at < width and len(odd):
            cells = arrow.take(column.cells, odd)
            if column.is_text:
                shifted[odd] |= np.isfinite(numbers.parse_numbers(cells, "."))
            else:
                shifted[odd] |= ~column.present[odd] & ~numbers.missing(cells)
    return shifted


def _describe(grid: Grid, layout: Layout) -> list[str]:
    def rows(indexes: list[int]) -> str:
        return listing([index + 1 for index in indexes])

    options, notes = grid.options, []
    if len(grid.sheets) > 1:
        notes.append(
            tr("Sheet {name} of {count}.", name=quoted(options.sheet or ""), count=len(grid.sheets))
        )
    if layout.header is None:
        notes.append(tr("No header: the columns are numbered."))
    else:
        notes.append(tr("Column names from line {row}.", row=layout.header + 1))
    if layout.titles:
        notes.append(tr("Skipped above the table: line {rows}.", rows=rows(layout.titles)))
    if layout.units:
        notes.append(tr("Skipped as units: line {rows}.", rows=rows(layout.units)))
    if layout.footnotes:
        notes.append(tr("Skipped as footnotes: line {rows}.", rows=rows(layout.footnotes)))
    if len(layout.body) and (blank := layout.body[-1] - layout.body[0] + 1 - len(layout.body)):
        notes.append(tr("Blank lines skipped: {count}.", count=f"{blank:,}"))
    if len(short := np.intersect1d(grid.short_rows, layout.body)):
        notes.append(tr("Fewer cells than the others: line {rows}.", rows=rows(short[:7].tolist())))
    if options.encoding not in (None, "ascii", "utf-8", "utf-8-sig"):
        notes.append(tr("Read as {encoding} text.", encoding=options.encoding))
    return notes
