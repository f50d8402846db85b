"""The table being edited, its undo history, and the selected rows."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QByteArray, QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.errors import Progress
from core.i18n import tr
from core.importing.clipboard import Paste, copy_block
from core.table import cell_bytes
from core.table.edits import Edit, RenameColumn, Together, moves_cells
from core.table.outline import shares_its_cells
from core.table.rereading import rereadings
from core.table.selection import Selection
from core.table.table import Table
from gui.state.jobs import Jobs
from gui.state.requests import Request, Requests

Outcome = tuple[Table, Edit, str]  # the new table, the edit that undoes it, and what to say


class _Step(QUndoCommand):
    """Undo and redo are the same act: apply the edit that is held, and hold its inverse.

    The outcome is worked out beforehand, off the GUI thread.
    """

    def __init__(self, name: str, edit: Edit, show: Callable[[Outcome, Edit], None]) -> None:
        super().__init__(name)
        self.edit, self._show = edit, show
        self.outcome: Outcome | None = None

    def redo(self) -> None:
        assert self.outcome is not None
        applied, outcome = self.edit, self.outcome
        self.edit, self.outcome = outcome[1], None
        self._show(outcome, applied)

    def undo(self) -> None:
        self.redo()


def _outcome(edit: Edit, before: Table) -> Outcome:
    after, undo = edit.apply(before)
    is_imported = after.origin is not before.origin
    remarks = after.origin.left_out if is_imported else rereadings(before, after)
    return after, undo, " ".join(remarks)


def _renames(edit: Edit) -> bool:
    if isinstance(edit, Together):
        return any(map(_renames, edit.edits))
    return isinstance(edit, RenameColumn)


def _copied(table: Table, rows: Selection, columns: list[int], progress: Progress) -> QByteArray:
    is_everything = len(rows) == table.row_count > 1 and len(columns) == len(table.columns)
    sizes = (len(cell_bytes.contents(table.columns[at].cells)) + table.row_count for at in columns)
    text = QByteArray()  # Growing it, or filling it all at once, would hold the interpreter lock.
    text.reserve(int(1.1 * sum(sizes) * len(rows) / table.row_count))
    for piece in copy_block(table, np.asarray(rows), columns, is_everything, progress):
        text.append(piece)
    return text


class Document(QObject):
    """Requests are met in the order they came, so that typing can run ahead of a large table."""

    loaded = Signal()
    edited = Signal()
    imported = Signal()  # A paste has filled an empty table.
    caught_up = Signal()
    cells_moved = Signal()
    column_renamed = Signal(str, str)
    selection_changed = Signal()
    cell_wanted = Signal(int, int)
    refused = Signal(str)
    came_too_early = Signal(str)
    remarked = Signal(str)  # An edit did more than it shows.

    def __init__(self, table: Table, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.table, self.selection = table, Selection()
        self.history = QUndoStack(self)
        self._as_loaded = table
        self._jobs = jobs
        self._requests = Requests(lambda: "edit" in jobs, self.caught_up.emit)
        self._before_preview: Table | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._requests)

    @property
    def has_changed_cells(self) -> bool:
        return self.history.index() > 0 and not shares_its_cells(self.table, self._as_loaded)

    def load(self, table: Table) -> None:
        self._requests.clear()
        self._jobs.drop("edit")
        self.table, self.selection, self._before_preview = table, Selection(), None
        self._as_loaded = table
        self.history.clear()
        self.history.setClean()
        self.loaded.emit()

    def edit(self, name: str, edit: Edit, then: Callable[[], object] = lambda: None) -> None:
        """Make one undo step, and call `then` once it is made."""
        is_paste = isinstance(edit, Paste)
        if is_paste and ("copy" in self._jobs or any(r.kind == "copy" for r in self._requests)):
            self.came_too_early.emit(tr("Nothing was pasted: the copy was still being made."))
            return
        is_import = is_paste and self.table.is_empty

        def done() -> None:
            if is_import:
                self.imported.emit()
            then()

        moves = moves_cells(edit) or is_import
        self._request_on_cells(Request("edit", partial(self._push, name, edit, done), moves))

    def decide(self, choose: Callable[[Table], tuple[str, Edit] | None]) -> None:
        """For an edit in place that depends on the cells as they will be when its turn comes."""

        def begin() -> None:
            if chosen := choose(self.table):
                self._push(*chosen, lambda: None)

        self._request_on_cells(Request("edit", begin))

    def undo(self) -> None:
        self._request_retrace(-1, self.history.undo)

    def redo(self) -> None:
        self._request_retrace(0, self.history.redo)

    def preview(self, edit: Edit) -> None:
        """Show an edit, as in the middle of a drag, without making it an undo step."""

        def show(outcome: Outcome) -> None:
            self._before_preview = self._before_preview or self.table
            self._show(outcome, edit)

        self._request_on_cells(Request("edit", partial(self._work_out, edit, "", show)))

    def copy(
        self, rows: Selection, columns: list[int], deliver: Callable[[QByteArray], None]
    ) -> None:
        """The cells as text for a spreadsheet; the whole table comes with its header."""

        def begin() -> None:
            work = partial(_copied, self.table, rows, columns)
            self._jobs.start("copy", work, deliver, label=tr("Copy"), awaited=True)

        self._request_on_cells(Request("copy", begin))

    def select(self, rows: Selection) -> None:
        if rows != self.selection:
            self.selection = rows
            self.selection_changed.emit()

    def show_cell(self, row: int, name: str) -> None:
        """Ask for the cursor to be put there; for a formula, in a cell that it draws on."""
        self.cell_wanted.emit(row, self.table.names.index(self.table.with_inputs([name])[0]))

    def select_none(self) -> None:
        self.select(Selection())

    def turn_away(self) -> None:
        self.came_too_early.emit(
            tr("That was not done, because rows or columns were still moving. Do it again.")
        )

    def _request_on_cells(self, request: Request) -> None:
        """Cells are named by their places on screen, which mean nothing after a sort, say."""
        if any(earlier.moves_cells for earlier in self._requests):
            self.turn_away()
        else:
            self._requests.add(request)

    def _request_retrace(self, offset: int, move: Callable[[], None]) -> None:
        def next_step() -> _Step | None:
            index = self.history.index() + offset
            step = self.history.command(index) if 0 <= index < self.history.count() else None
            return step if isinstance(step, _Step) else None

        def begin() -> None:
            if step := next_step():
                self._take_step(step, move)

        step = None if self.is_busy else next_step()  # Behind others, it is not yet known.
        self._requests.add(Request("retrace", begin, step is None or moves_cells(step.edit)))

    def _push(self, name: str, edit: Edit, then: Callable[[], object]) -> None:
        step = _Step(name, edit, self._show)

        def push() -> None:
            self.history.push(step)
            then()

        self._take_step(step, push)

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
                self._requests.advance()

        self._jobs.start(
            "edit",
            lambda _: _outcome(edit, table),
            done,
            label=label,
            failed=self._fail,
            awaited=True,
        )

    def _fail(self, reason: str) -> None:
        self._requests.withdraw("retrace")  # An undo meant for this step would take another.
        if self._before_preview:
            self.table, self._before_preview = self._before_preview, None
            self.edited.emit()
        self._requests.advance()
        self.refused.emit(reason)

    def _show(self, outcome: Outcome, applied: Edit) -> None:
        table, undo, remark = outcome
        if _renames(undo):
            for old, new in zip(self.table.names, table.names, strict=False):
                if old != new:
                    self.column_renamed.emit(old, new)
        self.table = table
        self.selection = self.selection.before(table.row_count)
        if moves_cells(applied):
            self.cells_moved.emit()
        self.edited.emit()
        if remark:
            self.remarked.emit(remark)
