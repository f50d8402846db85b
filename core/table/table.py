"""The table. It never changes: an edit makes a new one that shares the untouched columns."""

from collections.abc import Iterable, Sequence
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
from core.table.column import Column
from core.table.formulas.column import FormulaColumn, up_to_date
from core.table.names import by_last_part, matching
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


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    included: Mask  # False where a row is left out of the fit
    origin: ImportNotes = ImportNotes()
    dismissed: tuple[str, ...] = ()  # the keys of the doubts that the user has put aside
    filter_test: FormulaColumn | None = None  # The fit uses only the rows where it holds.

    def __post_init__(self) -> None:
        """Formulas are computed here, so that no edit can leave one behind its inputs."""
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

    def take(self, rows: Rows | Mask) -> Self:
        take = methodcaller("take", rows)
        columns = tuple(each(take, self.columns, is_large=len(rows) > 50_000))
        return replace(self, columns=columns, included=self.included[rows])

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
