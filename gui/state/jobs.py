"""Work that can be too slow for the GUI thread."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from core.errors import Cancelled, Progress, UserError
from core.i18n import tr

PATIENCE = 0.025  # the seconds for which a frame is held back, so that quick jobs are in it
_MOST_THREADS = 64  # Dropped jobs keep theirs until they notice.


@dataclass
class Gauge:
    """All that a job's thread shares with the window, so that it never frees a Qt object."""

    share: float = 0.0
    is_cancelled: bool = False

    def report(self, share: float) -> None:
        self.share = share
        if self.is_cancelled:
            raise Cancelled


@dataclass(frozen=True, eq=False)
class Job:
    future: Future[Any]
    gauge: Gauge
    done: Callable[[Any], object]
    failed: Callable[[str], object]
    cancelled: Callable[[], object]
    label: str
    must_finish: bool


class Jobs(QObject):
    """At most one job of each name counts: a late result never overwrites a newer one.

    A job answers once, on the GUI thread, and never before `start` has returned.
    """

    changed = Signal()  # the jobs that have a label
    failed = Signal(str)
    _ended = Signal()
    _awaiting = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "job")
        self._latest: dict[str, Job] = {}
        self._dropped: list[Future[Any]] = []
        self._waiters: list[tuple[Callable[[], bool], Callable[[], object]]] = []
        self._awaited: set[str] = set()
        self._look_again = QTimer(self, interval=50)  # Nothing signals that a dialog has closed.
        self._look_again.timeout.connect(self._collect)
        self._ended.connect(self._collect, Qt.ConnectionType.QueuedConnection)
        self._awaiting.connect(self.catch_up, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        name: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object] = lambda _result: None,
        *,
        label: str = "",
        failed: Callable[[str], object] | None = None,
        cancelled: Callable[[], object] | None = None,
        must_finish: bool = False,
        awaited: bool = False,
    ) -> None:
        """A job with a `label` shows its progress and can be cancelled.

        Without `cancelled`, that counts as a failure. An `awaited` job that is quick answers before
        the next repaint, which spares every caller from guessing how long its work will take.
        """
        self.drop(name)
        gauge = Gauge()
        future = self._threads.submit(work, gauge.report)
        failed = failed or self.failed.emit
        cancelled = cancelled or partial(failed, tr("Cancelled."))
        self._latest[name] = Job(future, gauge, done, failed, cancelled, label, must_finish)
        if awaited:
            self._awaited.add(name)
            self._awaiting.emit()
        future.add_done_callback(lambda _: self._ended.emit())
        if label:
            self.changed.emit()

    def catch_up(self) -> None:
        """Wait a moment for the awaited jobs, and for those that their answers start."""
        deadline = time.perf_counter() + PATIENCE
        while self._awaited and (seconds := deadline - time.perf_counter()) > 0:
            futures = [job.future for name, job in self._latest.items() if name in self._awaited]
            self._awaited.clear()
            wait(futures, seconds)
            self._deliver_finished()
        self._awaited.clear()

    def when(self, is_ready: Callable[[], bool], then: Callable[[], object]) -> None:
        """Call `then` now if all is ready, or else as soon as the end of a job makes it so."""
        if is_ready() and not QApplication.activeModalWidget():
            then()
        else:
            self._waiters.append((is_ready, then))
            self._look_again.start()

    def __contains__(self, name: str) -> bool:
        return name in self._latest

    @property
    def names(self) -> set[str]:
        return set(self._latest)

    @property
    def is_idle(self) -> bool:
        return not (self._latest or self._dropped or self._waiters)

    @property
    def is_writing(self) -> bool:
        """Whether a file that the user asked for is still on its way."""
        return any(job.must_finish and job.label for job in self._latest.values())

    @property
    def visible(self) -> Job | None:
        return next((job for job in reversed(self._latest.values()) if job.label), None)

    def drop(self, name: str) -> None:
        """Forget a job. One that must finish does so first, so that two never write one file."""
        if job := self._latest.get(name):
            if job.must_finish:
                self.finish(name)
            else:
                job.gauge.is_cancelled = True
                self._dropped.append(self._remove(name).future)

    def finish(self, name: str) -> None:
        """Wait here for a job, and deliver its result."""
        if job := self._latest.get(name):
            wait([job.future])
            self._deliver(self._remove(name))

    def cancel_visible(self) -> None:
        """The window does not wait for the thread to notice, unless it is writing a file."""
        if job := self.visible:
            job.gauge.is_cancelled = True
            if not job.must_finish:
                self.drop(next(name for name, one in self._latest.items() if one is job))
                job.cancelled()

    def shut_down(self) -> None:
        self._waiters.clear()
        while self._latest:
            self.drop(next(iter(self._latest)))
        self._threads.shutdown()
        self._dropped.clear()
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "job")  # A last repaint may want one.

    def _deliver_finished(self) -> None:
        """Any answer may start or end other jobs, so look afresh after each."""
        for name in list(self._latest):
            if name in self._latest and self._latest[name].future.done():
                self._deliver(self._remove(name))

    def _collect(self) -> None:
        self._dropped = [future for future in self._dropped if not future.done()]
        self._deliver_finished()
        # Under a dialog, a waiter could replace the very project that the dialog asks about.
        while not QApplication.activeModalWidget() and (
            waiter := next((one for one in self._waiters if one[0]()), None)
        ):
            self._waiters.remove(waiter)
            waiter[1]()
        if not self._waiters:
            self._look_again.stop()

    def _remove(self, name: str) -> Job:
        job = self._latest.pop(name)
        if job.label:
            self.changed.emit()
        return job

    def _deliver(self, job: Job) -> None:
        error = job.future.exception()
        if error is None:
            job.done(job.future.result())
        elif isinstance(error, Cancelled):
            job.cancelled()
        elif isinstance(error, UserError):
            job.failed(str(error))
        elif isinstance(error, MemoryError):
            job.failed(tr("There is not enough memory for this."))
        else:
            job.failed(tr("Something unexpected went wrong."))  # so that nothing waits on it
            raise error
