"""ŷ from the exact fit, for values that the user types and for the table's own rows."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from core.arrays import Floats, Mask
from core.errors import UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.model.terms import Feature
from core.problem import Problem
from core.statistics.inference import margins
from core.statistics.variables import Variable, computed, levels_in, model_inputs, variables_of
from core.table import arrow
from core.table.arrow import Cells
from core.table.column import Column
from core.table.names import matching

_STARS = ("*", "＊")
_MOST_BY_STARS = 10_000


@dataclass(frozen=True, eq=False)
class Prediction:
    """The arrays have a value for each entry that has no complaint."""

    entries: list[list[str]]  # as typed, one list per line
    complaints: dict[int, str]  # why an entry gives no prediction, by its place
    values: dict[Variable, Floats]
    fitted: Floats
    margins: tuple[Floats, Floats] | None  # for the mean, and for one new row
    outside: Mask  # some x is beyond the range of the data
    level: float

    @property
    def answered(self) -> list[int]:
        return [at for at in range(len(self.entries)) if at not in self.complaints]


def asked_columns(problem: Problem) -> list[str]:
    """Each x, or for a formula the columns that it draws on: the rent, and not ln(rent)."""
    table = problem.table
    names = (name for x in problem.spec.x for name in table.with_inputs([x]))
    return list(dict.fromkeys(name for name in names if not table[name].formula))


def predict(problem: Problem, text: str, level: float) -> Prediction | None:
    """`text` has a line per prediction, with a value for each asked column. None if it has none.

    A bad line spoils only itself; `UserError` is raised when there is no other.
    """
    names = asked_columns(problem)
    entries = [_split(line, len(names)) for line in text.splitlines() if line.strip()]
    if len(names) == 1:
        entries = [[value] for entry in entries for value in entry]
    if entries and entries[0] == names:
        del entries[0]
    if not entries:
        return None
    entries = _with_every_level(problem, entries)
    columns, inputs, complaints = _read(problem, entries)
    with np.errstate(all="ignore"):
        fitted = problem.basis.predict(inputs, problem.exact.coordinates)
        widths = margins(problem.exact, problem.basis.evaluate(inputs), level)
        is_sound = (np.abs([fitted, *(widths or ())]) < 1e150).all(axis=0)
    for at in np.flatnonzero(~is_sound).tolist():
        complaints.setdefault(at, tr("A value is too far from the data to compute with."))
    if len(complaints) == len(entries):
        raise UserError(complaints[0])
    good = np.array([at not in complaints for at in range(len(entries))])
    inputs = [x[good] for x in inputs]
    ranges = zip(inputs, problem.data.x_extents, strict=True)
    outside = np.any([(x < low) | (x > high) for x, (low, high) in ranges], axis=0)
    widths = widths and (widths[0][good], widths[1][good])
    values = {one: one.values_in(columns[one.name], good) for one in variables_of(problem)}
    return Prediction(entries, complaints, values, fitted[good], widths, outside, level)


def fitted_as_if(problem: Problem, name: str, value: str) -> Floats:
    """ŷ for every row of the table, with this value in this column; NaN where there is none."""
    table, count = problem.table, problem.table.row_count
    drawn_on = table.with_inputs(problem.spec.x)
    if name not in drawn_on:
        raise UserError(tr("The model does not use {name}.", name=quoted(name)))
    typed = _typed_like(table[name], [value.strip()])
    if not typed.is_text and not typed.present[0]:
        raise UserError(_unreadable(typed, 0))
    if typed.is_text:
        levels = levels_in(table[name], problem.data.used) or (value,)
        if (level := matching(value, levels)) is None:
            raise UserError(_no_such_level(name, value, levels))
        typed = _typed_like(table[name], [level])
    columns = {one: table[one] for one in drawn_on if name not in table.with_inputs([one])}
    cells = arrow.take(typed.cells, np.zeros(count, np.intp))
    columns[name] = _with_cells(table[name], cells, np.full(count, typed.values[0]))
    inputs = model_inputs(problem, columns, count)
    with np.errstate(all="ignore"):
        fitted = problem.basis.predict(inputs, problem.exact.coordinates)
    return np.where(np.isnan(inputs).any(axis=0) | np.isinf(fitted), np.nan, fitted)


def _with_every_level(problem: Problem, entries: list[list[str]]) -> list[list[str]]:
    """A `*` stands for each level in turn, unless it is one itself."""
    table, choices = problem.table, []
    two_valued = {one.name: one.levels for one in variables_of(problem)}
    for name in asked_columns(problem):
        levels = levels_in(table[name], problem.data.used) if table[name].is_text else None
        choices.append(two_valued.get(name) or levels or ())
    spelled_out: list[list[str]] = []
    for entry in entries:
        options = [
            levels if value in _STARS and levels and value not in levels else [value]
            for value, levels in zip(entry, [*choices, *[()] * len(entry)], strict=False)
        ]
        if (count := math.prod(map(len, options))) > 1 and len(
            spelled_out
        ) + count > _MOST_BY_STARS:
            raise UserError(tr("With *, Predict gives up to 10,000 predictions at a time."))
        spelled_out += map(list, product(*options))
    return spelled_out


def _split(line: str, wanted: int) -> list[str]:
    """Tabs and semicolons always separate; commas and spaces only when the count calls for it."""

    def at(separator: str) -> list[str]:
        return [value.strip() for value in re.split(separator, line) if value.strip()]

    if len(values := at(r"[\t;；]")) > 1 or len(values) == wanted:
        return values
    splits = map(at, (", |，", ",", r"\s+"))
    return next((values for values in splits if len(values) == wanted), [line.strip()])


def _read(
    problem: Problem, entries: list[list[str]]
) -> tuple[dict[str, Column], list[Floats], dict[int, str]]:
    """The columns of the typed rows, formulas included; an array for each x; the complaints."""
    table, names = problem.table, asked_columns(problem)
    complaints = {
        at: tr(
            "{line} needs one value for each of {names}, separated by semicolons.",
            line=quoted("; ".join(entry)),
            names=listing([quoted(name) for name in names]),
        )
        for at, entry in enumerate(entries)
        if len(entry) != len(names)
    }
    typed = {}
    for place, name in enumerate(names):
        texts = ["" if len(entry) != len(names) else entry[place] for entry in entries]
        typed[name] = column = _typed_like(table[name], texts)
        if not column.is_text:
            for at in np.flatnonzero(~column.present).tolist():
                complaints.setdefault(at, _unreadable(column, at))
    columns = {x: computed(table[x], typed, len(entries)) for x in problem.spec.x}
    inputs = model_inputs(problem, columns, len(entries))
    for feature, values in zip(problem.basis.features, inputs, strict=True):
        for at in np.flatnonzero(np.isnan(values)).tolist():
            if at not in complaints:
                complaints[at] = _complaint(feature, columns[feature.name], at)
    return typed, inputs, complaints


def _typed_like(column: Column, texts: list[str]) -> Column:
    cells = arrow.strings(texts)
    return _with_cells(column, cells, column.style.parse(cells))


def _with_cells(column: Column, cells: Cells, values: Floats) -> Column:
    if column.is_text:
        return Column(column.name, cells, column.style)
    return Column.of_values(column.name, cells, values, column.kind)


def _unreadable(column: Column, at: int) -> str:
    if column.is_date:
        return tr("{cell} is not a date.", cell=quoted(column.text(at)))
    return tr("{cell} is not a number.", cell=quoted(column.text(at)))


def _complaint(feature: Feature, column: Column, at: int) -> str:
    if not feature.levels:
        return column.complaint(at)
    return _no_such_level(feature.name, column.text(at), feature.levels)


def _no_such_level(name: str, text: str, levels: Sequence[str]) -> str:
    return tr(
        "{name} has no value {cell}. Its values are: {levels}.",
        name=quoted(name),
        cell=quoted(text),
        levels=listing(levels, 12),
    )
