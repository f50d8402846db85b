"""The table. It never changes: an edit makes a new one that shares the untouched columns."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import methodcaller
from typing import Self

import numpy as np

from core import formatting
from core.arrays import Mask, Rows
from core.errors import UserError
from core.i18n import tr
from core.memo import lazy
from core.table import arrow, cell_bytes
from core.table.arrow import Stored
from core.table.column import Column
from core.table.formulas.column import FormulaColumn, up_to_date
from core.table.names import by_last_part, matching
from core.table.order import Order
from core.table.source import Source, SourceFile, file_identities, own_identity
from core.threads import each


def unique_names(wanted: Iterable[str], taken: Sequence[str] = ()) -> list[str]:
    """Names for new columns: an empty one is numbered, and a repeated one gets a suffix."""
    used, names = set(taken), []
    for position, text in enumerate(wanted, len(taken) + 1):
        name = base = " ".join(text.split()) or tr("Column {number}", number=position)
        copy = 1
        while name in used:
            copy += 1
            name = f"{base} ({copy})"
        used.add(name)
        names.append(name)
    return names


@dataclass(frozen=True)
class ImportNotes:
    """What reading a file or a paste found, which its cells no longer show."""

    notes: tuple[str, ...] = ()  # everything that was assumed or left out
    left_out: tuple[str, ...] = ()  # those of the notes that are not routine
    guessed_encoding: str = ""  # a legacy one, which nothing in a file proves
    hidden_rows: int = 0  # in the workbook, and in use here
    possible_totals: tuple[tuple[str, str], ...] = ()  # a column, and a label in it such as All
    changes: tuple[str, ...] = ()  # what the last reload found to be different
    not_carried: tuple[str, ...] = ()  # and which of the user's work it could not carry over


_NO_SOURCE = Source()
_AS_GIVEN = Order(-1)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    included: Mask  # False where a row is left out of the fit
    origin: ImportNotes = ImportNotes()
    dismissed: tuple[str, ...] = ()  # the keys of the doubts that the user has put aside
    filter_test: FormulaColumn | None = None  # The fit uses only the rows where it holds.
    order: Order = _AS_GIVEN
    source: Source = _NO_SOURCE

    def __post_init__(self) -> None:
        """Formulas are computed here, so that no edit can leave one behind its inputs."""
        if self.order is _AS_GIVEN:
            object.__setattr__(self, "order", Order(len(self.included)))
        object.__setattr__(self, "columns", up_to_date(self.columns, self.included))
        if self.filter_test:
            by_name = dict(zip(self.names, self.columns, strict=True))
            test = self.filter_test.computed_from(by_name, self.included)
            object.__setattr__(self, "filter_test", test)

    @classmethod
    def from_rows(cls, names: Sequence[str], rows: Sequence[Sequence[str]]) -> Self:
        columns = tuple(
            Column(name, arrow.strings(row[index] for row in rows))
            for index, name in enumerate(names)
        )
        return cls(columns, np.ones(len(rows), bool))

    @property
    def row_count(self) -> int:
        return len(self.included)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def is_empty(self) -> bool:
        return all(cell_bytes.is_blank(column.stored) for column in self.columns)

    @property
    def filter(self) -> str:
        return self.filter_test.formula if self.filter_test else ""

    @lazy
    def passes_filter(self) -> Mask:
        if self.filter_test is None:
            return np.ones(self.row_count, bool)
        return self.filter_test.present & (self.filter_test.values != 0)

    @lazy
    def active(self) -> Mask:
        """The rows that a model may use: those that are ticked and pass the filter."""
        return self.included & self.passes_filter if self.filter_test else self.included

    def filter_note(self) -> str:
        if self.filter_test is None:
            return ""
        note = tr(
            "The filter {formula} keeps {kept} of {count} rows.",
            formula=f"“{self.filter}”",
            kept=f"{np.count_nonzero(self.passes_filter):,}",
            count=f"{self.row_count:,}",
        )
        return f"{note} {self.filter_test.problem}".strip()

    def with_inputs(self, names: Iterable[str]) -> list[str]:
        """These columns, after all those that their formulas draw on."""
        found = dict.fromkeys(name for name in names if name in self.names)
        wanted, waiting = list(found), list(found)
        while waiting:
            new = [name for name in self[waiting.pop()].uses if name not in found]
            found |= dict.fromkeys(new)
            waiting += new
        return [*(name for name in found if name not in wanted), *wanted]

    def __getitem__(self, name: str) -> Column:
        return self.columns[self.names.index(name)]

    def find(self, wanted: str) -> str:
        """The name of the column called `wanted` (case and spacing aside), or at that position."""
        names = self.names
        if name := matching(wanted, names):
            return name
        if wanted.strip().isdecimal() and 1 <= int(wanted) <= len(names):
            return names[int(wanted) - 1]
        if name := by_last_part(wanted, names):
            return name
        raise UserError(
            tr(
                "There is no column {name}. The columns are: {names}.",
                name=formatting.quoted(wanted),
                names=formatting.listing(names, 40),
            )
        )

    def identified(self, identity: str) -> Column | None:
        return next((column for column in self.columns if column.identity == identity), None)

    def take(self, rows: Rows) -> Self:
        """Only these rows, in this order."""
        take = methodcaller("take", rows, arrow.picker(rows))
        columns = tuple(each(take, self.columns, is_large=len(rows) > 50_000))
        order = self.order.taken(rows)
        return replace(self, columns=columns, included=self.included[rows], order=order)

    def cells_by_id(self, column: Column) -> Stored:
        """`Column.by_id`, for a computed column too, which has nothing for deleted rows."""
        if self.order.is_plain or column.arrived is not None:
            return column.by_id
        return arrow.take_or_blank(column.stored, self.order.places())

    def as_read_from(self, file: SourceFile | None, names: Collection[str] | None = None) -> Self:
        """The table as its own source: every row and cell is original, and no step has been taken.

        Unticking a row counts as the user's doing, and with `names`, so do the other columns.
        """
        rows = self.order.by_arrival(np.ones(self.row_count, bool))
        order = Order.of(np.argsort(rows), len(rows)) if not self.order.is_plain else self.order
        identities = file_identities(0, self.names)

        def as_read(column: Column, identity: str) -> Column:
            if column.formula:
                return column
            cells = column.stored if order.is_plain else arrow.take(column.stored, rows)
            arrived = None if order.is_plain else cells
            if names is not None and column.name not in names:
                return column.with_same_cells(
                    identity=own_identity(), arrived=arrived, original=None
                )
            return column.with_same_cells(identity=identity, arrived=arrived, original=cells)

        columns = tuple(map(as_read, self.columns, identities))
        source = Source(file, (), tuple(identities), np.ones(len(rows), bool))
        return replace(self, columns=columns, order=order, source=source)

    def without_source(self) -> Self:
        """Nothing is left of its file, of its deleted rows, or of what its cells once were."""
        table = self.as_read_from(None, names=())
        return replace(table, source=_NO_SOURCE, origin=ImportNotes())

    def with_column(self, index: int, column: Column) -> Self:
        return replace(self, columns=(*self.columns[:index], column, *self.columns[index + 1 :]))

    @lazy
    def _naming_column(self) -> Column | None:
        """The first text column that tells rows apart, as a column of groups does not."""
        for column in self.columns:
            if column.is_text:
                texts = [column.text(row) for row in range(min(self.row_count, 100))]
                names = [text for text in texts if text]
                if len(set(names)) > 0.8 * len(names):
                    return column
        return None

    def row_name(self, row: int) -> str:
        """Empty if no column names the rows."""
        return self._naming_column.text(row) if self._naming_column else ""

    def describe_row(self, row: int) -> str:
        name = formatting.shortened(self.row_name(row), 24)
        return name or tr("row {number}", number=f"{row + 1:,}")
