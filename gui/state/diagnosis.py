"""The diagnostics of the fit, worked out only when a view asks for them."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from core.i18n import tr
from core.problem import Problem
from core.statistics.diagnostics import Diagnostics, diagnose
from gui.state.analysis import Analysis
from gui.state.jobs import Jobs


class Diagnosis(QObject):
    changed = Signal()

    def __init__(self, analysis: Analysis, jobs: Jobs) -> None:
        super().__init__(analysis)
        self._analysis, self._jobs = analysis, jobs
        self._problem: Problem | None = None  # the last one asked about
        self.found: Diagnostics | None = None
        self.obstacle = ""  # why the work ended with nothing found
        analysis.changed.connect(self._drop_if_stale)

    def request(self) -> Diagnostics | None:
        """The diagnostics if they are ready; otherwise `changed` follows."""
        if (problem := self._analysis.problem) and problem is not self._problem:
            self._problem = problem
            self._jobs.start(
                "diagnostics",
                partial(diagnose, problem),
                self._settle,
                label=tr("Diagnostics"),
                failed=partial(self._settle, None),
                awaited=True,
            )
        return self.found

    def retry(self) -> None:
        self._problem = None
        self._settle(None)

    def _settle(self, found: Diagnostics | None, obstacle: str = "") -> None:
        self.found, self.obstacle = found, obstacle
        self.changed.emit()

    def _drop_if_stale(self) -> None:
        if self._problem is not self._analysis.problem:
            self._jobs.drop("diagnostics")
            self._problem, self.found, self.obstacle = None, None, ""
