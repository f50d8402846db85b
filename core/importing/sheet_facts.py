"""What a sheet shows that calamine does not tell, for the xls and ods formats."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree

Place = tuple[int, int]  # row and column, from 0
Block = tuple[Place, Place]  # its first cell and its last

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_ODS_FACTS = re.compile(rb'value-type="percentage"|-spanned=|visibility="(collapse|filter)"')
_MOST_REPEATS = 10_000  # An ods sheet ends with a million empty rows, written as one.


@dataclass(frozen=True)
class SheetFacts:
    percentages: list[Place] = field(default_factory=list)  # calamine gives 0.421 for 42.1%.
    merged: list[Block] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)
    uncomputed: list[Place] = field(default_factory=list)  # formulas with no result stored


def is_percent(number_format: str) -> bool:
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)  # A quoted % is only a label.


def xls_facts(content: bytes, name: str) -> SheetFacts:
    import xlrd

    with xlrd.open_workbook(
        file_contents=content,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    ) as book:
        formats = [book.format_map.get(style.format_key) for style in book.xf_list]
        styles = {at for at, form in enumerate(formats) if form and is_percent(form.format_str)}
        sheet = book.sheet_by_name(name)
        percentages = [
            (row, column)
            for row in range(sheet.nrows if styles else 0)
            for column in range(sheet.row_len(row))
            if sheet.cell_xf_index(row, column) in styles
        ]
        merged = [
            ((top, left), (bottom - 1, right - 1))
            for top, bottom, left, right in sheet.merged_cells
        ]
        hidden = [row for row, described in sheet.rowinfo_map.items() if described.hidden]
    return SheetFacts(percentages, merged, hidden)


def ods_facts(archive: zipfile.ZipFile, name: str) -> SheetFacts:
    def count(element: ElementTree.Element, attribute: str) -> int:
        return int(element.get(f"{_ODS_TABLE}number-{attribute}", 1))

    facts, content = SheetFacts(), archive.read("content.xml")
    if not _ODS_FACTS.search(content):
        return facts
    tables = ElementTree.fromstring(content).iter(f"{_ODS_TABLE}table")
    sheet = next(table for table in tables if table.get(f"{_ODS_TABLE}name") == name)
    top = 0
    for line in sheet.iter(f"{_ODS_TABLE}table-row"):
        rows, left = range(top, top + count(line, "rows-repeated"))[:_MOST_REPEATS], 0
        if line.get(f"{_ODS_TABLE}visibility") in ("collapse", "filter"):
            facts.hidden_rows.extend(rows)
        for cell in line:
            columns = range(left, left + count(cell, "columns-repeated"))
            if cell.get(_ODS_TYPE) == "percentage":
                facts.percentages.extend((row, column) for row in rows for column in columns)
            last = top + count(cell, "rows-spanned") - 1, left + count(cell, "columns-spanned") - 1
            if last != (top, left):
                facts.merged.append(((top, left), last))
            left = columns.stop
        top += count(line, "rows-repeated")
    return facts
