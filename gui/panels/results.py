"""The tabs that show numbers: Results, Statistics, Predict and This step."""

from functools import partial

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core import formatting
from core.i18n import tr
from core.results import equation
from core.results.descent import results_sheet
from core.results.predictions import prediction_sheet
from core.results.sheet import Sheet
from core.results.statistics import statistics_sheets
from core.results.step import step_sheets
from core.snapshot import Snapshot
from core.statistics.inference import infer
from core.statistics.prediction import asked_columns
from gui.panels.results_tab import ResultsTab
from gui.panels.sheet_view import SheetStack, SheetView
from gui.panels.spinboxes import NumberBox
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.widgets import (
    buddy,
    column,
    describe,
    holding,
    label,
    row,
    silenced,
    tool_button,
)

_MOST_PREDICTIONS = 10_000


class ResultsPage(ResultsTab):
    gives_answers = False  # It keeps the descent's own column.

    def __init__(self, workspace: Workspace) -> None:
        self.equation, self.table = label(wrap=True), SheetView(workspace.jobs)
        self.copy_button = tool_button(
            tr("Copy the exact equation with every digit"), self._copy_equation, "copy"
        )
        self._title = title = label(role="heading")
        for text in (title, self.equation):
            text.setIndent(3)  # in line with the table
        self._exact = QWidget()
        self._exact.setLayout(column(row(title, None, self.copy_button), self.equation, spacing=0))
        super().__init__(workspace, self.table, self._exact)

    def fill(self, snapshot: Snapshot) -> None:
        exact = snapshot.problem.exact
        self._exact.setVisible(not snapshot.display.hide_answers)
        self._title.setText(exact.title)
        self.equation.setText(equation.brief(exact, exact.coefficients))
        self.table.show_sheet(results_sheet(snapshot))

    def _copy_equation(self) -> None:
        if problem := self.workspace.analysis.problem:
            QGuiApplication.clipboard().setText(equation.in_full(problem.exact))


class StatisticsPage(ResultsTab):
    def __init__(self, workspace: Workspace) -> None:
        self.sheets = SheetStack(workspace.jobs)
        self.level = NumberBox(50, 99.99, step=1)
        describe(
            self.level,
            tr("Confidence level"),
            tr("For the intervals, the bands and the predictions."),
        )
        self.level.setObjectName("level_spinbox")
        name = buddy(tr("Confidence level"), self.level)
        name.setIndent(3)  # in line with the tables
        self._level_line = holding(name, self.level, label("%"), None)
        super().__init__(workspace, self.sheets, self._level_line)
        self._shown: object = None
        # The first inference loads SciPy.
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self.sheets.show_sheets)
        self.level.chosen.connect(
            lambda percent: workspace.set_display(level=round(percent / 100, 12))
        )
        self.level.refused.connect(workspace.notices.complain)

    def fill(self, snapshot: Snapshot) -> None:
        self._refresher.refresh()

    def _prepare(self) -> Work | None:
        problem, display = self.workspace.analysis.problem, self.workspace.display
        if problem is None or self._shown == (problem, display.level):
            return None
        self._shown = (problem, display.level)
        self.level.show_value(round(100 * display.level, 8))
        self._level_line.setVisible(problem.exact.is_least_squares)
        return lambda: statistics_sheets(problem, infer(problem.exact, display.level))


class _ValuesEntry(QPlainTextEdit):
    """Qt lays out pasted text on the GUI thread, at 5 ms for a thousand lines."""

    refused = Signal(str)

    def insertFromMimeData(self, source: QMimeData) -> None:
        text, kept = source.text(), self.toPlainText()
        replaced = self.textCursor().selection().toPlainText()
        lines = (kept + text).rstrip().count("\n") + 1 - replaced.count("\n")
        if lines > _MOST_PREDICTIONS or len(text) > 100 * _MOST_PREDICTIONS:
            self.refused.emit(tr("Predict takes up to 10,000 lines at a time. Paste fewer."))
        else:
            super().insertFromMimeData(source)


class PredictPage(ResultsTab):
    def __init__(self, workspace: Workspace) -> None:
        self.prompt, self.entry, self.table = (
            label(wrap=True),
            _ValuesEntry(),
            SheetView(workspace.jobs),
        )
        self.problem = label(role="bad", wrap=True)
        self.entry.setTabChangesFocus(True)
        self.entry.setFixedHeight(4 * self.entry.fontMetrics().height())
        self.entry.setAccessibleName(tr("Values to predict from"))
        super().__init__(workspace, self.prompt, self.entry, self.problem, self.table)
        self._shown: object = None
        self.entry.refused.connect(workspace.notices.complain)
        self.entry.textChanged.connect(
            lambda: workspace.set_display(predict=self.entry.toPlainText())
        )

    def fill(self, snapshot: Snapshot) -> None:
        problem, prediction = snapshot.problem, snapshot.prediction
        complaint = self.workspace.predictor.complaint
        if self._shown == (shown := (problem, prediction, complaint, snapshot.display.predict)):
            return
        self._shown = shown
        asked = asked_columns(problem)
        names = "; ".join(formatting.shortened(name, 24) for name in asked)
        prompt = tr("Type or paste {names}, a line for each prediction.", names=names)
        if any(problem.table[name].is_text for name in asked):
            prompt += " " + tr("* stands for every group in turn.")
        self.prompt.setText(prompt)
        example = "; ".join(
            problem.table[name].text(int(problem.data.used.argmax())) for name in asked
        )
        self.entry.setPlaceholderText(example)
        if self.entry.toPlainText() != snapshot.display.predict:
            with silenced(self.entry):
                self.entry.setPlainText(snapshot.display.predict)
        self.problem.setText(complaint)
        self.problem.setVisible(bool(complaint))
        self.table.setVisible(prediction is not None)
        if prediction:
            self.table.show_sheet(prediction_sheet(problem, prediction))


class StepPage(ResultsTab):
    gives_answers = False

    def __init__(self, workspace: Workspace) -> None:
        self.tables = [SheetView(workspace.jobs, has_formulas=True) for _ in range(2)]
        super().__init__(workspace, *self.tables)
        # A batch's update is found by going through the epoch's rows again.
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._show)

    def fill(self, snapshot: Snapshot) -> None:
        self._refresher.refresh()

    def _prepare(self) -> Work | None:
        snapshot = self.workspace.snapshot()
        return partial(step_sheets, snapshot) if snapshot else None

    def _show(self, sheets: list[Sheet]) -> None:
        for view, sheet in zip(self.tables, sheets, strict=True):
            view.show_sheet(sheet)
