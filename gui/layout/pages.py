"""Every page that a deck can show. A new one takes a line here and its key in `arrangements`."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.i18n import tr
from core.plots.registry import PLOTS
from gui import theme
from gui.layout import arrangements
from gui.layout.board import Boards
from gui.layout.deck import Page, Pages
from gui.lessons.notes import NotesPage
from gui.panels.answer import AnswerPage
from gui.panels.influence import InfluenceBar
from gui.panels.model import ModelPanel
from gui.panels.models import ModelsPage
from gui.panels.results import PredictPage, ResultsPage, StatisticsPage, StepPage
from gui.panels.runs import RunsPanel
from gui.state.workspace import Workspace
from gui.table.panel import DataPanel
from gui.widgets import column


def offer_pages(pages: Pages, workspace: Workspace, make_plot: Callable[[str], QWidget]) -> None:
    def applies(kind: str) -> bool:
        snapshot = workspace.snapshot()
        return PLOTS[kind].applies(snapshot) if snapshot else kind in ("fit", "cost", "surface")

    pages.offered |= {
        "data": Page(tr("Data"), partial(DataPanel, workspace)),
        "model": Page(tr("Model"), partial(ModelPanel, workspace)),
        "results": Page(tr("Results"), partial(ResultsPage, workspace)),
        "step": Page(tr("This step"), partial(StepPage, workspace)),
        "runs": Page(tr("Runs"), partial(RunsPanel, workspace)),
        "notes": Page(tr("Notes"), partial(NotesPage, workspace)),
        "answer": Page(tr("Answer"), lambda: AnswerPage(workspace, _alone("effects", pages))),
        "statistics": Page(tr("Statistics"), partial(StatisticsPage, workspace)),
        "models": Page(tr("Models"), partial(ModelsPage, workspace)),
        "predict": Page(tr("Predict"), partial(PredictPage, workspace)),
        "diagnostics": Page(tr("Diagnostics"), partial(DiagnosticsPage, workspace, pages)),
    }
    for kind, plot in PLOTS.items():
        pages.offered[kind] = Page(plot.title(), partial(make_plot, kind), partial(applies, kind))


def _alone(kind: str, pages: Pages) -> QWidget:
    boards = Boards(pages)
    boards.turn_to(arrangements.side_by_side([kind]))
    return boards


class DiagnosticsPage(QWidget):
    """The diagnostic plots, and what they say."""

    def __init__(self, workspace: Workspace, pages: Pages) -> None:
        super().__init__()
        self.advice, self._boards = InfluenceBar(workspace), Boards(pages)
        # Its plots suit themselves to the room; they must not ask for more.
        self._boards.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._boards.setMinimumHeight(round(8.5 * theme.line_height()))
        self.setLayout(layout := column(self._boards, self.advice, margin=3, spacing=0))
        layout.setStretch(0, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = theme.line_height()
        self._boards.turn_to(arrangements.diagnostics(self.width() / line, self.height() / line))
