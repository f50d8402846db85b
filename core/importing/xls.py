"""What an xls sheet shows that calamine does not tell, and sheets that it must not be given."""

import io
from typing import Any

from core.errors import UserError
from core.formatting import quoted
from core.i18n import tr
from core.importing.sheet_facts import SheetFacts, is_percent, is_sparse

_LARGE_FILE = 2**21  # bytes, past which its content is what takes the memory


def _open(content: bytes, with_formats: bool) -> Any:
    import xlrd

    return xlrd.open_workbook(
        file_contents=content,
        logfile=io.StringIO(),
        formatting_info=with_formats,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    )


def refuse_far_cells(content: bytes) -> None:
    """calamine lays out every sheet in full as it opens the file."""
    import xlrd

    if len(content) > _LARGE_FILE:
        return
    try:
        with _open(content, with_formats=False) as book:
            sheets = book.sheets()
    except xlrd.XLRDError:  # calamine names the fault, such as a password.
        return
    for sheet in sheets:
        if is_sparse(sheet.nrows, sheet.ncols, 10 * len(content)):
            raise UserError(
                tr(
                    "Sheet {name} has few cells, but they reach as far as {cell}. Delete the stray "
                    "ones, or save the workbook as xlsx.",
                    name=quoted(sheet.name),
                    cell=xlrd.cellname(sheet.nrows - 1, sheet.ncols - 1),
                )
            )


def xls_facts(content: bytes, name: str) -> SheetFacts:
    with _open(content, with_formats=True) as book:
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
