"""The arrangement of the panels, which is remembered, and maximising one plot."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from core.i18n import tr
from core.plots.registry import PLOTS
from gui import preferences, theme
from gui.panels.controls import TrainingBar
from gui.panels.influence import InfluenceBar
from gui.panels.model import ModelPanel
from gui.panels.results import PredictPage, ResultsPage, StatisticsPage, StepPage
from gui.panels.run_key import RunKey
from gui.panels.runs import RunsPanel
from gui.panels.status import NoticeBar, VerdictBar
from gui.panels.timeline import Timeline
from gui.plots.panel import PlotPanel
from gui.state.workspace import Workspace
from gui.table.panel import DataPanel
from gui.widgets import Banner, Card, Part, column

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


def _stacked(
    *parts: Part, kind: type[QWidget] = QWidget, margin: int = 0, spacing: int = 0
) -> QWidget:
    """The parts from top to bottom, with the first taking any spare height."""
    holder, layout = kind(), column(*parts, margin=margin, spacing=spacing)
    layout.setStretch(0, 1)
    holder.setLayout(layout)
    return holder


def _tabs(name: str, pages: dict[str, QWidget]) -> QTabWidget:
    tabs = QTabWidget()
    tabs.setAccessibleName(name)
    tabs.setUsesScrollButtons(False)
    for title, page in pages.items():
        tabs.addTab(page, title)
    return tabs


class CentralArea(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._splitters: dict[str, tuple[QSplitter, list[int]]] = {}
        self._layout_key = f"layout/{100 * theme.zoom():.0f}"  # Larger text needs other widths.
        self.maximised: str | None = None
        self.data, self.model = DataPanel(workspace), ModelPanel(workspace)
        self.plots = {kind: PlotPanel(kind, workspace) for kind in PLOTS}
        for panel in self.plots.values():
            panel.maximise_requested.connect(self.toggle_maximised)
        self.timeline, self.influence = Timeline(workspace), InfluenceBar(workspace)
        self.results, self.statistics = ResultsPage(workspace), StatisticsPage(workspace)
        self.predict, self.runs, self.step = (
            PredictPage(workspace),
            RunsPanel(workspace),
            StepPage(workspace),
        )
        self.recovery, self.notice, self.verdict = (
            Banner(),
            NoticeBar(workspace),
            VerdictBar(workspace),
        )
        workspace.trainer.compared.connect(self._show_runs)
        workspace.document.loaded.connect(self._invite_typing)

    def arrange(self, actions: dict[str, QAction]) -> None:
        """The second half of building, once the actions that need the panels exist."""
        self.controls = TrainingBar(self._workspace, actions)
        diagnostics = [panel for kind, panel in self.plots.items() if PLOTS[kind].needs_diagnostics]
        descent = [
            panel
            for kind, panel in self.plots.items()
            if kind != "fit" and panel not in diagnostics
        ]
        self.lower_tabs = _tabs(
            tr("Plots"),
            {
                tr("Descent"): self._splitter("descent", _ACROSS, dict.fromkeys(descent, 500)),
                tr("Diagnostics"): _stacked(
                    self._splitter("diagnostics", _ACROSS, dict.fromkeys(diagnostics, 500)),
                    self.influence,
                    margin=2,
                ),
            },
        )
        self.side_tabs = _tabs(
            tr("Results"),
            {
                tr("Results"): self.results,
                tr("Statistics"): self.statistics,
                tr("Predict"): self.predict,
                tr("Runs"): self.runs,
                tr("This step"): self.step,
            },
        )
        fit = _stacked(self.plots["fit"], kind=Card)
        middle = _stacked(
            self._splitter("plots", _DOWN, {fit: 1000, self.lower_tabs: 940}),
            RunKey(self._workspace),
            self.timeline,
            spacing=3,
        )
        left = _stacked(self.data, self.model, spacing=6)
        sides = {
            left: round(296 * theme.zoom() ** 0.8),
            middle: 690,
            self.side_tabs: max(346, self.side_tabs.tabBar().sizeHint().width() + 4),
        }
        panels = self._splitter("panels", _ACROSS, sides)
        panels.setStretchFactor(1, 1)
        layout = column(
            self.controls, self.recovery, self.notice, panels, self.verdict, margin=6, spacing=6
        )
        layout.setStretchFactor(panels, 1)
        self.setLayout(layout)
        self.recovery.hide()
        self.notice.refresh()

    def restore_layout(self) -> None:
        if self.maximised:
            self.toggle_maximised(self.maximised)
        for name, (splitter, sizes) in self._splitters.items():
            if not splitter.restoreState(
                preferences.recall(f"{self._layout_key}/{name}", QByteArray())
            ):
                if name == "panels":
                    sizes = [
                        sizes[0],
                        max(self.window().width() - sizes[0] - sizes[2] - 24, 1),
                        sizes[2],
                    ]
                splitter.setSizes(sizes)

    def remember_layout(self) -> None:
        if self.maximised is None:
            for name, (splitter, _) in self._splitters.items():
                preferences.remember(f"{self._layout_key}/{name}", splitter.saveState())

    def reset_layout(self) -> None:
        preferences.forget("layout")
        self.restore_layout()

    def toggle_maximised(self, kind: str | None = None) -> None:
        """Without a `kind`, for the plot that has the focus, or else the fit."""
        focused = (key for key, panel in self.plots.items() if panel.canvas.hasFocus())
        self.maximised = None if self.maximised else kind or next(focused, "fit")
        panel = self.plots[self.maximised] if self.maximised else None
        for splitter, _ in self._splitters.values():
            for part in filter(None, map(splitter.widget, range(splitter.count()))):
                is_in_the_way = (
                    panel and splitter.isAncestorOf(panel) and not part.isAncestorOf(panel)
                )
                part.setVisible(not is_in_the_way)
        for one in self.plots.values():
            one.set_maximised(one is panel)

    def focus_next_panel(self) -> None:
        """Tab moves between cells inside the table, so this is the quick way out of it."""
        panels = (
            self.controls.train_button,
            self.data.editor,
            self.model.x_box,
            self.plots["fit"].canvas,
            self.lower_tabs,
            self.timeline.slider,
            self.side_tabs,
        )
        stops = [one for one in panels if one.isVisible() and one.isEnabled()]
        focus = self.focusWidget()
        at = next((at for at, one in enumerate(stops) if focus and one.isAncestorOf(focus)), -1)
        if stops:
            stops[(at + 1) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.maximised:
            self.toggle_maximised()
        else:
            super().keyPressEvent(event)

    def _invite_typing(self) -> None:
        if not self._workspace.document.table.row_count:
            if self.maximised:
                self.toggle_maximised()
            self.data.editor.go_to(0, 0)

    def _show_runs(self) -> None:
        self.side_tabs.setCurrentWidget(self.runs)
        self.lower_tabs.setCurrentIndex(0)

    def _splitter(
        self, name: str, direction: Qt.Orientation, parts: Mapping[Any, int]
    ) -> QSplitter:
        splitter = QSplitter(direction, childrenCollapsible=False, handleWidth=6)
        for part in parts:
            splitter.addWidget(part)
        self._splitters[name] = (splitter, list(parts.values()))
        return splitter
