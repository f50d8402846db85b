"""Rows that a file holds but a fit should not use."""

from dataclasses import replace

import numpy as np

from core.arrays import Mask
from core.formatting import listing
from core.i18n import tr
from core.importing.grid import Grid
from core.importing.layout import Layout
from core.importing.totals import find_totals
from core.table import arrow, cell_bytes, numbers
from core.table.table import ImportNotes, Table


def leave_out_non_data(table: Table, grid: Grid, layout: Layout, kept: list[int]) -> Table:
    """Untick the rows that are shown but are not observations, or whose cells may have shifted."""
    included, notes = table.included.copy(), []

    def leave_out(rows: Mask | list[int], note: str) -> None:
        if len(file_rows := layout.body[rows] + 1):
            included[rows] = False
            notes.append(note.replace("{rows}", listing(file_rows[:7].tolist())))

    if layout.second_table is not None:
        note = tr(
            "Another table starts at line {row}; it is left out.", row=layout.second_table + 1
        )
        leave_out(layout.body >= layout.second_table, note)
    leave_out(
        _shifted(table, grid, layout, kept) & included,
        tr(
            "Left out because they have too many or too few cells, which may have shifted: "
            "line {rows}.",
            rows="{rows}",
        ),
    )
    totals, doubtful = find_totals(replace(table, included=included), layout.block_ends())
    leave_out(totals, tr("Left out as a total or average: line {rows}.", rows="{rows}"))
    hidden = layout.among_body(grid.hidden_rows) & included
    if grid.options.skip_hidden:
        leave_out(hidden, tr("Left out as hidden in the workbook: line {rows}.", rows="{rows}"))
    origin = ImportNotes(
        left_out=tuple(notes),
        hidden_rows=int(np.count_nonzero(hidden & included)),
        possible_totals=tuple(doubtful),
    )
    return replace(table, included=included, origin=origin)


def _shifted(table: Table, grid: Grid, layout: Layout, kept: list[int]) -> Mask:
    shifted = np.zeros(table.row_count, bool)
    if not grid.usual_width:
        return shifted
    header = layout.names(grid)
    width = max([grid.usual_width, *(at + 1 for at, name in enumerate(header) if name)])
    is_odd = layout.among_body(grid.short_rows)
    if grid.options.delimiter == " ":
        shifted |= is_odd
    for at, column in zip(kept, table.columns, strict=True):
        if grid.usual_width <= at < width:  # a named column that most rows stop short of
            shifted |= arrow.matches(column.cells, r"^\d{3}(\.\d+)?$") & (
                grid.options.delimiter == ","
            )
        if at >= width:
            is_odd |= cell_bytes.filled(column.cells)
            shifted |= np.isfinite(numbers.parse_numbers(column.cells, "."))
    # A spare remark or a missing last cell is harmless while every other cell suits its column.
    odd = np.flatnonzero(is_odd)
    for at, column in zip(kept, table.columns, strict=True):
        if at < width and len(odd):
            part = column.part(odd)
            if column.is_text:
                shifted[odd] |= np.isfinite(numbers.parse_numbers(part.cells, "."))
            else:
                shifted[odd] |= ~part.present & ~part.style.is_missing(part.cells)
    return shifted
