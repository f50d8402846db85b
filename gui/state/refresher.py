"""Keeping a view up to date with something that can be slow to work out."""

from collections.abc import Callable
from functools import partial
from typing import Any

import shiboken6
from PySide6.QtCore import QObject

from core.errors import Progress, UserError, no_progress
from gui.state.jobs import Jobs

Work = Callable[[], Any]


class Refresher(QObject):
    """Runs one job at a time, and one more if the state has moved on meanwhile.

    Starting afresh at each change would show nothing for as long as a drag lasts.
    """

    def __init__(
        self,
        jobs: Jobs,
        view: QObject,
        prepare: Callable[[], Work | None],
        show: Callable[[Any], object],
        fail: Callable[[str], object] | None = None,
    ) -> None:
        """`prepare` reads the state on the GUI thread, and gives None if no job is needed."""
        super().__init__(view)
        self._jobs, self._prepare = jobs, prepare
        self._show, self._fail = show, fail or jobs.failed.emit
        self._name = f"refresh {id(self)}"
        self._is_behind = False
        self._progress: Progress = no_progress

    @property
    def is_busy(self) -> bool:
        return self._name in self._jobs

    def refresh(self) -> None:
        self._is_behind = self.is_busy
        if self._is_behind:
            return
        try:
            work = self._prepare()
        except UserError as error:
            self._fail(str(error))
            return
        if work:
            done, failed = (partial(self._deliver, tell) for tell in (self._show, self._fail))
            self._jobs.start(
                self._name, partial(self._run, work), done, failed=failed, awaited=True
            )

    def report(self, share: float) -> None:
        """For long work to call now and then. It raises `Cancelled` once the job is dropped."""
        self._progress(share)

    def drop(self) -> None:
        self._jobs.drop(self._name)

    def _run(self, work: Work, progress: Progress) -> Any:
        self._progress = progress
        return work()

    def _deliver(self, tell: Callable[[Any], object], result: Any) -> None:
        if shiboken6.isValid(self):  # A change of theme deletes the views.
            tell(result)
            if self._is_behind:
                self.refresh()
