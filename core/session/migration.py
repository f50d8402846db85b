"""The last state as SlopeLab 0.2.0 left it, which did not always hold the cells.

Of a saved project it kept only the path. Of an unedited import it kept the table with no rows, the
source's path, and for each run a recipe from which to train it again.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from core.descent.run import Run
from core.descent.settings import Settings
from core.descent.training import advance
from core.errors import Progress, UserError
from core.files import FileVersion
from core.i18n import tr
from core.model.spec import Spec
from core.noisy_data import NoisyData
from core.planning import make_plan
from core.project import Project
from core.project.archive import load_project
from core.project.from_json import build
from core.project.migrations import move_into_model
from core.reloading.steps import read_again, reloaded
from core.session import Restored, Session
from core.table.source import ReadOptions, SourceFile
from core.table.table import Table


@dataclass(frozen=True)
class _Origin:
    own_file: FileVersion | None
    source_file: FileVersion | None
    options: ReadOptions
    came_edited: bool
    example: str | None
    made_up: NoisyData | None


@dataclass(frozen=True)
class _Recipe:
    spec: Spec
    settings: Settings
    stops: tuple[int, ...]
    name: str
    pinned: bool
    colour: int


def from_version_2(
    project: Project, session: Session, described: dict[str, Any], progress: Progress
) -> Restored:
    try:
        origin: _Origin = build(_Origin, **described["origin"])
        for recipe in described["recipes"]:
            move_into_model(recipe["spec"], recipe["settings"])
        recipes = [build(_Recipe, **recipe) for recipe in described["recipes"]]
    except (KeyError, TypeError, ValueError):
        return Restored(project, session)
    if described["table_is_in"] == "project" and origin.own_file:
        file = origin.own_file.now()
        saved = replace(load_project(file.path, progress), title=session.title)
        return Restored(saved, replace(session, own_file=file))
    if described["table_is_in"] == "session" or origin.source_file is None:
        if origin.made_up and not origin.came_edited:
            project = replace(
                project, table=project.table.as_read_from(None), made_up=origin.made_up
            )
        return Restored(project, replace(session, own_file=origin.own_file))

    # The project's own file may hold what a recipe cannot make again, so Save asks for a name.
    source = SourceFile(origin.source_file, origin.options)
    outline = project.table.as_read_from(source)
    cells, remark = _cells(source, origin.own_file, progress)
    project = (
        project.with_table(reloaded(outline, cells)) if cells else replace(project, table=outline)
    )
    table = replace(project.table, origin=replace(project.table.origin, changes=(), not_carried=()))
    runs = {}
    for at, recipe in enumerate(() if remark else recipes):
        with suppress(UserError):  # Its model may name a column that was renamed since.
            runs[at] = _trained_again(recipe, table, progress)
    if not remark and len(runs) < len(recipes):
        remark = tr("Runs that could not be made again: {count}.", count=len(recipes) - len(runs))
    shown = list(runs).index(at) if (at := described.get("shown_recipe", -1)) in runs else None
    project = replace(project, table=table, runs=tuple(runs.values()), shown_run=shown)
    return Restored(project, session, cells is None, remark)


def _cells(
    source: SourceFile, own_file: FileVersion | None, progress: Progress
) -> tuple[Table | None, str]:
    """The table that the window held, or else the nearest to it with a remark that says so."""
    if own_file and source.version.now() != source.version:
        with suppress(UserError):  # The cells were unedited, so the saved project has them too.
            saved = load_project(own_file.path, progress).table
            typed = tuple(column for column in saved.columns if not column.formula)
            return Table(typed, saved.included, saved.origin).as_read_from(source), ""
    try:
        table = read_again(source, progress)
    except UserError as error:
        return None, tr("The table could not be brought back. {reason}", reason=error)
    if source.version.has_changed():
        return table, tr("The file has changed since, so the model is back without its runs.")
    return table, ""


def _trained_again(recipe: _Recipe, table: Table, progress: Progress) -> Run:
    """The same settings and seed give the same epochs."""
    fixed = replace(recipe.settings, auto_rate=False, auto_iterations=False)
    plan = make_plan(table, recipe.spec, fixed, None, progress)
    run = plan.new_run(settings=recipe.settings)
    run.name, run.colour, run.pinned = recipe.name, recipe.colour, recipe.pinned
    for stop in recipe.stops:
        for epoch in advance(run, plan.problem, stop - run.position.epoch):
            progress(epoch / recipe.stops[-1])
    return run
