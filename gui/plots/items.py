"""A scene's marks as pyqtgraph items.

Items are made once and then only given new data: re-creating them each frame lets the garbage
collector free one in the middle of a repaint. They are placed in pixels, because Qt's transforms
break down on ranges such as 1e100.
"""

from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QPainterPath,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsPathItem

from core.plots.scene import (
    DASHES,
    Area,
    Box,
    Curve,
    Dash,
    Density,
    Labels,
    Mark,
    Points,
    Viewport,
)
from gui import theme
from gui.plots.text_items import LabelsItem

_SYMBOLS = {
    "dot": "o",
    "square": "s",
    "triangle": "t1",
    "diamond": "d",
    "wedge": "t",
    "plus": "+",
    "cross": "x",
    "star": "star",
}
_FEW_POINTS = 40
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()


@lru_cache(256)
def _brush(colour: str, opacity: float) -> QBrush:
    tint = QColor(colour)
    tint.setAlphaF(opacity)
    return QBrush(tint)


@lru_cache(256)
def _pen(colour: str, opacity: float, width: float, dash: Dash = "solid") -> QPen:
    pen = QPen(_brush(colour, opacity), width)
    pen.setCosmetic(width <= 1)  # A cosmetic pen is quick, but does not widen on a dense screen.
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if DASHES[dash] else Qt.PenCapStyle.RoundCap)
    if DASHES[dash]:
        pen.setDashPattern(DASHES[dash])
    return pen


def style_of(mark: Curve | Points | Area, zoom: float) -> tuple[QPen, QBrush]:
    colour = theme.colours[mark.colour]
    if isinstance(mark, Curve):
        return _pen(colour, mark.opacity, mark.width * zoom, mark.dash), _NO_BRUSH
    if isinstance(mark, Area):
        return _pen(colour, 0.4, 1), _brush(colour, mark.opacity)
    if mark.hollow:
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


def symbols(mark: Points, x: Any, y: Any, size: float, *, is_y_up: bool = True) -> QPainterPath:
    path = QPainterPath()
    symbol = pg.graphicsItems.ScatterPlotItem.Symbols[_SYMBOLS[mark.symbol]]
    scaled = QTransform.fromScale(size, -size if is_y_up else size).map(symbol)
    for across, up in zip(x, y, strict=True):
        path.addPath(scaled.translated(across, up))
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def set_mark(
    item: Any, mark: Mark, box: Box, view: Viewport, zoom: float, *, is_only_moved: bool
) -> None:
    if isinstance(mark, Labels):
        item.set_labels(mark, box, view)
        return
    if isinstance(mark, Density):
        if not is_only_moved:
            item.setImage(mark.rgba(theme.colours), autoLevels=False, axisOrder="row-major")
        (left, right), (bottom, top) = view.pixels(
            box, np.array(mark.box[:2]), np.array(mark.box[2:])
        )
        item.setRect(QRectF(left, bottom, right - left, top - bottom))
        return
    (x, y), (pen, brush) = view.pixels(box, mark.x, mark.y), style_of(mark, zoom)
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
            path = symbols(mark, x.tolist(), y.tolist(), mark.size * zoom)
        else:
            path = pg.arrayToQPath(x, y, connect="finite")
            path.setFillRule(Qt.FillRule.WindingFill)
        item.setPath(path)
        item.setPen(pen)
        item.setBrush(brush)
