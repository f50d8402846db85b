"""The training bar: the buttons, α, the iterations and the speed."""

import operator

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLabel, QToolButton, QWidget

from core.descent import forecast
from core.descent.settings import MAX_ITERATIONS, RATE_RANGE
from core.descent.verdict import limit_text
from core.i18n import tr
from gui import theme
from gui.panels.spinboxes import NumberBox
from gui.state.trainer import SPEEDS
from gui.state.workspace import Workspace
from gui.widgets import describe, label, row, set_role, tip, tool_button


class TrainingBar(QWidget):
    def __init__(self, workspace: Workspace, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        buttons = [
            _button(name, actions[name])
            for name in ("train", "pause", "step", "continue", "stop", "reset")
        ]

        self.train_button = buttons[0]
        self.alpha = NumberBox(*RATE_RANGE)
        self.alpha.setObjectName("alpha_spinbox")
        describe(
            self.alpha,
            tr("Learning rate α"),
            tr(
                "The learning rate: how far each step goes. Too small crawls, and "
                "too large overshoots."
            ),
        )
        self.alpha.chosen.connect(self._set_rate)
        self.limit = label(role="muted")
        self.limit.setMinimumWidth(
            self.fontMetrics().horizontalAdvance(tr("stable below {limit}", limit="1.49e-8"))
        )
        self.limit.setToolTip(
            tip(tr("The largest stable α follows from the data. Exceed it to see descent diverge."))
        )
        self.iterations = NumberBox(1, MAX_ITERATIONS, is_whole=True)
        self.iterations.setObjectName("iterations_spinbox")
        describe(
            self.iterations,
            tr("Iterations"),
            tr(
                "How many epochs Train runs, and how many more Continue adds. An epoch is "
                "one pass over the rows."
            ),
        )
        self.iterations.chosen.connect(self._set_iterations)
        for box in (self.alpha, self.iterations):
            box.refused.connect(workspace.notices.complain)
        self.automatic = tool_button(
            tr("Auto"),
            self._set_automatic,
            teaching=tr("Let α and the iterations follow the data, so that Train converges."),
        )
        self.automatic.setCheckable(True)

        self.speed = QComboBox()
        self.speed.setObjectName("speed_box")
        for key, title in zip(SPEEDS, (tr("Slow"), tr("Watch"), tr("Fastest")), strict=True):
            self.speed.addItem(title, key)
        self.speed.setCurrentIndex(self.speed.findData(workspace.trainer.speed))
        self.speed.currentIndexChanged.connect(self._set_speed)
        describe(
            self.speed,
            tr("Speed"),
            tr("How long a run takes on screen. It never changes the result."),
        )

        layout = row(*buttons)
        groups = (
            (
                _buddy(tr("Learning rate α") if theme.zoom() == 1 else "α", self.alpha),
                self.alpha,
                self.limit,
            ),
            (_buddy(tr("Iterations"), self.iterations), self.iterations, self.automatic),
            (_buddy(tr("Speed"), self.speed), self.speed),
        )
        for group in groups:
            layout.addSpacing(10)
            layout.addLayout(row(*group, spacing=6))
        layout.addStretch()
        self.setLayout(layout)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _set_rate(self, rate: float) -> None:
        self._workspace.analysis.set_settings(learning_rate=rate, auto_rate=False)

    def _set_iterations(self, count: float) -> None:
        self._workspace.analysis.set_settings(iterations=int(count), auto_iterations=False)

    def _set_automatic(self) -> None:
        self._workspace.analysis.set_automatic(self.automatic.isChecked())

    def _set_speed(self) -> None:
        self._workspace.trainer.set_speed(self.speed.currentData())

    def _refresh(self) -> None:
        settings, plan = self._workspace.analysis.settings_in_use, self._workspace.analysis.plan
        self.alpha.show_value(settings.learning_rate)
        self.iterations.show_value(settings.iterations)
        self.automatic.setChecked(settings.auto_rate and settings.auto_iterations)
        limit = forecast.stable_limit(plan.objective, settings) if plan else None
        if limit is None:
            self.limit.setText(tr("no fixed limit") if plan else "")
        else:
            self.limit.setText(tr("stable below {limit}", limit=limit_text(limit)))
        set_role(
            self.limit,
            "bad" if plan and forecast.is_unstable(plan.objective, settings) else "muted",
        )


def _button(name: str, action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setObjectName(f"{name}_button")
    button.setAccessibleName(action.iconText())
    button.setProperty("role", "primary" if name == "train" else "framed")
    button.setIconSize(QSize(16, 16) * theme.zoom())
    has_room = theme.zoom() == 1 or name in ("train", "step", "continue")
    style = Qt.ToolButtonStyle
    button.setToolButtonStyle(
        style.ToolButtonTextBesideIcon if has_room else style.ToolButtonIconOnly
    )
    if name == "pause" and has_room:  # It must not grow, and push the rest along, as Resume.
        widths = map(button.fontMetrics().horizontalAdvance, (tr("Resume"), action.iconText()))
        button.setMinimumWidth(button.sizeHint().width() + max(0, operator.sub(*widths)) + 2)
    return button


def _buddy(text: str, control: QWidget) -> QLabel:
    made = label(text)
    made.setBuddy(control)
    return made
