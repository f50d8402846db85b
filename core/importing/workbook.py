"""A sheet of an xlsx, xls or ods workbook as a grid."""

import re
import zipfile
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from core import formatting
from core.errors import Cancelled, Progress, UserError
from core.i18n import tr
from core.importing.grid import Grid, ReadOptions
from core.importing.percentages import Place, column_number, percent_cells
from core.table import arrow
from core.table.arrow import Cells
from core.table.table import MAX_BYTES, check_size

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_STRETCH_CELLS = 20_000
_BYTES_PER_CELL = 32  # calamine holds a sheet as a full rectangle


def read_workbook(path: Path, options: ReadOptions, progress: Progress) -> Grid:
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        _check_unpacked_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            names = workbook.sheet_names
            name, sheet = _choose_sheet(workbook, options.sheet)
            check_size(sheet.total_height, sheet.width)
            progress(0.4)
            columns = _columns(sheet, percent_cells(path, name), progress)
    except PasswordError as error:
        raise UserError(tr("The workbook has a password. Save a copy without one.")) from error
    except (UserError, Cancelled, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic inside calamine is not an Exception.
        raise UserError(tr("The workbook is damaged ({reason}).", reason=error)) from error
    decimals = dict.fromkeys(range(len(columns)), ".")
    return Grid(columns, replace(options, sheet=name), tuple(names), decimals=decimals)  # type: ignore[arg-type]


def _columns(sheet: Any, percents: Iterable[Place], progress: Progress) -> list[Cells]:
    """A stretch of rows at a time: as Python objects, a million rows take half a gigabyte."""
    if sheet.start is None:
        return []
    skipped, height = sheet.start[1], sheet.end[0] + 1  # Its rows leave out empty first columns.
    length = max(_STRETCH_CELLS // sheet.width, 100)
    marked: dict[int, array[int]] = defaultdict(partial(array, "q"))
    for row, column in percents:
        if row < height and 0 <= column - skipped < sheet.width:
            marked[row // length].append(row % length * sheet.width + column - skipped)
    parts: list[list[Cells]] = []
    remaining = sheet.iter_rows(preserve_errors=True)
    while rows := list(islice(remaining, length)):
        for row, column in (divmod(place, sheet.width) for place in marked[len(parts)]):
            if type(rows[row][column]) in (int, float):
                rows[row][column] = f"{Decimal(repr(rows[row][column])).scaleb(2):f}%"
        parts.append([arrow.strings(map(_spell, cells)) for cells in zip(*rows, strict=True)])
        progress(0.4 + 0.6 * min(len(parts) * length / height, 1))
    filled = [arrow.trimmed(arrow.joined(*column)) for column in zip(*parts, strict=True)]
    return [arrow.blanks(height)] * skipped + filled


def _check_unpacked_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        check_size(size=sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as sheet:
                    corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
                if corner:
                    width = column_number(corner[1])
                    if width * int(corner[2]) * _BYTES_PER_CELL > 4 * MAX_BYTES:
                        check_size(columns=width, size=MAX_BYTES + 1)


def _choose_sheet(workbook: Any, wanted: str | None) -> tuple[str, Any]:
    """The sheet asked for by name or position, or else the first visible one with figures."""
    from python_calamine import SheetVisibleEnum

    names = workbook.sheet_names

    def load(name: str) -> tuple[str, Any]:
        return name, workbook.get_sheet_by_name(name, load_merged_cells=False)

    if wanted is not None:
        for name in names:
            if name.strip().casefold() == wanted.strip().casefold():
                return load(name)
        if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
            return load(names[int(wanted) - 1])
        raise UserError(
            tr(
                "There is no sheet {name}. The sheets are: {names}.",
                name=formatting.quoted(wanted),
                names=formatting.listing(names, 40),
            )
        )
    visible = [
        one.name for one in workbook.sheets_metadata if one.visible == SheetVisibleEnum.Visible
    ]
    for name, sheet in map(load, visible):
        rows = sheet.to_python(nrows=200)
        if sum(any(re.fullmatch(r"-?[\d.,]+", str(cell)) for cell in row) for row in rows) >= 2:
            return name, sheet
    return load((visible or names)[0])


def _spell(cell: Any) -> str:
    if isinstance(cell, float):
        return formatting.exact(cell)
    if isinstance(cell, datetime):
        return formatting.iso(cell)
    return str(getattr(cell, "value", cell))  # An error such as #N/A has a value.
