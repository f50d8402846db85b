"""Where a table came from: a file, and the steps that shaped it. Reloading does them again."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np

from core.arrays import Mask
from core.files import FileVersion
from core.formatting import quoted
from core.i18n import tr
from core.table.numbers import Mark
from core.table.style import Style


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

    @property
    def style(self) -> Style:
        """What these choices say about every column."""
        return Style("", self.decimal or "", self.date_order or "", self.missing)


@dataclass(frozen=True)
class SourceFile:
    version: FileVersion  # as it was when it was read
    options: ReadOptions = ReadOptions()
    sheet: str = ""  # the one that was read, if it is a workbook

    @property
    def path(self) -> Path:
        return self.version.path

    @property
    def title(self) -> str:
        if not self.sheet:
            return self.path.name
        return tr("sheet {sheet} of {file}", sheet=quoted(self.sheet), file=self.path.name)


@dataclass(frozen=True)
class Stacking:
    columns: tuple[str, ...]  # their identities
    labels: tuple[str, ...]  # what stands for each of them in the new column of headings


@dataclass(frozen=True)
class Joining:
    file: SourceFile
    key: str  # the identity of the table's own column
    other_key: str  # the heading in that file
    unused_keys: tuple[str, ...] = ()  # a few of that file's, if some row found no match


@dataclass(frozen=True, eq=False)
class Source:
    """A table that was typed or pasted has the empty one."""

    file: SourceFile | None = None
    steps: tuple[Stacking | Joining, ...] = ()
    # The identity of every column that came from a file, even if it was deleted or stacked since.
    # That is how a reload tells a new column from one that the user did not want.
    known: tuple[str, ...] = ()
    # As the reader left them, by row id. Rows with higher ids are the user's own.
    ticks: Mask = field(default_factory=lambda: np.zeros(0, bool))

    @property
    def row_count(self) -> int:
        return len(self.ticks)

    @property
    def files(self) -> list[SourceFile]:
        joined = [step.file for step in self.steps if isinstance(step, Joining)]
        return [self.file, *joined] if self.file else joined

    def with_versions(self, versions: dict[Path, FileVersion]) -> Self:
        """With other files in the places of these."""

        def moved(file: SourceFile) -> SourceFile:
            return replace(file, version=versions.get(file.path, file.version))

        steps = tuple(
            replace(step, file=moved(step.file)) if isinstance(step, Joining) else step
            for step in self.steps
        )
        return replace(self, file=self.file and moved(self.file), steps=steps)


def own_identity() -> str:
    """For a column that came from no file."""
    return f"own:{os.urandom(6).hex()}"


def identity_from(step: int, heading: str) -> str:
    """For a column that a step brought. Steps count from 1, and the file itself is step 0."""
    return f"{step}:{heading}"


def heading_in(identity: str) -> str:
    return identity.partition(":")[2]


def is_from(step: int, identity: str) -> bool:
    return identity.startswith(identity_from(step, ""))


def file_identities(step: int, names: list[str]) -> list[str]:
    """The name that the reader gives a column with no heading depends on the language."""
    return [
        identity_from(step, f"({at})" if name == tr("Column {number}", number=at) else name)
        for at, name in enumerate(names, 1)
    ]
