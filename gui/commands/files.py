"""New, Open, Reload and the examples. Nothing replaces unsaved work without asking."""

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
from core.importing.grid import ReadOptions
from core.importing.reader import Reading, read_table
from core.importing.table_file import SUFFIXES
from core.model.first_choice import complete, guess_note
from core.model.spec import Spec
from core.model.usable import unused_note, usable_rows
from core.project import SUFFIX, Project, is_project
from core.project.archive import load_project
from core.project.origin import Origin
from core.session import Restored, restore_session
from gui import dialogs, preferences
from gui.commands.saving import SaveCommands
from gui.dialogs import Answer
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
        self._workspace, self._window = workspace, window
        self._notices = workspace.notices
        self._wanted = object()  # stands for the latest choice of what to open
        self._mentioned: FileVersion | None = None  # the last change of the source that was told

    def new(self) -> None:
        hint = Notice(tr("Type in the table, or paste one from a spreadsheet."))
        self.saving.if_work_is_safe(
            lambda: self.show(self._in_this_layout(blank_project()), notice=hint)
        )

    def open_example(self, key: str) -> None:
        example = examples()[key]
        self.saving.if_work_is_safe(
            lambda: self.show(example.project(), Origin(example=key), Notice(example.watch))
        )

    def choose_and_open(self) -> None:
        if path := dialogs.file_to_open(self._window, (SUFFIX, *SUFFIXES)):
            self.open(path)

    def open(self, path: Path) -> None:
        path = path.absolute()

        def load(progress: Progress) -> tuple[FileVersion, Project]:
            return FileVersion.of(path), load_project(path, progress)

        if is_project(path):
            self._read(load, lambda loaded: self._show_project(*loaded), self._notices.complain)
        else:
            self._import(
                path, ReadOptions(), Spec(), self._show_import, self.saving.if_work_is_safe
            )

    def reload(self, **changes: Any) -> None:
        """Read the source again, with these `ReadOptions` changed, and keep all but the table."""
        origin = self._workspace.origin
        if origin.source:
            options = replace(origin.options, **changes)
            spec = self._workspace.analysis.spec
            self._import(origin.source, options, spec, self._show_reread, self.if_edits_may_go)

    def preview(self, path: Path | None = None, options: ReadOptions | None = None) -> None:
        """The import options: of the open table's source, or of a file that could not be read."""
        origin = self._workspace.origin
        if (path := path or origin.source) is None:
            return
        file = FileVersion.of(path)
        dialog = ImportDialog(path, options or origin.options, self._workspace.jobs, self._window)
        if dialog.exec() and dialog.reading:
            read = (file, dialog.options(), dialog.reading)
            if path == origin.source:
                self.if_edits_may_go(partial(self._show_reread, *read))
            else:
                self.saving.if_work_is_safe(partial(self._show_import, *read))
        dialog.deleteLater()

    def look_at_source(self) -> None:
        """Say, once for each change, that another program has saved the imported file."""
        source = self._workspace.origin.source_file
        if source and source.has_changed() and source.now() != self._mentioned:
            self._mentioned = source.now()
            text = tr("{name} has changed since it was read.", name=source.path.name)
            self._notices.announce(Notice(text, "warning", ((tr("Reload"), self.reload),)))

    def restore(self, path: Path, done: Callable[[], object]) -> None:
        def show(restored: Restored) -> None:
            text = tr("Your work is back. Save it to keep it.") if restored.is_unsaved else ""
            if restored.source_has_changed:
                text = tr("The file has changed since, so the model is back without its runs.")
            self.show(restored.project, restored.origin, Notice(text))
            if restored.is_unsaved:
                self._workspace.mark_unsaved()
            done()

        self._read(partial(restore_session, path), show, self._notices.complain)

    def show(
        self, project: Project, origin: Origin | None = None, notice: Notice | None = None
    ) -> None:
        """Replace the open project, which the caller has made safe."""
        self._workspace.jobs.drop("open")
        self._wanted = object()
        self._workspace.load(project, origin, notice)

    def if_edits_may_go(self, then: Callable[[], object]) -> None:
        if not self.saving.come_to_rest():
            return
        if self._workspace.has_edits:
            question = tr(
                "This drops your edits to the table. The model, the runs and the notes stay."
            )
            answers, names = Answer.Discard | Answer.Cancel, {Answer.Discard: tr("Drop the edits")}
            answer = dialogs.ask(self._window, question, answers, Answer.Cancel, names)
            if answer != Answer.Discard:
                return
        then()

    def _import(
        self,
        path: Path,
        options: ReadOptions,
        spec: Spec,
        show: Callable[[FileVersion, ReadOptions, Reading], None],
        if_allowed: Callable[[Callable[[], object]], None],
    ) -> None:
        def read(progress: Progress) -> tuple[FileVersion, ReadOptions, Reading]:
            file, reading = FileVersion.of(path), read_table(path, options, progress)
            usable_rows(reading.table, complete(spec, reading.table))  # Read them here, as a job.
            return file, options, reading

        def fail(reason: str) -> None:
            choice = (tr("Import options…"), partial(self.preview, path, options))
            choices = (choice,) if path.is_file() else ()
            self._notices.announce(Notice(f"{path.name}: {reason}", "bad", choices))

        self._read(read, lambda result: show(*result), fail, if_allowed)

    def _read(
        self,
        work: Callable[[Progress], T],
        show: Callable[[T], None],
        fail: Callable[[str], None],
        if_allowed: Callable[[Callable[[], object]], None] | None = None,
    ) -> None:
        workspace, ask_first = self._workspace, if_allowed or self.saving.if_work_is_safe

        def work_at_stake() -> object:
            return workspace.document.table, workspace.fingerprint().kept

        def start() -> None:
            let_go = work_at_stake()
            wanted = self._wanted = object()

            def done(result: T) -> None:
                if wanted is not self._wanted or not self.saving.come_to_rest():
                    return
                if work_at_stake() == let_go:
                    show(result)
                else:  # The user went on working while the file loaded.
                    ask_first(partial(show, result))

            def arrive(result: T) -> None:  # never beneath a dialog
                workspace.jobs.when(lambda: True, partial(done, result))

            workspace.jobs.start("open", work, arrive, label=tr("Reading…"), failed=fail)

        ask_first(start)

    def _show_project(self, file: FileVersion, project: Project) -> None:
        opened = Notice(tr("Opened {path}.", path=file.path))
        self.show(replace(project, title=file.path.stem), Origin(file), opened)
        preferences.add_recent_file(file.path)

    def _show_import(self, file: FileVersion, options: ReadOptions, reading: Reading) -> None:
        project = Project(reading.table, title=file.path.stem)
        self.show(self._in_this_layout(project), Origin(None, file, options))
        self._tell_how_it_was_read(guess_note(self._workspace.analysis.spec, reading.table))
        preferences.add_recent_file(file.path)

    def _in_this_layout(self, project: Project) -> Project:
        display = replace(project.display, layout=self._workspace.display.layout)
        return replace(project, display=display)

    def _show_reread(self, file: FileVersion, options: ReadOptions, reading: Reading) -> None:
        origin = Origin(self._workspace.origin.own_file, file, options)
        self._workspace.replace_table(reading.table, origin)
        self._tell_how_it_was_read()

    def _tell_how_it_was_read(self, guess: str = "") -> None:
        table, analysis = self._workspace.document.table, self._workspace.analysis
        first_model = analysis.spec
        notes = [guess, *table.origin.left_out, unused_note(table, first_model)]
        notice = Notice(
            " ".join(filter(None, notes)),
            choices=((tr("Import options…"), self.preview),),
            details="\n".join(table.origin.notes),
            holds=lambda: analysis.spec.columns == first_model.columns,
        )
        self._notices.announce(notice)
