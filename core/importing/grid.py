"""What a file or a paste holds before anything is made of it, and the choices for reading it."""

from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from core.arrays import Rows
from core.memo import lazy
from core.table import cell_bytes
from core.table.arrow import Stored
from core.table.numbers import Mark
from core.table.source import ReadOptions

_LEADING_COLUMNS = 60


def _no_rows() -> Rows:
    return np.empty(0, np.intp)


@dataclass(frozen=True)
class Grid:
    """Trimmed cells by column. Row i is row i + 1 of the file, blank rows included."""

    columns: list[Stored]
    options: ReadOptions  # the choices made so far
    sheets: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()  # notes on what did not get into the grid
    is_typed: bool = False  # The format itself says that row 0 is the header, and the rest data.

    # Of a text file:
    usual_width: int = 0  # how many cells most rows have; 0 where cells have places of their own
    short_rows: Rows = field(default_factory=_no_rows)  # with fewer, and padded on the right
    spanning_rows: tuple[int, ...] = ()  # where a quoted cell first spans lines, in each column
    guessed_encoding: str = ""

    # Of a file that stores numbers as numbers:
    decimals: dict[int, Mark] = field(default_factory=dict)  # what they are spelled with, by column
    levels: dict[int, tuple[str, ...]] = field(default_factory=dict)  # labels in order, by column
    hidden_rows: Rows = field(default_factory=_no_rows)

    @property
    def row_count(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @lazy
    def leading_columns(self) -> list[int]:
        """The first columns with anything in them, which are enough to show the layout."""
        filled = (at for at, cells in enumerate(self.columns) if not cell_bytes.is_blank(cells))
        return list(islice(filled, _LEADING_COLUMNS))

    def row(self, index: int) -> list[str]:
        return [cells[index].as_py() for cells in self.columns]
