"""The real window with a stopwatch on it."""

import json
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest

from benchmarks.common import STALL
from gui import dialogs
from gui.app import start


class Training(NamedTuple):
    epochs_a_second: float
    frames_a_second: float
    longest_stall: float


class Stage:
    def __init__(self) -> None:
        self.app, self.window = start(None)
        self.workspace = self.window.workspace
        self.figures: dict[str, float] = {}
        self.next_file = Path()
        vars(dialogs).update(
            ask=lambda *_: dialogs.Answer.Discard, file_to_save=lambda *_: self.next_file
        )
        # A user scrolls while waiting, and painting the table is what a busy job hinders most.
        self._fidget = QTimer(interval=100)
        self._fidget.timeout.connect(lambda: self.window.central.data.editor.viewport().update())
        self._pulse = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._beat)
        self._beats: list[float] = []
        # Qt puts timers off while it has other events, though it takes input between them.
        self.app.eventDispatcher().awake.connect(lambda: self._beats.append(time.perf_counter()))
        self._loop = QEventLoop()
        self._until: Callable[[], bool] = lambda: False
        QTest.qWaitForWindowExposed(self.window)
        self.settle()

    def spin(self, until: Callable[[], bool]) -> float:
        """Run the event loop as the app does. Returns the longest gap between its turns."""
        first, self._until = len(self._beats), until
        self._beats.append(time.perf_counter())
        self._pulse.start()
        self._fidget.start()
        self._loop.exec()
        self._until = lambda: False
        self._fidget.stop()
        return float(np.diff(self._beats[first:]).max())

    def settle(self) -> None:
        """Wait until all is worked out and painted."""
        calm_turns = 0
        while calm_turns < 3:
            self.app.processEvents()
            self._beats.append(time.perf_counter())
            calm_turns += 1
            if not self._is_calm():
                self.spin(self._is_calm)
                calm_turns = 0

    def time(
        self,
        name: str,
        act: Callable[[], object],
        repeats: int = 1,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Note the median time, and the longest stall. `then` follows each repeat, untimed."""
        times, stalls = [], []
        for _ in range(repeats):
            self._pulse.start()
            self._beats = [time.perf_counter()]
            act()
            self.settle()
            times.append(self._beats[-1] - self._beats[0])
            stalls.append(float(np.diff(self._beats).max()))
            then()
            self.settle()
        self.figures[name], self.figures[STALL + name] = statistics.median(times), max(stalls)

    def train(self, epochs: int) -> Training:
        """At full speed, for so many epochs or ten seconds. The run goes on afterwards."""
        trainer, canvas = self.workspace.trainer, self.window.central.pages["fit"].canvas
        trainer.set_speed("fastest")
        self.window.central.controls.iterations.setValue(10_000_000)
        self.settle()
        scene, frames = canvas.shown, 0

        def note_frame() -> bool:
            nonlocal scene, frames
            if canvas.shown is not scene:
                scene, frames = canvas.shown, frames + 1
            return trainer.latest_epoch >= epochs or time.perf_counter() > begin + 10

        self.choose("train")
        begin = time.perf_counter()
        stall = self.spin(note_frame)
        elapsed = time.perf_counter() - begin
        return Training(trainer.latest_epoch / elapsed, frames / elapsed, stall)

    def go_through(self, *parts: Callable[[], object]) -> None:
        """Print the figures of all the parts, and end the process."""
        for part in parts:
            part()
            notice = self.workspace.notices.current
            assert notice.role != "bad", notice.text
        print(json.dumps(self.figures), flush=True)
        os._exit(0)

    def choose(self, command: str, file: Path | None = None) -> None:
        self.next_file = file or self.next_file
        self.window.commands.by_key[command].trigger()

    def _is_calm(self) -> bool:
        jobs = self.workspace.jobs
        return not self.workspace.trainer.is_running and jobs.names <= {"autosave"}

    def _beat(self) -> None:
        self._beats.append(time.perf_counter())
        if self._until():
            self._loop.quit()
