"""What an xlsx sheet shows that calamine does not tell."""

import re
import zipfile
from xml.etree import ElementTree

from core.importing.sheet_facts import Place, SheetFacts, is_percent, is_sparse
from core.limits import MAX_COLUMNS

_FORMULA = re.compile(
    rb'<(?:\w+:)?c (?=[^>]*?\br="([A-Z]+)(\d+)")([^>]*)>\s*<(?:\w+:)?f\b[^>]*?(?:/>|>[^<]*</[^>]+>)'
    rb"\s*(?:<(?:\w+:)?v>([^<]*))?"
)


def place_of(letters: bytes, number: bytes) -> Place:
    column = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))
    return int(number) - 1, column - 1


def _elements(archive: zipfile.ZipFile, member: str, path: str) -> list[ElementTree.Element]:
    if f"xl/{member}" not in archive.namelist():
        return []
    return ElementTree.fromstring(archive.read(f"xl/{member}")).findall(path)


def member_of(archive: zipfile.ZipFile, name: str) -> str:
    sheets = _elements(archive, "workbook.xml", "{*}sheets/*")
    sheet = next(one for one in sheets if one.get("name") == name)
    link = next(value for key, value in sheet.attrib.items() if key.endswith("}id"))
    links = _elements(archive, "_rels/workbook.xml.rels", "*")
    target = next(one.attrib["Target"] for one in links if one.get("Id") == link)
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def xlsx_facts(archive: zipfile.ZipFile, name: str) -> SheetFacts:
    sheet = archive.read(member_of(archive, name))
    after_cells = sheet[sheet.rfind(b"sheetData>") :]
    ranges = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):([A-Z]+)(\d+)"', after_cells)
    return SheetFacts(
        _percentages(archive, sheet),
        [(place_of(*corners[:2]), place_of(*corners[2:])) for corners in ranges],
        _hidden_rows(sheet),
        _uncomputed(archive, sheet),
    )


def _percentages(archive: zipfile.ZipFile, sheet: bytes) -> list[Place]:
    formats = {"9": "0%", "10": "0.00%"} | {
        form.attrib["numFmtId"]: form.attrib["formatCode"]
        for form in _elements(archive, "styles.xml", "{*}numFmts/*")
    }
    styles = [
        str(at)
        for at, style in enumerate(_elements(archive, "styles.xml", "{*}cellXfs/*"))
        if is_percent(formats.get(style.get("numFmtId", ""), ""))
    ]
    if not styles:
        return []
    styled = rf'c (?=[^>]*\bs="(?:{"|".join(styles)})")[^>]*?\br="([A-Z]+)(\d+)"'
    return [place_of(*found) for found in re.findall(styled.encode(), sheet)]


def _hidden_rows(sheet: bytes) -> list[int]:
    if not re.search(b"hidden=", sheet):
        return []
    found = re.findall(rb'row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"', sheet)
    return [int(number) - 1 for number in found]


def _uncomputed(archive: zipfile.ZipFile, sheet: bytes) -> list[Place]:
    """Programs that write formulas store no result, or a 0 for each and a request to compute."""
    if not re.search(b"f>", sheet):
        return []
    formulas = _FORMULA.findall(sheet)
    settings = _elements(archive, "workbook.xml", "{*}calcPr")
    is_due = any(one.get("fullCalcOnLoad") in ("1", "true") for one in settings)
    are_zeros_fake = is_due and all(result in (b"", b"0") for *_, result in formulas)
    return [
        place_of(letters, number)
        for letters, number, attributes, result in formulas
        if are_zeros_fake or not (result or b't="str"' in attributes)
    ]


def may_reach_far(archive: zipfile.ZipFile, name: str) -> bool:
    """False if the sheet states a size that suits its number of cells."""
    member = member_of(archive, name)
    with archive.open(member) as file:
        corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', file.read(4096))
    return not corner or is_costly(place_of(*corner.groups()), archive.getinfo(member).file_size)


def is_costly(corner: Place, size: int) -> bool:
    row, column = corner
    return column >= MAX_COLUMNS or is_sparse(row + 1, column + 1, size)
