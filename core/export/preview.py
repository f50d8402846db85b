"""What the figure editor shows of a figure."""

from dataclasses import dataclass, replace

from core.errors import Progress, UserError, no_progress
from core.export import fonts
from core.export.animation import as_shown
from core.export.figure import check_page, draw, lay_out
from core.export.page import Page
from core.export.presets import PIXELS_PER_INCH
from core.export.styling import axis_column
from core.plots.axis import Axis, undrawn
from core.plots.registry import PLOTS
from core.plots.scene import Box, Viewport
from core.project.figures import AxisStyle, Figure
from core.snapshot import Snapshot


@dataclass(frozen=True)
class Preview:
    page: Page
    png: bytes
    typefaces: list[str]
    obstacle: str  # why it cannot be saved. It is drawn all the same, so that it can be mended.


def preview(
    snapshot: Snapshot, figure: Figure, width: int, height: int, progress: Progress = no_progress
) -> Preview:
    """The picture is as large as fits in so many pixels."""
    if figure.is_animation:
        snapshot, figure = as_shown(snapshot, figure)
    with fonts.ONE_AT_A_TIME:
        progress(0)  # By its turn, a later change may have cancelled it.
        page, obstacle = lay_out(snapshot, figure), ""
    progress(0.5)
    try:
        check_page(page, figure.dpi)
    except UserError as error:
        obstacle = str(error)
    dpi = PIXELS_PER_INCH * min(width / page.width, height / page.height)
    return Preview(page, draw(page, "png", dpi), fonts.typefaces(), obstacle)


def zoomed(figure: Figure, snapshot: Snapshot, zooms: dict[str, Box | None]) -> Figure:
    """The figure with the ranges that the window's plots are zoomed to."""

    def ranged(style: AxisStyle, axis: Axis) -> AxisStyle:
        column = axis_column(axis, snapshot)
        low, high = (float(undrawn(axis.scale, end)) for end in (axis.low, axis.high))
        return AxisStyle(style.label if style.column == column else None, low, high, column)

    for kind, box in zooms.items():
        if box is None:
            continue
        try:
            scene = PLOTS[kind].scene(snapshot, Viewport(30, 30, zoom=box))
        except UserError:
            continue
        style = figure.plot(kind)
        figure = figure.with_plot(
            replace(style, x=ranged(style.x, scene.x), y=ranged(style.y, scene.y))
        )
    return figure


def unzoomed(figure: Figure, at_first: Figure, before: Figure) -> Figure:
    """`figure` without the ranges that `zoomed` added to `before`, unless they were edited."""

    def unranged(style: AxisStyle, first: AxisStyle, old: AxisStyle) -> AxisStyle:
        is_the_zoom = first != old and (style.low, style.high) == (first.low, first.high)
        return replace(style, low=None, high=None) if is_the_zoom else style

    for style in figure.plots:
        first, old = at_first.plot(style.kind), before.plot(style.kind)
        if first != old:
            x, y = unranged(style.x, first.x, old.x), unranged(style.y, first.y, old.y)
            figure = figure.with_plot(replace(style, x=x, y=y))
    return figure
