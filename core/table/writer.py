"""Saving a table as CSV or xlsx, so that it reads back the same here and in a spreadsheet."""

from pathlib import Path
from typing import BinaryIO

import numpy as np

from core import formatting
from core.arrays import Floats
from core.errors import Progress, UserError, no_progress
from core.files import atomic_write
from core.i18n import tr
from core.table import arrow, cell_bytes, numbers
from core.table.arrow import Cells, Stored, pa, pc
from core.table.column import Column
from core.table.table import Table
from core.table.xlsx_writer import write_xlsx
from core.threads import in_stretches

_FORMULA_START = r"[=@+\t\r-]."


def with_formula_guard(cells: Cells) -> Cells:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    risky = arrow.matches(cells, f"(?s)^'*{_FORMULA_START}")
    if risky.any():
        risky = risky & ~arrow.matches(cells, r"^[-+]\p{Sc}?[\d.,]+([eE][-+]?\d+)?%?$")
    if not risky.any():
        return cells
    return pc.if_else(arrow.to_arrow(risky), arrow.rewritten(cells, ("(?s)^(.)", r"'\1")), cells)


def without_formula_guard(cells: Stored) -> Stored:
    if not cell_bytes.has_byte(cells, b"'"):
        return cells
    return arrow.rewritten(cells, (f"(?s)^'('*{_FORMULA_START})", r"\1"))


def _field(cells: Cells, delimiter: str) -> Cells:
    if not cell_bytes.has_byte(cells, b'=@+-,;|"\t\r\n') or numbers.are_plain(cells):
        return cells
    cells = with_formula_guard(cells)
    # Other separators too, or a spreadsheet that splits on them could uncover a formula.
    needs_quotes = arrow.matches(cells, '[\t"\r\n]' if delimiter == "\t" else '[,;|\t"\r\n]')
    if not needs_quotes.any():
        return cells
    in_quotes = arrow.rewritten(cells, ('"', '""'), ("(?s)^(.*)$", r'"\1"'))
    return pc.if_else(arrow.to_arrow(needs_quotes), in_quotes, cells)


def delimited_lines(columns: list[Cells], delimiter: str, line_end: str = "\r\n") -> bytes:
    """Rows of text for a spreadsheet, quoted only where they need it."""
    fields = [_field(cells, delimiter) for cells in columns]
    separator, newline, nothing = arrow.strings([delimiter, line_end, ""])
    rows = pc.binary_join_element_wise(*fields, separator)
    lines = pc.binary_join_element_wise(rows, nothing, newline)
    return bytes(cell_bytes.contents(lines))


def number_column(name: str, values: Floats) -> Column:
    """A column of computed numbers, spelled in full, and blank where they are NaN."""
    spelled = arrow.to_arrow(values).cast(pa.large_string())
    cells = pc.if_else(arrow.to_arrow(np.isfinite(values)), spelled, arrow.blanks(len(values)))
    return Column.of_values(name, cells, values)


def write_table(
    table: Table,
    path: Path,
    progress: Progress = no_progress,
    beside: dict[str, Table] | None = None,
) -> None:
    """The tables `beside` it become further sheets of a workbook, and are left out of a CSV."""
    if (suffix := path.suffix.lower()) not in (".csv", ".xlsx"):
        raise UserError(tr("A table is saved as .csv or .xlsx, not as {name}.", name=path.name))
    with atomic_write(path) as file:
        if suffix == ".csv":
            _write_csv(table, file, progress)
        else:
            write_xlsx({"Sheet1": table, **(beside or {})}, file, progress)


def _unambiguous(column: Column) -> Cells:
    """The cells with decimal points and ISO dates, which read only one way."""
    if column.is_text or (column.is_date and not column.style.date_order):
        return column.cells
    if column.is_date:
        spelled = arrow.strings(map(formatting.date, column.values[column.present].tolist()))
    else:
        readable = arrow.take(column.cells, column.present)
        spelled = numbers.with_decimal_point(readable, column.style.decimal)
    return pc.replace_with_mask(column.cells, arrow.to_arrow(column.present), spelled)


def _write_csv(table: Table, file: BinaryIO, progress: Progress) -> None:
    file.write(b"\xef\xbb\xbf")  # Without this mark Excel shows Chinese as noise.
    file.write(delimited_lines([arrow.strings([name]) for name in table.names], ","))

    def lines(rows: slice) -> bytes:
        return delimited_lines([_unambiguous(column.part(rows)) for column in table.columns], ",")

    file.writelines(in_stretches(lines, table.row_count, len(table.columns), progress))
