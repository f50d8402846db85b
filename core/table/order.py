"""Which rows a table shows, and in what order.

A row's id is its place on arrival: 0 for the file's first row, and the next unused number for a
row that is added later. Sorting and deleting change only the order, so an id always means the
same row. The validation split, a run's shuffling and the corrections all go by ids.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from core.arrays import Mask, Rows
from core.table import arrow


@dataclass(frozen=True, eq=False)
class Order:
    id_count: int  # how many rows have ever arrived, with those that were deleted since
    # The ids from the top row down, as an Arrow array; None for 0, 1, 2, … with no gaps.
    # Its chunks are slices of the earlier order's, so deleting a row copies no ids.
    pieces: Any = None

    @classmethod
    def of(cls, ids: Rows, id_count: int) -> Self:
        if len(ids) == id_count and np.array_equal(ids, np.arange(id_count)):
            return cls(id_count)
        return cls(id_count, arrow.to_arrow(ids.astype(np.intp, copy=False)))

    @property
    def is_plain(self) -> bool:
        """Whether every row that arrived is still there, in its first place."""
        return self.pieces is None

    @property
    def ids(self) -> Rows:
        return np.arange(self.id_count) if self.is_plain else arrow.to_numpy(self.pieces)

    def id_of(self, row: int) -> int:
        return row if self.is_plain else int(self.pieces[row].as_py())

    def ids_of(self, rows: Rows) -> Rows:
        return rows if self.is_plain else self.ids[rows]

    def places(self) -> Rows:
        """For each id, its row in the table; −1 if that row was deleted."""
        ids, places = self.ids, np.full(self.id_count, -1)
        places[ids] = np.arange(len(ids))
        return places

    def by_arrival(self, rows: Mask) -> Rows:
        """These rows of the table, listed in the order in which they arrived."""
        if self.is_plain:
            return np.flatnonzero(rows)
        places = self.places()
        places = places[places >= 0]
        return places[rows[places]]

    def taken(self, rows: Rows) -> Self:
        """The order of these rows of the table."""
        if self.is_plain:
            return self.of(rows, self.id_count)
        return type(self)(self.id_count, arrow.picker(rows)(self.pieces))

    def with_new_rows(self, count: int) -> Self:
        id_count = self.id_count + count
        if self.is_plain:
            return type(self)(id_count)
        new = arrow.to_arrow(np.arange(self.id_count, id_count))
        return type(self)(id_count, arrow.extended(self.pieces, new))
