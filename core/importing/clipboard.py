"""Blocks of cells to and from the clipboard, as spreadsheets and web tables put them there."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.arrays import Rows
from core.errors import Progress, no_progress
from core.importing import delimited
from core.importing.grid import ReadOptions
from core.importing.reader import interpret
from core.table import arrow, numbers
from core.table.arrow import Cells
from core.table.edits import Edit, ReplaceTable, SetBlock
from core.table.table import Table
from core.table.writer import delimited_lines, without_formula_guard
from core.threads import in_stretches


def copy_block(
    table: Table,
    rows: Rows,
    columns: list[int],
    with_names: bool = False,
    progress: Progress = no_progress,
) -> Iterator[bytes]:
    """The cells as UTF-8 text, in pieces."""

    def cells(some: slice) -> list[Cells]:
        return [arrow.take(table.columns[at].cells, rows[some]) for at in columns]

    if with_names:
        yield delimited_lines([arrow.strings([table.names[at]]) for at in columns], "\t", "\n")
    yield from in_stretches(
        lambda some: delimited_lines(cells(some), "\t", "\n"), len(rows), len(columns), progress
    )


@dataclass(frozen=True)
class Paste:
    """Paste `text` at a cell. A single value fills the selection; an empty table takes a header."""

    text: str
    row: int
    column: int
    height: int = 1
    width: int = 1

    def apply(self, table: Table) -> tuple[Table, Edit]:
        if table.is_empty and "\n" in self.text.strip():
            delimiter = "\t" if "\t" in self.text or _is_one_column(self.text) else None
            grid = delimited.split_text(self.text, ReadOptions(delimiter=delimiter))
            reading = interpret(grid)
            if reading.options.header_row:
                return ReplaceTable(reading.table).apply(table)
        block = self._block()
        if len(block) == 1 and len(block[0]) == 1:
            block = [arrow.take(block[0], np.zeros(self.height, np.intp))] * self.width
        return SetBlock(self.row, self.column, tuple(block)).apply(table)

    def _block(self) -> list[Cells]:
        is_tabular = "\t" in self.text or "\n" not in self.text.strip() or _is_one_column(self.text)
        grid = delimited.split_text(self.text, ReadOptions(delimiter="\t" if is_tabular else None))
        return [without_formula_guard(cells) for cells in grid.columns]


def _is_one_column(text: str) -> bool:
    """Whether lines without tabs are single cells, as against lines copied from a CSV file."""
    lines = arrow.trimmed(arrow.strings(text[:10_000].splitlines()[:100]))
    lines = arrow.take(lines, arrow.filled(lines))
    if 2 * np.isfinite(numbers.parse_numbers(lines, ".")).sum() > len(lines):
        return not arrow.matches(lines, r"\pL[,;]\pL").any()
    return 2 * arrow.matches(lines, r"[-\d.]+([,;] ?| +)[-\d.]+($|[,; ])").sum() < len(lines)
