"""A table as an xlsx workbook."""

import io
import re
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from core import formatting
from core.errors import Progress, UserError
from core.i18n import tr
from core.table.table import Table

_MOST_ROWS = 1_048_575
_MOST_CHARACTERS = 32_767
_EXCEL_1970 = 25_569
_STRETCH_CELLS = 20_000
_IDENTIFIER = re.compile(r"0\d+|\d{16,}")


class _AllDigits(float):
    """XlsxWriter formats a number to 16 digits, one short of what reads back exactly."""

    def __format__(self, _spec: str) -> str:
        return formatting.exact(self)


def write_xlsx(table: Table, file: BinaryIO, progress: Progress) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if table.row_count > _MOST_ROWS:
        raise UserError(tr("An xlsx sheet holds 1,048,575 rows at most. Save as CSV instead."))
    content = io.BytesIO()
    # Kept in memory, a million rows take a gigabyte. The folder is for this user's eyes only.
    try:
        with (
            TemporaryDirectory() as scratch,
            Workbook(content, {"constant_memory": True, "tmpdir": scratch}) as book,
        ):
            _fill(book, table, progress)
    except FileCreateError as error:
        raise error.args[0] from error
    file.write(content.getbuffer())


def _fill(book: Any, table: Table, progress: Progress) -> None:
    sheet = book.add_worksheet()
    day, moment = (book.add_format({"num_format": f"yyyy-mm-dd{t}"}) for t in ("", " hh:mm:ss"))

    def write(row: int, at: int, is_date: bool, text: str, value: float) -> None:
        if len(text) > _MOST_CHARACTERS:
            raise UserError(tr("A cell in row {row} is too long for xlsx.", row=row))
        if is_date and value > 61 - _EXCEL_1970:  # Excel's days start in March 1900.
            sheet.write_number(row, at, value + _EXCEL_1970, moment if value % 1 else day)
        elif value == value and not is_date and not _IDENTIFIER.fullmatch(text):
            sheet.write_number(row, at, _AllDigits(value))
        elif text:
            is_early = is_date and value == value
            sheet.write_string(row, at, formatting.date(value) if is_early else text)

    for at, column in enumerate(table.columns):
        sheet.write_string(0, at, column.name)
        sheet.set_column(at, at, 20 if column.is_date else min(40, max(12, len(column.name) + 4)))
    length, are_dates = _STRETCH_CELLS // len(table.columns), [c.is_date for c in table.columns]
    for start in range(0, table.row_count, length):
        progress(start / table.row_count)
        parts = (column.part(slice(start, start + length)) for column in table.columns)
        columns = [zip(p.cells.to_pylist(), p.values.tolist(), strict=True) for p in parts]
        for row, cells in enumerate(zip(*columns, strict=True), start + 1):
            for at, (text, value) in enumerate(cells):
                write(row, at, are_dates[at], text, value)
