"""A bar that opens above the table, and gives the keyboard back to it when it closes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from core.i18n import tr
from gui.table.editor import TableEditor
from gui.widgets import tool_button


class InlineBar(QFrame):
    def __init__(self, editor: TableEditor) -> None:
        super().__init__()
        self._editor = editor
        self.close_button = tool_button(tr("Close"), self.dismiss, "close")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def dismiss(self) -> None:
        self._editor.setFocus()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)
