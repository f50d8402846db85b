"""A copy of unsaved work, kept on disk so that a crash does not lose it."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from core.i18n import tr
from core.project import SUFFIX
from core.project.archive import save_project
from gui import preferences
from gui.state.workspace import Workspace


def _lock(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Only the death of its process frees it, however old it is.
    return lock


class Recovery(QObject):
    """Each window has its own copy and holds a lock on it. One with no live lock is an orphan."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.path = preferences.folder() / "recovery" / f"{os.urandom(8).hex()}{SUFFIX}"
        self._lock = _lock(self.path)
        self._written: object = None
        self._has_complained = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)
        workspace.changed.connect(self._schedule)
        self._orphans = {}
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.tryLock(0)
            for path in sorted(self.path.parent.glob(f"*{SUFFIX}"), key=os.path.getmtime):
                if (lock := _lock(path)).tryLock(0):
                    self._orphans[path] = lock
            for path in self.path.parent.glob("*.lock"):
                if (lock := _lock(path)).tryLock(0):  # left by a crash with nothing unsaved
                    lock.unlock()

    @property
    def orphan(self) -> Path | None:
        """The newest work that a crash left behind."""
        return next(reversed(self._orphans), None)

    def adopt(self, orphan: Path) -> None:
        """Make it this window's copy, so that it is never without one."""
        self._workspace.jobs.finish("autosave")
        with suppress(OSError):
            orphan.replace(self.path)
        self._orphans.pop(orphan).unlock()

    def discard(self, orphan: Path) -> None:
        _remove(orphan)
        self._orphans.pop(orphan).unlock()

    def close(self) -> None:
        """After the workspace has shut down. Orphans that got no answer are offered again."""
        self._timer.stop()
        _remove(self.path)
        for lock in (self._lock, *self._orphans.values()):
            lock.unlock()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            table = self._workspace.document.table
            self._timer.start(min(30_000, 700 + table.row_count * len(table.columns) // 1_000))

    def _write(self) -> None:
        workspace = self._workspace
        if "autosave" in workspace.jobs:
            self._schedule()
        elif not workspace.is_modified:
            self._written = None
            if self.path.exists():  # Even deleting a large one takes a while.
                workspace.jobs.start("autosave", lambda _: _remove(self.path), must_finish=True)
        elif (state := (workspace.document.table, workspace.fingerprint())) != self._written:
            self._written = state
            work = partial(save_project, workspace.project(), self.path)
            workspace.jobs.start("autosave", work, failed=self._fail)

    def _fail(self, reason: str) -> None:
        self._written = None
        if not self._has_complained:
            self._has_complained = True
            self._workspace.notices.complain(
                tr("Unsaved work is not protected from a crash. {reason}", reason=reason)
            )


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
