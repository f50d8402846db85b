"""Space-aligned text, where a cell may be empty or hold a space of its own."""

import re
from itertools import zip_longest

import numpy as np

from core.arrays import Rows
from core.importing.grid import Grid
from core.table import arrow, cell_bytes, numbers
from core.table.arrow import Cells, pc
from core.table.source import ReadOptions


def spaced_lines(content: bytes) -> Cells:
    text = arrow.from_utf8([content.expandtabs()])
    lines = pc.split_pattern(arrow.rewritten(text, (r"\r\n?", "\n")), "\n").flatten()
    # Such files often comment out their header. A row that is commented out must stay unreadable.
    return arrow.rewritten(lines, ("\u00a0", " "), (r"^# +([-+.]?\d)", r"#\1"), ("^# ", "  "))


def split_at_wide_gaps(lines: Cells, options: ReadOptions) -> Grid | None:
    """For text in which every line has the same number of gaps of two spaces or more."""
    trimmed = cell_bytes.trimmed(lines)
    cells, is_filled = pc.split_pattern_regex(trimmed, " {2,}"), cell_bytes.filled(trimmed)
    counts = arrow.to_numpy(pc.list_value_length(cells))[is_filled]
    if not len(counts) or counts.min() != counts.max() or counts[0] < 2:
        return None
    flat = arrow.take(cells, is_filled).flatten()
    # "1950 1" is two cells squeezed together, though "1 200" is one.
    spaced = arrow.take(flat, arrow.matches(flat, r"^[-+\d.,]+( [-+\d.,]+)+$|^\""))
    if not np.isfinite(numbers.parse_numbers(spaced, ".")).all():
        return None
    starts, padded = (np.cumsum(is_filled) - 1) * counts[0], arrow.joined(flat, arrow.blanks(1))
    places = (np.where(is_filled, starts + at, len(flat)) for at in range(counts[0]))
    return Grid([arrow.take(padded, rows) for rows in places], options)


def squeezed(lines: Cells) -> bytes:
    """The lines with one space between cells."""
    single = arrow.rewritten(cell_bytes.trimmed(lines), (r"[ \x{3000}]{2,}|\x{3000}", " "))
    return "\n".join(single.to_pylist()).encode()


def realigned(grid: Grid, lines: Cells) -> Grid:
    """`grid` if its rows agree; otherwise only a cell's position says where it belongs."""
    counts = np.sum([cell_bytes.filled(cells) for cells in grid.columns], axis=0)
    if np.count_nonzero(np.bincount(counts)[1:]) <= 1:
        return grid
    has_figures = arrow.matches(lines, r"(^| )[-+]?[.,]?\d")[: len(counts)]
    body = np.flatnonzero(has_figures & (2 * counts >= grid.usual_width))
    if len(body) and (spans := _aligned_spans(lines, body)):
        columns = [cell_bytes.trimmed(pc.utf8_slice_codeunits(lines, *span)) for span in spans]
        return Grid(columns, grid.options)
    return grid


def _aligned_spans(lines: Cells, body: Rows) -> list[tuple[int, int]]:
    """Where each column starts and ends, if the rows and the line above them line up."""
    sampled: list[str] = arrow.sample(arrow.take(lines, body), 2000).to_pylist()
    above = [line for line in lines[: body[0]].to_pylist() if re.search(r"\w", line)][-1:]
    for rows in (above + sampled, sampled):
        ink = "".join(" " if set(at) == {" "} else "x" for at in zip_longest(*rows, fillvalue=" "))
        starts = [run.start() for run in re.finditer("x+", ink)]
        spans = list(zip([0, *starts[1:]], [*starts[1:], 2**31], strict=True))
        # The second word of a title has nothing beneath it, and belongs with the first.
        for index in range(len(spans) - 1, 0, -1):
            if not any(row[slice(*spans[index])].strip() for row in sampled):
                spans[index - 1 : index + 1] = [(spans[index - 1][0], spans[index][1])]
        merged = (re.search(r"\d +[-+]?\d", row[a:b]) for row in sampled for a, b in spans)
        if len(spans) > 1 and not any(merged):
            return spans
    return []
