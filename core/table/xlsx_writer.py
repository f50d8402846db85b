"""Tables as an xlsx workbook.

XlsxWriter makes the workbook, with its styles and headings. The rows are spelled a column at a time
by Arrow and put into its sheets, which is several times quicker than a call for each cell.
"""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

import numpy as np

from core import formatting
from core.arrays import Mask
from core.errors import Progress, UserError
from core.i18n import tr
from core.table import arrow, cell_bytes
from core.table.arrow import Cells, pa, pc
from core.table.column import Column
from core.table.table import Table
from core.threads import in_stretches

_MOST_ROWS = 1_048_575
_MOST_CHARACTERS = 32_767
_EXCEL_1970 = 25_569
_FIRST_EXCEL_DAY = 61 - _EXCEL_1970  # Excel's days are right from March 1900.
_IDENTIFIER = r"^(0\d+|\d{16,})$"
_NOT_IN_XML = [chr(code) for code in (*range(9), *range(11, 32), 0xFFFE, 0xFFFF)]
_MOST_MARKUP = 150  # bytes round a cell's text


@dataclass(frozen=True)
class _DateStyles:
    day: int
    moment: int


def write_xlsx(sheets: dict[str, Table], file: BinaryIO, progress: Progress) -> None:
    if any(table.row_count > _MOST_ROWS for table in sheets.values()):
        raise UserError(tr("An xlsx sheet holds 1,048,575 rows at most. Save as CSV instead."))
    empty, styles = _without_rows(sheets)
    tables = {f"xl/worksheets/sheet{at}.xml": one for at, one in enumerate(sheets.values(), 1)}
    with (
        zipfile.ZipFile(empty) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in source.namelist():
            if name not in tables:
                book.writestr(name, source.read(name))
                continue
            with book.open(name, "w", force_zip64=_may_be_huge(tables[name])) as sheet:
                sheet.writelines(_filled(source.read(name), tables[name], styles, progress))


def _without_rows(sheets: dict[str, Table]) -> tuple[io.BytesIO, _DateStyles]:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        dates = [book.add_format({"num_format": f"yyyy-mm-dd{t}"}) for t in ("", " hh:mm:ss")]
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for at, column in enumerate(table.columns):
                sheet.write_string(0, at, column.name, bold)
                sheet.set_column(at, at, _width(column))
        # A style is written, and so numbered, only if something uses it.
        numbers = [date._get_xf_index() for date in dates]
    return content, _DateStyles(*numbers)


def _width(column: Column) -> int:
    texts = [column.name]
    if column.is_text:
        texts += column.part(slice(100)).cells.to_pylist()
    widest = max(
        len(text[:40]) + sum(unicodedata.east_asian_width(c) == "W" for c in text[:40])
        for text in texts
    )
    return min(40, max(20 if column.is_date else 12, widest + 3))


def _may_be_huge(table: Table) -> bool:
    """Excel frowns on Zip64, so only a sheet that may pass 2 GB gets it."""
    texts = sum(column.cells.nbytes for column in table.columns if not column.formula)
    return _MOST_MARKUP * table.row_count * len(table.columns) + texts > 2**31


def _filled(sheet: bytes, table: Table, styles: _DateStyles, progress: Progress) -> Iterator[bytes]:
    from xlsxwriter.utility import xl_col_to_name

    letters = [xl_col_to_name(at) for at in range(len(table.columns))]
    extent = f'<dimension ref="A1:{letters[-1]}{table.row_count + 1}"'.encode()
    head, end, tail = re.sub(rb'<dimension ref="[^"]*"', extent, sheet).partition(b"</sheetData>")

    def rows_xml(rows: slice) -> bytes:
        numbers = _spelled(np.arange(rows.start, min(rows.stop, table.row_count)) + 2)
        cells = (
            _cells_xml(column.part(rows), letter, numbers, styles)
            for column, letter in zip(table.columns, letters, strict=True)
        )
        return bytes(cell_bytes.contents(_joined('<row r="', numbers, '">', *cells, "</row>")))

    yield head
    yield from in_stretches(rows_xml, table.row_count, len(table.columns), progress)
    yield end + tail


def _cells_xml(column: Column, letter: str, rows: Cells, styles: _DateStyles) -> Cells:
    values, texts, style = column.values, column.cells, ""
    is_number = np.isfinite(values)
    if column.is_date:
        is_early = is_number & (values <= _FIRST_EXCEL_DAY)
        dates = arrow.strings(map(formatting.date, values[is_early].tolist()))
        texts = pc.replace_with_mask(texts, arrow.to_arrow(is_early), dates)
        is_number &= ~is_early
        has_time = np.where(is_number, values, 0) % 1 != 0
        style = _joined(' s="', _spelled(np.where(has_time, styles.moment, styles.day)), '"')
        values = values + _EXCEL_1970
    elif is_number.any():
        is_number &= ~arrow.matches(texts, _IDENTIFIER)
    xml = arrow.blanks(len(values))
    if is_number.any():
        numbers = _joined(f'<c r="{letter}', rows, '"', style, "><v>", _spelled(values), "</v></c>")
        xml = _where(is_number, numbers, xml)
    if (is_text := ~is_number & cell_bytes.filled(texts)).any():
        _check_lengths(texts, rows)
        opening = '" t="inlineStr"><is><t xml:space="preserve">'
        strings = _joined(f'<c r="{letter}', rows, opening, _escaped(texts), "</t></is></c>")
        xml = _where(is_text, strings, xml)
    return xml


def _check_lengths(texts: Cells, rows: Cells) -> None:
    lengths = arrow.to_numpy(pc.utf8_length(texts))
    if lengths.max() > _MOST_CHARACTERS:
        row = int(str(rows[int(lengths.argmax())])) - 1
        raise UserError(tr("A cell in row {row} is too long for xlsx.", row=row))


def _escaped(texts: Cells) -> Cells:
    """xlsx spells what XML cannot hold as _x0007_, so text of that form is escaped too."""
    replacements = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    if cell_bytes.has_byte(texts, b"_"):
        texts = arrow.rewritten(texts, ("_(x[0-9a-fA-F]{4})", r"_x005F_\1"))
    replacements |= {character: f"_x{ord(character):04X}_" for character in _NOT_IN_XML}
    for old, new in replacements.items():
        if cell_bytes.has_byte(texts, old.encode()[:1]):
            texts = pc.replace_substring(texts, old, new)
    return texts


def _spelled(numbers: np.ndarray) -> Cells:
    """With every digit that reading them back needs."""
    return arrow.to_arrow(numbers).cast(pa.large_string())


def _joined(*parts: Any) -> Cells:
    """Row by row. A plain string goes into every row."""
    filled = (arrow.strings([part])[0] if isinstance(part, str) else part for part in (*parts, ""))
    return pc.binary_join_element_wise(*filled)


def _where(chosen: Mask, cells: Cells, others: Cells) -> Cells:
    return cells if chosen.all() else pc.if_else(arrow.to_arrow(chosen), cells, others)
