"""A lesson as its file gives it. `docs/lessons.md` describes the format."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

import resources
from core import i18n
from core.descent.run import Run
from core.descent.settings import Settings
from core.descent.training import finish
from core.model.spec import Spec
from core.noisy_data import NoisyData
from core.planning import make_plan
from core.project import Display, Project
from core.project.from_json import build
from core.table.table import Table

Values = dict[str, Any]


@dataclass(frozen=True)
class Text:
    en: str
    zh_CN: str

    def __str__(self) -> str:
        """In the current language, with the file's line breaks taken out."""
        lines = getattr(self, i18n.language()).strip().splitlines()
        return (" " if i18n.language() == "en" else "").join(lines)


@dataclass(frozen=True)
class Stage:
    """The project that a step begins with. No step depends on how the one before was left."""

    data: Values  # `columns` and `rows`, or the choices of `NoisyData`
    model: Values
    settings: Values
    display: Values
    runs: list[Values]  # pinned beforehand, each by how its settings differ

    def project(self, title: str) -> Project:
        table = self._table()
        spec = build(Spec, x=table.names[:-1], y=table.names[-1], **self.model)
        runs: list[Run] = []
        for changes in self.runs:
            plan = make_plan(table, spec, _settings(self.settings | changes))
            runs.append(run := plan.new_run(runs))
            run.pinned = run.is_rival = True
            finish(run, plan.problem, plan.settings.iterations)
        display = build(Display, **self.display)
        return Project(table, spec, _settings(self.settings), display, tuple(runs), title=title)

    def _table(self) -> Table:
        if "columns" in self.data:
            names = [str(Text(**name)) for name in self.data["columns"]]
            return Table.from_rows(names, [list(map(str, row)) for row in self.data["rows"]])
        return NoisyData(**self.data).table()


@dataclass(frozen=True)
class Step:
    """The student predicts, acts, and then reads why."""

    stage: Stage
    show: tuple[str, ...]  # the pages, side by side
    by_hand: bool
    question: Text
    options: tuple[Text, ...]
    answer: int
    task: Text
    controls: tuple[str, ...]  # the object names of the widgets to point at
    goal: Values
    explanation: Text
    reveals: bool  # whether the hidden answers appear with the explanation

    @property
    def asks_for_an_edit(self) -> bool:
        return bool(self.stage.display.get("edit_points"))


@dataclass(frozen=True)
class Lesson:
    key: str
    number: int
    title: Text
    steps: tuple[Step, ...]


@cache
def lessons() -> tuple[Lesson, ...]:
    paths = sorted(resources.path("lessons").glob("*.toml"))
    return tuple(
        _lesson(path.stem.partition("-")[2], number, tomllib.loads(path.read_text("utf-8")))
        for number, path in enumerate(paths, 1)
    )


def _lesson(key: str, number: int, written: Values) -> Lesson:
    steps = tuple(_step(step, written) for step in written["steps"])
    return Lesson(key, number, Text(**written["title"]), steps)


def _step(written: Values, lesson: Values) -> Step:
    def merged(part: str) -> Values:
        values: Values = lesson.get(part, {}) | written.get(part, {})
        return values

    parts = {part: merged(part) for part in ("data", "model", "settings", "display")}
    return Step(
        stage=Stage(**parts, runs=written.get("runs", [])),
        show=tuple(written.get("show") or lesson["show"]),
        by_hand=written.get("by_hand", False),
        question=Text(**written["question"]),
        options=tuple(Text(**option) for option in written["options"]),
        answer=written["answer"],
        task=Text(**written["task"]),
        controls=tuple(written["controls"]),
        goal=written["goal"],
        explanation=Text(**written["explanation"]),
        reveals=written.get("reveals", False),
    )


def _settings(values: Values) -> Settings:
    """α and the iterations are automatic unless they are given."""
    automatic = {
        "auto_rate": "learning_rate" not in values,
        "auto_iterations": "iterations" not in values,
    }
    settings: Settings = build(Settings, **automatic, **values)
    return settings
