"""Where the student is in a lesson."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from PySide6.QtCore import QObject, Signal

from core.lessons.goals import facts, has_strayed, is_met
from core.lessons.lesson import Lesson, Step
from core.project import Project
from core.project.history import stamp
from core.table.shelf import ShelvedTable
from gui import preferences
from gui.state.workspace import Workspace

Phase = Literal["predict", "act", "astray", "explain"]


def finished_lessons() -> list[str]:
    return list(preferences.recall("finished_lessons", []))


class Tutor(QObject):
    changed = Signal()
    staged = Signal()  # A step has begun, or the lesson has ended.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.lesson: Lesson | None = None
        self.index = 0
        self.phase: Phase = "predict"
        self.guess: int | None = None  # None where a presenter has passed over the question
        self._staged: Project | None = None
        self._staged_stamp: object = None
        self._is_loading = False
        workspace.document.loaded.connect(self._follow_project)
        workspace.redraw.connect(self._watch)

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    @property
    def is_at_last_step(self) -> bool:
        return self.lesson is not None and self.index == len(self.lesson.steps) - 1

    @property
    def has_own_work(self) -> bool:
        """Anything that the next step would drop, but for edits that this one asks for."""
        assert self._staged is not None and self.step is not None
        project, staged = self._workspace.document.project, self._staged
        has_same_columns = project.table.names == staged.table.names and not project.table.filter
        if self.step.asks_for_an_edit and has_same_columns:
            project = replace(project, table=staged.table)
        project = replace(project, notes=staged.notes)  # The notes come along.
        return stamp(project, is_exploring=True) != self._staged_stamp

    def begin(self, lesson: Lesson, index: int, load: Callable[[Project], None]) -> None:
        """`load` puts the step's project in the window."""
        workspace, step = self._workspace, lesson.steps[index]
        self._staged, self._is_loading = step.stage.project(str(lesson.title)), True
        self._staged_stamp = stamp(self._staged, is_exploring=True)
        try:
            load(self._staged)
        finally:
            self._is_loading = False
        workspace.analysis.when_settled(partial(workspace.start.set_by_hand, step.by_hand))
        self.lesson, self.index, self.phase, self.guess = lesson, index, "predict", 0
        self.changed.emit()
        self.staged.emit()

    def predict(self, option: int | None) -> None:
        self.guess, self.phase = option, "act"
        self.changed.emit()
        self._watch()

    def set_what_is_asked(self) -> bool:
        """For a presenter: make the choices that the goal names. Returns whether it made any."""
        analysis, goal = self._workspace.analysis, self.step.goal if self.step else {}
        exact = {name: value for name, value in goal.items() if not isinstance(value, dict)}
        model, settings = (
            {
                name: exact[name]
                for name, value in vars(now).items()
                if exact.get(name, value) != value
            }
            for now in (analysis.spec, analysis.settings)
        )
        if model:
            analysis.set_spec(**model)
        if settings:
            analysis.set_settings(**settings)
        if "learning_rate" in settings:
            analysis.set_settings(auto_rate=False)
        return bool(model or settings)

    def leave(self) -> None:
        if self.lesson:
            self.lesson = None
            self.changed.emit()
            self.staged.emit()

    def _follow_project(self) -> None:
        """Any project but a step's own ends the lesson."""
        if not self._is_loading:
            self.leave()

    def _watch(self) -> None:
        workspace, step = self._workspace, self.step
        is_acting = self.phase in ("act", "astray")
        if not (step and self._staged and is_acting and workspace.analysis.is_settled):
            return
        snapshot = workspace.snapshot()
        if snapshot is None or not is_met(step.goal, facts(snapshot)):
            return
        is_edited = ShelvedTable.of(snapshot.problem.table) != ShelvedTable.of(self._staged.table)
        has_own_edits = is_edited and not step.asks_for_an_edit
        if not (has_own_edits or has_strayed(step, self._staged, snapshot)):
            self._explain(step)
        elif self.phase != "astray":
            self.phase = "astray"
            self.changed.emit()

    def _explain(self, step: Step) -> None:
        self.phase = "explain"
        if self.lesson and self.is_at_last_step:
            finished = {*finished_lessons(), self.lesson.key}
            preferences.remember("finished_lessons", sorted(finished))
        if step.reveals:
            self._workspace.set_display(hide_answers=False)
        self.changed.emit()
