"""A column: its cells as typed, and the numbers they stand for."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from core import formatting
from core.arrays import Floats, Mask, Rows
from core.i18n import tr
from core.table import arrow, dates, numbers
from core.table.arrow import Cells

Kind = Literal["number", "date", "text"]


@dataclass(frozen=True)
class Style:
    """How a column's cells are read. A choice stays empty until some cell has needed it."""

    kind: Kind = "number"
    decimal: str = ""  # "." or ","
    date_order: str = ""  # a key of `dates.ORDERS`

    def parse(self, cells: Cells) -> Floats:
        if self.kind == "number":
            return numbers.parse_numbers(cells, self.decimal)
        if self.kind == "date":
            return dates.parse_dates(cells, self.date_order)
        return np.full(len(cells), np.nan)

    def settled_by(self, cells: Cells) -> Self:
        """This style with its open choice made, if `cells` need one."""
        if self.kind == "number" and not self.decimal:
            votes = numbers.decimal_votes(cells)
            mark = "," if votes[","] > votes["."] else "." if any(votes.values()) else ""
            return replace(self, decimal=mark)
        if self.kind == "date" and not self.date_order:
            return replace(self, date_order=dates.date_order(cells).replace("?", "mdy"))
        return self


def _count_numbers(cells: Cells) -> int:
    return int(np.isfinite(numbers.parse_numbers(cells, ".")).sum())


def kind_of(cells: Cells) -> Kind:
    """What at least half of the cells with a value are."""
    some = arrow.sample(cells)
    number_count = _count_numbers(some)
    if not number_count and len(some) < len(cells) and numbers.missing(some).all():
        some = arrow.sample(arrow.take(cells, ~numbers.missing(cells)))
        number_count = _count_numbers(some)
    if 2 * number_count < len(some):
        some = arrow.take(some, ~numbers.missing(some))
    if 2 * number_count >= len(some):
        return "date" if dates.are_compact_dates(arrow.take(some, arrow.filled(some))) else "number"
    return "date" if dates.are_dates(some) else "text"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    source: Cells | tuple[str, ...]  # the cells; an example's are plain strings
    style: Style
    values: Floats  # NaN where a cell is not a number or a date

    @classmethod
    def read(cls, name: str, cells: Cells, style: Style | None = None) -> Self:
        style = style or Style(kind_of(cells)).settled_by(cells)
        return cls(name, cells, style, style.parse(cells))

    @cached_property
    def cells(self) -> Cells:
        return arrow.strings(self.source) if isinstance(self.source, tuple) else self.source

    @property
    def is_text(self) -> bool:
        return self.style.kind == "text"

    @property
    def is_date(self) -> bool:
        return self.style.kind == "date"

    def text(self, row: int) -> str:
        return str(self.source[row])

    def take(self, rows: Rows | Mask) -> Self:
        cells = arrow.take(self.cells, rows)
        is_unchanged = self.is_text and len(cells) == len(self.values)  # all NaN, in any order
        return replace(
            self, source=cells, values=self.values if is_unchanged else self.values[rows]
        )

    def part(self, rows: slice) -> Self:
        return replace(self, source=self.cells[rows], values=self.values[rows])

    @cached_property
    def is_repetitive(self) -> bool:
        return self.is_text and len(arrow.sample(self.cells).unique()) < 250

    @cached_property
    def categories(self) -> tuple[Cells, NDArray[np.int32]]:
        return arrow.distinct(self.cells)

    @cached_property
    def present(self) -> Mask:
        """Which rows hold a value that a model can use."""
        if not self.is_text:
            return np.isfinite(self.values)
        texts, index = self.categories
        return ~numbers.missing(texts, in_text=True)[index]

    def complaint(self, row: int) -> str:
        """Why this cell cannot be used; empty if it can."""
        if self.present[row]:
            return ""
        cell = formatting.quoted(self.text(row))
        if not self.text(row):
            return tr("The cell is empty.")
        if numbers.missing(self.cells[row : row + 1])[0]:
            return tr("{cell} marks a missing value.", cell=cell)
        if self.is_date:
            return tr("{cell} is not a date.", cell=cell)
        return tr("{cell} is not a number.", cell=cell)

    def spell(self, value: float) -> str:
        """Text that this column reads as `value`."""
        if self.is_date:
            return formatting.date(value)
        return formatting.exact(value).replace(".", self.style.decimal or ".")
