import subprocess
import sys

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QSplitter,
    QTabBar,
)

from gui import preferences, theme
from gui.app import ErrorReporter
from gui.help import HelpDialog
from tests.gui.user import Key, User
from tests.helpers import ROOT

NAMES = (
    *("data_table", "alpha_spinbox", "iterations_spinbox", "train_button"),
    *("fit_plot", "cost_plot", "surface_plot", "timeline_slider", "verdict_label"),
)


@pytest.mark.parametrize("look", ["theme_light", "language_zh_CN"])
def test_the_first_screen_has_its_parts_and_fits_1366_by_768(user, look):
    user.choose(look)
    assert all(user.find(name).isVisible() for name in NAMES)
    assert user.window.width() == 1366
    assert user.window.minimumSizeHint().height() <= 720
    for label in user.window.findChildren(QLabel):
        if label.isVisible() and not label.wordWrap():
            assert label.width() >= label.sizeHint().width(), label.text()


def test_every_control_has_a_name_for_screen_readers(user):
    for kind in (QAbstractSpinBox, QComboBox, QAbstractButton, QAbstractItemView):
        for control in user.central.findChildren(kind):
            is_inner = isinstance(control, QHeaderView) or isinstance(
                control.parent(), QTabBar | QAbstractItemView
            )
            if control.isVisible() and not is_inner:
                assert control.accessibleName() or control.text()


def test_no_two_commands_share_a_shortcut(user):
    keys = [
        key.toString()
        for action in user.window.commands.by_key.values()
        for key in action.shortcuts()
    ]
    assert len(keys) == len(set(keys))


def test_the_keyboard_reaches_every_panel(user):
    user.choose("train")
    reached = []
    for _ in range(8):
        user.type(Key.Key_F4)
        reached.append(user.window.focusWidget().objectName())
    assert {"data_table", "x_box", "fit_plot", "timeline_slider", "train_button"} <= set(reached)


def test_chinese_reaches_menus_examples_verdicts_errors_and_help(user):
    user.choose("language_zh_CN")
    assert (user.table.row_name(0), user.find("train_button").text()) == ("北京", "训练")
    user.click("train_button")
    assert user.verdict == "已收敛（第 115 轮）。"
    user.find("x_box").setCurrentIndex(0)
    user.settle()
    assert "文本" in user.verdict
    assert "损失函数" in HelpDialog(user.window).page.toPlainText()


def test_changing_the_theme_in_the_middle_of_a_run_keeps_the_work(user):
    user.enter(0, 1, "2")
    user.start_long_run()
    user.choose("theme_dark", training=False)
    assert user.window.palette().window().color().lightness() < 60
    assert (user.workspace.trainer.is_running, user.table["Programmer"].values[0]) == (True, 2)
    assert theme.colour("ink").lightness() > 200


def test_a_plot_is_maximised_and_restored(user):
    before = user.find("surface_plot").size()
    user.click(user.central.pages["surface"].maximise_button)
    assert user.find("surface_plot").width() > 1200
    assert not user.find("fit_plot").isVisible()
    user.type(Key.Key_F11)
    assert user.find("surface_plot").size() == before


def test_the_layout_is_remembered_and_can_be_reset(user, qtbot):
    usual = user.find("cost_plot").height()
    splitter = user.find("cost_plot")
    while not isinstance(splitter, QSplitter):
        splitter = splitter.parent()
    splitter.moveSplitter(380, 1)
    user.window.close()
    again = User(qtbot)
    assert again.find("cost_plot").height() > usual + 50
    again.choose("reset_layout")
    assert again.find("cost_plot").height() == pytest.approx(usual, abs=3)
    again.leave()


def test_an_unexpected_error_is_logged_and_shown_once(user, tmp_path):
    report = ErrorReporter(user.window)
    for _ in range(3):
        try:
            raise KeyError("boom")
        except KeyError:
            report(*sys.exc_info())
    user.settle()
    assert "KeyError" in user.notice
    assert (preferences.folder() / "errors.log").read_text().count("Traceback") == 1
    user.choose("save", tmp_path / "a.slopelab")
    assert (tmp_path / "a.slopelab").exists()


def test_starting_imports_nothing_heavy():
    code = "import sys, gui.app; gui.app.start(None)[0].processEvents(); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert not {"pandas", "matplotlib", "scipy.special", "clevercsv"} & set(done.stdout.split())
