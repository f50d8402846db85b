"""The preview, on which a click edits a text or selects a plot."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from core.export.lettering import escaped
from core.export.page import Spot
from core.i18n import tr
from core.plots.scene import Box
from gui import theme
from gui.export.draft import Draft
from gui.widgets import describe

_REACH = 3  # pixels round a text in which a click still finds it
_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}


class Canvas(QWidget):
    resized = Signal()
    plot_clicked = Signal()
    editing_changed = Signal(bool)

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.picture = QPixmap()
        self.is_stale = False
        self._pointed: Spot | None = None
        self._edited: Spot | None = None
        self.entry = QLineEdit(self)
        self.entry.hide()
        self.entry.editingFinished.connect(self.finish_editing)
        self.setAccessibleName(tr("Preview"))
        describe(self.entry, tr("Text"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(300, 200)
        draft.shown.connect(self.update)

    def show_picture(self, png: bytes | None) -> None:
        """Without one, the last picture stays, faded."""
        self.is_stale = png is None
        if png:
            self.picture.loadFromData(png)
        self._pointed = None
        self.update()

    def place_of(self, box: Box) -> QRectF:
        """Where a part of the page is on this widget."""
        page = self._draft.page
        assert page is not None
        scale = min((self.width() - 2) / page.width, (self.height() - 2) / page.height)
        left = (self.width() - scale * page.width) / 2
        bottom = (self.height() + scale * page.height) / 2
        return QRectF(
            left + scale * box.left, bottom - scale * box.top, scale * box.width, scale * box.height
        )

    def finish_editing(self) -> None:
        if (spot := self._edited) is None:
            return
        self._stop_editing()
        text = self.entry.text().strip()
        typed = None if text == escaped(spot.automatic) else text
        if spot.role == "key":
            self._draft.change_mark(spot.kind, spot.name, label=typed)
        elif spot.role != "title":
            self._draft.change_axis(spot.kind, spot.role, label=typed)
        elif spot.kind:
            self._draft.change_plot(spot.kind, title=text)
        else:
            self._draft.change(title=text)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if (page := self._draft.page) is None:
            return
        sheet = self.place_of(Box(0, page.width, 0, page.height))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(0.3 if self.is_stale else 1)
            painter.drawPixmap(sheet.toRect(), self.picture)
            painter.setPen(theme.colour("border"))  # A white page needs an edge on a white dialog.
            painter.drawRect(sheet.toRect())
            if len(page.plots) > 1 and (plot := self._draft.plot):
                painter.setPen(QPen(theme.colour("accent", 0.5), 1, Qt.PenStyle.DashLine))
                painter.drawRect(self.place_of(plot.cell).adjusted(1, 1, -1, -1))
            if self._pointed:
                painter.setPen(theme.colour("accent"))
                painter.setBrush(theme.colour("accent", 0.1))
                painter.drawRect(self._reach(self._pointed))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.resized.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._spot_at(event.position()))

    def leaveEvent(self, _event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.finish_editing()
        if spot := self._spot_at(event.position()):
            self._edit(spot)
            return
        for plot in self._draft.page.plots if self._draft.page else []:
            if self.place_of(plot.cell).contains(event.position()):
                self._draft.select(plot.style.kind)
                self.plot_clicked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, spots = Qt.Key(event.key()), self._spots()
        if self._edited and key == Qt.Key.Key_Escape:
            self._stop_editing()
        elif key in _STEPS and spots and not self._edited:
            at = spots.index(self._pointed) + _STEPS[key] if self._pointed in spots else 0
            self._point_at(spots[at % len(spots)])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2) and self._pointed:
            self._edit(self._pointed)
        else:
            super().keyPressEvent(event)

    def _spots(self) -> list[Spot]:
        return self._draft.page.spots if self._draft.page and not self.is_stale else []

    def _reach(self, spot: Spot) -> QRectF:
        return self.place_of(spot.box).adjusted(-_REACH, -1, _REACH, 1)

    def _spot_at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in self._spots() if self._reach(spot).contains(point)), None)

    def _point_at(self, spot: Spot | None) -> None:
        self._pointed = spot
        self.setCursor(Qt.CursorShape.IBeamCursor if spot else Qt.CursorShape.ArrowCursor)
        self.update()

    def _typed_text(self, spot: Spot) -> str | None:
        figure, page = self._draft.figure, self._draft.page
        if spot.role == "title":
            return figure.plot(spot.kind).title if spot.kind else figure.title
        if spot.role == "key":
            return figure.plot(spot.kind).mark(spot.name).label
        assert page is not None
        style = next(plot.style for plot in page.plots if plot.style.kind == spot.kind)
        return style.x.label if spot.role == "x" else style.y.label

    def _edit(self, spot: Spot) -> None:
        typed = self._typed_text(spot)
        self._edited = spot
        self._point_at(None)
        self.entry.setText(escaped(spot.automatic) if typed is None else typed)
        place = self.place_of(spot.box)
        width = min(max(int(place.width()) + 24, 260), self.width())
        height = self.entry.sizeHint().height() + 4
        left = int(place.left() - 4 if spot.role == "key" else place.center().x() - width / 2)
        top = int(place.center().y() - height / 2)
        self.entry.setGeometry(
            max(0, min(left, self.width() - width)),
            max(0, min(top, self.height() - height)),
            width,
            height,
        )
        self.entry.show()
        self.entry.selectAll()
        self.entry.setFocus()
        self.editing_changed.emit(True)

    def _stop_editing(self) -> None:
        self._edited = None
        if self.entry.hasFocus():
            self.setFocus()
        self.entry.hide()
        self.editing_changed.emit(False)
