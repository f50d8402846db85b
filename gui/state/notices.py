"""The one line in which the window tells the user what happened."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from gui.widgets import Choice


@dataclass(frozen=True)
class Notice:
    text: str = ""
    role: str = ""  # "", "good", "warning" or "bad"
    choices: tuple[Choice, ...] = ()
    details: str = ""
    holds: Callable[[], bool] = lambda: True  # Once this is false, the notice goes.


class Notices(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current = self._before_complaint = Notice()

    def announce(self, notice: Notice) -> None:
        if notice.role != "bad":
            self._before_complaint = notice
        self.current = notice
        self.changed.emit()

    def complain(self, text: str) -> None:
        self.announce(Notice(text, "bad"))

    def warn(self, text: str) -> None:
        """Unlike a complaint, it outlasts the next edit."""
        self.announce(Notice(text, "warning"))

    def dismiss(self) -> None:
        self.announce(Notice())

    def withdraw_complaint(self) -> None:
        if self.current.role == "bad":  # Hiding the line instead would move every panel.
            self.announce(self._before_complaint)

    def withdraw_if_outdated(self) -> None:
        if not self._before_complaint.holds():
            self._before_complaint = Notice()
        if not self.current.holds():
            self.dismiss()
