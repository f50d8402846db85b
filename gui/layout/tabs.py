"""The tabs in a panel's title row. Those that do not fit go into a menu."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from core.i18n import tr
from gui.widgets import literal, set_role, tool_button

_GAP_BELOW = 3


class Tabs(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        self._titles: dict[str, str] = {}
        self._current = ""
        self.more = tool_button(tr("More tabs"), None, "down")
        self.more.setParent(self)
        self.more.setMenu(QMenu(self.more))
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_titles(self, titles: dict[str, str], current: str) -> None:
        if (titles, current) == (self._titles, self._current):
            return
        self._titles, self._current = titles, current
        is_alone = len(titles) == 1
        for key, title in titles.items():
            if key not in self.buttons:
                self.buttons[key] = tool_button(literal(title), partial(self.chosen.emit, key))
                self.buttons[key].setParent(self)
            button = self.buttons[key]
            button.setToolTip("")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus if is_alone else Qt.FocusPolicy.TabFocus)
            if is_alone:
                set_role(button, "title")
            else:
                set_role(button, "current tab" if key == current else "tab")
        self.updateGeometry()
        self._place()

    def sizeHint(self) -> QSize:
        return QSize(sum(map(self._width_of, self._titles)), self._height())

    def minimumSizeHint(self) -> QSize:
        folded = self._width_of(self._current) + self.more.sizeHint().width() if self._titles else 0
        return QSize(min(folded, self.sizeHint().width()), self._height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _height(self) -> int:
        return self.fontMetrics().height() + 13 + _GAP_BELOW

    def _width_of(self, key: str) -> int:
        return self.buttons[key].sizeHint().width()

    def _fitting(self) -> list[str]:
        """The first tabs that there is room for, and always the current one."""
        keys = list(self._titles)
        if self.sizeHint().width() <= self.width():
            return keys
        room = self.width() - self.more.sizeHint().width()
        while len(keys) > 1 and sum(map(self._width_of, keys)) > room:
            keys.remove(next(key for key in reversed(keys) if key != self._current))
        return keys

    def _place(self) -> None:
        fitting, left = self._fitting(), 0
        for key, button in self.buttons.items():
            button.setVisible(key in fitting)
        for key in fitting:
            self.buttons[key].setGeometry(left, 0, self._width_of(key), self.height() - _GAP_BELOW)
            left += self._width_of(key)
        menu = self.more.menu()
        menu.clear()
        for key, title in self._titles.items():
            if key not in fitting:
                # Queued: choosing a tab refills the menu that is still handling the click.
                menu.addAction(literal(title)).triggered.connect(
                    self.buttons[key].click, Qt.ConnectionType.QueuedConnection
                )
        self.more.setVisible(not menu.isEmpty())
        self.more.setGeometry(left, 0, self.more.sizeHint().width(), self.height() - _GAP_BELOW)
