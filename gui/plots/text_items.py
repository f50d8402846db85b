"""Text on a plot: the marks' labels, and notes such as the readout beside the pointer."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTransform

from core.plots.scene import LABEL_GAP, Box, Labels, Viewport
from gui import theme

_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip


class _TextItem(pg.GraphicsObject):
    """Draws with QPainter, which never takes a name for HTML as pyqtgraph's own labels do."""

    def __init__(self, font: QFont) -> None:
        super().__init__()
        self._font, self._metrics, self._bounds = font, QFontMetricsF(font), QRectF()
        self.setTransform(QTransform.fromScale(1, -1))  # Text runs downwards; the plot, upwards.

    def boundingRect(self) -> QRectF:
        return self._bounds

    def _set_bounds(self, bounds: QRectF) -> None:
        if bounds != self._bounds:
            self.prepareGeometryChange()
            self._bounds = bounds
        self.update()


class LabelsItem(_TextItem):
    def set_labels(self, mark: Labels, box: Box, view: Viewport) -> None:
        self._colour, self._placed, bounds = theme.colour(mark.colour), [], QRectF()
        for text, x, y, (sideways, upwards) in mark.labels:
            across, up = view.pixels(box, x, y)
            width = self._metrics.horizontalAdvance(text) + 1
            height = 1.2 * view.text_size
            left = across + sideways * LABEL_GAP + (sideways - 1) * width / 2
            top = -up - upwards * LABEL_GAP - (upwards + 1) * height / 2
            self._placed.append((QRectF(left, top, width, height), text))
            bounds |= self._placed[-1][0].adjusted(0, -3, 0, 3)
        self._set_bounds(bounds)

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setFont(self._font)
        painter.setPen(self._colour)
        for place, text in self._placed:
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


class NoteItem(_TextItem):
    """A few lines of text on a patch of paper."""

    def __init__(self, font: QFont, colour: str, opacity: float) -> None:
        super().__init__(font)
        self.text = ""
        self._ink, self._opacity = colour, opacity
        self.setZValue(1000 + opacity)

    def set_text(self, text: str, room: float) -> tuple[float, float]:
        """Returns the patch's size. Its top left corner is at the item's position."""
        if text or self.text:
            self.text = text
            lines = self._metrics.boundingRect(QRectF(0, 0, room - 8, 0), _WRAPPED, text)
            self._set_bounds(
                QRectF(0, 0, lines.width() + 9, lines.height() + 4) if text else QRectF()
            )
        return self._bounds.width(), self._bounds.height()

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.fillRect(self._bounds, theme.colour("paper", self._opacity))
        painter.setFont(self._font)
        painter.setPen(theme.colour(self._ink))
        painter.drawText(self._bounds.adjusted(4, 2, -4, 0), _WRAPPED, self.text)
