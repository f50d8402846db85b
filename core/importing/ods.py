"""What an ods sheet shows that calamine does not tell, and gaps that it must not be given."""

import re
import zipfile
from xml.etree import ElementTree

from core.importing.sheet_facts import SheetFacts, repacked

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_ODS_FACTS = re.compile(rb'value-type="percentage"|-spanned=|visibility="(collapse|filter)"')
_LONG_GAP = re.compile(
    rb'(number-rows-repeated=")\d{4,}("[^>]*>\s*(?:<table:table-cell(?![^>]*value-type)[^>]*/>\s*)*'
    rb"</table:table-row>)"
)


def with_short_gaps(archive: zipfile.ZipFile) -> bytes:
    """The workbook with each long run of empty rows cut short, since calamine lays them all out."""
    shortened = _LONG_GAP.sub(rb"\g<1>100\2", archive.read("content.xml"))
    return repacked(archive, "content.xml", shortened)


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
        rows, left = range(top, top + count(line, "rows-repeated")), 0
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
