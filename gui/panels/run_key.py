"""The key to the runs' colours, shared by all the plots so that it covers none of them."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from core import formatting
from gui import theme
from gui.state.workspace import Workspace

_MOST = 12


class RunKey(QLabel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(wordWrap=True)
        self._workspace = workspace
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()
        workspace.redraw.connect(self._refresh)

    def _refresh(self) -> None:
        snapshot = self._workspace.snapshot()
        entries = [
            f'<b style="color: {theme.colours[track.colour]}">{"━━" if track.is_current else "···"}'
            f"</b>&nbsp;{html.escape(formatting.shortened(track.label, 60)).replace(' ', '&nbsp;')}"
            for track in (snapshot.compared[:_MOST] if snapshot else ())
        ]
        self.setText("&nbsp;&nbsp;&nbsp; ".join(entries))
        self.setVisible(bool(entries))
