"""The commands on the table's source: reloading and joining. Each is one undo step."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from core.errors import Progress, UserError
from core.files import FileVersion
from core.i18n import tr
from core.importing.table_file import SUFFIXES
from core.project import Project
from core.reloading.steps import files_needed, read_again, reloaded
from core.table.source import SourceFile
from core.table.table import Table
from gui import dialogs
from gui.state.document import TableWork
from gui.state.notices import Notice
from gui.state.workspace import Workspace
from gui.table.import_dialog import ImportDialog
from gui.table.join_dialog import JoinDialog


class SourceCommands(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._document, self._window = workspace, workspace.document, window
        self._mentioned: set[FileVersion] = set()  # the changes of a file that were told already
        workspace.document.loaded.connect(self._mentioned.clear)

    @property
    def file(self) -> SourceFile | None:
        return self._document.table.source.file

    def reload(self, moved: dict[Path, FileVersion] | None = None, **options: Any) -> None:
        """With some files `moved` to other places, and some `ReadOptions` changed."""
        if self.file is None:
            return
        paths = (file.path for file in files_needed(self._document.table))
        if lost := next(
            (one for one in paths if one not in (moved or {}) and not one.is_file()), None
        ):
            text = tr("{name} is no longer in {folder}.", name=lost.name, folder=lost.parent)
            find = (tr("Find it…"), partial(self._find, lost, moved or {}))
            self._workspace.notices.announce(Notice(text, "bad", (find,)))
            return

        def work(table: Table, progress: Progress) -> Table:
            table = replace(table, source=table.source.with_versions(moved or {}))
            if (file := table.source.file) is None:  # An undo that was waiting has cut it loose.
                return table
            file = replace(file, options=replace(file.options, **options))
            return reloaded(table, read_again(file, progress), progress)

        self._reload_by(work)

    def reload_from_another(self) -> None:
        if not (path := dialogs.file_to_open(self._window, SUFFIXES)):
            return
        if self.file:
            self.reload({self.file.path: FileVersion.of(path)})
        else:
            file = SourceFile(FileVersion.of(path))
            self._reload_by(lambda table, progress: reloaded(table, read_again(file, progress)))

    def choose_options(self) -> None:
        if file := self.file:
            dialog = ImportDialog(file.path, file.options, self._workspace.jobs, self._window)
            if fresh := dialog.chosen_table():
                self._reload_by(lambda table, progress: reloaded(table, fresh, progress))

    def forget(self) -> None:
        """For handing a project on: it then holds nothing but what the table shows."""
        text = tr("The project no longer knows its source, or what corrected cells were before.")
        done = partial(self._workspace.offer_undo, text)
        self._document.replace_table(
            tr("Forget the source"), lambda table, _: table.without_source(), done
        )

    def join(self) -> None:
        jobs = self._workspace.jobs
        if not dialogs.wait_until(self._window, jobs, lambda: not self._document.is_busy):
            return
        has_sheets = self.file and self.file.sheet and self.file.path.is_file()
        path = (
            self.file.path
            if self.file and has_sheets
            else dialogs.file_to_open(self._window, SUFFIXES)
        )
        if path and (
            join := JoinDialog(path, self._document.table, jobs, self._window).chosen_join()
        ):
            self._document.edit(tr("Join"), join, self._show_joined)

    def look_for_changes(self) -> None:
        """Say, once for each change, that another program has saved a file of the source."""
        for file in files_needed(self._document.table) if self.file else ():
            is_watched = file.version.modified is not None
            if (
                is_watched
                and file.version.has_changed()
                and file.version.now() not in self._mentioned
            ):
                self._mentioned.add(file.version.now())
                text = tr("{name} has changed since it was read.", name=file.path.name)
                self._workspace.notices.announce(
                    Notice(text, "warning", ((tr("Reload"), self.reload),))
                )
                return

    def _find(self, lost: Path, moved: dict[Path, FileVersion]) -> None:
        if path := dialogs.file_to_open(self._window, SUFFIXES):
            self.reload(moved | {lost: FileVersion.of(path)})

    def _reload_by(self, work: TableWork) -> None:
        model = self._workspace.analysis.spec

        def from_a_file(project: Project) -> Project:
            return replace(project, made_up=None)

        def tell() -> None:
            origin = self._document.table.origin
            lost = list(filter(None, [self._workspace.change_of_model(model), *origin.not_carried]))
            head = tr("Reloaded from {file}.", file=self.file.title if self.file else "")
            lines = [head, *lost, *origin.changes, *origin.left_out]
            account = "\n".join(lines)
            more = (tr("Details…"), partial(dialogs.tell, self._window, account))
            self._workspace.offer_undo(
                " ".join(lines), "warning" if lost else "", more, details=account
            )

        def all_or_nothing(table: Table, progress: Progress) -> Table:
            try:
                return work(table, progress)
            except UserError as error:
                raise UserError(tr("Nothing was reloaded. {reason}", reason=error)) from error

        self._document.replace_table(tr("Reload"), all_or_nothing, tell, from_a_file)

    def _show_joined(self) -> None:
        table = self._document.table
        self._document.cell_wanted.emit(0, len(table.columns) - 1)
        self._workspace.offer_undo(table.origin.notes[-1])
