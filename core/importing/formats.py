"""Telling a file's format by its content, since its name may say otherwise."""

import re
from functools import partial

from core.errors import Progress, UserError
from core.files import reading
from core.i18n import tr
from core.importing import delimited, typed_tables, workbook
from core.importing.grid import Grid
from core.importing.sheets import compressed_archive
from core.importing.splitting import split_rows
from core.importing.table_file import TableFile
from core.table.source import ReadOptions

_STATA = re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00")
_WEB_PAGE = re.compile(
    rb"(?is)\s*(<(!doctype html|html|head|body|table|meta|style|div)\b|<[?!].*<html|mime-version:)"
)
_OTHER_PROGRAMS = {
    "SPSS": re.compile(rb"\$FL[23]|.{0,500}SPSS ?PORT", re.DOTALL),
    "SAS": re.compile(rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB"),
    "R": re.compile(rb"RD[AX][23]\n|X\n\x00\x00\x00"),
}


def read_grid(file: TableFile, options: ReadOptions, progress: Progress) -> Grid:
    content = file.content
    with reading(file.path):
        if file.is_workbook:
            progress(0.0)
            return workbook.sheet_grid(file.sheet(options.sheet), options, progress)
        if content.startswith(b"PAR1") and content.endswith(b"PAR1"):
            return typed_tables.read_parquet(content, options)
        if _STATA.match(content):
            return typed_tables.read_stata(content, options)
        _refuse_known_formats(content[:2048], file.path.suffix.lower())
        split = file.head_start.split_rows if file.head_start else split_rows
        return delimited.read_text(content, options, partial(split, progress=progress))


def _refuse_known_formats(start: bytes, suffix: str) -> None:
    # Without its byte-order mark and its zero bytes, UTF-16 starts as ASCII does.
    text = start.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\x00", b"")
    if b"urn:schemas-microsoft-com:office:spreadsheet" in text and b"<Workbook" in text:
        raise UserError(
            tr("This is an Excel 2003 XML file. Open it in a spreadsheet, and save it as xlsx.")
        )
    if _WEB_PAGE.match(text):
        raise UserError(
            tr(
                "This file is a web page (HTML), whatever its name. Open it in a spreadsheet and "
                "save it as xlsx or CSV, or copy its table from a browser and paste it here."
            )
        )
    by_suffix = {".rds": "R", ".rdata": "R", ".rda": "R"}.get(suffix)
    for program, signature in _OTHER_PROGRAMS.items():
        if signature.match(start) or program == by_suffix:
            raise UserError(
                tr(
                    "This is a data file of {program}. Export it from there as CSV, xlsx or Stata.",
                    program=program,
                )
            )
    if start.startswith(b"%PDF-"):
        raise UserError(tr("This is a PDF file. Copy its table, and paste it here."))
    if start.startswith((b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a")):
        raise compressed_archive()
