import numpy as np
import pytest
from PySide6.QtCore import QLocale, Qt, QThread

from gui.state.worker import TrainingWorker, epoch_at
from tests.gui.user import Key
from tests.helpers import CITY_X, CITY_Y, problem_of, textbook, trained

SLOPE, INTERCEPT = np.polyfit(CITY_X, CITY_Y, 1)


def test_one_click_trains_the_cities_to_the_exact_answer(user):
    assert user.results()["Slope"] == (0, pytest.approx(SLOPE, 1e-5))
    user.click("train_button")
    assert user.verdict == "Converged at epoch 115."
    assert user.results()["Intercept"] == pytest.approx((INTERCEPT, INTERCEPT), 1e-5)
    assert {label.text for label in user.scene("fit").marks["names"].labels} >= {
        "Beijing",
        "Guangzhou",
    }


def test_the_classic_lesson_reaches_its_numbers(user):
    user.choose("example_classic")
    user.click("train_button")
    for more, epoch in ((5, 6), (10, 16), (100, 116), (10_000, 10_116)):
        user.fill("iterations_spinbox", f"{more:,}")
        user.click("continue_button")
        (_, slope), cost = textbook([CITY_X], CITY_Y, 0.1, epoch)
        assert [user.results()[name][0] for name in ("Slope", "Cost J")] == pytest.approx(
            [slope, cost], 1e-5
        )
    assert user.verdict.startswith("Converged")


@pytest.mark.parametrize("seconds", [0, 0.05])
def test_the_worker_signals_every_epoch_from_its_own_thread(qtbot, seconds):
    problem, seen = problem_of(CITY_Y, x=CITY_X), []
    worker = TrainingWorker(trained(problem, 1), problem, 2000, seconds)
    worker.epoch_finished.connect(
        lambda epoch: seen.append((epoch, QThread.isMainThread())),
        Qt.ConnectionType.DirectConnection,
    )
    with qtbot.waitSignal(worker.finished):
        worker.start()
    worker.wait()
    assert seen == [(epoch, False) for epoch in range(2, 2002)]


def test_watching_lingers_on_the_early_epochs():
    assert epoch_at(1 / 3, 1000) < 25
    assert epoch_at(1, 1000) == 1000


@pytest.mark.parametrize("speed", [0, 2])
def test_pause_step_resume_and_stop(user, speed):
    user.find("speed_box").setCurrentIndex(speed)
    user.start_long_run()
    run = user.workspace.trainer.shown
    user.click("train_button")
    paused = run.position.epoch
    assert user.verdict.startswith(f"Paused at epoch {paused:,} of 10,000,000")
    user.type(Key.Key_F7)
    user.settle()
    assert (run.position.epoch, user.verdict[:6]) == (paused + 1, "Paused")
    user.click("train_button", training=False)
    user.qtbot.waitUntil(lambda: user.workspace.trainer.latest_epoch > paused + 1)
    user.click("stop_button")
    assert paused + 1 < run.position.epoch < 10_000_000
    assert not user.find("stop_button").isEnabled()


def test_an_edit_stops_the_run_moves_the_exact_line_and_outdates_the_trained_one(user):
    user.start_long_run()
    user.enter(4, 1, "0.09503")
    assert not user.workspace.trainer.is_running
    assert user.results()["R²"][1] == pytest.approx(0.620, abs=1e-3)
    assert "out of date" in user.verdict
    assert user.scene("fit").marks["rows"].x.min() == 0.09503
    user.control("z")
    assert "out of date" not in user.verdict


@pytest.mark.parametrize(
    ("command", "run_count", "title"),
    [
        ("reset", 1, "City salaries"),
        ("new", 0, "Untitled"),
        ("example_yuan", 0, "The same in yuan, which diverges"),
        ("quit", 1, "City salaries"),
        ("train", 2, "City salaries"),
        ("compare", 6, "City salaries"),
    ],
)
def test_a_command_in_the_middle_of_a_run_ends_it_whole_and_takes_effect(
    user, command, run_count, title
):
    user.fill("alpha_spinbox", "1e-7")  # so that every epoch is in another place
    user.start_long_run()
    trainer = user.workspace.trainer
    worker, run = trainer.worker, trainer.shown
    user.find("iterations_spinbox").setValue(20)
    user.choose(command)
    assert (worker.isFinished(), trainer.is_running, trainer.shown is run) == (
        True,
        False,
        command == "quit",
    )
    assert (len(trainer.runs), user.workspace.title) == (run_count, title)
    assert user.window.isVisible() == (command != "quit")
    # With one scaled x, each epoch covers the share α of the way that is left.
    epoch, share_covered = run.trace.epochs[-1], run.trace.theta[-1][0] / np.mean(CITY_Y)
    assert 0 < epoch == run.position.epoch < 10_000_000
    assert share_covered == pytest.approx(1 - (1 - 1e-7) ** epoch, rel=1e-6)


@pytest.mark.parametrize("remedy", [0, 1])
def test_divergence_says_why_and_offers_remedies(user, remedy):
    user.choose("example_yuan")
    user.click("train_button")
    assert user.verdict.startswith("Diverged") and "1.5e−8" in user.verdict
    assert np.isfinite([user.scene(kind).box for kind in ("fit", "cost", "surface")]).all()
    user.click(user.central.verdict.buttons[remedy])
    assert user.verdict.startswith(("Converged", "Not converged")[remedy])


def test_the_button_runs_the_epochs_that_are_missing(user):
    user.fill("iterations_spinbox", "15")
    user.click("train_button")
    assert "about 100 more" in user.verdict
    user.click(user.central.verdict.buttons[0])
    assert user.verdict == "Converged at epoch 115."


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "zh_CN"])
def test_alpha_is_read_as_typed_in_any_locale(user, locale):
    box = user.find("alpha_spinbox")
    box.setLocale(QLocale(locale))
    for text, value in (
        ("1e-9", 1e-9),
        ("0,05", 0.05),
        ("0.001", 0.001),
        ("fast", 0.001),
        ("0", 0.001),
    ):
        user.fill(box, text)
        assert (box.value(), user.workspace.analysis.settings.learning_rate) == (value, value)
    assert "takes a number" in user.notice


def test_alpha_steps_along_the_ladder(user):
    box, seen = user.find("alpha_spinbox"), []
    box.setFocus()
    for key in [Key.Key_Down] * 2 + [Key.Key_Up] * 4:
        user.type(key)
        seen.append(box.value())
    assert seen == [0.03, 0.01, 0.03, 0.1, 0.3, 1]


def test_train_uses_what_is_still_being_typed(user):
    user.fill("alpha_spinbox", "0.", "5")
    user.choose("train")
    assert user.workspace.trainer.shown.settings.learning_rate == 0.5


def test_settings_follow_the_data_until_the_user_sets_them(user):
    user.pick("scaling_box", "No")
    assert user.find("iterations_spinbox").value() > 1000
    user.click("train_button")
    assert user.verdict.startswith("Converged")
    user.fill("alpha_spinbox", "0.2")
    user.pick("scaling_box", "Standardised")
    assert (user.find("alpha_spinbox").value(), user.find("iterations_spinbox").value()) == (
        0.2,
        1000,
    )


def test_continuing_with_another_alpha_starts_from_where_the_run_stood(user):
    user.fill("iterations_spinbox", "5")
    user.click("train_button")
    user.fill("alpha_spinbox", "0.5")
    user.click("continue_button")
    assert user.results()["Slope"][0] == pytest.approx(SLOPE * (1 - 0.9**5 * 0.5**5), 1e-5)
