"""A scene's marks as pyqtgraph items.

Items are made once and then only given new data: re-creating them each frame lets the garbage
collector free one in the middle of a repaint. They are placed in pixels, because Qt's transforms
break down on ranges such as 1e100.
"""

from functools import lru_cache
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsPathItem

from core.plots.scene import (
    LABEL_GAP,
    Area,
    Box,
    Curve,
    Density,
    Key,
    Labels,
    Mark,
    Points,
    Viewport,
)
from gui import theme

_DASHES = {"dashed": [5.0, 3.5], "dotted": [1.0, 2.0]}
_SYMBOLS = {"dot": "o", "ring": "o", "star": "star", "diamond": "d", "square": "s"}
_FEW_POINTS = 40
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()


@lru_cache(256)
def _brush(colour: str, opacity: float) -> QBrush:
    tint = QColor(colour)
    tint.setAlphaF(opacity)
    return QBrush(tint)


@lru_cache(256)
def _pen(colour: str, opacity: float, width: float, dash: str = "solid") -> QPen:
    pen = QPen(_brush(colour, opacity), width)
    pen.setCosmetic(width <= 1)  # A cosmetic pen is quick, but does not widen on a dense screen.
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if dash in _DASHES else Qt.PenCapStyle.RoundCap)
    if dash in _DASHES:
        pen.setDashPattern(_DASHES[dash])
    return pen


def _style(mark: Curve | Points | Area, zoom: float) -> tuple[QPen, QBrush]:
    colour = theme.colours[mark.colour]
    if isinstance(mark, Curve):
        return _pen(colour, mark.opacity, mark.width * zoom, mark.dash), _NO_BRUSH
    if isinstance(mark, Area):
        return _pen(colour, 0.4, 1), _brush(colour, mark.opacity)
    if mark.symbol == "ring":
        return _pen(colour, mark.opacity, 1.6 * zoom), _NO_BRUSH
    return _NO_PEN, _brush(colour, mark.opacity)


class _Line(pg.PlotCurveItem):
    """Knows its bounds, which pyqtgraph would work out again from the view for every repaint."""

    bounds = QRectF()

    def boundingRect(self) -> QRectF:
        return self.bounds

    def viewTransformChanged(self) -> None:
        pass


def item_class(mark: Mark) -> type:
    """Plain Qt paths where they will do: painting those never has to call back into Python."""
    if isinstance(mark, Points) and len(mark.x) > _FEW_POINTS:
        return pg.ScatterPlotItem
    return {Curve: _Line, Density: pg.ImageItem, Labels: LabelsItem}.get(
        type(mark), QGraphicsPathItem
    )


def _symbols(mark: Points, x: Any, y: Any, size: float) -> QPainterPath:
    path, symbol = QPainterPath(), pg.graphicsItems.ScatterPlotItem.Symbols[_SYMBOLS[mark.symbol]]
    scaled = QTransform.fromScale(size, -size).map(symbol)
    for across, up in zip(x, y, strict=True):
        path.addPath(scaled.translated(across, up))
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def set_mark(item: Any, mark: Mark, box: Box, view: Viewport, zoom: float) -> None:
    if isinstance(mark, Labels):
        item.set_labels(mark, box, view)
        return
    if isinstance(mark, Density):
        item.setImage(mark.rgba(theme.colours), autoLevels=False, axisOrder="row-major")
        item.setRect(QRectF(0, 0, view.width, view.height))
        return
    (x, y), (pen, brush) = view.pixels(box, mark.x, mark.y), _style(mark, zoom)
    if isinstance(mark, Curve):
        bounds = QRectF(-4, -4, view.width + 8, view.height + 8)
        if item.bounds != bounds:
            item.prepareGeometryChange()
            item.bounds = bounds
        # Separate segments draw a jagged line far sooner, but would restart a dash pattern.
        item.setSegmentedLineMode("on" if mark.dash == "solid" and mark.opacity == 1 else "off")
        item.setData(x, y, pen=pen, connect="finite", antialias=True)
    elif isinstance(mark, Points) and isinstance(item, pg.ScatterPlotItem):
        symbol, pen = _SYMBOLS[mark.symbol], QPen(pen)
        pen.setCosmetic(True)  # or it would be scaled along with the symbol
        item.setData(
            x=x, y=y, pen=pen, brush=brush, size=mark.size * zoom, symbol=symbol, antialias=True
        )
    else:
        if isinstance(mark, Points):
            path = _symbols(mark, x.tolist(), y.tolist(), mark.size * zoom)
        else:
            path = pg.arrayToQPath(x, y, connect="finite")
            path.setFillRule(Qt.FillRule.WindingFill)
        item.setPath(path)
        item.setPen(pen)
        item.setBrush(brush)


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
            width, height = self._metrics.horizontalAdvance(text) + 1, 1.2 * view.text_size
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


class LegendItem(_TextItem):
    """A box of keys, for the legend and for the readout beside the pointer."""

    def __init__(self, font: QFont, opacity: float) -> None:
        super().__init__(font)
        self._keys: list[Key] = []
        self._paper = theme.colour("paper", opacity)
        self._line_height, self._indent = self._metrics.height() + 2, 0.0
        self.setZValue(1000 + opacity)

    def set_keys(self, keys: list[Key], view: Viewport) -> tuple[float, float]:
        """Returns the box's size. Its top left corner is at the item's position."""
        if not keys and not self._keys:
            return 0, 0
        self._indent = 30.0 if any(key.mark for key in keys) else 4.0
        room = view.width - self._indent - 14
        most = max(1, int(view.height * 0.8 / self._line_height))
        self._keys = [
            key._replace(text=self._metrics.elidedText(key.text, Qt.TextElideMode.ElideRight, room))
            for key in keys[:most]
        ]
        widest = max((self._metrics.horizontalAdvance(key.text) for key in self._keys), default=0)
        size = self._indent + widest + 6, self._line_height * len(self._keys) + 4
        self._set_bounds(QRectF(0, 0, *size) if keys else QRectF())
        return size

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setFont(self._font)
        painter.fillRect(self._bounds, self._paper)
        for at, (text, mark) in enumerate(self._keys):
            middle = 2 + (at + 0.5) * self._line_height
            if mark:
                pen, brush = _style(mark, 1.0)
                painter.setPen(pen)
                painter.setBrush(brush)
                if isinstance(mark, Curve):
                    painter.drawLine(QPointF(4, middle), QPointF(24, middle))
                elif isinstance(mark, Area):
                    painter.drawRect(QRectF(5, middle - 4, 18, 8))
                else:
                    painter.drawPath(_symbols(mark, [14], [middle], -9))
            painter.setPen(theme.colour("ink" if mark or self._indent < 10 else "warning"))
            baseline = middle + (self._metrics.ascent() - self._metrics.descent()) / 2
            painter.drawText(QPointF(self._indent, baseline), text)
