"""The window while an edit, a fit or a file takes its time, as it does on millions of rows."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.data.edits import SetText, Sort
from core.output import plots
from core.project.archive import load_project
from gui import export_commands
from gui.state import analysis, document, findings, jobs
from tests.gui.user import LEFT, Key
from tests.helpers import CITY_X, CITY_Y


class Gate:
    """Holds up a function on its thread until the test lets it through."""

    def __init__(self, monkeypatch):
        self._monkeypatch, self._open = monkeypatch, threading.Event()
        self.open = self._open.set

    def around(self, function):
        def held(*arguments):
            assert threading.current_thread() is not threading.main_thread()
            assert self._open.wait(60)
            return function(*arguments)

        return held

    def hold(self, owner, name):
        self._monkeypatch.setattr(owner, name, self.around(getattr(owner, name)))


@pytest.fixture
def gate(user, monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE", 0)
    yield (made := Gate(monkeypatch))
    made.open()


def press(*parts):
    for part in parts:
        for key in part if isinstance(part, str) else [part]:
            QTest.keyClick(QApplication.focusWidget(), key)
            QApplication.processEvents()


def choose(user, command):
    user.window.commands.by_key[command].trigger()
    QApplication.processEvents()


def cancel(user):
    button = user.desk.verdict.cancel_button
    user.qtbot.waitUntil(button.isVisible)
    QTest.mouseClick(button, LEFT)
    assert not button.isVisible()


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
    for command in ("undo", "save", "train"):
        choose(user, command)
    gate.open()
    user.settle()
    x = [7, *CITY_X[1:]]
    assert load_project(tmp_path / "kept.slopelab").table["Programmer"].values.tolist() == x
    assert user.results()["Slope"] == pytest.approx([np.polyfit(x, CITY_Y, 1)[0]] * 2, 1e-4)


def test_rows_cannot_be_deleted_by_places_that_a_sort_is_changing(user, gate):
    gate.hold(Sort, "apply")
    user.pick_cell(0, 1)
    choose(user, "sort_up")
    choose(user, "delete_rows")
    assert "still being made" in user.notice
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


def test_a_cancelled_fit_can_be_tried_again(user, gate):
    gate.hold(analysis, "pose")
    user.desk.model.degree.setValue(2)
    cancel(user)
    gate.open()
    user.click(user.desk.verdict.buttons[0])
    found = user.workspace.analysis.problem.exact.coefficients
    assert found == pytest.approx(np.polyfit(CITY_X, CITY_Y, 2)[::-1])


def test_cancelled_diagnostics_can_be_tried_again(user, gate):
    gate.hold(findings, "diagnose")
    user.desk.lower_tabs.setCurrentIndex(1)
    cancel(user)
    gate.open()
    user.settle()
    assert user.desk.plots["qq"].message.text() == "Cancelled."
    user.click(user.desk.influence.buttons[0])
    assert len(user.scene("qq").marks["rows"].x) == 5


def test_train_does_not_follow_into_another_project(user, gate):
    gate.hold(analysis, "pose")
    user.desk.model.degree.setValue(2)
    choose(user, "train")
    choose(user, "example_typo")
    gate.open()
    user.settle()
    assert user.workspace.trainer.runs == []


def test_a_slow_plot_takes_no_clicks_on_old_points_and_ends_on_the_newest(user, gate, monkeypatch):
    fit, canvas = plots.PLOTS["fit"], user.find("fit_plot")
    monkeypatch.setitem(plots.PLOTS, "fit", replace(fit, scene=gate.around(fit.scene)))
    for left in (4, 3):
        user.pick_cell(0, 1)
        choose(user, "delete_rows")
        user.qtbot.waitUntil(lambda n=left: len(user.workspace.analysis.problem.y) == n)
    QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.position(CITY_X[4], CITY_Y[4]).toPoint())
    assert len(user.workspace.document.selection) == 0
    gate.open()
    user.settle()
    assert user.scene("fit").marks["rows"].x.tolist() == CITY_X[2:]


def test_closing_waits_for_an_export_without_freezing(user, gate, tmp_path):
    gate.hold(export_commands, "write_table")
    user.files = [tmp_path / "fitted.csv"]
    choose(user, "fitted")
    assert not user.window.close()
    gate.open()
    user.qtbot.waitUntil(user.window.isHidden)
    assert len((tmp_path / "fitted.csv").read_text().splitlines()) == 6


def test_predict_refuses_a_paste_past_its_limit_and_keeps_what_it_had(user):
    user.show_tab(user.desk.predict)
    for lines in (9_999, 2, 1):
        QApplication.clipboard().setText("1.5\n" * lines)
        user.desk.predict.entry.paste()
        user.settle()
        assert ("10,000 lines" in user.notice) == (lines < 9_999)
    assert len(user.workspace.moment().prediction.fitted) == 10_000
