"""The choices behind a made-up table. Changing one makes the table again."""

from PySide6.QtWidgets import QWidget

from core.i18n import tr
from core.noisy_data import MAX_NOISE, MAX_SEED, ROW_RANGE, SHAPES, NoisyData
from gui.commands.noisy_data import NoisyDataCommands
from gui.fields import ChoiceBox, Field, FieldRow
from gui.panels.spinboxes import NumberBox
from gui.state.workspace import Workspace
from gui.widgets import Card, label, row


class NoisyDataBar(Card):
    def __init__(self, workspace: Workspace, commands: NoisyDataCommands) -> None:
        super().__init__()
        self._workspace, self._commands = workspace, commands
        self._fields: FieldRow | None = None
        self.hide()
        workspace.changed.connect(self.refresh)
        workspace.notices.changed.connect(self.refresh)  # A choice may have been refused.

    def refresh(self) -> None:
        choices = self._commands.choices
        if choices:
            self._fields = self._fields or self._build()
            self._fields.refresh()
            truth = tr("y = {formula} + noise", formula=SHAPES[choices.shape].formula)
            self.truth.setText("" if self._workspace.display.hide_answers else truth)
        self.setVisible(choices is not None)

    def _build(self) -> FieldRow:
        self.truth = label(role="muted")
        shapes = {key: shape.title() for key, shape in SHAPES.items()}
        fields = [
            self._field(
                "shape",
                tr("Shape"),
                tr("The true curve, which the fit tries to find."),
                ChoiceBox(lambda: shapes),
            ),
            self._field(
                "rows",
                tr("Rows"),
                tr("More rows keep the ones that are there."),
                NumberBox(*ROW_RANGE, is_whole=True, usual="100,000"),
            ),
            self._field(
                "noise",
                tr("Noise"),
                tr("The standard deviation of the scatter round the true curve."),
                NumberBox(0, MAX_NOISE, step=0.5, usual="00.0"),
            ),
            self._field(
                "outliers",
                tr("Outliers"),
                tr("How many rows lie far above the rest."),
                NumberBox(0, ROW_RANGE[1], step=1, is_whole=True, usual="000"),
            ),
            self._field(
                "seed",
                tr("Sample"),
                tr("The random seed. Another one draws other points from the same curve."),
                NumberBox(0, MAX_SEED, step=1, is_whole=True, usual="000"),
            ),
        ]
        made = FieldRow(self._workspace, fields, self.truth)
        self.setLayout(layout := row(made))
        layout.setContentsMargins(10, 4, 10, 4)
        return made

    def _field(self, key: str, name: str, teaching: str, control: QWidget) -> Field:
        usual = NoisyData()

        def read() -> object:
            return getattr(self._commands.choices or usual, key)

        def write(value: object) -> None:
            kind = type(getattr(usual, key))  # A spin box gives a float even for a whole number.
            self._commands.change(**{key: kind(value)})

        return Field(f"noisy_{key}", name, teaching, control, read, write)
