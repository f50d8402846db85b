"""Filling a page's slots with plots and their text."""

from string import ascii_lowercase

from core.export import legends
from core.export.lettering import Lettering
from core.export.page import LINE, SMALL, Caption, Page, PlacedPlot, Side, Spot
from core.export.parts import parts
from core.export.slots import (
    EDGE,
    TICK_GAP,
    TITLE_SIZE,
    Slot,
    Slots,
    legend_room,
    lettering_of,
    plot_title_lines,
    title_lines,
)
from core.export.styling import RUNS, run_key, style_for, styled
from core.plots.axis import Tick
from core.plots.registry import PLOTS
from core.plots.scene import Box, Scene
from core.project.figures import Figure
from core.snapshot import Snapshot


def compose(snapshot: Snapshot, figure: Figure, slots: Slots) -> Page:
    page = Page(slots.width, slots.height, lettering_of(figure), figure.greyscale)
    size = page.lettering.size
    scenes = [PLOTS[slot.kind].scene(snapshot, slot.view) for slot in slots.plots]
    for slot, automatic, letter in zip(slots.plots, scenes, ascii_lowercase, strict=False):
        plot = _placed(snapshot, figure, slot, automatic, page.lettering)
        page.plots.append(plot)
        _add_heading(page, plot, f"({letter})" if figure.letters else "")
        if automatic.has_axes:
            _add_axis_labels(page, plot, automatic)
        _add_legend(page, plot, automatic, slot.legend_rows)
    if lines := title_lines(figure):
        large = page.lettering.scaled(TITLE_SIZE)
        box = _add_lines(page, lines, page.width / 2, page.height - 0.3 * size, large, "center")
        page.spots.append(Spot("", "title", box))
    if key := run_key(snapshot, scenes):
        _add_run_key(page, key, styled(key, figure.plot(RUNS), figure, snapshot), slots)
    return page


def _placed(
    snapshot: Snapshot, figure: Figure, slot: Slot, automatic: Scene, lettering: Lettering
) -> PlacedPlot:
    style, area = style_for(figure, slot.kind, automatic, snapshot), slot.area
    scene = styled(automatic, style, figure, snapshot)

    def is_on_the_page(tick: Tick) -> bool:
        middle = area.left + (tick[0] - scene.x.low) / scene.box.width * area.width
        return middle + lettering.scaled(SMALL).width(tick[1]) / 2 <= slot.cell.right

    x_ticks, y_ticks = [], []
    if scene.has_axes:
        across = scene.x.ticks(area.width, lettering.size, horizontal=True)
        x_ticks = list(filter(is_on_the_page, across))
        y_ticks = scene.y.ticks(area.height, lettering.size, horizontal=False)
    return PlacedPlot(
        style,
        scene,
        slot.cell,
        area,
        x_ticks,
        y_ticks,
        parts(automatic, scene),
        has_legend=bool(automatic.legend),
        has_equations=any(key.detail for key in automatic.legend),
    )


def _add_lines(
    page: Page, lines: list[str], x: float, top: float, lettering: Lettering, side: Side
) -> Box:
    step = LINE * lettering.size
    for at, line in enumerate(lines):
        page.captions.append(Caption(line, x, top - at * step - lettering.size, lettering, side))
    width = max(map(lettering.width, lines), default=4 * lettering.size)
    left = x - width / 2 if side == "center" else x
    return Box(left, left + width, top - max(len(lines), 1) * step, top)


def _add_heading(page: Page, plot: PlacedPlot, letter: str) -> None:
    lettering, cell = page.lettering, plot.cell
    left, top = cell.left + EDGE * lettering.size, cell.top - EDGE * lettering.size
    if letter:
        left = _add_lines(page, [letter], left, top, lettering, "left").right + lettering.size / 2
    if lines := plot_title_lines(plot.style.title, cell.width, lettering):
        left = _near_the_axes(left, max(map(lettering.width, lines)), plot, lettering)
        box = _add_lines(page, lines, left, top, lettering, "left")
        page.spots.append(Spot(plot.style.kind, "title", box))


def _near_the_axes(least: float, width: float, plot: PlacedPlot, lettering: Lettering) -> float:
    """Text begins where the axes do, or as much further left as it needs."""
    return max(least, min(plot.area.left, plot.cell.right - EDGE * lettering.size - width))


def _add_axis_labels(page: Page, plot: PlacedPlot, automatic: Scene) -> None:
    lettering, area, kind = page.lettering, plot.area, plot.style.kind
    size, step = lettering.size, LINE * lettering.size

    lines = lettering.lines(plot.scene.x.label, plot.cell.width - 5 * size)
    half = max(map(lettering.width, lines), default=0) / 2
    middle = min(area.left + area.width / 2, plot.cell.right - EDGE * size - half)
    top = area.bottom - (TICK_GAP + SMALL + 0.3) * size
    box = _add_lines(page, lines, middle, top, lettering, "center")
    page.spots.append(Spot(kind, "x", box, automatic.x.label))

    ticks = max((lettering.scaled(SMALL).width(label) for _, label in plot.y_ticks), default=0)
    left = plot.cell.left + EDGE * size
    most_lines = max(1, min(2, round((area.left - ticks - size - left) / step)))
    lines = lettering.lines(plot.scene.y.label, area.height, most_lines)
    middle = area.bottom + area.height / 2
    for at, line in enumerate(lines):
        baseline = left + at * step + size
        page.captions.append(Caption(line, baseline, middle, lettering, "center", is_upright=True))
    half = max(map(lettering.width, lines), default=4 * size) / 2
    box = Box(left, left + max(len(lines), 1) * step, middle - half, middle + half)
    page.spots.append(Spot(kind, "y", box, automatic.y.label))


def _add_legend(page: Page, plot: PlacedPlot, automatic: Scene, most_rows: int) -> None:
    lettering, place, keys = page.lettering, plot.style.legend, plot.scene.legend
    if place == "none" or not keys:
        return
    if place in ("above", "below"):
        rows = legends.rows_of(keys, legend_room(plot.cell.width, lettering), lettering, most_rows)
        edge = EDGE * lettering.size
        width = legends.width_of(rows, lettering)
        left = _near_the_axes(plot.cell.left + edge, width, plot, lettering)
        bottom = plot.area.top + 0.6 * edge if place == "above" else plot.cell.bottom + edge
        top = bottom + most_rows * legends.row_height(lettering)
    else:
        rows, box = legends.in_corner(keys, plot.area, place, lettering)
        page.backings.append(box)
        left, top = box.left, box.top
    legends.add_legend(page, rows, left, top, plot.style.kind, plot.scene, automatic)


def _add_run_key(page: Page, automatic: Scene, key: Scene, slots: Slots) -> None:
    lettering = page.lettering
    page.runs.extend(parts(automatic, key))
    room = legend_room(page.width, lettering)
    rows = legends.rows_of(key.legend, room, lettering, slots.run_key_rows)
    left = (page.width - legends.width_of(rows, lettering)) / 2
    top = EDGE * lettering.size + slots.run_key_rows * legends.row_height(lettering)
    legends.add_legend(page, rows, left, top, RUNS, key, automatic)
