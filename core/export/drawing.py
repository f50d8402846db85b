"""A page on a matplotlib figure."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.export.lettering import pieces
from core.export.page import SMALL, Caption, Page
from core.export.presets import PIXELS_PER_INCH, POINTS_PER_PIXEL
from core.export.styling import paint
from core.plots.axis import padded
from core.plots.scene import DASHES, LABEL_GAP, Area, Box, Curve, Density, Labels, Mark, Points

# Each symbol's marker, and the share of a mark's size at which they all look as large.
_MARKERS = {
    "dot": ("o", 0.9),
    "square": ("s", 0.8),
    "triangle": ("^", 1.0),
    "diamond": ("D", 0.7),
    "wedge": ("v", 1.0),
    "plus": ("P", 1.0),
    "cross": ("X", 1.0),
    "star": ("*", 1.25),
}


def empty_figure(page: Page, dpi: float) -> Any:
    """The plots' axes, and last a clear sheet over the whole page for the text round them."""
    from matplotlib.figure import Figure

    inches = page.width / PIXELS_PER_INCH, page.height / PIXELS_PER_INCH
    figure = Figure(inches, dpi, facecolor="white")
    points, ink = page.lettering.size * POINTS_PER_PIXEL, paint("ink", page.greyscale)
    for plot in page.plots:
        area, box = plot.area, plot.scene.box
        corner = area.left / page.width, area.bottom / page.height
        axes = figure.add_axes((*corner, area.width / page.width, area.height / page.height))
        for axis, ticks in ((axes.xaxis, plot.x_ticks), (axes.yaxis, plot.y_ticks)):
            axis.set_ticks([place for place, _ in ticks], [label for _, label in ticks])
        axes.tick_params(
            labelsize=SMALL * points, length=0.3 * points, pad=0.3 * points, colors=ink
        )
        axes.tick_params(width=points / 12)
        axes.set(xlim=box[:2], ylim=box[2:], axisbelow=True)
        if plot.style.grid:
            axes.grid(color=paint("grid", page.greyscale), linewidth=points / 14)
        axes.spines[["top", "right"]].set_visible(False)
        axes.spines[["left", "bottom"]].set(color=ink, linewidth=points / 12)
        if not plot.scene.has_axes:
            axes.set_axis_off()
            # It may draw a frame of its own, along the very edge.
            axes.set(xlim=padded(*box[:2], 0.005), ylim=padded(*box[2:], 0.005))
    sheet = figure.add_axes((0, 0, 1, 1), xlim=(0, page.width), ylim=(0, page.height))
    sheet.set_axis_off()
    return figure


def draw_page(figure: Any, page: Page) -> None:
    *plot_axes, sheet = figure.axes
    points = page.lettering.size * POINTS_PER_PIXEL
    for axes, plot in zip(plot_axes, page.plots, strict=True):
        for order, mark in enumerate(plot.scene.marks.values()):
            _draw_mark(axes, mark, order, points)
        if remark := plot.scene.remark:
            look = _text_look(SMALL * points, paint("muted", page.greyscale))
            remark = "\n".join(page.lettering.lines(remark, plot.area.width / SMALL, most=3))
            axes.text(0.99, 0.99, remark, transform=axes.transAxes, ha="right", va="top", **look)
    for box in page.backings:
        sheet.fill(*_corners(box), color="white", alpha=0.85, linewidth=0.6 * points)
    for sample in page.samples:
        for mark in sample.marks:
            _draw_sample(sheet, mark, sample.box, points)
    for caption in page.captions:
        _draw_caption(sheet, caption, paint("ink", page.greyscale))


def _text_look(points: float, colour: str) -> dict[str, Any]:
    return {"size": points, "color": colour, "parse_math": False, "zorder": 10_000}


def _corners(box: Box) -> tuple[np.ndarray, np.ndarray]:
    return np.array([box.left, box.right, box.right, box.left]), np.repeat([box.bottom, box.top], 2)


def _draw_sample(sheet: Any, mark: Mark, box: Box, text_points: float) -> None:
    weight, middle = text_points / 12, box.bottom + box.height / 2
    x, y = np.array([box.left + box.width / 2]), np.array([middle])
    match mark:
        case Curve():
            # The dashes are squeezed until the sample shows how they repeat.
            dashes, length = np.array(DASHES[mark.dash]), box.width * POINTS_PER_PIXEL
            needed = (dashes.sum() + dashes[:1].sum()) * mark.width * weight
            line = replace(mark, x=np.array([box.left, box.right]), y=np.full(2, middle))
            _draw_curve(sheet, line, 2, weight, length / max(needed, length))
        case Points():
            _draw_points(sheet, replace(mark, x=x, y=y, size=min(max(mark.size, 6), 9)), 3, weight)
        case Area():
            x, y = _corners(
                box._replace(bottom=middle - box.height / 4, top=middle + box.height / 4)
            )
            _draw_area(sheet, replace(mark, x=x, y=y), 2, weight)
        case _:
            _draw_points(sheet, Points(x, y, mark.colour, 6), 3, weight)


def _draw_caption(sheet: Any, caption: Caption, colour: str) -> None:
    lettering, stretches = caption.lettering, pieces(caption.text)
    along, side = 0.0, caption.side
    # Whole text keeps its own anchor, so an SVG stays centred when it is edited.
    if len(stretches) > 1 and side == "center":
        along, side = -lettering.width(caption.text) / 2, "left"
    for text, scale, rise in stretches:
        up = rise * lettering.size
        across, upward = (-up, along) if caption.is_upright else (along, up)
        sheet.text(
            caption.x + across,
            caption.y + upward,
            text,
            ha=side,
            va="baseline",
            rotation=90 if caption.is_upright else 0,
            rotation_mode="anchor",
            **_text_look(scale * lettering.size * POINTS_PER_PIXEL, colour),
        )
        along += scale * lettering.width(text)


def _draw_mark(axes: Any, mark: Mark, order: int, text_points: float) -> None:
    """A mark's sizes are pixels beside 12-pixel text, and grow with the text."""
    weight, zorder = text_points / 12, 2 + order
    match mark:
        case Curve():
            _draw_curve(axes, mark, zorder, weight)
        case Points():
            _draw_points(axes, mark, zorder, weight)
        case Area():
            _draw_area(axes, mark, zorder, weight)
        case Density():
            layout = {"origin": "lower", "aspect": "auto", "interpolation": "nearest"}
            image = mark.rgba({mark.colour: mark.colour})
            axes.imshow(image, extent=mark.box, zorder=zorder, **layout)
        case Labels():
            _draw_labels(axes, mark, text_points)


def _draw_curve(axes: Any, mark: Curve, zorder: int, weight: float, squeeze: float = 1) -> None:
    dashes = [squeeze * length for length in DASHES[mark.dash]]
    line = {"linewidth": mark.width * weight, "linestyle": (0, dashes)}
    axes.plot(mark.x, mark.y, color=mark.colour, alpha=mark.opacity, zorder=zorder, **line)


def _draw_points(axes: Any, mark: Points, zorder: int, weight: float) -> None:
    marker, share = _MARKERS[mark.symbol]
    axes.plot(
        mark.x,
        mark.y,
        marker,
        color=mark.colour,
        alpha=mark.opacity,
        markersize=mark.size * weight * share,
        markerfacecolor="none" if mark.hollow else mark.colour,
        markeredgewidth=min(1.5, mark.size / 5) * weight if mark.hollow else 0,
        zorder=zorder,
    )


def _draw_area(axes: Any, mark: Area, zorder: int, weight: float) -> None:
    from matplotlib.colors import to_rgba
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path as Outline

    shapes = [np.vstack([shape, shape[:1]]) for shape in mark.polygons()]
    outline = Outline.make_compound_path(*(Outline(shape, closed=True) for shape in shapes))
    fill, edge = to_rgba(mark.colour, mark.opacity), to_rgba(mark.colour, 0.4)
    axes.add_artist(
        PathPatch(outline, facecolor=fill, edgecolor=edge, linewidth=0.6 * weight, zorder=zorder)
    )


def _draw_labels(axes: Any, mark: Labels, text_points: float) -> None:
    for label in mark.labels:
        axes.annotate(
            label.text,
            (label.x, label.y),
            [side * LABEL_GAP * text_points / 12 for side in label.side],
            textcoords="offset points",
            ha=("right", "center", "left")[label.side[0] + 1],
            va=("top", "center", "bottom")[label.side[1] + 1],
            **_text_look(SMALL * text_points, mark.colour),
        )
