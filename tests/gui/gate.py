"""Holding work up, and using the window without waiting for it."""

import threading

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog

from tests.gui.user import LEFT


class Gate:
    """Holds up a function on its thread until the test lets it through."""

    def __init__(self, monkeypatch):
        self._monkeypatch, self._open = monkeypatch, threading.Event()
        self.open = self._open.set

    def open_when_waited_for(self):
        """Let the work through once a dialog holds the window for it."""
        timer = QTimer(QApplication.instance(), interval=10)

        def look():
            if isinstance(QApplication.activeModalWidget(), QProgressDialog):
                timer.stop()
                self.open()

        timer.timeout.connect(look)
        timer.start()

    def around(self, function):
        def held(*arguments):
            assert threading.current_thread() is not threading.main_thread()
            assert self._open.wait(60)
            return function(*arguments)

        return held

    def hold(self, owner, name):
        self._monkeypatch.setattr(owner, name, self.around(getattr(owner, name)))


def press(*parts):
    for part in parts:
        for key in part if isinstance(part, str) else [part]:
            QTest.keyClick(QApplication.focusWidget(), key)
            QApplication.processEvents()


def choose(user, command):
    user.window.commands.by_key[command].trigger()
    QApplication.processEvents()


def cancel(user):
    button = user.central.verdict.cancel_button
    user.qtbot.waitUntil(button.isVisible)
    QTest.mouseClick(button, LEFT)
    assert not button.isVisible()
