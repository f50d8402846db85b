"""Finding text in the cells, and replacing it."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Mask
from core.table import arrow, cell_bytes
from core.table.edits import SetCells, Together
from core.table.table import Table

Place = tuple[int, int]  # a row and a column


@dataclass(frozen=True)
class Search:
    """Letter case does not matter. Formula columns are passed over."""

    text: str
    whole_cell: bool = False
    column: int | None = None  # None for all of them

    @property
    def pattern(self) -> str:
        literal = "".join(f"\\x{{{ord(character):x}}}" for character in self.text)
        return f"(?i)^{literal}$" if self.whole_cell else f"(?i){literal}"

    def hits(self, table: Table) -> dict[int, Mask]:
        """For each column that has any, the rows that match."""
        masks = {
            at: arrow.matches(column.stored, self.pattern)
            for at, column in enumerate(table.columns)
            if self.text and self.column in (None, at) and not column.formula
        }
        return {at: mask for at, mask in masks.items() if mask.any()}


@dataclass(frozen=True)
class Found:
    count: int = 0
    place: Place | None = None
    ordinal: int = 0  # from 1


def find(table: Table, search: Search, start: Place, step: int) -> Found:
    """The match after `start` if `step` is 1, before it if −1, and at or after it if 0."""
    width, hits = len(table.columns), search.hits(table)
    if not hits:
        return Found()
    cells = np.sort(
        np.concatenate([np.flatnonzero(rows) * width + at for at, rows in hits.items()])
    )
    here = start[0] * width + start[1]
    index = int(np.searchsorted(cells, here + 1 if step > 0 else here))
    index = (index - 1 if step < 0 else index) % len(cells)
    return Found(len(cells), divmod(int(cells[index]), width), index + 1)


@dataclass(frozen=True)
class Replace:
    search: Search
    replacement: str
    only_at: Place | None = None

    def apply(self, table: Table) -> Table:
        rule = (self.search.pattern, self.replacement.replace("\\", "\\\\"))
        edits = []
        for at, mask in self.search.hits(table).items():
            rows = np.flatnonzero(mask)
            if self.only_at:
                rows = rows[(rows == self.only_at[0]) & (at == self.only_at[1])]
            if len(rows):
                old = table.columns[at].cells[rows[0] : rows[-1] + 1]
                edits.append(
                    SetCells(at, int(rows[0]), cell_bytes.trimmed(arrow.rewritten(old, rule)))
                )
        return Together(tuple(edits)).apply(table)
