"""One project in one window. Data flows through its parts one way:

edit → document → analysis → trainer → playhead → snapshot → views

Views read the parts and call their methods. They never assign a field.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from core.descent.run import Run
from core.examples import blank_project
from core.files import FileVersion
from core.formatting import listing, quoted
from core.i18n import tr
from core.least_squares.scaling import ScalingKind
from core.model.spec import Spec
from core.planning import take_snapshot
from core.project import Display, Project, new_names
from core.project.figures import Figure
from core.project.history import stamp
from core.snapshot import Snapshot
from core.table.selection import Selection
from gui.state.analysis import Analysis
from gui.state.diagnosis import Diagnosis
from gui.state.document import Document
from gui.state.jobs import Jobs
from gui.state.kept_models import KeptModels
from gui.state.notices import Notice, Notices
from gui.state.playhead import Playhead
from gui.state.predictor import Predictor
from gui.state.starting_point import StartingPoint
from gui.state.trainer import Trainer
from gui.state.view_state import ViewState
from gui.widgets import Choice, silenced


class Workspace(QObject):
    changed = Signal()  # at once, for anything but the epoch and the pointer
    redraw = Signal()  # once for all that happened since the last frame
    _redraw_requested = Signal()

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.notices = Notices(self)
        self.view = ViewState(self)
        self.document = Document(project, self.jobs, self)
        self.analysis = Analysis(self.document, self.jobs, self)
        self.models = KeptModels(self.document)
        self.diagnosis = Diagnosis(self.analysis, self.jobs)
        self.predictor = Predictor(self.jobs, self)
        self.trainer = Trainer(self.document, self.analysis, self.jobs, self)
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
        self.document.changed.connect(self._follow_document)
        self.trainer.compared.connect(self._show_comparison)
        self.document.refused.connect(self.notices.complain)
        self.document.came_too_early.connect(self.notices.warn)
        self.document.remarked.connect(self.notices.warn)
        self.document.edited.connect(self.notices.withdraw_complaint)
        self.changed.connect(self.notices.withdraw_if_outdated)
        self.document.imported.connect(self._greet_pasted_table)
        self.jobs.failed.connect(self.notices.complain)

    def load(
        self,
        project: Project,
        notice: Notice | None = None,
        *,
        own_file: FileVersion | None = None,
        is_exploring: bool = False,
        example: str = "",
    ) -> None:
        self.trainer.stop()
        self.own_file, self.is_exploring, self.example = own_file, is_exploring, example
        self.view.clear()
        self.start.clear()
        self._snapshot = None
        self.document.load(project)
        self.trainer.start_afresh()
        self.playhead.load(project.shown_epoch)
        self._saved: object = self.stamp()
        self._opened = self.document.project if example else blank_project()
        self._as_opened = stamp(self.document.project, is_exploring=False)
        self.notices.announce(notice or Notice())
        with silenced(self):  # Views wait, so that a quick fit is there when they first draw.
            self.analysis.start_afresh()
            self.document.loaded.emit()
            self.jobs.catch_up()
        self._change()

    @property
    def title(self) -> str:
        return self.document.project.title

    @property
    def display(self) -> Display:
        return self.document.project.display

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.document.project.figures

    @property
    def notes(self) -> str:
        return self.document.project.notes

    def project(self) -> Project:
        """The document, with the run and the epoch that are on show."""
        shown = self.trainer.shown
        at = self.trainer.runs.index(shown) if shown else None
        return replace(self.document.project, shown_run=at, shown_epoch=self.playhead.epoch)

    def stamp(self) -> object:
        return stamp(self.document.project, is_exploring=self.is_exploring)

    @property
    def is_touched(self) -> bool:
        """Whether anything at all has changed since the project was opened."""
        return stamp(self.document.project, is_exploring=False) != self._as_opened

    @property
    def is_first_look(self) -> bool:
        """Whether the example that greets a newcomer has yet to be trained or changed."""
        project, opened = self.document.project, self._opened
        is_same = project.table is opened.table and project.spec == opened.spec
        is_same &= (project.display, project.settings) == (opened.display, opened.settings)
        is_same &= not self.start.by_hand
        return self.example == "cities" and is_same and not any(run.stops for run in project.runs)

    @property
    def is_modified(self) -> bool:
        """Whether there is work to save, and so to ask about before closing."""
        return self.stamp() != self._saved

    def mark_saved(self, saved: object) -> None:
        """`saved` is the stamp of what there is no need to save again; None for nothing."""
        self._saved = saved
        self._change()

    def note_saved_as(self, file: FileVersion, saved: object) -> None:
        self.own_file, self.is_exploring, self.example, self._saved = file, False, "", saved
        self.document.amend(title=file.path.stem)

    def shut_down(self) -> None:
        self.trainer.stop()
        self.playhead.load(None)
        self.jobs.shut_down()

    def set_display(self, **changes: Any) -> None:
        self.document.amend(display=replace(self.display, **changes))

    def set_figures(self, figures: tuple[Figure, ...]) -> None:
        self.document.change(tr("Edit figures"), lambda project: replace(project, figures=figures))

    def set_notes(self, notes: str) -> None:
        with silenced(self.document):  # No plot need be drawn again for each letter.
            self.document.amend(notes=notes)
        self.changed.emit()

    def set_scaling(self, kind: ScalingKind) -> None:
        self.trainer.show(None)  # so that the contours show the new θ
        analysis = self.analysis
        analysis.set_settings(scale=kind != "none", decorrelate=kind == "decorrelated")
        analysis.when_settled(partial(analysis.overrule_auto, kind))

    def delete_runs(self, runs: list[Run]) -> None:
        self.trainer.delete(runs)
        self.offer_undo(tr("Runs deleted: {count}.", count=len(runs)))

    def offer_undo(self, text: str, role: str = "", *more: Choice, details: str = "") -> None:
        """Tell of the step that was just made, for as long as it is the one that Undo takes."""
        undos = self.document.history.undos
        if self.document.has_waiting_requests or not undos:
            self.notices.announce(Notice(text, role, more, details))
            return
        step, choices = undos[-1], ((tr("Undo"), self.document.undo), *more)
        self.notices.announce(Notice(text, role, choices, details, lambda: undos[-1:] == [step]))

    def change_of_model(self, before: Spec) -> str:
        """What to say if a column of that model is gone, so that another was chosen."""
        spec, names = self.analysis.spec, self.document.table.names
        lost = [name for name in (*before.x, before.y) if name and name not in names]
        if not (lost and spec.x and spec.y):
            return ""
        return tr(
            "{name} is gone, so y is now {y} and x is {x}.",
            name=quoted(lost[0]),
            y=quoted(spec.y),
            x=listing([quoted(name) for name in spec.x]),
        )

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
                models=self.models.all,
                made_up=self.document.project.made_up,
                is_first_look=self.is_first_look,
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
        return snapshot and replace(
            snapshot, preview=None, selection=Selection(), is_first_look=False
        )

    def _follow_document(self, before: Project) -> None:
        self._change()
        if before.table is self.document.table:
            return
        spec = self.analysis.spec
        if text := self.change_of_model(
            before.spec.renamed(new_names(before.table, self.document.table))
        ):
            self.notices.announce(Notice(text, "warning", holds=lambda: self.analysis.spec == spec))

    def _greet_pasted_table(self) -> None:
        self.set_display(edit_points=False)
        if left_out := self.document.table.origin.left_out:
            self.notices.warn(" ".join(left_out))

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
