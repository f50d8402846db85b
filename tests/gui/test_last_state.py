"""What a window leaves for the next start, and what it must not."""

import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from core.project.archive import load_project
from core.table.formula_edits import AddFormula, SetFilter
from gui import preferences
from gui.dialogs import Answer
from tests.gui.user import User
from tests.helpers import FILES, ROOT, contents, whole_table

STAFF = "team,years,pay\nZebra,1,91234\nZebra,2,92345\nYak,4,95678\nYak,5,94567\nYak,7,98765\n"


@pytest.fixture
def staff(tmp_path):
    (path := tmp_path / "staff.csv").write_text(STAFF)
    return path


@pytest.fixture
def next_start(user, qtbot):
    """Close the window, and open another. Dialogs are still answered through `user`."""
    opened = []

    def start():
        assert user.window.close()
        opened.append(User(qtbot))
        return opened[-1]

    yield start
    for later in opened:
        user.answers = [Answer.Discard]
        later.leave()


def kept_files():
    return sorted((preferences.folder() / "recovery").glob("*.slopelab"))


def kept_bytes():
    content = b""
    for path in kept_files():
        with zipfile.ZipFile(path) as archive:
            content += b"".join(map(archive.read, archive.namelist()))
    return content


def accept_offer(later):
    later.click(later.central.recovery.buttons[0])
    assert later.central.recovery.isHidden()


def test_an_untouched_example_leaves_nothing(next_start):
    assert (next_start().central.recovery.isHidden(), kept_files()) == (True, [])


def test_quitting_keeps_the_settings_and_the_runs(user, next_start):
    user.fill("alpha_spinbox", "0.03")
    user.click("train_button")
    verdict = user.verdict
    later = next_start()
    assert (user.questions, later.workspace.trainer.runs) == ([], [])
    accept_offer(later)
    assert (later.find("alpha_spinbox").value(), later.verdict) == (0.03, verdict)
    assert not later.window.isWindowModified()


def test_work_that_was_brought_back_is_kept_again_and_is_no_mere_example(user, next_start, qtbot):
    user.click("train_button")
    later = next_start()
    accept_offer(later)
    later.choose("language_zh_CN")
    assert later.window.close()
    last = User(qtbot)
    accept_offer(last)
    assert len(last.workspace.trainer.runs) == 1
    last.leave()


def test_recover_then_save_keeps_the_project_whatever_became_of_its_source(user, staff, qtbot):
    saved = staff.with_suffix(".slopelab")
    user.choose("open", staff)
    user.click("train_button")  # on rows that the filter then leaves out
    user.workspace.trainer.update_run(user.workspace.trainer.shown, pinned=True)
    for edit in (AddFormula("k", "pay / 1000"), SetFilter("years > 1")):
        user.workspace.document.edit("", edit)
    user.choose("save", saved)
    user.workspace.set_notes("typed later")
    user.window.shut_down()
    staff.write_text("a,b\n1,2\n3,4\n5,6\n")
    later = User(qtbot)
    accept_offer(later)
    later.choose("save")
    project = load_project(saved)
    assert whole_table(project.table) == whole_table(user.table)
    assert (project.notes, [run.pinned for run in project.runs]) == ("typed later", [True])
    user.answers = [Answer.Discard]
    later.leave()


def test_an_import_comes_back_whole_from_a_file_that_only_its_owner_reads(user, staff, next_start):
    user.choose("open", staff)
    later = next_start()
    staff.unlink()
    assert os.name == "nt" or [path.stat().st_mode & 0o077 for path in kept_files()] == [0]
    accept_offer(later)
    assert contents(later.table) == contents(user.table)


@pytest.mark.parametrize(
    ("source", "has_project", "rows", "told"),
    [
        ("same", False, 18, "is back"),
        ("replaced", True, 18, "is back"),
        ("gone", True, 18, "is back"),
        ("replaced", False, 5, "has changed"),
        ("gone", False, 0, "could not be brought back"),
    ],
)
def test_the_last_state_of_the_second_release_opens_and_replaces_no_project_unasked(
    user, staff, tmp_path, monkeypatch, next_start, source, has_project, rows, told
):
    """It names staff.csv and version2-own.slopelab, and holds a note and one run's recipe."""
    monkeypatch.chdir(tmp_path)
    state = shutil.copy(FILES / "version2-last-state.slopelab", preferences.folder() / "recovery")
    with zipfile.ZipFile(state) as archive:
        modified = json.loads(archive.read("session.json"))["origin"]["source_file"]["modified"]
    if source == "same":
        lines = (
            f"{['10级', '2级', '1级'][at % 3]},{at // 2},{900 + 50 * at + at * 37 % 90}\n"
            for at in range(18)
        )
        staff.write_bytes(("grade,years,pay\n" + "".join(lines)).encode())
        os.utime(staff, ns=(modified, modified))
        if staff.stat().st_mtime_ns != modified:
            pytest.skip("This file system keeps no nanoseconds.")
    elif source == "gone":
        staff.unlink()
    if has_project:
        shutil.copy(FILES / "version2-own.slopelab", tmp_path)
    accept_offer(later := next_start())
    assert (later.table.row_count, told in later.notice) == (rows, True)
    assert (later.workspace.notes, later.table["k"].formula) == ("typed later", "pay / 1000")
    costs = [run.position.cost for run in later.workspace.trainer.runs]
    assert costs == pytest.approx([78259.07372895611] if rows == 18 else [])
    assert Path(state).exists() == (rows == 0)  # Its source may yet come back.
    user.files = [tmp_path / "asked.slopelab"]
    later.choose("save")
    assert (tmp_path / "asked.slopelab").exists()


def test_saving_removes_the_recovery_file_and_the_project_is_offered_instead(
    user, staff, tmp_path, next_start
):
    user.choose("open", staff)
    user.enter(0, 2, "77777")
    user.qtbot.waitUntil(lambda: b"77777" in kept_bytes())
    user.choose("save", tmp_path / "pay.slopelab")
    user.qtbot.waitUntil(lambda: kept_files() == [])
    later = next_start()
    accept_offer(later)
    assert later.table["pay"].values[0] == 77777
    assert later.workspace.own_file.path == tmp_path / "pay.slopelab"


@pytest.mark.parametrize("command", ["quit", "new"])
def test_nothing_that_was_discarded_is_kept(user, staff, command):
    user.choose("open", staff)
    user.enter(0, 2, "77777")
    user.qtbot.waitUntil(lambda: b"77777" in kept_bytes())
    user.answers = [Answer.Discard]
    user.choose(command)
    user.qtbot.waitUntil(lambda: kept_files() == [])


def test_a_state_that_was_passed_over_gives_way_to_the_next(user, staff, next_start):
    user.choose("open", staff)
    later = next_start()
    later.choose("example_typo")
    assert later.central.recovery.isHidden()
    later.click("step_button")
    assert later.window.close()
    assert (len(kept_files()), b"staff.csv" in kept_bytes()) == (1, False)


def test_a_recovery_file_of_the_first_release_opens_and_saving_data_keeps_it(
    user, tmp_path, next_start
):
    shutil.copy(ROOT / "tests/files/version1.slopelab", preferences.folder() / "recovery")
    later = next_start()
    assert "unexpectedly" in later.central.recovery.label.text()
    accept_offer(later)
    user.files = [tmp_path / "data.csv"]
    later.choose("save_data")
    assert (tmp_path / "data.csv").exists()
    later.window.keep_state()
    assert later.workspace.trainer.runs
    assert (later.window.isWindowModified(), b"coefficients" in kept_bytes()) == (True, True)


def test_only_the_half_written_files_of_dead_windows_are_swept(user, qtbot):
    folder, own = user.window.recovery.path.parent, user.window.recovery.path.stem
    living, dead = (folder / f".slopelab-{name}-0a1b.tmp" for name in (own, "f" * 16))
    living.touch()
    dead.touch()
    User(qtbot).leave()
    assert (living.exists(), dead.exists()) == (True, False)


ENDING = """
import signal, sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from gui.app import start
app, window = start(None)
def type_and_be_ended():
    table = window.findChild(object, "data_table")
    table.setFocus()
    table.setCurrentIndex(table.model().index(0, 1))
    for key in "42":
        QTest.keyClick(window.focusWidget(), key)
    signal.raise_signal(signal.SIGTERM)
QTimer.singleShot(0, type_and_be_ended)
sys.exit(app.exec())
"""


def test_being_told_to_end_keeps_even_a_half_typed_cell(next_start):
    ended = subprocess.run([sys.executable, "-c", ENDING], cwd=ROOT, timeout=120, check=False)
    assert ended.returncode != -signal.SIGTERM
    later = next_start()
    accept_offer(later)
    assert (later.table["Programmer"].values[0], later.window.isWindowModified()) == (42, True)
