import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.user import LEFT, Key
from tests.helpers import CITY_X, CITY_Y, textbook


def assert_panels_show(user, epoch):
    (intercept, slope), cost = textbook([CITY_X], CITY_Y, 0.1, epoch)
    line, marker, point = (
        user.scene(k).marks[m] for k, m in (("fit", "descent"), ("cost", "now"), ("surface", "now"))
    )
    assert line.y == pytest.approx(intercept + slope * line.x)
    assert [*marker.x, *10**marker.y] == pytest.approx([epoch, cost])
    assert [*point.x, *point.y] == pytest.approx([intercept, slope])
    assert user.results()["Slope"][0] == pytest.approx(slope, 1e-5)
    assert user.central.timeline.epoch_label.text() == f"Epoch {epoch}"


def test_the_panels_agree_on_the_epoch_however_it_is_chosen(user):
    user.pick("scaling_box", "No")
    user.click("all_epochs_toggle")
    user.fill("alpha_spinbox", "0.1")
    user.fill("iterations_spinbox", "200")
    user.click("train_button")
    slider = user.find("timeline_slider")
    QTest.mouseClick(slider, LEFT, pos=QPoint(slider.width() // 2, 5))
    user.settle()
    epoch = user.workspace.playhead.epoch
    assert 10 < epoch < 40
    assert_panels_show(user, epoch)
    slider.setFocus()
    user.type(Key.Key_Right)
    assert_panels_show(user, epoch + 1)
    user.click(user.central.timeline.back_button)
    assert_panels_show(user, epoch)
    user.on_plot("cost", "click", (150, -1))
    assert_panels_show(user, user.workspace.playhead.epoch)
    assert user.workspace.playhead.epoch in (149, 150, 151)
    user.click(user.central.timeline.replay_button)
    user.qtbot.waitUntil(lambda: not user.workspace.playhead.is_replaying)
    user.settle()
    assert_panels_show(user, 200)


def test_the_surface_previews_on_hover_and_a_click_sets_the_start(user):
    user.on_plot("surface", "hover", (1.0, 0.0))
    assert user.scene("fit").marks["preview"].y == pytest.approx(1, abs=0.05)
    user.on_plot("surface", "click", (1.0, 0.0))
    user.click("train_button")
    assert user.workspace.trainer.shown.trace.theta[0] == pytest.approx([1, 0], abs=0.03)
    user.click("reset_button")
    assert user.workspace.analysis.settings.start is None


def test_a_line_placed_by_hand_has_its_cost_and_is_trained_from(user):
    user.click("from_zero_toggle")
    user.click("hand_toggle")
    user.on_plot("fit", "drag", (1.17, np.mean(CITY_Y)), (1.17, 1.5), (1.17, 1.0))
    shown = {name: values[0] for name, values in user.results().items()}
    assert (shown["Slope"], shown["Intercept"]) == pytest.approx((0, 1), abs=0.02)
    assert shown["Cost J"] == pytest.approx(
        np.mean((shown["Intercept"] - np.array(CITY_Y)) ** 2) / 2, 1e-4
    )
    assert len(user.scene("fit").marks["residuals"].polygons()) == 5
    user.click("train_button")
    assert user.workspace.trainer.shown.trace.costs[0] == pytest.approx(shown["Cost J"], 1e-5)


def test_compared_runs_overlay_and_can_be_unpinned_renamed_restored_and_deleted(user):
    user.choose("compare")
    panel, runs = user.show("runs"), user.workspace.trainer.runs
    assert [panel.list.topLevelItem(at).text(0).split("\n")[1][:9] for at in (0, 2, 4)] == [
        "Not conve",
        "Converged",
        "Diverged",
    ]
    for kind in ("fit", "cost", "surface"):
        assert (
            len({m.colour for n, m in user.scene(kind).marks.items() if n.startswith("runs")}) >= 4
        )
    panel.list.topLevelItem(4).setCheckState(1, Qt.CheckState.Unchecked)
    assert len(user.workspace.snapshot().compared) == 4
    panel.list.setCurrentItem(panel.list.topLevelItem(0))
    user.click(panel.rename_button)
    user.type("too slow", Key.Key_Return)
    assert runs[0].name == "too slow"
    user.click(panel.restore_button)
    assert user.find("alpha_spinbox").value() == 0.001
    user.click(panel.delete_button)
    assert panel.list.topLevelItemCount() == 4
    user.click(user.central.notice.buttons[0])
    assert "too slow" in [run.name for run in user.workspace.trainer.runs]


def test_the_verdict_names_its_run_when_the_controls_have_moved_on(user):
    user.click("train_button")
    user.fill("alpha_spinbox", "2.1")
    assert user.verdict == "α = 0.1 — Converged at epoch 115."


def test_an_outdated_cost_curve_keeps_its_own_values(user):
    user.click("all_epochs_toggle")
    user.click("train_button")
    user.enter(0, 2, "9")
    cost = textbook([CITY_X], CITY_Y, 0.1, 1000, scale=True)[1]
    assert 10 ** user.scene("cost").marks["runs/0"].y[-1] == pytest.approx(cost)


def test_runs_on_older_data_never_pass_as_comparable(user):
    user.choose("compare")
    user.enter(0, 2, "3")
    assert "Not comparable: older data" in user.show("runs").list.topLevelItem(0).text(0)
    assert all("older data" in track.label for track in user.workspace.snapshot().compared)
    assert not any(name.startswith(("path", "runs")) for name in user.scene("surface").marks)


def test_the_typo_is_named_and_one_click_fits_without_it(user):
    user.choose("example_typo")
    page = user.show("diagnostics")
    user.settle()
    button = page.advice.buttons[0]
    assert button.text() == "Fit without Guangzhou"
    x, y = user.scene("influence").observations
    user.on_plot("influence", "click", (x[4], y[4]))
    assert user.find("data_table").selected_rows().runs == (range(4, 5),)
    user.click(button)
    assert user.results()["Slope"][1] == pytest.approx(
        np.polyfit(CITY_X[:4], CITY_Y[:4], 1)[0], 1e-5
    )


def test_more_options_change_the_model_and_the_optimiser(user):
    user.click("more_options_button")
    user.fill("degree_spinbox", "2")
    user.pick("optimizer_box", "Adam")
    user.click("train_button")
    assert user.results()["Programmer²"][1] == pytest.approx(np.polyfit(CITY_X, CITY_Y, 2)[0], 1e-5)
    assert user.workspace.trainer.shown.settings.optimizer == "adam"
    assert user.central.controls.limit.text() == "no fixed limit"
    assert "Slice" in user.scene("surface").remark


def test_predictions_are_listed_flagged_and_marked_on_the_plot(user):
    page = user.show("predict")
    page.entry.setFocus()
    user.type("1.2", Key.Key_Return, "3")
    rows = page.table.cells.sheet.rows
    expected = np.polyval(np.polyfit(CITY_X, CITY_Y, 1), [1.2, 3])
    assert ([row[0] for row in rows], [row[1] for row in rows]) == (
        ["1.2", "3 †"],
        pytest.approx(expected),
    )
    user.show("fit")
    assert user.scene("fit").marks["predictions"].y == pytest.approx(expected[:1])
    assert "Prediction (out of view)" in [key.text for key in user.scene("fit").legend]


def test_statistics_read_in_the_tables_words_and_copy_with_every_digit(user):
    assert "“Algorithm engineer” is 0.0788 higher" in user.show("answer").sentences.text()
    page = user.show("statistics")
    user.click(page.sheets.views[0].copy_button)
    name, slope, *_ = QApplication.clipboard().text().splitlines()[2].split("\t")
    assert (name, float(slope)) == ("Slope", pytest.approx(np.polyfit(CITY_X, CITY_Y, 1)[0], 1e-13))
    user.click("confidence_band_toggle")
    narrow = np.ptp(user.scene("fit").marks["prediction band"].y)
    user.fill(page.level, "99")
    user.show("fit")
    assert np.ptp(user.scene("fit").marks["prediction band"].y) > narrow
