"""Choosing a sheet or file to join, and its key. It is the import preview with two more lines."""

from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QComboBox, QWidget

from core.formatting import listing, quoted, shortened
from core.i18n import tr
from core.importing.reader import Reading
from core.importing.table_file import SUFFIXES
from core.table.joining import Join, unmatched_rows, unused_keys_note
from core.table.names import matching
from core.table.source import Joining, ReadOptions
from core.table.table import Table
from gui import dialogs
from gui.state.jobs import Jobs
from gui.table.import_dialog import ImportDialog
from gui.widgets import buddy, describe, label, push_button, row, set_role, silenced


class JoinDialog(ImportDialog):
    def __init__(self, path: Path, table: Table, jobs: Jobs, parent: QWidget) -> None:
        self._table = table
        super().__init__(path, ReadOptions(), jobs, parent)
        self.setWindowTitle(tr("Join another sheet or file"))
        self.ok_button.setText(tr("Join"))
        self.file_label = label(shortened(path.name, 60))
        self.file_button = push_button(tr("Another file…"), self._choose_file)
        self.file_button.setAutoDefault(False)
        self.key_box, self.other_key_box = QComboBox(), QComboBox()
        self.key_box.addItems(table.names)
        keys = []
        for title, box in (
            (tr("Key in this table"), self.key_box),
            (tr("Key in the other"), self.other_key_box),
        ):
            describe(
                box, title, tr("Each row gets the cells of the other's row with the same key.")
            )
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(16)
            box.currentIndexChanged.connect(self._try_keys)
            keys += [buddy(title, box), box]
        self.outcome = label(wrap=True)
        self.outcome.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.parts.insertLayout(0, row(self.file_label, self.file_button, None, spacing=10))
        self.parts.insertLayout(3, row(*keys, None, spacing=10))
        self.parts.insertWidget(4, self.outcome)

    def chosen_join(self) -> Join | None:
        """Show the dialog, once. None if the user cancels."""
        return self._join() if self.chosen_table() else None

    def done(self, result: int) -> None:
        self._jobs.drop("join")
        super().done(result)

    def _join(self) -> Join:
        assert self.reading is not None
        return Join(
            self.reading.table, self.key_box.currentText(), self.other_key_box.currentText()
        )

    def _choose_file(self) -> None:
        if path := dialogs.file_to_open(self, SUFFIXES):
            self._path, sheets = path, self.boxes["sheet"]
            self.file_label.setText(shortened(path.name, 60))
            with silenced(sheets):
                while sheets.count() > 1:
                    sheets.removeItem(1)
            self._read()

    def _read(self) -> None:
        self._jobs.drop("join")
        super()._read()

    def _fail(self, reason: str) -> None:
        super()._fail(reason)
        self.outcome.clear()

    def _show(self, read: tuple[Reading, list[str]]) -> None:
        super()._show(read)
        reading, own, sheets = read[0], self._table.source.file, self.boxes["sheet"]
        is_own = own and (own.path, own.sheet) == (self._path, reading.options.sheet)
        others = [name for name in reading.sheets if name != reading.options.sheet]
        if is_own and others and sheets.currentData() is None:  # No one joins a sheet to itself.
            sheets.setCurrentIndex(sheets.findData(others[0]))
            return
        key, other_key = _likely_keys(self._table, reading.table)
        with silenced(self.key_box, self.other_key_box):
            self.other_key_box.clear()
            self.other_key_box.addItems(reading.table.names)
            self.key_box.setCurrentText(key)
            self.other_key_box.setCurrentText(other_key)
        self._try_keys()

    def _try_keys(self) -> None:
        if self.reading is None:
            return
        join, table = self._join(), self._table
        self.ok_button.setEnabled(False)
        self._jobs.start(
            "join",
            lambda _: _account_of(join, table),
            lambda account: self._say_outcome(*account),
            failed=lambda reason: self._say_outcome(reason, "bad"),
        )

    def _say_outcome(self, text: str, role: str) -> None:
        self.outcome.setText(text)
        set_role(self.outcome, role)
        self.ok_button.setEnabled(role != "bad")


def _likely_keys(table: Table, other: Table) -> tuple[str, str]:
    """The first name that both have, or else the first column of text in each."""
    for name in other.names:
        if found := matching(name, table.names):
            return found, name
    key, other_key = (
        next((column.name for column in one.columns if column.is_text), one.names[0])
        for one in (table, other)
    )
    return key, other_key


def _account_of(join: Join, table: Table) -> tuple[str, str]:
    """What the join would do, and the role to say it in."""
    result = join.apply(table)
    rows = np.flatnonzero(unmatched_rows(result, len(result.source.steps)))
    text = tr(
        "{count} of {total} rows get cells from it.",
        count=f"{table.row_count - len(rows):,}",
        total=f"{table.row_count:,}",
    )
    if not len(rows):
        return text, "good"
    keys = table[join.key].part(rows).cells.unique()[:7].to_pylist()
    lacking = tr("It has nothing for {keys}.", keys=listing(list(map(quoted, keys))))
    step = result.source.steps[-1]
    assert isinstance(step, Joining)
    return f"{text} {lacking} {unused_keys_note(step)}".strip(), "warning"
