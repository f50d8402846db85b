"""What a window leaves for the next start, with no more of the user's data than it must hold.

Cells that are still as their file has them are kept as a path. Runs are then kept as recipes and
trained again, since a run's coefficients and group names would give the data away too.
"""

import json
import zipfile
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Literal

from core.descent.run import Run
from core.descent.settings import Settings
from core.descent.training import advance
from core.errors import Progress, no_progress
from core.examples import blank_project
from core.importing.reader import read_table
from core.model.spec import Spec
from core.planning import Plan, make_plan
from core.project import Project
from core.project.archive import load_project, save_project
from core.project.from_json import build
from core.project.origin import Origin
from core.table.outline import outline, with_outline_of

_MEMBER = "session.json"


@dataclass(frozen=True)
class Recipe:
    """How to make a run again. The same settings and seed give the same epochs."""

    spec: Spec
    settings: Settings
    stops: tuple[int, ...]
    name: str
    pinned: bool
    colour: int


@dataclass(frozen=True)
class Session:
    """The defaults describe a recovery file of version 0.1, which is only a project."""

    title: str = ""
    origin: Origin = field(default_factory=Origin)
    table_is_in: Literal["session", "source", "project"] = "session"
    is_unsaved: bool = True  # whether closing would have asked to save
    recipes: tuple[Recipe, ...] = ()
    shown_recipe: int | None = None


@dataclass(frozen=True)
class Restored:
    project: Project
    origin: Origin
    is_unsaved: bool
    source_has_changed: bool = False  # since, so that its runs cannot be made again


def pack(
    project: Project,
    origin: Origin,
    has_edits: bool,
    is_unsaved: bool,
    repeatable: Collection[Run],
) -> tuple[Project, Session]:
    """What to store. Only `repeatable` runs, made on the table as it is now, get a recipe."""
    origin = replace(origin, came_edited=has_edits, example=None)
    session = Session(project.title, origin, "session", is_unsaved)
    if origin.path and not is_unsaved:
        return blank_project(), replace(session, table_is_in="project")
    if origin.source is None or has_edits:
        return project, session
    runs = [run for run in project.runs if run in repeatable]
    shown = None if project.shown_run is None else project.runs[project.shown_run]
    session = replace(
        session,
        table_is_in="source",
        recipes=tuple(map(_recipe, runs)),
        shown_recipe=runs.index(shown) if shown and shown in runs else None,
    )
    return replace(project, table=outline(project.table), runs=(), shown_run=None), session


def save_session(
    project: Project, session: Session, path: Path, progress: Progress = no_progress
) -> None:
    save_project(project, path, progress, {_MEMBER: json.dumps(asdict(session))})


def describe_session(path: Path) -> Session:
    """Enough to offer it, without reading its table. Damage is reported on restoring."""
    try:
        with zipfile.ZipFile(path) as archive:
            session: Session = build(Session, **json.loads(archive.read(_MEMBER)))
    except Exception:  # as with a project, nearly any error of zip or JSON
        return Session()
    return session


def restore_session(path: Path, progress: Progress = no_progress) -> Restored:
    session = describe_session(path)
    origin = session.origin
    if session.table_is_in == "project" and origin.own_file:
        file = origin.own_file.now()
        project = replace(load_project(file.path, progress), title=session.title)
        return Restored(project, Origin(file), is_unsaved=False)
    project = load_project(path, progress)
    if session.table_is_in == "session" or origin.source_file is None:
        return Restored(project, origin, session.is_unsaved)

    source = origin.source_file.now()
    has_changed = source != origin.source_file
    reading = read_table(source.path, origin.options, progress)
    table = with_outline_of(project.table, reading.table, origin.options.style)
    project = replace(project, table=table)
    origin = replace(origin, source_file=source)
    if has_changed:
        return Restored(project, origin, session.is_unsaved, source_has_changed=True)
    runs, plan = [], None
    for recipe in session.recipes:
        plan = make_plan(project.table, recipe.spec, _fixed(recipe.settings), plan, progress)
        runs.append(_train_again(recipe, plan, progress))
    project = replace(project, runs=tuple(runs), shown_run=session.shown_recipe)
    return Restored(project, origin, session.is_unsaved)


def _recipe(run: Run) -> Recipe:
    stops = tuple(sorted({*run.stops, run.position.epoch}))
    return Recipe(run.objective.exact.spec, run.settings, stops, run.name, run.pinned, run.colour)


def _fixed(settings: Settings) -> Settings:
    return replace(settings, auto_rate=False, auto_iterations=False)


def _train_again(recipe: Recipe, plan: Plan, progress: Progress) -> Run:
    run = plan.new_run(settings=recipe.settings)
    run.name, run.colour = recipe.name, recipe.colour
    run.pinned = recipe.pinned
    for stop in recipe.stops:
        for epoch in advance(run, plan.problem, stop - run.position.epoch):
            progress(epoch / recipe.stops[-1])
    return run
