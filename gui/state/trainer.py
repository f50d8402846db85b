"""The runs, the one on show, and the worker that trains it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from core.descent.remedies import Remedy
from core.descent.run import Run
from core.descent.settings import Settings
from core.i18n import tr
from core.planning import Plan, keep_colours_apart
from core.problem import Problem
from core.project import Project
from gui.state.analysis import Analysis
from gui.state.document import Document
from gui.state.jobs import Jobs
from gui.state.worker import TrainingWorker
from gui.widgets import silenced

FRAME_MILLISECONDS = 17
SPEEDS = {"slow": 12.0, "watch": 3.0, "fastest": 0.0}  # seconds for a run


def _rule(settings: Settings) -> Settings:
    """The settings that decide what the next epoch does."""
    return replace(settings, iterations=1, auto_rate=False, auto_iterations=False, start=None)


class Trainer(QObject):
    changed = Signal()
    advanced = Signal()  # once a frame while training
    compared = Signal()  # A comparison's runs have all finished.

    def __init__(self, document: Document, analysis: Analysis, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._analysis, self._jobs = document, analysis, jobs
        self.shown: Run | None = None
        self.speed = "watch"
        self.worker: TrainingWorker | None = None
        self.first_epoch = self.latest_epoch = 0
        self.last_epoch = 0  # where the run in progress, or paused, will end; otherwise 0
        self._waiting: list[Run] | None = None  # the rest of a comparison,
        self._featured: Run | None = None  # and the run to show at its end
        self._frames = QTimer(
            self, interval=FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer
        )
        self._frames.timeout.connect(self.advanced)
        analysis.outdated.connect(self.stop)
        document.changed.connect(self._follow_the_runs)
        self.changed.connect(self._keep_colours_apart)

    @property
    def runs(self) -> list[Run]:
        return list(self._document.project.runs)

    @property
    def is_running(self) -> bool:
        return self.worker is not None

    @property
    def is_paused(self) -> bool:
        return self.worker is None and self.last_epoch > 0

    @property
    def follows_the_controls(self) -> bool:
        """Whether the shown run steps as the current settings would."""
        shown, in_use = self.shown, self._analysis.settings_in_use
        return shown is not None and _rule(shown.settings) == _rule(in_use)

    @property
    def can_continue(self) -> bool:
        run = self.shown
        return bool(run and run.fits(self._analysis.problem) and not run.position.blew_up)

    def start_afresh(self) -> None:
        """For a project that has just been loaded."""
        shown = self._document.project.shown_run
        self.shown = None if shown is None else self.runs[shown]

    def train(self) -> None:
        self._when_planned(self._train)

    def carry_on(self) -> None:
        """More epochs from where the shown run stands; as a new run if the settings changed."""
        self._when_planned(self._carry_on)

    def step(self, is_taken_within_epoch: Callable[[Run, Problem], bool]) -> None:
        """One more epoch, unless the caller has a smaller step to take. See `Playhead.step`."""

        def take(plan: Plan) -> None:
            run = self._run_to_continue(plan)
            if is_taken_within_epoch(run, plan.problem):
                self.changed.emit()
            else:
                self._work(plan.problem, 1)

        self._when_planned(take)

    def pause(self) -> None:
        if self.worker:
            self.worker.stop()
            self._rest()

    def resume(self) -> None:
        if self.is_paused and self.shown and (problem := self._analysis.problem):
            self._work(problem, self.last_epoch - self.shown.position.epoch)

    def stop(self) -> None:
        self._jobs.drop("comparison")
        was_active, self._waiting, self.last_epoch = self.last_epoch > 0, None, 0
        if self.worker:
            self.pause()
        elif was_active:
            self.changed.emit()

    def show(self, run: Run | None) -> None:
        if run is not self.shown:
            self.stop()
            self.shown = run
            self.changed.emit()

    def set_speed(self, speed: str) -> None:
        self.speed = speed
        if self.worker and self._waiting is None:
            self.worker.seconds = SPEEDS[speed]

    def apply(self, remedy: Remedy) -> None:
        assert self.shown is not None
        if remedy.more_epochs and (problem := self._analysis.problem):
            self._work(problem, remedy.more_epochs)
        else:
            self._analysis.set_settings(**vars(self.shown.settings) | remedy.changes)
            self.train()

    def compare(self, kind: str) -> None:
        """`kind` is a key of `COMPARISONS`."""
        self._when_planned(partial(self._prepare_comparison, kind))

    def update_run(self, run: Run, **changes: Any) -> None:
        """Rename or pin a run."""
        vars(run).update(changes, is_rival=False)
        self.changed.emit()

    def delete(self, runs: list[Run]) -> None:
        def change(project: Project) -> Project:
            return replace(project, runs=tuple(run for run in project.runs if run not in runs))

        self._document.change(tr("Delete runs"), change)

    def _follow_the_runs(self, before: Project) -> None:
        """Undo and redo delete runs and bring them back."""
        self._keep_colours_apart()
        if self.shown and self.shown not in self.runs:
            with silenced(self):  # Views must not see a run on show that is not in the list.
                self.show(None)
            self.changed.emit()

    def _keep_colours_apart(self) -> None:
        drawn = [run for run in self.runs if run.pinned and run is not self.shown]
        keep_colours_apart([*drawn, self.shown] if self.shown else drawn)

    def _when_planned(self, begin: Callable[[Plan], None]) -> None:
        analysis = self._analysis
        analysis.when_settled(lambda: begin(analysis.plan) if analysis.plan else None)

    def _train(self, plan: Plan) -> None:
        self.stop()
        self._add(plan.new_run(self.runs))
        self._work(plan.problem, plan.settings.iterations)

    def _carry_on(self, plan: Plan) -> None:
        self.stop()
        self._run_to_continue(plan)
        self._work(plan.problem, plan.settings.iterations)

    def _run_to_continue(self, plan: Plan) -> Run:
        """The shown run, or where that cannot go on as it is, a new one that takes its place."""
        self.pause()
        run, settings = self.shown, plan.settings
        if run and self.can_continue:
            if self.follows_the_controls:
                return run
            start = tuple(run.objective.coefficients(run.position.theta).tolist())
            settings = replace(settings, start=start)
        self.stop()
        self._add(new_run := plan.new_run(self.runs, settings))
        return new_run

    def _prepare_comparison(self, kind: str, plan: Plan) -> None:
        self.stop()
        self._jobs.start(
            "comparison",
            lambda _: plan.comparison(kind),
            partial(self._compare, plan),
            label=tr("Choosing learning rates…"),
            awaited=True,
        )

    def _compare(self, plan: Plan, rivals: list[Run]) -> None:
        self.stop()
        wanted = [run.settings for run in rivals]
        repeats = (run for run in self.runs if run.settings in wanted and not run.name)
        replaced = [run for run in repeats if run.fits(plan.problem) and len(run.stops) < 2]
        self._document.amend(runs=tuple(run for run in self.runs if run not in replaced))
        for run in self.runs:
            run.pinned = False  # The rivals take their colours.
        # Of several rates, the middle one is about right.
        own = [run for run in rivals if run.settings.optimizer == plan.settings.optimizer]
        self._waiting, self._featured = rivals, own[len(own) // 2]
        self._next_in_comparison(plan.problem)

    def _add(self, run: Run) -> None:
        self.shown = run
        with silenced(self._document):  # Views hear of it once its training has begun.
            self._document.amend(runs=(*self.runs, run))

    def _next_in_comparison(self, problem: Problem) -> None:
        assert self._waiting
        self._add(run := self._waiting.pop(0))
        self._work(problem, run.settings.iterations)

    def _work(self, problem: Problem, count: int) -> None:
        assert self.shown is not None and self.worker is None
        self.latest_epoch = self.shown.position.epoch
        if not self.last_epoch:
            self.first_epoch, self.last_epoch = self.latest_epoch, self.latest_epoch + count
        seconds = SPEEDS[self.speed] if self._waiting is None else 0
        self.worker = worker = TrainingWorker(self.shown, problem, count, seconds)
        # Queued, a hundred thousand signals a second would pile up ahead of the Stop button.
        worker.epoch_finished.connect(self._note_epoch, Qt.ConnectionType.DirectConnection)
        worker.failed.connect(self._fail)
        worker.finished.connect(self._collect)
        self.changed.emit()
        worker.start()
        self._frames.start()

    def _note_epoch(self, epoch: int) -> None:
        self.latest_epoch = epoch

    def _fail(self, error: Exception) -> None:
        self.stop()
        raise error

    def _collect(self) -> None:
        if self.worker is None or self.sender() is not self.worker:  # It was stopped already.
            return
        self.worker.wait()
        self._rest()
        if self._waiting is None or self.last_epoch or not (problem := self._analysis.problem):
            return
        if self._waiting:
            self._next_in_comparison(problem)
        else:
            self._waiting = None
            self.show(self._featured if self._featured in self.runs else self.shown)
            self._featured = None
            self.compared.emit()

    def _rest(self) -> None:
        assert self.shown is not None
        self.worker = None
        self._frames.stop()
        if self.shown.position.epoch >= self.last_epoch or self.shown.position.blew_up:
            self.last_epoch = 0
        self.changed.emit()
