"""A sheet's values as text, the way that a spreadsheet shows them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import compress, islice
from typing import Any

import numpy as np

from core import formatting
from core.arrays import Mask
from core.errors import Progress
from core.importing.sheet_facts import Block, SheetFacts
from core.table import arrow, cell_bytes, guessing, numbers
from core.table.arrow import Cells, pa, pc
from core.table.numbers import Mark

_STRETCH_CELLS = 50_000
_DAY = 86_400  # seconds
_EPOCH = datetime(1970, 1, 1)


def spelled_columns(
    sheet: Any, facts: SheetFacts, decimal: Mark | None, progress: Progress
) -> tuple[list[Cells], dict[int, Mark]]:
    """The columns from A on, and the decimal mark of each that holds numbers stored as such."""
    if sheet.start is None:
        return [], {}
    skipped, height = sheet.start[1], sheet.end[0] + 1  # Its rows leave out empty first columns.
    columns = [arrow.blanks(height)] * skipped
    decimals: dict[int, Mark] = {}
    for cells, is_number in _read(sheet, facts, progress):
        if is_number.any() and (mark := _decimal_mark(cells, is_number, decimal)):
            decimals[len(columns)] = mark
            if mark == ",":
                with_commas = pc.replace_substring(cells, ".", ",")
                cells = pc.if_else(arrow.to_arrow(is_number), with_commas, cells)
        columns.append(cells)
    return _with_merged_filled(columns, facts.merged), decimals


def _read(sheet: Any, facts: SheetFacts, progress: Progress) -> list[tuple[Cells, Mask]]:
    """A stretch of rows at a time: as Python objects, a million rows take half a gigabyte."""
    skipped, height = sheet.start[1], sheet.end[0] + 1
    length = max(_STRETCH_CELLS // sheet.width, 100)
    changes = defaultdict(list)
    for change, places in ((_as_percentage, facts.percentages), (_as_uncomputed, facts.uncomputed)):
        for row, column in places:
            if row < height and 0 <= column - skipped < sheet.width:
                changes[row // length].append((row % length, column - skipped, change))
    parts: list[list[tuple[Cells, Mask]]] = []
    remaining = sheet.iter_rows(preserve_errors=True)
    while rows := list(islice(remaining, length)):
        for row, column, change in changes.pop(len(parts), ()):
            rows[row][column] = change(rows[row][column])
        parts.append([_spelled(values) for values in zip(*rows, strict=True)])
        progress(min(len(parts) * length / height, 1))
    return [
        (cell_bytes.trimmed(arrow.joined(*cells)), np.concatenate(are_numbers))
        for cells, are_numbers in (zip(*column, strict=True) for column in zip(*parts, strict=True))
    ]


class _Percentage(str):
    """Text that stands for a stored number."""


_NUMBER_TYPES = {int, float, _Percentage}


def _as_percentage(value: Any) -> Any:
    if type(value) not in (int, float):
        return value
    return _Percentage(f"{Decimal(repr(value)).scaleb(2):f}%")


def _as_uncomputed(_value: Any) -> str:
    return numbers.UNCOMPUTED


def _spelled(values: Sequence[Any]) -> tuple[Cells, Mask]:
    """The text of each value, and which of them are stored as numbers."""
    types = set(map(type, values))
    if len(types) == 1:
        return _alike(values), np.full(len(values), types <= _NUMBER_TYPES)
    codes = {kind: code for code, kind in enumerate(types)}
    coded = np.fromiter(map(codes.get, map(type, values)), np.uint8, len(values))
    groups = (list(compress(values, (coded == code).tolist())) for code in codes.values())
    places = np.empty(len(values), np.intp)
    places[np.argsort(coded, kind="stable")] = np.arange(len(values))
    is_number = np.array([kind in _NUMBER_TYPES for kind in codes])[coded]
    return arrow.take(arrow.joined(*map(_alike, groups)), places), is_number


def _alike(values: Sequence[Any]) -> Cells:
    """Values of one type, as `_spell` would give them, but in one go."""
    kind = type(values[0])
    if kind is str:
        return _texts(values)
    if kind is date:
        days = np.fromiter(map(date.toordinal, values), np.int32) - _EPOCH.toordinal()
        return arrow.to_arrow(days).cast(pa.date32()).cast(pa.large_string())
    if kind is datetime:
        seconds = np.array([(value - _EPOCH).total_seconds() for value in values])
        if not (seconds % 1).any() and (seconds % _DAY).all():  # Midnight is left unsaid.
            moments = arrow.to_arrow(seconds.astype(np.int64)).cast(pa.timestamp("s"))
            return moments.cast(pa.large_string())
    if kind is float:
        cells = arrow.to_arrow(np.array(values) + 0.0).cast(pa.large_string())
        if not cell_bytes.has_byte(cells, b"e"):  # Arrow writes exponents where Python does not.
            return cells
    return arrow.strings(map(_spell, values))


def _texts(values: Sequence[str]) -> Cells:
    """Encoding them together is several times quicker than one by one."""
    cells = pc.split_pattern(arrow.strings(["\0".join(values)]), "\0").flatten()
    return cells if len(cells) == len(values) else arrow.strings(values)


def _spell(value: Any) -> str:
    if isinstance(value, float):
        return formatting.exact(value)
    if isinstance(value, datetime):
        return formatting.iso(value)
    return str(getattr(value, "value", value))  # An error such as #N/A has a value.


def _decimal_mark(cells: Cells, is_number: Mask, chosen: Mark | None) -> Mark | None:
    """Stored numbers follow the column's text, so that 45.800 beside 42.100,5 can be 45,800."""
    votes = numbers.decimal_votes(arrow.take(cells, ~is_number))
    if not (votes.points or votes.commas or votes.two_ways):
        return "."
    has_fractions = cell_bytes.has_byte(arrow.take(cells, is_number), b".")
    return (
        (chosen or votes.proven or guessing.mark_by_size(cells) or ".") if has_fractions else None
    )


def _with_merged_filled(columns: list[Cells], merged: list[Block]) -> list[Cells]:
    """Every cell of a merged block gets its text, unless it is a title or a footnote."""
    if not merged:
        return columns
    height = len(columns[0])
    is_filled = np.array([cell_bytes.filled(cells) for cells in columns])
    cell_counts, leftmost = is_filled.sum(axis=0), is_filled.any(axis=1).argmax()
    sources: dict[int, list[tuple[slice, str]]] = defaultdict(list)
    for (top, left), (bottom, right) in merged:
        if top >= height or left >= len(columns) or not is_filled[left, top]:
            continue
        if left <= leftmost and right > left and cell_counts[top] == 1:
            continue
        for at in range(left, min(right + 1, len(columns))):
            sources[at].append((slice(top, bottom + 1), str(columns[left][top])))
    filled = list(columns)
    for at, blocks in sources.items():
        order = np.arange(height)
        for number, (rows, _) in enumerate(blocks):
            order[rows] = height + number
        texts = arrow.strings(text for _, text in blocks)
        filled[at] = arrow.take(arrow.joined(columns[at], texts), order)
    return filled
