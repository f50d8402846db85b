"""A page of plots, laid out and written to a file, always on white."""

import io
import math
import threading
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from core.errors import UserError
from core.files import write_bytes
from core.i18n import tr
from core.output import fonts, geometry
from core.output.drawing import PIXELS_PER_INCH, POINTS_PER_PIXEL, draw_run_key, draw_scene
from core.output.moment import Moment
from core.output.plots import PLOTS
from core.output.scene import (
    Box,
    Labels,
    Scene,
    Viewport,
)

FORMATS = ("png", "svg", "pdf")
MAX_PIXELS = 100_000_000

_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings and font cache are global.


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


def figure_format(path: Path) -> str:
    if (suffix := path.suffix.lower().lstrip(".")) not in FORMATS:
        raise UserError(
            tr("A figure is saved as .png, .svg or .pdf, not as {name}.", name=path.name)
        )
    return suffix


def save_figure(moment: Moment, page: Page, path: Path) -> None:
    write_bytes(path, render(moment, page, figure_format(path)))


def render(
    moment: Moment, page: Page, file_format: str, views: dict[str, Viewport] | None = None
) -> bytes:
    """The page as a file's bytes. `views` carries what one frame can reuse from the last."""
    import matplotlib
    from matplotlib.figure import Figure

    if page.width * page.height * page.dpi**2 > MAX_PIXELS:
        raise UserError(
            tr("The figure is past the limit of 100 million pixels. Lower its size or DPI.")
        )
    views = {} if views is None else views
    text_size = page.text_points / POINTS_PER_PIXEL
    has_runs = any(not PLOTS[kind].needs_diagnostics for kind in page.kinds)
    tracks = moment.compared if has_runs else []
    labels = [
        geometry.fitted(track.label, page.width * PIXELS_PER_INCH * 0.8, text_size)
        for track in tracks
    ]
    widest = max((geometry.text_width(label, text_size) for label in labels), default=0)
    across = max(1, int(page.width * PIXELS_PER_INCH / (widest + 3.5 * text_size)))
    cells = _cells(page, text_size, footer=math.ceil(len(tracks) / across) * 1.5 * text_size)
    placed = [_place(moment, page, kind, cell, views) for kind, cell in cells]
    family = fonts.families(
        [page.title, *labels, *(text for scene, *_ in placed for text in _texts(scene))]
    )
    settings: Any = {
        "font.family": family,
        "font.size": page.text_points,
        # Journals ask for Type 42, but it cannot hold the outlines of most Chinese fonts.
        "pdf.fonttype": 42 if len(family) == 1 else 3,
    }
    with _ONE_AT_A_TIME, matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an emoji in a name, say
        figure = Figure((page.width, page.height), facecolor="white")
        for scene, view, area in placed:
            draw_scene(figure.add_axes(area), scene, view)
        if tracks:
            draw_run_key(figure, tracks, labels, across)
        if page.title:
            size = min(
                1.25, page.width * PIXELS_PER_INCH / geometry.text_width(page.title, text_size)
            )
            figure.suptitle(
                page.title, y=1 - 0.1 / page.height, parse_math=False, size=size * page.text_points
            )
        content = io.BytesIO()
        figure.savefig(content, format=file_format, dpi=page.dpi)
    return content.getvalue()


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
    moment: Moment, page: Page, kind: str, cell: Box, views: dict[str, Viewport]
) -> tuple[Scene, Viewport, Any]:
    """A scene laid out for the very area it gets, so that labels fit and a round bowl is round."""
    size = page.text_points / POINTS_PER_PIXEL
    height = cell.height - 4.6 * size
    view = views.setdefault(
        kind, Viewport(cell.width - 7.2 * size, height, size, page.zooms.get(kind))
    )
    if min(view.width, height) < 3 * size:
        raise UserError(tr("The figure is too small for its text. Make it larger."))
    scene = PLOTS[kind].scene(moment, view)
    ticks = scene.y.ticks(height, size, horizontal=False)
    widest = max((geometry.text_width(label, size) for _, label in ticks), default=0)
    if (width := max(cell.width - 3.9 * size - widest, size)) < view.width:
        view.width = width
        scene = PLOTS[kind].scene(moment, view)
    if kind == page.kinds[0]:
        x_axis = replace(scene.x, label=page.x_label or scene.x.label)
        scene = replace(scene, x=x_axis, y=replace(scene.y, label=page.y_label or scene.y.label))
    corner = np.array([cell.right - 1.4 * size - view.width, cell.bottom + 3.7 * size])
    page_size = np.array([page.width, page.height]) * PIXELS_PER_INCH
    return scene, view, (*corner / page_size, *[view.width, height] / page_size)


def _texts(scene: Scene) -> list[str]:
    labels = [
        one.text for mark in scene.marks.values() if isinstance(mark, Labels) for one in mark.labels
    ]
    return [scene.x.label, scene.y.label, *labels, *(key.text for key in scene.legend)]
