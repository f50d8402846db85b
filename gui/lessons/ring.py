"""A ring round the control that a lesson asks for."""

from PySide6.QtCore import QMargins, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui import theme

_CLEARANCE = QMargins(3, 3, 3, 3)


class Ring(QWidget):
    """It floats over `area`, lets clicks through, and follows its control about."""

    def __init__(self, control_name: str, area: QWidget) -> None:
        super().__init__(area)
        self.control_name, self._area = control_name, area
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # No one signal tells of every scroll, fold, tab and splitter that can move a control.
        timer = QTimer(self, interval=100)
        timer.timeout.connect(self._follow)
        timer.start()
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("warning"), 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 8, 8)

    def _follow(self) -> None:
        control = self._area.findChild(QWidget, self.control_name)
        place = self._part_in_view(control) if control and control.isVisible() else QRect()
        if place.isEmpty():
            self.hide()
            return
        self.setGeometry(place + _CLEARANCE)
        if self.isHidden():
            self.show()
            self.raise_()

    def _part_in_view(self, widget: QWidget) -> QRect:
        place = QRect(widget.mapTo(self._area, QPoint()), widget.size())
        parent = widget.parentWidget()
        return place & self._part_in_view(parent) if parent and widget is not self._area else place
