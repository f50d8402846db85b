"""The box in which a cell is typed, and the mark that a corrected cell keeps."""

from typing import Any

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from gui import theme
from gui.state.document import Document
from gui.table.whole_numbers import WholeNumbers

_PRESS, _ENTER = QEvent.Type.KeyPress, (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class CellBox(QLineEdit):
    """An input method deletes the selection as soon as it begins to compose, as with pinyin.

    If the composition then comes to nothing, the cell's text is put back.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, frame=False)
        self._before_composing: tuple[str, bool] | None = None  # the text, and if it was typed

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self._before_composing = None
        elif event.preeditString() and self.hasSelectedText():
            self._before_composing = self.text(), self.isModified()
        super().inputMethodEvent(event)
        if not event.preeditString():
            self.drop_composition()

    def drop_composition(self) -> None:
        if self._before_composing:
            (text, was_modified), self._before_composing = self._before_composing, None
            self.setText(text)
            self.setModified(was_modified)
            self.selectAll()


class CellTyping(WholeNumbers):
    def __init__(self, document: Document, view: QAbstractItemView) -> None:
        super().__init__(view)
        self._document = document
        self._first_text = ""
        self._is_misplaced = False  # The box now lies over another cell than it was opened on.
        document.cells_moved.connect(self._note_move)

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        super().paint(painter, option, index)
        if index.model().is_corrected(index):
            corner, side = option.rect.topLeft(), option.rect.height() // 3
            painter.save()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("selected"))
            painter.drawPolygon([corner, corner + QPoint(side, 0), corner + QPoint(0, side)])
            painter.restore()

    def createEditor(self, parent: Any, option: Any, index: Any) -> Any:
        self._is_misplaced = False
        return CellBox(parent)

    def setEditorData(self, editor: Any, index: Any) -> None:
        if not editor.isModified():  # Qt would put the cell's text over the typing.
            super().setEditorData(editor, index)
            self._first_text = editor.text()

    def setModelData(self, editor: Any, model: Any, index: Any) -> None:
        editor.drop_composition()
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
