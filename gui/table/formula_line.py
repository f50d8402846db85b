"""The box in which a formula is typed. It completes names, and underlines a mistake."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCompleter, QLineEdit

from core.table.formulas.syntax import Place
from core.table.formulas.writing import Completions, completions
from gui import theme

_Key = Qt.Key
_PRESS = QEvent.Type.KeyPress


class FormulaLine(QLineEdit):
    def __init__(self, names: Callable[[], list[str]]) -> None:
        super().__init__()
        self.setTextMargins(2, 3, 2, 3)  # room for the underline
        self._names = names
        self.mistake: Place | None = None
        self._offered = Completions(0, [])
        self._words = QStringListModel(self)
        # Given to the box itself, a completer would replace the whole formula.
        self._completer = QCompleter(self._words, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._complete)
        self.textEdited.connect(self._offer)

    def point_at(self, mistake: Place | None) -> None:
        self.mistake = mistake
        self.update()

    def event(self, event: QEvent) -> bool:
        """While names are on offer, Tab takes one, and so does Enter if it cannot apply."""
        if not (isinstance(event, QKeyEvent) and event.type() == _PRESS):
            return super().event(event)
        popup = self._completer.popup()
        if popup is None or not popup.isVisible():
            return super().event(event)
        picked = popup.selectionModel().selectedRows()
        is_enter = event.key() in (_Key.Key_Return, _Key.Key_Enter)
        if event.key() == _Key.Key_Tab or (is_enter and (picked or self.mistake)):
            self._complete(self._offered.words[picked[0].row() if picked else 0])
        elif is_enter:
            self.returnPressed.emit()
        elif event.key() != _Key.Key_Escape:
            return super().event(event)
        popup.hide()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.mistake is None:
            return
        measure, cursor = self.fontMetrics().horizontalAdvance, self.cursorRect()
        origin = cursor.center().x() + 1 - measure(self._before_cursor())
        left = origin + measure(self.text()[: self.mistake.start])
        right = max(origin + measure(self.text()[: self.mistake.end]), left + measure("0"))
        with QPainter(self) as painter:
            painter.setPen(QPen(theme.colour("bad"), 2))
            painter.drawLine(left, cursor.bottom(), right, cursor.bottom())

    def _before_cursor(self) -> str:
        # Qt counts UTF-16 units, and some rare Chinese characters take two.
        units = self.text().encode("utf-16-le")[: 2 * self.cursorPosition()]
        return units.decode("utf-16-le", "ignore")

    def _offer(self) -> None:
        typed = self._before_cursor()
        self._offered = completions(typed, self._names())
        is_news = self._offered.words not in ([], [typed[self._offered.start :]])
        self._words.setStringList(self._offered.words if is_news else [])
        if is_news:
            self._completer.complete()
        if popup := self._completer.popup():
            popup.clearSelection()
            popup.setVisible(is_news)

    def _complete(self, word: str) -> None:
        typed = self._before_cursor()
        rest = self.text()[len(typed) :]
        if word.endswith("]"):
            rest = rest.removeprefix("]")
        self.setText(typed[: self._offered.start] + word + rest)
        self.setCursorPosition(self.cursorPosition() - len(rest.encode("utf-16-le")) // 2)
