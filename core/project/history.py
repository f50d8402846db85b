"""The one undo history, and whether a project has changed since it was saved.

Undo covers the table with its filter and its source, the model, the kept models, the figures, and
the deleting of runs. It leaves the view, the training controls, new runs and the notes as they are.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from core.descent.run import Run
from core.model.spec import NamedModel, Spec
from core.noisy_data import NoisyData
from core.project import Project, new_names
from core.project.figures import Figure
from core.table.shelf import ShelvedTable
from core.table.table import Table


@dataclass(frozen=True)
class Undoable:
    """The parts of a project that undo brings back whole."""

    table: ShelvedTable
    spec: Spec
    models: tuple[NamedModel, ...]
    figures: tuple[Figure, ...]
    made_up: NoisyData | None

    @classmethod
    def of(cls, project: Project) -> Self:
        table = ShelvedTable.of(project.table)
        return cls(table, project.spec, project.models, project.figures, project.made_up)


@dataclass(frozen=True, eq=False)
class Revision:
    """The way back from one project to another. Undo and redo are the same act: follow the
    revision that is held, and hold the way back from there."""

    name: str
    parts: Undoable
    runs_to_restore: dict[int, Run]  # by their places in the list
    runs_to_delete: tuple[Run, ...]

    @classmethod
    def back_to(cls, earlier: Project, later: Project, name: str) -> Self:
        deleted = {at: run for at, run in enumerate(earlier.runs) if run not in later.runs}
        restored = tuple(run for run in later.runs if run not in earlier.runs)
        return cls(name, Undoable.of(earlier), deleted, restored)

    def followed_from(self, project: Project, table: Table) -> Project:
        """`table` is this revision's own, taken off the shelf, which can take a while."""
        runs = [run for run in project.runs if run not in self.runs_to_delete]
        for at, run in self.runs_to_restore.items():
            runs.insert(at, run)
        if table is project.table:
            project = project.with_spec(self.parts.spec)
        display = project.display.renamed(new_names(project.table, table))
        parts: dict[str, Any] = vars(self.parts) | {"table": table}
        return replace(project, **parts, runs=tuple(runs), display=display)


@dataclass
class UndoHistory:
    undos: list[Revision] = field(default_factory=list)
    redos: list[Revision] = field(default_factory=list)

    def record(self, name: str, before: Project, after: Project, *, may_merge: bool) -> None:
        """With `may_merge`, a step of the same name just before takes this one in."""
        revision = Revision.back_to(before, after, name)
        if revision.parts == Undoable.of(after) and not revision.runs_to_restore:
            return
        if not (may_merge and self.undos and self.undos[-1].name == name and not self.redos):
            self.undos.append(revision)
        self.redos.clear()


def stamp(project: Project, *, is_exploring: bool) -> object:
    """Two are equal if going from one project to the other gives nothing to save.

    In an example or a lesson, training and trying other models and settings are only exploring.
    """
    parts = Undoable.of(project)
    runs = [(run, run.name, run.pinned, run.position.epoch) for run in project.runs]
    if not is_exploring:
        display = replace(project.display, layout="train")  # A look at Analyse is not work.
        return parts, project.notes, project.settings, display, runs
    own_runs = [(run, run.name) for run in project.runs if run.is_singled_out]
    return parts.table, parts.models, parts.figures, project.notes, own_runs
