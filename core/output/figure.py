"""Scenes drawn to a file with matplotlib, always on white."""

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
from core.output.moment import Moment, Track
from core.output.palette import LIGHT
from core.output.plots import PLOTS
from core.output.scene import (
    LABEL_GAP,
    Area,
    Box,
    Curve,
    Density,
    Labels,
    Mark,
    Points,
    Scene,
    Viewport,
)

FORMATS = ("png", "svg", "pdf")
MAX_PIXELS = 100_000_000

_PIXELS_PER_INCH = 96
_POINTS_PER_PIXEL = 72 / _PIXELS_PER_INCH
_MARKERS = {"dot": "o", "ring": "o", "star": "*", "diamond": "D", "square": "s"}
_SETTINGS: Any = {"pdf.fonttype": 42, "svg.hashsalt": "slopelab"}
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
    text_size = page.text_points / _POINTS_PER_PIXEL
    has_runs = any(not PLOTS[kind].needs_diagnostics for kind in page.kinds)
    tracks = moment.compared if has_runs else []
    labels = [
        geometry.fitted(track.label, page.width * _PIXELS_PER_INCH * 0.8, text_size)
        for track in tracks
    ]
    widest = max((geometry.text_width(label, text_size) for label in labels), default=0)
    across = max(1, int(page.width * _PIXELS_PER_INCH / (widest + 3.5 * text_size)))
    cells = _cells(page, text_size, footer=math.ceil(len(tracks) / across) * 1.5 * text_size)
    placed = [_place(moment, page, kind, cell, views) for kind, cell in cells]
    family = fonts.families(
        [page.title, *labels, *(text for scene, *_ in placed for text in _texts(scene))]
    )
    settings = _SETTINGS | {"font.family": family, "font.size": page.text_points}
    with _ONE_AT_A_TIME, matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an emoji in a name, say
        figure = Figure((page.width, page.height), facecolor="white")
        for scene, view, area in placed:
            _draw(figure.add_axes(area), scene, view)
        if tracks:
            _draw_run_key(figure, tracks, labels, across)
        if page.title:
            size = min(
                1.25, page.width * _PIXELS_PER_INCH / geometry.text_width(page.title, text_size)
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
    width = page.width * _PIXELS_PER_INCH
    height = page.height * _PIXELS_PER_INCH - (2.4 * text_size if page.title else 0) - footer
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
    size = page.text_points / _POINTS_PER_PIXEL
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
    page_size = np.array([page.width, page.height]) * _PIXELS_PER_INCH
    return scene, view, (*corner / page_size, *[view.width, height] / page_size)


def _texts(scene: Scene) -> list[str]:
    labels = [
        one.text for mark in scene.marks.values() if isinstance(mark, Labels) for one in mark.labels
    ]
    return [scene.x.label, scene.y.label, *labels, *(key.text for key in scene.legend)]


def _draw(axes: Any, scene: Scene, view: Viewport) -> None:
    from matplotlib.patches import Patch

    weight = _POINTS_PER_PIXEL * view.text_size / 12
    drawn = {
        id(mark): _draw_mark(axes, mark, order, weight)
        for order, mark in enumerate(scene.marks.values())
    }
    for axis, own, length in (
        (scene.x, axes.xaxis, view.width),
        (scene.y, axes.yaxis, view.height),
    ):
        ticks = axis.ticks(length, view.text_size, horizontal=axis is scene.x)
        own.set_ticks([place for place, _ in ticks], [label for _, label in ticks], size="small")
        label = geometry.fitted(axis.label, length + 3 * view.text_size, view.text_size)
        own.set_label_text(label, parse_math=False, color=LIGHT["ink"])
    axes.set(xlim=scene.box[:2], ylim=scene.box[2:], axisbelow=True)
    axes.grid(color=LIGHT["grid"], linewidth=0.6)
    axes.spines[["top", "right"]].set_visible(False)
    if not scene.legend:
        return
    handles = [
        Patch(alpha=0)
        if key.mark is None
        else drawn.get(id(key.mark)) or _draw_mark(axes, key.mark, 0, weight)
        for key in scene.legend
    ]
    widest = max(geometry.text_width(key.text, view.text_size) for key in scene.legend)
    shrink = max(0.55, min(0.88, view.width / (widest + 4 * view.text_size)))
    legend = axes.legend(
        handles,
        [""] * len(handles),  # A label that starts with _ would be dropped here.
        loc=f"{('lower', 'upper')[scene.legend_corner[1]]} {('left', 'right')[scene.legend_corner[0]]}",
        fontsize=view.text_size * _POINTS_PER_PIXEL * shrink,
        edgecolor="none",
        labelspacing=0.3,
    )
    legend.set_zorder(1000)
    for text, key in zip(legend.get_texts(), scene.legend, strict=True):
        text.set(
            text=geometry.fitted(key.text, view.width / shrink, view.text_size), parse_math=False
        )


def _draw_run_key(figure: Any, tracks: list[Track], labels: list[str], across: int) -> None:
    from matplotlib.lines import Line2D

    lines = [
        Line2D([], [], color=LIGHT[track.colour], linestyle="-" if track.is_current else ":")
        for track in tracks
    ]
    spacing = {"borderaxespad": 0, "columnspacing": 1.2, "handlelength": 1.5, "labelspacing": 0.3}
    legend = figure.legend(
        lines, [""] * len(lines), loc="lower center", ncols=across, frameon=False, **spacing
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False)


def _draw_mark(axes: Any, mark: Mark, order: int, weight: float) -> Any:
    from matplotlib.colors import to_rgba
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path as Outline

    colour, zorder = LIGHT[mark.colour], 2 + order
    match mark:
        case Curve():
            style = {
                "linewidth": mark.width * weight,
                "linestyle": mark.dash,
                "alpha": mark.opacity,
            }
            return axes.plot(mark.x, mark.y, color=colour, zorder=zorder, **style)[0]
        case Points():
            is_ring = mark.symbol == "ring"
            return axes.plot(
                mark.x,
                mark.y,
                _MARKERS[mark.symbol],
                color=colour,
                alpha=mark.opacity,
                markersize=mark.size
                * weight
                * {"star": 1.25, "diamond": 0.7}.get(mark.symbol, 0.9),
                markerfacecolor="none" if is_ring else colour,
                markeredgewidth=1.5 * weight * is_ring,
                zorder=zorder,
            )[0]
        case Area():
            shapes = [np.vstack([shape, shape[:1]]) for shape in mark.polygons()]
            outline = Outline.make_compound_path(*(Outline(shape, closed=True) for shape in shapes))
            fill, edge = to_rgba(colour, mark.opacity), to_rgba(colour, 0.4)
            patch = PathPatch(
                outline, facecolor=fill, edgecolor=edge, linewidth=0.6 * weight, zorder=zorder
            )
            return axes.add_artist(patch)
        case Density():
            style = {"origin": "lower", "aspect": "auto", "interpolation": "nearest"}
            return axes.imshow(mark.rgba(LIGHT), extent=mark.box, zorder=zorder, **style)
    for label in mark.labels:
        axes.annotate(
            label.text,
            (label.x, label.y),
            [side * LABEL_GAP * _POINTS_PER_PIXEL for side in label.side],
            textcoords="offset points",
            ha=("right", "center", "left")[label.side[0] + 1],
            va=("top", "center", "bottom")[label.side[1] + 1],
            size="small",
            color=colour,
            parse_math=False,
            zorder=zorder,
        )
    return None
