"""Random use of the real window. `HYPOTHESIS_PROFILE=long` runs it at length.

It finds the commands and the controls by looking, so a new one is exercised without a change here.
"""

import gc
import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QProgressDialog,
    QSlider,
    QWidget,
)

from core.errors import UserError
from core.examples import examples
from core.export.registry import EXPORTS
from core.importing.reader import read_table
from core.lessons.lesson import lessons
from core.planning import make_plan
from core.plots.registry import PLOTS
from core.project.figures import Figure
from core.project.history import UndoHistory
from core.results.descent import results_sheet
from core.results.equation import term_names
from core.session import restore_session
from core.table.column import Column
from core.table.edits import RenameColumn
from core.table.joining import Join
from core.table.stacking import Stack
from gui.dialogs import Answer
from gui.panels.spinboxes import NumberBox
from gui.state.worker import TrainingWorker
from tests.gui.user import Key
from tests.helpers import whole_table
from tests.strategies import cell_texts, numbers

NOT_AT_RANDOM = {
    *EXPORTS,
    "quit",
    "open",
    "save",
    "save_as",
    "save_data",
    "reload_from",
    "join",
    "help",
}
OFTEN = [
    "train",
    "train",
    "step",
    "undo",
    "undo",
    "redo",
    "delete_columns",
    "delete_rows",
    "sort_down",
]
TYPED_NUMBERS = [0, 1e-12, 0.01, 0.5, 1, 2, 3, 4, 9, 30, 3000, 1e200]
FORMULAS = ["ln(pay)", "years > 2", 'team = "A"', "x * x", "y > 10", "1 / 0", "(", "", "z"]
STAFF = "team,years,hours,pay\n" + "".join(
    f"{'ABC'[at % 3]},{at // 2},{30 + at * 7 % 11},{900 + 50 * at + at * 37 % 90}\n"
    for at in range(18)
)
shares = st.floats(0.02, 0.98)
places = st.integers(0, 9_999)


def one_of(items, place):
    return items[place % len(items)]


def choose_in(menu, place):
    menu.aboutToShow.emit()
    if actions := [one for one in menu.actions() if one.isEnabled() and not one.isSeparator()]:
        action = one_of(actions, place)
        if action.menu():
            choose_in(action.menu(), place // len(actions))
        else:
            action.trigger()


def operate(control, place):
    if isinstance(control, NumberBox):
        control.setValue(one_of(TYPED_NUMBERS, place))
    elif isinstance(control, QComboBox):
        if control.count() and control.model().item(at := place % control.count()).isEnabled():
            control.setCurrentIndex(at)
    elif isinstance(control, QSlider):
        control.setValue(place % (control.maximum() + 1))
    elif isinstance(control, QLineEdit):
        control.setText(one_of(FORMULAS, place))
        QTest.keyClick(control, Key.Key_Return)
    elif menu := menu_of(control):
        choose_in(menu, place)
    else:
        control.click()


def menu_of(button):
    action = button.defaultAction() if hasattr(button, "defaultAction") else None
    return (action and action.menu()) or (button.menu() if hasattr(button, "menu") else None)


def controls_in(part):
    kinds = NumberBox | QComboBox | QSlider | QLineEdit | QAbstractButton
    return [
        one
        for one in part.findChildren(QWidget)
        if isinstance(one, kinds) and not isinstance(one.parent(), NumberBox)
        if one.isVisible() and one.isEnabled()
    ]


def read_afresh(table):
    def column(old):
        if old.formula:
            return old.with_formula(old.formula)
        return Column(old.name, old.cells, old.chosen, old.imported)

    return replace(table, columns=tuple(map(column, table.columns)))


def results_on_show(user):
    viewpoint = user.central.viewpoint
    if viewpoint.is_presenting or viewpoint.spotlit:  # A look at the Results page would end either.
        return results_sheet(user.workspace.snapshot())
    with user.glance_at("results") as page:
        return page.table.sheet


@pytest.fixture
def dialogs_are_closed():
    def close():
        dialog = QApplication.activeModalWidget()
        if dialog and not isinstance(dialog, QProgressDialog):
            dialog.reject()

    timer = QTimer(interval=50)
    timer.timeout.connect(close)
    timer.start()
    yield
    timer.stop()


@pytest.mark.usefixtures("shipped_patience", "is_slow", "dialogs_are_closed")
def test_random_use_keeps_the_window_truthful(user, tmp_path, qtlog, monkeypatch):
    workspace, source = user.workspace, tmp_path / "staff.csv"
    commands = sorted(set(user.window.commands.by_key) - NOT_AT_RANDOM)
    document, record = workspace.document, UndoHistory.record
    earlier = {}  # what the project held, by the number of undo steps that there were

    def remember(history, name, before, after, **how):
        record(history, name, before, after, **how)
        earlier[len(history.undos)] = undoable_work(after)

    monkeypatch.setattr(UndoHistory, "record", remember)
    document.loaded.connect(lambda: earlier.update({0: undoable_work(document.project)}))
    (tmp_path / "teams.csv").write_text("team,size\nA,5\nB,7\nD,9\n")
    teams = read_table(tmp_path / "teams.csv").table

    def damage_the_source(rows):
        if rows:
            source.write_text("".join(STAFF.replace("pay", "Pay").splitlines(keepends=True)[:rows]))
        else:
            source.unlink(missing_ok=True)

    class Use(RuleBasedStateMachine):
        @initialize(start=st.sampled_from(["import", "example", "lesson", "noise"]), place=places)
        def begin(self, start, place):
            user.answers = [Answer.Discard] * 1000
            source.write_text(STAFF)
            user.window.prefer("projector", False)
            for command in ("new", "layout_train", "language_en", "reset_layout"):
                user.choose(command)
            if start == "example":
                user.choose(f"example_{one_of(list(examples()), place)}")
            elif start == "import":
                user.choose("open", source)
                user.pick_from_menu("add_x_button", "team")
            elif start == "lesson":
                steps = [(one, at) for one in lessons() for at in range(len(one.steps))]
                user.window.lessons.go_to(*one_of(steps, place))
            else:
                user.choose("noisy_data")

        def teardown(self):
            workspace.trainer.stop()

        def _go_to(self, down, across):
            cells = user.find("data_table").model()
            index = cells.index(int(down * cells.rowCount()), int(across * cells.columnCount()))
            user.find("data_table").setCurrentIndex(index)
            return index

        @rule(down=shares, across=shares, text=cell_texts)
        def type_in_a_cell(self, down, across, text):
            user.find("data_table").model().setData(self._go_to(down, across), text)

        @rule(
            down=shares,
            across=shares,
            block=st.lists(st.lists(numbers | cell_texts, max_size=3), max_size=4),
        )
        def paste(self, down, across, block):
            QApplication.clipboard().setText("\n".join(map("\t".join, block)))
            self._go_to(down, across)
            user.choose("paste", training=False)

        @rule(
            down=shares, across=shares, command=st.sampled_from(OFTEN) | st.sampled_from(commands)
        )
        def use_a_menu(self, down, across, command):
            self._go_to(down, across)
            user.choose(command, training=False)

        @rule(which=places, place=places)
        def use_a_control(self, which, place):
            operate(one_of(controls_in(user.central), which), place)

        @rule(fold=st.sampled_from(["options", "more_options"]), moves=st.lists(places, max_size=4))
        def change_some_options(self, fold, moves):
            user.show("model")
            button = user.reach(f"{fold}_button")
            button.setChecked(True)
            for move in moves:
                user.settle(training=False)
                if controls := controls_in(button.parent().parent()):
                    operate(one_of(controls, move), move // len(controls))

        @rule(page=st.sampled_from(list(user.central.pages.offered)), which=places, place=places)
        def use_a_page(self, page, which, place):
            applies = user.central.pages.offered[page].applies()
            if applies and (controls := controls_in(user.show(page))):
                operate(one_of(controls, which), place)

        @rule(text=cell_texts)
        def ask_for_a_prediction(self, text):
            user.show("predict").entry.setPlainText(text)

        @rule(
            place=places,
            gesture=st.sampled_from(["click", "double", "hover", "drag"]),
            at=st.tuples(*[shares] * 4),
        )
        def point(self, place, gesture, at):
            workspace.trainer.stop()
            user.settle()
            canvases = {kind: user.find(f"{kind}_plot") for kind in PLOTS}
            drawn = [
                kind for kind, one in canvases.items() if one and one.isVisible() and one.shown
            ]
            if drawn:
                box = user.scene(kind := one_of(drawn, place)).box
                ends = [
                    (box.left + x * box.width, box.bottom + y * box.height)
                    for x, y in (at[:2], at[2:])
                ]
                user.on_plot(kind, gesture, *ends)

        @rule()
        def take_the_remedy(self):
            if user.central.verdict.buttons[0].isVisible():
                user.click(user.central.verdict.buttons[0], training=False)

        @rule(which=places, place=places, act=st.sampled_from(["stack", "join", "rename"]))
        def reshape(self, which, place, act):
            user.settle(training=False)
            first, second = (at % len(user.table.columns) for at in (which, place))
            edits = {
                "stack": Stack((first, second)),
                "join": Join(teams, user.table.names[first], "team"),
                "rename": RenameColumn(first, one_of(["pay", "years", "x", "y", "k"], place)),
            }
            document.edit(act, edits[act])

        @rule(name=st.sampled_from("ab"), place=places)
        def keep_and_delete_things(self, name, place):
            workspace.models.keep(name)
            workspace.set_figures((Figure(name, display=workspace.display),))
            if runs := workspace.trainer.runs:
                workspace.delete_runs([one_of(runs, place)])

        @rule(rows=st.integers(0, 19))
        def change_the_source_and_reload(self, rows):
            damage_the_source(rows)
            user.choose("reload", training=False)

        @rule()
        def undo_everything_and_redo_it(self):
            workspace.trainer.stop()
            runs, count = workspace.trainer.runs, len(document.history.undos)
            for command in ["undo"] * count + ["redo"] * count:
                user.choose(command)
                assert undoable_work(document.project) == earlier[len(document.history.undos)]
            assert workspace.trainer.runs == runs

        @rule(rows=st.integers(0, 19))
        def save_and_open(self, rows):
            workspace.trainer.stop()
            before = all_work(workspace.project())
            user.choose("save_as", tmp_path / "p.slopelab")
            damage_the_source(rows)
            user.choose("open", tmp_path / "p.slopelab")
            assert workspace.notices.current.role != "bad"
            assert all_work(workspace.project()) == before

        @rule(rows=st.integers(0, 19))
        def be_shut_down_and_come_back(self, rows):
            workspace.trainer.stop()
            user.window.keep_state()
            damage_the_source(rows)
            if user.window.recovery.path.exists():
                restored = restore_session(user.window.recovery.path)
                assert all_work(restored.project) == all_work(workspace.project())
                assert restored.session.is_unsaved == workspace.is_modified
            else:
                assert not workspace.is_modified

        @invariant()
        def the_project_is_what_it_was_at_this_step_of_its_history(self):
            user.settle(training=False)
            assert undoable_work(document.project) == earlier[len(document.history.undos)]

        @invariant()
        def results_match_a_fresh_computation(self):
            user.settle(training=False)
            assert not [record.message for record in qtlog.records if not record.ignored]
            analysis = workspace.analysis
            try:
                plan = make_plan(read_afresh(user.table), analysis.spec, analysis.settings)
            except UserError as error:
                assert user.verdict == str(error)
                return
            assert analysis.plan.settings == plan.settings
            sheet = results_on_show(user)
            if workspace.display.hide_answers:
                assert len(sheet.header) == 2
                return
            exact = plan.problem.exact
            terms = list(zip(term_names(exact.basis), exact.coefficients, strict=True))
            expected = terms[::-1] if exact.basis.is_line else terms  # A line has its slope first.
            shown = [(name, value) for name, _, value in sheet.rows]
            assert shown[: len(terms)] == [(name, pytest.approx(value)) for name, value in expected]
            figures = [value for _, value in shown[len(terms) :]]
            assert (figures[0], figures[4]) == pytest.approx((exact.cost, exact.r_squared))

    examples_wanted = settings.default.max_examples // 6
    run_state_machine_as_test(
        Use, settings=settings(max_examples=examples_wanted, stateful_step_count=30)
    )


def undoable_work(project):
    return (
        whole_table(project.table),
        project.spec,
        project.models,
        project.figures,
        project.made_up,
    )


def all_work(project):
    runs = [(run.name, run.pinned, run.settings, run.trace.theta.tolist()) for run in project.runs]
    rest = project.settings, project.display, project.notes, project.shown_run, project.shown_epoch
    return undoable_work(project), runs, rest


def test_training_and_stopping_over_and_over_leaks_nothing(user):
    def cycles(count):
        for _ in range(count):
            user.start_long_run()
            user.click("stop_button")
        user.choose("example_cities")
        user.settle()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    cycles(3)
    tracemalloc.start()
    try:
        before = cycles(3)
        growth = cycles(settings.default.max_examples // 6) - before
    finally:
        tracemalloc.stop()
    assert growth < 2_000_000
    assert not any(type(one) is TrainingWorker for one in gc.get_objects())
