"""Walking a formula's tree over the table's columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from core import formatting
from core.arrays import Mask
from core.i18n import tr
from core.table import arrow
from core.table.column import Column
from core.table.formulas.operations import FUNCTIONS, OPERATORS, Operation
from core.table.formulas.syntax import (
    Call,
    FormulaError,
    Name,
    Node,
    Number,
    Place,
    Text,
    nodes_in,
    parse,
)
from core.table.formulas.values import Mismatch, Numbers, Texts, Value, constant_text
from core.table.names import by_last_part, matching

Columns = Mapping[str, Column]
_ALL_ROWS = slice(None)


def evaluate(formula: str, columns: Columns, ticked: Mask) -> Value:
    """An entry for each row; a summary such as `mean` reads the ticked. Raises `FormulaError`."""
    return evaluate_beside(formula, columns, ticked, columns, len(ticked))


def evaluate_beside(
    formula: str, columns: Columns, ticked: Mask, new: Columns, row_count: int
) -> Value:
    """An entry for each row of `new`, while a summary still reads `columns`."""
    value = _Walk(new, _ALL_ROWS, columns, ticked).value_of(parse(formula))
    if isinstance(value, Texts):
        return Texts(value.texts, _for_each_row(value.index, row_count))
    return Numbers(_for_each_row(value.values, row_count), value.is_date)


def evaluate_test(formula: str, columns: Columns, ticked: Mask) -> Numbers:
    value, tree = evaluate(formula, columns, ticked), parse(formula)
    if isinstance(value, Texts) or value.is_date or isinstance(tree, Number):
        raise _not_a_test(tree)
    return value


def has_summary(formula: str) -> bool:
    return any(isinstance(node, Call) and _summarises(node) for node in nodes_in(parse(formula)))


def why_missing(formula: str, columns: Columns, ticked: Mask, row: int) -> str:
    """Follows a missing result down to where it began."""
    walk, node = _Walk(columns, slice(row, row + 1), columns, ticked), parse(formula)
    while isinstance(node, Call) and not _summarises(node):
        lacking = [one for one in walk.arguments_used(node) if walk.value_of(one).missing[0]]
        if not lacking:
            break
        node = lacking[0]
    if isinstance(node, Name):
        name = exact_name(node, list(columns))
        return f"{name}: {columns[name].complaint(row)}"
    if not isinstance(node, Call):
        return tr("The formula leaves this cell empty.")
    part = formatting.quoted(formula[node.start : node.end])
    if _summarises(node):
        return tr("{part} has too few values to work with.", part=part)
    values = [walk.number_of(argument) for argument in node.arguments]
    if node.name == "/" and values[1] == 0:
        return tr("{part} divides by zero.", part=part)
    given = formatting.listing([formatting.number(value, 6) for value in values])
    return tr("{part} is undefined or too large for {values}.", part=part, values=given)


def exact_name(node: Name, names: Sequence[str]) -> str:
    if name := matching(node.name, names) or by_last_part(node.name, names):
        return name
    reason = tr("There is no column {name}.", name=formatting.quoted(node.name))
    if close := get_close_matches(node.name, names, n=1):
        reason += " " + tr("Did you mean {name}?", name=formatting.quoted(close[0]))
    else:
        reason += " " + tr('Text goes in double quotes, as in "Beijing".')
    raise FormulaError(reason, node)


@dataclass(frozen=True)
class _Walk:
    columns: Columns
    rows: slice | Mask
    summarised: Columns
    ticked: Mask

    def value_of(self, node: Node) -> Value:
        match node:
            case Number():
                return Numbers(np.array([node.value]))
            case Text():
                return constant_text(node.value.strip())
            case Name():
                return self._column(node)
            case Call():
                return self._result(node)

    def number_of(self, node: Node) -> float:
        value = self.value_of(node)
        return float(value.values[0]) if isinstance(value, Numbers) else np.nan

    def arguments_used(self, call: Call) -> tuple[Node, ...]:
        """In the first of the rows."""
        if call.name != "if":
            return call.arguments
        test, yes, no = call.arguments
        return test, yes if self.number_of(test) else no

    def _column(self, node: Name) -> Value:
        column = self.columns[exact_name(node, list(self.columns))]
        if not column.is_text:
            return Numbers(column.values[self.rows], column.is_date)
        texts, index = column.categories
        index = np.where(column.present[self.rows], index[self.rows], len(texts))
        return Texts(arrow.joined(texts, arrow.blanks(1)), index)

    def _result(self, call: Call) -> Value:
        operation = _operation(call)
        _check_tests(call)
        walk = self
        if _summarises(call):  # A line of totals, unticked, must not count towards a mean.
            walk = replace(self, columns=self.summarised, rows=self.ticked)
        arguments = [walk.value_of(argument) for argument in call.arguments]
        try:
            with np.errstate(all="ignore"):
                value = operation.compute(*arguments)
        except Mismatch as mismatch:
            raise FormulaError(mismatch.reason, call.arguments[mismatch.position]) from None
        if isinstance(value, Numbers) and (endless := np.isinf(value.values)).any():
            return Numbers(np.where(endless, np.nan, value.values), value.is_date)
        return value


def _operation(call: Call) -> Operation:
    if call.name in OPERATORS:
        return OPERATORS[call.name]
    name = Place(call.start, min(call.start + len(call.name), call.end))
    if call.name == "log":
        reason = tr("Write ln or log10: Excel and R disagree on what log means.")
        raise FormulaError(reason, name)
    if call.name not in FUNCTIONS:
        reason = tr(
            "There is no function {name}. The functions are: {names}.",
            name=formatting.quoted(call.name),
            names=", ".join(FUNCTIONS),
        )
        raise FormulaError(reason, name)
    function = FUNCTIONS[call.name]
    if len(call.arguments) not in function.counts:
        raise FormulaError(tr("Write it as {usage}.", usage=function.usage), call)
    return function


def _summarises(call: Call) -> bool:
    return _operation(call).summarises and len(call.arguments) == 1


def _check_tests(call: Call) -> None:
    """Otherwise `year = 2023 or 2024` would hold in every row."""
    tests = {"and": call.arguments, "or": call.arguments, "if": call.arguments[:1]}
    for test in tests.get(call.name, ()):
        if isinstance(test, Number | Text):
            raise _not_a_test(test)


def _not_a_test(node: Node) -> FormulaError:
    return FormulaError(tr("A test is needed, such as year = 2023 or year = 2024."), node)


def _for_each_row(entries: np.ndarray, row_count: int) -> np.ndarray:
    return entries if len(entries) == row_count else np.repeat(entries, row_count)
