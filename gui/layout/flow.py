"""A row of controls that wraps, as words do."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtWidgets import QWidget

_LINE_GAP = 4


class Flow(QWidget):
    def __init__(self, *parts: QWidget, gap: int = 12) -> None:
        super().__init__()
        self._parts, self._gap = parts, gap
        for part in parts:
            part.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(max((part.sizeHint().width() for part in self._on_show()), default=0), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self._place()
        return super().event(event)

    def _on_show(self) -> list[QWidget]:
        return [part for part in self._parts if part.isVisibleTo(self)]

    def _lines(self) -> Iterator[list[QWidget]]:
        line: list[QWidget] = []
        taken = 0
        for part in self._on_show():
            width = part.sizeHint().width()
            if line and taken + width > self.width():
                yield line
                line, taken = [], 0
            line.append(part)
            taken += width + self._gap
        if line:
            yield line

    def _place(self) -> None:
        top = 0
        for line in self._lines():
            left, height = 0, max(part.sizeHint().height() for part in line)
            for part in line:
                size = part.sizeHint()
                middle = top + (height - size.height()) // 2
                part.setGeometry(QRect(left, middle, size.width(), size.height()))
                left += size.width() + self._gap
            top += height + _LINE_GAP
        self.setFixedHeight(max(top - _LINE_GAP, 0))
