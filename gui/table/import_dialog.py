"""The import preview: see how a file was read, and change the choices."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QGridLayout, QSpinBox, QWidget

from core.i18n import tr
from core.importing.grid import ReadOptions
from core.importing.reader import Reading, read_table
from core.table.dates import order_names
from core.table.table import Table
from gui.state.jobs import Jobs
from gui.table.grid import TableGrid
from gui.table.model import TableModel
from gui.widgets import column, describe, label, set_role, silenced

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


class ImportDialog(QDialog):
    def __init__(self, path: Path, options: ReadOptions, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import {name}", name=path.name))
        self._path, self._jobs = path, jobs
        self.reading: Reading | None = None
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
        self.header_row = QSpinBox(minimum=-1, maximum=1_000_000)
        self.header_row.setSpecialValueText(tr("Automatic"))
        self.header_row.setValue(-1 if options.header_row is None else options.header_row)
        self.header_row.valueChanged.connect(self._read)
        for name, box in self.boxes.items():
            box.setCurrentIndex(max(box.findData(getattr(options, name)), 0))
            box.currentIndexChanged.connect(self._read)

        titles = (
            tr("Sheet"),
            tr("Encoding"),
            tr("Separator"),
            tr("Decimal mark"),
            tr("Date order"),
            tr("Header row (0 for none)"),
        )
        choices = QGridLayout()
        for at, (title, control) in enumerate(
            zip(titles, (*self.boxes.values(), self.header_row), strict=True)
        ):
            describe(control, title)
            choices.addWidget(label(title, "muted"), 0, at)
            choices.addWidget(control, 1, at)
        self.grid = TableGrid(TableModel(Table.from_rows([], []), self))
        self.grid.setAccessibleName(tr("Preview"))
        self.notes = label(wrap=True)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.ok_button = buttons.button(standard.Ok)
        self.setLayout(column(choices, self.grid, self.notes, buttons, margin=12, spacing=10))
        self.resize(860, 540)
        self._read()

    def options(self) -> ReadOptions:
        row = self.header_row.value()
        chosen = {name: box.currentData() for name, box in self.boxes.items()}
        return ReadOptions(header_row=None if row < 0 else row, **chosen)

    def done(self, result: int) -> None:
        self._jobs.drop("preview")
        super().done(result)

    def _read(self) -> None:
        self._say(tr("Reading…"), "muted")
        work = partial(read_table, self._path, self.options())
        self._jobs.start("preview", work, self._show, failed=self._fail)

    def _say(self, text: str, role: str, reading: Reading | None = None) -> None:
        self.reading = reading
        self.notes.setText(text)
        set_role(self.notes, role)
        self.ok_button.setEnabled(reading is not None)

    def _fail(self, reason: str) -> None:
        self.grid.cells.reset(Table.from_rows([], []))
        self._say(reason, "bad")

    def _show(self, reading: Reading) -> None:
        self.grid.cells.reset(reading.table)
        self._say("\n".join(reading.notes[:8]), "", reading)
        sheets = self.boxes["sheet"]
        with silenced(sheets):
            for name in reading.sheets:
                if sheets.findData(name) < 0:
                    sheets.addItem(name, name)
        sheets.setEnabled(bool(reading.sheets))
        for name in ("encoding", "delimiter"):
            self.boxes[name].setEnabled(not reading.sheets)


def _box(choices: dict[str, str]) -> QComboBox:
    box = QComboBox()
    box.addItem(tr("Automatic"), None)
    for value, title in choices.items():
        box.addItem(title, value)
    return box
