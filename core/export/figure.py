"""A figure as a file, a preview or the frames of an animation, always on white."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import methodcaller
from pathlib import Path
from typing import Any

import numpy as np

from core.errors import UserError
from core.export import fonts
from core.export.composing import compose
from core.export.drawing import draw_page, empty_figure
from core.export.page import Page
from core.export.presets import PIXELS_PER_INCH
from core.export.slots import Slots, share_page
from core.files import write_bytes
from core.i18n import tr
from core.project.display import Display
from core.project.figures import Figure
from core.snapshot import Snapshot

MAX_PIXELS = 100_000_000
_PROJECT_WIDE = ("hide_answers", "edit_points", "predict", "level", "lead")  # fields of `Display`

# Without a date or random names, the same figure is the same file.
_METADATA = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_SETTINGS: Any = {
    "pdf.fonttype": 42,  # Journals reject the default, Type 3.
    "svg.fonttype": "none",  # text, not outlines
    "svg.hashsalt": "SlopeLab",
    "text.hinting": "no_hinting",  # so that text is as wide as it was measured, at any DPI
}


def save_figure(snapshot: Snapshot, figure: Figure, path: Path) -> None:
    write_bytes(path, render(snapshot, figure, path.suffix.lower().lstrip(".")))


def render(snapshot: Snapshot, figure: Figure, file_format: str) -> bytes:
    page = lay_out(snapshot, figure)
    check_page(page, figure.dpi)
    return draw(page, file_format, figure.dpi)


def display_for(figure: Figure, current: Display) -> Display:
    """A named figure's own switches. They never bring back answers that are hidden."""
    if figure.display is None:
        return current
    kept = {name: getattr(current, name) for name in _PROJECT_WIDE}
    return replace(figure.display, **kept)


def lay_out(snapshot: Snapshot, figure: Figure) -> Page:
    snapshot = replace(snapshot, display=display_for(figure, snapshot.display))
    with _drawing():
        return compose(snapshot, figure, share_page([snapshot], figure))


def check_page(page: Page, dpi: float) -> None:
    """Refuse a page that is too large to hold, or whose text would come out as boxes."""
    if page.width * page.height * (dpi / PIXELS_PER_INCH) ** 2 > MAX_PIXELS:
        raise UserError(
            tr("The figure is past the limit of 100 million pixels. Lower its size or DPI.")
        )
    with fonts.ONE_AT_A_TIME:
        fonts.require_fonts(page.texts(), page.lettering.typeface)


def draw(page: Page, file_format: str, dpi: float) -> bytes:
    content, texts, typeface = io.BytesIO(), page.texts(), page.lettering.typeface
    with _drawing() as settings:
        if file_format == "svg":  # It names its fonts for another program to find.
            generic = "serif" if typeface in fonts.SERIF_FAMILIES else "sans-serif"
            settings["font.family"] = [*fonts.families(texts, typeface), generic]
        else:
            settings["font.family"] = fonts.drawing_families(texts, typeface)
        drawn = empty_figure(page, dpi)
        draw_page(drawn, page)
        drawn.savefig(content, format=file_format, dpi=dpi, metadata=_METADATA[file_format])
    return content.getvalue()


def steady_slots(snapshots: Sequence[Snapshot], figure: Figure) -> Slots:
    with _drawing():
        return share_page(snapshots, figure)


def frames(snapshots: Iterable[Snapshot], figure: Figure, slots: Slots) -> Iterator[np.ndarray]:
    """Each snapshot as RGB pixels. The axes are most of the work, and are drawn only on change."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    drawn_axes = None
    for snapshot in snapshots:
        with _drawing() as settings:
            page = compose(snapshot, figure, slots)
            check_page(page, figure.dpi)
            settings["font.family"] = fonts.drawing_families(page.texts(), figure.typeface)
            if drawn_axes != (wanted := [(plot.scene.x, plot.scene.y) for plot in page.plots]):
                drawn, drawn_axes = empty_figure(page, figure.dpi), wanted
                canvas = FigureCanvasAgg(drawn)
                canvas.draw()
                background = canvas.copy_from_bbox(drawn.bbox)
            canvas.restore_region(background)
            _draw_once(drawn, page)
        yield np.array(canvas.buffer_rgba())[..., :3]


def _draw_once(drawn: Any, page: Page) -> None:
    """Paint the page's marks and text, and take them off the figure again."""
    lasting = {artist for axes in drawn.axes for artist in axes.get_children()}
    draw_page(drawn, page)
    for axes in drawn.axes:
        added = (artist for artist in axes.get_children() if artist not in lasting)
        for artist in sorted(added, key=methodcaller("get_zorder")):
            axes.draw_artist(artist)
            artist.remove()


@contextmanager
def _drawing() -> Iterator[Any]:
    """matplotlib's settings, free of whatever the user's own matplotlibrc says."""
    import matplotlib

    with fonts.ONE_AT_A_TIME, matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `require_fonts` says it better.
        yield matplotlib.rcParams
