"""The table being edited, its undo history, and the selected rows."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.data.arrow import Rows
from core.data.clipboard import copy_block
from core.data.edits import Edit, RenameColumn
from core.data.table import Table
from core.errors import UserError
from core.i18n import tr
from gui.state.jobs import Jobs

_QUICK_CELLS = 300_000  # Moving this many cells about stays well under a tenth of a second.
_NO_ROWS = np.empty(0, np.intp)

Outcome = tuple[Table, Edit]


class _Step(QUndoCommand):
    """Undo and redo are the same act: apply the edit that is held, and hold its inverse.

    The outcome is worked out beforehand, which lets a slow one be done off the GUI thread.
    """

    def __init__(
        self, name: str, edit: Edit, is_slow: bool, show: Callable[[Table, Edit], None]
    ) -> None:
        super().__init__(name)
        self.edit, self.is_slow, self._show = edit, is_slow, show
        self.outcome: Outcome | None = None

    def redo(self) -> None:
        assert self.outcome is not None
        applied = self.edit
        (table, self.edit), self.outcome = self.outcome, None
        self._show(table, applied)

    def undo(self) -> None:
        self.redo()


class Document(QObject):
    loaded = Signal()
    edited = Signal()
    column_renamed = Signal(str, str)
    selection_changed = Signal()
    refused = Signal(str)

    def __init__(self, table: Table, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.table, self.selection = table, _NO_ROWS
        self.history = QUndoStack(self)
        self._jobs = jobs
        self._before_preview: Table | None = None

    @property
    def is_busy(self) -> bool:
        return "edit" in self._jobs

    def load(self, table: Table) -> None:
        self._jobs.drop("edit")
        self.table, self.selection, self._before_preview = table, _NO_ROWS, None
        self.history.clear()
        self.history.setClean()
        self.loaded.emit()

    def edit(self, name: str, edit: Edit, *, cells: int | None = None) -> None:
        """Make one undo step. `cells` is how many it touches, if not the whole table."""
        if cells is None:
            cells = self.table.row_count * len(self.table.columns)
        step = _Step(name, edit, cells > _QUICK_CELLS, self._show)
        self._work_out(step, lambda: self.history.push(step))

    def undo(self) -> None:
        self._retrace(self.history.index() - 1, self.history.undo)

    def redo(self) -> None:
        self._retrace(self.history.index(), self.history.redo)

    def preview(self, edit: Edit) -> None:
        """Show an edit, as in the middle of a drag, without making it an undo step."""
        self._before_preview = self._before_preview or self.table
        self._show(edit.apply(self._before_preview)[0], edit)

    def copy(self, rows: Rows, columns: list[int], deliver: Callable[[str], None]) -> None:
        """The cells as text for a spreadsheet; the whole table comes with its header."""
        table = self.table
        is_everything = len(rows) == table.row_count > 1 and len(columns) == len(table.columns)
        work = partial(copy_block, table, rows, columns, with_names=is_everything)
        if len(rows) * len(columns) > _QUICK_CELLS:
            self._jobs.start("copy", lambda _: work(), deliver, label=tr("Copy"))
        else:
            self._jobs.drop("copy")
            deliver(work())

    def select(self, rows: Rows) -> None:
        if not np.array_equal(rows, self.selection):
            self.selection = rows
            self.selection_changed.emit()

    def _retrace(self, index: int, move: Callable[[], None]) -> None:
        if 0 <= index < self.history.count():
            step = self.history.command(index)
            assert isinstance(step, _Step)
            self._work_out(step, move)

    def _work_out(self, step: _Step, then: Callable[[], None]) -> None:
        if self.is_busy:
            self.refused.emit(tr("The last change is still being made. Try again in a moment."))
            return
        table = self._before_preview or self.table

        def commit(outcome: Outcome) -> None:
            step.outcome, self._before_preview = outcome, None
            then()

        if step.is_slow:
            self._jobs.start("edit", lambda _: step.edit.apply(table), commit, label=step.text())
            return
        try:
            outcome = step.edit.apply(table)
        except UserError as error:
            self.refused.emit(str(error))
        else:
            commit(outcome)

    def _show(self, table: Table, applied: Edit) -> None:
        if isinstance(applied, RenameColumn):
            self.column_renamed.emit(self.table.names[applied.index], table.names[applied.index])
        self.table = table
        if len(self.selection) and self.selection[-1] >= table.row_count:
            self.selection = self.selection[self.selection < table.row_count]
        self.edited.emit()
