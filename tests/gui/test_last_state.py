"""What a window leaves for the next start, and what it must not."""

import shutil
import signal
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from core.table.formula_edits import AddFormula, SetFilter
from gui import preferences
from gui.dialogs import Answer
from tests.gui.user import User
from tests.helpers import ROOT, contents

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


def test_of_an_unedited_import_only_the_path_is_kept_and_the_runs_come_back(
    user, staff, next_start
):
    user.choose("open", staff)
    user.click("train_button")
    user.workspace.analysis.set_spec(x=("years", "team"))
    user.workspace.analysis.set_settings(batch_size=2, iterations=7, auto_iterations=False)
    user.click("train_button")
    user.click("continue_button")
    runs, verdict = user.workspace.trainer.runs, user.verdict
    later = next_start()
    kept = kept_bytes()
    assert b"staff.csv" in kept
    assert not any(secret in kept for secret in (b"Zebra", b"Yak", b"91234", b"coefficients"))
    accept_offer(later)
    assert (contents(later.table), later.verdict) == (contents(user.table), verdict)
    for before, after in zip(runs, later.workspace.trainer.runs, strict=True):
        assert after.position.epoch == before.position.epoch
        np.testing.assert_allclose(after.position.weights, before.position.weights, rtol=1e-12)


def test_formulas_and_a_filter_are_kept_without_the_cells(user, staff, qtbot):
    user.choose("open", staff)
    user.click("train_button")  # on rows that the filter then leaves out
    for edit in (AddFormula("k", "pay / 1000"), SetFilter("years > 1")):
        user.workspace.document.edit("", edit)
    user.click("train_button")
    user.window.shut_down()
    assert not any(secret in kept_bytes() for secret in (b"Zebra", b"91234", b"91.234"))
    later = User(qtbot)
    accept_offer(later)
    assert (later.table["k"].values[0], later.table.filter) == (91.234, "years > 1")
    assert (len(later.workspace.trainer.runs), later.verdict) == (1, user.verdict)
    user.answers = [Answer.Discard]
    later.leave()


def test_runs_are_not_made_up_for_a_source_that_has_changed_since(user, staff, next_start):
    user.choose("open", staff)
    user.workspace.analysis.set_spec(x=("team",))
    user.click("train_button")
    later = next_start()
    staff.write_text(STAFF + "Yak,9,99999\n")
    accept_offer(later)
    assert (later.table.row_count, later.workspace.analysis.spec.x) == (6, ("team",))
    assert (later.workspace.trainer.runs, "has changed" in later.notice) == ([], True)


def test_of_a_saved_project_only_the_path_is_kept(user, staff, tmp_path, next_start):
    user.choose("open", staff)
    user.enter(0, 2, "77777")
    user.choose("save", tmp_path / "pay.slopelab")
    later = next_start()
    assert b"Zebra" not in kept_bytes()
    accept_offer(later)
    assert later.table["pay"].values[0] == 77777
    assert later.workspace.origin.path == tmp_path / "pay.slopelab"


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
