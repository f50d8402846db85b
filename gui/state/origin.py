"""Where the open project came from."""

from dataclasses import dataclass, field
from pathlib import Path

from core.importing.grid import ReadOptions


@dataclass(frozen=True)
class Origin:
    path: Path | None = None  # the project's own file; an imported table has none
    source: Path | None = None  # the file that the table was imported from,
    options: ReadOptions = field(default_factory=ReadOptions)  # how the user had it read,
    notes: tuple[str, ...] = ()  # and what the import assumed
    example: str | None = None
