"""How a column's cells are read. Given its style, each cell's value depends on that cell alone."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from core.arrays import Floats, Mask
from core.table import amounts, arrow, cell_bytes, dates, numbers
from core.table.arrow import Cells

Kind = Literal["number", "date", "text"]

ANY_CURRENCY = "any"


def missing_marks(typed: str) -> tuple[str, ...]:
    """The marks in a box where they are typed with semicolons between."""
    marks = (mark.strip() for mark in re.split("[;；]", typed))
    return tuple(dict.fromkeys(filter(None, marks)))


@dataclass(frozen=True)
class Style:
    """An empty field is a choice that has been left open."""

    kind: Kind | Literal[""] = ""
    decimal: Literal["", ".", ","] = ""
    date_order: str = ""  # one of `dates.ORDERS` or `dates.NUMERALS`
    missing: tuple[str, ...] = ()  # marks for no value, besides the usual ones
    currency: str = ""  # Cells that name another are left out.
    periods: tuple[str, ...] = ()  # of pay; cells in others are left out; "" is none stated
    ranges: Literal["", "low"] = ""  # what stands for 15-25K, if not its midpoint
    na_is_group: bool = False
    levels: tuple[str, ...] = ()  # a Stata file's labels, in the order of their codes
    is_guess: bool = field(default=False, compare=False)  # Nothing proves the mark or the order.

    def parse(self, cells: Cells) -> Floats:
        """Each cell's number, or its days since 1970, or NaN."""
        if self.kind == "text":
            return np.full(len(cells), np.nan)
        if self.kind == "date":
            values = dates.parse_dates(cells, self.date_order)
        else:
            values = self._numbers(cells)
            if self.currency or self.periods:
                values = np.where(self.in_other_unit(cells), np.nan, values)
        if self.missing:
            values = np.where(self._marked(cells, values), np.nan, values)
        return values

    def is_missing(self, cells: Cells) -> Mask:
        """Which cells are empty, or hold a mark for no value."""
        found = numbers.missing(cells, in_text=self.kind == "text")
        if self.na_is_group:
            found = found & ~arrow.among(cells, ["NA"])
        if self.missing:
            values = self._numbers(cells) if self.kind == "number" else np.full(len(cells), np.nan)
            found = found | self._marked(cells, values)
        return found

    def in_other_currency(self, cells: Cells) -> Mask:
        if self.currency in ("", ANY_CURRENCY):
            return np.zeros(len(cells), bool)
        if self.currency == "USD":  # A cell with no letter is in dollars or in no currency.
            is_other = cell_bytes.lettered(cells)
        else:
            is_other = np.ones(len(cells), bool)
        names, index = amounts.currencies(arrow.take(cells, is_other))
        is_other[is_other] = np.array([name not in ("", self.currency) for name in names])[index]
        return is_other

    def in_other_period(self, cells: Cells) -> Mask:
        if not self.periods:
            return np.zeros(len(cells), bool)
        names, index = amounts.periods(cells)
        return np.array([name not in self.periods for name in names])[index]

    def in_other_unit(self, cells: Cells) -> Mask:
        return self.in_other_currency(cells) | self.in_other_period(cells)

    def _numbers(self, cells: Cells) -> Floats:
        values = numbers.parse_numbers(cells, self.decimal)
        unread = np.isnan(values)
        if not unread.any():
            return values
        low, high = amounts.parse_amounts(arrow.take(cells, unread), self.decimal)
        values = values.copy()
        values[unread] = low if self.ranges == "low" else low + (high - low) / 2
        return values

    def _marked(self, cells: Cells, values: Floats) -> Mask:
        """A mark that is a plain number counts however it is spelled: -99 covers -99.0."""
        marked = arrow.among(cells, self.missing)
        for mark in self.missing:
            with suppress(ValueError):
                if self.kind == "number" and math.isfinite(code := float(mark)):
                    marked = marked | (values == code)
        return marked
