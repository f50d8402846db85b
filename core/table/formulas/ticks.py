"""The row filter as a list of one column's values, each ticked or not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core import formatting
from core.arrays import Mask
from core.table.column import Column
from core.table.formulas.evaluation import evaluate_test
from core.table.formulas.syntax import Call, FormulaError, Node, names_in, parse
from core.table.formulas.writing import reference, text_constant

MAX_VALUES = 200


@dataclass(frozen=True)
class Tick:
    text: str  # empty for the rows that have no value
    row_count: int
    is_ticked: bool


def ticks_of(column: Column, row_filter: str) -> list[Tick]:
    """The column's values in order, then the empty one. None at all if there are too many."""
    keys = column.sort_keys
    if len(np.unique(keys[: 10 * MAX_VALUES])) > MAX_VALUES:  # Sorting them all would be slow.
        return []
    _, first_rows, counts = np.unique(keys, return_index=True, return_counts=True)
    if len(counts) > MAX_VALUES:
        return []
    passes = _passing(column, row_filter)
    return [
        Tick(_text_of(column, row), count, bool(passes[row]))
        for row, count in zip(first_rows.tolist(), counts.tolist(), strict=True)
    ]


def with_ticks(row_filter: str, column: Column, ticks: Sequence[Tick]) -> str:
    """The filter with what it said about this column alone replaced by the ticks."""
    _, kept = _split(row_filter, column.name)
    clauses = [*kept, *_clauses_for(column, ticks)]
    if len(clauses) == 1:
        return clauses[0]
    return " and ".join(f"({one})" if _is_call(parse(one), "or") else one for one in clauses)


def _text_of(column: Column, row: int) -> str:
    if not column.present[row]:
        return ""
    if column.is_text:
        return column.text(row)
    value = column.values[row]
    return formatting.date(value) if column.is_date else formatting.exact(value)


def _passing(column: Column, row_filter: str) -> Mask:
    passes = every_row = np.ones(len(column.present), bool)
    for clause in _split(row_filter, column.name)[0]:
        try:
            test = evaluate_test(clause, {column.name: column}, every_row)
            passes = passes & (np.abs(test.values) > 0)
        except FormulaError:  # The column has changed its kind, and new ticks will mend that.
            continue
    return passes


def _split(row_filter: str, name: str) -> tuple[list[str], list[str]]:
    """The parts between `and`s that are about this column alone, and the other parts."""
    own: list[str] = []
    others: list[str] = []
    for node in _and_parts(parse(row_filter)) if row_filter else ():
        is_own = {found.name for found in names_in(node)} == {name}
        (own if is_own else others).append(row_filter[node.start : node.end])
    return own, others


def _and_parts(node: Node) -> Iterator[Node]:
    if isinstance(node, Call) and node.name in ("and", "()"):
        for argument in node.arguments:
            yield from _and_parts(argument)
    else:
        yield node


def _is_call(node: Node, name: str) -> bool:
    return isinstance(node, Call) and node.name == name


def _clauses_for(column: Column, ticks: Sequence[Tick]) -> list[str]:
    """Names the ticked values or the others, whichever are fewer."""
    name = reference(column.name)

    def constant(tick: Tick) -> str:
        is_number = tick.text and not (column.is_text or column.is_date)
        return tick.text if is_number else text_constant(tick.text)

    ticked = [constant(tick) for tick in ticks if tick.is_ticked]
    unticked = [constant(tick) for tick in ticks if not tick.is_ticked]
    if not unticked:
        return []
    if 0 < len(ticked) <= len(unticked):
        return [" or ".join(f"{name} = {value}" for value in ticked)]
    exclusions = [f"{name} <> {value}" for value in unticked]
    if '""' in ticked:  # A row with no value passes no other test.
        return [f'{" and ".join(exclusions)} or {name} = ""']
    return exclusions
