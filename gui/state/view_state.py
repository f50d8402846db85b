"""What the views hold between them, and no project saves."""

from PySide6.QtCore import QObject, Signal

from core.arrays import Floats
from core.plots.scene import Box


class ViewState(QObject):
    preview_moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.clear()

    def clear(self) -> None:
        self.preview: Floats | None = None  # the coefficients under the pointer
        self.zooms: dict[str, Box | None] = {}

    def set_preview(self, theta: Floats | None) -> None:
        if theta is not None or self.preview is not None:
            self.preview = theta
            self.preview_moved.emit()

    def set_zoom(self, kind: str, box: Box | None) -> None:
        self.zooms[kind] = box
