"""Saving a table as CSV or xlsx, so that it reads back the same here and in a spreadsheet."""

import io
import re
from pathlib import Path
from typing import BinaryIO

import numpy as np

from core import formatting
from core.data import arrow, numbers
from core.data.arrow import Cells, pa, pc
from core.data.column import Column, Style
from core.data.table import Table
from core.errors import Progress, UserError, no_progress
from core.files import atomic_write
from core.i18n import tr
from core.threads import in_stretches

_FORMULA_START = r"[=@+\t\r-]."
_XLSX_ROWS = 1_048_575
_XLSX_CHARACTERS = 32_767
_EXCEL_1970 = 25_569


def with_formula_guard(cells: Cells) -> Cells:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    risky = arrow.matches(cells, f"(?s)^'*{_FORMULA_START}")
    if risky.any():
        risky = risky & ~arrow.matches(cells, r"^[-+]\p{Sc}?[\d.,]+([eE][-+]?\d+)?%?$")
    if not risky.any():
        return cells
    return pc.if_else(arrow.to_arrow(risky), arrow.rewritten(cells, ("(?s)^(.)", r"'\1")), cells)


def without_formula_guard(cells: Cells) -> Cells:
    if b"'" not in arrow.contents(cells):
        return cells
    return arrow.rewritten(cells, (f"(?s)^'('*{_FORMULA_START})", r"\1"))


def _field(cells: Cells, delimiter: str) -> Cells:
    if numbers.are_plain(cells):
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
    return arrow.contents(lines)


def number_column(name: str, values: arrow.Floats) -> Column:
    """A column of computed numbers, spelled in full, and blank where they are NaN."""
    spelled = arrow.to_arrow(values).cast(pa.large_string())
    cells = pc.if_else(arrow.to_arrow(np.isfinite(values)), spelled, arrow.blanks(len(values)))
    return Column(name, cells, Style(decimal="."), values)


def write_table(table: Table, path: Path, progress: Progress = no_progress) -> None:
    writers = {".csv": _write_csv, ".xlsx": _write_xlsx}
    if path.suffix.lower() not in writers:
        raise UserError(tr("A table is saved as .csv or .xlsx, not as {name}.", name=path.name))
    with atomic_write(path) as file:
        writers[path.suffix.lower()](table, file, progress)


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


class _AllDigits(float):
    """XlsxWriter formats a number to 16 digits, one short of what reads back exactly."""

    def __format__(self, _spec: str) -> str:
        return formatting.exact(self)


def _write_xlsx(table: Table, file: BinaryIO, progress: Progress) -> None:
    import xlsxwriter

    if table.row_count > _XLSX_ROWS:
        raise UserError(tr("An xlsx sheet holds 1,048,575 rows at most. Save as CSV instead."))
    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    sheet = book.add_worksheet()
    day, moment = (book.add_format({"num_format": f"yyyy-mm-dd{t}"}) for t in ("", " hh:mm:ss"))
    identifier = re.compile(r"0\d+|\d{16,}")
    for at, column in enumerate(table.columns):
        sheet.write_string(0, at, column.name)
        sheet.set_column(at, at, 20 if column.is_date else min(40, max(12, len(column.name) + 4)))
        cells = zip(column.cells.to_pylist(), column.values.tolist(), strict=True)
        for row, (text, value) in enumerate(cells, 1):
            if len(text) > _XLSX_CHARACTERS:
                raise UserError(tr("A cell in row {row} is too long for xlsx.", row=row))
            if column.is_date and value > 61 - _EXCEL_1970:  # Excel's days start in March 1900.
                sheet.write_number(row, at, value + _EXCEL_1970, moment if value % 1 else day)
            elif value == value and not column.is_date and not identifier.fullmatch(text):
                sheet.write_number(row, at, _AllDigits(value))
            elif text:
                is_early = column.is_date and value == value
                sheet.write_string(row, at, formatting.date(value) if is_early else text)
            if row % 10_000 == 0:
                progress((at + row / table.row_count) / len(table.columns))
    book.close()
    file.write(content.getbuffer())
