"""The scrolling page that holds tables of results."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.i18n import tr
from core.snapshot import Snapshot
from gui.state.workspace import Workspace
from gui.widgets import Scroller, column, label, push_button, row


class ResultsTab(Scroller):
    """A tab of results. It works only while it is on show, and says so when there are none."""

    gives_answers = True  # If so, Hide the answers puts it away.

    def __init__(self, workspace: Workspace, *parts: QWidget) -> None:
        self.workspace = workspace
        self._content, self.reason = QWidget(), label(role="muted", wrap=True)
        self._content.setLayout(column(*parts, spacing=12))
        self.reveal_button = push_button(
            tr("Show the answers"), lambda: workspace.set_display(hide_answers=False)
        )
        super().__init__(self.reason, row(self.reveal_button, None, spacing=0), self._content)
        workspace.redraw.connect(self.refresh)

    def fill(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if not self.isVisible():
            return
        is_hidden = self.gives_answers and self.workspace.display.hide_answers
        snapshot = None if is_hidden else self.workspace.snapshot()
        self.reason.setText(
            tr("The answers are hidden.") if is_hidden else tr("There is no fit to show yet.")
        )
        self.reason.setVisible(snapshot is None)
        self.reveal_button.setVisible(is_hidden)
        self._content.setVisible(snapshot is not None)
        if snapshot:
            self.fill(snapshot)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()
