"""What a file or a paste holds before anything is made of it, and the choices for reading it."""

from dataclasses import dataclass, field

import numpy as np

from core.arrays import Rows
from core.table.arrow import Cells
from core.table.numbers import Mark


@dataclass(frozen=True)
class ReadOptions:
    """The import choices. None leaves a choice to the reader."""

    sheet: str | None = None
    header_row: int | None = None  # from 1; 0 for no header
    encoding: str | None = None
    delimiter: str | None = None  # " " for space-aligned text
    decimal: Mark | None = None
    date_order: str | None = None
    missing: tuple[str, ...] = ()  # marks for no value, besides the usual ones
    skip_hidden: bool = False  # Untick the rows that a workbook hides.


@dataclass(frozen=True)
class Grid:
    """Trimmed cells by column. Row i is row i + 1 of the file, blank rows included."""

    columns: list[Cells]
    options: ReadOptions  # the choices made so far
    sheets: tuple[str, ...] = ()
    short_rows: Rows = field(default_factory=lambda: np.empty(0, np.intp))
    """Rows with fewer separators than most, which were padded on the right."""
    usual_width: int = 0
    """How many cells most rows have; 0 where cells have places of their own, as in a workbook."""
    decimals: dict[int, Mark] = field(default_factory=dict)
    """By column, the decimal mark of numbers that the file holds as numbers and not as text."""
    guessed_encoding: str = ""

    @property
    def row_count(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def row(self, index: int) -> list[str]:
        return [cells[index].as_py() for cells in self.columns]
