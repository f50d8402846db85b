"""Small parts that several panels share."""

import html
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import partial

from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFontMetrics
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from core import formatting
from gui import theme

GAP = 8
"""Between the cards, and around them."""

Choice = tuple[str, Callable[[], object]]


class Card(QFrame):
    """A white panel with a thin border."""


def tip(text: str) -> str:
    """A tooltip that wraps, and shows `text` as it is even if it looks like markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """`text` for a menu or a button, where & would mark a shortcut."""
    return text.replace("&", "&&")


def fitted(text: str, metrics: QFontMetrics, room: int) -> str:
    """`text`, cut short if it is wider than `room`, but never within a number."""
    if metrics.horizontalAdvance(text) <= room:
        return text
    elided = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
    return formatting.cut(text, max(len(elided) - 1, 0))


def fitted_name(name: str, metrics: QFontMetrics, room: int) -> str:
    """The same, but with its last word, which is often all that tells long names apart."""
    head, space, tail = name.rpartition(" ")
    left = room - metrics.horizontalAdvance(space + tail)
    if metrics.horizontalAdvance(name) <= room or not head or left < room // 3:
        return fitted(name, metrics, room)
    return fitted(head, metrics, left) + space + tail


def describe(widget: QWidget, name: str, teaching: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(teaching)
    widget.setToolTip(tip(teaching or name))


def set_role(widget: QWidget, role: str) -> None:
    """Give a widget one of the looks in the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    if wrap:
        made.setWordWrap(True)
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # A long word must not widen the window.
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        made.setSizePolicy(policy)
    return made


def buddy(text: str, control: QWidget) -> QLabel:
    made = label(literal(text))
    made.setBuddy(control)
    return made


def tool_button(
    name: str, action: Callable[[], object] | None, icon: str = "", teaching: str = ""
) -> QToolButton:
    """A flat button that shows its icon if it has one, and its name otherwise."""
    button = QToolButton()
    button.setText(name)
    describe(button, name, teaching)
    if icon:
        button.setIcon(theme.icon(icon, "muted"))
        button.setIconSize(QSize(16, 16) * theme.zoom())
    if action:
        button.clicked.connect(lambda: action())
    return button


def menu_button(
    name: str, fill: Callable[[QMenu], object], icon: str = "", teaching: str = ""
) -> QToolButton:
    """A button whose menu is filled each time it opens."""
    button = tool_button(name, None, icon, teaching)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setMenu(menu := QMenu(button))
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(partial(fill, menu))
    return button


def tick_in(menu: QMenu, title: str, is_ticked: bool, choose: Callable[[], object]) -> QAction:
    action = menu.addAction(title, choose)
    action.setCheckable(True)
    action.setChecked(is_ticked)
    return action


def push_button(name: str, action: Callable[[], object]) -> QPushButton:
    button = QPushButton(name)
    button.clicked.connect(lambda: action())
    return button


Part = QWidget | QLayout | None
"""None is a stretch."""


def _filled(layout: QBoxLayout, parts: Sequence[Part], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, margin: int = 0, spacing: int = 4) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 4) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def holding(*parts: Part, spacing: int = 4) -> QWidget:
    """A row as one widget, which can be hidden or wrapped as a whole."""
    holder = QWidget()
    holder.setLayout(row(*parts, spacing=spacing))
    return holder


def silenced(*objects: QObject) -> AbstractContextManager[object]:
    """For showing the state in controls, without their taking it for the user's doing."""
    stack = ExitStack()
    for one in objects:
        stack.enter_context(QSignalBlocker(one))
    return stack


class Scroller(QScrollArea):
    """Parts from the top down, which scroll when the panel is too short for them."""

    def __init__(self, *parts: Part, growing: QWidget | None = None) -> None:
        super().__init__()
        self.page = QWidget()
        self.page.setObjectName("page")
        self.page.setLayout(layout := column(*parts, spacing=6))
        if growing:
            layout.setStretchFactor(growing, 1)
        else:
            layout.addStretch(1)
        layout.setContentsMargins(GAP, 4, GAP, 4)
        self.setWidget(self.page)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)


class FoldButton(QToolButton):
    """Shows and hides the controls in `folded`, which must follow its `toggled`."""

    def __init__(self, name: str, folded: QWidget, teaching: str) -> None:
        super().__init__()
        self.folded = folded
        self.setText(name)
        describe(self, name, teaching)
        self.setCheckable(True)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(QSize(14, 14) * theme.zoom())
        self.toggled.connect(self._point)
        self._point(False)

    def _point(self, is_open: bool) -> None:
        self.setIcon(theme.icon("down", "accent") if is_open else theme.icon("forward", "muted"))


class Banner(QFrame):
    """A line of text in place, with buttons for what can be done about it."""

    said = Signal()

    def __init__(self, *trailing: QWidget) -> None:
        super().__init__()
        self.label = label(wrap=True)
        self.buttons = [QPushButton(), QPushButton()]
        self._choices: Sequence[Choice] = ()
        layout = self._layout = row(self.label, spacing=6)
        self._tools = row(*self.buttons, *trailing, spacing=6)
        layout.addLayout(self._tools)
        layout.setStretch(0, 1)
        layout.setContentsMargins(10, 3, 6, 3)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for button in self.buttons:
            button.clicked.connect(self._choose)
            # Clicked, it often hides itself, and the focus would jump to the first field.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def say(self, text: str, role: str = "", choices: Sequence[Choice] = ()) -> None:
        self.label.setText(text)
        set_role(self, role)
        self._choices = choices
        for at, button in enumerate(self.buttons):
            button.setText(literal(choices[at][0]) if at < len(choices) else "")
            button.setVisible(at < len(choices))
        self.said.emit()

    def width_for_lines(self, count: int) -> int:
        """About how wide it must be to take its text in so many lines."""
        text = self.fontMetrics().horizontalAdvance(self.label.text())
        return self.minimumSizeHint().width() + text // count + 60

    def _choose(self) -> None:
        at = next(at for at, button in enumerate(self.buttons) if button is self.sender())
        self._choices[at][1]()
