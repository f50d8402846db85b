"""The rows of the table as marks, for every plot that shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import formatting
from core.arrays import Floats, Rows
from core.i18n import tr
from core.palette import GROUP_COLOURS
from core.plots import density, geometry
from core.plots.labels import place_labels
from core.plots.scene import Box, Dash, Density, Key, Labels, Mark, Symbol, Viewport
from core.snapshot import Snapshot

MOST_NAMES = 40
Places = tuple[Floats, Floats]

# With the colours, these lengths share no factor, so no two groups look alike, even in grey.
_SYMBOLS: tuple[Symbol, ...] = ("dot", "triangle", "square", "diamond", "wedge", "plus", "cross")
_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dash-dot", "dotted", "long")


@dataclass(frozen=True, eq=False)
class Group:
    """Observations that share a look. A plot without groups has one, with no name."""

    name: str
    level: int
    rows: Rows | slice

    def mark(self, layer: str) -> str:
        return f"{layer}/{self.name}" if self.name else layer

    @property
    def colour(self) -> str:
        return f"group{self.level % GROUP_COLOURS}" if self.name else "point"

    @property
    def symbol(self) -> Symbol:
        return _SYMBOLS[self.level % len(_SYMBOLS)]

    @property
    def dash(self) -> Dash:
        return _DASHES[self.level % len(_DASHES)]


UNGROUPED = (Group("", 0, slice(None)),)


def row_layers() -> dict[str, str]:
    return {
        "rows": tr("Points"),
        "held out": tr("Held-out rows"),
        "batch": tr("Next batch"),
        "selected": tr("Selected rows"),
        "names": tr("Names"),
    }


def point_marks(
    places: Places, box: Box, view: Viewport, groups: Sequence[Group] = UNGROUPED
) -> dict[str, Mark]:
    """Dots while they are few, and otherwise a shade for each small square."""
    x, y = places
    if len(x) > density.MOST_POINTS:
        parts = [(x[group.rows], y[group.rows], group.colour) for group in groups]
        if shades := density.shades(parts, box, view):
            return {group.mark("rows"): shade for group, shade in zip(groups, shades, strict=True)}
    size, opacity = _dot_look(len(x))
    return {
        group.mark("rows"): geometry.markers(
            x[group.rows], y[group.rows], box, group.colour, size, group.symbol, opacity
        )
        for group in groups
    }


def dense_ones(points: dict[str, Mark]) -> dict[str, Mark]:
    """These go under the lines, which they would hide. Dots go over them, to be grabbed."""
    return {name: mark for name, mark in points.items() if isinstance(mark, Density)}


def _dot_look(count: int) -> tuple[float, float]:
    if count <= 40:
        return 9.0, 1.0
    return (6.5, 0.75) if count <= 400 else (4.5, 0.6)


def held_out_marks(
    snapshot: Snapshot, places: Places | None, box: Box
) -> tuple[dict[str, Mark], list[Key]]:
    if places is None:
        return {}, []
    size, _ = _dot_look(len(snapshot.problem.data.y))
    some = geometry.some_of(len(places[0]))
    hollow = geometry.markers(places[0][some], places[1][some], box, "point", size, hollow=True)
    return {"held out": hollow}, [Key(("held out",), tr("Held-out rows"))]


def batch_marks(snapshot: Snapshot, places: Places, box: Box) -> tuple[dict[str, Mark], list[Key]]:
    """A halo on each row behind the next update."""
    track, count = snapshot.current, len(places[0])
    # Finding a batch means running its epoch again, which a large table cannot do every frame.
    is_quick = count <= min(20_000, 200 * (snapshot.settings_shown.batch_size or count))
    is_stepping = track is None or track.batch > 0 or track.epoch == 0
    if not (is_quick or is_stepping) or (rows := snapshot.next_batch) is None:
        return {}, []
    rows, size = rows[geometry.some_of(len(rows))], 2.2 * _dot_look(count)[0]
    halos = geometry.markers(places[0][rows], places[1][rows], box, "selected", size, opacity=0.55)
    return {"batch": halos}, [Key(("batch",), tr("Next batch"))]


def selection_marks(
    snapshot: Snapshot, places: Places, held_out: Places | None, box: Box, view: Viewport
) -> dict[str, Mark]:
    problem, selection = snapshot.problem, snapshot.selection
    sets = [(problem.data, places)]
    if problem.validation and held_out:
        sets.append((problem.validation.data, held_out))
    chosen = [data.observations(selection) for data, _ in sets]
    if sum(map(len, chosen)) in (0, sum(len(data.y) for data, _ in sets)):
        return {}  # Marking every row would only hide the data.
    picked = [(np.asarray(which), at) for which, (_, at) in zip(chosen, sets, strict=True) if which]
    x, y = (np.concatenate([at[axis][which] for which, at in picked]) for axis in (0, 1))
    if len(x) > density.MOST_POINTS and (shades := density.shades([(x, y, "selected")], box, view)):
        return {"selected": shades[0]}
    return {"selected": geometry.markers(x, y, box, "selected", 14, hollow=True)}


def row_names(
    snapshot: Snapshot,
    places: Places,
    box: Box,
    view: Viewport,
    avoid: Sequence[Mark] = (),
    named: list[int] | None = None,
) -> Labels:
    """The names of the observations in `named`, or else of all, if they are few and have names."""
    table = snapshot.problem.table
    data = snapshot.problem.data
    spec = snapshot.problem.spec
    if named is not None:
        texts = [table.describe_row(data.row_of(at)) for at in named]
    elif len(data.y) <= MOST_NAMES and any(
        c.is_text and c.name not in spec.x for c in table.columns
    ):
        named = list(range(len(data.y)))
        texts = [table.row_name(data.row_of(at)) for at in named]
    else:
        return Labels([])
    texts = [formatting.shortened(text, 20) for text in texts]
    return place_labels(texts, places[0][named], places[1][named], box, view, avoid)
