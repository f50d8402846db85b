"""Finding the rows that name the columns, and the names that they give."""

import re
from collections import Counter
from itertools import islice, pairwise

import numpy as np

from core.importing import row_rules as rules
from core.importing.cell_classes import DATE, EMPTY, CellClasses

_MOST_ROWS = 4  # of one header
_UNLIKELY = (rules.is_suppressed, rules.is_metadata, rules.numbers_the_columns, rules.is_long_title)
_TIME = re.compile(
    r"(?i)dat[eu]|day|week|month|monat|mois|quarter|year|p[eé]riod|time|[日月年期时]"
)


def find_header(head: CellClasses) -> tuple[int | None, int]:
    """The header's top row, if there is one, and where the table starts if there is not."""
    top, first = _table_after_preamble(head)
    if first is None:  # Nothing is a figure, so only its width marks the header.
        widths = (head.classes != EMPTY).sum(axis=1)
        return int((2 * widths > widths.max()).argmax()), 0
    start = next(at for at in range(top, first + 1) if at == first or _has_only_figures(head, at))
    candidates = _candidates(head, top, first)
    if not candidates:
        return None, start
    if (listed := _top_of_key_value_list(head, candidates, first)) is not None:
        return listed, start
    best = max(candidates, key=lambda at: (rules.is_heading(head, at), head.filled[at], at))
    if head.filled[best] == 1 < head.filled[first] and head.is_short(best):
        return None, first  # a title over a table without a header
    while best > top and _belongs_above(head, best - 1, candidates):
        best -= 1
    return best, start


def _has_only_figures(head: CellClasses, at: int) -> bool:
    return bool(head.fits[at] > 1 and not head.misfits[at])


def _table_after_preamble(head: CellClasses) -> tuple[int, int | None]:
    """Where the table's headings may start, and its first row of data."""
    data = list(islice((at for at in range(len(head)) if rules.is_data(head, at)), 12))
    if not data:
        return 0, None
    others = (at for at in range(data[:3][-1]) if at not in data)
    headings = [at for at in others if rules.is_heading(head, at)]
    headings = [at for at in headings if not rules.is_suppressed(head, at)]
    for at in reversed(headings):
        above, below = [row for row in data if row < at], [row for row in data if row > at]
        if above and _ends_a_preamble(head, at, above, len(below), is_first=at == headings[0]):
            return at, below[0]
    return 0, data[0]


def _ends_a_preamble(
    head: CellClasses, heading: int, above: list[int], rows_below: int, is_first: bool
) -> bool:
    """Year, 2021 / Samples, 4 / x, y; a figure or two, and then a heading over more rows."""
    if all(head.filled[row] < head.filled[heading] for row in above):
        return rows_below > len(above)
    return (is_first or head.is_after_gap(heading)) and rows_below > 2 * len(above)


def _candidates(head: CellClasses, top: int, first: int) -> list[int]:
    """The rows above the data that could name its columns."""
    width = head.filled[first]

    def is_wide_enough(at: int) -> bool:
        is_a_lone_cell = head.filled[at] <= 1 and width > 2
        return not is_a_lone_cell and (2 * head.filled[at] > width or head.is_all_words(at))

    wide = [at for at in range(top, first) if is_wide_enough(at)]
    found = [at for at in wide if not rules.is_remark(head, at, width)]
    for is_unlikely in _UNLIKELY:
        found = [at for at in found if not is_unlikely(head, at)] or found[:1]
    commented_out = [at for at in wide[-1:] if head.filled[at] >= width]
    return found or commented_out


def _top_of_key_value_list(head: CellClasses, candidates: list[int], first: int) -> int | None:
    """Where a list of facts runs right down to the data, its first line names the series:

    Title, Weekly pay / Unit, £ / Release date, 12-08-2023 / 2023 JAN, 500
    """
    facts = [at for at in range(first) if rules.is_metadata(head, at)]
    ends_with_a_fact = len(facts) >= 2 and candidates[-1] <= facts[-1]
    # Of several rows of words over dates, a header would call them dates.
    keys = [head.cells(at)[0] for at in candidates]
    are_all_keys = len(keys) >= 3 and all(keys) and not any(map(_TIME.search, keys))
    if ends_with_a_fact or (head.columns[0] == DATE and are_all_keys):
        return candidates[0]
    return None


def _belongs_above(head: CellClasses, upper: int, candidates: list[int]) -> bool:
    """Whether a row is part of the header that has been found beneath it."""
    if head.is_after_gap(upper + 1) or rules.is_remark(head, upper, len(head.columns) + 1):
        return False
    if rules.is_long_title(head, upper):
        return False
    if _heads_groups(head, upper):
        return True
    # Of two full rows of words, the upper one names the columns and the lower one gives units.
    is_as_full = head.filled[upper] >= head.filled[upper + 1]
    is_a_heading = upper in candidates and rules.is_heading(head, upper)
    return bool(is_as_full and is_a_heading and not rules.is_title(head, upper))


def _heads_groups(head: CellClasses, upper: int) -> bool:
    """City, Men, , Women, / , 2023, 2024, 2023, 2024"""
    cells = head.cells(upper)
    if not any(cells[1:]) or (len(set(head.texts(upper))) == 1 and cells[0]):
        return False  # a title
    is_merged = any(left and left == right for left, right in pairwise(cells))
    lower = [head.cells(at) for at in header_rows(head, upper + 1)]
    tells_apart = _name_count(head, [cells, *lower]) > _name_count(head, lower)
    names_the_stub = len(lower) > 1 and bool(cells[0]) and not joined_names(lower)[0]
    return is_merged or tells_apart or names_the_stub


def header_rows(head: CellClasses, top: int) -> list[int]:
    """`top`, and the rows beneath it for as long as they tell its columns apart."""
    rows = [top]
    for at in range(top + 1, min(top + _MOST_ROWS, len(head))):
        is_words = head.is_all_words(at) or rules.is_heading(head, at)
        is_other = rules.is_suppressed(head, at) or rules.is_metadata(head, at)
        if not is_words or is_other or head.is_after_gap(at):
            break
        above = [head.cells(row) for row in rows]
        lacking = head.has_figures.sum() - _name_count(head, above)
        stays_unnamed = head.has_figures[0] and not joined_names([*above, head.cells(at)])[0]
        if lacking <= stays_unnamed:
            break
        rows.append(at)
    return rows


def _name_count(head: CellClasses, rows: list[list[str]]) -> int:
    """How many different names these rows give to the columns of figures."""
    names = joined_names(rows)
    return len({names[at] for at in np.flatnonzero(head.has_figures)} - {""})


def joined_names(rows: list[list[str]]) -> list[str]:
    """Each column's cells from the top down, with a group's label over all of its columns."""
    spread = [rows[-1]]
    for upper in reversed(rows[:-1]):
        spread.insert(0, _spread_across(upper, spread[0]))
    return [" ".join(dict.fromkeys(filter(None, parts))) for parts in zip(*spread, strict=True)]


def _spread_across(upper: list[str], lower: list[str]) -> list[str]:
    """A label that is written once serves the columns to its right that have names beneath."""
    spread, label = [], ""
    for cell, beneath in zip(_moved_to_group_starts(upper, lower), lower, strict=True):
        if not beneath:
            label = ""
        elif cell:
            label = cell
        spread.append(cell or label)
    return spread


def _moved_to_group_starts(upper: list[str], lower: list[str]) -> list[str]:
    """For labels that are centred: , , Men, , , Women, / , a, b, c, a, b, c"""
    uses = Counter(filter(None, lower))
    repeated = next((name for name, count in uses.items() if count > 1), None)
    starts = [at for at, name in enumerate(lower) if name == repeated]
    moved = list(upper)
    for start, end in pairwise([*starts, len(upper)]):
        labelled = [at for at in range(start, end) if upper[at] and lower[at]]
        if len(labelled) == 1:
            moved[labelled[0]], moved[start] = "", upper[labelled[0]]
    return moved
