"""Space-aligned text, where a cell may be empty or hold a space of its own."""

import re
from itertools import zip_longest

import numpy as np
import pyarrow.compute as pc

from core.data import arrow
from core.data.arrow import Cells
from core.data.grid import Grid


def spaced_lines(content: bytes) -> Cells:
    text = arrow.from_utf8([content.expandtabs()])
    lines = pc.split_pattern(arrow.rewritten(text, (r"\r\n?", "\n")), "\n").flatten()
    return arrow.rewritten(lines, ("^# ", "  "))  # Such files often comment out their header.


def squeezed(lines: Cells) -> bytes:
    """The lines with one space between cells."""
    single = arrow.rewritten(arrow.trimmed(lines), (r"[ \x{3000}]{2,}|\x{3000}", " "))
    return "\n".join(single.to_pylist()).encode()


def realigned(grid: Grid, lines: Cells) -> Grid:
    """`grid` if its rows agree; otherwise only a cell's position says where it belongs."""
    counts = np.sum([arrow.filled(cells) for cells in grid.columns], axis=0)
    if np.count_nonzero(np.bincount(counts)[1:]) <= 1:
        return grid
    has_figures = arrow.matches(lines, r"(^| )[-+]?[.,]?\d")[: len(counts)]
    body = np.flatnonzero(has_figures & (2 * counts >= grid.usual_width))
    if len(body) and (spans := _aligned_spans(lines, body)):
        columns = [arrow.trimmed(pc.utf8_slice_codeunits(lines, *span)) for span in spans]
        return Grid(columns, grid.options)
    return grid


def _aligned_spans(lines: Cells, body: arrow.Rows) -> list[tuple[int, int]]:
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
