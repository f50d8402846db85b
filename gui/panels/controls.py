"""The training bar: the buttons, α and the iterations, with the options folded away."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from core.descent import forecast
from core.descent.settings import MAX_ITERATIONS, RATE_RANGE
from core.descent.verdict import limit_text
from core.i18n import tr
from gui import theme
from gui.fields import FieldRow
from gui.layout.flow import Flow
from gui.panels.descent_options import descent_fields
from gui.panels.spinboxes import NumberBox
from gui.state.workspace import Workspace
from gui.widgets import (
    GAP,
    FoldButton,
    buddy,
    column,
    describe,
    holding,
    label,
    set_role,
    tip,
    tool_button,
)


class _CommandButton(QPushButton):
    """Stands for one command at a time, and is as wide as the longest of `texts` needs."""

    def __init__(self, name: str, texts: Iterable[str] = (), role: str = "") -> None:
        super().__init__()
        self._action: QAction | None = None
        self._texts = tuple(texts)
        self.setObjectName(f"{name}_button")
        self.setProperty("role", role)
        self.setIconSize(QSize(18, 14) * theme.zoom())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard where it is.
        self.clicked.connect(self._trigger)

    def stand_for(self, action: QAction, icon: str) -> None:
        self._action = action
        self.setText(action.text())
        self.setAccessibleName(action.text())
        self.setToolTip(action.toolTip())
        self.setEnabled(action.isEnabled())
        self.setIcon(theme.icon(icon, "paper" if self.property("role") == "primary" else "ink"))

    def sizeHint(self) -> QSize:
        hint, measure = super().sizeHint(), self.fontMetrics().horizontalAdvance
        longest = max(map(measure, (self.text(), *self._texts)))
        return hint + QSize(longest - measure(self.text()), 0)

    def _trigger(self) -> None:
        if self._action:
            self._action.trigger()


class TrainingBar(QWidget):
    def __init__(self, workspace: Workspace, actions: dict[str, QAction], *more: QWidget) -> None:
        super().__init__()
        self._workspace, self._actions = workspace, actions
        self.train_button = _CommandButton("train", [tr("Pause"), tr("Resume")], "primary")
        self._buttons = {
            "step": _CommandButton("step"),
            "continue": _CommandButton("continue", [tr("Stop")]),
            "stop": _CommandButton("stop", [tr("Continue")]),
            "reset": _CommandButton("reset"),
        }
        self.options = FieldRow(workspace, descent_fields(workspace))
        self.fold = FoldButton(
            tr("Options"), self.options, tr("How to descend: scaling, optimiser, batches, speed.")
        )
        self.fold.setObjectName("options_button")
        self.fold.toggled.connect(self.options.setVisible)
        self.fold.toggled.connect(self._refresh)
        self.options.hide()
        self._unusual = label(role="muted")
        self._unusual.setObjectName("options_label")
        options = holding(self.fold, self._unusual)
        buttons = holding(self.train_button, *self._buttons.values())
        line = Flow(buttons, self._rate_group(), self._iterations_group(), options, *more)
        self.setLayout(column(line, self.options, spacing=GAP))
        self.setFocusProxy(self.train_button)
        for key in ("train", "pause", *self._buttons):
            actions[key].changed.connect(self._refresh_buttons)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        has_room = self.width() > 1100 * theme.zoom()
        self._rate_name.setText(tr("Learning rate α") if has_room else "α")
        self._unusual.setVisible(has_room)
        usual = tr("stable below {limit}", limit="0.000")  # What follows it should hold still.
        self.limit.setMinimumWidth(self.fontMetrics().horizontalAdvance(usual) if has_room else 0)

    def _rate_group(self) -> QWidget:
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
        self.alpha.refused.connect(self._workspace.notices.complain)
        self.limit = label(role="muted")
        self.limit.setObjectName("limit_label")
        policy = self.limit.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # What follows it should hold still.
        self.limit.setSizePolicy(policy)
        self.limit.setContentsMargins(0, 0, 6, 0)
        self.limit.setToolTip(
            tip(tr("The largest stable α follows from the data. Exceed it to see descent diverge."))
        )
        self._rate_name = buddy("α", self.alpha)
        return holding(self._rate_name, self.alpha, self.limit, spacing=6)

    def _iterations_group(self) -> QWidget:
        self.iterations = NumberBox(1, MAX_ITERATIONS, is_whole=True, usual="10,000")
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
        self.iterations.refused.connect(self._workspace.notices.complain)
        self.automatic = tool_button(
            tr("Auto"),
            lambda: self._workspace.analysis.set_automatic(self.automatic.isChecked()),
            teaching=tr("Let α and the iterations follow the data, so that Train converges."),
        )
        self.automatic.setObjectName("auto_button")
        self.automatic.setCheckable(True)
        set_role(self.automatic, "switch")
        self._iterations_name = buddy(tr("Iterations"), self.iterations)
        return holding(self._iterations_name, self.iterations, self.automatic, spacing=6)

    def _set_rate(self, rate: float) -> None:
        self._workspace.analysis.fix_settings(learning_rate=rate, auto_rate=False)

    def _set_iterations(self, count: float) -> None:
        self._workspace.analysis.fix_settings(iterations=int(count), auto_iterations=False)

    def _refresh(self) -> None:
        settings = self._workspace.analysis.settings_in_use
        self.alpha.show_value(settings.learning_rate)
        self.iterations.show_value(settings.iterations)
        # With batches, a textbook's iteration is one update, and this box still counts epochs.
        self._iterations_name.setText(tr("Epochs") if settings.batch_size else tr("Iterations"))
        self.automatic.setChecked(settings.is_automatic)
        _, _, unusual = settings.describe().partition(", ")  # all but α
        self._unusual.setText("" if self.fold.isChecked() else unusual)
        self._refresh_limit()
        self._refresh_buttons()

    def _refresh_limit(self) -> None:
        plan = self._workspace.analysis.plan
        self.limit.setVisible(not self._workspace.is_first_look)
        if plan is None or self._workspace.display.hide_answers:
            self.limit.clear()
            return
        limit = forecast.stable_limit(plan.objective, plan.settings)
        if limit is None:
            self.limit.setText(tr("no fixed limit"))
        else:
            self.limit.setText(tr("stable below {limit}", limit=limit_text(limit)))
        is_unstable = forecast.is_unstable(plan.objective, plan.settings)
        set_role(self.limit, "bad" if is_unstable else "muted")

    def _refresh_buttons(self) -> None:
        trainer = self._workspace.trainer
        can_resume = trainer.is_paused and trainer.follows_the_controls
        pause, train = self._actions["pause"], self._actions["train"]
        # The actions catch up a moment later, and a button that is disabled loses the focus.
        is_pause = pause.isEnabled() and (trainer.is_running or can_resume)
        icon = "pause" if is_pause and trainer.is_running else "play"
        self.train_button.stand_for(pause if is_pause else train, icon)
        for key, button in self._buttons.items():
            button.stand_for(self._actions[key], key)
        # Stop takes Continue's place while there is a run to stop.
        is_active = trainer.is_running or trainer.is_paused
        self._buttons["continue" if is_active else "stop"].hide()
        self._buttons["stop" if is_active else "continue"].show()
