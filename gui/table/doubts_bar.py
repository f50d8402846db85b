"""The line beside the result that raises one doubt at a time, with its remedy."""

from functools import partial

from PySide6.QtCore import Signal

from core.doubts import Doubt, Reread, find_doubts
from core.i18n import tr
from core.table.edits import Dismiss, Edit
from core.table.table import Table
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.widgets import Banner, Choice, tool_button


class DoubtsBar(Banner):
    reread_requested = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        self.next_button = tool_button(tr("Next doubt"), self._show_next)
        super().__init__(self.next_button)
        self._workspace = workspace
        self._asked: object = None
        self._table, self._at = workspace.document.table, 0
        self.doubts: tuple[Doubt, ...] = ()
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
        return lambda: (table, find_doubts(table, spec.columns))

    def _accept(self, found: tuple[Table, tuple[Doubt, ...]]) -> None:
        old_keys = [doubt.key for doubt in self.doubts]
        self._table, self.doubts = found
        if old_keys != [doubt.key for doubt in self.doubts]:
            self._at = 0
        self._show_doubt()

    def _show_next(self) -> None:
        self._at = (self._at + 1) % len(self.doubts)
        self._show_doubt()

    def _show_doubt(self) -> None:
        if self.doubts:
            doubt, count = self.doubts[self._at], len(self.doubts)
            self.say(doubt.text, "warning", self._choices_for(doubt))
            self.next_button.setText(tr("{at} of {count}", at=self._at + 1, count=count) + " ›")
            self.next_button.setVisible(count > 1)
        self.setVisible(bool(self.doubts))

    def _choices_for(self, doubt: Doubt) -> list[Choice]:
        remedy, keep = doubt.remedy, tr("Leave it as it is")
        dismissal = (keep, partial(self._workspace.document.edit, keep, Dismiss(doubt.key)))
        if isinstance(remedy, Reread):
            if self._workspace.origin.source:
                return [(doubt.label, partial(self.reread_requested.emit, remedy)), dismissal]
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
