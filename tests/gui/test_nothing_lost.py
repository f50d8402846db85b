"""No command, and no other program, takes the user's work or changes it unasked."""

import shutil
from dataclasses import replace

import pandas as pd
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from core.project.archive import load_project, save_project
from core.table.edits import ChooseStyle
from core.table.formula_edits import AddFormula
from core.table.stacking import Stack
from core.table.style import Style
from gui import dialogs
from gui.dialogs import Answer
from tests.gui.test_files import in_dialog
from tests.gui.user import Key
from tests.helpers import ROOT, contents

PAY = "years,grade,pay\n1,3,9000\n2,1,11000\n4,4,15000\n5,2,14000\n"


@pytest.fixture
def csv(tmp_path):
    (path := tmp_path / "pay.csv").write_text(PAY)
    return path


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_change_of_language_keeps_what_was_done_to_an_example(user, tmp_path, is_saved):
    user.fill("alpha_spinbox", "0.03")
    if is_saved:
        user.enter(0, 1, "2")
        user.choose("save", tmp_path / "mine.slopelab")
    table = user.table
    user.choose("language_zh_CN")
    assert (user.table, user.find("alpha_spinbox").value()) == (table, 0.03)


def test_saving_over_another_programs_changes_asks_first(user, tmp_path):
    path = tmp_path / "shared.slopelab"
    user.choose("save", path)
    user.enter(0, 1, "2")
    user.choose("save")
    assert user.questions == []
    save_project(replace(load_project(path), notes="theirs"), path)
    user.enter(0, 1, "3")
    user.answers = [Answer.Cancel, Answer.Save]
    user.choose("save")
    assert user.window.isWindowModified()
    user.choose("save", tmp_path / "mine.slopelab")
    assert (len(user.questions), load_project(path).notes) == (2, "theirs")
    assert load_project(tmp_path / "mine.slopelab").table["Programmer"].values[0] == 3

    user.choose("open", path)
    save_project(replace(load_project(path), notes="theirs again"), path)
    user.answers = [Answer.Yes]
    user.choose("save")
    assert load_project(path).notes == "theirs"


def test_saved_goes_away_with_the_next_change(user, tmp_path):
    for change in (lambda: user.enter(0, 1, "2"), lambda: user.click("step_button")):
        user.choose("save_as", tmp_path / "a.slopelab")
        assert user.notice.startswith("Saved")
        change()
        assert "Saved" not in user.notice


def test_save_data_offers_another_name_than_the_source(user, csv, monkeypatch):
    offered = []

    def cancel(_parent, _title, name, _kinds):
        offered.append(name)
        return "", ""

    user.choose("open", csv)
    monkeypatch.setattr(dialogs.QFileDialog, "getSaveFileName", cancel)
    user.choose("save_data")
    assert offered == [str(csv.with_name("pay (edited).csv"))]


def test_replacing_a_workbook_or_the_source_says_what_would_be_lost(user, csv, tmp_path):
    workbook = tmp_path / "shops.xlsx"
    shutil.copy(ROOT / "tests/files/shops.xlsx", workbook)
    before = workbook.read_bytes(), csv.read_bytes()
    user.choose("open", csv)
    user.answers = [Answer.No, Answer.No]
    user.choose("save_data", workbook)
    user.choose("save_data", csv)
    assert "other sheets, formulas" in user.questions[0]
    assert "original values" in user.questions[1]
    assert (workbook.read_bytes(), csv.read_bytes()) == before


def test_a_changed_source_is_reloaded_under_the_same_model(user, csv):
    user.choose("open", csv)
    user.workspace.analysis.set_spec(x=("pay", "years"), y="grade")
    user.workspace.set_notes("mine")
    user.click("step_button")
    csv.write_text(PAY + "7,5,22000\n")
    QApplication.sendEvent(user.window, QEvent(QEvent.Type.ActivationChange))
    assert "pay.csv has changed" in user.notice
    user.click(user.central.notice.buttons[0])
    spec, workspace = user.workspace.analysis.spec, user.workspace
    assert (user.table.row_count, spec.x, spec.y) == (5, ("pay", "years"), "grade")
    assert (user.questions, workspace.notes, len(workspace.trainer.runs)) == ([], "mine", 1)
    assert user.window.isWindowModified()


def test_reloading_keeps_formulas_and_how_columns_are_read_without_asking(user, csv):
    user.choose("open", csv)
    for edit in (AddFormula("k", "pay / 1000"), ChooseStyle(1, Style("text"))):
        user.workspace.document.edit("", edit)
    user.settle()
    csv.write_text(PAY + "7,5,22000\n")
    user.choose("reload")
    assert (user.table["k"].values[-1], user.table["grade"].is_text) == (22, True)
    assert (user.questions, user.window.isWindowModified()) == ([], True)


def test_import_options_keep_the_corrections_of_a_reopened_project(user, csv, tmp_path):
    user.choose("open", csv)
    user.workspace.analysis.set_spec(x=("grade",))
    user.enter(0, 2, "1")
    user.choose("save", tmp_path / "pay.slopelab")
    user.choose("open", tmp_path / "pay.slopelab")
    csv.write_text(PAY + "7,5,22000\n")
    in_dialog(user, lambda dialog: dialog.ok_button.click())
    user.choose("import")
    assert user.table["pay"].values[[0, -1]].tolist() == [1, 22000]
    assert (user.workspace.analysis.spec.x, user.questions) == (("grade",), [])
    assert user.workspace.own_file.path == tmp_path / "pay.slopelab"


@pytest.mark.parametrize("work", ["model", "run"])
def test_an_example_does_not_replace_the_work_on_an_import_unasked(user, csv, work):
    user.choose("open", csv)
    user.pick("x_box", "grade") if work == "model" else user.click("step_button")
    user.answers = [Answer.Cancel]
    user.choose("example_typo")
    assert (len(user.questions), user.workspace.title) == (1, "pay")


def test_data_saved_over_its_source_is_not_stacked_or_computed_twice(user, csv):
    user.choose("open", csv)
    for edit in (AddFormula("k", "pay / 1000"), Stack((0, 1))):
        user.workspace.document.edit("", edit)
        user.settle()
    user.answers, before = [Answer.Yes], contents(user.table)
    user.choose("save_data", csv)
    user.choose("reload")
    assert (contents(user.table), user.table["k"].formula) == (before, "pay / 1000")


def test_deleting_the_x_column_during_training_stops_the_run(user, csv):
    user.choose("open", csv)
    user.workspace.analysis.set_spec(x=("years",))
    user.start_long_run()
    user.pick_cell(0, 0)
    user.choose("delete_columns", training=False)
    assert (user.workspace.trainer.is_running, user.find("x_box").currentText()) == (False, "grade")


def test_the_next_panel_can_be_asked_for_when_an_empty_plot_is_maximised(user):
    for command in ("new", "maximise", "next_panel"):
        user.choose(command)
    assert user.workspace.notices.current.role != "bad"


def test_opening_a_project_leaves_the_focus_on_train(user, is_slow):
    user.choose("example_typo")
    assert QApplication.focusWidget() is user.find("train_button")


def test_by_hand_on_and_off_leaves_the_start_and_the_run_alone(user):
    user.click("train_button")
    verdict = user.verdict
    user.click("hand_toggle")
    user.click("hand_toggle")
    assert user.verdict == verdict
    user.click("train_button")
    assert (user.verdict, user.workspace.trainer.shown.settings.start) == (verdict, None)


def test_undo_works_from_the_alpha_box_once_it_has_no_typing_to_undo(user):
    user.enter(0, 1, "2")
    user.fill("alpha_spinbox", "0.5", Key.Key_5)
    user.control(Key.Key_Z)
    assert user.table["Programmer"].values[0] == 2
    user.fill("alpha_spinbox", "0.5")
    user.control(Key.Key_Z)
    assert (user.table["Programmer"].values[0], user.find("alpha_spinbox").value()) == (1.3854, 0.5)


def test_a_table_that_is_pasted_in_whole_is_as_safe_from_the_pointer_as_an_import(user):
    user.choose("new")
    assert user.workspace.display.edit_points
    QApplication.clipboard().setText(PAY)
    user.choose("paste")
    assert (user.table.row_count, user.workspace.display.edit_points) == (4, False)


@pytest.mark.parametrize("suffix", [".dta", ".parquet"])
def test_the_open_dialog_offers_and_opens_stata_and_parquet(user, tmp_path, monkeypatch, suffix):
    path, frame = tmp_path / f"pay{suffix}", pd.DataFrame({"years": [1, 2], "pay": [9.5, 11.0]})
    if suffix == ".dta":
        frame.to_stata(path, write_index=False)
    else:
        frame.to_parquet(path)

    def choose_if_listed(_parent, _title, _folder, kinds):
        return str(path) if f"*{suffix}" in kinds.split(";;")[0] else "", ""

    monkeypatch.setattr(dialogs.QFileDialog, "getOpenFileName", choose_if_listed)
    user.choose("open")
    assert user.table["pay"].values.tolist() == [9.5, 11]
    assert "As a first guess, y is “pay”" in user.notice
    user.pick("y_box", "years")
    assert user.notice == ""
