"""Undo takes back the last thing that was done, whatever it was; and a study is run again."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.project.figures import Figure
from core.table.edits import RenameColumn
from core.table.formula_edits import DeleteColumns
from gui import theme
from gui.dialogs import Answer
from tests.gui.test_files import in_dialog
from tests.gui.user import Key
from tests.helpers import contents, write_workbook


@pytest.fixture
def pay(user, tmp_path):
    (path := tmp_path / "pay.csv").write_text("years,k,pay\n1,3,9\n2,1,11\n4,4,15\n5,2,14\n")
    user.choose("open", path)
    return path


@pytest.mark.usefixtures("pay", "is_slow")
def test_undo_takes_back_the_model_before_the_cell(user):
    user.pick_from_menu("add_x_button", "k")
    user.enter(0, 2, "10")
    user.pick_from_menu("add_x_button", "k")
    user.control(Key.Key_Z)
    assert (user.workspace.analysis.spec.x, user.table["pay"].values[0]) == (("years", "k"), 10)
    user.control(Key.Key_Z)
    user.control(Key.Key_Z)
    assert (user.workspace.analysis.spec.x, user.table["pay"].values[0]) == (("years",), 9)
    assert not user.window.isWindowModified()


@pytest.mark.usefixtures("pay")
def test_a_name_that_passes_to_another_column_takes_no_model_with_it(user):
    user.workspace.models.keep("mine")
    for edit in (DeleteColumns((2,)), RenameColumn(1, "pay")):
        user.workspace.document.edit("", edit)
        user.settle()
    user.choose("undo")
    user.choose("undo")
    assert (user.find("y_box").currentText(), user.workspace.models.all[0].spec.y) == ("pay", "pay")


def test_saving_data_over_the_source_renames_no_model(user, pay):
    for edit in (RenameColumn(2, "gross"), RenameColumn(1, "pay")):
        user.workspace.document.edit("", edit)
    user.answers = [Answer.Yes]
    user.choose("save_data", pay)
    assert user.find("y_box").currentText() == "gross"


def test_undo_brings_back_runs_and_figures_but_leaves_training_and_the_view(user):
    workspace = user.workspace
    for _ in range(3):
        user.click("train_button")
    first, second, third = workspace.trainer.runs
    workspace.set_figures((Figure("mine"),))
    workspace.delete_runs([second])
    user.fill("alpha_spinbox", "0.03")
    user.click("train_button")
    fourth = workspace.trainer.shown
    user.choose("layout_analyse")
    user.choose("undo")
    assert (workspace.trainer.runs, len(workspace.figures)) == ([first, second, third, fourth], 1)
    workspace.trainer.show(second)
    user.choose("redo")
    assert (workspace.trainer.runs, workspace.trainer.shown) == ([first, third, fourth], None)
    user.choose("undo")
    user.choose("undo")
    assert (workspace.figures, workspace.display.layout) == ((), "analyse")
    assert workspace.analysis.settings.learning_rate == 0.03


def test_a_drag_of_lambda_is_one_step(user, monkeypatch):
    monkeypatch.setattr("gui.state.analysis._PAUSE_IN_A_DRAG", 60)
    user.pick("penalty_box", "Ridge")
    user.reach("strength_slider").slider.setFocus()
    user.type(*[Key.Key_Right] * 5)
    assert user.workspace.analysis.spec.strength != 1
    user.choose("undo")
    assert (user.workspace.analysis.spec.penalty, user.workspace.analysis.spec.strength) == (
        "ridge",
        1,
    )


@pytest.mark.usefixtures("pay")
def test_a_corrected_cell_is_marked_says_what_it_was_and_is_put_back(user):
    view = user.find("data_table")
    cell = view.model().index(1, 2)

    def is_marked():
        corner = view.visualRect(cell).topLeft()
        return view.viewport().grab().toImage().pixelColor(
            corner.x() + 1, corner.y() + 1
        ) == theme.colour("selected")

    user.enter(1, 2, "12")
    assert is_marked()
    assert "the source has “11”" in cell.data(Qt.ItemDataRole.ToolTipRole)
    user.click(user.central.data.rows_in_use.corrected_button)
    user.window.commands.refresh()  # as when a menu opens
    user.choose("put_back")
    assert (cell.data(), is_marked()) == ("11", False)


def test_a_source_that_has_moved_can_be_found(user, pay):
    moved = pay.rename(pay.with_name("moved.csv"))
    user.choose("reload")
    assert "pay.csv is no longer in" in user.notice
    user.files = [moved]
    user.click(user.central.notice.buttons[0])
    assert (user.table.source.file.path, "same as before" in user.notice) == (moved, True)


def write_cities(path, count, years):
    cities = [f"City {at}" for at in range(count)]
    pay = [
        [city, *(9000 + 41 * at**2 % 977 + 300 * (year - 2020) for year in years)]
        for at, city in enumerate(cities)
    ]
    rents = [[city, 2000 + 35 * at] for at, city in enumerate(cities)]
    write_workbook(path, pay=[["city", *years], *pay], rents=[["city", "rent"], *rents[::-1]])
    return np.array([row[1:] for row in pay], float), np.array([row[1] for row in rents])


@pytest.mark.usefixtures("is_slow")
def test_a_study_of_cities_is_run_again_next_month(user, tmp_path):
    workbook, project = tmp_path / "cities.xlsx", tmp_path / "cities.slopelab"
    write_cities(workbook, 30, [2022, 2023, 2024])
    user.choose("open", workbook)
    view = user.find("data_table")
    years = QItemSelection(view.model().index(0, 1), view.model().index(0, 3))
    view.selectionModel().select(years, QItemSelectionModel.SelectionFlag.ClearAndSelect)
    user.choose("stack_columns")

    def join(dialog):
        assert dialog.outcome.text() == "90 of 90 rows get cells from it."
        QTest.mouseClick(dialog.ok_button, Qt.MouseButton.LeftButton)

    in_dialog(user, join)
    user.choose("join")
    user.window.activateWindow()  # Offscreen, no window manager does it.
    user.settle()
    user.enter(1, 2, "7000")
    user.enter(3, 2, "8000")
    user.pick("y_box", "value")
    user.pick("x_box", "rent")
    user.choose("save", project)
    user.choose("new")

    pay, rents = write_cities(workbook, 31, [2022, 2023, 2024, 2025])
    user.choose("open", project)
    before = contents(user.table)
    QApplication.sendEvent(user.window, QEvent(QEvent.Type.ActivationChange))
    assert "cities.xlsx has changed" in user.notice
    user.click(user.central.notice.buttons[0])
    pay[0, 1], pay[1, 0] = 7000, 8000
    line = np.polyfit(np.repeat(rents, 4), pay.ravel(), 1)
    assert user.workspace.analysis.problem.exact.coefficients == pytest.approx(line[::-1])
    for told in ("New rows: 34", "City 30", "2025", "still hold: 2"):
        assert told in user.notice
    user.choose("undo")
    assert (contents(user.table), user.window.isWindowModified()) == (before, False)
