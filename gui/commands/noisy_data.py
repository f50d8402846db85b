"""Making up a table, and making it again with other choices."""

from dataclasses import replace
from functools import partial
from typing import Any

from core.i18n import tr
from core.noisy_data import NoisyData
from core.project import Display, Project
from core.project.origin import Origin
from core.table.table import Table
from gui.commands.files import FileCommands
from gui.state.workspace import Workspace


class NoisyDataCommands:
    def __init__(self, workspace: Workspace, files: FileCommands) -> None:
        self._workspace, self._files = workspace, files
        self._coming: NoisyData | None = None
        workspace.document.loaded.connect(partial(workspace.jobs.drop, "noisy data"))

    @property
    def choices(self) -> NoisyData | None:
        """Those of the table that is on its way, or else of the one on show."""
        is_coming = "noisy data" in self._workspace.jobs
        return self._coming if is_coming else self._workspace.origin.made_up

    def start(self) -> None:
        choices = NoisyData()
        display = Display(layout=self._workspace.display.layout, edit_points=True)
        project = Project(choices.table(), display=display, title=tr("Noisy data"))
        self._files.saving.if_work_is_safe(
            partial(self._files.show, project, Origin(made_up=choices))
        )

    def change(self, **changes: Any) -> None:
        """The model stays, so that one can watch it follow the data."""
        if self.choices and (wanted := replace(self.choices, **changes)) != self.choices:
            self._files.if_edits_may_go(partial(self._make, wanted))

    def _make(self, choices: NoisyData) -> None:
        workspace, self._coming = self._workspace, choices
        let_go = workspace.document.table

        def show(table: Table) -> None:
            if workspace.document.table is let_go:  # An edit made meanwhile is the later wish.
                workspace.replace_table(table, Origin(workspace.origin.own_file, made_up=choices))

        workspace.jobs.start("noisy data", lambda _: choices.table(), show, awaited=True)
