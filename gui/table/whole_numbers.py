"""Painting cells so that a number is shown whole or not at all: 13,504 cut to 13,5 is a lie."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_MIDDLE = Qt.AlignmentFlag.AlignVCenter
_PADDING = 3


class WholeNumbers(QStyledItemDelegate):
    """Numbers and dates are the cells that align right."""

    def __init__(self, view: QAbstractItemView) -> None:
        super().__init__(view)
        self._viewport = view.viewport()
        # Scrolling only shifts the pixels, and what is cut at the edge changes.
        view.horizontalScrollBar().valueChanged.connect(lambda: view.viewport().update())

    def initStyleOption(self, option: Any, index: Any) -> None:
        super().initStyleOption(option, index)
        if not option.displayAlignment & _RIGHT or not option.text:
            return
        cell, width = option.rect, option.fontMetrics.horizontalAdvance(option.text)
        if width > cell.width() - 2 * _PADDING:
            if any(map(str.isdigit, option.text)):
                option.text = "###"
        elif cell.right() - _PADDING > self._viewport.width():
            option.text, option.displayAlignment = "…", _LEFT | _MIDDLE
