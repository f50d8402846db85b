"""Zooming and panning, with the wheel, the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.gui.plots.picture import pixels_of
from tests.gui.user import Key
from tests.helpers import CITY_X, CITY_Y


def turn_wheel(user, kind, place, notches):
    canvas = user.find(f"{kind}_plot")
    at = canvas.position(*place)
    event = QWheelEvent(
        at,
        canvas.viewport().mapToGlobal(at),
        QPoint(),
        QPoint(0, 120 * notches),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(canvas.viewport(), event)
    user.settle()


def test_the_wheel_zooms_about_the_pointer_and_the_point_stays_under_it(user):
    canvas, hangzhou = user.find("fit_plot"), (CITY_X[2], CITY_Y[2])
    whole, pointer = user.scene("fit").box, canvas.position(*hangzhou).toPoint()
    turn_wheel(user, "fit", hangzhou, 3)
    close = user.scene("fit").box
    assert close.width / whole.width == pytest.approx(close.height / whole.height)
    assert close.width < 0.7 * whole.width
    assert pixels_of(canvas.grab().toImage())[pointer.y(), pointer.x()].tolist() == [51, 70, 92]
    turn_wheel(user, "fit", hangzhou, -3)
    assert user.scene("fit").box == pytest.approx(whole)


@pytest.mark.parametrize(
    ("key", "across", "up"),
    [(Key.Key_Left, -1, 0), (Key.Key_Right, 1, 0), (Key.Key_Up, 0, 1), (Key.Key_Down, 0, -1)],
)
def test_an_arrow_key_pans_by_a_tenth_and_home_comes_back(user, key, across, up):
    whole = user.scene("fit").box
    user.find("fit_plot").setFocus()
    user.type(key)
    shift = np.repeat([across * whole.width, up * whole.height], 2) / 10
    assert user.scene("fit").box == pytest.approx(whole + shift)
    user.type(Key.Key_Home)
    assert user.scene("fit").box == whole


def test_plus_zooms_in_and_minus_out(user):
    whole = user.scene("cost").box
    user.find("cost_plot").setFocus()
    user.type(Key.Key_Plus)
    close = user.scene("cost").box
    assert (close.left, close.right) == pytest.approx(
        (whole.left + whole.width / 10, whole.right - whole.width / 10)
    )
    user.type(Key.Key_Minus)
    assert user.scene("cost").box == pytest.approx(whole)


def test_dragging_the_paper_takes_it_along(user):
    whole = user.scene("fit").box
    user.on_plot("fit", "drag", (1.0, 1.0), (1.1, 1.2))
    moved = np.subtract(user.scene("fit").box, whole)
    assert moved == pytest.approx([-0.1, -0.1, -0.2, -0.2], rel=0.1)


def test_a_zoom_is_dropped_once_the_axes_mean_something_else(user):
    whole = user.scene("cost").box
    turn_wheel(user, "cost", (whole.right / 2, 0), 3)
    user.click("log_cost_toggle")
    assert user.scene("cost").box.left < 0
    user.click("log_cost_toggle")
    assert user.scene("cost").box == whole
