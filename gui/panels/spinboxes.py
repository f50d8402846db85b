"""A spin box that reads what people type, in any locale.

Qt's own reads `1e-9` as 19, `0,05` as 5 in English and `0.001` as 1 in German.
"""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox

from core import formatting
from core.descent.ladder import ladder_step
from core.i18n import tr
from core.typed_number import read_number
from gui.widgets import silenced

_LONGEST = len("−1.23456789012e−300")


class NumberBox(QDoubleSpinBox):
    """Without a `step` its arrows go 0.01, 0.03, 0.1, ….

    It is as wide as the text `usual`, and widens to show a longer number whole.
    """

    chosen = Signal(float)  # by the user, even if it is the very value that was suggested
    refused = Signal(str)

    def __init__(
        self,
        low: float,
        high: float,
        *,
        step: float = 0,
        first_step: float = 1,
        is_whole: bool = False,
        usual: str = "0.0003",
        at_lowest: str = "",
    ) -> None:
        super().__init__()
        self._step, self._is_whole, self._usual = step, is_whole, usual
        self._first_step = first_step  # up from 0
        self._typed: str | None = None
        self.setDecimals(320)
        self.setRange(low, high)
        self.setKeyboardTracking(False)
        self.setSpecialValueText(at_lowest)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._make_room()
        self.lineEdit().textChanged.connect(self._make_room)
        self.lineEdit().textEdited.connect(self._note_typing)
        self.editingFinished.connect(self.finish_typing)
        self.valueChanged.connect(self._choose)

    def show_value(self, value: float) -> None:
        if self._typed is None and value != self.value():
            with silenced(self):
                self.setValue(value)
            self._make_room()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # Scrolling a panel must not change what passes under the pointer.

    def finish_typing(self) -> None:
        if (typed := self._typed) is None:
            return
        with silenced(self):
            self.interpretText()
        self._typed = None
        if self._read(typed) is not None:
            self.chosen.emit(self.value())
            return
        self.refused.emit(
            tr(
                "{name} takes a number from {low} to {high}, not {cell}.",
                name=self.accessibleName(),
                low=self.textFromValue(self.minimum()),
                high=self.textFromValue(self.maximum()),
                cell=formatting.quoted(typed),
            )
        )

    def event(self, event: QEvent) -> bool:
        """With no typing of its own to undo, the box leaves Undo and Redo to the window.

        So it does Ctrl+E, which on Linux would only move its cursor.
        """
        is_offered_key = event.type() == QEvent.Type.ShortcutOverride
        if is_offered_key and isinstance(event, QKeyEvent) and self._typed is None:
            keys = QKeySequence.StandardKey
            if any(map(event.matches, (keys.Undo, keys.Redo, keys.MoveToEndOfLine))):
                return False
        return super().event(event)

    def textFromValue(self, value: float) -> str:
        return f"{value:,.0f}" if self._is_whole else formatting.number(value, 12).replace(",", "")

    def valueFromText(self, text: str) -> float:
        value = self._read(text)
        return self.value() if value is None else value

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State
        return state.Intermediate if self._read(text) is None else state.Acceptable, text, position

    def fixup(self, text: str) -> str:
        return text

    def stepBy(self, steps: int) -> None:
        self.finish_typing()
        value, way = self.value(), 1 if steps > 0 else -1
        for _ in range(abs(steps)):
            if self._step or value == 0:
                value = round(value + way * (self._step or self._first_step), 10)
            else:
                value = ladder_step(value, way)
        self.setValue(int(value) if self._is_whole else value)
        self.selectAll()

    def _read(self, text: str) -> float | None:
        if text and text == self.specialValueText():
            return self.minimum()
        value = read_number(text, self._is_whole)
        return value if value is not None and self.minimum() <= value <= self.maximum() else None

    def _make_room(self) -> None:
        texts = (self._usual, self.specialValueText(), self.text()[:_LONGEST])
        self.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, texts)) + 36)

    def _note_typing(self, text: str) -> None:
        self._typed = text

    def _choose(self, value: float) -> None:
        self._typed = None
        self.chosen.emit(value)
