"""What an xlsx sheet shows that calamine does not tell, and cells that it must not be shown."""

import re
import zipfile
from xml.etree import ElementTree

import numpy as np

from core.errors import UserError
from core.i18n import tr
from core.importing.sheet_facts import Place, SheetFacts, is_percent, is_sparse, repacked
from core.table.table import MAX_COLUMNS, check_size

_LARGEST_AREA = 100_000_000  # cells; calamine refuses more
_FAR_ROWS, _FAR_COLUMNS = 1_000, 50
_CELL = rb'<(?:\w+:)?c (?=[^>]*?\br="([A-Z]+)(\d+)")[^>]*(?<!/)>'
_CELL_END = rb"</(?:\w+:)?c>"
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


def _member(archive: zipfile.ZipFile, name: str) -> str:
    sheets = _elements(archive, "workbook.xml", "{*}sheets/*")
    sheet = next(one for one in sheets if one.get("name") == name)
    link = next(value for key, value in sheet.attrib.items() if key.endswith("}id"))
    links = _elements(archive, "_rels/workbook.xml.rels", "*")
    target = next(one.attrib["Target"] for one in links if one.get("Id") == link)
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def xlsx_facts(archive: zipfile.ZipFile, name: str) -> SheetFacts:
    sheet = archive.read(_member(archive, name))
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


def without_far_cells(archive: zipfile.ZipFile, name: str) -> tuple[bytes, list[str]] | None:
    """A copy of the workbook less a sheet's few cells that lie far from the rest, and their names.

    calamine holds a sheet as one rectangle, so a single such cell could take gigabytes.
    """
    member = _member(archive, name)
    with archive.open(member) as file:
        corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', file.read(4096))
    if corner and not _is_costly(place_of(*corner.groups()), archive.getinfo(member).file_size):
        return None
    sheet = archive.read(member)
    found = re.findall(_CELL, sheet)
    if not found:
        return None
    places = np.array([place_of(*one) for one in found])
    if not _is_costly(places.max(axis=0).tolist(), len(sheet)):
        return None
    is_far = _are_far(places[:, 0], _FAR_ROWS) | _are_far(places[:, 1], _FAR_COLUMNS)
    last_row, last_column = places[~is_far].max(axis=0, initial=0).tolist()
    check_size(columns=last_column + 1)
    if (last_row + 1) * (last_column + 1) > _LARGEST_AREA:
        raise UserError(tr("The sheet is past the limit of 100 million cells."))
    far = dict.fromkeys(found[at] for at in np.flatnonzero(is_far))
    whole_cell = re.compile(_CELL + b".*?" + _CELL_END, re.DOTALL)
    sheet = whole_cell.sub(lambda cell: b"" if cell.groups() in far else cell[0], sheet)
    return repacked(archive, member, sheet), [b"".join(one).decode() for one in far]


def _is_costly(corner: Place, size: int) -> bool:
    row, column = corner
    return column >= MAX_COLUMNS or is_sparse(row + 1, column + 1, size)


def _are_far(positions: np.ndarray, gap: int) -> np.ndarray:
    """The cells past the first wide gap that most of the cells come before."""
    used = np.unique(positions)
    for end in used[:-1][np.diff(used) > gap]:
        if np.mean(positions <= end) >= 0.5:
            return positions > end
    return np.zeros(len(positions), bool)
