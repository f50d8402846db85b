"""The thread that runs the solver and signals each epoch."""

import math
import threading
import time
from contextlib import closing

from PySide6.QtCore import QThread, Signal

from core.descent.run import Run
from core.descent.training import advance
from core.problem import Problem

_EARLY = 3.0  # Time is spread over log(1 + epoch / _EARLY), which lingers on the first epochs.
_NAP = 0.008


def epoch_at(share: float, count: int) -> float:
    """How many of `count` epochs have passed at this share of the time, or of the timeline."""
    return count if share >= 1 else _EARLY * math.expm1(share * math.log1p(count / _EARLY))


def share_at(epoch: int, count: int) -> float:
    return math.log1p(epoch / _EARLY) / math.log1p(count / _EARLY) if count else 0.0


def duration(seconds: float, count: int) -> float:
    """A handful of epochs does not need the time of a whole run."""
    return seconds * min(1.0, (count - 1) / 8)


class TrainingWorker(QThread):
    epoch_finished = Signal(int)
    failed = Signal(object)

    def __init__(self, run: Run, problem: Problem, count: int, seconds: float) -> None:
        super().__init__()
        self._run, self._problem, self._count = run, problem, count
        self.seconds = seconds  # how long the run should take; the window may change it
        self._stopping = threading.Event()
        self._first = self._due = run.position.epoch
        self._share = self._clock = 0.0

    def stop(self) -> None:
        self._stopping.set()
        self.wait()

    def run(self) -> None:
        is_stopping, emit = self._stopping.is_set, self.epoch_finished.emit
        epochs = advance(self._run, self._problem, self._count, is_stopping, lambda: self._due)
        try:
            with closing(epochs):
                self._clock = time.perf_counter()
                self._wait_until_due(self._first)
                for epoch in () if is_stopping() else epochs:
                    emit(epoch)
                    if epoch >= self._due:
                        self._wait_until_due(epoch)
                    if is_stopping():
                        break
        except Exception as error:
            self.failed.emit(error)

    def _wait_until_due(self, finished: int) -> None:
        """Sleep until the pace allows at least one more epoch."""
        while finished < self._first + self._count:
            now, total = time.perf_counter(), duration(self.seconds, self._count)
            self._share += (now - self._clock) / total if total else 1
            self._clock = now
            self._due = self._first + int(epoch_at(self._share, self._count))
            if self._due > finished or self._stopping.wait(_NAP):
                return
