"""A banner that has several things to say, and takes the room of one."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from core.i18n import tr
from gui import theme
from gui.widgets import Banner, Choice, tool_button

_NARROWEST_TEXT = 12  # line heights


@dataclass(frozen=True)
class Remark:
    text: str
    role: str = "warning"
    choices: Sequence[Choice] = ()


class PagedBanner(Banner):
    def __init__(self) -> None:
        self.next_button = tool_button(tr("Show the next one"), self._turn)
        super().__init__(self.next_button)
        self.remarks: Sequence[Remark] = ()
        self._at = 0

    def show_remarks(self, remarks: Sequence[Remark]) -> None:
        if [one.text for one in remarks] != [one.text for one in self.remarks]:
            self._at = 0
        self.remarks = remarks
        self._show_page()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room_for_the_text()

    def _make_room_for_the_text(self) -> None:
        """In a narrow panel the buttons go underneath."""
        beside = self.width() - self._tools.sizeHint().width()
        is_narrow = beside < _NARROWEST_TEXT * theme.line_height()
        way = QBoxLayout.Direction
        self._layout.setDirection(way.TopToBottom if is_narrow else way.LeftToRight)

    def _turn(self) -> None:
        self._at = (self._at + 1) % len(self.remarks)
        self._show_page()

    def _show_page(self) -> None:
        count = len(self.remarks)
        self.next_button.setText(tr("{at} of {count}", at=self._at + 1, count=count) + " ›")
        self.next_button.setVisible(count > 1)
        remark = self.remarks[self._at] if count else Remark("", "muted")
        self.say(remark.text, remark.role, remark.choices)
        self._make_room_for_the_text()
