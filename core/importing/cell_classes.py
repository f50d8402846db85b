"""A stretch of a grid, with each cell classed as empty, missing, text, number or date."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Rows
from core.importing.grid import Grid
from core.table import arrow, dates, numbers

EMPTY, MISSING, TEXT, NUMBER, DATE = range(5)


class CellClasses:
    def __init__(self, grid: Grid, rows: Rows) -> None:
        cells = arrow.stacked(grid.columns, rows)
        values = numbers.parse_numbers(cells, ".")
        classes = np.select(
            [~arrow.filled(cells), np.isfinite(values), numbers.missing(cells)],
            [EMPTY, NUMBER, MISSING],
            TEXT,
        )
        texts = np.flatnonzero(classes == TEXT)
        classes[texts[dates.looks_like_date(arrow.take(cells, texts))]] = DATE
        self.values = values.reshape(len(grid.columns), len(rows)).T
        self.classes = classes.reshape(len(grid.columns), len(rows)).T

    def column_classes(self) -> NDArray[np.intp]:
        """What each column mostly holds in the rows that have figures."""
        rows = self.classes[(self.classes >= NUMBER).any(axis=1)]
        kinds = np.array([NUMBER, DATE, TEXT])
        counts = np.array([(rows == kind).sum(axis=0) for kind in kinds])
        return np.where(counts.any(axis=0), kinds[counts.argmax(axis=0)], EMPTY)

    def tally(self, columns: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Per row, in the columns of figures: the cells that fit, and those that do not."""
        held, wanted = self.classes[:, columns >= NUMBER], columns[columns >= NUMBER]
        return (held == wanted).sum(axis=1), ((held >= TEXT) & (held != wanted)).sum(axis=1)
