"""Random use of the real window. `HYPOTHESIS_PROFILE=long` runs it at length."""

import gc
import tracemalloc
from dataclasses import replace

import numpy as np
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
from PySide6.QtWidgets import QApplication

from core.errors import UserError
from core.examples import examples
from core.problem import pose
from core.table.column import Column
from gui.dialogs import Answer
from gui.state.worker import TrainingWorker
from tests.helpers import contents
from tests.strategies import cell_texts, numbers

COMMANDS = [
    *("undo", "undo", "redo", "cut", "clear", "insert_rows", "delete_rows", "toggle_rows"),
    *("column_left", "delete_columns", "sort_down", "train", "train", "step", "continue"),
    *("pause", "stop", "reset", "compare", "replay", "back", "maximise", "new"),
]
TOGGLES = ["from_zero", "residuals", "trail", "confidence_band", "hand", "log_cost", "log_epochs"]
shares = st.floats(0.02, 0.98)


def test_random_use_keeps_the_window_truthful(user, tmp_path, qtlog, is_slow):
    workspace = user.workspace

    class Use(RuleBasedStateMachine):
        @initialize(example=st.sampled_from(list(examples())))
        def begin(self, example):
            user.answers = [Answer.Discard] * 1000
            user.choose(f"example_{example}")
            user.choose("reset_layout")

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

        @rule(down=shares, across=shares, command=st.sampled_from(COMMANDS))
        def use_a_menu(self, down, across, command):
            self._go_to(down, across)
            user.choose(command, training=False)

        @rule(name=st.sampled_from(TOGGLES))
        def toggle(self, name):
            user.find(f"{name}_toggle").click()

        @rule(box=st.sampled_from(["x_box", "y_box", "optimizer_box"]), share=shares)
        def choose_from_a_list(self, box, share):
            box = user.find(box)
            box.setCurrentIndex(int(share * box.count()))

        @rule(share=shares)
        def add_or_drop_an_x(self, share):
            menu = user.find("add_x_button").menu()
            menu.aboutToShow.emit()
            menu.actions()[int(share * len(menu.actions()))].trigger()

        @rule(name=st.sampled_from(["scale_checkbox", "intercept_checkbox", "auto_button"]))
        def tick_a_box(self, name):
            user.find(name).click()

        @rule(
            rate=st.sampled_from([1e-12, 0.01, 1.5, 3, 1e200]),
            iterations=st.sampled_from([1, 40, 3000]),
        )
        def set_training(self, rate, iterations):
            user.find("alpha_spinbox").setValue(rate)
            user.find("iterations_spinbox").setValue(iterations)

        @rule(degree=st.sampled_from([1, 2, 4]), batch=st.sampled_from([0, 0, 2]))
        def set_options(self, degree, batch):
            user.find("degree_spinbox").setValue(degree)
            user.find("batch_spinbox").setValue(batch)

        @rule(share=shares)
        def scrub(self, share):
            slider = user.find("timeline_slider")
            slider.setValue(int(share * slider.maximum()))

        @rule(
            kind=st.sampled_from(["fit", "cost", "surface"]),
            gesture=st.sampled_from(["click", "double", "hover", "drag"]),
            at=st.tuples(*[shares] * 4),
        )
        def point(self, kind, gesture, at):
            workspace.trainer.pause()
            user.settle()
            if user.find(f"{kind}_plot").isVisible() and (scene := user.scene(kind)):
                box = scene.box
                places = [
                    (box.left + x * box.width, box.bottom + y * box.height)
                    for x, y in (at[:2], at[2:])
                ]
                user.on_plot(kind, gesture, *places)

        @rule(page=st.sampled_from(list(user.central.pages.offered)), text=cell_texts)
        def look_around(self, page, text):
            user.show(page)
            user.central.pages["predict"].entry.setPlainText(text)

        @rule()
        def take_the_remedy(self):
            if user.central.verdict.buttons[0].isVisible():
                user.click(user.central.verdict.buttons[0], training=False)

        @rule()
        def save_and_open(self):
            before = contents(user.table), len(workspace.trainer.runs)
            user.choose("save_as", tmp_path / "p.slopelab", training=False)
            workspace.trainer.stop()
            user.choose("open", tmp_path / "p.slopelab")
            assert workspace.notices.current.role != "bad"
            assert contents(user.table) == before[0]
            assert len(workspace.trainer.runs) >= before[1]

        @invariant()
        def results_match_a_fresh_computation(self):
            user.settle(training=False)
            assert not [record.message for record in qtlog.records if not record.ignored]
            assert workspace.jobs.is_idle
            fresh = tuple(Column(c.name, c.cells, c.chosen, c.imported) for c in user.table.columns)
            try:
                exact = pose(replace(user.table, columns=fresh), workspace.analysis.spec).exact
            except UserError as error:
                assert user.verdict == str(error)
                return
            with user.glance_at("results") as page:
                shown = [row[2] for row in page.table.sheet.rows]
            assert np.sort(shown[:-5]) == pytest.approx(np.sort(exact.coefficients))
            assert (shown[-5], shown[-1]) == (exact.cost, exact.r_squared)

    examples_wanted = settings.default.max_examples // 6
    run_state_machine_as_test(
        Use, settings=settings(max_examples=examples_wanted, stateful_step_count=30)
    )


def test_training_and_stopping_over_and_over_leaks_nothing(user):
    def cycles(count):
        for _ in range(count):
            user.start_long_run()
            user.click("stop_button")
        user.workspace.trainer.delete(user.workspace.trainer.runs)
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
