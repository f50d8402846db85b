"""One live plot, with its title and its options."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QEnterEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QGraphicsOpacityEffect, QStackedLayout, QWidget

from core.errors import UserError
from core.i18n import tr
from core.memo import Memo
from core.plots.easing import Easing
from core.plots.registry import PLOTS
from core.plots.scene import Box, Scene
from core.problem import Problem
from core.snapshot import Snapshot
from gui import theme
from gui.plots.canvas import Canvas
from gui.plots.fit_tool import FitTool
from gui.plots.options import OptionsBar
from gui.plots.pointer import Pointer
from gui.plots.tools import Tool
from gui.state.refresher import Refresher, Work
from gui.state.trainer import FRAME_MILLISECONDS
from gui.state.workspace import Workspace
from gui.widgets import column, label, row, tool_button

_PATIENCE = 500  # milliseconds before a plot admits that it is behind


class PlotPanel(QWidget):
    export_requested = Signal(str)
    maximise_requested = Signal(str)

    def __init__(self, kind: str, workspace: Workspace) -> None:
        super().__init__()
        self.kind, self._workspace = kind, workspace
        title = PLOTS[kind].title()
        self.canvas = Canvas()
        self.canvas.setObjectName(f"{kind}_plot")
        self.canvas.setAccessibleName(title)
        self.message = label(role="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(16)
        self.canvas.setParent(self)  # or the layout would show it as a window of its own
        self._pages = QStackedLayout()
        self._pages.addWidget(self.canvas)
        self._pages.addWidget(self.message)
        self._tool = (FitTool if kind == "fit" else Tool)(workspace, self.canvas)
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._draw, self._explain)
        self._pointer = Pointer(self._tool, self.zoom_to, self._refresher.refresh)
        self._pointer.wheel_zooms = PLOTS[kind].place != "answer"  # There it scrolls the page.
        self._memo = Memo()  # Only the refresher's one job at a time uses it.
        self._easing = Easing()
        self._coming: Problem | None = None
        self._axes: object = None

        self.unzoom_button = tool_button(tr("Show everything"), lambda: self.zoom_to(None), "frame")
        export = tool_button(
            tr("Export this plot"), lambda: self.export_requested.emit(kind), "export"
        )
        self.maximise_button = tool_button(
            tr("Maximise or restore"), lambda: self.maximise_requested.emit(kind), "maximise"
        )
        self._heading: QWidget = label(title, "heading")
        self.options = OptionsBar(PLOTS[kind], workspace)
        self._head = row(
            self._heading, self.options, self.unzoom_button, export, self.maximise_button, spacing=0
        )
        self._head.setContentsMargins(6, 1, 0, 0)
        self._head.setStretch(1, 1)
        layout = column(self._head, self._pages, margin=3, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

        # The switches wait out of sight, but in place, for the pointer or the keyboard.
        self._veils = [QGraphicsOpacityEffect(self, opacity=0) for _ in range(3)]
        for widget, veil in zip(
            (self.options, export, self.maximise_button), self._veils, strict=True
        ):
            widget.setGraphicsEffect(veil)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._show_switches)

        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._refresher.refresh)
        self._next_frame = QTimer(self, singleShot=True, interval=FRAME_MILLISECONDS)
        self._next_frame.timeout.connect(self._refresher.refresh)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._patience.timeout.connect(lambda: self.canvas.show_remark(tr("Working…")))
        self.canvas.resized.connect(self._soon.start)
        workspace.redraw.connect(self._refresher.refresh)
        workspace.document.loaded.connect(self._forget)

    def set_heading(self, heading: QWidget) -> None:
        """Show `heading`, a bar of tabs say, in place of the title."""
        self._head.replaceWidget(self._heading, heading)
        self._heading.hide()
        self._heading = heading
        heading.show()

    def zoom_to(self, box: Box | None) -> None:
        self._workspace.view.set_zoom(self.kind, box)
        self._soon.start()

    def set_maximised(self, is_maximised: bool) -> None:
        self.maximise_button.setIcon(theme.icon("restore" if is_maximised else "maximise", "muted"))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._show_switches()

    def leaveEvent(self, event: QEvent) -> None:
        self._show_switches()

    def _show_switches(self) -> None:
        focus = QApplication.focusWidget()
        is_wanted = self.underMouse() or (focus is not None and self.isAncestorOf(focus))
        for veil in self._veils:
            veil.setEnabled(not is_wanted)

    def showEvent(self, event: QShowEvent) -> None:
        self._easing = Easing()
        self._soon.start()

    def _prepare(self) -> Work | None:
        if not self.isVisible():
            return None
        snapshot = self._snapshot()
        self._drop_stale_zoom(snapshot)
        zoom = self._pointer.held or self._workspace.view.zooms.get(self.kind)
        if zoom:
            self._easing = Easing(zoom)
        view = replace(
            self.canvas.measure(),
            zoom=zoom,
            memo=self._memo,
            progress=self._refresher.report,
            ease=self._easing.towards,
        )
        if turn := self._pointer.turn:
            snapshot = replace(snapshot, display=replace(snapshot.display, **turn))
        self._coming = snapshot.problem
        self._patience.start()
        return partial(PLOTS[self.kind].scene, snapshot, view)

    def _draw(self, scene: Scene) -> None:
        self._tool.drawn_problem = self._coming
        self.canvas.draw(scene)
        self._turn_to(self.canvas)
        if self._easing.is_moving:
            self._next_frame.start()

    def _explain(self, reason: str) -> None:
        if self._pointer.held is None:  # A drag may pass through a table that has no fit.
            self.canvas.shown = self._tool.drawn_problem = None
            self.message.setText(reason)
            self._turn_to(self.message)

    def _turn_to(self, page: QWidget) -> None:
        self._patience.stop()
        self._pages.setCurrentWidget(page)
        self.unzoom_button.setVisible(self._workspace.view.zooms.get(self.kind) is not None)

    def _snapshot(self) -> Snapshot:
        workspace, snapshot = self._workspace, self._workspace.snapshot()
        if snapshot is None:
            obstacle = workspace.analysis.obstacle
            raise UserError(obstacle if self.kind == "fit" else tr("There is no fit to show yet."))
        if not PLOTS[self.kind].needs_diagnostics:
            return snapshot
        if (diagnostics := workspace.diagnosis.request()) is None:
            raise UserError(workspace.diagnosis.obstacle or tr("Working…"))
        return replace(snapshot, diagnostics=diagnostics)

    def _drop_stale_zoom(self, snapshot: Snapshot) -> None:
        """A zoom means nothing once the axes stand for something else."""
        problem = snapshot.problem
        axes = problem.basis.names, problem.spec.y, PLOTS[self.kind].axes(snapshot)
        if axes != self._axes:
            if self._axes is not None:
                self._workspace.view.set_zoom(self.kind, None)
            self._axes, self._easing = axes, Easing()

    def _forget(self) -> None:
        self._refresher.drop()
        self._memo, self._easing = Memo(), Easing()
        self._coming = self._tool.drawn_problem = None
