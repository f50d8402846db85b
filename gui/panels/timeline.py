"""The timeline: scrub, step and replay, with the early epochs spread out."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.i18n import tr
from gui import theme
from gui.panels.sliders import Slider
from gui.state.playhead import Playhead
from gui.state.worker import epoch_at, share_at
from gui.state.workspace import Workspace
from gui.widgets import describe, label, row, silenced, tool_button

_NOTCHES = 10_000
_KEY_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1}


class _Slider(Slider):
    """Its arrow keys move one epoch."""

    def __init__(self, playhead: Playhead) -> None:
        super().__init__(_NOTCHES)
        self._playhead = playhead
        self.setSingleStep(_NOTCHES // 40)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := _KEY_STEPS.get(Qt.Key(event.key())):
            self._playhead.nudge(steps)
        else:
            super().keyPressEvent(event)


class Timeline(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._playhead = workspace, (playhead := workspace.playhead)
        self.slider = _Slider(playhead)
        self.slider.setObjectName("timeline_slider")
        describe(
            self.slider, tr("Timeline"), tr("Drag to see any epoch of the run in every panel.")
        )
        self.slider.valueChanged.connect(self._scrub)
        self.replay_button = tool_button(tr("Replay"), playhead.toggle_replay, "play")
        self.back_button = tool_button(tr("One epoch back"), lambda: playhead.nudge(-1), "back")
        self.forward_button = tool_button(
            tr("One epoch forward"), lambda: playhead.nudge(1), "forward"
        )
        self.epoch_label = label()
        self.epoch_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        stepper = row(self.back_button, self.epoch_label, self.forward_button, spacing=0)
        self.setLayout(row(self.replay_button, self.slider, stepper, spacing=6))
        self.setFocusProxy(self.slider)
        self._was_replaying = False
        workspace.redraw.connect(self._refresh)
        self._refresh()

    def _scrub(self, notch: int) -> None:
        self._playhead.go_to(round(epoch_at(notch / _NOTCHES, self._playhead.length)))

    def _refresh(self) -> None:
        snapshot = self._workspace.snapshot()
        shown = snapshot.shown if snapshot else None
        epoch = shown.epoch if shown else 0
        self.setEnabled(shown is not None)
        text = tr("Epoch {epoch}", epoch=f"{epoch:,}")
        if snapshot and shown and shown.batch:
            text = snapshot.descent_label
        self.epoch_label.setText(text)
        # As wide as the last epoch needs, the label holds still while the run goes on.
        last = tr("Epoch {epoch}", epoch=f"{max(self._playhead.length, 1000):,}")
        widest = max(map(self.fontMetrics().horizontalAdvance, (text, last)))
        self.epoch_label.setFixedWidth(widest + 10)
        if not self.slider.isSliderDown():
            with silenced(self.slider):
                self.slider.setValue(round(_NOTCHES * share_at(epoch, self._playhead.length)))
        if self._was_replaying != self._playhead.is_replaying:
            self._was_replaying = self._playhead.is_replaying
            self.replay_button.setIcon(
                theme.icon("pause" if self._was_replaying else "play", "muted")
            )
