"""What Windows and macOS need, as far as any system can show it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QTableView

from gui import dialogs, keys
from gui.help import HelpDialog
from tests.gui.user import Key
from tests.helpers import CITY_CSV, ROOT


@pytest.fixture
def on_a_mac(monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", True)


def test_f2_edits_a_cell_in_place_without_qts_own_edit_key(user):
    user.enter(0, 1, "12")
    user.pick_cell(0, 1)
    user.find("data_table").setEditTriggers(QTableView.EditTrigger.AnyKeyPressed)
    user.type(Key.Key_F2)
    assert QApplication.focusWidget().text() == "12"
    user.type(Key.Key_End, "5", Key.Key_Return)
    assert user.table.columns[1].text(0) == "125"


def test_the_macs_delete_key_deletes_a_run(user):
    user.click("train_button")
    user.show("runs").list.setFocus()
    assert len(user.workspace.trainer.runs) == 1
    user.type(Key.Key_Backspace)
    assert not user.workspace.trainer.runs


def test_a_mac_maximises_without_f11_and_its_help_names_its_keys(on_a_mac, user):
    user.type(Key.Key_F11)
    assert not user.central.maximised
    command_shift = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    user.type("M", modifier=command_shift)
    assert user.central.maximised
    text = HelpDialog(user.window).page.toPlainText()
    assert "Cmd+Shift+M" in text and "Cmd+E" in text
    assert not [key for key in ("Ctrl", "Alt+", "F11") if key in text]


FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from gui.app import start
app, window = start(None)
window.workspace.document.loaded.connect(app.exit)
QTimer.singleShot(60_000, app.exit)
app.postEvent(app, QFileOpenEvent(sys.argv[1]))
app.exec()
print(window.workspace.title, window.workspace.document.table.row_count)
"""


def test_a_file_that_finder_hands_over_is_opened(tmp_path):
    (path := tmp_path / "handed.csv").write_text("x,y\n1,2\n2,3\n3,5\n")
    said = subprocess.check_output([sys.executable, "-c", FINDER, path], cwd=ROOT, text=True)
    assert said.split() == ["handed", "3"]


def test_saving_starts_in_documents_and_then_follows_the_user(user, tmp_path, monkeypatch):
    documents, elsewhere, offered = tmp_path / "Documents", tmp_path / "elsewhere", []

    def choose(_parent, _title, name, *_):
        offered.append(Path(name).parent)
        return str(elsewhere / "mine.slopelab"), ""

    documents.mkdir()
    elsewhere.mkdir()
    places = {dialogs.QStandardPaths.StandardLocation.DocumentsLocation: str(documents)}
    monkeypatch.setattr(dialogs.QStandardPaths, "writableLocation", places.get)
    monkeypatch.setattr(dialogs.QFileDialog, "getSaveFileName", choose)
    user.choose("save_as")
    user.choose("save_as")
    assert offered == [documents, elsewhere]


def test_saving_over_a_file_that_is_held_open_says_to_close_it(user, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    (path := tmp_path / "held.csv").write_text(CITY_CSV)
    with path.open(), monkeypatch.context() as patch:
        if os.name != "nt":  # Only Windows holds a file so.
            patch.setattr(Path, "replace", refuse)
        user.choose("save_data", path)
    assert "such as Excel, may have it open" in user.notice
    assert path.read_text() == CITY_CSV
    assert not list(tmp_path.glob("*.tmp"))


def test_larger_text_reaches_the_table_where_the_system_gives_it_a_font(user, qapp, monkeypatch):
    def as_on_windows(sheet):
        QApplication.setStyleSheet(qapp, sheet)
        QApplication.setFont(QFont("Any", 6), "QAbstractItemView")

    monkeypatch.setattr(qapp, "setStyleSheet", as_on_windows)
    user.choose("projector")
    assert user.find("data_table").font().pointSizeF() == pytest.approx(qapp.font().pointSizeF())
