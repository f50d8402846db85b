"""Starting the application, and what happens to an error that nothing expected."""

from __future__ import annotations

import gc
import signal
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from core.i18n import tr
from gui import preferences, theme

if TYPE_CHECKING:
    from gui.main_window import MainWindow


class Application(QApplication):
    file_wanted = Signal(str)

    def event(self, event: QEvent) -> bool:
        """Finder names the file to open in an event, not on the command line."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_wanted.emit(event.file())
            return True
        return super().event(event)


def prepare(app: QApplication) -> None:
    app.setApplicationName("SlopeLab")
    theme.apply_preferences()
    # A repaint calls into Python hundreds of times. Beside a busy job, each call would wait 5 ms.
    sys.setswitchinterval(1e-4)
    # A collection that starts on the worker can free a Qt item while it is being painted.
    gc.disable()
    collector = QTimer(app, interval=1000)
    collector.timeout.connect(_collect_garbage)
    collector.start()


def _collect_garbage() -> None:
    _, young, middle = gc.get_count()
    gc.collect(2 if middle >= 3 else 1 if young >= 3 else 0)


class ErrorReporter:
    """Logs and shows each unexpected error once; a failing repaint would repeat it endlessly."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._seen: set[object] = set()

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            QTimer.singleShot(0, self._window, self._window.close)
            return
        place = (
            kind,
            *((frame.filename, frame.lineno) for frame in traceback.extract_tb(trace)[-1:]),
        )
        if place in self._seen:
            return
        self._seen.add(place)
        log = preferences.folder() / "errors.log"
        with suppress(OSError), log.open("a", encoding="utf-8") as file:
            print(datetime.now(), file=file)
            traceback.print_exception(kind, error, trace, file=file)
        text = tr(
            "Something unexpected went wrong ({error}). You can still save your work. The details "
            "are in {path}.",
            error=kind.__name__,
            path=log,
        )
        QTimer.singleShot(0, self._window, lambda: self._window.workspace.notices.complain(text))


def _keep_state_when_ended(app: QApplication, window: MainWindow) -> None:
    """A logout or a `kill` leaves no time to ask anything."""
    app.commitDataRequest.connect(lambda _: window.keep_state())  # It may yet be called off.
    app.aboutToQuit.connect(window.shut_down)
    # Python may run the handler in the middle of any slot, so it only leaves word.
    signal.signal(signal.SIGTERM, lambda *_: QTimer.singleShot(0, app.exit))


def start(path: Path | None) -> tuple[QApplication, MainWindow]:
    app = Application(sys.argv[:1])
    prepare(app)
    # Only now is the collector off. It would take a tenth of the time of these imports.
    from gui.main_window import MainWindow

    window = MainWindow()
    sys.excepthook = ErrorReporter(window)
    _keep_state_when_ended(app, window)
    app.file_wanted.connect(window.take_file)
    window.show()
    gc.freeze()  # What exists now stays, so later collections need not look at it.
    if path:
        window.files.open(path)
    return app, window


def run(path: Path | None) -> int:
    app, _window = start(path)
    return app.exec()
