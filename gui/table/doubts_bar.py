"""The line beside the result that raises one doubt at a time, with its remedy."""

from functools import partial

from PySide6.QtCore import Signal

from core.doubts import ChangeModel, Doubt, Reread, doubts_about
from core.i18n import tr
from core.table.edits import Dismiss, Edit
from core.table.table import Table
from gui.paged_banner import PagedBanner, Remark
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.widgets import Choice


class DoubtsBar(PagedBanner):
    reread_requested = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._asked: object = None
        self._table = workspace.document.table
        self.setObjectName("doubts_bar")
        self.label.setObjectName("doubt_label")
        self.hide()
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self._accept)
        workspace.changed.connect(self._refresher.refresh)
        self._refresher.refresh()

    def _prepare(self) -> Work | None:
        table, spec = self._workspace.document.table, self._workspace.analysis.spec
        if (table, spec) == self._asked:
            return None
        self._asked = table, spec
        return lambda: (table, doubts_about(table, spec))

    def _accept(self, found: tuple[Table, tuple[Doubt, ...]]) -> None:
        self._table, doubts = found
        self.show_remarks([Remark(one.text, choices=self._choices_for(one)) for one in doubts])
        self.setVisible(bool(doubts))

    def _choices_for(self, doubt: Doubt) -> list[Choice]:
        remedy, keep = doubt.remedy, tr("Leave it as it is")
        dismissal = (keep, partial(self._workspace.document.edit, keep, Dismiss(doubt.key)))
        if isinstance(remedy, Reread):
            if self._table.source.file:
                return [(doubt.label, partial(self.reread_requested.emit, remedy)), dismissal]
        elif isinstance(remedy, ChangeModel):
            change = partial(self._workspace.analysis.set_spec, **remedy.changes)
            return [(doubt.label, change), dismissal]
        elif remedy:
            return [(doubt.label, partial(self._apply, doubt.label, remedy)), dismissal]
        return [dismissal]

    def _apply(self, name: str, remedy: Edit) -> None:
        """A remedy names rows and columns by their places, so it suits one table alone."""
        document = self._workspace.document
        if document.table is self._table and not document.is_busy:
            document.edit(name, remedy)
        else:
            document.turn_away()
