"""A project's state apart from its table, in a form that can be compared with a later one."""

from dataclasses import dataclass
from typing import Self

from core.project import Project


@dataclass(frozen=True)
class Fingerprint:
    kept: object  # what the user wrote, named or pinned
    rest: object

    @classmethod
    def of(cls, project: Project) -> Self:
        runs = project.runs
        kept_runs = [(run, run.name, run.pinned) for run in runs if run.pinned or run.name]
        named_figures = [figure for figure in project.figures if figure.name]
        progress = [(run, run.position.epoch) for run in runs]
        choices = (project.spec, project.settings, project.display, project.figures)
        return cls((kept_runs, named_figures, project.notes, project.models), (choices, progress))
