"""The columns that have effects, and the one way from their values to a model's inputs.

They are the x's. But no one can change `years` and hold `years^2` fixed, so x's that draw on the
same column give way to the columns that they draw on. A formula that only takes steps in a number,
such as `years > 9`, has no slope to give, and keeps an effect of its own.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

import numpy as np

from core import formatting
from core.arrays import Floats, Mask, Rows
from core.model.features import MAX_LEVELS, encoded
from core.model.levels import in_natural_order
from core.model.terms import Feature
from core.problem import Problem
from core.table import arrow
from core.table.column import Column
from core.table.formulas.column import FormulaColumn
from core.table.names import matching


@dataclass(frozen=True, eq=False)
class Variable:
    column: Column
    values: Any  # in the rows that the fit sees: numbers, or for text each row's level
    features: tuple[int, ...] = ()  # the positions of the x's that it moves
    is_an_x: bool = False  # and moves no other
    is_straight: bool = False  # It is an x, of degree 1.
    levels: tuple[str, ...] = ()  # of text, or of a column with only two values
    level_values: tuple[float, ...] = ()  # what stands for each level in `values`
    reference: int = 0

    @property
    def name(self) -> str:
        return self.column.name

    def codes(self, values: Any) -> Rows:
        """Each value's place among the levels."""
        if self.column.is_text:
            return np.asarray(values, np.intp)
        return np.asarray(values > sum(self.level_values) / 2, np.intp)

    def values_in(self, column: Column, rows: Any = slice(None)) -> Any:
        """As `values`, for other rows or typed ones."""
        feature = Feature(self.name, levels=self.levels if column.is_text else ())
        return _inputs_of(feature, column)[rows]

    def column_of(self, values: Any) -> Column:
        """The column as it would be with these values."""
        if self.column.is_text:
            cells = arrow.take(arrow.strings(self.levels), self.codes(values))
            return Column(self.name, cells, self.column.style)
        return Column.of_values(self.name, arrow.blanks(len(values)), values, self.column.kind)


def variables_of(problem: Problem) -> tuple[Variable, ...]:
    """In the order of the x's."""
    return problem.memo.keep("variables", None, lambda: _variables(problem))


def variable_for(problem: Problem, name: str) -> Variable | None:
    """The one of this name, or else the first that the column of this name draws on."""
    sources = problem.table.with_inputs([name]) if name in problem.spec.x else [name]
    found = [one for one in variables_of(problem) if one.name in sources]
    return next((one for one in found if one.name == name), found[0] if found else None)


def model_inputs(problem: Problem, columns: Mapping[str, Column], count: int) -> list[Floats]:
    """Each x in `count` rows that have these `columns`, through the formulas. It is NaN where a
    formula has no value, or gives a level that the fit has not seen."""
    known = dict(columns)
    return [
        _inputs_of(feature, computed(problem.table[feature.name], known, count))
        for feature in problem.basis.features
    ]


def computed(column: Column, known: dict[str, Column], count: int) -> Column:
    """The column in the new rows. It joins `known`, as other formulas may use it too."""
    if isinstance(column, FormulaColumn) and column.name not in known:
        inputs = {name: computed(one, known, count) for name, one in column.inputs.items()}
        known[column.name] = column.for_new_rows(inputs, count)
    return known[column.name]


def levels_in(column: Column, rows: Mask) -> tuple[str, ...] | None:
    """Of a text column, in order. None if there are too many to be groups."""
    texts, index = column.categories
    occurring = np.flatnonzero(np.bincount(index[rows & column.present]))
    if len(occurring) > MAX_LEVELS:
        return None
    return in_natural_order(arrow.take(texts, occurring).to_pylist(), column.imported.levels)


def small_steps(values: Floats) -> Floats:
    """For differentiating a formula: small beside each value and their spread, but not rounding."""
    spread = float(np.nanstd(values)) or 1.0
    steps = 1e-5 * np.where(values == 0, spread, np.minimum(np.abs(values), spread))
    return np.asarray(np.maximum(steps, 16 * np.spacing(np.abs(values))))


def spelled(column: Column, value: float) -> str:
    return formatting.date(value) if column.is_date else formatting.exact(value)


def _inputs_of(feature: Feature, column: Column) -> Floats:
    if not feature.levels:
        return column.values
    texts, index = column.categories
    levels = (matching(text, feature.levels) for text in texts.to_pylist())
    codes = np.array([feature.levels.index(level) if level else np.nan for level in levels], float)
    return np.asarray(codes[index])


def _variables(problem: Problem) -> tuple[Variable, ...]:
    table, names = problem.table, _names(problem)

    def sources(name: str) -> set[str]:
        return {name} if name in names else set().union(*map(sources, table[name].uses))

    drawn_on, variables = [sources(name) for name in problem.spec.x], []
    for name in names:
        moved = tuple(at for at, found in enumerate(drawn_on) if name in found)
        is_an_x = [problem.spec.x[at] for at in moved] == [name]
        is_straight = is_an_x and problem.basis.features[moved[0]].degree == 1
        variable = _variable(problem, table[name])
        variables.append(
            replace(variable, features=moved, is_an_x=is_an_x, is_straight=is_straight)
        )
    return tuple(variables)


def _names(problem: Problem) -> list[str]:
    table, used, names = problem.table, problem.data.used, list(problem.spec.x)

    def can_vary(column: Column) -> bool:
        is_groups = not column.is_text or levels_in(column, used) is not None
        return is_groups and bool(column.present[used].all())

    def gives_way(name: str, other: str) -> bool:
        if not table[name].formula or name in table.with_inputs([other]):
            return False
        is_shared = set(table.with_inputs([name])) & set(table.with_inputs([other]))
        inputs = [table[one] for one in table[name].uses]
        return bool(is_shared) and all(
            can_vary(one) and follows(table[name], one) for one in inputs
        )

    def follows(formula: Column, column: Column) -> bool:
        """Whether it has a slope in this column somewhere, if the column is one that has slopes."""
        if column.is_text or _two_values(column.values[used]):
            return True
        assert isinstance(formula, FormulaColumn)
        step, changes = small_steps(column.values), []
        for values in (column.values - step, column.values + step):
            moved = {column.name: Variable(column, values).column_of(values)}
            new = formula.for_new_rows({**formula.inputs, **moved}, table.row_count)
            changes.append(np.sign(new.values - formula.values)[used])
        return bool((changes[0] * changes[1] < 0).any())

    while name := next((one for one, other in permutations(names, 2) if gives_way(one, other)), ""):
        at = names.index(name)
        names = list(dict.fromkeys([*names[:at], *table[name].uses, *names[at + 1 :]]))
    return names


def _variable(problem: Problem, column: Column) -> Variable:
    used = problem.data.used
    if column.name in problem.spec.x:
        at = problem.spec.x.index(column.name)
        feature, values = problem.basis.features[at], problem.data.inputs[at]
    else:
        levels = levels_in(column, used) if column.is_text else None
        feature = Feature(column.name, levels=levels or ())
        values = encoded(column, feature, used)
    if feature.levels:
        places = tuple(range(len(feature.levels)))
        return Variable(
            column, values, levels=feature.levels, level_values=places, reference=feature.reference
        )
    if ends := _two_values(values):
        levels = tuple(spelled(column, end) for end in ends)
        return Variable(column, values, levels=levels, level_values=ends)
    return Variable(column, values)


def _two_values(values: Floats) -> tuple[float, ...]:
    """Empty unless there are just two."""
    if len(np.unique(values[:100])) > 2:  # which spares most columns a look at every row
        return ()
    ends = float(values.min()), float(values.max())
    return ends if ends[0] < ends[1] and np.isin(values, ends).all() else ()
