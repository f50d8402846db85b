"""Finding the table in a grid: past titles and unit rows, and short of the footnotes."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Mask, Rows
from core.errors import UserError
from core.i18n import tr
from core.importing.cell_classes import EMPTY, NUMBER, CellClasses
from core.importing.grid import Grid
from core.table import arrow

_LOOK_AT_ROWS = 200
_REMARK = re.compile(
    r"^([#*†(（]|(sources?|notes?|title|author|sep=)\b|注|说明|备注|(数据|资料)?来源|单位)|制表|\D[:：]|.{40}",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|.*[%$€£¥°/²³].*|in .*|[kcmµnMG]?([gmsVAWJNKlLth]|Hz|Pa|Wh)|min|lbs?"
    r"|[A-Z]{3}|.*[元米人年个吨克]"
    r"|(?i:(year|month|day|hour|second|dollar|euro|yuan|met(re|er)|percent|unit|thousand|million)s?)"
)


@dataclass(frozen=True)
class Layout:
    """Row indexes into the grid."""

    header: int | None
    titles: list[int]
    units: list[int]
    body: Rows  # without blank rows
    footnotes: list[int]
    block_ends: Rows  # the body rows that a blank row follows, and the last
    second_table: int | None  # where another table starts, within the body

    def among_body(self, rows: Rows) -> Mask:
        """Which of the body's rows are in `rows`."""
        if not len(rows):
            return np.zeros(len(self.body), bool)
        return np.isin(self.body, rows, kind="table")


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    has_content = np.zeros(grid.row_count, bool)
    for cells in grid.columns:
        has_content |= arrow.filled(cells)
    rows = np.flatnonzero(has_content)
    if not len(rows):
        raise UserError(tr("The file is empty: it has no rows of data."))
    if header_row and (header_row > grid.row_count or not has_content[header_row - 1]):
        raise UserError(tr("Row {row} is empty, so it cannot be the header.", row=header_row))

    skipped = int(np.searchsorted(rows, header_row or 0))
    head = rows[skipped : skipped + _LOOK_AT_ROWS]
    window = CellClasses(grid, head)
    columns = window.column_classes()
    fits, misfits = window.tally(columns)
    is_words = (fits == 0) & (misfits > 0)
    header: int | None
    if header_row:
        header, start = header_row - 1, 0
    else:
        found, start = _find_header(grid, head, window, columns)
        header = None if found is None or header_row == 0 else int(head[found])
        if header_row == 0 and found is not None:
            start = found
    units: list[int] = []
    if header is not None and (fits > 0).any():
        while (
            start < len(head)
            and len(units) < 3
            and (is_words[start] or _numbers_the_columns(grid.row(head[start])))
        ):
            units.append(int(head[start]))
            start += 1

    body = rows[skipped + start :]
    footnotes = _find_footnotes(grid, body, columns)
    body = body[: len(body) - len(footnotes)]
    above = rows[: skipped + start].tolist()
    titles = [row for row in above if row != header and row not in units]
    after_gaps = body[1:][np.diff(body) > 1][:_LOOK_AT_ROWS]
    block_ends = np.append(body[:-1][np.diff(body) > 1][-20:], body[-1:])
    second = _find_second_table(grid, after_gaps, columns, header)
    return Layout(header, titles, units, body, footnotes, block_ends, second)


def _find_header(
    grid: Grid, head: Rows, window: CellClasses, columns: NDArray[np.intp]
) -> tuple[int | None, int]:
    """The header's place in `head`, if there is one, and where the rows beneath it start."""
    fits, misfits = window.tally(columns)
    named = (window.classes[:, columns != EMPTY] != EMPTY).sum(axis=1)
    is_data: Mask = (fits > misfits) & (2 * named >= np.median(named))
    if not is_data.any():
        return 0, 1
    is_heading = (fits == 0) & (2 * misfits > (columns >= NUMBER).sum())
    first = int(is_data.argmax())
    # A few figures in a preamble, followed by a heading, are not the table.
    gap_above = np.diff(head, prepend=head[0]) > 1
    top = 0
    for at in np.flatnonzero(is_heading).tolist():
        is_new = gap_above[at] or not is_heading[:at].any()
        if is_new and 0 < is_data[:at].sum() <= 2 and is_data[at:].sum() > 2 * is_data[:at].sum():
            top, first = at, int(at + is_data[at:].argmax())
    if _is_numbered_heading(window, first):
        return first, first + 1

    def is_remark(at: int) -> bool:
        cells = [cell for cell in grid.row(head[at]) if cell]
        is_prose = head[at] in grid.short_rows or len(cells) < named[first]
        return bool(
            re.match(r"#.|sep=|.*[:：]$", cells[0]) or (is_prose and _REMARK.search(cells[0]))
        )

    candidates = [
        at for at in range(top, first) if 2 * named[at] > named[first] or misfits[at] > fits[at]
    ]
    candidates = [at for at in candidates if named[at] > 1 or named[first] <= 2]
    candidates = [at for at in candidates if not is_remark(at)] or [
        at
        for at in candidates[-1:]
        if named[at] >= named[first]  # a commented-out header
    ]
    if not candidates:
        return None, min(first, int(((fits > 1) & (misfits == 0) | is_data)[top:].argmax()) + top)
    best = max(candidates, key=lambda at: (is_heading[at], named[at], at))
    names = [cell for cell in grid.row(head[best]) if cell]
    if (
        best + 1 in candidates
        and len(set(names)) < len(names)
        and _is_title(names, grid.row(head[best + 1]))
    ):
        return best + 1, best + 2
    # Of two full rows of words, the upper one names the columns and the lower one gives units.
    while (
        best - 1 in candidates
        and is_heading[best - 1]
        and not gap_above[best]
        and named[best - 1] >= named[best]
        and not _REMARK.search(grid.row(head[best - 1])[0])
        and not _is_title(grid.row(head[best - 1]), grid.row(head[best]))
    ):
        best -= 1
    if named[best] == 1 and named[first] > 1 and head[best] in grid.short_rows:
        return None, first  # a title over a table without a header
    return best, best + 1


def _is_title(upper: list[str], lower: list[str]) -> bool:
    """Whether the upper row is a group heading, or a title like "Salaries, by city"."""
    if any(_UNIT.fullmatch(cell) for cell in lower):
        return False
    names = [cell for cell in upper if cell]
    return len(set(names)) < len(names) or (len(names) == 2 and names[0][0].isupper())


def _numbers_the_columns(row: list[str]) -> bool:
    """As statistical yearbooks do beneath the header: "(1), (2)" or "甲, 1, 2"."""
    cells = [cell for cell in row if cell]
    plain = [str(at) for at in range(1, len(cells) + 1)]
    in_brackets = [re.sub(r"^[(（](\d+)[)）]$", r"\1", cell) for cell in cells]
    is_lettered = cells[0].strip("()（）") in ("甲", "栏次") and in_brackets[1:] == plain[:-1]
    return len(cells) > 1 and (is_lettered or in_brackets == plain != cells)


def _is_numbered_heading(window: CellClasses, at: int) -> bool:
    """Whether a row of figures is a heading like "Country, 2019, 2020" or pandas' ", 0, 1"."""
    is_number = window.classes[at] == NUMBER
    figures, below = window.values[at, is_number], window.values[at + 1 :, is_number]
    if len(figures) < 2 or not np.isfinite(below).any():
        return False
    if window.classes[at, 0] == EMPTY and np.array_equal(figures, np.arange(len(figures))):
        return at == 0

    def are_years(values: Floats) -> Mask:
        return (values == values.round()) & (values >= 1900) & (values <= 2100)

    in_a_run = np.abs(np.diff(figures)).max() <= 30 and np.ptp(figures) > 0
    return bool(are_years(figures).all() and in_a_run and are_years(below).mean() < 0.25)


def _find_footnotes(grid: Grid, body: Rows, columns: NDArray[np.intp]) -> list[int]:
    """The remarks after the last row of figures: those past a gap, and those worded as remarks."""
    tail = body[-_LOOK_AT_ROWS:]
    window = CellClasses(grid, tail)
    fits, misfits = window.tally(columns)
    is_data = fits > misfits
    if not is_data.any():
        return []
    for at in range(int(np.flatnonzero(is_data)[-1]) + 1, len(tail)):
        first_cell = next(cell for cell in grid.row(tail[at]) if cell)
        is_alone = (window.classes[at] != EMPTY).sum() == 1
        after_gap = tail[at] - tail[at - 1] > 1
        if (after_gap and not fits[at]) or (
            (is_alone or misfits[at]) and _REMARK.search(first_cell)
        ):
            return [int(row) for row in tail[at:]]
    return []


def _find_second_table(
    grid: Grid, after_gaps: Rows, columns: NDArray[np.intp], header: int | None
) -> int | None:
    if header is None or not len(after_gaps):
        return None
    nearby = np.unique(np.minimum(after_gaps[:, None] + np.arange(4), grid.row_count - 1))
    fits, misfits = CellClasses(grid, nearby).tally(columns)
    for row in nearby[(fits == 0) & (misfits >= 2)]:
        names = [cell for cell in grid.row(row) if cell]
        if grid.row(row) != grid.row(header) and len(set(names)) == len(names):
            return int(row)
    return None
