"""The tabs that show numbers: Results, Statistics, Predict and This step."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core import formatting
from core.i18n import tr
from core.model.inference import infer
from core.output import equation, results
from core.output.moment import Moment
from core.output.step import step_sheets
from gui.panels.sheet_view import Page, SheetView
from gui.panels.spinboxes import NumberBox
from gui.state.workspace import Workspace
from gui.widgets import column, describe, label, row, set_role, silenced, tool_button


def _holding(*parts: QWidget | None) -> QWidget:
    holder = QWidget()
    holder.setLayout(row(*parts))
    return holder


class ResultsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        self.equation, self.table = label(role="heading", wrap=True), SheetView()
        font = self.equation.font()
        font.setPointSizeF(font.pointSizeF() * 1.25)
        self.equation.setFont(font)
        self.copy_button = tool_button(
            tr("Copy the exact equation with every digit"), self._copy_equation, "copy"
        )
        headline = QWidget()
        headline.setLayout(
            column(
                row(label(tr("Exact fit"), "muted"), None, self.copy_button),
                self.equation,
                spacing=0,
            )
        )
        super().__init__(workspace, headline, self.table)

    def fill(self, moment: Moment) -> None:
        exact = moment.problem.exact
        self.equation.setText(equation.brief(exact, exact.coefficients))
        self.table.show_sheet(results.results_sheet(moment))

    def _copy_equation(self) -> None:
        if problem := self.workspace.analysis.problem:
            QGuiApplication.clipboard().setText(equation.in_full(problem.exact))


class StatisticsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        self.sentence, self.tables = label(wrap=True), [SheetView() for _ in range(4)]
        self.level = NumberBox(50, 99.99, step=1)
        describe(
            self.level,
            tr("Confidence level"),
            tr("For the intervals, the bands and the predictions."),
        )
        level = _holding(label(tr("Confidence level")), self.level, label("%"), None)
        super().__init__(workspace, self.sentence, self.tables[0], level, *self.tables[1:])
        self._shown: object = None
        self.level.chosen.connect(
            lambda percent: workspace.set_display(level=round(percent / 100, 12))
        )
        self.level.refused.connect(workspace.complain)

    def fill(self, moment: Moment) -> None:
        exact, level = moment.problem.exact, moment.display.level
        if self._shown != (exact, level):
            self._shown = (exact, level)
            found = infer(exact, level)
            self.level.show_value(round(100 * level, 8))
            self.sentence.setText(results.sentence(exact, found))
            for view, sheet in zip(
                self.tables, results.statistics_sheets(exact, found), strict=True
            ):
                view.show_sheet(sheet)


class PredictPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        self.prompt, self.entry, self.table = label(wrap=True), QPlainTextEdit(), SheetView()
        self.problem = label(role="bad", wrap=True)
        self.entry.setTabChangesFocus(True)
        self.entry.setFixedHeight(6 * self.entry.fontMetrics().height())
        self.entry.setAccessibleName(tr("Values to predict from"))
        super().__init__(workspace, self.prompt, self.entry, self.problem, self.table)
        self._shown: object = None
        self.entry.textChanged.connect(
            lambda: workspace.set_display(predict=self.entry.toPlainText())
        )

    def fill(self, moment: Moment) -> None:
        problem, (prediction, complaint) = moment.problem, self.workspace.prediction()
        if self._shown == (shown := (problem, prediction, moment.display.predict)):
            return
        self._shown = shown
        names = "; ".join(formatting.shortened(name, 24) for name in problem.spec.x)
        self.prompt.setText(tr("Type or paste {names}, a line for each prediction.", names=names))
        example = "; ".join(
            problem.table[name].text(int(problem.used.argmax())) for name in problem.spec.x
        )
        self.entry.setPlaceholderText(example)
        if self.entry.toPlainText() != moment.display.predict:
            with silenced(self.entry):
                self.entry.setPlainText(moment.display.predict)
        self.problem.setText(complaint)
        self.problem.setVisible(bool(complaint))
        self.table.setVisible(prediction is not None)
        if prediction:
            self.table.show_sheet(results.prediction_sheet(problem.exact, prediction))


class StepPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        self.tables = [SheetView(), SheetView()]
        for view in self.tables:
            set_role(view.note, "")  # The arithmetic is the point here, not a footnote.
        super().__init__(workspace, *self.tables)

    def fill(self, moment: Moment) -> None:
        for view, sheet in zip(self.tables, step_sheets(moment), strict=True):
            view.show_sheet(sheet)
