"""Everything under the menus: the bars, and between them the layout that suits the window."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.plots.registry import kinds_at
from gui import preferences, theme
from gui.layout import arrangements
from gui.layout.arrangements import Arrangement
from gui.layout.board import Boards, Splitter
from gui.layout.deck import Pages
from gui.layout.pages import offer_pages
from gui.layout.tab_order import decks_in, set_tab_order
from gui.layout.viewpoint import Viewpoint, plot_chooser
from gui.panels.by_hand import HandPanel
from gui.panels.controls import TrainingBar
from gui.panels.headline import Headline
from gui.panels.run_key import RunKey
from gui.panels.status import NoticeBar, StatusLine, VerdictBar
from gui.panels.timeline import Timeline
from gui.plots.panel import PlotPanel
from gui.state.workspace import Workspace
from gui.table.doubts_bar import DoubtsBar
from gui.table.panel import DataPanel
from gui.widgets import GAP, Banner, FoldButton, Scroller, column


class CentralArea(QWidget):
    export_requested = Signal(str)
    present_requested = Signal(bool)

    def __init__(self, workspace: Workspace, viewpoint: Viewpoint) -> None:
        super().__init__()
        self._workspace, self.viewpoint = workspace, viewpoint
        self.maximised: str | None = None
        self._title = workspace.title
        self.pages = Pages(self, viewpoint.raised)
        offer_pages(self.pages, workspace, self._make_plot)
        self.data: DataPanel = self.pages["data"]
        self.data.setFocusProxy(self.data.editor)
        self.model = self.pages["model"]  # built at once, so that its controls can be pointed at
        self.recovery, self.notice = Banner(), NoticeBar(workspace)
        self.timeline, self.verdict = Timeline(workspace), VerdictBar(workspace)
        self.doubts = DoubtsBar(workspace)
        self._boards = Boards(self.pages)
        # The layout's own minimum would keep the window from shrinking to where it folds.
        self.setMinimumSize(round(600 * theme.zoom()), 420)

    def arrange(self, actions: dict[str, QAction], *bars: QWidget) -> None:
        """The second half of building, once the actions that need the panels exist."""
        workspace = self._workspace
        chooser = []
        if self.viewpoint.is_presenting:
            chooser.append(plot_chooser(self.viewpoint, self.pages, partial(self.spotlight, ())))
        self.controls = TrainingBar(workspace, actions, *chooser)
        self._playback = QWidget()
        self._playback.setLayout(column(RunKey(workspace), self.timeline, spacing=2))
        self._above = (self.controls, self.recovery, *bars)
        self._below = (self._playback, self.doubts, StatusLine(self.verdict, self.notice))
        # It scrolls only as a last resort, when the bars leave the panels too little of the height.
        whole = Scroller(*self._above, self._boards, *self._below, growing=self._boards)
        whole.page.setContentsMargins(0, 0, 0, GAP // 2)
        self.setLayout(column(whole))
        self.recovery.hide()
        self.notice.refresh()
        self.verdict.make_way()
        workspace.changed.connect(self._refresh)
        workspace.trainer.compared.connect(self._show_comparison)
        workspace.document.loaded.connect(self._greet_project)
        workspace.document.cell_wanted.connect(self._show_data)

    @property
    def layout_name(self) -> str:
        return "present" if self.viewpoint.is_presenting else self._workspace.display.layout

    def choose_layout(self, name: str) -> None:
        """Train, Analyse or Present; the last is a way of showing Train, and is not saved."""
        self.maximised = None
        if name != "present":
            self.viewpoint.spotlit = ()
        if not self.viewpoint.spotlit:  # A lesson's step keeps the layout that its text is about.
            self._workspace.set_display(layout="analyse" if name == "analyse" else "train")
        if self.viewpoint.is_presenting != (name == "present"):
            self.present_requested.emit(name == "present")

    def show_page(self, key: str) -> None:
        """Bring a page into view, in the other layout if this one does not have it."""
        tab = next((place for place in ("diagnostics", "answer") if key in kinds_at(place)), key)
        self.pages.bring_up(tab)
        if key in self._arrangement() or tab in self._arrangement():
            return
        if self.viewpoint.is_presenting:
            self.viewpoint.present(key, self.pages)
            self.spotlight(())
        else:
            homes = [name for name, arrangement in self._layouts().items() if tab in arrangement]
            current = self._workspace.display.layout
            self.choose_layout(current if current in homes else homes[0])

    def reveal(self, widget: QWidget) -> None:
        """Bring a control into view: show its page, and unfold the options that it is among."""
        if key := self.pages.key_of(widget):
            self.show_page(key)
        elif self.controls.isAncestorOf(widget) or self.timeline.isAncestorOf(widget):
            self._workspace.set_display(layout="train")
        for fold in self.findChildren(FoldButton):
            if fold.folded.isAncestorOf(widget):
                fold.setChecked(True)
        for scroller in self.findChildren(Scroller):
            if scroller.isAncestorOf(widget):  # It can scroll only once it has been laid out.
                QTimer.singleShot(50, widget, partial(scroller.ensureWidgetVisible, widget, 0, 4))

    def spotlight(self, keys: tuple[str, ...]) -> None:
        """Show these pages alone, with every option folded away; none for the usual layout."""
        self.viewpoint.spotlit, self.maximised = keys, None
        for fold in self.findChildren(FoldButton):
            fold.setChecked(False)
        self._refresh()

    def reset_layout(self) -> None:
        preferences.forget("layout")
        self.maximised = None
        self.pages.raised.clear()
        for splitter in self.findChildren(Splitter):
            splitter.restore()
        self._refresh()

    def toggle_maximised(self, kind: str | None = None) -> None:
        """Without a `kind`, for the plot that has the focus, or else the fit."""
        focused = (one.kind for one in self.findChildren(PlotPanel) if one.canvas.hasFocus())
        kind = self.maximised or kind or next(focused, "fit")
        self.maximised = None if self.maximised else kind
        self._refresh()
        if self.pages[kind].canvas.isVisible():
            self.pages[kind].canvas.setFocus()

    def focus_next_panel(self) -> None:
        """Tab moves between cells inside the table, so this is the quick way out of it."""
        panels = [self.controls, *decks_in(self._boards), self.timeline]
        stops = [one for one in panels if one.isVisible() and one.isEnabled()]
        focus = self.focusWidget()
        holders = [at for at, one in enumerate(stops) if focus and one.isAncestorOf(focus)]
        following = stops[(max(holders, default=-1) + 1) % len(stops)]
        following.setFocus(Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        set_tab_order(self, [*self._above, *decks_in(self._boards), *self._below])
        return super().focusNextPrevChild(is_forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.maximised:
            self.toggle_maximised()
        elif event.key() == Qt.Key.Key_Escape and self.viewpoint.is_presenting:
            self.present_requested.emit(False)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _layouts(self) -> dict[str, Arrangement]:
        width, height = self.width() / theme.line_height(), self.height() / theme.line_height()
        return {"train": arrangements.train(width, height), "analyse": arrangements.analyse(height)}

    def _arrangement(self) -> Arrangement:
        viewpoint = self.viewpoint
        if self.maximised:
            return arrangements.side_by_side([self.maximised])
        if spotlit := self.pages.applicable(viewpoint.spotlit):
            return arrangements.side_by_side(spotlit)
        if viewpoint.is_presenting:
            return arrangements.side_by_side(self.pages.applicable(viewpoint.presented) or ["fit"])
        return self._layouts()[self._workspace.display.layout]

    def _refresh(self) -> None:
        shows_descent = self._workspace.display.layout == "train"
        self.controls.setVisible(shows_descent or self.viewpoint.is_presenting)
        self._playback.setVisible(shows_descent)
        self._boards.turn_to(self._arrangement())
        self.pages.refresh()
        for panel in self.findChildren(PlotPanel):
            panel.set_maximised(panel.kind == self.maximised)

    def _make_plot(self, kind: str) -> QWidget:
        panel = PlotPanel(kind, self._workspace)
        panel.setFocusProxy(panel.canvas)
        panel.export_requested.connect(self.export_requested)
        panel.maximise_requested.connect(self.toggle_maximised)
        if kind == "fit" and (layout := panel.layout()):
            layout.addWidget(Headline(self._workspace))
            layout.addWidget(HandPanel(self._workspace))
        return panel

    def _show_comparison(self) -> None:
        self.pages.bring_up("cost")
        self.pages.bring_up("runs")

    def _show_data(self) -> None:
        self.show_page("data")
        self.data.editor.setFocus()

    def _greet_project(self) -> None:
        """Another project opens on its table and its fit; an empty one is ready for typing."""
        if self._title != self._workspace.title:
            self._title, self.maximised = self._workspace.title, None
            self.pages.raised.clear()
        if not self._workspace.document.table.row_count:
            self.show_page("data")
            self.data.editor.go_to(0, 0)
