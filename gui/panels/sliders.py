"""A slider with its number beside it."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from gui.panels.spinboxes import NumberBox
from gui.widgets import row, silenced


class Slider(QSlider):
    """A click jumps straight there."""

    def __init__(self, notches: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(0, notches)
        self.setPageStep(notches // 10)
        self.setMinimumWidth(40)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        at = int(event.position().x()) - handle // 2
        self.setSliderDown(True)
        self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), at, self.width() - handle))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


class _FieldSlider(Slider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the panel must not change the model.


class SliderBox(QWidget):
    """The slider spans `ends()`, in round numbers. The box takes any value, even beyond them."""

    chosen = Signal(float)
    refused = Signal(str)

    def __init__(
        self,
        box: NumberBox,
        ends: Callable[[], tuple[float, float] | None],
        *,
        is_log: bool = False,
    ) -> None:
        super().__init__()
        self.box, self.slider = box, _FieldSlider(100 if is_log else 1000)
        self._find_ends, self._is_log = ends, is_log
        self._ends = (0.0, 1.0)  # for a logarithmic slider, as powers of ten
        self.setLayout(row(self.slider, box, spacing=6))
        self.setFocusProxy(self.slider)
        self.slider.valueChanged.connect(self._slide)
        box.chosen.connect(self.chosen)
        box.refused.connect(self.refused)

    def setAccessibleName(self, name: str) -> None:
        for part in (self.slider, self.box):
            part.setAccessibleName(name)

    def show_value(self, value: float) -> None:
        self.box.show_value(value)
        if self.slider.isSliderDown():
            return
        ends = self._find_ends()
        self.slider.setEnabled(ends is not None)
        if ends is None:
            return
        low, high = self._ends = self._place(ends[0]), self._place(ends[1])
        share = min(max((self._place(value) - low) / ((high - low) or 1), 0), 1)
        with silenced(self.slider):
            self.slider.setValue(round(share * self.slider.maximum()))

    def _place(self, value: float) -> float:
        return math.log10(max(value, 1e-300)) if self._is_log else value

    def _slide(self, notch: int) -> None:
        low, high = self._ends
        step = (high - low) / self.slider.maximum()
        place = low + notch * step
        if self._is_log:
            self.chosen.emit(float(f"{10**place:.1e}"))
        elif step:
            self.chosen.emit(round(place, -math.floor(math.log10(step))))
