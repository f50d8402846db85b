"""Every lesson, played to its end through the real widgets, with what its text claims checked."""

import re

import pytest
from PySide6.QtWidgets import QApplication

from core import i18n
from core.lessons.lesson import lessons
from core.project.figures import Figure
from core.table.edits import SetText
from core.table.formula_edits import AddFormula
from gui.dialogs import Answer
from gui.state.tutor import finished_lessons
from tests.gui.legibility import faults
from tests.gui.test_layouts import let_it_lay_out, resize
from tests.gui.user import Key, User


def click(name):
    return name, lambda user: user.click(name)


def fill(name, text):
    return name, lambda user: user.fill(name, text)


def pick(name, title):
    return name, lambda user: user.pick(name, i18n.tr(title))


def choose(command):
    return None, lambda user: user.choose(command)


def point(kind, gesture, *places):
    return f"{kind}_plot", lambda user: user.on_plot(kind, gesture, *places)


def lift_the_leftmost_point(user):
    x, y = user.table["x"].values, user.table["y"].values
    box, first = user.scene("fit").box, x.argmin()
    user.on_plot("fit", "drag", (x[first], y[first]), (x[first], box.top - 0.1 * box.height))


def seen(user):
    """What the explanations quote."""
    snapshot = user.workspace.snapshot()
    problem, track = snapshot.problem, snapshot.shown
    coefficients = snapshot.measures.coefficients
    return {
        "cost": snapshot.measures.cost,
        "minimum": problem.exact.cost,
        "line": coefficients.tolist(),
        "best": problem.exact.coefficients.tolist(),
        "slope": coefficients[-1],
        "slopes": track and track.trace.theta[:4, -1].tolist(),
        "pinned": [one.run.position.cost for one in snapshot.compared if one.run.pinned],
        "rmse": problem.exact.rmse,
        "held_out": problem.validation and problem.validation.rmse(problem.exact.coordinates),
        "zeros": int((problem.exact.coefficients == 0).sum()),
        "words": f"{user.verdict} {user.find('limit_label').text()}",
    }


def about(value, within=0.05):
    return pytest.approx(value, abs=within)


class Saying(str):
    def __eq__(self, text):
        return str(self) in text

    __hash__ = str.__hash__


TRAIN, STEP = click("train_button"), click("step_button")

# For each step: what its task tells the student to do, and what its explanation then says is so.
PLAYS = {
    "cost": [
        ([click("hand_toggle")], {"cost": about(7.6, 0.05), "line": about([12, 0])}),
        (
            [point("fit", "drag", (7.4, 12), (7.4, 17)), point("fit", "drag", (1.6, 12), (1.6, 7))],
            {"minimum": about(0.54, 0.005)},
        ),
        ([point("surface", "click", (12, 3.76))], {"line": about([4.6, 1.64], 0.2)}),
        ([TRAIN], {"cost": about(0.54, 0.005)}),
    ],
    "step": [
        ([STEP], {"slopes": about([0, 1], 1e-9)}),
        ([STEP, STEP, STEP], {"slopes": about([0, 1, 1.5, 1.75], 1e-9)}),
        ([STEP], {"slopes": about([4, 3], 1e-9)}),
        ([STEP], {"slopes": about([2, 2], 1e-9)}),
    ],
    "rate": [
        ([fill("alpha_spinbox", "0.002"), TRAIN], {"slope": about(0.66, 0.005)}),
        ([fill("alpha_spinbox", "0.18"), TRAIN], {"slopes": about([0, 3.6, 0.72, 3.02], 0.005)}),
        ([fill("alpha_spinbox", "0.22"), TRAIN], {"words": Saying("stable below 0.2")}),
        ([choose("compare")], {}),
    ],
    "scaling": [
        ([TRAIN], {"words": Saying("stable below 0.0003")}),
        (
            [fill("alpha_spinbox", "0.0001"), TRAIN],
            {"line": about([0.3, 2.5]), "words": Saying("910,000")},
        ),
        (
            [pick("scaling_box", "Standardised"), TRAIN],
            {"line": about([35, 2], 0.5), "words": Saying("Converged at epoch 101")},
        ),
    ],
    "batches": [
        ([fill("batch_spinbox", "10"), STEP, STEP, STEP], {}),
        (
            [fill("batch_spinbox", "10"), TRAIN],
            {"cost": about(38, 0.5), "pinned": about([101], 0.5)},
        ),
        ([fill("batch_spinbox", "1"), TRAIN], {"minimum": about(4.39, 0.005)}),
        ([fill("decay_spinbox", "1"), TRAIN], {"cost": about(4.39, 0.005)}),
    ],
    "optimisers": [
        (
            [pick("optimizer_box", "Momentum"), TRAIN],
            {"cost": about(0.54, 0.005), "pinned": about([1.08], 0.005)},
        ),
        ([pick("optimizer_box", "Adam"), STEP], {"line": about([1, 1], 1e-6)}),
        ([choose("compare_optimizers")], {"pinned": about([0.54] * 5, 0.005)}),
    ],
    "overfitting": [
        ([fill("degree_spinbox", "9")], {}),
        (
            [fill("validation_spinbox", "30")],
            {"rmse": about(1.03, 0.005), "held_out": about(7.82, 0.005)},
        ),
        ([point("validation", "click", (4, 2))], {"held_out": about(2.1)}),
        ([fill("degree_spinbox", "9")], {"rmse": about(1.5, 0.1), "held_out": about(1.5, 0.1)}),
    ],
    "penalties": [
        (
            [pick("penalty_box", "Ridge")],
            {"rmse": about(1.26, 0.005), "held_out": about(2.15, 0.005)},
        ),
        ([pick("penalty_box", "Lasso")], {"zeros": about(5, 1)}),
        ([("fit_plot", lift_the_leftmost_point)], {}),
        ([pick("loss_box", "Huber")], {"best": about([5, 2], 1)}),
    ],
}


def open_lesson(user, number):
    menu = next(a.menu() for a in user.window.menuBar().actions() if "&L" in a.text())
    menu.aboutToShow.emit()
    menu.actions()[number - 1].trigger()
    user.settle()
    return user.window.lesson_strip


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.key)
def test_a_lesson_can_be_played_to_its_end_and_tells_the_truth(user, lesson):
    strip = open_lesson(user, lesson.number)
    for step, (moves, claims) in zip(lesson.steps, PLAYS[lesson.key], strict=True):
        assert strip.text.text() == str(step.question)
        user.click(strip.options[step.answer])
        user.qtbot.waitUntil(lambda: all(ring.isVisible() for ring in strip.rings))
        assert {ring.control_name for ring in strip.rings} == {name for name, _ in moves} - {None}
        for _, move in moves:
            assert strip.text.text() == str(step.task)
            move(user)
            user.settle()
        assert strip.text.text() == str(step.explanation)
        assert strip.reply.text().startswith("You guessed right")
        found = seen(user)
        assert claims == {name: found[name] for name in claims}
        user.click(strip.next_button)
    assert (finished_lessons(), user.questions) == ([lesson.key], [])
    assert strip.isVisible() == (lesson.number < len(lessons()))


@pytest.mark.parametrize(("number", "language"), [(1, "en"), (6, "zh_CN"), (8, "en")])
def test_the_most_crowded_lessons_fit_the_smallest_screen(user, number, language):
    def check():
        let_it_lay_out(user)
        whole = user.central.layout().itemAt(0).widget()
        assert (whole.verticalScrollBar().maximum(), faults(user.window)) == (0, [])

    user.choose(f"language_{language}")
    resize(user, (910, 480))
    strip = open_lesson(user, number)
    for moves, _ in PLAYS[lessons()[number - 1].key]:
        check()
        user.click(strip.options[0])
        check()
        for _, move in moves:
            move(user)
        check()
        assert strip.next_button.isVisible()
        user.click(strip.next_button)


def test_the_first_start_offers_the_first_lesson_until_one_is_tried(user, qtbot):
    assert (user.window.lesson_strip.isVisible(), QApplication.activeModalWidget()) == (False, None)
    user.click(user.central.notice.buttons[0])
    assert user.window.lesson_strip.heading.text() == "1. The cost of a line"
    later = User(qtbot)
    assert not later.central.notice.buttons[0].isVisible()
    later.leave()


def test_a_step_can_be_done_by_keyboard(user):
    strip = open_lesson(user, 3)
    user.type(Key.Key_Tab, Key.Key_Tab, Key.Key_Space, "0.002", Key.Key_F5)
    user.settle()
    assert strip.reply.text() == "You guessed right: It stops well short"


def test_a_wrong_guess_or_a_wrong_move_is_no_dead_end(user):
    strip = open_lesson(user, 3)
    user.click(strip.options[0])
    user.click("train_button")  # without changing α
    assert not strip.next_button.isVisible()
    user.fill("alpha_spinbox", "0.002")
    assert not strip.next_button.isVisible()
    user.click("train_button")
    assert strip.reply.text() == "Not what you expected. The answer: It stops well short"
    user.click(strip.skip_button)
    user.click(strip.back_button)
    assert (strip.place.text(), user.workspace.trainer.runs) == ("1 / 4", [])
    user.click(strip.leave_button)
    assert (strip.isVisible(), user.workspace.display.hide_answers) == (False, False)
    assert user.find("data_table").isVisible()


@pytest.mark.parametrize(
    "stray",
    [
        lambda user: user.fill("alpha_spinbox", "0.1"),
        lambda user: user.click("reset_button"),
        lambda user: user.workspace.document.edit("", SetText(0, 1, "30")),
    ],
    ids=["setting", "start", "table"],
)
def test_no_explanation_is_given_for_another_experiment_than_its_own(user, stray):
    user.window.lessons.go_to(lessons()[1], 2)
    strip, user.answers = user.window.lesson_strip, [Answer.Discard]
    user.click(strip.options[1])
    stray(user)
    user.click("step_button")
    assert (strip.again_button.isVisible(), strip.next_button.isVisible()) == (True, False)
    for button in (strip.again_button, strip.options[1], "step_button"):
        user.click(button)
    assert "4 − 0.05 × 20 = 3" in strip.text.text()


def test_a_lesson_loses_none_of_the_users_own_work(user):
    user.enter(0, 1, "2")
    user.answers = [Answer.Cancel, Answer.Discard, Answer.Cancel]
    assert not open_lesson(user, 1).isVisible()
    strip = open_lesson(user, 1)
    user.workspace.set_notes("J is half the mean square")
    user.click(strip.skip_button)
    assert (user.workspace.notes, len(user.questions)) == ("J is half the mean square", 2)
    user.enter(0, 1, "7")
    user.click(strip.skip_button)
    assert (strip.place.text(), user.table.columns[1].values[0]) == ("2 / 4", 7)


@pytest.mark.parametrize(
    ("act", "is_asked_about"),
    [
        (lambda work: work.document.edit("", AddFormula("twice", "2")), True),
        (lambda work: work.models.keep("mine"), True),
        (lambda work: work.set_figures((Figure("mine"),)), True),
        (lambda work: work.trainer.update_run(work.trainer.shown, name="mine"), True),
        (lambda work: work.analysis.set_spec(degree=2), False),
        (lambda work: work.trainer.compare("rates"), False),
    ],
    ids=["formula", "kept model", "figure", "named run", "model", "comparison"],
)
def test_the_next_step_asks_about_work_but_not_about_exploring(user, act, is_asked_about):
    strip = open_lesson(user, 1)
    user.choose("step")
    act(user.workspace)
    user.settle()
    user.answers = [Answer.Cancel]
    user.click(strip.skip_button)
    assert (len(user.questions), strip.place.text()) == (
        (1, "1 / 4") if is_asked_about else (0, "2 / 4")
    )


def test_a_lesson_goes_on_in_another_language_and_ends_with_its_project(user):
    user.click(open_lesson(user, 2).options[0])
    user.choose("language_zh_CN")
    strip = user.window.lesson_strip
    assert strip.text.text() == "点击一次“单步”。"
    user.click("step_button")
    user.click(strip.next_button)
    assert user.table.names[1] == "价钱"
    user.choose("new")
    assert not strip.isVisible()


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.key)
def test_both_languages_give_the_same_figures(lesson):
    def decimals(text):
        return set(re.findall(r"\d+\.\d+", text))

    for step in lesson.steps:
        for text in (step.question, step.task, step.explanation, *step.options):
            assert decimals(text.en) == decimals(text.zh_CN)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_each_task_calls_its_controls_by_the_names_on_screen(user, language):
    user.choose(f"language_{language}")
    for lesson in lessons():
        for index, step in enumerate(lesson.steps):
            if names := [name for name in step.controls if not name.endswith("_plot")]:
                user.window.lessons.go_to(lesson, index)
                user.settle()
            for name in names:
                title = user.find(name).accessibleName()
                assert ("α" if name == "alpha_spinbox" else title) in str(step.task)
