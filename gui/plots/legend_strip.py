"""The legend, in a strip above the plot."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.plots import legend
from core.plots.scene import Area, Curve, Density, Key, Labels, Mark, Scene, layer_of
from core.plots.text_size import abridged
from gui import theme
from gui.plots.items import style_of, symbols

_MARGIN = 8
_LONGEST_NAME = 14  # text sizes


class LegendStrip(QWidget):
    def __init__(self, font: QFont, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[list[legend.Entry]] = []
        self._marks: dict[str, Mark] = {}
        self._font, self._metrics = font, QFontMetricsF(font)
        self._measure = lru_cache(256)(self._metrics.horizontalAdvance)
        self._row_height = round(self._metrics.height()) + 1
        self._looks: list[str] = []
        self._contents: object = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(0, 0)

    def show_keys(self, scene: Scene, room: QSize) -> bool:
        """Returns whether the strip's height changed."""
        keys = [_for_the_screen(key) for key in scene.legend]
        most_rows = max(1, int(room.height() / 5 / self._row_height))
        width = room.width() - 2 * _MARGIN
        rows = legend.arrange(keys, width, self._measure, most_rows)
        self._marks = scene.marks
        looks = [scene.marks[name].colour for key in keys for name in key.marks]
        if (rows, looks) != (self.rows, self._looks):
            self.rows, self._looks = rows, looks
            self.setAccessibleName("; ".join(key.in_full for key in scene.legend))
            self.update()
        # While only its numbers change it never shrinks, or the plot below would shake.
        contents = [key.marks for key in scene.legend], width
        least = self.height() if contents == self._contents else 0
        self._contents = contents
        old_height = self.height()
        self.resize(room.width(), max(least, len(self.rows) * self._row_height))
        return self.height() != old_height

    def mark_at(self, at: QPointF) -> str | None:
        """The mark of the entry at this place."""
        row = int(at.y() // self._row_height)
        for key, left in self.rows[row] if 0 <= row < len(self.rows) else ():
            width = legend.sample_width(self._measure) + self._measure(key.text)
            if key.marks and 0 <= at.x() - _MARGIN - left <= width:
                return key.marks[0]
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        sample = legend.sample_width(self._metrics.horizontalAdvance)
        drop = (self._metrics.ascent() - self._metrics.descent()) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._font)
            for at, entries in enumerate(self.rows):
                middle = (at + 0.5) * self._row_height
                for key, left in entries:
                    place = QRectF(_MARGIN + left, middle - 4, sample - 6, 8)
                    for name in key.marks:
                        _paint_sample(painter, self._marks[name], place)
                    painter.setPen(theme.colour("ink"))
                    painter.drawText(QPointF(_MARGIN + left + sample, middle + drop), key.text)


def _for_the_screen(key: Key) -> Key:
    is_a_name = bool(key.marks) and key.marks[0] != layer_of(key.marks[0])  # a group's or a term's
    text = abridged(key.text, _LONGEST_NAME, 1) if is_a_name else key.text
    return key._replace(
        text=text, detail="" if key.is_headline else " ".join(key.detail.splitlines())
    )


def _paint_sample(painter: QPainter, mark: Mark, place: QRectF) -> None:
    if isinstance(mark, Labels):
        return
    if isinstance(mark, Density):
        painter.fillRect(place, theme.colour(mark.colour))
        return
    pen, brush = style_of(mark, 1.0)
    painter.setPen(pen)
    painter.setBrush(brush)
    middle = place.center()
    if isinstance(mark, Curve):
        painter.drawLine(QPointF(place.left(), middle.y()), QPointF(place.right(), middle.y()))
    elif isinstance(mark, Area):
        painter.drawRect(place)
    else:
        painter.drawPath(symbols(mark, [middle.x()], [middle.y()], 9, is_y_up=False))
