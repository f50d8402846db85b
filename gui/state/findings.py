"""What follows from the fit, but is worked out only when it is wanted."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from core.i18n import tr
from core.least_squares.diagnostics import Diagnostics, diagnose
from core.least_squares.prediction import Prediction, predict
from core.problem import Problem
from gui.state.analysis import Analysis
from gui.state.jobs import Jobs
from gui.state.refresher import Refresher, Work


class Diagnosis(QObject):
    changed = Signal()

    def __init__(self, analysis: Analysis, jobs: Jobs) -> None:
        super().__init__(analysis)
        self._analysis, self._jobs = analysis, jobs
        self._problem: Problem | None = None  # the last one asked about
        self._is_asking = False
        self.found: Diagnostics | None = None
        self.obstacle = ""  # why the work ended with nothing found
        analysis.changed.connect(self._drop_if_stale)

    def request(self) -> Diagnostics | None:
        """The diagnostics if they are ready or quick to make; otherwise `changed` follows."""
        if (problem := self._analysis.problem) and problem is not self._problem:
            self._problem, self._is_asking = problem, True
            self._jobs.start(
                "diagnostics",
                partial(diagnose, problem),
                self._settle,
                label=tr("Diagnostics"),
                failed=partial(self._settle, None),
                awaited=True,
            )
            self._is_asking = False
        return self.found

    def retry(self) -> None:
        self._problem = None
        self._settle(None)

    def _settle(self, found: Diagnostics | None, obstacle: str = "") -> None:
        self.found, self.obstacle = found, obstacle
        if not self._is_asking:
            self.changed.emit()

    def _drop_if_stale(self) -> None:
        if self._problem is not self._analysis.problem:
            self._jobs.drop("diagnostics")
            self._problem, self.found, self.obstacle = None, None, ""


Question = tuple[Problem | None, str, float]  # the fit, the values as typed, and the level


class Predictor(QObject):
    changed = Signal()

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._refresher = Refresher(
            jobs, self, self._prepare, self._settle, partial(self._settle, None)
        )
        self._wanted: Question = (None, "", 0.0)
        self._asked: Question = self._wanted
        self._answered_for: Problem | None = None
        self._prediction: Prediction | None = None
        self.complaint = ""  # why the values typed give no prediction

    @property
    def is_busy(self) -> bool:
        return self._refresher.is_busy

    @property
    def prediction(self) -> Prediction | None:
        """It may lag behind the typing, but never comes from another fit."""
        return self._prediction if self._answered_for is self._wanted[0] else None

    def ask(self, question: Question) -> None:
        self._wanted = question
        self._refresher.refresh()

    def _prepare(self) -> Work | None:
        if self._wanted == self._asked:
            return None
        problem, text, level = self._asked = self._wanted
        if problem and text:
            return partial(predict, problem, text, level)
        self._settle(None)
        return None

    def _settle(self, prediction: Prediction | None, complaint: str = "") -> None:
        self._answered_for, self._prediction, self.complaint = self._asked[0], prediction, complaint
        self.changed.emit()
