"""A stretch of a grid, with each cell classed as empty, missing, text, number or date."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Mask, Rows
from core.importing.grid import Grid
from core.table import amounts, arrow, cell_bytes, dates, numbers

EMPTY, MISSING, TEXT, NUMBER, DATE = range(5)

Classes: TypeAlias = NDArray[np.intp]


class CellClasses:
    """Each array has an entry for each of `rows`. "Figures" are numbers and dates."""

    def __init__(self, grid: Grid, rows: Rows, columns: Classes | None = None) -> None:
        """`columns` says what each column holds; by default, what it mostly holds here."""
        self.grid, self.rows = grid, rows
        cells = arrow.stacked([grid.columns[at] for at in grid.leading_columns], rows)
        values = numbers.parse_numbers(cells, ".").copy()
        classes = np.select(
            [~cell_bytes.filled(cells), np.isfinite(values), numbers.missing(cells)],
            [EMPTY, NUMBER, MISSING],
            TEXT,
        )
        places = np.flatnonzero(classes == TEXT)
        texts = arrow.take(cells, places)
        is_amount = amounts.prove_numbers(texts)
        classes[places[is_amount]] = NUMBER
        values[places[is_amount]] = amounts.parse_amounts(arrow.take(texts, is_amount), ".")[0]
        classes[places[dates.looks_like_date(texts)]] = DATE

        shape = len(grid.leading_columns), len(rows)
        self._cells = cells
        self.values: Floats = values.reshape(shape).T
        self.classes: Classes = classes.reshape(shape).T
        self.columns = self._usual_classes() if columns is None else columns
        self.has_figures: Mask = self.columns >= NUMBER  # by column

        held, wanted = self.classes[:, self.has_figures], self.columns[self.has_figures]
        suits = (held == wanted) | (held == NUMBER)  # Among dates, 2021 is a year.
        self.fits = suits.sum(axis=1)
        self.misfits = ((held >= TEXT) & ~suits).sum(axis=1)
        self.filled = (self.classes[:, self.columns != EMPTY] != EMPTY).sum(axis=1)

    def __len__(self) -> int:
        return len(self.rows)

    def cells(self, at: int) -> list[str]:
        return [str(self._cells[place]) for place in range(at, len(self._cells), len(self))]

    def texts(self, at: int) -> list[str]:
        return [cell for cell in self.cells(at) if cell]

    def words(self, at: int) -> list[str]:
        """The row's text where its columns hold figures."""
        is_word = self.has_figures & (self.classes[at] == TEXT)
        return [str(self._cells[place * len(self) + at]) for place in np.flatnonzero(is_word)]

    def is_after_gap(self, at: int) -> bool:
        return bool(at > 0 and self.rows[at] - self.rows[at - 1] > 1)

    def is_short(self, at: int) -> bool:
        return bool(self.rows[at] in self.grid.short_rows)

    def is_all_words(self, at: int) -> bool:
        return bool(self.misfits[at] and not self.fits[at])

    def _usual_classes(self) -> Classes:
        rows = self.classes[(self.classes >= NUMBER).any(axis=1)]
        kinds = np.array([NUMBER, DATE, TEXT])
        counts = np.array([(rows == kind).sum(axis=0) for kind in kinds])
        return np.where(counts.any(axis=0), kinds[counts.argmax(axis=0)], EMPTY)
