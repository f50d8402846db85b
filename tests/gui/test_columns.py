"""Formula columns, the filter, a heading's menu, the doubts, and ŷ beside the table."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QStyleOptionViewItem

from gui.table.value_ticks import ValueTicks
from tests.gui.user import LEFT, Key, read_number
from tests.helpers import CITY_X, CITY_Y, contents


def open_csv(user, tmp_path, text):
    (path := tmp_path / "table.csv").write_text(text, "utf-8")
    user.choose("open", path)


def heading_menu(user, column):
    """Click the kind under the column's name."""
    header = user.find("data_table").horizontalHeader()
    at = QPoint(header.sectionViewportPosition(column) + 20, header.height() - 4)
    QTest.mouseClick(header.viewport(), LEFT, pos=at)
    user.settle()
    return QApplication.activePopupWidget()


def entry(menu, *titles):
    for title in titles:
        action = next(one for one in menu.actions() if one.text() == title)
        menu = QMenu.menuInAction(action)
    return menu or action


def pick(user, column, *titles):
    menu = heading_menu(user, column)
    entry(menu, *titles).trigger()
    menu.close()
    user.settle()


def exact_coefficients(user):
    return user.workspace.analysis.problem.exact.coefficients.tolist()


def painted(view, row, column):
    index, option = view.model().index(row, column), QStyleOptionViewItem()
    option.initFrom(view)
    option.rect = view.visualRect(index)
    view.itemDelegate().initStyleOption(option, index)
    return option.text


def add_formula(user, name, formula):
    user.choose("formula")
    user.fill("formula_name", name)
    user.find("formula_box").setText(formula)
    user.type(Key.Key_Return)


def test_a_formula_is_completed_previewed_added_and_undone(user, is_slow):
    before = contents(user.table)
    user.choose("formula")
    user.type("2 * pro", Key.Key_Tab)
    assert user.find("formula_box").text() == "2 * Programmer"
    assert user.find("formula_preview").text().startswith("2.7708, 2.4426")
    user.type(Key.Key_Return)
    assert not user.find("formula_box").isVisible()
    user.enter(0, 1, "4")
    assert user.table["2 * Programmer"].values.tolist() == [8, *(2 * x for x in CITY_X[1:])]
    assert user.find("data_table").model().index(0, 3).data() == "8"
    user.choose("undo")
    user.choose("undo")
    assert contents(user.table) == before


def test_a_mistake_stays_in_the_bar_and_is_underlined(user):
    add_formula(user, "z", "1 + log(Programmer)")
    box = user.find("formula_box")
    assert box.isVisible() and "z" not in user.table.names
    assert "ln or log10" in user.find("formula_preview").text()
    assert box.text()[box.mistake.start : box.mistake.end] == "log"
    user.type(Key.Key_Escape)
    assert QApplication.focusWidget() is user.find("data_table")


def test_typing_over_a_formulas_cell_edits_the_formula(user):
    add_formula(user, "z", "Programmer")
    user.pick_cell(1, 3)
    user.type(Key.Key_F2, " + z", Key.Key_Return)
    assert "its own result" in user.find("formula_preview").text()
    user.type(Key.Key_Backspace, "1", Key.Key_Return)
    assert user.table["z"].values.tolist() == [x + 1 for x in CITY_X]
    pick(user, 1, "Delete columns")
    assert "The formula of “z” uses “Programmer”" in user.notice


def test_a_column_named_after_its_formula_is_renamed_with_it_and_stays_in_the_model(user):
    add_formula(user, "", "Programmer * 2")
    user.pick("x_box", "Programmer * 2")
    pick(user, 3, "Edit formula…")
    user.type(Key.Key_Backspace, "3", Key.Key_Return)
    assert user.workspace.analysis.spec.x == ("Programmer * 3",)
    user.choose("undo")
    assert user.workspace.analysis.spec.x == ("Programmer * 2",)


def test_an_equals_sign_in_a_cell_begins_a_formula_and_spares_the_cell(user):
    user.enter(0, 1, "=Programmer*10")
    user.type(Key.Key_Return)
    assert user.table["Programmer"].values.tolist() == CITY_X
    assert user.table.columns[3].values.tolist() == [10 * x for x in CITY_X]


def test_ticking_values_filters_the_fit(user, is_slow):
    ticks = entry(heading_menu(user, 0), "Filter").findChild(ValueTicks)
    assert ticks.values.item(0).text() == "Beijing  (1)"
    QTest.mouseClick(ticks.values.viewport(), LEFT, pos=QPoint(50, 8))
    QTest.keyClick(ticks.values, Key.Key_Return)
    user.settle()
    assert user.find("filter_label").text() == 'Filter: City <> "Beijing"'
    assert exact_coefficients(user) == pytest.approx(np.polyfit(CITY_X[1:], CITY_Y[1:], 1)[::-1])
    user.click("clear_filter_button")
    assert exact_coefficients(user) == pytest.approx(np.polyfit(CITY_X, CITY_Y, 1)[::-1])


def test_a_headings_menu_changes_how_the_column_is_read_in_one_step(user, tmp_path):
    open_csv(
        user, tmp_path, "x;y;day\n1,250;2;01/02/2021\n2,500;7;03/02/2021\n3,125;5;05/02/2021\n"
    )
    pick(user, 0, "Decimal mark", "Point, as in 1,234.5")
    assert user.table["x"].values.tolist() == [1250, 2500, 3125]
    pick(user, 0, "Decimal mark", "Comma, as in 1.234,5")
    assert user.table["x"].values.tolist() == [1.25, 2.5, 3.125]
    pick(user, 2, "Date order", "day/month/year")
    assert np.diff(user.table["day"].values).tolist() == [2, 2]
    marks = entry(heading_menu(user, 1), "Missing marks").findChild(QLineEdit)
    QTest.keyClicks(marks, "7; x\r")
    user.settle()
    assert user.table["y"].present.tolist() == [True, False, True]
    pick(user, 0, "Read as", "Text, as groups")
    assert user.table["x"].is_text
    user.choose("undo")
    assert user.table["x"].values.tolist() == [1.25, 2.5, 3.125]


def test_a_doubt_stands_beside_the_result_until_it_is_settled(user, tmp_path, is_slow):
    rows = [(x, 2 * x + 40) for x in range(30)] + [(x, 9999) for x in range(5)]
    open_csv(user, tmp_path, "x,y\n" + "".join(f"{x},{y}\n" for x, y in rows))
    bar = user.find("doubts_bar")
    assert bar.isVisible() and "999" in bar.label.text()
    user.click(bar.buttons[0])
    assert not bar.isVisible()
    assert exact_coefficients(user) == pytest.approx([40, 2])
    user.choose("undo")
    user.click(bar.buttons[1])
    assert not bar.isVisible()
    assert user.table["y"].present.all()


def test_every_row_has_its_prediction_and_a_click_sorts_by_the_residual(user, is_slow):
    user.choose("layout_analyse")
    user.enter(5, 1, "2")
    view, line = user.find("fitted_columns"), np.polyfit(CITY_X, CITY_Y, 1)
    assert read_number(view.model().index(5, 0).data()) == pytest.approx(np.polyval(line, 2), 1e-4)
    assert view.model().index(5, 1).data() == ""
    header = view.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(1) + 9, 9))
    user.settle()
    residuals = CITY_Y - np.polyval(line, CITY_X)
    assert user.table["Programmer"].values[:5].tolist() == [CITY_X[i] for i in residuals.argsort()]
    shown = [read_number(view.model().index(row, 1).data()) for row in range(5)]
    assert shown == pytest.approx(sorted(residuals), abs=1e-4)


def test_the_predictions_stay_beside_their_rows_while_scrolling(user):
    user.choose("example_pay")
    table, fitted = user.find("data_table"), user.find("fitted_columns")

    def height_of_row(view, row):
        return view.viewport().mapTo(user.window, QPoint(0, view.rowViewportPosition(row))).y()

    for width in (60, 900):  # The second brings a scroll bar under the table.
        table.setColumnWidth(0, width)
        for row in (100, 240, 7):
            table.go_to(row, 0)
            user.settle()
            assert height_of_row(fitted, row) == height_of_row(table, row)
    fitted.verticalScrollBar().setValue(50)
    assert table.rowAt(0) == 50


def test_a_number_is_shown_whole_or_not_at_all(user):
    view = user.find("data_table")
    QApplication.clipboard().setText("123456789012345.5")
    user.pick_cell(0, 1)
    user.choose("paste")
    assert painted(view, 0, 1) == "123456789012345.5"
    view.setColumnWidth(1, 60)
    assert [painted(view, 0, 1), painted(view, 1, 1)] == ["###", "1.2213"]
    view.setColumnWidth(1, view.viewport().width() - view.columnViewportPosition(1) + 15)
    assert painted(view, 1, 1) == "…"


def test_find_and_replace(user, is_slow):
    user.pick_cell(0, 0)
    user.choose("find")
    user.type("ZHOU")
    bar, view = user.central.data.find_bar, user.find("data_table")
    rows = [row for row in range(5) if "zhou" in user.table.row_name(row)]
    assert (bar.count_label.text(), view.place) == ("1 of 2", (rows[0], 0))
    user.type(Key.Key_Return)
    assert view.place == (rows[1], 0)
    user.fill(bar.replace_box, "!")
    assert [user.table.row_name(row)[-1] for row in rows] == ["u", "!"]
    user.click(bar.replace_all_button)
    assert [user.table.row_name(row)[-1] for row in rows] == ["!", "!"]
    assert bar.count_label.text() == "Cells replaced: 1"


def test_fill_down_copies_the_top_cell_or_the_one_above(user):
    user.pick_cell(1, 1)
    user.choose("fill_down")
    user.pick_cell(2, 1)
    user.type(Key.Key_Down, Key.Key_Down, modifier=Qt.KeyboardModifier.ShiftModifier)
    user.choose("fill_down")
    assert user.table["Programmer"].values.tolist() == [CITY_X[0]] * 2 + [CITY_X[2]] * 3


def test_selected_columns_are_stacked_from_the_headings_menu(user):
    user.find("data_table").selectColumn(1)
    user.find("data_table").setFocus()
    user.type(Key.Key_Right, modifier=Qt.KeyboardModifier.ShiftModifier)
    pick(user, 2, "Stack the selected columns")
    assert user.table["value"].values.tolist() == np.ravel([CITY_X, CITY_Y], "F").tolist()
