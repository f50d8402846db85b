"""Work that is too slow for the GUI thread."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from core.errors import Cancelled, Progress, UserError
from core.i18n import tr


class Job(QThread):
    def __init__(
        self,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[str], object],
        label: str,
        must_finish: bool,
    ) -> None:
        super().__init__()
        self.work, self.done, self.failed = work, done, failed
        self.label, self.must_finish = label, must_finish
        self.share = 0.0
        self.is_cancelled = False
        self.result: Any = None
        self.error: BaseException | None = None

    def run(self) -> None:
        try:
            self.result = self.work(self._progress)
        except BaseException as error:  # It is reported from the GUI thread.
            self.error = error

    def _progress(self, share: float) -> None:
        self.share = share
        if self.is_cancelled:
            raise Cancelled


class Jobs(QObject):
    """At most one job of each name counts: a late result never overwrites a newer one."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._latest: dict[str, Job] = {}
        self._alive: list[Job] = []

    def start(
        self,
        name: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object] = lambda _result: None,
        *,
        label: str = "",
        failed: Callable[[str], object] | None = None,
        must_finish: bool = False,
    ) -> None:
        """A job with a `label` shows its progress and can be cancelled, which `failed` is told."""
        self.drop(name)
        job = Job(work, done, failed or self.failed.emit, label, must_finish)
        job.finished.connect(self._collect)
        self._latest[name] = job
        self._alive.append(job)
        job.start()
        self.changed.emit()

    def __contains__(self, name: str) -> bool:
        return name in self._latest

    @property
    def is_idle(self) -> bool:
        return not self._alive

    @property
    def visible(self) -> Job | None:
        return next((job for job in reversed(self._latest.values()) if job.label), None)

    def drop(self, name: str) -> None:
        """Forget a job. One that must finish does so first, so that two never write one file."""
        if job := self._latest.get(name):
            if job.must_finish:
                self.finish(name)
            else:
                job.is_cancelled = True
                del self._latest[name]

    def finish(self, name: str) -> None:
        """Wait here for a job, and deliver its result."""
        if job := self._latest.get(name):
            job.wait()
            self._deliver(job)

    def cancel_visible(self) -> None:
        if job := self.visible:
            job.is_cancelled = True

    def shut_down(self) -> None:
        while self._latest:
            self.drop(next(iter(self._latest)))
        for job in self._alive:
            job.wait()
        self._alive.clear()

    def _collect(self) -> None:
        if (job := self.sender()) in self._alive:
            assert isinstance(job, Job)
            job.wait()
            self._deliver(job)

    def _deliver(self, job: Job) -> None:
        self._alive.remove(job)
        names = [name for name, latest in self._latest.items() if latest is job]
        if not names:
            return
        del self._latest[names[0]]
        self.changed.emit()
        is_abandoned = job.is_cancelled and not job.must_finish
        if isinstance(job.error, Cancelled) or is_abandoned:
            job.failed(tr("Cancelled."))
        elif job.error is None:
            job.done(job.result)
        elif isinstance(job.error, UserError):
            job.failed(str(job.error))
        elif isinstance(job.error, MemoryError):
            job.failed(tr("There is not enough memory for this."))
        else:
            raise job.error
