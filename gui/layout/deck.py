"""A card that shows one of several pages, with a tab for each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.layout.tabs import Tabs
from gui.widgets import Card, column, row


@dataclass(frozen=True)
class Page:
    title: str
    build: Callable[[], QWidget]
    applies: Callable[[], object] = lambda: True


class _Headed(QWidget):
    """A panel under its tabs. One that has a title row of its own takes them with `set_heading`."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self.panel, self.tabs = panel, Tabs()
        if hasattr(panel, "set_heading"):
            panel.set_heading(self.tabs)
            self.setLayout(column(panel))
        else:
            head = row(self.tabs, None)
            head.setContentsMargins(5, 3, 3, 0)
            self.setLayout(layout := column(head, panel, spacing=0))
            layout.setStretch(1, 1)


class Pages:
    """Every page of the window. Each is built when first needed, and moves between the decks."""

    def __init__(self, owner: QWidget, raised: list[str]) -> None:
        self._owner = owner
        self.offered: dict[str, Page] = {}
        self._built: dict[str, _Headed] = {}
        self.raised = raised  # the latest first; a deck shows its own that comes first here

    def __getitem__(self, key: str) -> Any:
        return self.headed(key).panel

    def headed(self, key: str, parent: QWidget | None = None) -> _Headed:
        if key not in self._built:
            made = self._built[key] = _Headed(self.offered[key].build())
            made.setParent(parent or self._owner)
            made.hide()
            made.tabs.chosen.connect(self.bring_up)
        return self._built[key]

    def applicable(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if self.offered[key].applies()]

    def key_of(self, widget: QWidget) -> str | None:
        """The innermost page that holds `widget`."""
        holder: QWidget | None = widget
        while holder and not isinstance(holder, _Headed):
            holder = holder.parentWidget()
        return next((key for key, page in self._built.items() if page is holder), None)

    def bring_up(self, key: str) -> None:
        self.raised[:] = [key, *(other for other in self.raised if other != key)]
        self.refresh()

    def refresh(self) -> None:
        for deck in self._owner.findChildren(Deck):
            deck.refresh()


class Deck(Card):
    def __init__(self, pages: Pages, keys: Sequence[str]) -> None:
        super().__init__()
        self._pages, self.keys = pages, keys
        self._shown: _Headed | None = None
        self._layout = column()
        self.setLayout(self._layout)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        offered = self._pages.offered
        keys = self._pages.applicable(self.keys) or self.keys[:1]
        current = next(key for key in (*self._pages.raised, *keys) if key in keys)
        page = self._pages.headed(current, self)
        page.tabs.show_titles({key: offered[key].title for key in keys}, current)
        if page is not self._shown or page.parent() is not self:
            self._turn_to(page, current)

    def _turn_to(self, page: _Headed, key: str) -> None:
        old, self._shown = self._shown, page
        was_in_the_tabs = False
        if old and old.parent() is self:
            was_in_the_tabs = any(tab.hasFocus() for tab in old.tabs.buttons.values())
            old.hide()
        if self._layout.indexOf(page) < 0:
            self._layout.addWidget(page)
        page.show()
        self.setFocusProxy(page.panel.focusProxy() or page.tabs.buttons[key])
        if was_in_the_tabs:
            page.tabs.buttons[key].setFocus()
