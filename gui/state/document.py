"""The table being edited, its undo history, and the selected rows."""

import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QByteArray, QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.data.arrow import Rows
from core.data.clipboard import Paste, copy_block
from core.data.edits import Edit, RenameColumn, moves_cells
from core.data.table import Table
from core.errors import Progress
from core.i18n import tr
from gui.state.jobs import Jobs

_NO_ROWS = np.empty(0, np.intp)

Outcome = tuple[Table, Edit]


class _Step(QUndoCommand):
    """Undo and redo are the same act: apply the edit that is held, and hold its inverse.

    The outcome is worked out beforehand, off the GUI thread.
    """

    def __init__(self, name: str, edit: Edit, show: Callable[[Table, Edit], None]) -> None:
        super().__init__(name)
        self.edit, self._show = edit, show
        self.outcome: Outcome | None = None

    def redo(self) -> None:
        assert self.outcome is not None
        applied = self.edit
        (table, self.edit), self.outcome = self.outcome, None
        self._show(table, applied)

    def undo(self) -> None:
        self.redo()


class _Request(NamedTuple):
    begin: Callable[[], None]  # calls `_end_request` when it is over
    moves_cells: bool


def _copied(table: Table, rows: Rows, columns: list[int], progress: Progress) -> QByteArray:
    is_everything = len(rows) == table.row_count > 1 and len(columns) == len(table.columns)
    text = QByteArray()
    for piece in copy_block(table, rows, columns, is_everything, progress):
        text.append(piece)  # Converting it all at once would hold the interpreter lock.
    return text


class Document(QObject):
    """Requests are met in the order they came, so that typing can run ahead of a large table."""

    loaded = Signal()
    edited = Signal()
    caught_up = Signal()
    column_renamed = Signal(str, str)
    selection_changed = Signal()
    refused = Signal(str)

    def __init__(self, table: Table, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.table, self.selection = table, _NO_ROWS
        self.history = QUndoStack(self)
        self._jobs = jobs
        self._requests: deque[_Request] = deque()  # The first is under way.
        self._before_preview: Table | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._requests)

    def load(self, table: Table) -> None:
        self._requests.clear()
        self._jobs.drop("edit")
        self.table, self.selection, self._before_preview = table, _NO_ROWS, None
        self.history.clear()
        self.history.setClean()
        self.loaded.emit()

    def edit(self, name: str, edit: Edit, then: Callable[[], object] = lambda: None) -> None:
        """Make one undo step, and call `then` once it is made."""
        if isinstance(edit, Paste) and "copy" in self._jobs:  # It holds what was copied before.
            self.refused.emit(tr("The copy is still being made. Try again in a moment."))
            return
        step = _Step(name, edit, self._show)

        def push() -> None:
            self.history.push(step)
            then()

        self._request_on_cells(partial(self._take_step, step, push), moves_cells(edit))

    def undo(self) -> None:
        self._request(partial(self._retrace, -1, self.history.undo), True)

    def redo(self) -> None:
        self._request(partial(self._retrace, 0, self.history.redo), True)

    def preview(self, edit: Edit) -> None:
        """Show an edit, as in the middle of a drag, without making it an undo step."""

        def show(outcome: Outcome) -> None:
            self._before_preview = self._before_preview or self.table
            self._show(outcome[0], edit)

        self._request_on_cells(partial(self._work_out, edit, "", show), False)

    def copy(self, rows: Rows, columns: list[int], deliver: Callable[[QByteArray], None]) -> None:
        """The cells as text for a spreadsheet; the whole table comes with its header."""

        def begin() -> None:
            work = partial(_copied, self.table, rows, columns)
            self._jobs.start("copy", work, deliver, label=tr("Copy"), awaited=True)
            self._end_request()

        self._request_on_cells(begin, False)

    def select(self, rows: Rows) -> None:
        if not np.array_equal(rows, self.selection):
            self.selection = rows
            self.selection_changed.emit()

    def select_none(self) -> None:
        self.select(_NO_ROWS)

    def warm_up(self) -> None:
        """Load Arrow before the first edit needs it."""
        if "pyarrow.compute" not in sys.modules:
            self._jobs.start("warm up", lambda _: Table.from_rows(["x"], [["1"]]))

    def _request_on_cells(self, begin: Callable[[], None], moves: bool) -> None:
        """Cells are named by their places on screen, which mean nothing after a sort, say."""
        if any(request.moves_cells for request in self._requests):
            self.refused.emit(tr("The last change is still being made. Try again in a moment."))
        else:
            self._request(begin, moves)

    def _request(self, begin: Callable[[], None], moves: bool) -> None:
        self._requests.append(_Request(begin, moves))
        if len(self._requests) == 1:
            begin()

    def _end_request(self) -> None:
        self._requests.popleft()
        if self._requests:
            self._requests[0].begin()
        else:
            self.caught_up.emit()

    def _retrace(self, offset: int, move: Callable[[], None]) -> None:
        if 0 <= (index := self.history.index() + offset) < self.history.count():
            step = self.history.command(index)
            assert isinstance(step, _Step)
            self._take_step(step, move)
        else:
            self._end_request()

    def _take_step(self, step: _Step, move: Callable[[], None]) -> None:
        def commit(outcome: Outcome) -> None:
            step.outcome, self._before_preview = outcome, None
            move()

        self._work_out(step.edit, step.text(), commit)

    def _work_out(self, edit: Edit, label: str, use: Callable[[Outcome], None]) -> None:
        table = self._before_preview or self.table

        def done(outcome: Outcome) -> None:
            try:
                use(outcome)
            finally:
                self._end_request()

        self._jobs.start(
            "edit", lambda _: edit.apply(table), done, label=label, failed=self._fail, awaited=True
        )

    def _fail(self, reason: str) -> None:
        if self._before_preview:
            self.table, self._before_preview = self._before_preview, None
            self.edited.emit()
        self._end_request()
        self.refused.emit(reason)

    def _show(self, table: Table, applied: Edit) -> None:
        if isinstance(applied, RenameColumn):
            self.column_renamed.emit(self.table.names[applied.index], table.names[applied.index])
        self.table = table
        if len(self.selection) and self.selection[-1] >= table.row_count:
            self.selection = self.selection[: np.searchsorted(self.selection, table.row_count)]
        self.edited.emit()
