"""Making up a table, and making it again with other choices."""

from dataclasses import replace
from functools import partial
from typing import Any

from core.i18n import tr
from core.noisy_data import NoisyData
from core.project import Display, Project
from core.reloading.steps import reloaded
from gui.commands.files import FileCommands
from gui.state.workspace import Workspace


class NoisyDataCommands:
    def __init__(self, workspace: Workspace, files: FileCommands) -> None:
        self._workspace, self._files = workspace, files
        self._coming: NoisyData | None = None
        workspace.document.caught_up.connect(self._forget)
        workspace.document.loaded.connect(self._forget)

    @property
    def choices(self) -> NoisyData | None:
        """Those of the table that is on its way, or else of the one on show."""
        return self._coming or self._workspace.document.project.made_up

    def start(self) -> None:
        choices = NoisyData()
        display = Display(layout=self._workspace.display.layout, edit_points=True)
        project = Project(choices.table(), display=display, title=tr("Noisy data"), made_up=choices)
        self._files.saving.if_work_is_safe(partial(self._files.show, project, is_exploring=True))

    def change(self, **changes: Any) -> None:
        """It is a reload, so the model stays and one can watch it follow the data."""
        if not self.choices or (wanted := replace(self.choices, **changes)) == self.choices:
            return
        workspace, self._coming = self._workspace, wanted
        is_only_exploring = False

        def with_choices(project: Project) -> Project:
            nonlocal is_only_exploring
            is_only_exploring = workspace.is_exploring and not workspace.is_modified
            return replace(project, made_up=wanted)

        def done() -> None:
            if is_only_exploring:
                workspace.mark_saved(workspace.stamp())
            if lost := workspace.document.table.origin.not_carried:
                workspace.offer_undo(" ".join(lost), "warning")

        workspace.document.replace_table(
            tr("Noisy data"), lambda table, _: reloaded(table, wanted.table()), done, with_choices
        )

    def _forget(self) -> None:
        self._coming = None
