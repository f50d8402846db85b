"""New, Open and the examples. Nothing replaces unsaved work without asking."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from core.errors import Progress
from core.examples import blank_project, examples
from core.files import FileVersion
from core.i18n import tr
from core.importing.reader import read_table
from core.importing.table_file import SUFFIXES
from core.model.first_choice import complete, guess_note
from core.model.spec import Spec
from core.model.usable import unused_note, usable_rows
from core.project import SUFFIX, Project, is_project
from core.project.archive import load_project
from core.project.history import stamp
from core.session import Restored, restore_session
from core.table.source import ReadOptions
from core.table.table import Table
from gui import dialogs, preferences
from gui.commands.saving import SaveCommands
from gui.commands.source import SourceCommands
from gui.state.notices import Notice
from gui.state.workspace import Workspace
from gui.table.import_dialog import ImportDialog

T = TypeVar("T")


class FileCommands(QObject):
    def __init__(
        self, workspace: Workspace, window: QWidget, finish_typing: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self.saving = SaveCommands(workspace, window, finish_typing)
        self.source = SourceCommands(workspace, window)
        self._workspace, self._window = workspace, window
        self._notices = workspace.notices
        self._wanted = object()  # stands for the latest choice of what to open

    def new(self) -> None:
        hint = Notice(tr("Type in the table, or paste one from a spreadsheet."))
        self.saving.if_work_is_safe(
            lambda: self.show(self._in_this_layout(blank_project()), hint, is_exploring=True)
        )

    def open_example(self, key: str) -> None:
        example = examples()[key]
        self.saving.if_work_is_safe(
            lambda: self.show(example.project(), self.hint_for(key), is_exploring=True, example=key)
        )

    def choose_and_open(self) -> None:
        if path := dialogs.file_to_open(self._window, (SUFFIX, *SUFFIXES)):
            self.open(path)

    def open(self, path: Path) -> None:
        path = path.absolute()

        def load(progress: Progress) -> tuple[FileVersion, Project]:
            return FileVersion.of(path), load_project(path, progress)

        def read(progress: Progress) -> Table:
            table = read_table(path, None, progress).table
            usable_rows(table, complete(Spec(), table))  # Read their numbers here, as a job.
            return table

        def fail(reason: str) -> None:
            choice = (tr("Import options…"), partial(self._import_with_options, path))
            choices = (choice,) if path.is_file() else ()
            self._notices.announce(Notice(f"{path.name}: {reason}", "bad", choices))

        if is_project(path):
            self._read(load, lambda loaded: self._show_project(*loaded), self._notices.complain)
        else:
            self._read(read, self._show_import, fail)

    def restore(self, path: Path, done: Callable[[Restored], object]) -> None:
        def show(restored: Restored) -> None:
            session = restored.session
            text = tr("Your work is back. Save it to keep it.") if session.is_unsaved else ""
            notice = Notice(restored.remark, "warning") if restored.remark else Notice(text)
            self.show(
                restored.project,
                notice,
                own_file=session.own_file,
                is_exploring=session.is_exploring,
            )
            if session.is_unsaved:
                self._workspace.mark_saved(None)
            done(restored)

        self._read(partial(restore_session, path), show, self._notices.complain)

    def show(self, project: Project, notice: Notice | None = None, **standing: Any) -> None:
        """Replace the open project, which the caller has made safe. See `Workspace.load`."""
        self._workspace.jobs.drop("open")
        self._wanted = object()
        self._workspace.load(project, notice, **standing)

    def _import_with_options(self, path: Path) -> None:
        dialog = ImportDialog(path, ReadOptions(), self._workspace.jobs, self._window)
        if table := dialog.chosen_table():
            self.saving.if_work_is_safe(partial(self._show_import, table))

    def _read(
        self, work: Callable[[Progress], T], show: Callable[[T], None], fail: Callable[[str], None]
    ) -> None:
        workspace = self._workspace

        def work_at_stake() -> object:
            """A run that is training goes on by itself, and is no reason to ask a second time."""
            project = workspace.document.project
            return stamp(project, is_exploring=True), project.spec

        def start() -> None:
            let_go = work_at_stake()
            wanted = self._wanted = object()

            def done(result: T) -> None:
                if wanted is not self._wanted or not self.saving.come_to_rest():
                    return
                if work_at_stake() == let_go:
                    show(result)
                else:  # The user went on working while the file loaded.
                    self.saving.if_work_is_safe(partial(show, result))

            def arrive(result: T) -> None:  # never beneath a dialog
                workspace.jobs.when(lambda: True, partial(done, result))

            workspace.jobs.start("open", work, arrive, label=tr("Reading…"), failed=fail)

        self.saving.if_work_is_safe(start)

    def _show_project(self, file: FileVersion, project: Project) -> None:
        opened = Notice(tr("Opened {path}.", path=file.path))
        self.show(replace(project, title=file.path.stem), opened, own_file=file)
        preferences.add_recent_file(file.path)
        self.source.look_for_changes()

    def hint_for(self, key: str) -> Notice:
        """What to watch in an example. The first one only asks for a click on Train."""
        example, workspace = examples().get(key), self._workspace
        text = example.watch if example else ""
        if key != "cities":
            return Notice(text)
        return Notice(text, holds=lambda: not (workspace.trainer.runs or workspace.start.by_hand))

    def _show_import(self, table: Table) -> None:
        assert table.source.file is not None
        path, analysis = table.source.file.path, self._workspace.analysis
        self.show(self._in_this_layout(Project(table, title=path.stem)))
        preferences.add_recent_file(path)
        preferences.remember("folder", str(path.parent))  # A project belongs beside its source.
        first_model = analysis.spec
        notes = [
            guess_note(first_model, table),
            *table.origin.left_out,
            unused_note(table, first_model),
        ]
        notice = Notice(
            " ".join(filter(None, notes)),
            choices=((tr("Import options…"), self.source.choose_options),),
            details="\n".join(table.origin.notes),
            holds=lambda: analysis.spec.columns == first_model.columns,
        )
        self._notices.announce(notice)

    def _in_this_layout(self, project: Project) -> Project:
        display = replace(project.display, layout=self._workspace.display.layout)
        return replace(project, display=display)
