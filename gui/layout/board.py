"""An arrangement as widgets: columns of decks, whose sizes are remembered."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from gui import preferences
from gui.layout.arrangements import MODEL, Arrangement, Column
from gui.layout.deck import Deck, Pages
from gui.widgets import GAP, column


class Splitter(QSplitter):
    """It keeps its parts in proportion, and remembers where its handles were dragged."""

    def __init__(self, name: str, direction: Qt.Orientation, parts: dict[QWidget, int]) -> None:
        super().__init__(direction, childrenCollapsible=False, handleWidth=GAP)
        self._key, self._shares = f"layout/splitters/{name}", list(parts.values())
        for part in parts:
            self.addWidget(part)
        self.restore()
        self.splitterMoved.connect(self._remember)

    def restore(self) -> None:
        if not self.restoreState(preferences.recall(self._key, QByteArray())):
            # Sizes under a part's minimum would be raised to it before they were scaled.
            self.setSizes([10_000 * share // sum(self._shares) for share in self._shares])

    def _remember(self) -> None:
        preferences.remember(self._key, self.saveState())


def board(arrangement: Arrangement, pages: Pages) -> Splitter:
    columns = {
        _stack(f"{arrangement.name}-{at}", one, pages): one.share
        for at, one in enumerate(arrangement.columns)
    }
    return Splitter(arrangement.name, Qt.Orientation.Horizontal, columns)


def _stack(name: str, stack: Column, pages: Pages) -> QWidget:
    decks: list[QWidget] = [Deck(pages, keys) for keys in stack.decks]
    if len(decks) == 1:
        return decks[0]
    if MODEL not in stack.decks:
        return Splitter(name, Qt.Orientation.Vertical, dict.fromkeys(decks, 1))
    holder = QWidget()
    holder.setLayout(layout := column(*decks, spacing=GAP))
    layout.setStretch(0, 1)
    return holder
