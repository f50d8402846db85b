"""Turning a table of commands into menus and actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from gui.widgets import tip

Keys = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    key: str
    text: str | Callable[[], str]
    run: Callable[[], object]
    shortcuts: tuple[Keys, ...] = ()
    teaching: str = ""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None


@dataclass(frozen=True)
class Menu:
    title: str
    entries: Sequence["Command | Menu | None"]  # None is a separator
    fill: Callable[[QMenu], None] | None = None  # for entries known only when it opens


class Actions(QObject):
    """Builds the menus, and keeps each action's text, tick and availability up to date."""

    def __init__(self, bar: QMenuBar, menus: Sequence[Menu], before: Callable[[], None]) -> None:
        super().__init__(bar)
        self._before = before
        self._commands: list[Command] = []
        self.by_key: dict[str, QAction] = {}
        for menu in menus:
            self._add_menu(bar, menu)
        self.refresh()

    def refresh(self) -> None:
        for command in self._commands:
            action = self.by_key[command.key]
            if command.enabled:
                action.setEnabled(bool(command.enabled()))
            if callable(command.text):
                action.setText(command.text())
            if command.checked:
                action.setChecked(command.checked())

    def _add_menu(self, parent: QMenuBar | QMenu, menu: Menu) -> None:
        made = parent.addMenu(menu.title)
        made.setToolTipsVisible(True)
        made.aboutToShow.connect(partial(menu.fill, made) if menu.fill else self.refresh)
        for entry in menu.entries:
            if entry is None:
                made.addSeparator()
            elif isinstance(entry, Menu):
                self._add_menu(made, entry)
            else:
                made.addAction(self._action(entry))

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text() if callable(command.text) else command.text, self)
        action.setCheckable(command.checked is not None)
        sequences = [
            sequence
            for keys in command.shortcuts
            for sequence in (
                [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
            )
        ]
        action.setShortcuts(
            list({sequence.toString(): sequence for sequence in sequences}.values())
        )
        if command.teaching:
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(tip(f"{command.teaching} ({keys})" if keys else command.teaching))
        action.triggered.connect(partial(self._trigger, command))
        self._commands.append(command)
        self.by_key[command.key] = action
        return action

    def _trigger(self, command: Command, *_: object) -> None:
        self._before()
        command.run()
