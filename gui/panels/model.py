"""The model panel: x, y and scaling, with the rest folded away."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QMenu,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from core import formatting
from core.descent.optimizers import OPTIMIZERS
from core.i18n import tr
from core.model.spec import MAX_DEGREE
from gui import theme
from gui.panels.spinboxes import NumberBox
from gui.state.workspace import Workspace
from gui.widgets import Card, column, describe, label, literal, row, silenced, tool_button


class ModelPanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._analysis = workspace, workspace.analysis
        self._names: list[str] = []
        self.x_box = _column_box("x", tr("The column to predict from."))
        self.y_box = _column_box("y", tr("The column to predict."))
        self.x_box.currentIndexChanged.connect(self._choose_x)
        self.y_box.currentIndexChanged.connect(self._choose_y)
        self.more_x = tool_button(tr("Use several x columns"), None, "add")
        self.more_x.setMenu(QMenu(self.more_x))
        self.more_x.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.more_x.menu().aboutToShow.connect(self._list_columns)
        self.other_x = label(role="muted", wrap=True)
        self.scale = QCheckBox(tr("Scale features"))
        self.scale.setObjectName("scale_checkbox")
        describe(
            self.scale,
            self.scale.text(),
            tr(
                "Centre each term and divide it by its standard deviation, which rounds "
                "the bowl. Results stay in the table's units."
            ),
        )
        self.scale.clicked.connect(workspace.set_scaling)

        self._basics = _form()
        self._basics.addRow("x", row(self.x_box, self.more_x, spacing=2))
        self._basics.addRow("", self.other_x)
        self._basics.addRow("y", self.y_box)
        self.options = self._make_options()
        self.fold = tool_button(tr("More options"), self._unfold, "forward")
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.options.hide()
        parts = (
            label(tr("Model"), "heading"),
            self._basics,
            row(self.scale, None, self.fold),
            self.options,
        )
        self.setLayout(column(*parts, margin=8, spacing=5))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _make_options(self) -> QWidget:
        set_spec, set_settings = self._analysis.set_spec, self._analysis.set_settings
        self.degree = NumberBox(1, MAX_DEGREE, step=1, is_whole=True)
        self.degree.chosen.connect(lambda value: set_spec(degree=int(value)))
        self.intercept = QCheckBox()
        self.intercept.clicked.connect(lambda: set_spec(intercept=self.intercept.isChecked()))
        self.optimizer = QComboBox()
        for key, optimizer in OPTIMIZERS.items():
            self.optimizer.addItem(optimizer.title(), key)
        self.optimizer.currentIndexChanged.connect(
            lambda: set_settings(optimizer=self.optimizer.currentData())
        )
        self.beta = NumberBox(0, 0.9999, step=0.05)
        self.beta.chosen.connect(lambda value: set_settings(momentum=value))
        self.batch = NumberBox(0, 20_000_000, is_whole=True)
        self.batch.setSpecialValueText(tr("All rows"))
        self.batch.chosen.connect(lambda value: set_settings(batch_size=int(value) or None))
        self.seed = NumberBox(0, 2**31 - 1, step=1, is_whole=True)
        self.seed.chosen.connect(lambda value: set_settings(seed=int(value)))

        self._more = _form()
        for control, name, teaching in (
            (self.degree, tr("Degree"), tr("1 fits a line, 2 a parabola, and so on.")),
            (
                self.intercept,
                tr("Intercept"),
                tr("Without it, the line must pass through the origin."),
            ),
            (
                self.optimizer,
                tr("Optimiser"),
                tr("Momentum keeps some of its speed; Adam sizes each coefficient's step."),
            ),
            (self.beta, tr("Momentum β"), tr("The share of the last step that carries over.")),
            (
                self.batch,
                tr("Batch size"),
                tr("The rows behind each step. 1 is stochastic descent, and 0 means all rows."),
            ),
            (
                self.seed,
                tr("Seed"),
                tr("The same seed shuffles the rows the same way, so that runs repeat."),
            ),
        ):
            describe(control, name, teaching)
            self._more.addRow(name, control)
            if isinstance(control, NumberBox):
                control.refused.connect(self._workspace.notices.complain)
        options = QWidget()
        options.setLayout(self._more)
        return options

    def _unfold(self) -> None:
        self.options.setVisible(self.options.isHidden())
        self.fold.setIcon(theme.icon("forward" if self.options.isHidden() else "down", "muted"))

    def _choose_x(self) -> None:
        spec, name = self._analysis.spec, self._names[self.x_box.currentIndex()]
        y = next(iter(spec.x), None) if name == spec.y else spec.y  # Picking y's column swaps them.
        self._analysis.set_spec(x=tuple(dict.fromkeys((name, *spec.x[1:]))), y=y)

    def _choose_y(self) -> None:
        spec, name = self._analysis.spec, self._names[self.y_box.currentIndex()]
        x = tuple(other for other in spec.x if other != name) or (
            (spec.y,) if spec.y and spec.x else ()
        )
        self._analysis.set_spec(x=x, y=name)

    def _list_columns(self) -> None:
        menu, spec = self.more_x.menu(), self._analysis.spec
        menu.clear()
        for name in self._names:
            x = (
                tuple(other for other in spec.x if other != name)
                if name in spec.x
                else (*spec.x, name)
            )
            action = menu.addAction(
                literal(formatting.shortened(name)), partial(self._analysis.set_spec, x=x)
            )
            action.setCheckable(True)
            action.setChecked(name in spec.x)
            action.setEnabled(name != spec.y and bool(x))

    def _refresh(self) -> None:
        spec, settings, names = (
            self._analysis.spec,
            self._analysis.settings,
            self._workspace.document.table.names,
        )
        with silenced(self.x_box, self.y_box, self.optimizer):
            for box, name in ((self.x_box, next(iter(spec.x), None)), (self.y_box, spec.y)):
                if names != self._names:
                    box.clear()
                    box.addItems(names)
                box.setCurrentIndex(names.index(name) if name else -1)
            self.optimizer.setCurrentIndex(self.optimizer.findData(settings.optimizer))
        self._names = names
        self.other_x.setText(
            "+ " + formatting.listing([formatting.shortened(n, 20) for n in spec.x[1:]])
        )
        self._basics.setRowVisible(self.other_x, len(spec.x) > 1)
        self.scale.setChecked(settings.scale)
        self.intercept.setChecked(spec.intercept)
        self.degree.show_value(spec.degree)
        self.beta.show_value(settings.momentum)
        self.batch.show_value(settings.batch_size or 0)
        self.seed.show_value(settings.seed)
        self._more.setRowVisible(self.beta, settings.method.uses_beta)


def _column_box(name: str, teaching: str) -> QComboBox:
    box = QComboBox()
    box.setObjectName(f"{name}_box")
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    describe(box, name, teaching)
    return box


def _form() -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setVerticalSpacing(4)
    return form
