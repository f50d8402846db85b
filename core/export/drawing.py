"""A scene on matplotlib axes."""

from typing import Any

import numpy as np

from core.palette import LIGHT
from core.plots import geometry
from core.plots.scene import (
    DASHES,
    LABEL_GAP,
    Area,
    Curve,
    Density,
    Mark,
    Points,
    Scene,
    Viewport,
)
from core.snapshot import Track

PIXELS_PER_INCH = 96
POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH
_MARKERS = {
    "dot": "o",
    "square": "s",
    "triangle": "^",
    "diamond": "D",
    "wedge": "v",
    "plus": "P",
    "cross": "X",
    "star": "*",
}


def draw_axes(axes: Any, scene: Scene, view: Viewport) -> None:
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
    if not scene.has_axes:
        axes.set_axis_off()


def draw_marks(axes: Any, scene: Scene, view: Viewport) -> None:
    weight = POINTS_PER_PIXEL * view.text_size / 12
    drawn = {
        name: _draw_mark(axes, mark, order, weight)
        for order, (name, mark) in enumerate(scene.marks.items())
    }
    if scene.remark:
        style = {"ha": "right", "va": "top", "size": "small", "color": LIGHT["muted"]}
        axes.text(0.99, 0.99, scene.remark, transform=axes.transAxes, zorder=1000, **style)
    if not scene.legend:
        return
    handles = [
        tuple(drawn[name] for name in key.marks if not isinstance(scene.marks[name], Density))
        for key in scene.legend
    ]
    widest = max(geometry.text_width(key.in_full, view.text_size) for key in scene.legend)
    shrink = max(0.55, min(0.88, view.width / (widest + 4 * view.text_size)))
    is_right, is_top = scene.legend_corner
    legend = axes.legend(
        handles,
        [""] * len(handles),  # A label that starts with _ would be dropped here.
        loc=f"{'upper' if is_top else 'lower'} {'right' if is_right else 'left'}",
        fontsize=view.text_size * POINTS_PER_PIXEL * shrink,
        edgecolor="none",
        labelspacing=0.3,
    )
    legend.set_zorder(1000)
    for text, key in zip(legend.get_texts(), scene.legend, strict=True):
        text.set(
            text=geometry.fitted(key.in_full, view.width / shrink, view.text_size), parse_math=False
        )


def draw_run_key(figure: Any, tracks: list[Track], labels: list[str], across: int) -> None:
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
                "linestyle": (0, DASHES[mark.dash]),
                "alpha": mark.opacity,
            }
            return axes.plot(mark.x, mark.y, color=colour, zorder=zorder, **style)[0]
        case Points():
            return axes.plot(
                mark.x,
                mark.y,
                _MARKERS[mark.symbol],
                color=colour,
                alpha=mark.opacity,
                markersize=mark.size
                * weight
                * {"star": 1.25, "diamond": 0.7}.get(mark.symbol, 0.9),
                markerfacecolor="none" if mark.hollow else colour,
                markeredgewidth=1.5 * weight if mark.hollow else 0,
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
            layout = {"origin": "lower", "aspect": "auto", "interpolation": "nearest"}
            return axes.imshow(mark.rgba(LIGHT), extent=mark.box, zorder=zorder, **layout)
    for label in mark.labels:
        axes.annotate(
            label.text,
            (label.x, label.y),
            [side * LABEL_GAP * POINTS_PER_PIXEL for side in label.side],
            textcoords="offset points",
            ha=("right", "center", "left")[label.side[0] + 1],
            va=("top", "center", "bottom")[label.side[1] + 1],
            size="small",
            color=colour,
            parse_math=False,
            zorder=zorder,
        )
    return None
