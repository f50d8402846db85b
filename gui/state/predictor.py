"""Predictions for the values that the user has typed."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from core.problem import Problem
from core.statistics.prediction import Prediction, predict
from gui.state.jobs import Jobs
from gui.state.refresher import Refresher, Work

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
