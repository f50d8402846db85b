"""A legend's rows, and where they go on the page."""

from collections.abc import Sequence

from core.export.lettering import Lettering
from core.export.page import LINE, SMALL, Caption, Page, Sample, Spot
from core.plots.legend import Entry, arrange, sample_width
from core.plots.scene import Box, Key, Scene
from core.project.figures import LegendPlace

_MOST_ROWS_WITH_EQUATIONS = 5
Rows = list[list[Entry]]


def row_height(lettering: Lettering) -> float:
    return LINE * SMALL * lettering.size


def rows_of(keys: Sequence[Key], width: float, lettering: Lettering, most_rows: int) -> Rows:
    """Paper has more room than a window, so equations get more rows before they are dropped."""
    small = lettering.scaled(SMALL)
    room = width - sample_width(small.width)
    keys = [key._replace(text="".join(small.lines(key.text, room, most=1))) for key in keys]
    whole = [key._replace(text=key.in_full, detail="") for key in keys]
    rows = arrange(whole, width, small.width, min(most_rows, _MOST_ROWS_WITH_EQUATIONS))
    if [entry.key for row in rows for entry in row] != whole:
        rows = arrange(keys, width, small.width, most_rows)
    if len(rows) > 2:  # A long legend is easier to search in columns, if they cost little room.
        columns = _in_columns([entry.key for row in rows for entry in row], width, small)
        if len(columns) <= min(most_rows, len(rows) + 3):
            return columns
    return rows


def _in_columns(keys: list[Key], width: float, small: Lettering) -> Rows:
    gap = small.size
    step = sample_width(small.width) + max(small.width(key.text) for key in keys) + gap
    count = max(1, int((width + gap) / step))
    return [
        [Entry(key, at * step) for at, key in enumerate(keys[first : first + count])]
        for first in range(0, len(keys), count)
    ]


def width_of(rows: Rows, lettering: Lettering) -> float:
    measure = lettering.scaled(SMALL).width
    ends = (row[-1].left + sample_width(measure) + measure(row[-1].key.text) for row in rows)
    return max(ends, default=0.0)


def in_corner(
    keys: Sequence[Key], area: Box, place: LegendPlace, lettering: Lettering
) -> tuple[Rows, Box]:
    """One entry to a row, if the plot is tall enough for that."""
    gap = 0.6 * lettering.size
    most_rows = max(1, int((area.height - 2 * gap) / row_height(lettering)))
    rows = rows_of(keys, area.width - 2 * gap, lettering, most_rows)
    if len(keys) <= most_rows:
        rows = [[entry._replace(left=0.0)] for row in rows for entry in row]
    width, height = width_of(rows, lettering), len(rows) * row_height(lettering)
    left = area.left + gap if place.endswith("left") else area.right - gap - width
    bottom = area.bottom + gap if place.startswith("bottom") else area.top - gap - height
    return rows, Box(left, left + width, bottom, bottom + height)


def add_legend(
    page: Page, rows: Rows, left: float, top: float, kind: str, scene: Scene, automatic: Scene
) -> None:
    """`automatic` is the scene before it was styled."""
    small, height = page.lettering.scaled(SMALL), row_height(page.lettering)
    texts = {key.marks: key.text for key in automatic.legend}
    indent = sample_width(small.width)
    for at, row in enumerate(rows):
        upper, lower = top - at * height, top - (at + 1) * height
        for key, offset in row:
            start = left + offset
            baseline = (upper + lower) / 2 - 0.33 * small.size
            page.captions.append(Caption(key.text, start + indent, baseline, small))
            if not key.marks:
                continue
            marks = [scene.marks[name] for name in key.marks if name in scene.marks]
            page.samples.append(Sample(marks, Box(start, start + 0.85 * indent, lower, upper)))
            box = Box(start, start + indent + small.width(key.text), lower, upper)
            page.spots.append(Spot(kind, "key", box, texts[key.marks], key.marks[0]))
