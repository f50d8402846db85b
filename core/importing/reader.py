"""A file or pasted text into a table, with a note for each thing assumed or left out."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.arrays import Rows
from core.errors import Progress, UserError, no_progress
from core.files import FileVersion
from core.formatting import listing, quoted
from core.i18n import tr
from core.importing.conventions import settled_columns
from core.importing.formats import read_grid
from core.importing.grid import Grid
from core.importing.layout import Layout, find_layout
from core.importing.non_data_rows import leave_out_non_data
from core.importing.table_file import TableFile
from core.limits import check_size
from core.table import arrow, cell_bytes
from core.table.arrow import Stored
from core.table.source import ReadOptions, SourceFile
from core.table.table import Table, unique_names


@dataclass(frozen=True)
class Reading:
    table: Table
    options: ReadOptions  # the choices that were made
    sheets: tuple[str, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        return self.table.origin.notes


def read_table(
    file: Path | TableFile, options: ReadOptions | None = None, progress: Progress = no_progress
) -> Reading:
    """The table has the file as its source."""
    file, options = (
        file if isinstance(file, TableFile) else TableFile(file),
        options or ReadOptions(),
    )
    version = FileVersion.of(file.path.absolute())
    grid = read_grid(file, options, lambda share: progress(0.8 * share))
    file.forget()
    reading = interpret(grid, lambda share: progress(0.8 + 0.2 * share))
    source = SourceFile(version, options, (grid.options.sheet or "") if grid.sheets else "")
    table = reading.table.as_read_from(source)
    # What the reader unticked, such as a total, is decided afresh at each reload.
    return replace(
        reading, table=replace(table, source=replace(table.source, ticks=table.included))
    )


def interpret(grid: Grid, progress: Progress = no_progress) -> Reading:
    layout = find_layout(grid)
    check_size(rows=len(layout.body))
    header = layout.names(grid)
    header[0] = re.sub(r"^# (?=\w+$)", "", header[0])  # NumPy comments its header out.
    body = [_rows(cells, layout.body) for cells in grid.columns]
    kept = [at for at, cells in enumerate(body) if header[at] or not cell_bytes.is_blank(cells)]
    _check_header(grid, layout, kept)
    names, cells = unique_names(header[at] for at in kept), [body[at] for at in kept]
    known = [grid.decimals.get(at) for at in kept]
    columns, on_cells = settled_columns(names, cells, known, grid.options)
    columns = tuple(
        replace(one, imported=replace(one.imported, levels=grid.levels[at]))
        if at in grid.levels
        else one
        for at, one in zip(kept, columns, strict=True)
    )
    progress(0.5)

    table = leave_out_non_data(Table(columns, np.ones(len(layout.body), bool)), grid, layout, kept)
    left_out = (*grid.left_out, *table.origin.left_out)
    origin = replace(
        table.origin,
        notes=(*left_out, *on_cells, *_describe(grid, layout)),
        left_out=left_out,
        guessed_encoding=grid.guessed_encoding,
    )
    options = replace(grid.options, header_row=layout.header[0] + 1 if layout.header else 0)
    return Reading(replace(table, origin=origin), options, grid.sheets)


def _rows(cells: Stored, rows: Rows) -> Stored:
    is_unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    return cells[rows[0] : rows[-1] + 1] if is_unbroken else arrow.take(cells, rows)


def _check_header(grid: Grid, layout: Layout, kept: list[int]) -> None:
    """Refuse a header too short for its rows: no one can tell which column lacks the name."""
    if not layout.header or grid.options.header_row or layout.header[-1] not in grid.short_rows:
        return
    name_count = max(at + 1 for at, name in enumerate(layout.names(grid)) if name)
    width = max((at + 1 for at in kept if at < grid.usual_width), default=0)
    if name_count < width:
        raise UserError(
            tr(
                "The header in row {row} has {names} names, but the rows have {cells} cells, so "
                "the names could belong to the wrong columns. Set the header row to {row} to "
                "give them from the left, or to 0 to do without them.",
                row=layout.header[0] + 1,
                names=name_count,
                cells=width,
            )
        )


def _describe(grid: Grid, layout: Layout) -> list[str]:
    """The routine facts."""

    def rows(indexes: list[int]) -> str:
        return listing([index + 1 for index in indexes])

    options, notes = grid.options, []
    if len(grid.sheets) > 1:
        notes.append(
            tr("Sheet {name} of {count}.", name=quoted(options.sheet or ""), count=len(grid.sheets))
        )
    if not layout.header:
        notes.append(tr("No header: the columns are numbered."))
    elif not grid.is_typed:
        notes.append(tr("Column names from line {row}.", row=rows(layout.header)))
    if layout.titles:
        notes.append(tr("Skipped above the table: line {rows}.", rows=rows(layout.titles)))
    if layout.units:
        notes.append(tr("Skipped as units: line {rows}.", rows=rows(layout.units)))
    if layout.footnotes:
        notes.append(tr("Skipped as footnotes: line {rows}.", rows=rows(layout.footnotes)))
    if len(layout.body) and (blank := layout.body[-1] - layout.body[0] + 1 - len(layout.body)):
        notes.append(tr("Blank lines skipped: {count}.", count=f"{blank:,}"))
    if len(short := layout.body[layout.among_body(grid.short_rows)]):
        notes.append(tr("Fewer cells than the others: line {rows}.", rows=rows(short[:7].tolist())))
    if spanning := list(grid.spanning_rows):
        notes.append(
            tr("A quoted cell spans several lines, from line {rows}.", rows=rows(spanning))
        )
    if options.encoding not in (None, "ascii", "utf-8", "utf-8-sig", grid.guessed_encoding):
        notes.append(tr("Read as {encoding} text.", encoding=options.encoding))
    return notes
