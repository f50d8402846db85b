"""What the window, the export dialog and the command line need to know about a kind of plot."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from core.plots.scene import Scene, Viewport
from core.snapshot import Snapshot

Place = Literal["fit", "answer", "cost", "landscape", "tuning", "diagnostics"]
BY_HAND = "hand"  # the one switch that is not a field of `Display`


@dataclass(frozen=True)
class Switch:
    name: str  # the field of `Display` that it turns on and off
    title: str
    teaching: str
    is_rare: bool = False  # If so, it stays in the menu even where the title row has room.
    also: tuple[str, ...] = ()  # further fields that go with it


class Alternative(NamedTuple):
    text: str
    is_chosen: bool
    changes: dict[str, Any]  # to `Display`


@dataclass(frozen=True)
class Choice:
    name: str
    title: str
    teaching: str
    alternatives: list[Alternative]
    is_rare: bool = False


Option = Switch | Choice


@dataclass(frozen=True)
class Plot:
    title: Callable[[], str]
    scene: Callable[[Snapshot, Viewport], Scene]  # raises UserError if there is nothing to draw
    place: Place  # Plots of one place share a part of the window.
    applies: Callable[[Snapshot], bool] = lambda _: True  # whether to offer it; always quick
    options: Callable[[Snapshot], list[Option]] = lambda _: []  # those that apply, likeliest first
    # What its axes stand for, besides the model. A zoom is dropped when this changes.
    axes: Callable[[Snapshot], object] = lambda _: None

    @property
    def needs_diagnostics(self) -> bool:
        return self.place == "diagnostics"
