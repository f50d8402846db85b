"""The line under the diagnostic plots: what they found, each with its remedies."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShowEvent

from core.i18n import tr
from core.project import Project
from core.results.findings import Finding, Fix, all_clear, findings
from core.statistics.diagnostics import Diagnostics
from core.table.edits import SetIncluded
from core.table.selection import Selection
from gui.paged_banner import PagedBanner, Remark
from gui.state.workspace import Workspace
from gui.widgets import Choice


class InfluenceBar(PagedBanner):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: Diagnostics | None = None
        self.setObjectName("findings_bar")
        self.show_remarks(())
        self.setMinimumHeight(self.buttons[0].sizeHint().height() + 6)  # so the plots hold still
        workspace.redraw.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible() or self._workspace.display.hide_answers:
            if self._shown:  # It would keep a closed table in memory.
                self._shown = None
                self.show_remarks(())
            return
        diagnosis = self._workspace.diagnosis
        found, before = diagnosis.request(), self._shown
        is_current = found is not None and found.problem.table is self._workspace.document.table
        self._shown = found if is_current else None
        if diagnosis.obstacle:
            retry = (tr("Try again"), diagnosis.retry)
            self.show_remarks([Remark(diagnosis.obstacle, "muted", [retry])])
        elif self._shown is None:
            self.show_remarks(())
        elif self._shown is not before:
            y = self._shown.problem.exact.y_name
            remarks = [self._remark_on(finding, y) for finding in findings(self._shown)]
            self.show_remarks(remarks or [Remark(all_clear(self._shown), "muted")])

    def _remark_on(self, finding: Finding, y: str) -> Remark:
        choices: list[Choice] = []
        for fix in finding.fixes:
            choices.append((fix.label, partial(self._apply, fix)))
            if isinstance(fix.edit, SetIncluded) and isinstance(fix.edit.rows, Selection):
                show = partial(self._workspace.document.show_cell, fix.edit.rows.runs[0][0], y)
                choices.append((tr("Show the row"), show))
        return Remark(finding.text, "warning" if choices else "muted", choices)

    def _apply(self, fix: Fix) -> None:
        def change_model(project: Project) -> Project:
            return project.with_spec(replace(project.spec, **fix.model_changes))

        if fix.edit:
            self._workspace.document.edit(fix.label, fix.edit, also=change_model)
        else:
            self._workspace.document.change(fix.label, change_model)
