"""A column's values in a list, where ticking them writes the row filter."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from core import formatting
from core.i18n import tr
from core.table.formulas.ticks import Tick
from gui.widgets import column, describe, push_button, row, tool_button

_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_ROWS_IN_VIEW = 10


class _TickList(QListWidget):
    """A click anywhere on a line turns its tick, as with a tick box and its label."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if item := self.itemAt(event.position().toPoint()):
            self.setCurrentItem(item)
            item.setCheckState(_OFF if item.checkState() == _ON else _ON)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Qt would turn it a second time."""


class ValueTicks(QWidget):
    def __init__(self, ticks: Sequence[Tick], apply: Callable[[list[Tick]], object]) -> None:
        super().__init__()
        self._ticks = ticks
        self.values = _TickList()
        self.values.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        line = self.fontMetrics().height() + 7
        describe(self.values, tr("Values to use"))
        for tick in ticks:
            text = formatting.shortened(tick.text, 30) or tr("(no value)")
            item = QListWidgetItem(f"{text}  ({tick.row_count:,})", self.values)
            item.setCheckState(_ON if tick.is_ticked else _OFF)
            item.setSizeHint(QSize(0, line))
        self.values.setFixedHeight(line * min(len(ticks), _ROWS_IN_VIEW) + 4)
        self.values.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.all_button = tool_button(tr("Tick all"), lambda: self._set_all(_ON))
        self.none_button = tool_button(tr("Untick all"), lambda: self._set_all(_OFF))
        self.apply_button = push_button(tr("Apply"), lambda: apply(self._as_ticked()))
        buttons = row(self.all_button, self.none_button, None, self.apply_button)
        self.setLayout(column(self.values, buttons, margin=6))
        self.setFocusProxy(self.values)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.apply_button.click()
        else:
            super().keyPressEvent(event)

    def _set_all(self, state: Qt.CheckState) -> None:
        for at in range(self.values.count()):
            self.values.item(at).setCheckState(state)

    def _as_ticked(self) -> list[Tick]:
        return [
            replace(tick, is_ticked=self.values.item(at).checkState() == _ON)
            for at, tick in enumerate(self._ticks)
        ]
