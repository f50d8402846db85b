import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.user import LEFT, Key
from tests.helpers import CITY_X, CITY_Y, contents


def row_of(user, row):
    return [column.text(row) for column in user.table.columns]


def test_rows_are_typed_as_in_a_spreadsheet(user):
    user.pick_cell(5, 0)
    user.type("Wuhan", Key.Key_Tab, "0.9", Key.Key_Tab, "1.7", Key.Key_Return)
    user.type("Xi'an", Key.Key_Tab, "0.8", Key.Key_Return, "Jinan", Key.Key_Escape)
    assert [row_of(user, 5), row_of(user, 6)] == [["Wuhan", "0.9", "1.7"], ["Xi'an", "0.8", ""]]
    assert user.central.data.rows_in_use.count_label.text() == "6 of 7 rows in use"
    user.pick_cell(0, 1)
    user.type("1", Key.Key_Return, "2", Key.Key_Down, "3", Key.Key_Return)
    assert user.table["Programmer"].values[:3].tolist() == [1, 2, 3]


def test_a_chinese_input_method_can_start_an_edit(user):
    user.pick_cell(0, 0)
    QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent("bei", []))
    (committed := QInputMethodEvent()).setCommitString("北京")
    QApplication.sendEvent(QApplication.focusWidget(), committed)
    user.type(Key.Key_Return)
    assert row_of(user, 0)[0] == "北京"


def compose(shown, committed=""):
    (event := QInputMethodEvent(shown, [])).setCommitString(committed)
    QApplication.sendEvent(QApplication.focusWidget(), event)
    QApplication.processEvents()


@pytest.mark.parametrize("events", [["b", "bei", ""], ["b"]], ids=["cancelled", "abandoned"])
def test_a_composition_that_comes_to_nothing_leaves_the_cell_as_it_was(user, events):
    user.pick_cell(0, 0)
    for shown in events:
        compose(shown)
    user.pick_cell(1, 0)
    user.settle()
    assert (row_of(user, 0)[0], user.window.isWindowModified()) == ("Beijing", False)


def test_a_second_composition_after_a_cancelled_one_still_replaces_the_cell(user):
    user.pick_cell(0, 0)
    for event in (["b"], [""], ["wu"], ["", "武"], ["h"], [""], ["han"], ["", "汉"]):
        compose(*event)
    user.type(Key.Key_Return)
    assert row_of(user, 0)[0] == "武汉"


def test_an_input_method_that_commits_at_once_keeps_its_first_character(user):
    user.pick_cell(0, 0)
    compose("", "北")
    compose("", "京")
    user.type(Key.Key_Return)
    assert row_of(user, 0)[0] == "北京"


def test_a_cell_that_is_no_number_is_kept_marked_and_found(user):
    user.enter(2, 2, "<b>oops")
    view = user.find("data_table")
    cell = view.model().index(2, 2)
    assert (cell.data(), cell.data(Qt.ItemDataRole.BackgroundRole) is not None) == ("<b>oops", True)
    assert "&lt;b&gt;oops” is not a number" in cell.data(Qt.ItemDataRole.ToolTipRole)
    user.click(user.central.data.rows_in_use.unused_button)
    assert view.currentIndex() == cell


def test_a_table_that_cannot_be_fitted_says_why_and_survives(user):
    QApplication.clipboard().setText("7")
    user.find("data_table").selectColumn(1)
    user.choose("paste")
    assert "is the same in every row" in user.verdict
    assert not user.find("train_button").isEnabled()
    user.choose("undo")
    assert user.table["Programmer"].values.tolist() == CITY_X


@pytest.mark.parametrize(
    "command",
    [
        "cut",
        "paste",
        "clear",
        "insert_rows",
        "delete_rows",
        "toggle_rows",
        "column_left",
        "column_right",
        "delete_columns",
        "sort_up",
    ],
)
def test_every_command_is_one_named_undo_step(user, command, is_slow):
    QApplication.clipboard().setText("1\t2\t3\n" * 9)
    before, results = contents(user.table), user.results()
    user.pick_cell(1, 1)
    user.choose(command)
    after = contents(user.table)
    assert after != before
    assert user.window.commands.by_key["undo"].text().startswith("Undo: ")
    user.choose("undo")
    assert (contents(user.table), user.results()) == (before, results)
    assert not user.window.isWindowModified()
    user.choose("redo")
    assert contents(user.table) == after


def test_renaming_a_column_keeps_the_model_and_the_run(user):
    user.click("train_button")
    user.pick_cell(0, 1)
    user.choose("rename_column")
    user.type("<i>Pay", Key.Key_Return)
    assert (user.find("x_box").currentText(), user.scene("fit").x.label) == ("<i>Pay", "<i>Pay")
    assert user.verdict.startswith("Converged")


def test_unticking_a_row_leaves_it_out_of_the_fit(user):
    header = user.find("data_table").verticalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(10, 8))
    user.settle()
    assert user.table.row_count == 5
    assert user.results()["Slope"][1] == pytest.approx(
        np.polyfit(CITY_X[1:], CITY_Y[1:], 1)[0], 1e-5
    )


def test_a_whole_table_copies_and_pastes_with_its_header(user):
    before = contents(user.table)
    user.pick_cell(0, 0)
    user.control("a")
    user.control("c")
    user.choose("new")
    user.choose("paste")
    assert contents(user.table) == before
    assert user.results()["Slope"][1] == pytest.approx(0.788466)


def test_selection_is_linked_both_ways_with_the_plot(user):
    user.pick_cell(1, 0)
    user.settle()
    assert user.scene("fit").marks["selected"].x.tolist() == [CITY_X[1]]
    user.on_plot("fit", "click", (CITY_X[4], CITY_Y[4]))
    assert user.find("data_table").selected_rows().runs == (range(4, 5),)
    user.type(Key.Key_Delete)
    assert user.table["Programmer"].values.tolist() == CITY_X[:4]


def test_dragging_a_point_refits_on_the_way_and_is_one_step(user):
    slopes = []
    user.workspace.changed.connect(
        lambda: slopes.append(user.workspace.analysis.problem.exact.coefficients[1])
    )
    user.on_plot("fit", "drag", (CITY_X[0], CITY_Y[0]), (1.38, 1.6), (1.3, 1.0))
    assert [float(cell) for cell in row_of(user, 0)[1:]] == pytest.approx([1.3, 1.0], abs=0.02)
    assert len(set(slopes)) == 3  # the slope before, and one for each place
    user.choose("undo")
    assert row_of(user, 0) == ["Beijing", "1.3854", "2.1332"]


def test_a_double_click_adds_a_point(user):
    user.on_plot("fit", "double", (1.15, 1.0))
    assert [float(cell) for cell in row_of(user, 5)[1:]] == pytest.approx([1.15, 1.0], abs=0.02)


def test_a_new_table_is_ready_to_type_in_and_to_fit_by_hand(user):
    user.choose("maximise")
    user.choose("new")
    for x, y in (("1", "2"), ("2", "4.1"), ("3", "5.9"), ("4", "8.2")):
        user.type(x, Key.Key_Tab, y, Key.Key_Return)
    assert user.table["y"].values.tolist() == [2, 4.1, 5.9, 8.2]
    user.click("hand_toggle")
    assert len(user.scene("fit").marks["handles"].x) == 2


def test_keys_that_wait_behind_enter_go_to_the_next_cell(user):
    user.pick_cell(0, 1)
    for key in ("1", Key.Key_Return, "2", "3", Key.Key_Enter, "4", Key.Key_Return):
        QTest.keyClick(QApplication.focusWidget(), key)  # with no turn of the event loop between
    user.settle()
    assert user.table["Programmer"].values[:3].tolist() == [1, 23, 4]


def test_deleting_the_y_column_says_which_model_takes_over(user, tmp_path):
    (path := tmp_path / "staff.csv").write_text("years,bonus,pay\n1,5,9\n2,3,11\n4,8,14\n")
    user.choose("open", path)
    user.pick_cell(0, 2)
    user.choose("delete_columns")
    assert user.notice == "“pay” is gone, so y is now “bonus” and x is “years”."
    user.choose("undo")
    assert (user.workspace.analysis.spec.y, "gone" in user.notice) == ("pay", False)
