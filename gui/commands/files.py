"""New, Open, Save and the examples. Nothing replaces unsaved work without asking."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from core.errors import Progress
from core.examples import blank_project, examples
from core.formatting import quoted
from core.i18n import tr
from core.importing.grid import ReadOptions
from core.importing.reader import SUFFIXES, Reading, read_table
from core.problem import unused_note
from core.project import SUFFIX, Project, is_project
from core.project.archive import load_project, save_project
from core.table.writer import write_table
from gui import dialogs, preferences
from gui.dialogs import Answer
from gui.state.notices import Notice
from gui.state.origin import Origin
from gui.state.workspace import Workspace
from gui.table.import_dialog import ImportDialog

T = TypeVar("T")
_RECENT = 8


def recent_files() -> list[Path]:
    return [Path(name) for name in preferences.recall("recent", [])]


def table_kinds() -> dict[str, str]:
    return {".csv": "CSV", ".xlsx": tr("Excel workbook")}


class FileCommands(QObject):
    def __init__(
        self, workspace: Workspace, window: QWidget, finish_typing: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self._finish_typing = finish_typing
        self._wanted = object()  # stands for the latest choice of what to open
        self._is_saved = False

    def if_work_is_safe(self, then: Callable[[], object]) -> None:
        """Call `then` once the work is saved, or the user has let it go."""
        if not self._come_to_rest():
            return
        if not self._workspace.is_modified:
            then()
            return
        question = tr("Save the changes to {name}?", name=quoted(self._workspace.title))
        answer = dialogs.ask(
            self._window, question, Answer.Save | Answer.Discard | Answer.Cancel, Answer.Save
        )
        if answer == Answer.Save:
            self.save()
        is_saved = answer == Answer.Save and self._come_to_rest() and self._is_saved
        if is_saved or answer == Answer.Discard:
            then()

    def new(self) -> None:
        hint = Notice(tr("Type in the table, or paste one from a spreadsheet."))
        self.if_work_is_safe(lambda: self._show(blank_project(), notice=hint))

    def open_example(self, key: str) -> None:
        def show() -> None:
            example = examples()[key]
            self._show(example.project(), Origin(example=key), Notice(example.watch))

        self.if_work_is_safe(show)

    def choose_and_open(self) -> None:
        if path := dialogs.file_to_open(self._window, (SUFFIX, *SUFFIXES)):
            self.open(path)

    def open(self, path: Path) -> None:
        path = path.absolute()
        if is_project(path):
            self._read(
                partial(load_project, path),
                partial(self._show_project, path),
                self._workspace.notices.complain,
            )
            return

        def fail(reason: str) -> None:
            choices = ((tr("Import options…"), partial(self.preview, path, ReadOptions())),)
            self._workspace.notices.announce(
                Notice(f"{path.name}: {reason}", "bad", choices * path.is_file())
            )

        self._read(
            partial(read_table, path, None), partial(self._show_reading, path, ReadOptions()), fail
        )

    def recover(self, path: Path, done: Callable[[], object]) -> None:
        def show(project: Project) -> None:
            self._show(project, notice=Notice(tr("Your work is back. Save it to keep it.")))
            self._workspace.document.history.resetClean()
            done()

        self._read(partial(load_project, path), show, self._workspace.notices.complain)

    def preview(self, path: Path | None = None, options: ReadOptions | None = None) -> None:
        if (path := path or self._workspace.origin.source) is None:
            return
        dialog = ImportDialog(
            path, options or self._workspace.origin.options, self._workspace.jobs, self._window
        )
        if dialog.exec() and dialog.reading:
            self.if_work_is_safe(
                partial(self._show_reading, path, dialog.options(), dialog.reading)
            )
        dialog.deleteLater()

    def save(self) -> None:
        """Only ever to the project's own file, never to the one that the table came from."""
        if self._come_to_rest():
            self._save(self._workspace.origin.path or self._ask_for_project_file())

    def save_as(self) -> None:
        if self._come_to_rest():
            self._save(self._ask_for_project_file())

    def save_data(self) -> None:
        if not self._come_to_rest():
            return
        workspace = self._workspace
        path = dialogs.file_to_save(self._window, tr("Save data"), workspace.title, table_kinds())
        if path is None:
            return
        table = workspace.document.table

        def done(_: None) -> None:
            text = tr("Saved {path}.", path=path)
            if not table.included.all():
                text += " " + tr("It has every row; only a project remembers which are unticked.")
            elif workspace.origin.path is None and workspace.document.table is table:
                workspace.document.history.setClean()
            workspace.notices.announce(Notice(text, "good"))

        workspace.jobs.start(
            "save", partial(write_table, table, path), done, label=tr("Saving…"), must_finish=True
        )

    def _come_to_rest(self) -> bool:
        """Wait until the table has every edit, and no save is under way."""
        jobs, document = self._workspace.jobs, self._workspace.document
        self._finish_typing()
        return dialogs.wait_until(
            self._window, jobs, lambda: not document.is_busy and "save" not in jobs
        )

    def _ask_for_project_file(self) -> Path | None:
        kinds = {SUFFIX: tr("SlopeLab project")}
        return dialogs.file_to_save(self._window, tr("Save project"), self._workspace.title, kinds)

    def _save(self, path: Path | None) -> None:
        workspace, self._is_saved = self._workspace, False
        if path is None:
            return
        workspace.trainer.pause()
        project, fingerprint = (
            replace(workspace.project(), title=path.stem),
            workspace.fingerprint(),
        )

        def done(_: None) -> None:
            self._is_saved = True
            workspace.mark_saved(project, path, fingerprint)
            workspace.notices.announce(Notice(tr("Saved {path}.", path=path), "good"))
            _add_recent(path)

        workspace.jobs.start(
            "save",
            partial(save_project, project, path),
            done,
            label=tr("Saving…"),
            must_finish=True,
            awaited=True,
        )

    def _read(
        self, work: Callable[[Progress], T], show: Callable[[T], None], fail: Callable[[str], None]
    ) -> None:
        workspace = self._workspace

        def start() -> None:
            state = (workspace.document.table, workspace.fingerprint()[0])

            wanted = self._wanted = object()

            def done(result: T) -> None:
                if wanted is not self._wanted or not self._come_to_rest():
                    return
                if state == (workspace.document.table, workspace.fingerprint()[0]):
                    show(result)
                else:  # The user went on working while the file loaded.
                    self.if_work_is_safe(partial(show, result))

            def arrive(result: T) -> None:  # never beneath a dialog
                workspace.jobs.when(lambda: True, partial(done, result))

            workspace.jobs.start("open", work, arrive, label=tr("Reading…"), failed=fail)

        self.if_work_is_safe(start)

    def _show(
        self, project: Project, origin: Origin | None = None, notice: Notice | None = None
    ) -> None:
        self._workspace.jobs.drop("open")
        self._wanted = object()
        self._workspace.load(project, origin, notice)

    def _show_project(self, path: Path, project: Project) -> None:
        self._show(
            replace(project, title=path.stem), Origin(path), Notice(tr("Opened {path}.", path=path))
        )
        _add_recent(path)

    def _show_reading(self, path: Path, options: ReadOptions, reading: Reading) -> None:
        workspace = self._workspace
        self._show(
            Project(reading.table, title=path.stem), Origin(None, path, options, reading.notes)
        )
        notes = [*reading.notes, unused_note(reading.table, workspace.analysis.spec)]
        choices = ((tr("Import options…"), self.preview),)
        workspace.notices.announce(Notice(" ".join(notes), "", choices, "\n".join(notes).strip()))
        _add_recent(path)


def _add_recent(path: Path) -> None:
    paths = list(dict.fromkeys([path, *recent_files()]))[:_RECENT]
    preferences.remember("recent", [str(one) for one in paths])
