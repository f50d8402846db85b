"""The document that a window shows and a `.slopelab` file holds."""

from dataclasses import dataclass, field
from pathlib import Path

from core.descent.run import Run
from core.descent.settings import Settings
from core.model.spec import NamedModel, Spec
from core.project.display import Display
from core.project.figures import Figure
from core.table.table import Table

SUFFIX = ".slopelab"


@dataclass(frozen=True)
class Project:
    table: Table
    spec: Spec = field(default_factory=Spec)
    settings: Settings = field(default_factory=Settings)
    display: Display = field(default_factory=Display)
    runs: tuple[Run, ...] = ()
    shown_run: int | None = None
    shown_epoch: int | None = None
    title: str = ""
    figures: tuple[Figure, ...] = ()
    notes: str = ""  # the user's own page of plain text
    models: tuple[NamedModel, ...] = ()


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
