"""The Answer page: the headline, every effect, and the table by group."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.i18n import tr
from core.plots.effects_scene import labels_of, series_of
from core.results.answer import Answer, answer_of
from core.results.groups import grouping
from core.results.summary import leading
from core.snapshot import Snapshot
from core.statistics.variables import variables_of
from gui import theme
from gui.as_if import as_if_field
from gui.fields import ChoiceBox, Field, FieldRow
from gui.panels.results_tab import ResultsTab
from gui.panels.sheet_view import SheetStack
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.widgets import column, label, set_role

_FEW_EFFECTS = 12
_MOST_LINES = 45  # of text, for the plot's height


class AnswerPage(ResultsTab):
    def __init__(self, workspace: Workspace, plot: QWidget) -> None:
        self.figure, self.interval = label(wrap=True), label(role="muted", wrap=True)
        self.sentences, self.obstacle = label(wrap=True), label(role="muted", wrap=True)
        self.figure.setObjectName("answer_figure")
        font = self.figure.font()
        font.setPointSizeF(2.2 * font.pointSizeF())
        font.setBold(True)
        self.figure.setFont(font)
        for text in (self.figure, self.interval, self.sentences, self.obstacle):
            text.setIndent(3)  # in line with the tables
        head = QWidget()
        lead = FieldRow(workspace, [_lead_field(workspace)])
        head.setLayout(column(lead, self.figure, self.interval, self.sentences, spacing=2))
        self.effects, self.models, self.groups = (SheetStack(workspace.jobs) for _ in range(3))
        self._plot = plot
        by = FieldRow(workspace, [_by_field(workspace), as_if_field(workspace, "group_as_if_box")])
        self._by_group, body = QWidget(), QWidget()
        self._by_group.setLayout(column(by, self.obstacle, self.groups, spacing=12))
        self._parts = column(self.effects, plot, self.models, self._by_group, spacing=12)
        body.setLayout(self._parts)
        super().__init__(workspace, head, body)
        self._shown: object = None
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._show)
        workspace.document.loaded.connect(self._forget)

    def fill(self, snapshot: Snapshot) -> None:
        self._refresher.refresh()

    def _forget(self) -> None:
        self._shown = None  # It would keep a closed table in memory.

    def _prepare(self) -> Work | None:
        if (snapshot := self.workspace.snapshot()) is None:
            return None
        display = snapshot.display
        choices = display.lead, display.level, display.by, display.as_if
        if self._shown == (state := (snapshot.problem, snapshot.models, choices)):
            return None
        self._shown = state
        return partial(_work, snapshot)

    def _show(self, found: tuple[Answer, int, int]) -> None:
        (answer, effect_count, model_count), summary = found, found[0].summary
        for widget, text in (
            (self.figure, summary.figure),
            (self.interval, summary.interval),
            (self.sentences, summary.text),
            (self.obstacle, answer.why_no_groups),
        ):
            widget.setText(text)
            widget.setVisible(bool(text))
        set_role(self.figure, "accent" if summary.is_finding else "")
        self.effects.show_sheets(answer.effects[:1])
        self.models.show_sheets(answer.effects[1:])
        self.groups.show_sheets(answer.groups)
        # A long list of effects would bury the groups.
        place = 0 if effect_count > _FEW_EFFECTS else self._parts.count() - 1
        if self._parts.indexOf(self._by_group) != place:
            self._parts.removeWidget(self._by_group)
            self._parts.insertWidget(place, self._by_group)
        lines = 7.5 + effect_count * max(1.3, 0.6 * model_count)
        self._plot.setFixedHeight(round(min(lines, _MOST_LINES) * theme.line_height()))
        self._plot.setVisible(effect_count * model_count > 1)


def _work(snapshot: Snapshot) -> tuple[Answer, int, int]:
    series = series_of(snapshot)
    return answer_of(snapshot), len(labels_of(series)), len(series)


def _lead_field(workspace: Workspace) -> Field:
    def names() -> dict[str, str]:
        problem = workspace.analysis.problem
        return {one.name: one.name for one in variables_of(problem)} if problem else {}

    def chosen() -> str:
        problem = workspace.analysis.problem
        return leading(problem, workspace.display.lead).name if problem else ""

    return Field(
        "lead_box",
        tr("Effect of"),
        tr("The x that the headline, and the report, are about."),
        ChoiceBox(names),
        chosen,
        lambda name: workspace.set_display(lead=name),
    )


def _by_field(workspace: Workspace) -> Field:
    def names() -> dict[str, str]:
        y = workspace.analysis.spec.y
        return {"": tr("No groups")} | {
            one: one for one in workspace.document.table.names if one != y
        }

    def chosen() -> str:
        problem = workspace.analysis.problem
        return grouping(problem, workspace.display) if problem else ""

    return Field(
        "by_box",
        tr("By group"),
        tr("Any column with up to 50 different values. It need not be an x."),
        ChoiceBox(names),
        chosen,
        lambda name: workspace.set_display(by=name),
    )
