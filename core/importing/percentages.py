"""Which cells are shown as percentages. calamine gives 0.421 for 42.1%, and no format."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

Place = tuple[int, int]  # row and column, from 0

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))


def percent_cells(path: Path, sheet: str) -> Iterator[Place]:
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
    if not is_zip:
        yield from _in_xls(path, sheet)
        return
    with zipfile.ZipFile(path) as archive:
        if "xl/styles.xml" in archive.namelist():
            yield from _in_xlsx(archive, sheet)
        elif "content.xml" in archive.namelist():
            yield from _in_ods(archive.read("content.xml"), sheet)


def _is_percent(number_format: str) -> bool:
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)  # A quoted % is only a label.


def _in_xls(path: Path, name: str) -> Iterator[Place]:
    import xlrd

    with xlrd.open_workbook(path, io.StringIO(), formatting_info=True, on_demand=True) as book:
        formats = [book.format_map.get(style.format_key) for style in book.xf_list]
        styles = {at for at, form in enumerate(formats) if form and _is_percent(form.format_str)}
        sheet = book.sheet_by_name(name)
        for row in range(sheet.nrows if styles else 0):
            for column in range(sheet.ncols):
                if sheet.cell_xf_index(row, column) in styles:
                    yield row, column


def _in_xlsx(archive: zipfile.ZipFile, name: str) -> Iterator[Place]:
    def elements(member: str, path: str) -> list[ElementTree.Element]:
        return ElementTree.fromstring(archive.read(f"xl/{member}")).findall(path)

    formats = {"9": "0%", "10": "0.00%"} | {
        form.attrib["numFmtId"]: form.attrib["formatCode"]
        for form in elements("styles.xml", "{*}numFmts/*")
    }
    styles = [
        str(at)
        for at, style in enumerate(elements("styles.xml", "{*}cellXfs/*"))
        if _is_percent(formats.get(style.get("numFmtId", ""), ""))
    ]
    if not styles:
        return
    sheet = next(s for s in elements("workbook.xml", "{*}sheets/*") if s.get("name") == name)
    link = next(value for key, value in sheet.attrib.items() if key.endswith("}id"))
    links = {
        one.get("Id"): one.attrib["Target"] for one in elements("_rels/workbook.xml.rels", "*")
    }
    content = archive.read("xl/" + links[link].removeprefix("/xl/"))
    styled = rf'c (?=[^>]*\bs="(?:{"|".join(styles)})")[^>]*?\br="([A-Z]+)(\d+)"'
    for letters, row in re.findall(styled.encode(), content):
        yield int(row) - 1, column_number(letters) - 1


def _in_ods(content: bytes, name: str) -> Iterator[Place]:
    if b'value-type="percentage"' not in content:
        return
    tables = ElementTree.fromstring(content).iter(f"{_ODS_TABLE}table")
    sheet = next(table for table in tables if table.get(f"{_ODS_TABLE}name") == name)
    row = 0
    for line in sheet.iter(f"{_ODS_TABLE}table-row"):
        rows, column = (
            range(row, row := row + int(line.get(f"{_ODS_TABLE}number-rows-repeated", 1))),
            0,
        )
        for cell in line:
            columns = range(
                column, column := column + int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
            )
            if cell.get(_ODS_TYPE) == "percentage":
                yield from ((down, across) for down in rows for across in columns)
