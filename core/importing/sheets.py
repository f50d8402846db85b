"""Choosing a sheet of an xlsx, xls or ods workbook, and loading it."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from core.errors import Cancelled, UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.importing import ods, xls, xlsx
from core.importing.sheet_facts import SheetFacts
from core.limits import check_size


@dataclass(frozen=True)
class LoadedSheet:
    name: str
    all_names: tuple[str, ...]  # of the workbook's sheets
    cells: Any  # calamine's
    facts: Callable[[], SheetFacts]
    far_cells: list[str]  # which were left out


def load_sheet(content: bytes, wanted: str | None) -> LoadedSheet:
    from python_calamine import CalamineWorkbook

    with naming_faults():
        content = _safe_to_open(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            sheet = _choose_sheet(content, workbook, wanted)
    check_size(sheet.cells.total_height, sheet.cells.width)
    return sheet


@contextmanager
def naming_faults() -> Iterator[None]:
    """Turn whatever goes wrong inside a workbook into a message."""
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError as error:
        raise UserError(tr("The workbook has a password. Save a copy without one.")) from error
    except (UserError, Cancelled, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # A panic inside calamine is not an Exception.
        raise UserError(tr("The workbook is damaged ({reason}).", reason=error)) from error


def _archive(content: bytes) -> zipfile.ZipFile | None:
    return zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None


def _safe_to_open(content: bytes) -> bytes:
    archive = _archive(content)
    if archive is None:
        xls.refuse_far_cells(content)
        return content
    check_size(size=sum(member.file_size for member in archive.infolist()))
    if "content.xml" in archive.namelist():
        return ods.with_short_gaps(archive)
    if not any(name.startswith("xl/") for name in archive.namelist()):
        raise compressed_archive()
    return content


def compressed_archive() -> UserError:
    return UserError(tr("This is a compressed archive. Unpack it, and open the table inside."))


def _worksheets(workbook: Any, only_visible: bool = False) -> list[str]:
    """Not the sheets that hold only a chart."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    return [
        one.name
        for one in workbook.sheets_metadata
        if one.typ == SheetTypeEnum.WorkSheet
        and (one.visible == SheetVisibleEnum.Visible or not only_visible)
    ]


def _choose_sheet(content: bytes, workbook: Any, wanted: str | None) -> LoadedSheet:
    """The sheet asked for by name or position, or else the first visible one with figures."""
    if wanted is not None:
        return _load(content, workbook, _sheet_called(wanted, workbook))
    names = _worksheets(workbook, only_visible=True) or _worksheets(workbook)
    if not names:
        raise UserError(tr("The file is empty: it has no rows of data."))
    sheets = (_load(content, workbook, name) for name in names)
    return next(filter(_has_figures, sheets), None) or _load(content, workbook, names[0])


def _sheet_called(wanted: str, workbook: Any) -> str:
    names = _worksheets(workbook)
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    if not alike and wanted.isdecimal() and int(wanted) >= 1:
        alike = [name for name in workbook.sheet_names[int(wanted) - 1 :][:1] if name in names]
    if not alike:
        raise UserError(
            tr(
                "There is no sheet {name}. The sheets are: {names}.",
                name=quoted(wanted),
                names=listing(names, 40),
            )
        )
    return alike[0]


def _has_figures(sheet: LoadedSheet) -> bool:
    """Not a cover, nor a list of contents or notes whose only numbers count its lines."""
    rows = sheet.cells.to_python(nrows=200)
    figures = [
        [str(cell) for cell in row[:100] if re.fullmatch(r"[-$€£¥]?\d[\d.,]*[%kK万元]?", str(cell))]
        for row in rows
    ]
    figures = [row for row in figures if row]
    counting = [[str(number)] for number in range(1, len(figures) + 1)]
    return (
        len(figures) >= 2 and [[f.removesuffix(".0") for f in row] for row in figures] != counting
    )


def _load(content: bytes, workbook: Any, name: str) -> LoadedSheet:
    from python_calamine import CalamineWorkbook

    all_names = tuple(_worksheets(workbook))
    far_cells: list[str] = []
    archive = _archive(content)
    is_xlsx = archive is not None and "xl/workbook.xml" in archive.namelist()
    if archive and is_xlsx and xlsx.may_reach_far(archive, name):
        from core.importing.far_cells import without_far_cells  # It has to wait for NumPy.

        if mended := without_far_cells(archive, name):
            workbook, far_cells = CalamineWorkbook.from_filelike(io.BytesIO(mended[0])), mended[1]

    def read_facts() -> SheetFacts:
        if archive is None:
            return xls.xls_facts(content, name)
        if is_xlsx:
            return xlsx.xlsx_facts(archive, name)
        if "content.xml" in archive.namelist():
            return ods.ods_facts(archive, name)
        return SheetFacts()

    with ThreadPoolExecutor(1) as pool:  # Both unpack the sheet, and neither holds the other up.
        facts = pool.submit(read_facts)
        cells = workbook.get_sheet_by_name(name, load_merged_cells=False)
    return LoadedSheet(name, all_names, cells, facts.result, far_cells)
