"""The first minute, pointing at one line among many, and a lecture in Present."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from core.lessons.lesson import lessons
from tests.gui.user import Key


def test_the_first_screen_has_one_message_and_no_answer_until_the_first_run_ends(user):
    assert "Click Train" in user.verdict and not user.central.notice.isVisible()
    assert "exact" not in user.scene("fit").marks and user.find("headline").figures == ""
    user.click("train_button")
    assert user.verdict.startswith("Converged") and not user.central.notice.isVisible()
    assert "exact" in user.scene("fit").marks


def test_a_plots_switches_wait_for_the_keyboard_or_the_pointer(user):
    panel = user.central.pages["cost"]
    assert panel.options.graphicsEffect().isEnabled()
    panel.canvas.setFocus()
    user.settle()
    assert not panel.options.graphicsEffect().isEnabled()


def test_pointing_at_a_line_fades_its_rivals(user):
    user.choose("compare")
    canvas, line = user.find("cost_plot"), user.scene("cost").marks["runs/1"]
    user.on_plot("cost", "hover", (2, np.interp(2, line.x, line.y)))
    opacities = {name: item.opacity() for (name, _), item in canvas._items.items()}
    assert [opacities[f"runs/{at}"] == 1 for at in range(5)] == [False, True, False, False, False]
    assert (
        user.scene("cost").spot_at(2, np.interp(2, line.x, line.y)).readout.startswith("α = 0.01\n")
    )


def test_the_runs_on_show_never_share_a_colour(user):
    user.click("train_button")
    (first,) = user.workspace.trainer.runs
    user.workspace.trainer.update_run(first, name="mine")
    user.choose("compare_batches")
    user.workspace.trainer.show(first)
    user.settle()
    tracks = user.workspace.snapshot().compared
    assert {track.run.settings.batch_size for track in tracks} == {None, 1, 2}
    assert len({track.colour for track in tracks}) == len(tracks) == 4


def test_the_true_curve_of_made_up_data_can_be_drawn(user):
    user.window.noisy_data.start()
    user.settle()
    user.find("true_curve_toggle").defaultAction().trigger()
    user.settle()
    line = user.scene("fit").marks["truth"]
    assert line.y == pytest.approx(2 * line.x + 5)


def test_the_model_can_be_changed_without_leaving_present(user):
    user.choose("layout_present")
    user.pick_from_menu("plots_button", "Model")
    user.fill("degree_spinbox", "2")
    user.central.show_page("runs")
    assert (user.central.layout_name, user.workspace.analysis.spec.degree) == ("present", 2)
    assert user.central.pages["runs"].isVisible()


def test_a_clicker_moves_through_a_lesson_whose_figures_stay_in_present(user):
    user.window.lessons.go_to(lessons()[6], 2)
    user.settle()
    user.choose("layout_present")
    assert "Held-out RMSE = 7.82" in user.find("headline").figures
    tutor, places = user.window.lessons.tutor, []
    for key in (Key.Key_PageDown, Key.Key_PageDown, Key.Key_PageUp):
        QTest.keyClick(user.window, key)
        user.settle()
        places.append((tutor.index, tutor.phase))
    assert places == [(2, "act"), (3, "predict"), (2, "predict")]
    assert user.central.layout_name == "present"


@pytest.mark.parametrize("number", [3, 4, 5])
def test_a_clicker_alone_reaches_the_explanations(user, number):
    user.choose("layout_present")
    user.window.lessons.go_to(lessons()[number - 1])
    user.workspace.trainer.set_speed("fastest")
    user.settle()
    tutor, explained = user.window.lessons.tutor, set()
    for _ in range(14):
        if tutor.lesson.number == number and tutor.phase == "explain":
            explained.add(tutor.index)
        QTest.keyClick(user.window, Key.Key_PageDown)
        user.settle()
    assert explained >= {0, 1, 2}
