"""Batches step by step, comparing optimisers, made-up data and the page of notes."""

import numpy as np
import pytest

from core.noisy_data import NoisyData
from core.project.archive import load_project
from gui.dialogs import Answer
from tests.helpers import CITY_X, CITY_Y, contents


def test_step_takes_one_batch_and_the_batches_add_up_to_the_epoch(user, is_slow):
    user.pick("scaling_box", "No")
    user.fill("alpha_spinbox", "0.1")
    user.fill("batch_spinbox", "2")
    x, y = np.array(CITY_X), np.array(CITY_Y)
    intercept = slope = 0.0
    places, seen = [], []
    for _ in range(4):
        rows = user.workspace.snapshot().next_batch
        misses = intercept + slope * x[rows] - y[rows]
        intercept, slope = intercept - 0.1 * misses.mean(), slope - 0.1 * (misses * x[rows]).mean()
        user.click("step_button")
        snapshot = user.workspace.snapshot()
        assert snapshot.theta == pytest.approx([intercept, slope])
        places.append((snapshot.shown.epoch, snapshot.shown.batch))
        seen += rows.tolist()
    assert places == [(0, 1), (0, 2), (1, 0), (1, 1)]
    assert (sorted(seen[:5]), len(user.workspace.trainer.runs)) == ([0, 1, 2, 3, 4], 1)
    user.choose("back")
    assert user.workspace.snapshot().shown.batch == 0


def test_a_batch_that_was_stepped_to_does_not_follow_into_the_next_run(user):
    user.fill("batch_spinbox", "2")
    user.click("step_button")
    user.click("reset_button")
    user.click("step_button")
    assert user.workspace.snapshot().shown.batch == 1
    user.click("continue_button")
    assert user.workspace.snapshot().shown.batch == 0


def test_comparing_optimisers_races_each_once_and_shows_the_chosen_one(user, is_slow):
    user.pick("optimizer_box", "Momentum")
    for _ in range(2):
        user.choose("compare_optimizers")
    trainer = user.workspace.trainer
    raced = [run.settings.optimizer for run in trainer.runs if run.pinned]
    assert raced == ["plain", "momentum", "adagrad", "rmsprop", "adam"]
    assert (len(trainer.runs), trainer.shown.settings.optimizer) == (5, "momentum")
    assert all(run.trace.costs[-1] < run.trace.costs[0] / 1000 for run in trainer.runs)


def test_the_noisy_data_follows_its_choices_under_the_same_model(user, is_slow):
    user.choose("noisy_data")
    user.fill("degree_spinbox", "3")
    user.pick("noisy_shape", "Wave")
    user.fill("noisy_rows", "12")
    user.fill("noisy_outliers", "1")
    assert contents(user.table) == contents(NoisyData("wave", 12, outliers=1).table())
    assert (user.workspace.analysis.problem.basis.size, user.questions) == (4, [])
    user.fill("noisy_outliers", "13")
    assert ("more outliers" in user.notice, user.find("noisy_outliers").value()) == (True, 1)
    user.choose("example_typo")
    assert not user.find("noisy_rows").isVisible()


def test_new_noisy_data_is_an_undo_step_and_its_choices_are_saved(user, tmp_path):
    user.choose("noisy_data")
    user.fill("noisy_rows", "20")
    assert not user.window.isWindowModified()
    user.enter(0, 1, "99")
    user.fill("noisy_seed", "1")
    assert (user.table["y"].values[0] != 99, "to “99”" in user.notice) == (True, True)
    user.choose("undo")
    user.choose("save", tmp_path / "noise.slopelab")
    user.choose("open", tmp_path / "noise.slopelab")
    shown = [user.find(f"noisy_{name}").value() for name in ("rows", "seed")]
    assert (user.table["y"].values[0], shown) == (99, [20, 0])


def test_notes_are_work_to_save_and_belong_to_their_project(user, tmp_path):
    entry = user.show("notes").entry
    entry.setFocus()
    user.type("Find <b>the</b> limit")
    user.answers, user.files = [Answer.Save], [tmp_path / "homework.slopelab"]
    user.choose("new")
    assert load_project(tmp_path / "homework.slopelab").notes == "Find <b>the</b> limit"
    assert entry.toPlainText() == ""
    user.choose("open", tmp_path / "homework.slopelab")
    assert entry.toPlainText() == "Find <b>the</b> limit"
