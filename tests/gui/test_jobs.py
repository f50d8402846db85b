"""How jobs answer, with the patience that ships. Where time matters, the clock is the test's."""

import time
from concurrent.futures import wait
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QObject

from gui.state import analysis
from gui.state import jobs as jobs_module
from gui.state.jobs import Jobs
from tests.gui.gate import Gate, press
from tests.gui.user import Key
from tests.helpers import CITY_X, CITY_Y

pytestmark = pytest.mark.usefixtures("shipped_patience")


@pytest.fixture
def jobs(qapp):
    owner = QObject()
    yield (made := Jobs(owner))
    made.shut_down()


def until_dropped(progress):
    while True:
        progress(0)
        time.sleep(0.001)


@pytest.mark.parametrize("awaited", [False, True])
def test_even_the_quickest_job_answers_once_and_only_after_start_returns(jobs, qtbot, awaited):
    seen = []
    jobs.start("work", lambda _: "answer", seen.append, awaited=awaited)
    seen.append("started")
    qtbot.waitUntil(lambda: jobs.is_idle)
    assert seen == ["started", "answer"]


def test_a_frame_waits_25_milliseconds_in_all_however_many_jobs_follow_each_other(
    jobs, monkeypatch
):
    clock, limits, answers = SimpleNamespace(now=0.0), [], []

    def take_10_milliseconds(futures, limit):
        limits.append(limit)
        wait(futures)
        clock.now += 0.010

    def start_another(answer=None):
        answers.append(answer)
        jobs.start("work", lambda _: "done", start_another, awaited=True)

    monkeypatch.setattr(jobs_module, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(jobs_module, "wait", take_10_milliseconds)
    start_another()
    jobs.catch_up()
    jobs.catch_up()  # No job is waited for twice.
    assert (limits, answers.count("done")) == (pytest.approx([0.025, 0.015, 0.005]), 3)


def test_a_late_result_never_overwrites_a_newer_one(jobs, qtbot):
    seen = []
    jobs.start("work", until_dropped, seen.append, failed=seen.append)
    jobs.start("work", lambda _: "old", seen.append)
    jobs.start("work", lambda _: "new", seen.append)
    qtbot.waitUntil(lambda: jobs.is_idle)
    assert seen == ["new"]


def test_typing_goes_on_past_a_fit_that_outlasts_the_patience(user, monkeypatch):
    (gate := Gate(monkeypatch)).hold(analysis, "make_plan")
    try:
        user.pick_cell(0, 1)
        press("2", Key.Key_Return, "3", Key.Key_Return)
        user.qtbot.waitUntil(lambda: user.table["Programmer"].values[1] == 3)
        assert user.workspace.analysis.is_pending
    finally:
        gate.open()
    user.settle()
    slope = np.polyfit([2, 3, *CITY_X[2:]], CITY_Y, 1)[0]
    assert user.results()["Slope"][1] == pytest.approx(slope, 1e-5)


def test_automatic_settings_never_overwrite_the_chosen_ones(user):
    user.pick("scaling_box", "No")
    chosen, planned = user.workspace.analysis.settings, user.workspace.analysis.plan.settings
    assert (chosen.learning_rate, chosen.iterations) == (0.1, 1000)
    assert user.find("iterations_spinbox").value() == planned.iterations > 1000
    user.click("auto_button")  # Switched off, it keeps what is on show.
    assert user.workspace.analysis.settings.iterations == planned.iterations
