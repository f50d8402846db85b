"""A page of plots as a file, or as the frames of an animation, always on white."""

import io
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import methodcaller
from pathlib import Path
from typing import Any

import numpy as np

from core.errors import UserError
from core.export import fonts
from core.export.drawing import (
    PIXELS_PER_INCH,
    POINTS_PER_PIXEL,
    draw_axes,
    draw_marks,
    draw_run_key,
)
from core.export.page import Page, PlacedPage, lay_out
from core.files import write_bytes
from core.i18n import tr
from core.plots import geometry
from core.plots.scene import Labels, Scene, Viewport
from core.snapshot import Snapshot

FORMATS = ("png", "svg", "pdf")
MAX_PIXELS = 100_000_000

_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings and font cache are global.


def figure_format(path: Path) -> str:
    if (suffix := path.suffix.lower().lstrip(".")) not in FORMATS:
        raise UserError(
            tr("A figure is saved as .png, .svg or .pdf, not as {name}.", name=path.name)
        )
    return suffix


def save_figure(snapshot: Snapshot, page: Page, path: Path) -> None:
    write_bytes(path, render(snapshot, page, figure_format(path)))


def render(snapshot: Snapshot, page: Page, file_format: str) -> bytes:
    if page.width * page.height * page.dpi**2 > MAX_PIXELS:
        raise UserError(
            tr("The figure is past the limit of 100 million pixels. Lower its size or DPI.")
        )
    layout, content = lay_out(snapshot, page, {}), io.BytesIO()
    with _styled(page, layout):
        figure = _empty_figure(page, layout)
        for axes, (scene, view, _) in zip(figure.axes, layout.plots, strict=True):
            draw_marks(axes, scene, view)
        figure.savefig(content, format=file_format, dpi=page.dpi)
    return content.getvalue()


def frames(snapshots: Iterable[Snapshot], page: Page) -> Iterator[np.ndarray]:
    """Each snapshot as RGB pixels. The axes are most of the work, and are drawn only on change."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    views: dict[str, Viewport] = {}
    drawn_axes = None
    for snapshot in snapshots:
        layout = lay_out(snapshot, page, views)
        with _styled(page, layout):
            if drawn_axes != (wanted := [(s.x, s.y, area) for s, _, area in layout.plots]):
                figure, drawn_axes = _empty_figure(page, layout), wanted
                canvas = FigureCanvasAgg(figure)
                canvas.draw()
                background = canvas.copy_from_bbox(figure.bbox)
            canvas.restore_region(background)
            for axes, (scene, view, _) in zip(figure.axes, layout.plots, strict=True):
                lasting = set(axes.get_children())
                draw_marks(axes, scene, view)
                added = (artist for artist in axes.get_children() if artist not in lasting)
                for artist in sorted(added, key=methodcaller("get_zorder")):
                    axes.draw_artist(artist)
                    artist.remove()
        yield np.array(canvas.buffer_rgba())[..., :3]


@contextmanager
def _styled(page: Page, layout: PlacedPage) -> Iterator[None]:
    import matplotlib

    texts = (text for scene, *_ in layout.plots for text in _texts(scene))
    family = fonts.families([page.title, *layout.labels, *texts])
    settings: Any = {
        "font.family": family,
        "font.size": page.text_points,
        # Journals ask for Type 42, but it cannot hold the outlines of most Chinese fonts.
        "pdf.fonttype": 42 if len(family) == 1 else 3,
    }
    with _ONE_AT_A_TIME, matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an emoji in a name, say
        yield


def _empty_figure(page: Page, layout: PlacedPage) -> Any:
    from matplotlib.figure import Figure

    figure = Figure((page.width, page.height), page.dpi, facecolor="white")
    for scene, view, area in layout.plots:
        draw_axes(figure.add_axes(area), scene, view)
    if layout.tracks:
        draw_run_key(figure, layout.tracks, layout.labels, layout.across)
    if page.title:
        width = geometry.text_width(page.title, page.text_points / POINTS_PER_PIXEL)
        size = min(1.25, page.width * PIXELS_PER_INCH / width) * page.text_points
        figure.suptitle(page.title, y=1 - 0.1 / page.height, parse_math=False, size=size)
    return figure


def _texts(scene: Scene) -> list[str]:
    labels = [
        one.text for mark in scene.marks.values() if isinstance(mark, Labels) for one in mark.labels
    ]
    return [
        scene.x.label,
        scene.y.label,
        *labels,
        scene.remark,
        *(key.in_full for key in scene.legend),
    ]
