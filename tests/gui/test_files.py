import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from core.project.archive import load_project
from gui.commands import files
from gui.dialogs import Answer
from gui.preferences import recent_files
from tests.gui.user import LEFT, User
from tests.helpers import CITY_CSV, ROOT, contents


@pytest.fixture
def csv(tmp_path):
    (path := tmp_path / "pay.csv").write_text(CITY_CSV)
    return path


def in_dialog(user, act):
    """Do `act` in the next modal dialog, which it must close."""

    def visit():
        dialog = QApplication.activeModalWidget()
        try:
            user.settle()
            act(dialog)
        except BaseException:
            dialog.reject()
            raise

    QTimer.singleShot(0, visit)


def test_a_dropped_file_opens_with_no_questions_and_joins_the_recent_list(user, csv):
    (content := QMimeData()).setUrls([QUrl.fromLocalFile(csv)])
    drop = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction, content, LEFT, Qt.KeyboardModifier.NoModifier
    )
    user.window.dropEvent(drop)
    user.settle()
    assert (user.table.names, user.questions, recent_files()) == (["x", "y"], [], [csv])
    assert user.notice == ""  # Routine facts stay inside Import options.


def test_the_preview_changes_how_a_file_is_read(user, csv):
    def choose_comma(dialog):
        dialog.boxes["decimal"].setCurrentIndex(2)
        user.settle()
        dialog.ok_button.click()

    csv.write_text("x\ty\n1,250\t1\n2,500\t3\n")
    user.choose("open", csv)
    assert user.table["x"].values.tolist() == [1250, 2500]
    in_dialog(user, choose_comma)
    user.choose("import")
    assert user.table["x"].values.tolist() == [1.25, 2.5]


def test_an_unreadable_file_or_unwritable_path_gets_a_message_and_the_table_survives(
    user, tmp_path
):
    user.enter(0, 1, "2")
    before, user.answers = contents(user.table), [Answer.Discard, Answer.Save]
    user.choose("open", tmp_path / "gone.csv")
    assert "Cannot read" in user.notice
    user.choose("new", tmp_path / "no" / "folder.slopelab")
    assert "Cannot write" in user.notice
    assert (contents(user.table), user.window.isWindowModified()) == (before, True)


@pytest.mark.parametrize("command", ["new", "open", "example_typo", "quit"])
def test_unsaved_work_prompts(user, csv, command):
    user.enter(0, 1, "2")
    user.answers = [Answer.Cancel]
    user.choose(command, csv)
    assert (len(user.questions), user.table["Programmer"].values[0]) == (1, 2)
    assert user.window.isVisible()


def test_a_half_typed_cell_counts_as_unsaved_work(user, tmp_path, is_slow):
    user.pick_cell(0, 1)
    user.type("42")
    user.answers, user.files = [Answer.Save], [tmp_path / "kept"]
    assert user.window.close()
    assert load_project(tmp_path / "kept.slopelab").table["Programmer"].values[0] == 42


def test_save_never_touches_the_imported_file_and_the_project_brings_all_back(user, csv, tmp_path):
    user.choose("open", csv)
    user.enter(0, 0, "2")
    user.choose("compare")
    user.click(user.central.timeline.back_button)
    before = contents(user.table), user.verdict, user.workspace.snapshot().shown.epoch
    user.choose("save", tmp_path / "pay.slopelab")
    assert (csv.read_text(), user.window.isWindowModified()) == (CITY_CSV, False)
    user.choose("new")
    user.choose("open", tmp_path / "pay.slopelab")
    assert (contents(user.table), user.verdict, user.workspace.snapshot().shown.epoch) == before
    assert len(user.workspace.snapshot().compared) == 5


def test_adding_a_suffix_never_overwrites_unasked(user, csv):
    user.answers = [Answer.No]
    user.choose("save_data", csv.with_suffix(""))
    assert (csv.read_text(), user.questions) == (CITY_CSV, ["pay.csv already exists. Replace it?"])


@pytest.mark.parametrize(
    ("command", "name", "expected"),
    [
        ("save_data", "a.csv", b"Beijing,1.3854"),
        ("report", "a.html", b"Not converged after 2 epochs"),
        ("script", "a.py", b"EPOCHS = 2\n"),
        ("history", "a.csv", b"epoch,cost,intercept,Programmer"),
        ("fitted", "a.csv", b"Fitted value,Residual"),
    ],
)
def test_each_export_writes_its_file(user, tmp_path, command, name, expected):
    user.click("step_button")
    user.click("step_button")
    user.choose(command, tmp_path / name)
    assert expected in (tmp_path / name).read_bytes()


CRASHING = """
import sys
import time
from PySide6.QtCore import QTimer
from core.table.edits import SetText
from gui.app import start
app, window = start(None)
window.workspace.document.edit("Edit", SetText(0, 0, sys.argv[1]))
timer = QTimer(interval=20)
timer.timeout.connect(lambda: window.recovery.path.exists() and print("kept", flush=True))
timer.start()
app.exec()
"""


def test_after_two_windows_are_killed_each_ones_work_is_offered_back(user, qtbot):
    def editing(text):
        return subprocess.Popen(
            [sys.executable, "-c", CRASHING, text], cwd=ROOT, stdout=subprocess.PIPE
        )

    with editing("first") as first, editing("second") as second:
        try:
            assert [one.stdout.readline().strip() for one in (first, second)] == [b"kept"] * 2
            onlooker = User(qtbot)
            assert onlooker.central.recovery.isHidden()
            onlooker.leave()
        finally:
            first.kill()
            second.kill()
    survivor, recovered = User(qtbot), set()
    user.answers = [Answer.Discard]
    for _ in range(2):
        survivor.click(survivor.central.recovery.buttons[0])
        recovered.add(survivor.table["City"].text(0))
        assert survivor.window.isWindowModified()
    assert (recovered, survivor.central.recovery.isHidden()) == ({"first", "second"}, True)
    user.answers = [Answer.Discard]
    survivor.leave()
    assert list(survivor.window.recovery.path.parent.glob("*.slopelab")) == []


def test_a_slow_file_shows_progress_and_cancel_keeps_the_table(user, csv, monkeypatch):
    def endless(_path, _options, progress):
        while True:
            progress(0.5)
            time.sleep(0.001)

    monkeypatch.setattr(files, "read_table", endless)
    before, bar = user.table, user.central.verdict
    user.window.files.open(csv)
    user.qtbot.waitUntil(bar.cancel_button.isVisible)
    assert bar.progress.value() == bar.progress.maximum() / 2
    user.click(bar.cancel_button)
    assert (user.table, "Cancelled" in user.notice, bar.progress.isVisible()) == (
        before,
        True,
        False,
    )
