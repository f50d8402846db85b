"""Hovering, editing points, and the options in a plot's title row."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from core.model.spec import Spec
from core.palette import DARK
from core.plots import easing
from core.plots.registry import PLOTS
from core.plots.scene import layer_of
from core.project import Project
from gui import preferences, theme
from gui.plots.panel import PlotPanel
from tests.gui.plots.picture import pixels_of
from tests.gui.plots.test_painted_groups import SPEC, STAFF
from tests.gui.user import LEFT, Key
from tests.helpers import CITY_X, CITY_Y, contents, table_of

BEIJING = CITY_X[0], CITY_Y[0]


def open_study(user, spec=SPEC):
    user.workspace.load(Project(table_of(**STAFF), spec))
    user.settle()


def pick(user, chooser, text):
    menu = user.find(chooser).defaultAction().menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()
    user.settle()


def test_with_edit_points_off_no_gesture_changes_the_table(user):
    user.click("edit_points_toggle")
    before = contents(user.table)
    user.on_plot("fit", "double", (1.3, 1.0))
    user.on_plot("fit", "click", BEIJING)
    user.type(Key.Key_Delete)
    user.on_plot("fit", "drag", BEIJING, (1.3, 1.5))
    assert contents(user.table) == before
    assert "“Edit points” is off" in user.notice
    user.workspace.notices.current.choices[0][1]()
    assert user.find("edit_points_toggle").isChecked()


def test_each_edit_on_the_plot_says_what_it_changed_and_offers_undo(user):
    before = contents(user.table)
    user.on_plot("fit", "drag", BEIJING, (CITY_X[0], 1.5))
    assert (
        user.notice
        == f"Moved Beijing: Algorithm engineer 2.1332 → {user.table.columns[2].text(0)}."
    )
    user.workspace.notices.current.choices[0][1]()
    user.settle()
    assert contents(user.table) == before and not user.workspace.notices.current.text
    user.on_plot("fit", "double", (1.3, 1.0))
    assert user.notice.startswith("Added row 6: Programmer = 1.")
    user.find("fit_plot").setFocus()
    user.type(Key.Key_Delete)
    assert (user.notice, user.table.row_count) == ("Rows deleted: 1.", 5)


def test_a_hovered_point_gives_its_row_held_out_or_not(user):
    open_study(user, Spec(("years", "team"), "pay", validation=0.25))
    order = np.random.default_rng(0).permutation(12)
    for row in (order[0], order[-1]):
        user.on_plot("fit", "hover", (STAFF["years"][row], STAFF["pay"][row]))
        name, *values = user.find("fit_plot").readout.text.splitlines()
        assert values == [f"{column}: {STAFF[column][row]}" for column in ("years", "team", "pay")]
        assert name == user.table.describe_row(row)


def test_the_title_row_chooses_the_x_and_the_groups(user):
    open_study(user)
    pick(user, "against_chooser", "grade")
    pick(user, "colour_by_chooser", "site")
    scene = user.scene("fit")
    assert (scene.x.label, [key.text for key in scene.legend[:2]]) == ("grade", ["N", "S"])
    pick(user, "against_chooser", "Fitted values")
    assert user.scene("fit").x.label == "Fitted pay"
    assert user.find("against_chooser").text() == "Against: Fitted values"


def test_at_any_width_each_option_is_whole_in_the_title_row_or_in_its_menu(user, qtbot):
    qtbot.addWidget(panel := PlotPanel("fit", user.workspace))
    panel.show()
    titles = sorted(option.title for option in PLOTS["fit"].options(user.workspace.snapshot()))
    in_row = []
    for width in (900, 330, 170):
        panel.resize(width, 300)
        user.settle()
        bar = panel.options
        buttons = [one for one in bar.findChildren(QToolButton) if one.isVisible()]
        assert all(bar.rect().contains(QPoint(one.x(), 0)) for one in buttons)
        assert all(one.width() >= one.sizeHint().width() for one in buttons)
        shown = [one.text() for one in buttons if one is not bar.more_button]
        assert sorted(shown + [one.text() for one in bar.more_button.menu().actions()]) == titles
        in_row.append(len(shown))
    assert in_row[0] > in_row[1] > in_row[2]
    next(one for one in bar.more_button.menu().actions() if one.text() == "Residuals").trigger()
    assert user.workspace.display.residuals
    panel.hide()


def test_the_view_eases_onto_the_points_by_itself(user, monkeypatch):
    monkeypatch.setattr(easing, "SECONDS", 0.05)
    canvas, bottoms = user.find("fit_plot"), []
    draw = canvas.draw
    monkeypatch.setattr(
        canvas, "draw", lambda scene: (bottoms.append(scene.box.bottom), draw(scene))
    )
    user.click("hand_toggle")
    user.qtbot.waitUntil(lambda: canvas.shown.box.bottom > 1.76)
    assert bottoms[0] < 1 and bottoms == sorted(bottoms)


def test_a_plot_follows_a_change_of_theme(user):
    preferences.remember("theme", "dark")
    theme.apply_preferences()
    user.settle()
    canvas = user.find("fit_plot")
    pixels, at = pixels_of(canvas.grab().toImage()), canvas.position(*BEIJING).toPoint()
    assert bytes(pixels[at.y(), at.x()].tolist()).hex() == DARK["point"][1:]
    assert bytes(pixels[-2, 2].tolist()).hex() == DARK["paper"][1:]
    assert pixels[-18:].max() > 180  # the axis's title


def test_dragging_turns_the_bowl_as_it_goes_and_the_project_keeps_the_angle(user):
    user.show("bowl")
    target, before = user.find("bowl_plot").viewport(), user.scene("bowl").marks["start"].x
    turn, tilt = user.workspace.display.bowl_angles
    QTest.mousePress(target, LEFT, pos=QPoint(100, 100))
    QTest.mouseMove(target, QPoint(40, 120))
    user.settle()
    midway = user.scene("bowl").marks["start"].x
    QTest.mouseRelease(target, LEFT, pos=QPoint(40, 120))
    user.settle()
    assert midway != before and user.scene("bowl").marks["start"].x == midway
    assert user.workspace.project().display.bowl_angles == (turn - 30, tilt + 10)
    user.type(Key.Key_Right)
    assert user.workspace.display.bowl_angles == (turn - 20, tilt + 10)


def test_a_click_on_the_validation_plot_chooses_the_degree_or_the_strength(user):
    open_study(user, Spec(("years",), "pay", validation=0.25))
    user.show("validation")
    user.on_plot("validation", "click", (3.2, 5))
    assert user.workspace.analysis.problem.basis.size == 4
    user.workspace.analysis.set_spec(penalty="ridge")
    user.settle()
    user.on_plot("validation", "click", (1, 5))
    assert 7 < user.workspace.analysis.problem.exact.penalty.strength < 14


def test_a_click_on_the_profile_sets_the_start(user):
    user.show("profile")
    user.on_plot("profile", "click", (3, 2))
    assert user.workspace.analysis.settings.start == pytest.approx((3, 0), abs=0.03)


def test_every_plot_is_drawn_in_the_window_for_a_model_with_several_x(user):
    for spec in (SPEC, Spec(("years", "grade"), "pay", validation=0.2, penalty="lasso")):
        open_study(user, spec)
        user.click("train_button")
        for kind, plot in PLOTS.items():
            is_undefined = kind == "influence" and spec.penalty != "none"
            if plot.applies(user.workspace.snapshot()) and not is_undefined:
                user.show("diagnostics" if plot.needs_diagnostics else kind)
                assert set(map(layer_of, user.scene(kind).marks)) <= set(user.scene(kind).layers)
                assert len(np.unique(pixels_of(user.find(f"{kind}_plot").grab().toImage()))) > 50
