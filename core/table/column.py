"""A column: its cells as typed, and the numbers they stand for, worked out when first needed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from core import formatting
from core.arrays import Floats, Mask, Rows
from core.i18n import tr
from core.memo import lazy
from core.table import arrow, guessing, numbers
from core.table.arrow import Cells, Stored, pc
from core.table.order import Order
from core.table.source import own_identity
from core.table.style import Kind, Style
from core.threads import each, stretches

_SCREENFUL = 256


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    stored: Stored  # from the table's top row down
    chosen: Style = Style()  # noqa: RUF009  by the user
    imported: Style = Style()  # noqa: RUF009  what the file settled, for when the cells cannot
    identity: str = field(default_factory=own_identity)  # It stays the same under any name.
    arrived: Stored = None  # `by_id`, once that differs from `stored`
    original: Stored = None  # by row id, as the source has them; None if it has no source

    formula: ClassVar[str] = ""  # Only a `FormulaColumn` has one.

    @classmethod
    def of_values(cls, name: str, cells: Cells, values: Floats, kind: Kind = "number") -> Self:
        """A computed column, whose `cells` spell `values` with decimal points or as ISO dates."""
        style = Style(kind, "." if kind == "number" else "")
        return cls(name, cells, style)._knowing(kind=kind, style=style, values=values)

    @property
    def by_id(self) -> Stored:
        """The cell of every row that has arrived, even if it was deleted. See `Order`."""
        return self.stored if self.arrived is None else self.arrived

    @lazy
    def bare(self) -> Self:
        """Only the cells by id, without what can be worked out from them."""
        return replace(self, stored=self.by_id, arrived=None)

    def in_order(self, order: Order) -> Self:
        """A `bare` column as a table with this order shows it."""
        if order.is_plain:
            return replace(self)._knowing(bare=self)
        stored = arrow.picker(order.ids)(self.stored)
        return replace(self, stored=stored, arrived=self.stored)._knowing(bare=self)

    @lazy
    def cells(self) -> Cells:
        return arrow.whole(self.stored)

    @lazy
    def kind(self) -> Kind:
        return guessing.guess_kind(self._unsorted, self.chosen, self.imported)

    @lazy
    def style(self) -> Style:
        return guessing.guess_style(self._unsorted, self.kind, self.chosen, self.imported)

    @property
    def _unsorted(self) -> Stored:
        """A long column is judged by a sample of its cells, which a sort should not change."""
        return self.by_id if len(self.by_id) == len(self.stored) else self.stored

    @lazy
    def values(self) -> Floats:
        """NaN where a cell is not a number or a date."""
        count = len(self.stored)
        if self.is_text or not count:
            return np.full(count, np.nan)
        style, values = self.style, np.empty(count)

        def read(rows: slice) -> None:
            values[rows] = style.parse(arrow.whole(self.stored[rows]))

        each(read, stretches(count))
        return values

    @lazy
    def categories(self) -> tuple[Cells, NDArray[np.int32]]:
        return arrow.distinct(self.cells)

    @lazy
    def present(self) -> Mask:
        """Which rows hold a value that a model can use."""
        if not self.is_text:
            return np.isfinite(self.values)
        texts, index = self.categories
        return ~self.style.is_missing(texts)[index]

    @property
    def is_text(self) -> bool:
        return self.kind == "text"

    @property
    def is_date(self) -> bool:
        return self.kind == "date"

    @property
    def uses(self) -> list[str]:
        """The columns that its formula names."""
        return []

    @property
    def logarithm_of(self) -> str:
        """If its formula is ln(…), what stands inside: a column's name, or else as written."""
        return ""

    @property
    def sort_keys(self) -> Floats:
        """NaN where a cell has no value. Texts that differ only in case are equal."""
        if not self.is_text:
            return self.values
        texts, index = self.categories
        ranks = arrow.to_numpy(pc.rank(pc.utf8_lower(texts), tiebreaker="dense"))
        return np.where(self.present, ranks[index], np.nan)

    def text(self, row: int) -> str:
        return str(self.stored[row])

    def has_value(self, row: int) -> bool:
        """`present[row]`, for painting: it reads the rows nearby, and not the whole column."""
        if not self.is_text and "values" in vars(self):
            return bool(np.isfinite(self.values[row]))
        offset = row % _SCREENFUL
        start, screens = row - offset, vars(self).setdefault("screens", {})
        if start not in screens:
            screens[start] = self.part(slice(start, start + _SCREENFUL)).present
        return bool(screens[start][offset])

    def complaint(self, row: int) -> str:
        """Why this cell cannot be used; empty if it can."""
        if self.has_value(row):
            return ""
        alone, cell = arrow.whole(self.stored[row : row + 1]), formatting.quoted(self.text(row))
        if not self.text(row):
            return tr("The cell is empty.")
        if self.style.is_missing(alone)[0]:
            return tr("{cell} marks a missing value.", cell=cell)
        if self.is_date:
            return tr("{cell} is not a date.", cell=cell)
        if np.isnan(Style("number", self.style.decimal).parse(alone)[0]):
            return tr("{cell} is not a number.", cell=cell)
        if self.style.in_other_currency(alone)[0]:
            return tr("{cell} is in another currency than its column.", cell=cell)
        return tr("{cell} is pay for another period than its column.", cell=cell)

    def spell(self, value: float) -> str:
        """Text that this column reads as `value`."""
        if self.is_date:
            return formatting.date(value)
        text = formatting.exact(value).replace(".", self.style.decimal)
        # It may replace the one cell that proved the mark, and then it has to prove it itself.
        is_mark_at_risk = "," in (self.style.decimal, self.imported.decimal)
        if is_mark_at_risk and numbers.decimal_votes(arrow.strings([text])).two_ways:
            return text + "0"
        return text

    def renamed(self, name: str) -> Self:
        return self.with_same_cells(name=name)

    def with_same_cells(self, **changes: Any) -> Self:
        """`replace`, for changes that leave the cells and their meaning as they are."""
        return replace(self, **changes)._knowing(**self._known("kind", "style", "values"))

    def part(self, rows: slice | Rows | Mask) -> Self:
        """Some of the rows, read just as the whole column is."""
        if isinstance(rows, slice):
            cells = arrow.whole(self.stored[rows])
        else:
            cells = arrow.take(self.stored, rows)
        known = {name: values[rows] for name, values in self._known("values").items()}
        part = replace(self, stored=cells, arrived=None, original=None)
        return part._knowing(kind=self.kind, style=self.style, **known)

    def take(self, rows: Rows, pick: Callable[[Stored], Stored]) -> Self:
        """The column that these rows make by themselves. `pick` is their `arrow.picker`."""
        if len(rows) < len(self.stored):
            return self._edited(pick(self.stored), self.by_id, lambda: self.values[rows])
        return self._rearranged(pick(self.stored), self.by_id, lambda: self.values[rows])

    def with_cells(self, rows: Rows, new: Cells, order: Order) -> Self:
        """With `new` in those rows of a table that has this order."""
        is_changed = arrow.differing(arrow.take(self.stored, rows), new)
        if not is_changed.any():
            return self
        rows, new = rows[is_changed], arrow.take(new, is_changed)

        def values() -> Floats:
            changed = self.values.copy()
            changed[rows] = self.style.parse(new)
            return changed

        arrived = None if order.is_plain else arrow.replaced(self.by_id, order.ids_of(rows), new)
        return self._edited(arrow.replaced(self.stored, rows, new), arrived, values)

    def with_blanks(self, count: int, order: Order) -> Self:
        """With `count` empty cells at the end of a table that has this order."""
        blanks = arrow.blanks(count)
        arrived = None if order.is_plain else arrow.extended(self.by_id, blanks)
        return self._rearranged(
            arrow.extended(self.stored, blanks),
            arrived,
            lambda: np.append(self.values, np.full(count, np.nan)),
        )

    def _rearranged(self, stored: Stored, arrived: Stored, values: Callable[[], Floats]) -> Self:
        """Neither a new order nor an empty cell changes how the column is read."""
        known = self._known("kind", "style") | (
            {"values": values()} if self._known("values") else {}
        )
        return replace(self, stored=stored, arrived=arrived)._knowing(**known)

    def _edited(self, stored: Stored, arrived: Stored, values: Callable[[], Floats]) -> Self:
        """While the style stays the same, the untouched cells need not be read again."""
        edited = replace(self, stored=stored, arrived=arrived)
        if self._known("values") and edited.style == self.style:
            return edited._knowing(values=values())
        return edited

    def _known(self, *names: str) -> dict[str, Any]:
        return {name: vars(self)[name] for name in names if name in vars(self)}

    def _knowing(self, **known: Any) -> Self:
        vars(self).update(known)
        return self
