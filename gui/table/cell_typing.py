"""The box in which a cell is typed, while earlier edits may still be landing beneath it."""

from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView

from gui.state.document import Document
from gui.table.whole_numbers import WholeNumbers

_PRESS, _ENTER = QEvent.Type.KeyPress, (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class CellTyping(WholeNumbers):
    def __init__(self, document: Document, view: QAbstractItemView) -> None:
        super().__init__(view)
        self._document = document
        self._first_text = ""
        self._is_misplaced = False  # The box now lies over another cell than it was opened on.
        document.cells_moved.connect(self._note_move)

    def createEditor(self, parent: Any, option: Any, index: Any) -> Any:
        self._is_misplaced = False
        return super().createEditor(parent, option, index)

    def setEditorData(self, editor: Any, index: Any) -> None:
        if not editor.isModified():  # Qt would put the cell's text over the typing.
            super().setEditorData(editor, index)
            self._first_text = editor.text()

    def setModelData(self, editor: Any, model: Any, index: Any) -> None:
        if not editor.isModified() and editor.text() == self._first_text:
            return
        if self._is_misplaced:
            self._document.turn_away()
        else:
            super().setModelData(editor, model, index)

    def eventFilter(self, editor: Any, event: QEvent) -> bool:
        """Qt ends the edit some time after Enter, and keys that are waiting reach the old box."""
        if isinstance(event, QKeyEvent) and event.type() == _PRESS and event.key() in _ENTER:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, self.EndEditHint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)

    def _note_move(self) -> None:
        self._is_misplaced = True
