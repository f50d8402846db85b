"""One project in one window. Data flows through it one way:

edit → document → analysis → trainer → playhead → snapshot → views
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from core.arrays import Floats
from core.descent.run import Run
from core.i18n import tr
from core.planning import take_snapshot
from core.plots.scene import Box
from core.project import Project
from core.snapshot import Snapshot
from core.table.selection import Selection
from gui.state.analysis import Analysis
from gui.state.document import Document
from gui.state.findings import Diagnosis, Predictor
from gui.state.jobs import Jobs
from gui.state.playhead import Playhead
from gui.state.trainer import Trainer
from gui.widgets import Choice, silenced


@dataclass(frozen=True)
class Notice:
    text: str = ""
    role: str = ""
    choices: tuple[Choice, ...] = ()
    details: str = ""


class Workspace(QObject):
    changed = Signal()  # at once, for anything but the epoch and the pointer
    redraw = Signal()  # once for all that happened since the last frame
    noticed = Signal()
    _redraw_requested = Signal()

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.document = Document(project.table, self.jobs, self)
        self.analysis = Analysis(self.document, self.jobs, self)
        self.diagnosis = Diagnosis(self.analysis, self.jobs)
        self.predictor = Predictor(self.jobs, self)
        self.trainer = Trainer(self.analysis, self)
        self.playhead = Playhead(self.trainer, self)
        self.notice = self._calm_notice = Notice()
        self._is_redraw_due = False
        # Queued, it runs before the repaint that the same change asks for; a timer would follow it.
        self._redraw_requested.connect(self._redraw, Qt.ConnectionType.QueuedConnection)
        self.load(project)

        self.analysis.changed.connect(self._change)
        self.trainer.changed.connect(self._follow_trainer)
        self.trainer.compared.connect(self._show_comparison)
        self.document.history.cleanChanged.connect(self.changed)
        for signal in (
            self.trainer.advanced,
            self.playhead.moved,
            self.document.selection_changed,
            self.diagnosis.changed,
            self.predictor.changed,
        ):
            signal.connect(self._move)
        self.document.refused.connect(self.complain)
        self.document.came_too_early.connect(self._warn)
        self.jobs.failed.connect(self.complain)
        self.document.edited.connect(self._withdraw_complaint)

    def load(
        self, project: Project, path: Path | None = None, notice: Notice | None = None
    ) -> None:
        """`path` is the project's own file; an imported table has none."""
        if self.trainer.runs:
            self.trainer.stop()
        self.title, self.path, self.display = project.title, path, project.display
        self.source: Path | None = None  # the file that the table was imported from
        self.notes: tuple[str, ...] = ()  # what the import assumed
        self.by_hand = False
        self.preview: Floats | None = None
        self.zooms: dict[str, Box | None] = {}
        self.captions: dict[str, str] = {}  # the title and axis labels of the last export
        self._snapshot: Snapshot | None = None
        self.trainer.load(project.runs, project.shown_run)
        self.playhead.load(project.shown_epoch)
        with silenced(self):  # Views must not see the new table beside the old model.
            self.document.load(project.table)
            self.analysis.load(project.spec, project.settings)
        self._saved = self.fingerprint()
        self.announce(notice or Notice())
        self._change()

    def project(self) -> Project:
        runs, shown = self.trainer.runs, self.trainer.shown
        return Project(
            self.document.table,
            self.analysis.spec,
            self.analysis.settings,
            self.display,
            tuple(runs),
            runs.index(shown) if shown else None,
            self.playhead.epoch,
            self.title,
        )

    def fingerprint(self) -> tuple[object, object]:
        """What would be lost besides the table: the runs the user kept, and all the rest."""
        runs, settings = self.trainer.runs, self.analysis.settings
        kept = [(run, run.name, run.pinned) for run in runs if run.pinned or run.name]
        chosen = replace(
            settings,
            learning_rate=1 if settings.auto_rate else settings.learning_rate,
            iterations=1 if settings.auto_iterations else settings.iterations,
        )
        progress = [(run, run.position.epoch, run.hidden) for run in runs]
        return kept, (self.analysis.spec, chosen, self.display, progress)

    @property
    def is_modified(self) -> bool:
        """Training on a table that has no project file yet is not work to lose; pinning is."""
        now = self.fingerprint()
        differs = now != self._saved if self.path else now[0] != self._saved[0]
        return differs or not self.document.history.isClean()

    def mark_saved(self, project: Project, path: Path, fingerprint: tuple[object, object]) -> None:
        self.path, self.title, self._saved = path, project.title, fingerprint
        if project.table is self.document.table:
            self.document.history.setClean()
        else:
            self.document.history.resetClean()
        self._change()

    def shut_down(self) -> None:
        self.trainer.stop()
        self.playhead.load(None)
        self.jobs.shut_down()

    def announce(self, notice: Notice) -> None:
        if notice.role != "bad":
            self._calm_notice = notice
        self.notice = notice
        self.noticed.emit()

    def complain(self, text: str) -> None:
        self.announce(Notice(text, "bad"))

    def set_display(self, **changes: Any) -> None:
        self.display = replace(self.display, **changes)
        self._change()

    def set_preview(self, weights: Floats | None) -> None:
        if weights is not None or self.preview is not None:
            self.preview = weights
            self._move()

    def set_scaling(self, scale: bool) -> None:
        self.trainer.show(None)  # so that the surface shows the new coordinates
        self.analysis.set_settings(scale=scale)

    def start_from(self, coefficients: Floats | None) -> None:
        """Put the run away and set the starting point; None for zeros."""
        self.trainer.show(None)
        start = None if coefficients is None else tuple(coefficients.tolist())
        self.analysis.set_settings(start=start)

    def reset(self) -> None:
        self.by_hand = False
        self.start_from(None)

    def set_by_hand(self, by_hand: bool) -> None:
        snapshot = self.snapshot()
        self.by_hand = by_hand and snapshot is not None and snapshot.problem.basis.is_line
        if snapshot and self.by_hand:
            self.start_from(_within_reach(snapshot))
        self._change()

    def delete_runs(self, runs: list[Run]) -> None:
        def bring_back() -> None:
            self.trainer.bring_back(runs)
            self.announce(Notice(tr("The runs are back.")))

        self.trainer.delete(runs)
        text = tr("Runs deleted: {count}.", count=len(runs))
        self.announce(Notice(text, choices=((tr("Undo"), bring_back),)))

    def restore_settings(self, run: Run) -> None:
        fixed = replace(run.settings, auto_rate=False, auto_iterations=False)
        self.analysis.set_settings(**vars(fixed))

    def is_current(self, run: Run) -> bool:
        return run.fits(self.analysis.problem)

    def snapshot(self) -> Snapshot | None:
        """What every view shows. None while there is no model; `analysis.obstacle` says why."""
        if self._snapshot is None and (plan := self.analysis.plan):
            run, epoch = self.trainer.shown, self.playhead.epoch
            if run and self.trainer.is_running:  # The pinned runs keep pace with it.
                epoch = int(run.trace.epochs[-1])
            self._snapshot = replace(
                take_snapshot(plan, self.display, self.trainer.runs, run, epoch),
                planned_epochs=self.trainer.last_epoch,
                by_hand=self.by_hand and plan.problem.basis.is_line,
                preview=self.preview,
                selection=self.document.selection,
                prediction=self.predictor.prediction,
                diagnostics=self.diagnosis.found,
            )
        return self._snapshot

    @property
    def is_settled(self) -> bool:
        """Whether the moment has caught up with everything that was typed."""
        return self.analysis.is_settled and not self.predictor.is_busy

    def still_snapshot(self) -> Snapshot | None:
        """The snapshot for an export, without what only the pointer put there."""
        snapshot = self.snapshot()
        return snapshot and replace(snapshot, preview=None, selection=Selection())

    def _warn(self, text: str) -> None:
        """Unlike a complaint, it outlasts the next edit."""
        self.announce(Notice(text, "warning"))

    def _withdraw_complaint(self) -> None:
        if self.notice.role == "bad":  # Hiding the line instead would move every panel.
            self.announce(self._calm_notice)

    def _follow_trainer(self) -> None:
        self.by_hand = self.by_hand and self.trainer.shown is None
        self._change()

    def _show_comparison(self) -> None:
        self.trainer.show(self.trainer.runs[-3])  # the middle rung, which is about right
        self.set_display(log_epochs=True, log_cost=True)

    def _change(self) -> None:
        self.preview = None
        self.predictor.ask((self.analysis.problem, self.display.predict, self.display.level))
        self._move()
        self.changed.emit()

    def _move(self) -> None:
        self._snapshot = None
        if not self._is_redraw_due and not self.signalsBlocked():
            self._is_redraw_due = True
            self._redraw_requested.emit()

    def _redraw(self) -> None:
        self._is_redraw_due = False
        self.redraw.emit()


def _within_reach(snapshot: Snapshot) -> Floats:
    """The current line if it lies among the points, where it can be grabbed; else a plain one."""
    problem, objective, (low, high) = (
        snapshot.problem,
        snapshot.objective,
        snapshot.problem.data.y_extent,
    )
    ends = problem.basis.predict(
        [np.array(problem.data.x_extents[0])], objective.to_basis @ snapshot.weights
    )
    if (np.abs(ends - (low + high) / 2) <= 0.65 * (high - low)).all():
        return objective.coefficients(snapshot.weights)
    return (
        np.array([problem.data.y.mean(), 0.0])
        if problem.basis.intercept
        else problem.exact.coefficients
    )
