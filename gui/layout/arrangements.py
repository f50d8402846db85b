"""Which pages each layout shows, and where. A small window folds decks together."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.plots.registry import kinds_at

DeckKeys = tuple[str, ...]
"""The keys of the pages that share a card, as tabs."""


@dataclass(frozen=True)
class Column:
    share: int  # of the width
    decks: tuple[DeckKeys, ...]  # from the top down

    def as_one_deck(self) -> "Column":
        return Column(self.share, (tuple(key for deck in self.decks for key in deck),))


@dataclass(frozen=True)
class Arrangement:
    name: str
    columns: tuple[Column, ...]
    is_in_rows: bool = False  # If so, it is turned on its side: each column is a row.

    def __contains__(self, key: str) -> bool:
        return any(key in deck for column in self.columns for deck in column.decks)


MODEL: DeckKeys = ("model",)
"""The one deck that is no taller than its contents."""


def train(*, is_short: bool = False, is_narrow: bool = False) -> Arrangement:
    work = ("data", "results", "step", "runs", "notes")
    fit = ("fit", "diagnostics")
    costs = (*kinds_at("cost"), *kinds_at("tuning"))
    left = Column(26, (work, MODEL))
    right = Column(28, (costs, tuple(kinds_at("landscape"))))
    if is_short:
        left = Column(36, ((work[0], *MODEL, *work[1:]),))
        right = Column(32, right.as_one_deck().decks)
    if is_narrow:
        plots = Column(50, ((fit[0], *right.as_one_deck().decks[0], *fit[1:]),))
        return Arrangement("train-narrow", (Column(36, left.decks), plots))
    return Arrangement("train-short" if is_short else "train", (left, Column(46, (fit,)), right))


def analyse(*, is_short: bool = False) -> Arrangement:
    columns = (
        Column(48, (("data",), MODEL)),
        Column(
            52,
            (
                ("fit", "diagnostics", *kinds_at("tuning")),
                ("statistics", "models", "predict", "notes"),
            ),
        ),
    )
    if is_short:
        return Arrangement("analyse-short", tuple(column.as_one_deck() for column in columns))
    return Arrangement("analyse", columns)


def diagnostics(width: float, height: float) -> Arrangement:
    """For a page of this size, in lines of text: in two rows, in one, or as tabs."""
    first, *others = kinds = kinds_at("diagnostics")
    if width > 28 and height > max(24, 0.6 * width):
        rows = (Column(1, ((first,),)), Column(1, tuple((kind,) for kind in others)))
        return Arrangement("diagnostics", rows, is_in_rows=True)
    if width > 40:
        return side_by_side(kinds)
    return Arrangement("diagnostics-tabs", (Column(1, (kinds,)),))


_SHARES = {"fit": 4, "data": 2, "model": 2}


def side_by_side(kinds: Iterable[str]) -> Arrangement:
    """Pages alone: up to three in a row, and more in two rows."""
    decks = [(kind,) for kind in kinds]
    across = len(decks) if len(decks) <= 3 else (len(decks) + 1) // 2
    stacks = (tuple(decks[first::across]) for first in range(across))
    columns = tuple(Column(_SHARES.get(stack[0][0], 3), stack) for stack in stacks)
    return Arrangement("plots-" + "-".join(kind for (kind,) in decks), columns)
