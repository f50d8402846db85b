"""Blocks of cells to and from the clipboard, as spreadsheets and web tables put them there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Rows
from core.errors import Progress, no_progress
from core.importing import delimited
from core.importing.reader import interpret
from core.table import arrow, cell_bytes, numbers
from core.table.arrow import Cells
from core.table.column import Column
from core.table.edits import Edit, RenameColumn, SetBlock, Together
from core.table.source import ReadOptions
from core.table.table import Table, unique_names
from core.table.writer import delimited_lines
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
    """Paste `text` at a cell.

    A single value fills the selection. Into an empty table, a block is read just as a file is.
    At the top of a table, a row of headings names the columns instead of pushing the rest down.
    """

    text: str
    row: int
    column: int
    height: int = 1
    width: int = 1

    def apply(self, table: Table) -> Table:
        if table.is_empty and "\n" in self.text.strip() and (read := self._as_a_file(table)):
            return read
        block = self._block()
        if len(block) == 1 and len(block[0]) == 1:
            block = [arrow.take(block[0], np.zeros(self.height, np.intp))] * self.width
        elif self.row == 0 and _has_headings(block, table, self.column):
            return self._under_headings(block, table).apply(table)
        return SetBlock(self.row, self.column, tuple(block)).apply(table)

    def _as_a_file(self, table: Table) -> Table | None:
        """None for a bare block of cells, which stays where it was pasted."""
        delimiter = "\t" if "\t" in self.text or _is_one_column(self.text) else None
        reading = interpret(delimited.split_text(self.text, ReadOptions(delimiter=delimiter)))
        read = reading.table
        if reading.options.header_row:
            return read
        if not read.origin.left_out:
            return None
        names = [*table.names, *unique_names([""] * len(read.columns), table.names)]
        return replace(read, columns=tuple(map(Column.renamed, read.columns, names)))

    def _under_headings(self, block: list[Cells], table: Table) -> Edit:
        steps: list[Edit] = [SetBlock(0, self.column, tuple(cells[1:] for cells in block))]
        headings = {at: str(cells[0]) for at, cells in enumerate(block, self.column)}
        taken = table.names
        for at, heading in headings.items():
            if heading and taken[at : at + 1] != [heading]:
                taken = [*taken, *unique_names([heading], taken)]
                steps.append(RenameColumn(at, taken[-1]))
        return Together(tuple(steps))

    def _block(self) -> list[Cells]:
        is_tabular = "\t" in self.text or "\n" not in self.text.strip() or _is_one_column(self.text)
        grid = delimited.split_text(self.text, ReadOptions(delimiter="\t" if is_tabular else None))
        return [arrow.whole(cells) for cells in grid.columns]


def _has_headings(block: list[Cells], table: Table, left: int) -> bool:
    """Whether the first row of a block that is pasted at the top of `table` names its columns."""
    if len(block[0]) < 2:
        return False
    targets = table.columns[left : left + len(block)]
    if any(str(cells[0]) == column.name for cells, column in zip(block, targets, strict=False)):
        return True
    over_figures = [cells for cells in block if str(cells[0]) and _are_figures(cells[1:])]
    if over_figures and all(map(_is_a_word, over_figures)):
        return True
    # Words over words, or a year over salaries: only a row too many for the table gives it away.
    is_new = all(cell_bytes.is_blank(column.stored) for column in targets)
    if not is_new or len(block[0]) != table.row_count + 1:
        return False
    return all(map(_is_a_year_over_figures, over_figures)) and not any(
        arrow.among(cells[1:], [str(cells[0])]).any() for cells in block
    )


def _are_figures(cells: Cells) -> bool:
    some = Column("", arrow.sample(cells))
    return not some.is_text and bool(some.present.any())


def _is_a_word(cells: Cells) -> bool:
    """Whether the top cell is text, and no mark such as the x that others beneath it repeat."""
    top = Column("", cells[:1])
    return top.is_text and not arrow.among(cells[1:], [top.text(0)]).any()


def _is_a_year_over_figures(cells: Cells) -> bool:
    is_year = arrow.matches(arrow.sample(cells), r"^(19|20)\d\d年?$")
    return bool(is_year[0] and is_year[1:].mean() < 0.25)


def _is_one_column(text: str) -> bool:
    """Whether lines without tabs are single cells, as against lines copied from a CSV file."""
    lines = cell_bytes.trimmed(arrow.strings(text[:10_000].splitlines()[:100]))
    lines = arrow.take(lines, cell_bytes.filled(lines))
    if 2 * np.isfinite(numbers.parse_numbers(lines, ".")).sum() > len(lines):
        return not arrow.matches(lines, r"\pL[,;]\pL").any()
    return 2 * arrow.matches(lines, r"[-\d.]+([,;] ?| +)[-\d.]+($|[,; ])").sum() < len(lines)
