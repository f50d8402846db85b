"""The main window: one workspace, the panels that show it, and the menus."""

from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import QByteArray, QEvent, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QMainWindow, QMenu, QMenuBar

from core import i18n
from core.doubts import Reread
from core.examples import blank_project
from gui import dialogs, preferences, theme
from gui.central_area import CentralArea
from gui.commands import menus
from gui.commands.actions import Actions
from gui.commands.edit import CELL_MENU, edit_menu
from gui.commands.exports import ExportCommands
from gui.commands.files import FileCommands
from gui.commands.lessons import LessonCommands
from gui.commands.noisy_data import NoisyDataCommands
from gui.commands.recovering import offer_recovery
from gui.commands.view import LAYOUTS, view_menu
from gui.help import HelpDialog
from gui.layout.switch import segments
from gui.layout.viewpoint import Viewpoint
from gui.lessons.noisy_data_bar import NoisyDataBar
from gui.lessons.strip import LessonStrip
from gui.panels.spinboxes import NumberBox
from gui.state.recovery import Recovery
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor

_FIRST_SIZE = QSize(1500, 900)
_FRAME = QSize(16, 40)  # The title bar and borders have no size until the window is shown.


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(blank_project())
        workspace.setParent(self)
        self.files = FileCommands(workspace, self, self.finish_typing)
        self.exports = ExportCommands(workspace, self)
        self.lessons = LessonCommands(workspace, self.files)
        self.noisy_data = NoisyDataCommands(workspace, self.files)
        self.files.open_example("cities")
        self.lessons.offer_the_first()
        self.recovery = Recovery(workspace)
        self._viewpoint = Viewpoint()
        self._rebuild_soon = QTimer(self, singleShot=True, interval=0)
        self._rebuild_soon.timeout.connect(self._rebuild)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.recall("layout/window", QByteArray())):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self._build()
        workspace.changed.connect(self._refresh)
        workspace.document.loaded.connect(self._offer_recovery)
        workspace.jobs.changed.connect(self._refresh_commands)
        workspace.document.caught_up.connect(self._refresh_commands)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._recolour)

    def finish_typing(self) -> None:
        """Commit whatever is half typed, so that a command acts on what the user sees."""
        for editor in self.findChildren(TableEditor):
            editor.finish_typing()
        for box in self.findChildren(NumberBox):
            box.finish_typing()

    def prefer(self, key: str, value: object) -> None:
        preferences.remember(key, value)
        if key == "theme":
            self._recolour()
        else:
            self._rebuild_soon.start()  # not from inside the menu that is about to be replaced

    def keep_state(self) -> None:
        """Put everything on the disk now, with no questions: the system is shutting down."""
        self.finish_typing()
        self.workspace.trainer.pause()
        while "edit" in self.workspace.jobs:
            self.workspace.jobs.finish("edit")
        self.recovery.write_now()

    def shut_down(self, *, keep_state: bool = True) -> None:
        if keep_state:
            self.keep_state()
        self._fill_the_screen(False)  # The next start is not in Present.
        preferences.remember("layout/window", self.saveGeometry())
        self.workspace.shut_down()
        self.recovery.close(keep=keep_state)

    def closeEvent(self, event: QCloseEvent) -> None:
        jobs, notices = self.workspace.jobs, self.workspace.notices
        self.workspace.trainer.stop()
        event.ignore()
        notice_before = notices.current
        is_written = dialogs.wait_until(self, jobs, lambda: not jobs.is_writing)
        has_failed = notices.current is not notice_before and notices.current.role == "bad"
        if not is_written or has_failed:
            return
        outcome = self.files.saving.offer_to_save()
        if outcome != "cancelled":
            event.accept()
            self.shut_down(keep_state=outcome == "safe")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.files.source.look_for_changes()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.take_file(next(url.toLocalFile() for url in urls if url.isLocalFile()))

    def take_file(self, name: str) -> None:
        """Open a file that another program hands over."""
        self.finish_typing()
        # A question about unsaved work must not hold up the program that the file came from.
        open_it = partial(self.files.open, Path(name))
        QTimer.singleShot(0, self, partial(self.workspace.jobs.when, lambda: True, open_it))

    def _build(self) -> None:
        workspace, self.central = self.workspace, CentralArea(self.workspace, self._viewpoint)
        self.setMenuBar(bar := QMenuBar())
        table = [
            menus.file_menu(workspace, self.files, self.exports, self.close),
            edit_menu(workspace, self.central, self.files.source.join),
            menus.train_menu(workspace),
            view_menu(workspace, self.central, self.prefer),
            menus.examples_menu(self.files, self.noisy_data.start),
            self.lessons.menu(),
            menus.help_menu(self._show_help),
        ]
        self.commands = Actions(bar, table, before=self.finish_typing)
        self._switch = segments({key: self.commands.by_key[key] for key in LAYOUTS})
        bar.setNativeMenuBar(False)  # macOS's own bar has no corner for the switch.
        bar.setCornerWidget(self._switch)
        self.lesson_strip = LessonStrip(self.lessons, self.central)
        noisy_data_bar = NoisyDataBar(workspace, self.noisy_data)
        self.central.arrange(self.commands.by_key, noisy_data_bar, self.lesson_strip)
        self.setCentralWidget(self.central)
        self.central.export_requested.connect(self.exports.figure)
        self.central.present_requested.connect(self._present)
        self.central.doubts.reread_requested.connect(self._reread)
        editor = self.central.data.editor
        for part in (editor, editor.verticalHeader()):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            part.customContextMenuRequested.connect(self._show_table_menu)
        self.central.controls.train_button.setFocus()
        self._offer_recovery()
        self.lesson_strip.refresh()
        noisy_data_bar.refresh()
        self._refresh()
        workspace.redraw.emit()

    def _rebuild(self) -> None:
        """A text size or a language takes effect by making the views again."""
        language, workspace = i18n.language(), self.workspace
        cell = self.central.data.editor.currentIndex()
        row, column = cell.row(), cell.column()
        shiboken6.delete(self.central)
        shiboken6.delete(self._switch)  # Qt would hand it on to the next menu bar.
        theme.apply_preferences(
            presenting_on=self.screen() if self._viewpoint.is_presenting else None
        )
        self._build()
        editor = self.central.data.editor
        editor.setCurrentIndex(editor.cells.index(row, column))
        if language != i18n.language():
            workspace.notices.announce(self.files.hint_for(workspace.example))
            workspace.analysis.retry()  # Words any obstacle again.
            if workspace.example and not workspace.is_touched:
                self.files.open_example(workspace.example)
                self.lessons.offer_the_first()

    def _offer_recovery(self) -> None:
        offer_recovery(self.central.recovery, self.recovery, self.files)

    def _present(self, is_presenting: bool) -> None:
        self._viewpoint.is_presenting = is_presenting
        self._fill_the_screen(is_presenting)
        if is_presenting and not self.workspace.notices.current.role:
            self.workspace.notices.dismiss()  # A hint for the presenter is not for the class.
        self._rebuild_soon.start()

    def _fill_the_screen(self, is_wanted: bool) -> None:
        full, state = Qt.WindowState.WindowFullScreen, self.windowState()
        self.setWindowState(state | full if is_wanted else state & ~full)

    def _recolour(self) -> None:
        theme.apply_colours()
        self._refresh_commands()

    def _refresh_commands(self) -> None:
        self.commands.refresh()

    def _refresh(self) -> None:
        self._refresh_commands()
        self.setWindowTitle(f"{self.workspace.title.replace('[*]', '')}[*] – SlopeLab")
        self.setWindowModified(self.workspace.is_modified)

    def _reread(self, remedy: Reread) -> None:
        if remedy.in_dialog:
            self.files.source.choose_options()
        else:
            self.files.source.reload(**remedy.changes)

    def _show_table_menu(self, at: QPoint) -> None:
        editor, source = self.central.data.editor, self.sender()
        assert isinstance(source, QAbstractItemView)
        editor.select_section(source, at)
        self._refresh_commands()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for key in CELL_MENU:
            if key:
                menu.addAction(self.commands.by_key[key])
            else:
                menu.addSeparator()
        menu.popup(source.viewport().mapToGlobal(at))

    def _show_help(self) -> None:
        dialog = HelpDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()
