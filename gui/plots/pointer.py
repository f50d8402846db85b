"""Turns mouse and key events on a canvas into a tool's gestures, panning and zooming."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from core.plots.scene import Box
from gui.plots.tools import Drag, Tool

_SLACK = 4  # pixels that a click may wander before it is a drag
_KEY_TURN = 20  # the pixels of dragging that an arrow key stands for
_Type = QEvent.Type
_Key = Qt.Key
_ARROWS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Down: (0, -1),
    _Key.Key_Up: (0, 1),
}


class Pointer(QObject):
    def __init__(
        self, tool: Tool, zoom: Callable[[Box | None], None], redraw: Callable[[], object]
    ) -> None:
        super().__init__(tool.canvas)
        self._tool, self._canvas, self._zoom = tool, tool.canvas, zoom
        self.wheel_zooms = True
        self._redraw = redraw
        self._pressed: tuple[QPointF, Box] | None = None
        self._is_dragging = False
        self._drag: Drag | None = None
        self.held: Box | None = None  # the view, kept still while something in it is dragged
        self.turn: dict[str, Any] = {}  # changes to the display, on trial until the drag ends
        self._turning: Callable[[float, float], dict[str, Any]] | None = None
        self._canvas.viewport().installEventFilter(self)
        self._canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.Leave:
            self._leave()
        elif isinstance(event, QKeyEvent) and kind == _Type.KeyPress:
            return self._key(event)
        elif isinstance(event, QWheelEvent) and not self.wheel_zooms:
            event.ignore()
            return True
        elif isinstance(event, QWheelEvent) and self._canvas.shown:
            self._scale(0.9985 ** event.angleDelta().y(), self._canvas.place(event.position()))
            return True
        elif isinstance(event, QMouseEvent) and self._canvas.shown:
            self._mouse(event)
            return True
        return False

    def _leave(self) -> None:
        self._canvas.read_out("")
        self._canvas.pick_out(None)
        self._tool.workspace.view.set_preview(None)

    def _mouse(self, event: QMouseEvent) -> None:
        canvas, kind, position = self._canvas, event.type(), event.position()
        assert canvas.shown is not None
        at, snapshot = canvas.place(position), self._tool.workspace.snapshot()
        is_left = event.button() == Qt.MouseButton.LeftButton
        is_inside = canvas.shown.box.holds(*at)
        if kind == _Type.MouseMove and self._pressed:
            self._move(position, is_last=False)
        elif kind == _Type.MouseButtonRelease and is_left and self._pressed:
            if self._is_dragging:
                self._move(position, is_last=True)
            elif snapshot:
                self._tool.click(
                    snapshot, at, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
                )
            self._pressed, self._drag, self._is_dragging = None, None, False
        elif not (snapshot and is_inside):
            self._leave()
            canvas.pick_out(position if canvas.legend.mark_at(position) else None)
        elif kind == _Type.MouseMove:
            canvas.viewport().unsetCursor()
            name = canvas.pick_out(position)
            canvas.read_out(self._tool.hover(snapshot, at) or name, position)
        elif kind == _Type.MouseButtonPress and is_left:
            canvas.setFocus()
            self._pressed = (position, canvas.shown.box)
            self._turning = canvas.shown.turned
        elif kind == _Type.MouseButtonDblClick and is_left:
            self._tool.double_click(snapshot, at)

    def _move(self, position: QPointF, *, is_last: bool) -> None:
        assert self._pressed is not None
        (origin, box), canvas = self._pressed, self._canvas
        moved = position - origin
        if not self._is_dragging:
            if (
                moved.manhattanLength() < _SLACK
                or (snapshot := self._tool.workspace.snapshot()) is None
            ):
                return
            self._leave()
            self._is_dragging = True
            self._drag = self._tool.grab(snapshot, canvas.place(origin))
        if self._drag:
            x, y = canvas.place(position)
            self.held = None if is_last else box
            self._drag(
                (min(max(x, box.left), box.right), min(max(y, box.bottom), box.top)), is_last
            )
        elif self._turning:
            self.turn = self._turning(moved.x(), -moved.y())
            if is_last:  # Only now does the rest of the window need to hear of it.
                changes, self.turn = self.turn, {}
                self._tool.workspace.set_display(**changes)
            self._redraw()
        else:
            self._shift(box, -moved.x() / canvas.area.width, moved.y() / canvas.area.height)

    def _shift(self, box: Box, across: float, up: float) -> None:
        x, y = across * box.width, up * box.height
        self._look_at(Box(box.left + x, box.right + x, box.bottom + y, box.top + y))

    def _scale(self, factor: float, about: tuple[float, float]) -> None:
        assert self._canvas.shown is not None
        box, centres = self._canvas.shown.box, (about[0], about[0], about[1], about[1])
        new = Box(
            *(centre + (edge - centre) * factor for edge, centre in zip(box, centres, strict=True))
        )
        spans = zip((new.width, new.height), about, strict=True)
        if all(max(abs(centre) * 1e-11, 1e-200) < span < 1e120 for span, centre in spans):
            self._look_at(new)

    def _look_at(self, box: Box) -> None:
        """A picture without axes always fills its plot."""
        if self._canvas.shown and self._canvas.shown.has_axes:
            self._zoom(box)

    def _key(self, event: QKeyEvent) -> bool:
        if self._canvas.shown is None:
            return False
        key, box = _Key(event.key()), self._canvas.shown.box
        centre = box.left + box.width / 2, box.bottom + box.height / 2
        if key in (_Key.Key_Delete, _Key.Key_Backspace):
            self._tool.delete()
        elif key in _ARROWS and (turned := self._canvas.shown.turned):
            across, up = _ARROWS[key]
            self._tool.workspace.set_display(**turned(_KEY_TURN * across, _KEY_TURN * up))
        elif key in _ARROWS:
            self._shift(box, _ARROWS[key][0] / 10, _ARROWS[key][1] / 10)
        elif key in (_Key.Key_Plus, _Key.Key_Equal, _Key.Key_Minus):
            self._scale(1.25 if key == _Key.Key_Minus else 0.8, centre)
        elif key == _Key.Key_Escape:
            event.ignore()  # for the window; pyqtgraph would swallow it
        elif key == _Key.Key_Home:
            self._zoom(None)
        else:
            return False
        return True
