"""A pyqtgraph plot that draws scenes."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from core.plots.axis import Axis
from core.plots.picking import line_at, series_of
from core.plots.scene import REMARK_SHARE, Mark, Scene, Viewport, looks_the_same
from core.plots.text_size import abridged
from gui import theme
from gui.plots.items import item_class, set_mark
from gui.plots.legend_strip import LegendStrip
from gui.plots.text_items import LabelsItem, NoteItem

_CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache
_UNCACHED = QGraphicsItem.CacheMode.NoCache
_FAR = 8_000.0  # pixels; past the edge of any screen
_FADED = 0.15


class Canvas(pg.PlotWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.shown: Scene | None = None
        self._zoom = theme.zoom()
        self._font = QFont(self.font())
        self._font.setPointSizeF(self._font.pointSizeF() * 0.95)
        self._metrics = QFontMetricsF(self._font)
        self.area = Viewport(1, 1, QFontInfo(self._font).pixelSize())
        self._items: dict[tuple[str, type], Any] = {}
        self._drawn: dict[Any, tuple[Mark | None, object, bool]] = {}
        self._used: list[Any] = []
        self._picked: str | None = None
        self._axes: dict[str, tuple[Axis, float]] = {}
        self._tick_layouts: dict[str, object] = {}
        self._titles: dict[str, str] = {}
        self.legend = LegendStrip(self._font, self)

        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setMinimumSize(120, 90)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(False)
        self.plotItem.hideButtons()
        self._make_room_for_legend()
        self._box = self.plotItem.vb
        self._box.disableAutoRange()
        self._box.setMouseEnabled(False, False)
        self._box.sigResized.connect(self.resized)
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.setStyle(tickFont=self._font, hideOverlappingLabels=False, tickLength=3)
            axis.label.setFont(self._font)
            axis.enableAutoSIPrefix(False)
            axis.setCacheMode(_CACHED)
        # The axes' own grids would drop the labels at their ends.
        self._grids = {side: QGraphicsPathItem() for side in ("left", "bottom")}
        for grid in self._grids.values():
            grid.setZValue(-1)
            self._box.addItem(grid, ignoreBounds=True)
        self.plotItem.getAxis("bottom").setHeight(2 * self._metrics.height() + 10)
        self._label_room = 0.0
        self._set_left_margin(0, may_shrink=True)
        self.remark = NoteItem(self._font, "muted", 0.7)
        self.readout = NoteItem(self._font, "ink", 0.95)
        for item in (self.remark, self.readout):
            self._box.addItem(item, ignoreBounds=True)
        self._recolour()
        theme.signals.changed.connect(self._recolour)

    def measure(self) -> Viewport:
        self.area.width = max(self._box.width(), 1)
        self.area.height = max(self._box.height(), 1)
        return self.area

    def draw(self, scene: Scene) -> None:
        self.shown, view = scene, self.area
        shape = (scene.box, view.width, view.height)
        self._draw_axis("left", scene.y, view.height, scene.has_axes)
        self._draw_axis("bottom", scene.x, view.width, scene.has_axes)
        used = []
        for name, mark in scene.marks.items():
            kind = item_class(mark)
            if (item := self._items.get((name, kind))) is None:
                item = self._items[name, kind] = kind(self._font) if kind is LabelsItem else kind()
                self.plotItem.addItem(item, ignoreBounds=True)
            # What stood still since the last frame is kept as a picture.
            last_mark, last_shape, was_still = self._drawn.get(item, (None, None, False))
            is_still = shape == last_shape and looks_the_same(mark, last_mark)
            if is_still != was_still:
                item.setCacheMode(_CACHED if is_still else _UNCACHED)
            if not is_still:
                set_mark(item, mark, scene.box, view, self._zoom, is_only_moved=mark is last_mark)
            self._drawn[item] = (mark, shape, is_still)
            used.append(item)
        if used != self._used:
            self._used = used
            for item in self._items.values():
                item.setVisible(item in used)
            self._stack()
        if self.legend.show_keys(scene, self.size()):
            self._make_room_for_legend()
        self.show_remark(scene.remark)

    def pick_out(self, at: QPointF | None) -> str:
        """Bring the line or the legend's entry under the pointer to the front, and fade its rivals.
        Returns the legend's name for it, if it has one."""
        name = None
        if at is not None and self.shown:
            name = self.legend.mark_at(at) or line_at(self.shown, self.area, *self.place(at))
        picked = series_of(name) if name else None
        if picked != self._picked:
            self._picked = picked
            self._stack()
        keys = self.shown.legend if self.shown else []
        return next((key.text for key in keys if picked and name in key.marks), "")

    def _stack(self) -> None:
        series = [series_of(name) for name in self.shown.marks] if self.shown else []
        picked = self._picked if self._picked in series else None
        for order, (item, own) in enumerate(zip(self._used, series, strict=True)):
            item.setZValue(order + len(series) * bool(picked and own == picked))
            item.setOpacity(_FADED if picked and own not in (None, picked) else 1)

    def show_remark(self, text: str) -> None:
        # The top left corner stays clear: the cost's curve starts there.
        width, _ = self.remark.set_text(text, REMARK_SHARE * self.area.width)
        self.remark.setPos(self.area.width - width, self.area.height)

    def read_out(self, text: str, at: QPointF | None = None) -> None:
        """Show `text` beside the pointer; nothing if it is empty."""
        width, height = self.readout.set_text(text, self.area.width)
        if at is not None:
            across, up = self._pixels(at)
            left = (
                across + 14 if across + 14 + width < self.area.width else max(across - width - 8, 0)
            )
            self.readout.setPos(left, min(max(up + height + 6, height), self.area.height))

    def place(self, at: QPointF) -> tuple[float, float]:
        """The scene's coordinates at a position in the widget."""
        assert self.shown is not None
        x, y = self.area.place(self.shown.box, *self._pixels(at))
        return float(x), float(y)

    def position(self, x: float, y: float) -> QPointF:
        assert self.shown is not None
        across, up = self.area.pixels(self.shown.box, x, y)
        corner = self._box.sceneBoundingRect().bottomLeft()
        return QPointF(corner.x() + across, corner.y() - up)

    def reach(self, pixels: float) -> tuple[float, float]:
        """So many pixels, along each of the scene's axes."""
        assert self.shown is not None
        box = self.shown.box
        return pixels * box.width / self.area.width, pixels * box.height / self.area.height

    def _recolour(self) -> None:
        self.setBackground(theme.colours["paper"])
        for side, grid in self._grids.items():
            grid.setPen(pg.mkPen(theme.colour("grid")))
            self.plotItem.getAxis(side).setPen(theme.colour("muted"))
            self.plotItem.getAxis(side).setTextPen(theme.colour("muted"))
        self._axes, self._tick_layouts, self._titles = {}, {}, {}
        self._drawn = {item: (None, None, cached) for item, (*_, cached) in self._drawn.items()}
        if self.shown:
            self.draw(self.shown)

    def _pixels(self, at: QPointF) -> tuple[float, float]:
        corner = self._box.sceneBoundingRect().bottomLeft()
        return at.x() - corner.x(), corner.y() - at.y()

    def _make_room_for_legend(self) -> None:
        self.plotItem.layout.setContentsMargins(2, 6 + self.legend.height(), 14 * self._zoom, 2)

    def _set_left_margin(self, widest_label: float, *, may_shrink: bool) -> None:
        """It keeps room to spare, so that changes in the labels do not shift the plot."""
        digit = self._metrics.horizontalAdvance("0")
        if may_shrink or not widest_label <= self._label_room <= widest_label + 5 * digit:
            self._label_room = max(4 * digit, widest_label + digit / 2)
            self.plotItem.getAxis("left").setWidth(self._label_room + self._metrics.height() + 11)

    def _draw_axis(self, side: str, axis: Axis, length: float, is_shown: bool) -> None:
        old_axis, old_length = self._axes.get(side, (None, None))
        if (old_axis, old_length) == (axis, length):
            return
        self._axes[side] = (axis, length)
        if length != old_length:
            self._box.setRange(**{"yRange" if side == "left" else "xRange": (0, length)}, padding=0)
            self.plotItem.showAxis(side, is_shown)
        if not is_shown:
            return
        ticks = axis.ticks(length, self.area.text_size, horizontal=side == "bottom")
        item = self.plotItem.getAxis(side)
        places = [(at - axis.low) / (axis.high - axis.low) * length for at, _ in ticks]
        layout = [(round(place), text) for place, (_, text) in zip(places, ticks, strict=True)]
        if self._tick_layouts.get(side) == (layout, axis.label, length):
            return
        self._tick_layouts[side] = (layout, axis.label, length)
        item.setTicks([layout])
        ends = np.repeat(np.round(places), 2), np.tile([0.0, _FAR], len(places))
        x, y = ends[::-1] if side == "left" else ends
        self._grids[side].setPath(pg.arrayToQPath(x, y, connect="pairs"))
        title = html.escape(abridged(axis.label, length + 20, self.area.text_size))
        if title != self._titles.get(side):
            self._titles[side] = title
            item.setLabel(title, color=theme.colours["ink"])
            item.resizeEvent()  # centres the new title
        if side == "left":
            widest = max((self._metrics.horizontalAdvance(text) for _, text in ticks), default=0)
            is_same_axis = old_axis is not None and old_axis.label == axis.label
            self._set_left_margin(widest, may_shrink=not is_same_axis)
