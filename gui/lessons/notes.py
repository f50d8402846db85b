"""The project's page of notes."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.i18n import tr
from gui.state.workspace import Workspace
from gui.widgets import column, silenced


class NotesPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.entry = QPlainTextEdit()
        self.entry.setObjectName("notes_entry")
        self.entry.setAccessibleName(tr("Notes"))
        self.entry.setPlaceholderText(
            tr("A task, or your answer. It is saved with the project and printed in the report.")
        )
        self.entry.setTabChangesFocus(True)
        self.setFocusProxy(self.entry)
        self.setLayout(column(self.entry, margin=6))
        self._shown = ""
        self._refresh()
        self.entry.textChanged.connect(self._take)
        workspace.changed.connect(self._refresh)

    def _take(self) -> None:
        self._shown = self.entry.toPlainText()
        self._workspace.set_notes(self._shown)

    def _refresh(self) -> None:
        if self._shown != self._workspace.notes:
            self._shown = self._workspace.notes
            with silenced(self.entry):
                self.entry.setPlainText(self._shown)
