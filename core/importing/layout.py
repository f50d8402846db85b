"""Finding the table in a grid: past titles and unit rows, and short of the footnotes."""

import re
from dataclasses import dataclass, field

import numpy as np

from core.arrays import Mask, Rows
from core.errors import UserError
from core.i18n import tr
from core.importing import row_rules as rules
from core.importing.cell_classes import EMPTY, CellClasses, Classes
from core.importing.grid import Grid
from core.importing.header import find_header, header_rows, joined_names
from core.table import cell_bytes

_LOOK_AT_ROWS = 200
_MOST_UNIT_ROWS = 3
_NUMBERED_TITLE = re.compile(r"(table|tabelle|tableau|附?表) ?[\d一二三四五]", re.IGNORECASE)
_CONTINUED = re.compile(r"continued|cont'd|cont\.|续表|fortsetzung|suite", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """Row indexes into the grid."""

    header: list[int]
    body: Rows  # without blank rows
    titles: list[int] = field(default_factory=list)
    units: list[int] = field(default_factory=list)
    footnotes: list[int] = field(default_factory=list)
    second_table: int | None = None  # where another table starts, within the body

    def names(self, grid: Grid) -> list[str]:
        if not self.header:
            return [""] * len(grid.columns)
        return joined_names([grid.row(row) for row in self.header])

    def among_body(self, rows: Rows) -> Mask:
        """Which of the body's rows are in `rows`."""
        if not len(rows):
            return np.zeros(len(self.body), bool)
        return np.isin(self.body, rows, kind="table")

    def block_ends(self) -> Rows:
        """The places in the body of the last few rows that a blank row follows, and of the last."""
        if not len(self.body):
            return self.body
        if self.body[-1] - self.body[0] + 1 == len(self.body):
            return np.array([len(self.body) - 1])
        return np.append(np.flatnonzero(np.diff(self.body) > 1)[-20:], len(self.body) - 1)


def find_layout(grid: Grid) -> Layout:
    if grid.is_typed:
        return Layout([0], np.arange(1, grid.row_count))
    header_row = grid.options.header_row
    cell_counts = _cell_counts(grid)
    rows = np.flatnonzero(cell_counts > 0)
    if not len(rows):
        raise UserError(tr("The file is empty: it has no rows of data."))
    if header_row and (header_row > grid.row_count or not cell_counts[header_row - 1]):
        raise UserError(tr("Row {row} is empty, so it cannot be the header.", row=header_row))

    skipped = int(np.searchsorted(rows, header_row - 1)) if header_row else 0
    head = CellClasses(grid, rows[skipped : skipped + _LOOK_AT_ROWS])
    top, start = (0, 0) if header_row else find_header(head)
    header, units = [], []
    if top is not None and header_row == 0:
        start = top
    elif top is not None:
        header = header_rows(head, top)
        units = _unit_rows(head, header[-1] + 1)
        start = [*header, *units][-1] + 1

    body = rows[skipped + start :]
    footnotes = _footnotes(CellClasses(grid, body[-_LOOK_AT_ROWS:], head.columns))
    body = body[: len(body) - len(footnotes)]
    header, units = (head.rows[some].tolist() for some in (header, units))
    titles = [row for row in rows[: skipped + start].tolist() if row not in (*header, *units)]
    second = _second_table(grid, body, cell_counts, head.columns, header)
    return Layout(header, body, titles, units, footnotes, second)


def _cell_counts(grid: Grid) -> np.ndarray:
    """For each row 0, 1, or any larger number if it has several cells."""
    counts = np.zeros(grid.row_count, np.int16)
    for cells in grid.columns:
        counts += cell_bytes.filled(cells)
        if counts.min(initial=2) > 1:
            break
    return counts


def _unit_rows(head: CellClasses, start: int) -> list[int]:
    """The rows between the header and the data: units, codes, and facts about each series."""
    units: list[int] = []
    for at in range(start, len(head) if head.fits.any() else start):
        if rules.is_metadata(head, at) or rules.numbers_the_columns(head, at):
            units.append(at)
        elif head.is_all_words(at) and not rules.is_suppressed(head, at):
            if len(units) >= _MOST_UNIT_ROWS and not rules.is_metadata(head, at - 1):
                break
            units.append(at)
        elif rules.is_numbered_heading(head, at):
            units.append(at)
        else:
            break
    return units


def _footnotes(tail: CellClasses) -> list[int]:
    """The remarks after the last row of figures: those past a gap, and those worded as remarks."""
    data = np.flatnonzero(tail.fits > tail.misfits)
    for at in range(int(data[-1]) + 1, len(tail)) if len(data) else ():
        texts = tail.texts(at) or [""]
        could_be_prose = len(set(texts)) == 1 or tail.misfits[at]
        is_apart = tail.is_after_gap(at) and not tail.fits[at]
        if is_apart or (could_be_prose and rules.is_worded_as_remark(texts[0])):
            return [int(row) for row in tail.rows[at:]]
    return []


def _second_table(
    grid: Grid, body: Rows, cell_counts: np.ndarray, columns: Classes, header: list[int]
) -> int | None:
    """Where a heading follows a blank row or a title, unless it only repeats the header."""
    if not header or not len(body):
        return None
    counts = cell_counts[body[0] : body[-1] + 1]
    is_break = (counts == 1) & (np.count_nonzero(columns != EMPTY) > 1)
    is_break[1:] |= (counts[:-1] == 0) & (counts[1:] > 0)
    breaks = np.searchsorted(body, body[0] + np.flatnonzero(is_break)[:_LOOK_AT_ROWS])
    if not len(breaks):
        return None
    places = np.unique(np.minimum(breaks[:, None] + np.arange(8), len(body) - 1))
    near = CellClasses(grid, body[places], columns)
    for at in np.flatnonzero(np.isin(places, breaks) & (places > 0)).tolist():
        titles = [one for one in range(at, min(at + 4, len(near))) if near.filled[one] <= 1]
        heading = next(one for one in range(at, at + 5) if one not in titles)
        if heading < len(near) and _starts_a_table(near, at, heading, grid.row(header[0])):
            return int(near.rows[at])
    return None


def _starts_a_table(near: CellClasses, start: int, heading: int, header: list[str]) -> bool:
    """The rows from `start` up to `heading` are its title."""
    title = " ".join(text for at in range(start, heading) for text in near.texts(at))
    is_titled = any(map(str.isalpha, title)) and not _CONTINUED.search(title)
    if not rules.is_heading(near, heading) or rules.is_suppressed(near, heading):
        return is_titled and bool(_NUMBERED_TITLE.match(title))  # Any other heads a section.
    if near.grid.row(near.rows[heading]) == header:
        return is_titled
    # One word among the numbers is only a bad cell.
    return is_titled or len(near.words(heading)) != 1
