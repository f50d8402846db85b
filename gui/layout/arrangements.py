"""Which pages each layout shows, and where. A small window folds decks together."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.plots.registry import kinds_at

_SHORT, _TALL, _NARROW, _WIDE = 33, 52, 54, 104  # lines of text

DeckKeys = tuple[str, ...]
"""The keys of the pages that share a card, as tabs."""


@dataclass(frozen=True)
class Column:
    share: int  # of the width
    decks: tuple[DeckKeys, ...]  # from the top down


@dataclass(frozen=True)
class Arrangement:
    name: str
    columns: tuple[Column, ...]
    is_in_rows: bool = False  # If so, it is turned on its side: each column is a row.

    def __contains__(self, key: str) -> bool:
        return any(key in deck for column in self.columns for deck in column.decks)


MODEL: DeckKeys = ("model",)
"""The one deck that is no taller than its contents."""


def train(width: float, height: float) -> Arrangement:
    """For a window of this size, in lines of text."""
    work = ("data", "results", "step", "runs", "notes")
    fit = ("fit", "diagnostics")
    costs, landscapes = (*kinds_at("cost"), *kinds_at("tuning")), kinds_at("landscape")
    side: tuple[DeckKeys, ...] = (work, MODEL)
    if height < _SHORT:
        side = (("data", *MODEL, *work[1:]),)
    if width < _NARROW:
        plots = ("fit", *costs, *landscapes, "diagnostics")
        return Arrangement("train-narrow", (Column(42, side), Column(58, (plots,))))
    if height < _SHORT:
        columns = (Column(34, side), Column(40, (fit,)), Column(26, (costs + landscapes,)))
        return Arrangement("train-short", columns)
    name, left = ("train-wide", 21) if width > _WIDE else ("train", 27)
    columns = (Column(left, side), Column(72 - left, (fit,)), Column(28, (costs, landscapes)))
    return Arrangement(name, columns)


def analyse(height: float) -> Arrangement:
    plots = ("fit", "diagnostics", *kinds_at("tuning"))
    tables = ("statistics", "models", "predict", "notes")
    if height > _TALL:
        columns = (Column(48, (plots, ("data",), MODEL)), Column(52, (("answer", *tables),)))
        return Arrangement("analyse-tall", columns)
    results = Column(52, (("answer", tables[0], *plots, *tables[1:]),))
    if height < _SHORT:
        return Arrangement("analyse-short", (Column(48, (("data", *MODEL),)), results))
    return Arrangement("analyse", (Column(48, (("data",), MODEL)), results))


def diagnostics(width: float, height: float) -> Arrangement:
    """For a page of this size, in lines of text: in two rows, in one, or as tabs."""
    first, *others = kinds = kinds_at("diagnostics")
    if width > 28 and height > max(24, 0.6 * width):
        rows = (Column(1, ((first,),)), Column(1, tuple((kind,) for kind in others)))
        return Arrangement("diagnostics", rows, is_in_rows=True)
    if width > 40:
        return side_by_side(kinds)
    return Arrangement("diagnostics-tabs", (Column(1, (kinds,)),))


def side_by_side(kinds: Iterable[str]) -> Arrangement:
    """Pages alone: up to three in a row, and more in two rows."""
    decks = [(kind,) for kind in kinds]
    across = len(decks) if len(decks) <= 3 else (len(decks) + 1) // 2
    stacks = (tuple(decks[first::across]) for first in range(across))
    columns = tuple(Column(8 if stack[0] == ("fit",) else 5, stack) for stack in stacks)
    return Arrangement("plots-" + "-".join(kind for (kind,) in decks), columns)
