"""The line under the panels: the verdict with progress, and the latest notice."""

import math
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QProgressBar, QSizePolicy, QWidget

from core import formatting
from core.descent import forecast
from core.descent.settings import MAX_ITERATIONS
from core.descent.verdict import judge, why_slow
from core.i18n import tr
from core.planning import Plan
from core.results.findings import outlier_warning
from gui import theme
from gui.state.workspace import Workspace
from gui.widgets import GAP, Banner, Choice, label, push_button, row, tip, tool_button

_ROLES = {"converged": "good", "not_converged": "warning", "diverged": "bad"}
_QUIET_MILLISECONDS = 200  # A job that ends sooner shows no progress.


class StatusLine(QWidget):
    """The notice comes and goes beside the verdict, so that the plots hold still."""

    def __init__(self, verdict: Banner, notice: Banner) -> None:
        super().__init__()
        self._banners = (verdict, notice)
        self._row = row(verdict, notice, spacing=GAP)
        self.setLayout(self._row)
        for banner in self._banners:
            banner.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            banner.said.connect(self._share_out)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()

    def _share_out(self) -> None:
        """Half each if that takes the texts in two lines, or else by need, or else they stack."""
        widths = [banner.width_for_lines(2) for banner in self._banners]
        if max(widths) <= self.width() // 2:
            widths = [1, 1]
        is_crowded = sum(widths) > 1.3 * self.width()
        ways = QBoxLayout.Direction
        self._row.setDirection(ways.BottomToTop if is_crowded else ways.LeftToRight)
        for at, width in enumerate(widths):
            self._row.setStretch(at, 0 if is_crowded else width)


class NoticeBar(Banner):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tool_button(tr("Dismiss"), workspace.notices.dismiss, "close"))
        self._workspace = workspace
        self.label.setObjectName("notice_label")
        self.setMinimumHeight(round(36 * theme.zoom()))
        workspace.notices.changed.connect(self.refresh)
        workspace.changed.connect(self._keep_out_of_the_greeting)

    def refresh(self) -> None:
        notice = self._workspace.notices.current
        self.say(formatting.shortened(notice.text, 420), notice.role, notice.choices)
        self.setToolTip(tip(notice.details))
        self._keep_out_of_the_greeting()

    def _keep_out_of_the_greeting(self) -> None:
        if self.parent():
            self.setVisible(
                bool(self._workspace.notices.current.text) and not _greets(self._workspace)
            )


def _greets(workspace: Workspace) -> bool:
    """On the first screen, the hint stands where the verdict is about to."""
    notice = workspace.notices.current
    return (
        workspace.is_first_look
        and not workspace.trainer.runs
        and bool(notice.text)
        and not notice.role
    )


class VerdictBar(Banner):
    def __init__(self, workspace: Workspace) -> None:
        self.job_label, self.progress = (
            label(role="muted"),
            QProgressBar(maximum=1000, textVisible=False),
        )
        self.cancel_button = push_button(tr("Cancel"), workspace.jobs.cancel_visible)
        super().__init__(self.job_label, self.progress, self.cancel_button)
        self._workspace = workspace
        self.label.setObjectName("verdict_label")
        self.cancel_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves typing be.
        self.progress.setFixedWidth(120)
        self.progress.setAccessibleName(tr("Progress"))
        self.setMinimumHeight(round(36 * theme.zoom()))
        self._poll = QTimer(self, interval=_QUIET_MILLISECONDS)
        self._poll.timeout.connect(self._show_progress)
        workspace.jobs.changed.connect(self._watch_jobs)
        workspace.trainer.advanced.connect(self._show_training)
        workspace.changed.connect(self._refresh)
        workspace.notices.changed.connect(self._refresh)
        workspace.diagnosis.changed.connect(self._refresh)
        workspace.redraw.connect(self._look_for_outliers)
        self._refresh()
        self._show_progress()

    def _refresh(self) -> None:
        self.say(*self._status())
        if not self._poll.isActive():
            self._show_progress()
        self.make_way()

    def make_way(self) -> None:
        """While all that it has to say is that all is well, a notice has the line to itself."""
        workspace, plan = self._workspace, self._workspace.analysis.plan
        is_routine = self.property("role") == "muted" and self.cancel_button.isHidden()
        if plan and workspace.display.layout == "train":
            is_routine &= plan.settings.is_automatic and not plan.was_decorrelated
        if self.parent():
            self.setVisible(not (is_routine and workspace.notices.current.text))

    def _look_for_outliers(self) -> None:
        if self._workspace.display.layout == "analyse":
            self._workspace.diagnosis.request()

    def _status(self) -> tuple[str, str, list[Choice]]:
        workspace = self._workspace
        trainer, plan, run = workspace.trainer, workspace.analysis.plan, workspace.trainer.shown
        if plan is None:
            is_early = workspace.analysis.is_pending or workspace.document.table.row_count < 2
            obstacle = workspace.analysis.obstacle
            if workspace.analysis.was_cancelled:
                return obstacle, "", [(tr("Try again"), workspace.analysis.retry)]
            return obstacle, "" if is_early else "bad", []
        if workspace.analysis.is_pending and not self.cancel_button.isHidden():
            return tr("The results on show are from before the last change."), "warning", []
        if _greets(workspace):
            return workspace.notices.current.text, "", list(workspace.notices.current.choices)
        is_analysing = workspace.display.layout == "analyse"
        if workspace.display.hide_answers and (is_analysing or run is None):
            return tr("The answers are hidden."), "muted", []
        if is_analysing:
            count = f"{plan.problem.exact.row_count:,}"
            text = tr("The exact fit to {count} rows.", count=count)
            if warning := outlier_warning(workspace.diagnosis.found):
                return f"{text} {warning}", "warning", []
            return text, "muted", []
        if run is None:
            return f"{_outlook(plan)} {plan.scaling_note}".strip(), "muted", []
        if trainer.is_running:
            return tr("Training with {settings}…", settings=run.settings.describe()), "", []
        if not workspace.is_current(run):
            text = tr("The data or the model has changed, so the trained line is out of date.")
            return text, "warning", [(tr("Train again"), trainer.train)]
        if trainer.is_paused:
            text = tr(
                "Paused at epoch {epoch} of {last}.",
                epoch=f"{run.position.epoch:,}",
                last=f"{trainer.last_epoch:,}",
            )
            return text, "", []
        if batch := workspace.playhead.batch:
            batches = math.ceil(plan.problem.exact.row_count / (run.settings.batch_size or 1))
            text = tr(
                "Epoch {epoch}: {done} of {count} batches done. Step takes the next one.",
                epoch=f"{run.position.epoch + 1:,}",
                done=f"{batch:,}",
                count=f"{batches:,}",
            )
            return text, "", []
        verdict = judge(run, workspace.display.hide_answers)
        choices = [(remedy.label, partial(trainer.apply, remedy)) for remedy in verdict.remedies]
        is_alone = not any(one.pinned and one is not run for one in trainer.runs)
        whose = "" if trainer.follows_the_controls and is_alone else f"{run.label} — "
        note = plan.scaling_note if trainer.follows_the_controls else ""
        return f"{whose}{verdict.message} {note}".strip(), _ROLES[verdict.outcome], list(choices)

    def _watch_jobs(self) -> None:
        if self._workspace.jobs.visible is None:
            if self._poll.isActive():
                self._show_progress()
        elif not self._poll.isActive():
            self._poll.start()

    def _show_progress(self) -> None:
        job = self._workspace.jobs.visible
        if job and not self._poll.isActive():
            self._poll.start()
            return
        self.job_label.setVisible(job is not None)
        self.cancel_button.setVisible(job is not None)
        self.make_way()
        self.progress.setVisible(job is not None or self._workspace.trainer.last_epoch > 0)
        # With no maximum it shows that work goes on, for a job that cannot say how far it is.
        self.progress.setMaximum(0 if job and not job.gauge.share else 1000)
        if job:
            self.say(*self._status())
            self.job_label.setText(job.label)
            self.progress.setValue(int(1000 * job.gauge.share))
        else:
            self._poll.stop()
            self._show_training()

    def _show_training(self) -> None:
        trainer = self._workspace.trainer
        if trainer.last_epoch and self.cancel_button.isHidden():
            done = trainer.latest_epoch - trainer.first_epoch
            self.progress.setValue(1000 * done // (trainer.last_epoch - trainer.first_epoch))


def _outlook(plan: Plan) -> str:
    """What Train will do with these settings."""
    objective, settings = plan.objective, plan.settings
    needed = forecast.epochs_needed(objective, settings)
    if forecast.is_unstable(objective, settings):
        return tr("Ready. α is past the stable limit: click Train to watch it diverge.")
    if needed is None:
        return tr(
            "Ready: click Train. With {obstacle}, the epochs needed cannot be foretold.",
            obstacle=forecast.obstacle(objective, settings),
        )
    if needed > MAX_ITERATIONS:
        return tr(
            "Ready, but this would need over 10 million epochs. {reason}",
            reason=why_slow(objective, settings)[0],
        )
    return tr(
        "Ready: click Train. With these settings it converges in {epochs}.",
        epochs=formatting.epochs(int(needed)),
    )
