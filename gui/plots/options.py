"""A plot's options in its title row. Those that are rare, or have no room, fold into one menu."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from core import formatting
from core.i18n import tr
from core.plots.plot import BY_HAND, Choice, Option, Plot, Switch
from gui.state.workspace import Workspace
from gui.widgets import describe, literal, tip, tool_button

_GAP = 2


class OptionsBar(QWidget):
    def __init__(self, plot: Plot, workspace: Workspace) -> None:
        super().__init__()
        self._plot, self._workspace = plot, workspace
        self._options: dict[str, Option] = {}
        self._buttons: dict[str, QToolButton] = {}
        self.more_button = tool_button(tr("More"), None, "more")
        self.more_button.setParent(self)
        self.more_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.more_button.setMenu(QMenu(self, toolTipsVisible=True))
        self.more_button.hide()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        least = self.more_button.sizeHint()
        return QSize(least.width() + _GAP if self._options else 0, least.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold()

    def _refresh(self) -> None:
        snapshot = self._workspace.snapshot()
        options = {one.name: one for one in self._plot.options(snapshot)} if snapshot else {}
        has_changed = list(options.values()) != list(self._options.values())
        self._options = options
        for name, option in options.items():
            if name not in self._buttons:
                self._buttons[name] = self._new_button(option)
            action = self._buttons[name].defaultAction()
            action.setText(literal(option.title))
            if isinstance(option, Switch):
                action.setChecked(self._is_on(option))
        if has_changed:
            self.updateGeometry()
            self._fold()

    def _new_button(self, option: Option) -> QToolButton:
        button = QToolButton(self)
        if isinstance(option, Switch):
            action = QAction(self, checkable=True)
            action.triggered.connect(partial(self._switch, option))
            button.setObjectName(f"{option.name}_toggle")
            button.setProperty("role", "switch")
        else:
            menu = QMenu(self)
            menu.aboutToShow.connect(partial(self._fill, menu, option.name))
            action = menu.menuAction()
            button.setObjectName(f"{option.name}_chooser")
            button.setProperty("role", "chooser")
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        action.setToolTip(tip(option.teaching))
        button.setDefaultAction(action)
        describe(button, option.title, option.teaching)
        return button

    def _is_on(self, switch: Switch) -> bool:
        if switch.name == BY_HAND:
            return self._workspace.start.by_hand
        return any(getattr(self._workspace.display, name) for name in (switch.name, *switch.also))

    def _switch(self, switch: Switch, *_: object) -> None:
        is_on = self._buttons[switch.name].defaultAction().isChecked()
        if switch.name == BY_HAND:
            self._workspace.start.set_by_hand(is_on)
        else:
            self._workspace.set_display(**dict.fromkeys((switch.name, *switch.also), is_on))

    def _fill(self, menu: QMenu, name: str) -> None:
        menu.clear()
        choice = self._options.get(name)
        for text, is_chosen, changes in choice.alternatives if isinstance(choice, Choice) else ():
            action = menu.addAction(
                literal(formatting.shortened(text)), partial(self._workspace.set_display, **changes)
            )
            action.setCheckable(True)
            action.setChecked(is_chosen)

    def _fold(self) -> None:
        def buttons(names: list[str]) -> list[QToolButton]:
            more = [self.more_button] if len(names) < len(self._options) else []
            return [*(self._buttons[name] for name in names), *more]

        def length(row: list[QToolButton]) -> int:
            return sum(button.sizeHint().width() + _GAP for button in row)

        names = [name for name, option in self._options.items() if not option.is_rare]
        while names and length(buttons(names)) > self.width():
            names.pop()
        shown = buttons(names)
        for button in (*self._buttons.values(), self.more_button):
            button.setVisible(button in shown)
        left = self.width() - length(shown)
        for button in shown:
            button.setGeometry(left, 0, button.sizeHint().width(), self.height())
            left += button.width() + _GAP
        menu = self.more_button.menu()
        for action in menu.actions():  # PySide's clear() would delete the buttons' actions too.
            menu.removeAction(action)
        menu.addActions(
            [self._buttons[name].defaultAction() for name in self._options if name not in names]
        )
