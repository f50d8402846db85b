"""The lines under the table: the rows in use, the corrected cells, and the filter."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QWidget

from core import formatting
from core.arrays import Rows
from core.i18n import tr
from core.model.spec import Spec
from core.model.usable import usable_rows, why_unused
from core.table.corrections import corrected_places
from core.table.formula_edits import SetFilter
from core.table.table import Table
from gui.state.notices import Notice
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor
from gui.widgets import column, holding, label, row, set_role, tip, tool_button


def _unused(table: Table, spec: Spec) -> Rows:
    """Those that the filter leaves out need no visit."""
    return np.flatnonzero(table.passes_filter & ~usable_rows(table, spec))


class RowsInUse(QWidget):
    def __init__(
        self, workspace: Workspace, editor: TableEditor, write_filter: Callable[[], None]
    ) -> None:
        super().__init__()
        self._workspace, self._editor = workspace, editor
        self._counted: object = None
        self.count_label = label(role="muted", wrap=True)
        self.unused_button = tool_button(
            tr("Next unused"),
            self._go_to_unused,
            teaching=tr("Go to the next row that the fit leaves out."),
        )
        self._corrected: Rows = np.zeros(0, np.intp)
        self.corrected_button = tool_button(
            tr("Next corrected"),
            self._go_to_corrected,
            teaching=tr("Go to the next cell that differs from the source."),
        )
        self.corrected_button.hide()
        self.filter_label = label(wrap=True)
        self.filter_label.setObjectName("filter_label")
        clear = tool_button(tr("Clear the filter"), self._clear_filter, "close")
        clear.setObjectName("clear_filter_button")
        self._filter_line = holding(
            self.filter_label, tool_button(tr("Change"), write_filter), clear, spacing=0
        )
        counts = row(self.count_label, self.corrected_button, self.unused_button)
        self.setLayout(column(self._filter_line, counts, spacing=0))
        self.setContentsMargins(6, 1, 0, 1)
        # Finding the gaps in a long text column takes a while.
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._show_count)
        workspace.changed.connect(self._refresher.refresh)
        self._refresher.refresh()

    def _prepare(self) -> Work | None:
        table, spec = state = self._workspace.document.table, self._workspace.analysis.spec
        if state == self._counted:
            return None
        self._counted = state
        self._show_filter(table)
        return lambda: (
            table,
            int(np.count_nonzero(usable_rows(table, spec))),
            corrected_places(table),
        )

    def _show_filter(self, table: Table) -> None:
        problem = table.filter_test.problem if table.filter_test else ""
        text = tr("Filter: {formula}", formula=formatting.shortened(table.filter, 100))
        self.filter_label.setText(f"{text}\n{problem}".strip())
        self.filter_label.setToolTip(tip(table.filter))
        set_role(self.filter_label, "bad" if problem else "")
        self._filter_line.setVisible(bool(table.filter))

    def _show_count(self, counted: tuple[Table, int, Rows]) -> None:
        table, used, self._corrected = counted
        self.corrected_button.setText(tr("{count} corrected", count=f"{len(self._corrected):,}"))
        self.corrected_button.setVisible(bool(len(self._corrected)))
        self.count_label.setText(
            tr("{used} of {count} rows in use", used=f"{used:,}", count=f"{table.row_count:,}")
        )
        self.unused_button.setVisible(bool(used < np.count_nonzero(table.passes_filter)))

    def _clear_filter(self) -> None:
        self._workspace.document.edit(tr("Clear the filter"), SetFilter(""))

    def _go_to_corrected(self) -> None:
        if self._refresher.is_busy:  # The places are still those of an earlier table.
            return
        width, (row_at, column_at) = len(self._workspace.document.table.columns), self._editor.place
        following = np.searchsorted(self._corrected, row_at * width + column_at, "right")
        self._editor.go_to(*divmod(int(self._corrected[following % len(self._corrected)]), width))

    def _go_to_unused(self) -> None:
        table, spec = self._workspace.document.table, self._workspace.analysis.spec
        if not len(unused := _unused(table, spec)):
            return
        following = np.searchsorted(unused, self._editor.currentIndex().row(), "right")
        at = int(unused[following % len(unused)])
        lacking = [name for name in table.with_inputs(spec.columns) if not table[name].present[at]]
        self._editor.go_to(at, table.names.index(lacking[0]) if lacking else None)
        reason = why_unused(table, spec, at)
        text = tr("Row {row} is left out. {reason}", row=f"{at + 1:,}", reason=reason)
        self._workspace.notices.announce(
            Notice(text, holds=lambda: self._workspace.document.table is table)
        )
