"""The count, sum and mean of the selected cells, as a spreadsheet's status bar has them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from core.results.beside import totals_of
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.table.editor import TableEditor
from gui.table.fitted_columns import FittedColumns


class Totals(QLabel):
    def __init__(self, workspace: Workspace, editor: TableEditor) -> None:
        super().__init__()
        self._workspace, self._editor = workspace, editor
        self._beside: FittedColumns | None = None
        self.setObjectName("totals_label")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setIndent(6)
        self.hide()
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._show)
        editor.selectionModel().selectionChanged.connect(self._refresher.refresh)
        workspace.changed.connect(self._refresher.refresh)

    def follow(self, beside: FittedColumns) -> None:
        self._beside = beside
        beside.selectionModel().selectionChanged.connect(self._refresher.refresh)
        beside.refreshed.connect(self._refresher.refresh)

    def _prepare(self) -> Work | None:
        if self._beside and (parts := self._beside.selected_values()):
            return lambda: totals_of(parts)
        columns, runs = self._editor.cells.table.columns, self._editor.selected_runs()
        # A click on a point selects its whole row, whose sum would mean nothing.
        is_whole_rows = len(self._editor.selected_columns()) == len(columns) > 1
        if is_whole_rows or sum(stop - start for _, start, stop in runs) < 2:
            self._show("")
            return None
        return lambda: totals_of(
            [
                columns[at].values[start:stop]
                for at, start, stop in runs
                if columns[at].kind == "number"
            ]
        )

    def _show(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))
