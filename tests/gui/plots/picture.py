"""Reads a plot from its pixels, whether the screen or a file painted it."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from core.export.figure import render
from core.palette import LIGHT
from core.plots.registry import PLOTS
from core.plots.scene import Points
from core.project.figures import Figure
from gui.plots.canvas import Canvas

# Two dots in colours that these tests use for nothing else, each so far across and up the view.
_LANDMARKS = {"warning": (0.02, 0.03), "run3": (0.98, 0.8)}


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return rows[:, : image.width(), :3].astype(int)


class Picture:
    """The landmarks give the scale, so no place is taken from the code that painted it."""

    def __init__(self, image, scene):
        self.pixels, self.scene = pixels_of(image), scene
        self._low, self._high = (self._landmark(role) for role in _LANDMARKS)
        (left, lower), (right, upper) = self._low, self._high
        assert right - left > 0.6 * image.width(), "x does not run to the right"
        assert lower - upper > 0.4 * image.height(), "y does not run upwards"

    def _landmark(self, role):
        rows, columns = np.nonzero(self.mask(role, tolerance=2))
        return np.array([np.median(columns), np.median(rows)])

    def mask(self, role, opacity=1.0, tolerance=24):
        """Where that colour is, as it looks on white paper."""
        colour = np.array(list(bytes.fromhex(LIGHT[role][1:])))
        wanted = opacity * colour + (1 - opacity) * 255
        return np.abs(self.pixels - wanted).max(axis=2) <= tolerance

    def pixel(self, x, y):
        left, right, bottom, top = self.scene.box
        shares = np.array([(x - left) / (right - left), (y - bottom) / (top - bottom)])
        low, high = np.array(list(_LANDMARKS.values()))
        return self._low + (shares - low) / (high - low) * (self._high - self._low)

    def colour_at(self, x, y):
        column, row = self.pixel(x, y).round().astype(int)
        return self.pixels[row, column]

    def has(self, role, x, y, reach=2, **look):
        """For each place, whether that colour is within `reach` pixels of it."""
        mask, found = self.mask(role, **look), []
        for place in np.broadcast(x, y):
            assert self.scene.box.holds(*place), f"{place} is out of view"
            column, row = self.pixel(*place).round().astype(int)
            found.append(
                mask[row - reach : row + reach + 1, column - reach : column + reach + 1].any()
            )
        return np.array(found)

    def has_dashes(self, role, x, y):
        """Whether a thin dashed line runs through the places, allowing for gaps and soft edges."""
        return self.has(role, x, y, reach=4, tolerance=110).all()


def paint(medium, kind, snapshot):
    scenes, plot = [], PLOTS[kind]

    def with_landmarks(snapshot, view):
        scene = plot.scene(snapshot, view)
        box, marks = scene.box, dict(scene.marks)
        for role, (across, up) in _LANDMARKS.items():
            x, y = box.left + across * box.width, box.bottom + up * box.height
            marks[f"landmark/{role}"] = Points(np.array([x]), np.array([y]), role, 9)
        scenes.append(replace(scene, marks=marks))
        return scenes[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(PLOTS, kind, replace(plot, scene=with_landmarks))
        image = _on_screen(kind, snapshot) if medium == "screen" else _in_file(kind, snapshot)
    return Picture(image, scenes[-1])


def _on_screen(kind, snapshot):
    canvas = Canvas()
    canvas.resize(900, 600)
    canvas.show()
    for _ in range(3):  # The margins follow the first drawing's labels.
        QApplication.processEvents()
        canvas.draw(PLOTS[kind].scene(snapshot, canvas.measure()))
    image = canvas.grab().toImage()
    canvas.hide()
    canvas.deleteLater()
    return image


def _in_file(kind, snapshot):
    return QImage.fromData(render(snapshot, Figure("", (kind,), 7.5, 5, dpi=120), "png"))
