"""The Export commands. Each takes the snapshot on screen and is written off the GUI thread."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from core.errors import UserError
from core.export.figure import render
from core.export.registry import EXPORTS, Export, Subject, check_target, export
from core.i18n import tr
from gui import dialogs, preferences
from gui.commands.actions import Command
from gui.export.dialog import COPY, SAVE
from gui.export.editing import edit_figure
from gui.state.notices import Notice
from gui.state.workspace import Workspace

_SHORTCUTS = {"figure": ("Ctrl+E",)}


class ExportCommands(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window

    def commands(self) -> list[Command]:
        return [
            Command(
                kind,
                one.title(),
                partial(self.export, kind),
                _SHORTCUTS.get(kind, ()),
                enabled=partial(self._is_possible, one),
            )
            for kind, one in EXPORTS.items()
        ]

    def figure(self, plot: str = "") -> None:
        self.export("figure", plot)

    def export(self, kind: str, plot: str = "") -> None:
        if (subject := self._subject()) is None:
            return
        if not EXPORTS[kind].draws_figure:
            self._save(kind, subject)
            return
        answer, figure = edit_figure(
            self._workspace, subject.snapshot, self._window, kind == "animation", plot
        )
        if answer == SAVE:
            self._save(kind, replace(subject, figure=figure))
        elif answer == COPY:
            self._workspace.jobs.start(
                "copy",
                lambda _: render(subject.snapshot, figure, "png"),
                self._copy,
                label=tr("Exporting…"),
            )

    def _is_possible(self, one: Export) -> bool:
        workspace, shown = self._workspace, self._workspace.trainer.shown
        if one.needs_answers and workspace.display.hide_answers:
            return False
        if one.needs_run:
            return shown is not None and workspace.is_current(shown)
        return workspace.analysis.plan is not None

    def _subject(self) -> Subject | None:
        workspace = self._workspace
        if not dialogs.wait_until(self._window, workspace.jobs, lambda: workspace.is_settled):
            return None
        workspace.trainer.pause()
        if (snapshot := workspace.still_snapshot()) is None:
            workspace.notices.complain(workspace.analysis.obstacle)
            return None
        return Subject(workspace.project(), snapshot)

    def _save(self, kind: str, subject: Subject) -> None:
        workspace = self._workspace
        if (path := self._choose_file(kind, subject.figure.name)) is None:
            return
        read_files = [
            workspace.own_file,
            *(one.version for one in subject.project.table.source.files),
        ]
        try:
            check_target(kind, path, [file.path for file in read_files if file])
        except UserError as error:
            workspace.notices.complain(str(error))
            return
        jobs, name = workspace.jobs, f"export {path}"
        if dialogs.wait_until(self._window, jobs, lambda: name not in jobs):
            saved = Notice(tr("Saved {path}.", path=path), "good")
            jobs.start(
                name,
                partial(export, kind, subject, path),
                lambda _: workspace.notices.announce(saved),
                label=tr("Exporting…"),
                must_finish=True,
            )

    def _choose_file(self, kind: str, figure_name: str) -> Path | None:
        """The format that this export was last saved in is offered first."""
        preference = "export/format" if kind == "figure" else f"export/{kind}_format"
        last = preferences.recall(preference, "")
        formats = dict(sorted(EXPORTS[kind].formats.items(), key=lambda entry: entry[0] != last))
        name = f"{self._workspace.title} {figure_name or EXPORTS[kind].file_name()}"
        if path := dialogs.file_to_save(self._window, tr("Export"), name, formats):
            preferences.remember(preference, path.suffix.lower())
        return path

    def _copy(self, picture: bytes) -> None:
        QGuiApplication.clipboard().setImage(QImage.fromData(picture))
        self._workspace.notices.announce(Notice(tr("The figure is on the clipboard."), "good"))
