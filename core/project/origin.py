"""Where the open project came from."""

from dataclasses import dataclass, field
from pathlib import Path

from core.files import FileVersion
from core.importing.grid import ReadOptions
from core.noisy_data import NoisyData


@dataclass(frozen=True)
class Origin:
    own_file: FileVersion | None = None  # An imported table has none until it is saved.
    source_file: FileVersion | None = None  # the file that the table was imported from
    options: ReadOptions = field(default_factory=ReadOptions)  # how the user had it read
    came_edited: bool = False  # Recovered work has edits that its undo history does not show.
    example: str | None = None
    made_up: NoisyData | None = None

    @property
    def path(self) -> Path | None:
        return self.own_file.path if self.own_file else None

    @property
    def source(self) -> Path | None:
        return self.source_file.path if self.source_file else None
