"""The list of runs."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from core import formatting
from core.descent.run import Run
from core.descent.verdict import judge
from core.i18n import tr
from core.snapshot import run_colour, standing_text
from gui import theme
from gui.layout.flow import Flow
from gui.state.workspace import Workspace
from gui.widgets import column, fitted, label, menu_button, set_role, silenced, tip, tool_button

_NAME, _PINNED = range(2)
_SWATCH = QSize(5, 28)
_LINE_BREAK = "\u2028"  # what Qt turns a newline into, for painting
_Check = Qt.CheckState


class _Entry(QStyledItemDelegate):
    """Shortens each line without cutting a number, and edits only the first, which is the name."""

    def __init__(self, view: QTreeWidget) -> None:
        super().__init__(view)
        self._view = view

    def initStyleOption(self, option: Any, index: Any) -> None:
        super().initStyleOption(option, index)
        room = self._view.columnWidth(_NAME) - _SWATCH.width() - 16
        lines = option.text.split(_LINE_BREAK)
        option.text = _LINE_BREAK.join(fitted(line, option.fontMetrics, room) for line in lines)

    def createEditor(self, parent: QWidget, option: Any, index: Any) -> Any:
        return QLineEdit(parent) if index.column() == _NAME else None

    def setEditorData(self, editor: Any, index: Any) -> None:
        editor.setText(index.data().splitlines()[0])


def _swatch(run: Run) -> QIcon:
    pixmap = QPixmap(_SWATCH)
    pixmap.fill(theme.colour(run_colour(run)))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


class RunsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._trainer = workspace, workspace.trainer
        self._listed: list[Run] = []
        self._states: list[object] = []
        self.list = self._make_list()
        self.hint = label(
            tr("Each run is listed here. Pin runs to compare them on the plots."),
            "muted",
            wrap=True,
        )
        self.compare_button = menu_button(tr("Compare") + " ▾", self._list_comparisons)
        self.restore_button = tool_button(
            tr("Use its settings"),
            lambda: workspace.analysis.use_settings(self._selected()[0].settings),
        )
        for button in (self.compare_button, self.restore_button):
            set_role(button, "framed")
        self.rename_button = tool_button(
            tr("Rename"), lambda: self.list.editItem(self.list.selectedItems()[0]), "rename"
        )
        self.delete_button = tool_button(tr("Delete"), self._delete, "delete")
        buttons = (self.compare_button, self.restore_button, self.rename_button, self.delete_button)
        self.setLayout(column(self.hint, self.list, Flow(*buttons, gap=4), margin=8, spacing=6))
        self.setFocusProxy(self.list)
        workspace.changed.connect(self._refresh)
        theme.signals.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):  # The Mac's key is the latter.
            self._delete()
        else:
            super().keyPressEvent(event)

    def _make_list(self) -> QTreeWidget:
        view = QTreeWidget()
        view.setObjectName("runs_list")
        view.setAccessibleName(tr("Runs"))
        view.setHeaderLabels([tr("Run"), tr("Pin")])
        view.headerItem().setToolTip(_PINNED, tip(tr("A pinned run stays on the plots.")))
        view.setRootIsDecorated(False)
        view.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        view.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        view.setItemDelegate(_Entry(view))
        view.setIconSize(_SWATCH)
        view.setMinimumHeight(3 * self.fontMetrics().height())
        header = view.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(10)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(_PINNED, header.sectionSizeHint(_PINNED) + 4)
        view.itemChanged.connect(self._take_change)
        view.itemSelectionChanged.connect(self._show_selected)
        return view

    def _list_comparisons(self, menu: QMenu) -> None:
        menu.addAction(tr("Compare learning rates"), partial(self._trainer.compare, "rates"))
        menu.addAction(tr("Compare batch sizes"), partial(self._trainer.compare, "batches"))
        menu.addAction(tr("Compare optimisers"), partial(self._trainer.compare, "optimizers"))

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
        self._show_buttons()

    def _take_change(self, item: QTreeWidgetItem, at: int) -> None:
        place = self.list.indexOfTopLevelItem(item)
        run = self._listed[place]
        self._states[place] = None
        if at == _PINNED:
            self._trainer.update_run(run, pinned=item.checkState(at) == _Check.Checked)
        else:
            name = item.text(_NAME).strip()
            self._trainer.update_run(run, name="" if name == run.settings.describe() else name)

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
                if (state := self._state_of(run)) != self._states[at]:
                    self._states[at] = state
                    self._describe(self.list.topLevelItem(at), run)
            if shown is None:
                self.list.clearSelection()
            elif shown not in self._selected():
                self.list.setCurrentIndex(self.list.model().index(runs.index(shown), _NAME))
        self.hint.setVisible(not runs)
        self._show_buttons()

    def _state_of(self, run: Run) -> object:
        """All that its entry depends on; judging every run at every change would be slow."""
        standing = run.standing(self._workspace.analysis.problem)
        progress = run.position.epoch, self._is_training(run)
        return run.label, run.pinned, progress, standing, theme.colours["ink"]

    def _is_training(self, run: Run) -> bool:
        return run is self._trainer.shown and self._trainer.is_running

    def _show_buttons(self) -> None:
        count = len(self.list.selectedItems())
        self.compare_button.setEnabled(self._workspace.analysis.plan is not None)
        self.rename_button.setVisible(count == 1)
        self.restore_button.setVisible(count == 1)
        self.delete_button.setVisible(count > 0)

    def _outcome(self, run: Run) -> str:
        if self._is_training(run):
            return tr("Training…")
        verdict = judge(run)
        if verdict.converged_at is not None:
            return tr("Converged at epoch {epoch}", epoch=f"{verdict.converged_at:,}")
        if verdict.outcome == "diverged":
            return verdict.title
        cost = formatting.number(run.trace.costs[-1], 3)
        return tr("{outcome}, J = {cost}", outcome=verdict.title, cost=cost)

    def _describe(self, item: Any, run: Run) -> None:
        lines = [run.label, self._outcome(run)]
        if run.name:
            lines.append(run.settings.describe())
        if standing := standing_text(run.standing(self._workspace.analysis.problem)):
            lines.append(tr("Not comparable: {standing}", standing=standing))
        progress = tr(
            "J = {cost} after {done}",
            cost=formatting.number(run.trace.costs[-1], 6),
            done=formatting.epochs(run.position.epoch),
        )
        item.setText(_NAME, "\n".join(lines))
        item.setToolTip(_NAME, tip("\n".join([*lines, progress])))
        item.setSizeHint(
            _NAME, QSize(0, round(len(lines) * self.fontMetrics().height() * 1.1) + 10)
        )
        item.setForeground(_NAME, theme.colour("muted" if standing else "ink"))
        item.setIcon(_NAME, _swatch(run))
        item.setCheckState(_PINNED, _Check.Checked if run.pinned else _Check.Unchecked)
