"""ŷ from the exact fit for x values that the user types or pastes."""

import re
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Mask
from core.errors import UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.model.terms import Feature, Inputs
from core.problem import Problem
from core.statistics.inference import margins
from core.table import arrow
from core.table.column import Column
from core.table.formulas.column import FormulaColumn
from core.table.names import matching


@dataclass(frozen=True, eq=False)
class Prediction:
    """The arrays have a value for each entry that has no complaint."""

    entries: list[list[str]]  # as typed, one list per line
    complaints: dict[int, str]  # why an entry gives no prediction, by its place
    inputs: Inputs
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
    inputs, complaints = _read(problem, entries)
    with np.errstate(all="ignore"):
        fitted = problem.basis.predict(inputs, problem.exact.coordinates)
        widths = margins(problem.exact, inputs, level)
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
    return Prediction(entries, complaints, inputs, fitted[good], widths, outside, level)


def _split(line: str, wanted: int) -> list[str]:
    """Tabs and semicolons always separate; commas and spaces only when the count calls for it."""

    def at(separator: str) -> list[str]:
        return [value.strip() for value in re.split(separator, line) if value.strip()]

    if len(values := at(r"[\t;；]")) > 1 or len(values) == wanted:
        return values
    splits = map(at, (", |，", ",", r"\s+"))
    return next((values for values in splits if len(values) == wanted), [line.strip()])


def _read(problem: Problem, entries: list[list[str]]) -> tuple[list[Floats], dict[int, str]]:
    """An array for each x, and the complaints."""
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
    inputs = []
    for feature in problem.basis.features:
        column = _computed(table[feature.name], typed, len(entries))
        inputs.append(values := _values(feature, column))
        for at in np.flatnonzero(np.isnan(values)).tolist():
            if at not in complaints:
                complaints[at] = _complaint(feature, column, at)
    return inputs, complaints


def _typed_like(column: Column, texts: list[str]) -> Column:
    cells = arrow.strings(texts)
    if column.is_text:
        return Column(column.name, cells, column.style)
    return Column.of_values(column.name, cells, column.style.parse(cells), column.kind)


def _computed(column: Column, known: dict[str, Column], count: int) -> Column:
    """The column in the typed rows. It joins `known`, as other formulas may use it too."""
    if isinstance(column, FormulaColumn) and column.name not in known:
        inputs = {name: _computed(one, known, count) for name, one in column.inputs.items()}
        known[column.name] = column.for_new_rows(inputs, count)
    return known[column.name]


def _values(feature: Feature, column: Column) -> Floats:
    if not feature.levels:
        return column.values
    texts, index = column.categories
    levels = (matching(text, feature.levels) for text in texts.to_pylist())
    codes = np.array([feature.levels.index(level) if level else np.nan for level in levels], float)
    return np.asarray(codes[index])


def _unreadable(column: Column, at: int) -> str:
    if column.is_date:
        return tr("{cell} is not a date.", cell=quoted(column.text(at)))
    return tr("{cell} is not a number.", cell=quoted(column.text(at)))


def _complaint(feature: Feature, column: Column, at: int) -> str:
    if not feature.levels:
        return column.complaint(at)
    return tr(
        "{name} has no value {cell}. Its values are: {levels}.",
        name=quoted(feature.name),
        cell=quoted(column.text(at)),
        levels=listing(feature.levels, 12),
    )
