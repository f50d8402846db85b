"""The line under the diagnostic plots that names the influential rows."""

from functools import partial

from PySide6.QtGui import QShowEvent

from core.i18n import tr
from core.results.findings import diagnosis_lines
from core.table.edits import SetIncluded
from core.table.selection import Selection
from gui.state.workspace import Workspace
from gui.widgets import Banner, Choice


class InfluenceBar(Banner):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.say("", "muted")
        self.setMinimumHeight(self.buttons[0].sizeHint().height() + 6)  # so the plots hold still
        workspace.redraw.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        diagnosis, document = self._workspace.diagnosis, self._workspace.document
        found = diagnosis.request()
        if diagnosis.obstacle:
            self.say(diagnosis.obstacle, "muted", [(tr("Try again"), diagnosis.retry)])
            return
        if found is None or found.problem.table is not document.table:
            self.say("", "muted")
            return
        choices: list[Choice] = []
        if len(found.influential):
            row = found.problem.data.row_of(found.influential[0])
            name = tr("Fit without {row}", row=document.table.describe_row(row))
            choices.append(
                (name, partial(document.edit, name, SetIncluded(Selection.of_row(row), False)))
            )
        self.say(" ".join(diagnosis_lines(found)), "warning" if choices else "muted", choices)
