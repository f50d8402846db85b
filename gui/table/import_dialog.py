"""The import preview: see how a file was read, and change the choices."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from core.doubts import find_doubts
from core.errors import Progress
from core.i18n import tr
from core.importing.reader import Reading, read_table
from core.table.dates import order_names
from core.table.source import ReadOptions
from core.table.style import missing_marks
from core.table.table import Table
from gui.state.jobs import Jobs
from gui.table.grid import TableGrid
from gui.table.model import TableModel
from gui.widgets import Scroller, buddy, column, describe, label, set_role, silenced

_ENCODINGS = (
    "utf-8",
    "utf-16",
    "gb18030",
    "big5",
    "cp1252",
    "cp1250",
    "cp1251",
    "mac-roman",
    "cp932",
    "cp949",
)
_DOUBTED_COLUMNS = 20
_CHOICES_ACROSS = 4


def _read_with_doubts(
    path: Path, options: ReadOptions, progress: Progress
) -> tuple[Reading, list[str]]:
    reading = read_table(path, options, progress)
    doubts = find_doubts(reading.table, reading.table.names[:_DOUBTED_COLUMNS])
    return reading, [doubt.text for doubt in doubts]


class ImportDialog(QDialog):
    def __init__(self, path: Path, options: ReadOptions, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import {name}", name=path.name))
        self._path, self._jobs = path, jobs
        self.reading: Reading | None = None
        self._make_choices(options)
        self.grid = TableGrid(TableModel(Table.from_rows([], []), self))
        self.grid.setAccessibleName(tr("Preview"))
        self.doubts, self.notes = label(role="warning", wrap=True), label(wrap=True)
        scroller = Scroller(self.doubts, self.notes)
        scroller.setFixedHeight(6 * self.fontMetrics().lineSpacing())
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.ok_button = buttons.button(standard.Ok)
        choices = self._lay_out_choices()
        self.parts = column(choices, self.grid, scroller, buttons, margin=12, spacing=10)
        self.setLayout(self.parts)
        room = self.screen().availableSize()
        self.resize(min(860, room.width() - 20), min(580, room.height() - 50))
        self._read()

    def chosen_table(self) -> Table | None:
        """Show the dialog, once. None if the user cancels."""
        is_accepted = self.exec()
        self.deleteLater()
        return self.reading.table if is_accepted and self.reading else None

    def options(self) -> ReadOptions:
        row = self.header_row.value()
        return ReadOptions(
            header_row=None if row < 0 else row,
            missing=missing_marks(self.missing.text()),
            skip_hidden=self.skip_hidden.isChecked(),
            **{name: box.currentData() for name, box in self.boxes.items()},
        )

    def done(self, result: int) -> None:
        self._jobs.drop("preview")
        super().done(result)

    def _make_choices(self, options: ReadOptions) -> None:
        separators = {
            ",": tr("Comma"),
            ";": tr("Semicolon"),
            "\t": tr("Tab"),
            "|": "|",
            " ": tr("Spaces"),
        }
        self.boxes = {
            "sheet": _box({options.sheet: options.sheet} if options.sheet else {}),
            "encoding": _box({name: name for name in _ENCODINGS}),
            "delimiter": _box(separators),
            "decimal": _box({".": "1,234.5", ",": "1.234,5"}),
            "date_order": _box(order_names()),
        }
        for name, box in self.boxes.items():
            box.setCurrentIndex(max(box.findData(getattr(options, name)), 0))
            box.currentIndexChanged.connect(self._read)
        self.header_row = QSpinBox(minimum=-1, maximum=1_000_000)
        self.header_row.setSpecialValueText(tr("Automatic"))
        self.header_row.setValue(-1 if options.header_row is None else options.header_row)
        self.header_row.valueChanged.connect(self._read)
        self.missing = QLineEdit(
            "; ".join(options.missing), placeholderText=tr("such as -99; n.s.")
        )
        self.missing.textChanged.connect(self._read)
        self.skip_hidden = QCheckBox(tr("Leave out hidden rows"))
        self.skip_hidden.setChecked(options.skip_hidden)
        self.skip_hidden.toggled.connect(self._read)

    def _lay_out_choices(self) -> QGridLayout:
        titled = {
            tr("Sheet"): self.boxes["sheet"],
            tr("Encoding"): self.boxes["encoding"],
            tr("Separator"): self.boxes["delimiter"],
            tr("Header row (0 for none)"): self.header_row,
            tr("Decimal mark"): self.boxes["decimal"],
            tr("Date order"): self.boxes["date_order"],
            tr("Missing marks"): self.missing,
        }
        choices = QGridLayout()
        for at, (title, control) in enumerate(titled.items()):
            line, place = divmod(at, _CHOICES_ACROSS)
            describe(control, title)
            choices.addWidget(buddy(title, control), 2 * line, place)
            choices.addWidget(control, 2 * line + 1, place)
            choices.setColumnStretch(place, 1)
        choices.addWidget(self.skip_hidden, 3, 3)
        self.skip_hidden.setVisible(self.skip_hidden.isChecked())
        return choices

    def _read(self) -> None:
        self._say(tr("Reading…"), "muted")
        work = partial(_read_with_doubts, self._path, self.options())
        self._jobs.start("preview", work, self._show, failed=self._fail)

    def _say(self, text: str, role: str, reading: Reading | None = None) -> None:
        self.reading = reading
        self.doubts.hide()
        self.notes.setText(text)
        set_role(self.notes, role)
        self.ok_button.setEnabled(reading is not None)

    def _fail(self, reason: str) -> None:
        self.grid.cells.reset(Table.from_rows([], []))
        self._say(reason, "bad")

    def _show(self, read: tuple[Reading, list[str]]) -> None:
        reading, doubts = read
        self.grid.cells.reset(reading.table)
        self._say("\n".join(reading.notes), "", reading)
        self.doubts.setText("\n".join(doubts))
        self.doubts.setVisible(bool(doubts))
        sheets = self.boxes["sheet"]
        with silenced(sheets):
            for name in reading.sheets:
                if sheets.findData(name) < 0:
                    sheets.addItem(name, name)
        sheets.setEnabled(bool(reading.sheets))
        for name in ("encoding", "delimiter"):
            self.boxes[name].setEnabled(reading.options.delimiter is not None)
        if reading.table.origin.hidden_rows:
            self.skip_hidden.show()


def _box(choices: dict[str, str]) -> QComboBox:
    box = QComboBox()
    box.addItem(tr("Automatic"), None)
    for value, title in choices.items():
        box.addItem(title, value)
    return box
