"""The switch between the layouts."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from gui.widgets import GAP, row, set_role


def segments(actions: dict[str, QAction]) -> QWidget:
    """Checkable commands, of which one is on, as one control."""
    frame = QFrame()
    set_role(frame, "segments")
    frame.setLayout(layout := row(margin=2, spacing=0))
    for key, action in actions.items():
        button = QToolButton()
        button.setObjectName(f"{key}_button")
        button.setDefaultAction(action)
        # The keyboard has the commands' own keys. A ring of focus would look like a second choice.
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        set_role(button, "segment")
        layout.addWidget(button)
    holder = QWidget()
    holder.setLayout(outer := row(frame))
    outer.setContentsMargins(0, 2, GAP // 2, 0)
    return holder
