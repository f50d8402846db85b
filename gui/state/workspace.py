"""One project in one window. Data flows through its parts one way:

edit → document → analysis → trainer → playhead → snapshot → views

Views read the parts and call their methods. They never assign a field.
"""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from core.descent.run import Run
from core.files import FileVersion
from core.formatting import listing, quoted
from core.i18n import tr
from core.planning import take_snapshot
from core.project import Project
from core.project.figures import Figure
from core.project.origin import Origin
from core.snapshot import Snapshot
from core.table.outline import with_outline_of
from core.table.selection import Selection
from core.table.table import Table
from gui.state.analysis import Analysis
from gui.state.diagnosis import Diagnosis
from gui.state.document import Document
from gui.state.fingerprint import Fingerprint
from gui.state.jobs import Jobs
from gui.state.kept_models import KeptModels
from gui.state.notices import Notice, Notices
from gui.state.playhead import Playhead
from gui.state.predictor import Predictor
from gui.state.starting_point import StartingPoint
from gui.state.trainer import Trainer
from gui.state.view_state import ViewState
from gui.widgets import silenced


class Workspace(QObject):
    changed = Signal()  # at once, for anything but the epoch and the pointer
    redraw = Signal()  # once for all that happened since the last frame
    _redraw_requested = Signal()

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.notices = Notices(self)
        self.view = ViewState(self)
        self.document = Document(project.table, self.jobs, self)
        self.analysis = Analysis(self.document, self.jobs, self)
        self.models = KeptModels(self)
        self.diagnosis = Diagnosis(self.analysis, self.jobs)
        self.predictor = Predictor(self.jobs, self)
        self.trainer = Trainer(self.analysis, self.jobs, self)
        self.playhead = Playhead(self.trainer, self)
        self.start = StartingPoint(self.analysis, self.trainer)
        self._snapshot: Snapshot | None = None
        self._is_redraw_due = False
        # Queued, it runs before the repaint that the same change asks for; a timer would follow it.
        self._redraw_requested.connect(self._redraw, Qt.ConnectionType.QueuedConnection)
        self.load(project)

        for signal in (
            self.analysis.changed,
            self.trainer.changed,
            self.playhead.batch_changed,
            self.start.changed,
        ):
            signal.connect(self._change)
        for signal in (
            self.trainer.advanced,
            self.playhead.moved,
            self.view.preview_moved,
            self.document.selection_changed,
            self.diagnosis.changed,
            self.predictor.changed,
        ):
            signal.connect(self._move)
        self.models.changed.connect(self._change)
        self.document.column_renamed.connect(self._follow_rename)
        self.analysis.lost_a_column.connect(self._tell_of_other_model)
        self.trainer.compared.connect(self._show_comparison)
        self.document.history.cleanChanged.connect(self.changed)
        self.document.refused.connect(self.notices.complain)
        self.document.came_too_early.connect(self.notices.warn)
        self.document.remarked.connect(self.notices.warn)
        self.document.edited.connect(self.notices.withdraw_complaint)
        self.changed.connect(self.notices.withdraw_if_outdated)
        self.document.imported.connect(lambda: self.set_display(edit_points=False))
        self.jobs.failed.connect(self.notices.complain)

    def load(
        self, project: Project, origin: Origin | None = None, notice: Notice | None = None
    ) -> None:
        self.trainer.stop()
        self.title, self.display = project.title, project.display
        self.figures, self.notes = project.figures, project.notes
        self.origin = origin or Origin()
        self.models.load(project.models)
        self.view.clear()
        self.start.clear()
        self._snapshot = None
        self.trainer.load(project.runs, project.shown_run)
        self.playhead.load(project.shown_epoch)
        with silenced(self):  # Views must not see the new table beside the old model.
            self.document.load(project.table)
            self.analysis.load(project.spec, project.settings)
        self._saved: Fingerprint | None = self.fingerprint()
        self.notices.announce(notice or Notice())
        with silenced(self):  # Nor, where the fit is quick, a moment without one.
            self.jobs.catch_up()
        self._change()

    def replace_table(self, table: Table, origin: Origin) -> None:
        """The table as read or made up anew, under the same formulas, model, runs and notes."""
        carried = with_outline_of(self.document.table, table, self.origin.options.style)
        is_unsaved = origin.path is not None or carried is not table
        saved = None if is_unsaved else self._saved
        self.load(replace(self.project(), table=carried), origin)
        self._saved = saved
        self._change()

    def note_source_replaced(self, file: FileVersion) -> None:
        """SlopeLab has written the source itself, in a form that needs no options."""
        self.origin = Origin(self.origin.own_file, file, came_edited=self.origin.came_edited)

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
            self.figures,
            self.notes,
            models=self.models.all,
        )

    def fingerprint(self) -> Fingerprint:
        return Fingerprint.of(self.project())

    @property
    def has_edits(self) -> bool:
        """Whether the cells differ from those that were read, saved or not."""
        return self.origin.came_edited or self.document.has_changed_cells

    @property
    def is_touched(self) -> bool:
        """Whether anything at all has changed since the project was opened or saved."""
        return self.fingerprint() != self._saved or not self.document.history.isClean()

    @property
    def is_modified(self) -> bool:
        """Whether to ask before closing. Without a project file, mere training does not count."""
        if self.origin.path or self._saved is None:
            return self.is_touched
        return self.fingerprint().kept != self._saved.kept or not self.document.history.isClean()

    def mark_unsaved(self) -> None:
        self._saved = None
        self._change()

    def mark_saved(self, project: Project, file: FileVersion, fingerprint: Fingerprint) -> None:
        self.origin = replace(self.origin, own_file=file, example=None)
        self.title, self._saved = project.title, fingerprint
        if project.table is self.document.table:
            self.document.history.setClean()
        else:
            self.document.history.resetClean()
        self._change()

    def shut_down(self) -> None:
        self.trainer.stop()
        self.playhead.load(None)
        self.jobs.shut_down()

    def set_display(self, **changes: Any) -> None:
        self.display = replace(self.display, **changes)
        self._change()

    def set_figures(self, figures: tuple[Figure, ...]) -> None:
        self.figures = figures
        self._change()

    def set_notes(self, notes: str) -> None:
        self.notes = notes
        self.changed.emit()

    def set_scaling(self, scale: bool) -> None:
        self.trainer.show(None)  # so that the surface shows the new coordinates
        self.analysis.set_settings(scale=scale)

    def delete_runs(self, runs: list[Run]) -> None:
        def bring_back() -> None:
            self.trainer.bring_back(runs)
            self.notices.announce(Notice(tr("The runs are back.")))

        self.trainer.delete(runs)
        text = tr("Runs deleted: {count}.", count=len(runs))
        self.notices.announce(Notice(text, choices=((tr("Undo"), bring_back),)))

    def is_current(self, run: Run) -> bool:
        return run.fits(self.analysis.problem)

    @property
    def is_settled(self) -> bool:
        """Whether the snapshot has caught up with everything that was typed."""
        return self.analysis.is_settled and not self.predictor.is_busy

    def snapshot(self) -> Snapshot | None:
        """What every view shows. None while there is no model; `analysis.obstacle` says why."""
        if self._snapshot is None and (plan := self.analysis.plan):
            run, epoch = self.trainer.shown, self.playhead.epoch
            if run and self.trainer.is_running:  # The pinned runs keep pace with it.
                epoch = int(run.trace.epochs[-1])
            if line := self.start.offered_line:
                plan = replace(plan, settings=replace(plan.settings, start=line))
            self._snapshot = replace(
                take_snapshot(
                    plan, self.display, self.trainer.runs, run, epoch, self.playhead.batch
                ),
                planned_epochs=self.trainer.last_epoch,
                by_hand=self.start.by_hand,
                preview=self.view.preview,
                selection=self.document.selection,
                prediction=self.predictor.prediction,
                diagnostics=self.diagnosis.found,
            )
        return self._snapshot

    def still_snapshot(self) -> Snapshot | None:
        """The snapshot for an export, without what only the pointer put there."""
        snapshot = self.snapshot()
        return snapshot and replace(snapshot, preview=None, selection=Selection())

    def _tell_of_other_model(self, lost: str) -> None:
        spec = self.analysis.spec
        text = tr(
            "{name} is gone, so y is now {y} and x is {x}.",
            name=quoted(lost),
            y=quoted(spec.y or ""),
            x=listing([quoted(name) for name in spec.x]),
        )
        self.notices.announce(Notice(text, "warning", holds=lambda: self.analysis.spec == spec))

    def _follow_rename(self, old: str, new: str) -> None:
        self.models.follow_rename(old, new)
        self.display = self.display.renamed(old, new)
        self.figures = tuple(figure.renamed(old, new) for figure in self.figures)

    def _show_comparison(self) -> None:
        self.set_display(log_epochs=True, log_cost=True)

    def _change(self) -> None:
        self.view.set_preview(None)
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
        self.jobs.catch_up()  # so that the plots that are drawn by jobs share this frame
