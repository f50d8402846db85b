"""Keeping the window's last state on disk, so that neither quitting nor a crash loses it."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from core.errors import UserError
from core.i18n import tr
from core.project import SUFFIX, Project
from core.session import Session, describe_session, save_session
from gui import preferences
from gui.state.workspace import Workspace


def _lock(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Only the death of its process frees it, however old it is.
    return lock


class Recovery(QObject):
    """Each window has its own file and holds a lock on it. One with no live lock is a leftover."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.path = preferences.folder() / "recovery" / f"{os.urandom(8).hex()}{SUFFIX}"
        self._lock = _lock(self.path)
        self._has_complained = self._is_closed = False
        self._is_adopted = False  # Then it is the user's work, even if it is not touched again.
        self._has_moved_on = False  # to another project, so that the last one is of no interest
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write_later)
        workspace.changed.connect(self._schedule)
        workspace.document.loaded.connect(self._start_afresh)
        self._leftovers: dict[Path, QLockFile] = {}
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.tryLock(0)
            _sweep(self.path.parent)
            for path in sorted(self.path.parent.glob(f"*{SUFFIX}"), key=os.path.getmtime):
                if (lock := _lock(path)).tryLock(0):
                    self._leftovers[path] = lock

    @property
    def leftover(self) -> Path | None:
        """What to offer: unsaved work before any other, and the newest first."""
        newest_first = list(reversed(self._leftovers))
        unsaved = [path for path in newest_first if _is_unsaved(path)]
        is_passed_over = unsaved or self._has_moved_on or self.last_project
        return next(iter(unsaved if is_passed_over else newest_first), None)

    @property
    def last_project(self) -> Path | None:
        """The project that the last window closed on, if all of it was saved."""
        path = Path(preferences.recall("last_project", ""))
        return path if not self._has_moved_on and os.path.isfile(path) else None  # noqa: PTH113

    def forget_last_project(self) -> None:
        preferences.forget("last_project")

    def adopt(self, leftover: Path) -> None:
        """Make it this window's file, so that the work is never without one."""
        self._workspace.jobs.finish("autosave")
        with suppress(OSError):
            leftover.replace(self.path)
            self.path.chmod(0o600)
        self._is_adopted = True
        self._leftovers.pop(leftover).unlock()

    def leave_for_later(self, leftover: Path) -> None:
        self._leftovers.pop(leftover).unlock()

    def discard(self, leftover: Path) -> None:
        _remove(leftover)
        self.leave_for_later(leftover)

    def write_now(self) -> None:
        """For when the process may not live to see another turn."""
        self._workspace.jobs.finish("autosave")
        if self._is_closed:
            return
        if packed := self._packed():
            with suppress(UserError):  # No one is left to tell, and the earlier copy stays.
                save_session(*packed, self.path)
            self.forget_last_project()
        else:
            _remove(self.path)
            if own_file := self._workspace.own_file:
                preferences.remember("last_project", own_file.name)

    def close(self, *, keep: bool) -> None:
        """After the workspace has shut down. Unsaved work that got no answer is offered again."""
        if self._is_closed:
            return
        if not keep:
            _remove(self.path)
        self._is_closed = True
        self._timer.stop()
        is_last_state = keep and (self.path.exists() or self._workspace.own_file)
        for leftover, lock in self._leftovers.items():
            if is_last_state and not _is_unsaved(leftover):
                _remove(leftover)
            lock.unlock()
        self._lock.unlock()

    def _packed(self) -> tuple[Project, Session] | None:
        """None for a project that is saved, or an example that is as it came."""
        workspace = self._workspace
        is_worth_keeping = workspace.is_touched or self._is_adopted or not workspace.is_exploring
        if not (workspace.is_modified or (is_worth_keeping and workspace.own_file is None)):
            return None
        session = Session(
            workspace.title, workspace.own_file, workspace.is_modified, workspace.is_exploring
        )
        return workspace.project(), session

    def _schedule(self) -> None:
        if self._workspace.own_file and not self._workspace.is_modified:
            self._hurry()  # Once it is saved, the copy is to go.
        elif not self._timer.isActive():
            table = self._workspace.document.table
            self._timer.start(min(30_000, 700 + table.row_count * len(table.columns) // 1_000))

    def _start_afresh(self) -> None:
        self._has_moved_on, self._is_adopted = True, False
        self._hurry()  # The user may have discarded what the file holds.

    def _hurry(self) -> None:
        self._timer.start(50)

    def _write_later(self) -> None:
        jobs = self._workspace.jobs
        if self._is_closed:
            return
        if "autosave" in jobs:
            self._hurry()
            return
        if packed := self._packed():
            jobs.start("autosave", partial(save_session, *packed, self.path), failed=self._fail)
        elif self.path.exists():  # Even deleting a large one takes a while.
            jobs.start("autosave", lambda _: _remove(self.path), must_finish=True)

    def _fail(self, reason: str) -> None:
        if self._workspace.is_modified and not self._has_complained:
            self._has_complained = True
            self._workspace.notices.complain(
                tr("Unsaved work is not protected from a crash. {reason}", reason=reason)
            )


def _is_unsaved(path: Path) -> bool:
    return describe_session(path).is_unsaved


def _sweep(folder: Path) -> None:
    """Remove the locks and the half-written files of windows that were killed."""
    half_written = list(folder.glob(".slopelab-*.tmp"))
    living = []
    for path in folder.glob("*.lock"):
        if (lock := _lock(path)).tryLock(0):
            lock.unlock()
        else:
            living.append(path.stem)
    for path in half_written:
        if not any(name in path.name for name in living):
            _remove(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
