"""Which epoch is on show: the latest, one picked on the timeline, or a replay."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from core.descent.run import Run
from core.descent.updates import updates_after
from core.problem import Problem
from gui.state.trainer import FRAME_MILLISECONDS, SPEEDS, Trainer
from gui.state.worker import duration, epoch_at, share_at


class Playhead(QObject):
    moved = Signal()
    batch_changed = Signal()

    def __init__(self, trainer: Trainer, parent: QObject) -> None:
        super().__init__(parent)
        self._trainer = trainer
        self.epoch: int | None = None  # None follows the end of each run
        self._run = trainer.shown
        self._past_end = (0, 0)  # an epoch at which the run ended, and the batches taken since
        self._replay = QTimer(
            self, interval=FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer
        )
        self._replay.timeout.connect(self._play_on)
        self._share = self._clock = 0.0
        trainer.changed.connect(self._follow_trainer)

    @property
    def is_replaying(self) -> bool:
        return self._replay.isActive()

    @property
    def length(self) -> int:
        run = self._trainer.shown
        return max(self._trainer.last_epoch, int(run.trace.epochs[-1])) if run else 0

    @property
    def batch(self) -> int:
        """How far Step has gone into the epoch after the run's last. Only epochs are recorded."""
        run, (epoch, batch) = self._trainer.shown, self._past_end
        return batch if run and run is self._run and run.position.epoch == epoch else 0

    def step(self) -> None:
        """One update: a batch where there are batches, and otherwise an epoch."""
        self._trainer.step(self._take_batch)

    def load(self, epoch: int | None) -> None:
        self._replay.stop()
        if self._run is not self._trainer.shown:
            self._past_end = (0, 0)
        self._run, self.epoch = self._trainer.shown, epoch

    def go_to(self, epoch: int | None) -> None:
        self._trainer.pause()
        self._replay.stop()
        self._set(epoch)

    def nudge(self, steps: int) -> None:
        """Move by so many kept epochs, or by batches while part of the way through an epoch."""
        if self.batch and steps < 0:
            self._past_end = (self._past_end[0], max(self.batch + steps, 0))
            self.batch_changed.emit()
        elif self.batch:
            self.step()
        elif run := self._trainer.shown:
            self._trainer.pause()
            at = min(max(run.trace.index_of(self.epoch) + steps, 0), len(run.trace.epochs) - 1)
            self.go_to(int(run.trace.epochs[at]))

    def toggle_replay(self) -> None:
        if self.is_replaying:
            self.go_to(self.epoch)
        elif self._trainer.shown:
            self._trainer.pause()
            self._share, self._clock = share_at(self.epoch or 0, self.length), time.perf_counter()
            self._replay.start()
            self._set(self.epoch or 0)

    def _take_batch(self, run: Run, problem: Problem) -> bool:
        """False when the next update ends the epoch, which the run itself must then make."""
        updates, done = updates_after(run, problem, run.position.epoch), self.batch
        if updates is None or done + 1 >= updates.batch_count or done >= updates.count:
            return False
        self.load(None)
        self._past_end = (run.position.epoch, done + 1)
        return True

    def _set(self, epoch: int | None) -> None:
        run = self._trainer.shown
        if self.batch:
            self._past_end = (0, 0)
            self.batch_changed.emit()
        if run is None or epoch is None or epoch >= run.trace.epochs[-1]:
            self.epoch = None
            self._replay.stop()
        else:
            self.epoch = int(run.trace.epochs[run.trace.index_of(epoch)])
        self.moved.emit()

    def _play_on(self) -> None:
        now, seconds = time.perf_counter(), SPEEDS[self._trainer.speed] or SPEEDS["watch"]
        self._share += (now - self._clock) / duration(seconds, self.length + 1)
        self._clock = now
        self._set(int(epoch_at(self._share, self.length)))

    def _follow_trainer(self) -> None:
        if self._trainer.is_running or self._trainer.shown is not self._run:
            self.load(None)
