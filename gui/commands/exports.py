"""The Export menu. Each export takes the moment on screen and is written off the GUI thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from core.errors import Progress
from core.export.animation import save_animation
from core.export.data_exports import fitted_table, history_table
from core.export.figure import render, save_figure
from core.export.report import save_report
from core.export.script import save_script
from core.i18n import tr
from core.snapshot import Snapshot
from core.table.writer import write_table
from gui import dialogs, preferences
from gui.export_dialog import COPY, SAVE, ExportDialog
from gui.state.notices import Notice
from gui.state.workspace import Workspace


class ExportCommands(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window

    def figure(self, kind: str | None = None) -> None:
        if (snapshot := self._snapshot()) is None:
            return
        dialog = ExportDialog(self._workspace, snapshot, kind, self._window)
        answer, page = dialog.exec(), dialog.page()
        dialog.deleteLater()
        if answer == COPY:
            self._workspace.jobs.start(
                "copy", lambda _: render(snapshot, page, "png"), self._copy, label=tr("Exporting…")
            )
        elif answer == SAVE:
            last = preferences.recall("export/format", ".png")
            kinds = {s: s[1:].upper() for s in sorted((".png", ".svg", ".pdf"), key=last.__ne__)}
            if path := self._export(
                tr("figure"), kinds, lambda _, to, __: save_figure(snapshot, page, to)
            ):
                preferences.remember("export/format", path.suffix.lower())

    def report(self) -> None:
        title, notes = self._workspace.title, self._workspace.document.table.origin.notes
        self._export(
            tr("report"),
            {".html": "HTML"},
            lambda snapshot, path, progress: save_report(snapshot, title, notes, path, progress),
        )

    def animation(self) -> None:
        self._export(tr("descent"), {".gif": "GIF"}, save_animation)

    def script(self) -> None:
        self._export(
            tr("descent"),
            {".py": "Python"},
            lambda snapshot, path, progress: save_script(
                snapshot.problem, snapshot.run, path, progress
            ),
        )

    def history(self) -> None:
        self._export(
            tr("history"),
            dialogs.table_kinds(),
            lambda snapshot, path, progress: write_table(
                history_table(snapshot.run), path, progress
            ),
        )

    def fitted(self) -> None:
        self._export(
            tr("fitted"),
            dialogs.table_kinds(),
            lambda snapshot, path, progress: write_table(
                fitted_table(snapshot.problem), path, progress
            ),
        )

    def _snapshot(self) -> Snapshot | None:
        workspace = self._workspace
        if not dialogs.wait_until(self._window, workspace.jobs, lambda: workspace.is_settled):
            return None
        workspace.trainer.pause()
        if (snapshot := workspace.still_snapshot()) is None:
            workspace.notices.complain(workspace.analysis.obstacle)
        return snapshot

    def _export(
        self, what: str, kinds: dict[str, str], write: Callable[[Snapshot, Path, Progress], None]
    ) -> Path | None:
        workspace = self._workspace
        if (snapshot := self._snapshot()) is None:
            return None
        path = dialogs.file_to_save(self._window, tr("Export"), f"{workspace.title} {what}", kinds)
        jobs, name = workspace.jobs, f"export {path}"
        if path and dialogs.wait_until(self._window, jobs, lambda: name not in jobs):
            saved = Notice(tr("Saved {path}.", path=path), "good")
            jobs.start(
                name,
                partial(write, snapshot, path),
                lambda _: workspace.notices.announce(saved),
                label=tr("Exporting…"),
                must_finish=True,
            )
        return path

    def _copy(self, picture: bytes) -> None:
        QGuiApplication.clipboard().setImage(QImage.fromData(picture))
        self._workspace.notices.announce(Notice(tr("The figure is on the clipboard."), "good"))
