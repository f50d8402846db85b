"""The open project, its undo history, and the selected rows. Every change goes through here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QByteArray, QObject, Signal

from core.errors import Progress
from core.i18n import tr
from core.importing.clipboard import Paste, copy_block
from core.model.first_choice import complete
from core.project import Project
from core.project.history import Revision, UndoHistory
from core.table import cell_bytes
from core.table.edits import Edit, moves_cells
from core.table.rereading import rereadings
from core.table.selection import Selection
from core.table.shelf import ShelvedTable
from core.table.table import Table
from gui.state.jobs import Jobs
from gui.state.requests import Request, Requests

TableWork = Callable[[Table, Progress], Table]
Change = Callable[[Project], Project]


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
    changed = Signal(object)  # in any way; with the project as it was before
    edited = Signal()  # the table
    imported = Signal()  # A paste has filled an empty table.
    caught_up = Signal()
    cells_moved = Signal()
    selection_changed = Signal()
    cell_wanted = Signal(int, int)
    refused = Signal(str)
    came_too_early = Signal(str)
    remarked = Signal(str)  # An edit did more than it shows.

    def __init__(self, project: Project, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.project, self.selection, self.history = project, Selection(), UndoHistory()
        self._jobs = jobs
        self._requests = Requests(lambda: "edit" in jobs, self.caught_up.emit)
        self._before_preview: Table | None = None

    @property
    def table(self) -> Table:
        return self.project.table

    @property
    def is_busy(self) -> bool:
        return bool(self._requests)

    @property
    def has_waiting_requests(self) -> bool:
        """Whether more steps will follow the one that is being made, or was made last."""
        return self._requests.has_waiting

    def load(self, project: Project) -> None:
        self._requests.clear()
        self._jobs.drop("edit")
        self.project = replace(project, spec=complete(project.spec, project.table))
        self.selection, self.history, self._before_preview = Selection(), UndoHistory(), None

    def amend(self, **changes: Any) -> None:
        """Change parts of the project that undo does not cover."""
        self._show(replace(self.project, **changes))

    def change(self, name: str, change: Change, *, may_merge: bool = False) -> None:
        """Make one undo step that is quick and moves no cell. Unless edits wait, it is made now."""

        def begin() -> None:
            self._record(name, change(self._without_preview()), may_merge=may_merge)

        self._requests.add(Request("edit", begin))

    def edit(
        self,
        name: str,
        edit: Edit,
        then: Callable[[], object] = lambda: None,
        also: Change = lambda project: project,
    ) -> None:
        """Make one undo step of the edit and what must `also` change, and `then` go on."""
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
        begin = partial(self._push, name, lambda table, _: edit.apply(table), moves, done, also)
        self._request_on_cells(Request("edit", begin, moves))

    def replace_table(
        self,
        name: str,
        work: TableWork,
        then: Callable[[], object] = lambda: None,
        also: Change = lambda project: project,
    ) -> None:
        """The same, for work that names no cell by its place and may take long, as a reload."""
        begin = partial(self._push, name, work, True, then, also)
        self._requests.add(Request("edit", begin, moves_cells=True))

    def decide(self, choose: Callable[[Table], tuple[str, Edit] | None]) -> None:
        """For an edit in place that depends on the cells as they will be when its turn comes."""

        def begin() -> None:
            if chosen := choose(self.table):
                name, edit = chosen
                self._push(name, lambda table, _: edit.apply(table), moves=False)

        self._request_on_cells(Request("edit", begin))

    def undo(self) -> None:
        self._request_retrace(self.history.undos, self.history.redos)

    def redo(self) -> None:
        self._request_retrace(self.history.redos, self.history.undos)

    def preview(self, edit: Edit) -> None:
        """Show an edit, as in the middle of a drag, without making it an undo step."""

        def show(table: Table) -> None:
            self._before_preview = self._before_preview or self.table
            self._show(replace(self.project, table=table))

        begin = partial(self._work_out, lambda table, _: edit.apply(table), "", show)
        self._request_on_cells(Request("edit", begin))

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

    def _request_retrace(self, to_follow: list[Revision], ways_back: list[Revision]) -> None:
        def would_move_cells() -> bool:
            return bool(to_follow) and not to_follow[-1].parts.table.has_layout_of(self.table)

        def arrive(table: Table) -> None:
            moves, before = would_move_cells(), self._without_preview()
            revision, self._before_preview = to_follow.pop(), None
            after = revision.followed_from(before, table)
            ways_back.append(Revision.back_to(before, after, revision.name))
            self._show(after, moves)

        def begin() -> None:
            if not to_follow:
                return
            shelved, table = to_follow[-1].parts.table, self._without_preview().table
            if shelved == ShelvedTable.of(table):
                arrive(table)
            else:
                self._work_out(lambda now, _: shelved.restored(now), to_follow[-1].name, arrive)

        # Behind other requests, it is not yet known which step this will be.
        self._requests.add(Request("retrace", begin, self.is_busy or would_move_cells()))

    def _push(
        self,
        name: str,
        work: TableWork,
        moves: bool,
        then: Callable[[], object] = lambda: None,
        also: Change = lambda project: project,
    ) -> None:
        def commit(table: Table) -> None:
            self._record(name, also(self._without_preview().with_table(table)), moves=moves)
            then()

        self._work_out(work, name, commit)

    def _record(
        self, name: str, project: Project, *, moves: bool = False, may_merge: bool = False
    ) -> None:
        self.history.record(name, self._without_preview(), project, may_merge=may_merge)
        self._before_preview = None
        self._show(project, moves)

    def _work_out(self, work: TableWork, label: str, use: Callable[[Table], None]) -> None:
        before = self._without_preview().table

        def new_table(progress: Progress) -> tuple[Table, list[str]]:
            after = work(before, progress)
            return after, rereadings(before, after)

        def done(outcome: tuple[Table, list[str]]) -> None:
            table, remarks = outcome
            try:
                use(table)
                if remarks:
                    self.remarked.emit(" ".join(remarks))
            finally:
                self._requests.advance()

        self._jobs.start("edit", new_table, done, label=label, failed=self._fail, awaited=True)

    def _without_preview(self) -> Project:
        return replace(self.project, table=self._before_preview or self.table)

    def _fail(self, reason: str) -> None:
        self._requests.withdraw("retrace")  # An undo meant for this step would take another.
        if self._before_preview:
            project, self._before_preview = self._without_preview(), None
            self._show(project)
        self._requests.advance()
        self.refused.emit(reason)

    def _show(self, project: Project, moves: bool = False) -> None:
        before, self.project = self.project, project
        self.selection = self.selection.before(project.table.row_count)
        if moves:
            self.cells_moved.emit()
        self.changed.emit(before)
        if project.table is not before.table:
            self.edited.emit()
