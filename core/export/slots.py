"""Sharing a page between its plots, so that each has room for its text and the axes line up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.errors import UserError
from core.export import legends
from core.export.lettering import Lettering, typeset
from core.export.page import LINE, SMALL
from core.export.presets import PIXELS_PER_INCH, POINTS_PER_PIXEL
from core.export.styling import RUNS, axis_label, chosen_box, run_key, style_for, styled
from core.i18n import tr
from core.plots.registry import PLOTS
from core.plots.scene import Box, Scene, Viewport
from core.project.figures import Figure
from core.snapshot import Snapshot

# In text sizes:
EDGE = 0.5  # kept clear round each plot
TICK_GAP = 0.6  # from an axis to the labels of its ticks
TITLE_SIZE = 1.25
_USUAL_LEFT_MARGIN = 5
_RIGHT_MARGIN = 1.2
_TWO_ABREAST = 44  # the page width from which plots go side by side
_USUAL_ROW_HEIGHT = 26
_MOST_LEGEND_ROWS = 30


@dataclass(frozen=True)
class Slot:
    kind: str
    cell: Box
    area: Box  # inside the axes
    legend_rows: int
    view: Viewport


@dataclass(frozen=True)
class Slots:
    width: float
    height: float
    plots: list[Slot]
    run_key_rows: int


@dataclass(frozen=True)
class _Needs:
    """What a plot needs round its axes, in pixels."""

    left: float
    above: float
    below: float
    legend_rows: int
    zoom: Box | None


def lettering_of(figure: Figure) -> Lettering:
    return Lettering(figure.typeface, figure.text_points / POINTS_PER_PIXEL)


def title_lines(figure: Figure) -> list[str]:
    lettering = lettering_of(figure)
    room = figure.width * PIXELS_PER_INCH - 2 * EDGE * lettering.size
    return lettering.scaled(TITLE_SIZE).lines(typeset(figure.title), room)


def plot_title_lines(title: str, cell_width: float, lettering: Lettering) -> list[str]:
    return lettering.lines(typeset(title), cell_width - 4 * lettering.size)


def legend_room(cell_width: float, lettering: Lettering) -> float:
    return cell_width - 2 * EDGE * lettering.size


def share_page(snapshots: Sequence[Snapshot], figure: Figure) -> Slots:
    """An animation gives several snapshots, so that its plots hold still through all of them."""
    if not figure.kinds or not set(figure.kinds) <= set(PLOTS):
        raise UserError(tr("Tick at least one plot."))
    lettering, grid = lettering_of(figure), _grid(figure)
    scenes: list[Scene] = []
    needs = {}
    for row, height in zip(grid, _row_heights(figure, grid), strict=True):
        width = figure.width * PIXELS_PER_INCH / len(row)
        for kind in row:
            view = _viewport(width - 6 * lettering.size, 0.7 * height, lettering)
            drafts = [(one, PLOTS[kind].scene(one, view)) for one in snapshots]
            scenes += [scene for _, scene in drafts]
            needs[kind] = _most([_needs(figure, kind, *one, width, height) for one in drafts])
    key_rows = _run_key_rows(snapshots[-1], scenes, figure)

    # A plot's ticks depend on its area, so the margins are measured again in the areas found.
    for slot in _slots(figure, grid, needs, key_rows).plots:
        found = [
            _left_margin(figure, slot.kind, one, PLOTS[slot.kind].scene(one, slot.view), slot.view)
            for one in snapshots
        ]
        needs[slot.kind] = replace(needs[slot.kind], left=max(found))
    return _slots(figure, grid, needs, key_rows)


def _slots(figure: Figure, grid: list[list[str]], needs: dict[str, _Needs], key_rows: int) -> Slots:
    lettering, width = lettering_of(figure), figure.width * PIXELS_PER_INCH
    footer = key_rows * legends.row_height(lettering) + (EDGE * lettering.size if key_rows else 0)
    header = len(title_lines(figure)) * LINE * TITLE_SIZE * lettering.size
    heights = _row_heights(figure, grid)
    if figure.height is None:
        heights = [
            height + _beyond_two_legend_rows([needs[kind] for kind in row], lettering)
            for row, height in zip(grid, heights, strict=True)
        ]
    else:
        heights = [height - (header + footer) / len(grid) for height in heights]
    slots, top = [], footer + sum(heights)
    for row, height in zip(grid, heights, strict=True):
        slots += _row_of_slots(row, grid, needs, Box(0, width, top - height, top), lettering)
        top -= height
    height = figure.height * PIXELS_PER_INCH if figure.height else header + footer + sum(heights)
    return Slots(width, height, slots, key_rows)


def _grid(figure: Figure) -> list[list[str]]:
    """The plots of each row. A row that is not full goes at the top, where the fit plot is."""
    count = len(figure.kinds)
    if (height := figure.height) is None:
        is_wide = figure.width * 72 >= _TWO_ABREAST * figure.text_points
        abreast = 2 if is_wide else 1
    else:
        text = figure.text_points / 72

        def axes_size(across: int) -> float:
            wide = figure.width / across - 6 * text
            return min(wide / 1.3, height / math.ceil(count / across) - 9 * text)

        abreast = max(range(1, count + 1), key=axes_size)
    starts = [0, *range(count % abreast or abreast, count, abreast)]
    return [list(figure.kinds[a:b]) for a, b in zip(starts, [*starts[1:], count], strict=True)]


def _row_heights(figure: Figure, grid: list[list[str]]) -> list[float]:
    if figure.height is not None:
        return [figure.height * PIXELS_PER_INCH / len(grid)] * len(grid)
    width = figure.width * PIXELS_PER_INCH
    usual = _USUAL_ROW_HEIGHT * lettering_of(figure).size
    if len(figure.kinds) == 1:
        usual = max(usual, width * 2 / 3)
    return [min(usual, 0.9 * width / len(row)) for row in grid]


def _viewport(width: float, height: float, lettering: Lettering) -> Viewport:
    if min(width, height) < 3 * lettering.size:
        raise UserError(tr("The figure is too small for its text. Make it larger."))
    return Viewport(width, height, lettering.size)


def _needs(
    figure: Figure, kind: str, snapshot: Snapshot, draft: Scene, width: float, height: float
) -> _Needs:
    lettering, style = lettering_of(figure), style_for(figure, kind, draft, snapshot)
    size, zoom = lettering.size, chosen_box(draft, style)
    scene = styled(draft, style, figure, snapshot)
    rows = 0
    if style.legend in ("above", "below"):
        most = _most_legend_rows(figure, 0.3 * height)
        rows = len(legends.rows_of(scene.legend, legend_room(width, lettering), lettering, most))
    legend = rows * legends.row_height(lettering) + (0.3 * size if rows else 0)
    titles = max(len(plot_title_lines(style.title, width, lettering)), int(figure.letters))
    above = (EDGE + 0.2 + titles * LINE) * size + (legend if style.legend == "above" else 0)
    below = EDGE * size + (legend if style.legend == "below" else 0)
    if scene.has_axes:
        x_lines = len(lettering.lines(scene.x.label, width - 5 * size))
        below += (TICK_GAP + SMALL + 0.2 + x_lines * LINE) * size
    return _Needs(_USUAL_LEFT_MARGIN * size, above, below, rows, zoom)


def _left_margin(
    figure: Figure, kind: str, snapshot: Snapshot, scene: Scene, view: Viewport
) -> float:
    lettering = lettering_of(figure)
    size = lettering.size
    if not scene.has_axes:
        return EDGE * size
    ticks = scene.y.ticks(view.height, size, horizontal=False)
    widest = max((lettering.scaled(SMALL).width(label) for _, label in ticks), default=0)
    label = axis_label(style_for(figure, kind, scene, snapshot).y, scene.y)
    lines = len(lettering.lines(label, view.height))
    return widest + (EDGE + TICK_GAP + 0.4 + lines * LINE) * size


def _most(needs: list[_Needs]) -> _Needs:
    return _Needs(
        max(one.left for one in needs),
        max(one.above for one in needs),
        max(one.below for one in needs),
        max(one.legend_rows for one in needs),
        needs[-1].zoom,
    )


def _most_legend_rows(figure: Figure, room: float) -> int:
    if figure.height is None:  # The page grows to hold them.
        return _MOST_LEGEND_ROWS
    return max(1, int(room / legends.row_height(lettering_of(figure))))


def _beyond_two_legend_rows(needs: list[_Needs], lettering: Lettering) -> float:
    return max(_most(needs).legend_rows - 2, 0) * legends.row_height(lettering)


def _run_key_rows(snapshot: Snapshot, scenes: list[Scene], figure: Figure) -> int:
    if (key := run_key(snapshot, scenes)) is None:
        return 0
    lettering, keys = lettering_of(figure), styled(key, figure.plot(RUNS), figure, snapshot).legend
    most = _most_legend_rows(figure, 0.25 * (figure.height or 0) * PIXELS_PER_INCH)
    room = legend_room(figure.width * PIXELS_PER_INCH, lettering)
    return len(legends.rows_of(keys, room, lettering, most))


def _row_of_slots(
    row: list[str], grid: list[list[str]], needs: dict[str, _Needs], band: Box, lettering: Lettering
) -> list[Slot]:
    shared, width = _most([needs[kind] for kind in row]), band.width / len(row)
    slots = []
    for at, kind in enumerate(row):
        cell = Box(at * width, (at + 1) * width, band.bottom, band.top)
        in_line = [other[at] for other in grid if at == 0 or len(other) == len(row)]
        area = Box(
            cell.left + max(needs[other].left for other in in_line),
            cell.right - _RIGHT_MARGIN * lettering.size,
            cell.bottom + shared.below,
            cell.top - shared.above,
        )
        view = replace(_viewport(area.width, area.height, lettering), zoom=needs[kind].zoom)
        slots.append(Slot(kind, cell, area, needs[kind].legend_rows, view))
    return slots
