"""A page of plots, and where each of them goes on it."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from core.errors import UserError
from core.export.drawing import PIXELS_PER_INCH, POINTS_PER_PIXEL
from core.i18n import tr
from core.plots import geometry
from core.plots.registry import PLOTS
from core.plots.scene import (
    Box,
    Scene,
    Viewport,
)
from core.snapshot import Snapshot, Track


@dataclass(frozen=True)
class Page:
    kinds: tuple[str, ...] = ("fit",)
    width: float = 6.3  # inches
    height: float = 4.2
    dpi: int = 300
    text_points: float = 9.0
    title: str = ""
    x_label: str = ""  # these two replace the first plot's own
    y_label: str = ""
    zooms: dict[str, Box | None] = field(default_factory=dict)


def usual_page(kinds: tuple[str, ...], dpi: int = 300) -> Page:
    return Page(kinds, height=4.2 if len(kinds) == 1 else 2.9 * len(_grid(len(kinds))), dpi=dpi)


@dataclass(frozen=True)
class PlacedPage:
    plots: list[tuple[Scene, Viewport, Any]]  # each with its share of the page
    tracks: list[Track]  # the runs in the key at the foot
    labels: list[str]
    across: int  # the key's columns


def lay_out(snapshot: Snapshot, page: Page, views: dict[str, Viewport]) -> PlacedPage:
    """`views` carries what one frame can reuse from the last."""
    text_size = page.text_points / POINTS_PER_PIXEL
    has_runs = any(not PLOTS[kind].needs_diagnostics for kind in page.kinds)
    tracks = snapshot.compared if has_runs else []
    labels = [
        geometry.fitted(track.label, page.width * PIXELS_PER_INCH * 0.8, text_size)
        for track in tracks
    ]
    widest = max((geometry.text_width(label, text_size) for label in labels), default=0)
    across = max(1, int(page.width * PIXELS_PER_INCH / (widest + 3.5 * text_size)))
    cells = _cells(page, text_size, footer=math.ceil(len(tracks) / across) * 1.5 * text_size)
    placed = [_place(snapshot, page, kind, cell, views) for kind, cell in cells]
    return PlacedPage(placed, tracks, labels, across)


def _grid(count: int) -> list[int]:
    """How many plots go in each row, with an odd one out at the top."""
    return [1] * count if count <= 2 else [1] * (count % 2) + [2] * (count // 2)


def _cells(page: Page, text_size: float, footer: float) -> list[tuple[str, Box]]:
    """Each plot's share of the page, in pixels."""
    width = page.width * PIXELS_PER_INCH
    height = page.height * PIXELS_PER_INCH - (2.4 * text_size if page.title else 0) - footer
    rows = _grid(len(page.kinds))
    if len(page.kinds) == 2 and width > 1.4 * height:
        rows = [2]
    boxes = [
        Box(
            width * at / count,
            width * (at + 1) / count,
            footer + height * (1 - (row + 1) / len(rows)),
            footer + height * (1 - row / len(rows)),
        )
        for row, count in enumerate(rows)
        for at in range(count)
    ]
    return list(zip(page.kinds, boxes, strict=True))


def _place(
    snapshot: Snapshot, page: Page, kind: str, cell: Box, views: dict[str, Viewport]
) -> tuple[Scene, Viewport, Any]:
    """A scene laid out for the very area it gets, so that labels fit and a round bowl is round."""
    size = page.text_points / POINTS_PER_PIXEL
    height = cell.height - 4.6 * size
    view = views.setdefault(
        kind, Viewport(cell.width - 7.2 * size, height, size, page.zooms.get(kind))
    )
    if min(view.width, height) < 3 * size:
        raise UserError(tr("The figure is too small for its text. Make it larger."))
    scene = PLOTS[kind].scene(snapshot, view)
    ticks = scene.y.ticks(height, size, horizontal=False)
    widest = max((geometry.text_width(label, size) for _, label in ticks), default=0)
    if (width := max(cell.width - 3.9 * size - widest, size)) < view.width:
        view.width = width
        scene = PLOTS[kind].scene(snapshot, view)
    if kind == page.kinds[0]:
        x_axis = replace(scene.x, label=page.x_label or scene.x.label)
        scene = replace(scene, x=x_axis, y=replace(scene.y, label=page.y_label or scene.y.label))
    corner = np.array([cell.right - 1.4 * size - view.width, cell.bottom + 3.7 * size])
    page_size = np.array([page.width, page.height]) * PIXELS_PER_INCH
    return scene, view, (*corner / page_size, *[view.width, height] / page_size)
