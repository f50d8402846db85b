"""An arrangement as widgets: columns of decks, whose sizes are remembered."""

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from gui import preferences
from gui.layout.arrangements import MODEL, Arrangement, Column
from gui.layout.deck import Deck, Pages
from gui.widgets import GAP, column

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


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


class Boards(QWidget):
    """Shows one arrangement at a time, and keeps the others as they were left."""

    def __init__(self, pages: Pages) -> None:
        super().__init__()
        self._pages = pages
        self._built: dict[Arrangement, Splitter] = {}
        self._layout = column()
        self.setLayout(self._layout)

    def sizeHint(self) -> QSize:
        """It takes what the bars leave. A scroll area would grant it whatever it asked for."""
        return self.minimumSizeHint()

    def turn_to(self, wanted: Arrangement) -> None:
        if wanted not in self._built:
            self._built[wanted] = _board(wanted, self._pages)
            self._layout.addWidget(self._built[wanted])
        for arrangement, board in self._built.items():
            if arrangement != wanted:
                board.hide()
        self._built[wanted].show()


def _board(arrangement: Arrangement, pages: Pages) -> Splitter:
    outer, inner = (_DOWN, _ACROSS) if arrangement.is_in_rows else (_ACROSS, _DOWN)
    stacks = {
        _stack(f"{arrangement.name}-{at}", one, inner, pages): one.share
        for at, one in enumerate(arrangement.columns)
    }
    return Splitter(arrangement.name, outer, stacks)


def _stack(name: str, stack: Column, direction: Qt.Orientation, pages: Pages) -> QWidget:
    decks: list[QWidget] = [Deck(pages, keys) for keys in stack.decks]
    if len(decks) == 1:
        return decks[0]
    if MODEL not in stack.decks:
        return Splitter(name, direction, dict.fromkeys(decks, 1))
    if len(decks) > 2:
        decks = [Splitter(name, direction, dict.fromkeys(decks[:-1], 1)), decks[-1]]
    holder = QWidget()
    holder.setLayout(layout := column(*decks, spacing=GAP))
    layout.setStretch(0, 1)
    return holder
