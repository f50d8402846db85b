"""Saving, and the questions that come before any work or any file is replaced."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from core.errors import Progress
from core.files import FileVersion, same_file
from core.formatting import quoted
from core.i18n import tr
from core.project import SUFFIX
from core.project.archive import save_project
from core.project.history import stamp
from core.table.source import SourceFile
from core.table.writer import write_table
from gui import dialogs, preferences
from gui.dialogs import Answer
from gui.state.notices import Notice
from gui.state.workspace import Workspace


class SaveCommands(QObject):
    def __init__(
        self, workspace: Workspace, window: QWidget, finish_typing: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self._finish_typing = finish_typing

    def come_to_rest(self) -> bool:
        """Wait until the table has every edit, and no save is under way."""
        jobs, document = self._workspace.jobs, self._workspace.document
        self._finish_typing()
        return dialogs.wait_until(
            self._window, jobs, lambda: not document.is_busy and "save" not in jobs
        )

    def offer_to_save(self) -> Literal["safe", "discarded", "cancelled"]:
        if not self.come_to_rest():
            return "cancelled"
        if not self._workspace.is_modified:
            return "safe"
        question = tr("Save the changes to {name}?", name=quoted(self._workspace.title))
        answer = dialogs.ask(
            self._window, question, Answer.Save | Answer.Discard | Answer.Cancel, Answer.Save
        )
        if answer == Answer.Discard:
            return "discarded"
        if answer == Answer.Save:
            self.save()
            if self.come_to_rest() and not self._workspace.is_modified:
                return "safe"
        return "cancelled"

    def if_work_is_safe(self, then: Callable[[], object]) -> None:
        """Call `then` once the work is saved, or the user has let it go."""
        if self.offer_to_save() != "cancelled":
            then()

    def save(self) -> None:
        """Only ever to the project's own file, never to the one that the table came from."""
        if not self.come_to_rest():
            return
        own_file = self._workspace.own_file
        if own_file is None:
            self.save_as()
        elif own_file.has_changed():
            self._settle_conflict(own_file.path)
        else:
            self._write_project(own_file.path)

    def save_as(self) -> None:
        if not self.come_to_rest():
            return
        kinds, title = {SUFFIX: tr("SlopeLab project")}, self._workspace.title
        if path := dialogs.file_to_save(self._window, tr("Save project"), title, kinds):
            self._write_project(path)

    def save_data(self) -> None:
        """Only the cells are written, so the project counts as no more saved than before."""
        if not self.come_to_rest():
            return
        workspace, file = self._workspace, self._workspace.document.table.source.file
        source = file.path if file else None
        name = tr("{name} (edited)", name=workspace.title) if source else workspace.title
        kinds = dialogs.table_kinds()
        path = dialogs.file_to_save(self._window, tr("Save data"), name, kinds, source)
        if path is None:
            return
        table = workspace.document.table

        def done(_: None) -> None:
            if same_file(path, source) and workspace.document.table is table:
                # The source now has every step and correction in it, and needs no options.
                as_saved = table.as_read_from(SourceFile(FileVersion.of(path)))
                workspace.document.change(
                    tr("Save data"), lambda project: project.with_table(as_saved)
                )
            shown = workspace.document.table
            text = tr("Saved {path}.", path=path)
            if not table.included.all():
                text += " " + tr("It has every row; only a project remembers which are unticked.")
            saved = Notice(text, "good", holds=lambda: workspace.document.table is shown)
            workspace.notices.announce(saved)

        workspace.jobs.start(
            "save", partial(write_table, table, path), done, label=tr("Saving…"), must_finish=True
        )

    def _settle_conflict(self, path: Path) -> None:
        question = tr(
            "{name} has been changed by another window or program since it was opened here. "
            "Replacing it loses those changes.",
            name=path.name,
        )
        names = {Answer.Save: tr("Save under another name…"), Answer.Yes: tr("Replace")}
        answers = Answer.Save | Answer.Yes | Answer.Cancel
        answer = dialogs.ask(self._window, question, answers, Answer.Save, names)
        if answer == Answer.Save:
            self.save_as()
        elif answer == Answer.Yes:
            self._write_project(path)

    def _write_project(self, path: Path) -> None:
        workspace = self._workspace
        workspace.trainer.pause()
        project = replace(workspace.project(), title=path.stem)
        saved_stamp = stamp(project, is_exploring=False)

        def write(progress: Progress) -> FileVersion:
            save_project(project, path, progress)
            return FileVersion.of(path)

        def done(file: FileVersion) -> None:
            workspace.note_saved_as(file, saved_stamp)
            text = tr("Saved {path}.", path=path)
            saved = Notice(text, "good", holds=lambda: not workspace.is_modified)
            workspace.notices.announce(saved)
            preferences.add_recent_file(path)

        workspace.jobs.start(
            "save", write, done, label=tr("Saving…"), must_finish=True, awaited=True
        )
