"""The document that a window shows and a `.slopelab` file holds."""

from dataclasses import dataclass, field
from pathlib import Path

from core.data.table import Table
from core.model.run import Run
from core.model.settings import Settings
from core.model.spec import Spec

SUFFIX = ".slopelab"


@dataclass(frozen=True)
class Display:
    """The choices about what is shown."""

    from_zero: bool = False  # the fit plot's y axis takes in 0, where descent starts
    residuals: bool = False
    trail: bool = False
    confidence_band: bool = False
    prediction_band: bool = False
    level: float = 0.95
    log_cost: bool = True
    log_epochs: bool = False
    surface_pair: tuple[int, int] = (0, 1)
    predict: str = ""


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


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
