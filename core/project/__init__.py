"""The document that a window shows and a `.slopelab` file holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from core.descent.run import Run
from core.descent.settings import Settings
from core.i18n import tr
from core.model.first_choice import complete
from core.model.spec import NamedModel, Spec
from core.noisy_data import NoisyData
from core.project.display import Display
from core.project.figures import Figure
from core.table.table import Table

SUFFIX = ".slopelab"


@dataclass(frozen=True)
class Project:
    """All of the user's work. An action makes a new one, which shares what it did not change.

    Only a run grows in place, since the thread that trains it adds an epoch at a time.
    """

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
    made_up: NoisyData | None = None  # the choices behind the table, if they are its source

    def with_table(self, table: Table) -> Self:
        """Whatever names a column follows it to its new name, and the model stays complete."""
        names = new_names(self.table, table)
        return replace(
            self,
            table=table,
            spec=complete(self.spec.renamed(names), table),
            models=tuple(replace(one, spec=one.spec.renamed(names)) for one in self.models),
            figures=tuple(figure.renamed(names) for figure in self.figures),
            display=self.display.renamed(names),
        )

    def with_spec(self, spec: Spec) -> Self:
        """A start that was chosen for one model means nothing to another."""
        if spec == self.spec:
            return self
        return replace(self, spec=spec, settings=replace(self.settings, start=None))


def new_names(before: Table, after: Table) -> Mapping[str, str]:
    """What each name that has moved is now. A kept model may still name a deleted column, and
    must not come to mean another column that is given that name."""
    if before.names == after.names:
        return {}
    old = {column.identity: column.name for column in before.columns}
    pairs = ((old.get(column.identity, column.name), column.name) for column in after.columns)
    renamed = {was: now for was, now in pairs if was != now}
    return {name: tr("{name} (deleted)", name=name) for name in renamed.values()} | renamed


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
