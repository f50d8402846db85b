"""Small parts that several panels share."""

import html
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack

from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gui import theme

Choice = tuple[str, Callable[[], object]]


class Card(QFrame):
    """A white panel with a thin border."""


def tip(text: str) -> str:
    """A tooltip that wraps, and shows `text` as it is even if it looks like markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """`text` for a menu or a button, where & would mark a shortcut."""
    return text.replace("&", "&&")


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


def silenced(*objects: QObject) -> AbstractContextManager[object]:
    """For showing the state in controls, without their taking it for the user's doing."""
    stack = ExitStack()
    for one in objects:
        stack.enter_context(QSignalBlocker(one))
    return stack


class Banner(QFrame):
    """A line of text in place, with buttons for what can be done about it."""

    def __init__(self, *trailing: QWidget) -> None:
        super().__init__()
        self.label = label(wrap=True)
        self.buttons = [QPushButton(), QPushButton()]
        self._choices: Sequence[Choice] = ()
        layout = row(self.label, *self.buttons, *trailing, spacing=6)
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

    def _choose(self) -> None:
        at = next(at for at, button in enumerate(self.buttons) if button is self.sender())
        self._choices[at][1]()
