"""The order in which Tab visits the controls. Qt's own is the order in which they were built."""

from itertools import pairwise

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from gui.layout.deck import Deck

_SAME_LINE = 10  # pixels between the middles of two controls


def _in_reading_order(area: QWidget, parts: list[QWidget]) -> list[QWidget]:
    """Line by line, from the left."""

    def middle(part: QWidget) -> QPoint:
        return part.mapTo(area, part.rect().center())

    lines: list[list[QWidget]] = []
    for part in sorted(parts, key=lambda part: middle(part).y()):
        if not lines or middle(part).y() - middle(lines[-1][0]).y() > _SAME_LINE:
            lines.append([])
        lines[-1].append(part)
    return [part for line in lines for part in sorted(line, key=lambda part: middle(part).x())]


def decks_in(boards: QWidget) -> list[Deck]:
    """Those on show, column by column."""
    decks = [deck for deck in boards.findChildren(Deck) if deck.isVisible()]
    return sorted(decks, key=lambda deck: deck.mapTo(boards, QPoint()).toTuple())


def set_tab_order(area: QWidget, panels: list[QWidget]) -> None:
    """One panel after another. A control in a panel within a panel goes with the inner one."""
    stops: list[QWidget] = []
    for panel in panels:
        own = [part for part in panel.findChildren(QWidget) if _takes_tab(part)]
        stops = [stop for stop in stops if stop not in own] + _in_reading_order(area, own)
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def _takes_tab(part: QWidget) -> bool:
    wants_it = part.hasFocus() or bool(part.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return wants_it and part.isVisible() and part.focusProxy() is None
