"""A column that a formula computes, and keeping such columns up to date with the others."""

from collections.abc import Callable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core import formatting
from core.arrays import Floats, Mask, Rows
from core.errors import UserError
from core.i18n import tr
from core.memo import lazy
from core.table import arrow
from core.table.arrow import Cells, Stored, pa, pc
from core.table.column import Column
from core.table.formulas.evaluation import (
    evaluate,
    evaluate_beside,
    evaluate_test,
    has_summary,
    why_missing,
)
from core.table.formulas.syntax import Call, FormulaError, Name, parse
from core.table.formulas.values import Numbers, Texts, Value
from core.table.formulas.writing import columns_used, renamed
from core.table.order import Order
from core.table.source import own_identity
from core.table.style import Kind, Style


class FormulaColumn(Column):
    """Its values come first, and its cells are spelled only when something asks for them.

    It starts with no rows. The table that holds it computes it, and again when an input changes.
    """

    inputs: Mapping[str, Column]
    is_test: bool
    problem: str  # why it has no values, as when an input has turned into text
    _result: Value
    _ticked: Mask | None

    def __init__(
        self, name: str, formula: str, *, is_test: bool = False, identity: str = ""
    ) -> None:
        self._knowing(name=name, formula=formula, is_test=is_test, inputs={}, problem="")
        self._knowing(identity=identity or own_identity(), _result=Numbers(np.zeros(0)))
        self._knowing(_ticked=None)

    @lazy
    def bare(self) -> Self:
        return self.with_formula(self.formula)

    def in_order(self, order: Order) -> Self:
        return self  # The new table computes it afresh.

    def computed_from(self, columns: Mapping[str, Column], ticked: Mask) -> Self:
        inputs = {name: columns[name] for name in self.uses if name in columns}
        if inputs == self.inputs and self._holds_for(ticked):
            return self
        compute, problem = evaluate_test if self.is_test else evaluate, ""
        try:
            result = compute(self.formula, inputs, ticked)
        except FormulaError as error:
            result, problem = Numbers(np.full(len(ticked), np.nan)), str(error)
        return self.with_formula(self.formula)._knowing(
            inputs=inputs, problem=problem, _result=result, _ticked=ticked
        )

    def _holds_for(self, ticked: Mask) -> bool:
        if self._ticked is None or len(self._ticked) != len(ticked):
            return False
        return not has_summary(self.formula) or np.array_equal(self._ticked, ticked)

    def for_new_rows(self, new: Mapping[str, Column], row_count: int) -> Self:
        """Its values in rows that are not in the table, and so do not move a mean."""
        assert self._ticked is not None
        result = evaluate_beside(self.formula, self.inputs, self._ticked, new, row_count)
        return self.with_formula(self.formula)._knowing(
            inputs=new, _result=result, _ticked=np.ones(row_count, bool)
        )

    def with_formula(self, formula: str) -> Self:
        return type(self)(self.name, formula, is_test=self.is_test, identity=self.identity)

    def after_renaming(self, old: str, new: str) -> Self:
        return self.with_formula(renamed(self.formula, old, new)) if old in self.uses else self

    @property
    def uses(self) -> list[str]:
        return columns_used(self.formula)

    @property
    def logarithm_of(self) -> str:
        node = parse(self.formula)
        while isinstance(node, Call) and node.name == "()":
            node = node.arguments[0]
        if self.problem or not (isinstance(node, Call) and node.name == "ln"):
            return ""
        inner = node.arguments[0]
        return inner.name if isinstance(inner, Name) else self.formula[inner.start : inner.end]

    @lazy
    def kind(self) -> Kind:
        if isinstance(self._result, Texts):
            return "text"
        return "date" if self._result.is_date else "number"

    @lazy
    def style(self) -> Style:
        return Style(self.kind, "." if self.kind == "number" else "")

    @lazy
    def values(self) -> Floats:
        if isinstance(self._result, Texts):
            return np.full(len(self._result.index), np.nan)
        return self._result.values

    @lazy
    def categories(self) -> tuple[Cells, NDArray[np.int32]]:
        if not isinstance(self._result, Texts):
            return arrow.distinct(self.cells)
        texts, new_index = arrow.distinct(self._result.texts)
        return texts, new_index[self._result.index]

    @lazy
    def present(self) -> Mask:
        return ~self._result.missing

    @lazy
    def cells(self) -> Cells:
        return self._cells_at(slice(None))

    @lazy
    def stored(self) -> Cells:
        return self.cells

    def text(self, row: int) -> str:
        return str(self._cells_at(slice(row, row + 1))[0])

    def has_value(self, row: int) -> bool:
        return bool(self.present[row])

    def complaint(self, row: int) -> str:
        if self.has_value(row):
            return ""
        assert self._ticked is not None
        return self.problem or why_missing(self.formula, self.inputs, self._ticked, row)

    def renamed(self, name: str) -> Self:
        return type(self)(name, self.formula, identity=self.identity)

    def part(self, rows: slice | Rows | Mask) -> Column:  # type: ignore[override]
        """Plain values, with no formula."""
        return Column.of_values(self.name, self._cells_at(rows), self.values[rows], self.kind)

    def take(self, rows: Rows, pick: Callable[[Stored], Stored]) -> Self:
        return self.bare

    def with_blanks(self, count: int, order: Order) -> Self:
        return self.bare

    def with_cells(self, rows: Rows, new: Cells, order: Order) -> Self:
        raise UserError(
            tr(
                "{name} is computed by a formula. Edit the formula, or turn it into plain values.",
                name=formatting.quoted(self.name),
            )
        )

    def _cells_at(self, rows: slice | Rows | Mask) -> Cells:
        if isinstance(self._result, Texts):
            return arrow.take(self._result.texts, self._result.index[rows].astype(np.intp))
        return spelled(self._result.values[rows], self._result.is_date)


def spelled(values: Floats, is_date: bool) -> Cells:
    """Cells that read back as `values`, and are empty for NaN."""
    if is_date:
        days, index = np.unique(values, return_inverse=True)
        texts = (formatting.date(day) if np.isfinite(day) else "" for day in days.tolist())
        return arrow.take(arrow.strings(texts), index)
    cells = arrow.to_arrow(values + 0.0).cast(pa.large_string())
    return pc.if_else(arrow.to_arrow(np.isnan(values)), arrow.blanks(len(values)), cells)


def up_to_date(columns: Sequence[Column], ticked: Mask) -> tuple[Column, ...]:
    """The columns, with each formula computed after the formulas that it uses."""
    formulas = {column.name: column for column in columns if isinstance(column, FormulaColumn)}
    if not formulas:
        return tuple(columns)
    by_name = {column.name: column for column in columns}
    for name in _in_order({name: column.uses for name, column in formulas.items()}):
        if name in formulas:
            by_name[name] = formulas[name].computed_from(by_name, ticked)
    return tuple(by_name[column.name] if column.formula else column for column in columns)


def _in_order(uses: Mapping[str, Sequence[str]]) -> list[str]:
    try:
        return list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        circle = " → ".join(map(formatting.quoted, reversed(error.args[1])))
        raise UserError(
            tr("A formula cannot use its own result: {circle}.", circle=circle)
        ) from None
