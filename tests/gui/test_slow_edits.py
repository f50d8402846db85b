"""Editing while earlier edits take their time, as they do on millions of rows."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from core.project.archive import load_project
from core.table.edits import SetCells, SetText, Sort
from gui.state import document
from tests.gui.gate import cancel, choose, press
from tests.gui.user import Key
from tests.helpers import CITY_X, CITY_Y


def test_typing_runs_ahead_of_slow_edits_and_loses_nothing(user, gate):
    gate.hold(SetText, "apply")
    user.pick_cell(4, 1)
    press("7", Key.Key_Return, "8", Key.Key_Return, "9", Key.Key_Return, "1")
    gate.open()
    user.settle()
    press("0", Key.Key_Return)
    user.settle()
    assert user.table["Programmer"].values.tolist() == [*CITY_X[:4], 7, 8, 9, 10]
    assert user.find("data_table").model().rowCount() == 9


def test_an_edit_that_lands_leaves_the_cell_being_typed_in_alone(user, gate):
    gate.hold(SetText, "apply")
    user.pick_cell(0, 1)
    press("7", Key.Key_Return, "12")
    gate.open()
    user.settle()
    user.type("3", Key.Key_Return)
    assert user.table["Programmer"].values[:2].tolist() == [7, 123]


def test_undo_save_and_train_wait_their_turn(user, gate, tmp_path):
    gate.hold(SetText, "apply")
    user.pick_cell(0, 1)
    press("7", Key.Key_Return, "8", Key.Key_Return)
    user.files = [tmp_path / "kept"]
    gate.open_when_waited_for()
    for command in ("undo", "train", "save"):
        choose(user, command)
    user.settle()
    if user.workspace.trainer.is_paused:  # Saving pauses the run if that began a moment sooner.
        user.click("train_button")
    x = [7, *CITY_X[1:]]
    assert load_project(tmp_path / "kept.slopelab").table["Programmer"].values.tolist() == x
    assert user.results()["Slope"] == pytest.approx([np.polyfit(x, CITY_Y, 1)[0]] * 2, 1e-4)


def test_rows_cannot_be_deleted_by_places_that_a_sort_is_changing(user, gate):
    gate.hold(Sort, "apply")
    user.pick_cell(0, 1)
    choose(user, "sort_up")
    choose(user, "delete_rows")
    assert "not done" in user.notice
    gate.open()
    user.settle()
    assert user.table["Programmer"].values.tolist() == sorted(CITY_X)


def test_cancel_does_not_wait_for_a_sort_and_its_result_never_lands(user, gate):
    gate.hold(Sort, "apply")
    user.pick_cell(0, 1)
    choose(user, "sort_up")
    cancel(user)
    press("7", Key.Key_Return)
    user.qtbot.waitUntil(lambda: user.table["Programmer"].values[0] == 7)
    gate.open()
    user.settle()
    assert user.table["Programmer"].values.tolist() == [7, *CITY_X[1:]]


def test_a_paste_never_takes_what_was_on_the_clipboard_before_a_slow_copy(user, gate):
    gate.hold(document, "copy_block")
    QApplication.clipboard().setText("99")
    user.pick_cell(0, 1)
    choose(user, "copy")
    user.pick_cell(1, 1)
    choose(user, "paste")
    gate.open()
    user.settle()
    assert user.table["Programmer"].values.tolist() == CITY_X
    user.choose("paste")
    assert user.table["Programmer"].values[1] == CITY_X[0]


def test_each_edit_acts_on_what_the_ones_before_it_leave(user, gate):
    gate.hold(SetText, "apply")
    user.pick_cell(0, 1)
    press("7", Key.Key_Return, Key.Key_Up, "1.3854", Key.Key_Return)  # changed, and changed back
    press("8", Key.Key_Return, Key.Key_Up, Key.Key_F2, Key.Key_Return)  # opened, and left alone
    choose(user, "toggle_rows")
    choose(user, "toggle_rows")
    user.pick_cell(5, 1)
    press("9", Key.Key_Return, Key.Key_Up, Key.Key_Delete)
    gate.open()
    user.settle()
    assert user.table["Programmer"].cells.to_pylist() == ["1.3854", "8", *map(str, CITY_X[2:]), ""]
    assert user.table.included.all()


def test_typing_follows_a_slow_undo(user, gate):
    user.enter(0, 1, "7")
    gate.hold(SetCells, "apply")
    choose(user, "undo")
    press("8", Key.Key_Return)
    gate.open()
    user.settle()
    assert user.table["Programmer"].values[:2].tolist() == [CITY_X[0], 8]


def test_typing_never_lands_on_a_row_that_a_sort_put_beneath_it(user, gate):
    gate.hold(Sort, "apply")
    user.pick_cell(0, 1)
    choose(user, "sort_up")
    press("7")
    gate.open()
    user.settle()
    user.type(Key.Key_Return)
    assert user.table["Programmer"].values.tolist() == sorted(CITY_X)
    assert "not done" in user.notice


def test_cancel_withdraws_the_undo_that_was_meant_for_the_same_step(user, gate):
    user.enter(0, 1, "7")
    gate.hold(Sort, "apply")
    choose(user, "sort_up")
    choose(user, "undo")
    cancel(user)
    gate.open()
    user.settle()
    assert user.table["Programmer"].values[0] == 7


def test_undo_can_be_held_down_behind_a_slow_step(user, gate):
    gate.hold(Sort, "apply")
    user.pick_cell(0, 1)
    choose(user, "sort_up")
    for _ in range(1500):
        user.workspace.document.undo()
    gate.open()
    user.settle()
    user.enter(0, 1, "7")
    assert user.table["Programmer"].values.tolist() == [7, *CITY_X[1:]]


def test_a_paste_is_refused_while_its_cut_is_still_in_line(user, gate):
    gate.hold(SetText, "apply")
    QApplication.clipboard().setText("99")
    user.pick_cell(0, 1)
    press("7", Key.Key_Return)
    choose(user, "cut")
    choose(user, "paste")
    gate.open()
    user.settle()
    assert (user.table["Programmer"].text(1), "Nothing was pasted" in user.notice) == ("", True)
