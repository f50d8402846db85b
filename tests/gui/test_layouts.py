"""The three layouts, on any screen."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from core.lessons.lesson import lessons
from core.palette import DARK
from core.results.sheet import PValue, Sheet
from gui import theme
from gui.help import HelpDialog
from gui.layout.deck import Deck
from gui.panels.sheet_view import SheetView
from tests.gui.legibility import faults
from tests.gui.user import Key

# A laptop or a projector, and the laptop at 125% and 150%, less their title bars and panels.
SCREENS = {
    "usual": [(1366, 720), (1093, 570), (910, 480)],
    "projector": [(1280, 690), (1093, 570), (910, 480)],
}


def let_it_lay_out(user):
    """Each level of nesting takes a turn of the event loop."""
    for _ in range(3):
        user.settle()


def resize(user, size):
    user.window.resize(*size)
    let_it_lay_out(user)
    assert user.window.size().toTuple() == size


def faults_on_every_tab(user):
    found = set(faults(user.window))
    decks = [deck for deck in user.central.findChildren(Deck) if deck.isVisible()]
    for key in [key for deck in decks for key in reversed(deck.keys)]:
        if user.central.pages.offered[key].applies():
            user.central.pages.bring_up(key)
            let_it_lay_out(user)
            found |= {f"{key}: {fault}" for fault in faults(user.window)}
    return sorted(found)


@pytest.mark.parametrize("text_size", ["usual", "projector"])
@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("layout", ["train", "analyse", "present"])
def test_no_text_is_clipped_and_no_control_is_out_of_reach(user, layout, language, text_size):
    user.choose(f"language_{language}")
    if text_size == "projector":
        user.choose("projector")
    user.workspace.analysis.set_spec(degree=2, penalty="ridge", strength=1.25e-7)
    user.workspace.analysis.set_settings(optimizer="momentum", batch_size=2)
    user.choose("train")
    user.choose(f"layout_{layout}")
    found = []
    for is_unfolded in (False, True):
        for name in ("options_button", "more_options_button"):
            if button := user.find(name):
                button.setChecked(is_unfolded)
        for size in SCREENS[text_size]:
            resize(user, size)
            found += [f"{size} {is_unfolded=} {fault}" for fault in faults_on_every_tab(user)]
            may_scroll = is_unfolded and size == (910, 480)
            if (
                user.central.layout().itemAt(0).widget().verticalScrollBar().maximum()
                and not may_scroll
            ):
                found.append(f"{size} {is_unfolded=} the whole window scrolls")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_a_study_and_a_lesson_fit_the_smallest_screen_too(user, language):
    user.choose(f"language_{language}")
    resize(user, (910, 480))
    user.choose("example_pay")
    names = user.table.names
    x = (names[4], names[1], names[2])
    user.workspace.analysis.set_spec(x=x, interactions=(x[:2],), errors="hc3", validation=0.2)
    user.choose("layout_analyse")
    assert not faults_on_every_tab(user)
    for lesson in lessons():
        user.window.lessons.go_to(lesson, len(lesson.steps) // 2)
        let_it_lay_out(user)
        assert not faults(user.window), lesson


def test_the_fit_plot_has_a_quarter_of_a_laptop_screen(user):
    plot = user.find("fit_plot")
    assert plot.width() * plot.height() >= 1366 * 768 / 4


def test_the_first_table_shows_every_column_on_the_smallest_screen(user):
    resize(user, (910, 480))
    assert user.find("data_table").horizontalScrollBar().maximum() == 0


def test_the_cost_plots_remark_leaves_the_start_of_the_curve_clear(user):
    user.choose("train")
    user.choose("layout_present")
    resize(user, (910, 480))
    canvas = user.find("cost_plot")
    assert "Much the same" in canvas.remark.text
    assert canvas.remark.x() > canvas.area.width / 5


def test_advice_in_a_narrow_panel_keeps_room_for_its_words(user):
    resize(user, (910, 480))
    user.choose("example_typo")
    user.show("diagnostics")
    let_it_lay_out(user)
    advice = user.find("findings_bar").label
    assert "Guangzhou" in advice.text()
    assert advice.width() > 2 * advice.fontMetrics().horizontalAdvance("Guangzhou")
    assert not faults(user.window)


def test_the_layout_that_was_left_is_not_ringed_as_if_chosen(user):
    user.find("cost_plot").setFocus()
    user.choose("layout_analyse")
    assert not user.find("layout_train_button").hasFocus()


@pytest.mark.parametrize("width", [170, 260, 420, 900])
def test_a_table_of_results_shows_every_number_whole_at_any_width(user, qtbot, width):
    row = ["years of service", -123456789.0, 0.53, PValue(0.04862), PValue(0.0)]
    view = SheetView(user.workspace.jobs)
    qtbot.addWidget(view)
    view.setFixedWidth(width)
    view.show()
    view.show_sheet(Sheet("", ["", "b", "t", "p", "q"], [row]))
    user.settle()
    blocks = [block for block in view.blocks if block.isVisible()]
    shown = [block.item(0, at).text() for block in blocks for at in range(1, block.columnCount())]
    assert shown == ["−123,456,789", "0.53", "0.049", "< 0.001"]
    assert not faults(view)


def test_a_spin_box_widens_for_a_long_number(user):
    user.fill("alpha_spinbox", "0.000123456789012")
    assert user.find("alpha_spinbox").text() == "0.000123456789012"
    assert not faults(user.window)


def test_one_button_trains_pauses_and_resumes(user):
    button, trainer = user.find("train_button"), user.workspace.trainer
    width = button.width()
    user.start_long_run()
    assert button.text() == "Pause"
    user.click(button)
    assert (button.text(), trainer.is_paused, button.width()) == ("Resume", True, width)
    user.click(button, training=False)
    assert (trainer.is_running, len(trainer.runs)) == (True, 1)
    button.setFocus()
    user.type(Key.Key_Space, Key.Key_Space, Key.Key_Space)
    assert button.hasFocus() and trainer.is_paused
    user.fill("alpha_spinbox", "0.5")
    assert button.text() == "Train"


def test_the_headline_is_the_model_being_trained_and_in_analyse_the_exact_one(user):
    headline = user.find("headline")
    user.choose("example_classic")
    assert (headline.equation, headline.figures) == ("", "")
    user.click("train_button")
    assert headline.equation == "ŷ = 0.2244 x + 0.1945"
    assert headline.figures == "J = 1.12"  # R² is still below 0.
    user.click("layout_analyse_button")
    user.show("fit")
    assert headline.equation == "ŷ = 0.7885 x + 1.043"


def test_analyse_puts_the_descent_away_and_the_project_remembers_it(user, tmp_path):
    user.choose("layout_analyse")
    user.choose("save", tmp_path / "a.slopelab")
    user.choose("example_classic")
    assert user.find("train_button").isVisible()
    user.choose("open", tmp_path / "a.slopelab")
    descent = ("train_button", "timeline_slider", "cost_plot")
    assert not any(user.find(name).isVisible() for name in descent)
    assert user.central.pages["answer"].isVisible()
    user.choose("train")
    assert all(user.find(name).isVisible() for name in descent)


def test_present_shows_the_chosen_plots_in_large_text_until_escape(user):
    usual = user.find("alpha_spinbox").font().pointSizeF()
    user.click("layout_present_button")
    user.pick_from_menu("plots_button", "Contours")
    user.pick_from_menu("plots_button", "Cost")
    fit, surface = user.find("fit_plot"), user.find("surface_plot")
    assert user.window.isFullScreen() and surface.height() > 0.55 * user.window.height()
    assert fit.width() + surface.width() > 0.9 * user.window.width()
    assert not user.find("data_table").isVisible() and not user.find("cost_plot").isVisible()
    assert user.find("alpha_spinbox").font().pointSizeF() == pytest.approx(theme.zoom() * usual)
    user.click("train_button")
    user.type(Key.Key_Escape)
    assert user.find("alpha_spinbox").font().pointSizeF() == usual
    assert user.find("data_table").isVisible()


def test_no_part_of_a_page_flashes_up_as_a_window_of_its_own(user, qapp):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                flashed.append(type(watched))
            return False

    flashed = []
    qapp.installEventFilter(watcher := Watcher())
    user.choose("projector")
    for key in user.central.pages.offered:
        user.show(key)
    qapp.removeEventFilter(watcher)
    assert not flashed


def test_another_project_opens_on_its_table(user):
    user.show("runs")
    user.choose("maximise")
    user.choose("example_typo")
    assert user.find("data_table").isVisible() and user.find("cost_plot").isVisible()


def test_tab_goes_through_the_controls_as_they_are_read(user):
    user.click("train_button")
    user.find("train_button").setFocus()
    visited = []
    while "data_table" not in visited and len(visited) < 40:
        user.type(Key.Key_Tab)
        visited.append(user.window.focusWidget().objectName())
    user.find("more_options_button").setFocus()
    for _ in range(40):
        user.type(Key.Key_Tab)
        visited.append(user.window.focusWidget().objectName())
    wanted = ["step_button", "alpha_spinbox", "iterations_spinbox", "data_table", "y_box", "x_box"]
    wanted += ["hand_toggle", "fit_plot", "cost_plot", "surface_plot", "timeline_slider"]
    assert [name for name in visited if name in wanted][: len(wanted)] == wanted


def test_long_names_keep_the_word_that_tells_them_apart(user, qtbot):
    view = SheetView(user.workspace.jobs)
    qtbot.addWidget(view)
    view.setFixedWidth(260)
    name = "Average monthly pay in 2023 of staff whose job = "
    view.show_sheet(Sheet("", ["", "b"], [[name + job, 1.5] for job in ("Sales", "Support")]))
    assert [view.cells.item(at, 0).text().split("… ")[1] for at in (0, 1)] == ["Sales", "Support"]


def test_a_tab_that_does_not_fit_is_in_a_menu(user):
    resize(user, (910, 480))
    user.pick_from_menu(user.central.pages.headed("data").tabs.more, "Runs")
    assert user.find("runs_list").isVisible()


def test_a_notice_comes_and_goes_without_moving_the_plots(user):
    plot = user.find("fit_plot")
    before = plot.size(), plot.mapToGlobal(plot.pos())
    user.workspace.notices.dismiss()
    user.settle()
    assert (plot.size(), plot.mapToGlobal(plot.pos())) == before


def test_a_change_of_theme_keeps_every_widget_and_a_half_typed_cell(user):
    user.pick_cell(0, 1)
    user.type("1.5")
    widgets, plus = set(user.window.findChildren(QWidget)), user.find("add_x_button")
    user.window.prefer("theme", "dark")  # as when the system changes; a menu would end the typing
    user.type("5")
    assert widgets <= set(user.window.findChildren(QWidget))
    user.type(Key.Key_Return)
    assert user.table["Programmer"].values[0] == 1.55
    assert user.find("fit_plot").grab().toImage().pixelColor(1, 1).lightness() < 60
    assert plus.icon().pixmap(64).toImage().pixelColor(32, 32).name() == DARK["muted"]


@pytest.mark.parametrize(
    ("key", "slope", "in_help"), [("ab", "a", "a"), ("wb", "w", "w"), ("theta", "θ₁", "θ_1")]
)
def test_the_notation_is_the_same_everywhere(user, key, slope, in_help):
    user.choose(f"notation_{key}")
    assert user.show("step").tables[1].sheet.rows[1][0] == f"{slope}′"
    user.pick("scaling_box", "No")
    assert slope in user.scene("surface").y.label.split()
    assert HelpDialog(user.window).formulas[0].startswith(rf"\hat{{y}} =  {in_help}\,x")
