"""The figure editor: a live preview beside the settings of a figure or an animation."""

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from core.export.preview import Preview, preview
from core.i18n import tr
from core.snapshot import Snapshot
from gui.export.canvas import Canvas
from gui.export.draft import Draft
from gui.export.figure_tab import FigureTab
from gui.export.page_tab import PageTab
from gui.export.plot_tab import PlotTab
from gui.state.jobs import Jobs
from gui.widgets import Scroller, column, label, push_button, row, set_role

SAVE, COPY = 1, 2

_USUAL_SIZE = QSize(1040, 600)
_WINDOW_FRAME = QSize(20, 50)


class ExportDialog(QDialog):
    """Its result is SAVE, COPY or neither. However it ends, the draft holds what was chosen."""

    def __init__(
        self, draft: Draft, snapshot: Snapshot, offered: list[str], jobs: Jobs, parent: QWidget
    ) -> None:
        super().__init__(parent)
        is_animation = draft.figure.is_animation
        self.setWindowTitle(tr("Export animation") if is_animation else tr("Export figure"))
        self.draft, self._snapshot, self._jobs = draft, snapshot, jobs
        draft.setParent(self)
        self._obstacle = ""
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._draw_preview)

        self.figure_tab = FigureTab(draft, offered)
        self.plot_tab, self.page_tab = PlotTab(draft), PageTab(draft)
        self.tabs = QTabWidget()
        self.tabs.addTab(Scroller(self.figure_tab), tr("Figure"))
        self.tabs.addTab(Scroller(self.plot_tab), tr("This plot"))
        self.tabs.addTab(Scroller(self.page_tab), tr("Size and text"))
        self.tabs.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 37))
        self.canvas = Canvas(draft)
        self.message = label(wrap=True)
        self.copy_button = push_button(tr("Copy"), lambda: self.done(COPY))
        self.save_button = push_button(tr("Save…"), lambda: self.done(SAVE))
        self.close_button = push_button(tr("Close"), self.reject)
        buttons = (self.copy_button, self.save_button, self.close_button)
        for button in buttons:
            button.setAutoDefault(False)  # Enter in a field only confirms the field.
        foot = row(self.message, *buttons, spacing=6)
        foot.setStretch(0, 1)
        self.setLayout(column(row(self.tabs, self.canvas, spacing=12), foot, margin=10, spacing=8))
        if is_animation:
            self.copy_button.hide()
        self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() - _WINDOW_FRAME))

        draft.changed.connect(self._redraw_soon)
        draft.refused.connect(lambda reason: self._say(reason, "bad"))
        self.canvas.resized.connect(self._redraw_soon)
        self.canvas.plot_clicked.connect(lambda: self.tabs.setCurrentIndex(1))
        self.canvas.editing_changed.connect(self._advise)
        self._advise()

    @property
    def is_drawing(self) -> bool:
        return self._soon.isActive() or "preview" in self._jobs

    def done(self, result: int) -> None:
        self.canvas.finish_editing()
        self.plot_tab.finish_typing()
        self.page_tab.finish_typing()
        self.figure_tab.seconds.finish_typing()
        self.draft.blockSignals(True)
        self._soon.stop()
        self._jobs.drop("preview")
        super().done(result)

    def _redraw_soon(self) -> None:
        """The first preview is drawn at once, and later ones when the typing pauses."""
        self._soon.start(120 if self.draft.page else 0)

    def _draw_preview(self) -> None:
        snapshot, figure = self._snapshot, self.draft.figure
        size = (self.canvas.size() - QSize(2, 2)) * self.devicePixelRatioF()
        width, height = size.width(), size.height()
        self._jobs.start(
            "preview",
            lambda progress: preview(snapshot, figure, width, height, progress),
            self._show,
            failed=self._fail,
        )

    def _show(self, found: Preview) -> None:
        self.canvas.show_picture(found.png)
        self.draft.show(found.page, found.typefaces)
        self._set_obstacle(found.obstacle)

    def _fail(self, reason: str) -> None:
        self.canvas.show_picture(None)
        self._set_obstacle(reason)

    def _set_obstacle(self, reason: str) -> None:
        self._obstacle = reason
        self.save_button.setEnabled(not reason)
        self.copy_button.setEnabled(not reason)
        self._advise(self.canvas.entry.isVisible())

    def _advise(self, is_editing: bool = False) -> None:
        if is_editing:
            examples = "\\alpha → α,   x_1 → x₁,   R^2 → R²,   y_{i} → yᵢ"
            self._say(tr("You can type {examples}", examples=examples), "muted")
        elif self._obstacle:
            self._say(self._obstacle, "bad")
        else:
            self._say(tr("Click a label or a legend entry to change it."), "muted")

    def _say(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_role(self.message, role)
