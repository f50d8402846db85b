"""The data panel: the table, and how many of its rows are in use."""

import numpy as np

from core.i18n import tr
from core.model.usable import usable_rows, why_unused
from gui.state.notices import Notice
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor
from gui.widgets import Card, column, label, row, tool_button


class DataPanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._counted: object = None
        self.editor = editor = TableEditor(workspace.document)
        self.count_label = label(role="muted", wrap=True)
        self.unused_button = tool_button(
            tr("Next unused"),
            self._go_to_unused,
            teaching=tr("Go to the next row that the fit leaves out."),
        )
        add = tool_button(tr("Add a row"), editor.add_row, "add")
        remove = tool_button(tr("Delete the selected rows"), editor.delete_rows, "remove")
        head = row(label(tr("Data"), "heading"), None, add, remove, spacing=0)
        foot = row(self.count_label, self.unused_button)
        foot.setStretch(0, 1)
        for line in (head, foot):
            line.setContentsMargins(6, 1, 0, 1)
        self.setLayout(column(head, editor, foot, margin=3, spacing=0))
        # Finding the gaps in a long text column takes a while.
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._show_count)
        workspace.changed.connect(self._refresher.refresh)
        self._refresher.refresh()

    def _prepare(self) -> Work | None:
        workspace = self._workspace
        table, spec = state = workspace.document.table, workspace.analysis.spec
        if state == self._counted:
            return None
        self._counted, problem = state, workspace.analysis.problem
        if problem and (problem.table, problem.spec) == state:
            self._show_count((len(problem.data.y), table.row_count))
            return None
        return lambda: (int(np.count_nonzero(usable_rows(table, spec))), table.row_count)

    def _show_count(self, counts: tuple[int, int]) -> None:
        used, count = counts
        self.count_label.setText(
            tr("{used} of {count} rows in use", used=f"{used:,}", count=f"{count:,}")
        )
        self.unused_button.setVisible(used < count)

    def _go_to_unused(self) -> None:
        table, spec = self._workspace.document.table, self._workspace.analysis.spec
        if not len(unused := np.flatnonzero(~usable_rows(table, spec))):
            return
        at = int(
            unused[np.searchsorted(unused, self.editor.currentIndex().row(), "right") % len(unused)]
        )
        lacking = [name for name in (*spec.x, spec.y) if name and not table[name].present[at]]
        self.editor.go_to(at, table.names.index(lacking[0]) if lacking else None)
        reason = why_unused(table, spec, at)
        self._workspace.notices.announce(
            Notice(tr("Row {row} is left out. {reason}", row=f"{at + 1:,}", reason=reason))
        )
