"""The list of runs."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from core import formatting
from core.descent.run import Run
from core.descent.verdict import Verdict, judge
from core.i18n import tr
from core.snapshot import run_colour, standing_text
from gui import theme
from gui.state.workspace import Workspace
from gui.widgets import column, label, push_button, row, silenced, tip

_NAME, _PINNED, _VISIBLE = range(3)
_Check = Qt.CheckState


def _outcome(verdict: Verdict) -> str:
    if verdict.converged_at is not None:
        return tr("Converged at epoch {epoch}", epoch=f"{verdict.converged_at:,}")
    if verdict.epochs_to_go and verdict.epochs_to_go < 1e9:
        return tr("Not converged: {count} to go", count=formatting.number(verdict.epochs_to_go))
    return verdict.title


class _NameEditor(QStyledItemDelegate):
    """Edits only the first line of a run's entry, which is its name."""

    def createEditor(self, parent: QWidget, option: Any, index: Any) -> Any:
        return QLineEdit(parent) if index.column() == _NAME else None

    def setEditorData(self, editor: Any, index: Any) -> None:
        editor.setText(index.data().splitlines()[0])


class RunsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._trainer = workspace, workspace.trainer
        self._listed: list[Run] = []
        self._states: list[object] = []
        self.list = QTreeWidget()
        self.list.setAccessibleName(tr("Runs"))
        self.list.setHeaderLabels([tr("Run"), tr("Pin"), tr("Show")])
        self.list.setRootIsDecorated(False)
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.setItemDelegate(_NameEditor(self.list))
        self.list.setIconSize(QSize(6, 30))
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(10)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        for at in (_PINNED, _VISIBLE):
            header.resizeSection(at, header.sectionSizeHint(at) + 4)
        self.list.itemChanged.connect(self._take_change)
        self.list.itemSelectionChanged.connect(self._show_selected)

        self.hint = label(
            tr("Each run is listed here. Pin runs to compare them on the plots."),
            "muted",
            wrap=True,
        )
        self.compare_button = push_button(tr("Compare learning rates"), self._trainer.compare_rates)
        self.rename_button = push_button(
            tr("Rename"), lambda: self.list.editItem(self.list.selectedItems()[0])
        )
        self.restore_button = push_button(
            tr("Use its settings"),
            lambda: workspace.analysis.use_settings(self._selected()[0].settings),
        )
        self.delete_button = push_button(tr("Delete"), self._delete)
        buttons = row(self.rename_button, self.restore_button, self.delete_button)
        self.setLayout(
            column(self.compare_button, self.hint, self.list, buttons, margin=8, spacing=6)
        )
        workspace.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self._delete()
        else:
            super().keyPressEvent(event)

    def _selected(self) -> list[Run]:
        return [
            self._listed[self.list.indexOfTopLevelItem(item)] for item in self.list.selectedItems()
        ]

    def _delete(self) -> None:
        if selected := self._selected():
            self._workspace.delete_runs(selected)

    def _show_selected(self) -> None:
        if len(selected := self._selected()) == 1:
            self._trainer.show(selected[0])
        self._enable_buttons()

    def _take_change(self, item: QTreeWidgetItem, at: int) -> None:
        place = self.list.indexOfTopLevelItem(item)
        run, is_ticked = self._listed[place], item.checkState(at) == _Check.Checked
        self._states[place] = None
        name = item.text(_NAME).strip()
        changes: tuple[dict[str, Any], ...] = (
            {"name": "" if name == run.settings.describe() else name},
            {"pinned": is_ticked},
            {"pinned": is_ticked},
        )
        self._trainer.update_run(run, **changes[at])

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        runs, shown = self._trainer.runs, self._trainer.shown
        with silenced(self.list):
            if runs[: len(self._listed)] != self._listed:
                self.list.clear()
                self._states = []
            self._listed = runs[:]
            for at, run in enumerate(runs):
                if at == len(self._states):
                    self.list.addTopLevelItem(item := QTreeWidgetItem())
                    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                    self._states.append(None)
                is_training = run is shown and self._trainer.is_running
                state = (
                    run.label,
                    run.pinned,
                    run.position.epoch,
                    run is shown,
                    is_training,
                    self._workspace.is_current(run),
                )
                if state != self._states[at]:
                    self._states[at] = state
                    self._describe(self.list.topLevelItem(at), run, is_training)
            if shown is None:
                self.list.clearSelection()
            elif shown not in self._selected():
                self.list.setCurrentIndex(self.list.model().index(runs.index(shown), _NAME))
        self.hint.setVisible(not any(run.pinned for run in runs))
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        count = len(self.list.selectedItems())
        self.compare_button.setEnabled(self._workspace.analysis.plan is not None)
        self.rename_button.setEnabled(count == 1)
        self.restore_button.setEnabled(count == 1)
        self.delete_button.setEnabled(count > 0)

    def _describe(self, item: Any, run: Run, is_training: bool) -> None:
        lines = [run.label, *[run.settings.describe()] * bool(run.name)]
        if is_training:
            lines += [tr("Training…"), ""]
        else:
            verdict = judge(run)
            cost = tr(
                "J = {cost} after {done}",
                cost=formatting.number(run.trace.costs[-1]),
                done=formatting.epochs(run.position.epoch),
            )
            lines += [_outcome(verdict), cost]
        is_current = self._workspace.is_current(run)
        lines += [
            tr(
                "Not comparable: {standing}",
                standing=standing_text(run.standing(self._workspace.analysis.problem)),
            )
        ] * (not is_current)
        item.setText(_NAME, "\n".join(lines))
        item.setToolTip(_NAME, tip("\n".join(lines)))
        item.setSizeHint(
            _NAME, QSize(0, round(len(lines) * self.fontMetrics().height() * 1.15) + 8)
        )
        item.setForeground(_NAME, theme.colour("ink" if is_current else "muted"))
        swatch = QPixmap(6, 30)
        swatch.fill(theme.colour(run_colour(run) if run.pinned else "border"))
        (icon := QIcon(swatch)).addPixmap(swatch, QIcon.Mode.Selected)  # or Qt would tint it
        item.setIcon(_NAME, icon)
        item.setCheckState(_PINNED, _Check.Checked if run.pinned else _Check.Unchecked)
        is_drawn = run.pinned or run is self._trainer.shown
        item.setCheckState(_VISIBLE, _Check.Checked if is_drawn else _Check.Unchecked)
