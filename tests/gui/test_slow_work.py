"""The window while a fit, a plot or a file takes its time, as it does on millions of rows."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from core.plots import registry
from core.project.archive import load_project
from gui import dialogs
from gui.commands import exports, files, saving
from gui.state import analysis, diagnosis
from tests.gui.gate import cancel, choose
from tests.gui.user import LEFT, Key
from tests.helpers import CITY_CSV, CITY_X, CITY_Y


def test_a_cancelled_fit_can_be_tried_again(user, gate):
    gate.hold(analysis, "make_plan")
    user.find("degree_spinbox").setValue(2)
    cancel(user)
    gate.open()
    user.click(user.central.verdict.buttons[0])
    found = user.workspace.analysis.problem.exact.coefficients
    assert found == pytest.approx(np.polyfit(CITY_X, CITY_Y, 2)[::-1])


def test_cancelled_diagnostics_can_be_tried_again(user, gate):
    gate.hold(diagnosis, "diagnose")
    user.central.show_page("diagnostics")
    cancel(user)
    gate.open()
    user.settle()
    assert user.central.pages["qq"].message.text() == "Cancelled."
    user.click(user.central.pages["diagnostics"].advice.buttons[0])
    assert len(user.scene("qq").marks["rows"].x) == 5


def test_train_does_not_follow_into_another_project(user, gate):
    gate.hold(analysis, "make_plan")
    user.find("degree_spinbox").setValue(2)
    choose(user, "train")
    choose(user, "example_typo")
    gate.open()
    user.settle()
    assert user.workspace.trainer.runs == []


def test_a_slow_plot_takes_no_clicks_on_old_points_and_ends_on_the_newest(user, gate, monkeypatch):
    fit, canvas = registry.PLOTS["fit"], user.find("fit_plot")
    monkeypatch.setitem(registry.PLOTS, "fit", replace(fit, scene=gate.around(fit.scene)))
    for left in (4, 3):
        user.pick_cell(0, 1)
        choose(user, "delete_rows")
        user.qtbot.waitUntil(lambda n=left: len(user.workspace.analysis.problem.data.y) == n)
    QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.position(CITY_X[4], CITY_Y[4]).toPoint())
    assert len(user.workspace.document.selection) == 0
    gate.open()
    user.settle()
    assert user.scene("fit").marks["rows"].x.tolist() == CITY_X[2:]


def test_predict_refuses_a_paste_past_its_limit_and_keeps_what_it_had(user):
    page = user.show("predict")
    for lines in (9_999, 2, 1):
        QApplication.clipboard().setText("1.5\n" * lines)
        page.entry.paste()
        user.settle()
        assert ("10,000 lines" in user.notice) == (lines < 9_999)
    assert len(user.workspace.snapshot().prediction.fitted) == 10_000


def test_a_closed_table_is_freed(user):
    user.central.show_page("diagnostics")
    user.settle()
    user.central.show_page("fit")
    table = weakref.ref(user.table)
    user.choose("example_typo")
    gc.collect()
    assert table() is None


@pytest.mark.parametrize("folder", ["", "no such folder"])
def test_closing_waits_for_an_export_and_stays_to_report_a_failure(user, gate, tmp_path, folder):
    gate.hold(exports, "export")
    user.files = [path := tmp_path / folder / "fitted.csv"]
    choose(user, "fitted")
    gate.open_when_waited_for()
    assert user.window.close() == path.exists() == (not folder)
    assert ("Cannot write" in user.notice) == bool(folder)


def test_an_export_waits_for_the_fit_unless_the_user_stops_waiting(user, gate, tmp_path):
    gate.hold(analysis, "make_plan")
    user.find("degree_spinbox").setValue(2)
    user.files = [path := tmp_path / "fitted.csv"]
    QTimer.singleShot(0, lambda: QTest.keyClick(QApplication.activeModalWidget(), Key.Key_Escape))
    choose(user, "fitted")
    assert user.files == [path]
    user.qtbot.waitUntil(lambda: "from before the last change" in user.verdict)
    gate.open_when_waited_for()
    user.choose("fitted")
    parabola = np.polyval(np.polyfit(CITY_X, CITY_Y, 2), CITY_X)
    assert pd.read_csv(path)["Fitted value"].tolist() == pytest.approx(parabola)


def test_a_file_that_arrives_beneath_a_dialog_waits_for_it(user, gate, tmp_path, monkeypatch):
    def take_a_while(parent, *_):
        dialog = QDialog(parent, modal=True)
        dialog.show()
        gate.open()
        user.qtbot.waitUntil(lambda: "open" not in user.workspace.jobs)
        dialog.hide()
        return str(tmp_path / "kept"), ""

    monkeypatch.setattr(dialogs.QFileDialog, "getSaveFileName", take_a_while)
    (path := tmp_path / "other.csv").write_text(CITY_CSV)
    gate.hold(files, "read_table")
    user.window.files.open(path)
    user.choose("save")
    assert "Programmer" in load_project(tmp_path / "kept.slopelab").table.names
    assert user.table.names == ["x", "y"]


def test_a_file_that_was_read_too_late_does_not_replace_a_newer_choice(user, gate, tmp_path):
    (path := tmp_path / "older.csv").write_text(CITY_CSV)
    gate.hold(saving, "save_project")
    user.window.files.open(path)
    user.files = [tmp_path / "kept"]
    user.window.files.saving.save()
    gate.open_when_waited_for()
    user.choose("example_typo")
    assert user.workspace.example == "typo"
