"""From a table and a choice of columns to the rows in use and their exact fit."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Mask
from core.errors import Progress, UserError, no_progress
from core.formatting import listing, quoted
from core.i18n import tr
from core.least_squares.basis import Basis, Feature, centre_and_scale
from core.least_squares.exact import ExactFit, fit_exactly
from core.model.dataset import Dataset, Extent
from core.model.spec import Spec
from core.table import arrow
from core.table.column import Column
from core.table.table import Table

MAX_LEVELS = 50
MAX_TERMS = 200
MAX_EXPONENT = 100  # Terms and y stay within 1e±100, so their squares stay finite.


@dataclass(frozen=True, eq=False)
class Problem:
    table: Table
    spec: Spec
    data: Dataset
    exact: ExactFit

    @property
    def basis(self) -> Basis:
        return self.exact.basis

    @cached_property
    def fitted(self) -> Floats:
        return self.basis.predict(self.data.inputs, self.exact.coordinates)


def usable_rows(table: Table, spec: Spec) -> Mask:
    used = table.included
    for name in (*spec.x, spec.y):
        if name is not None:
            used = used & table[name].present
    return used


def why_unused(table: Table, spec: Spec, row: int) -> str:
    if not table.included[row]:
        return tr("It is unticked.")
    column = next(
        table[n] for n in (*spec.x, spec.y) if n is not None and not table[n].present[row]
    )
    return f"{column.name}: {column.complaint(row)}"


def unused_note(table: Table, spec: Spec) -> str:
    """How many ticked rows lack a usable value, which they are, and why the first does."""
    rows = np.flatnonzero(table.included & ~usable_rows(table, spec))
    if not len(rows):
        return ""
    return tr(
        "Rows without a usable value, left out: {count} (table row {rows}). {reason}",
        count=f"{len(rows):,}",
        rows=listing((rows[:7] + 1).tolist()),
        reason=why_unused(table, spec, int(rows[0])),
    )


def pose(table: Table, spec: Spec, progress: Progress = no_progress) -> Problem:
    """Raises `UserError` when no model can be fitted, with the reason."""
    if table.row_count < 2:
        raise _too_few_rows(table, spec, 2)
    if spec.y is None or not spec.x:
        raise UserError(tr("A fit needs two columns of numbers, one for x and one for y."))
    if spec.y in spec.x or len(set(spec.x)) < len(spec.x):
        twice = spec.y if spec.y in spec.x else max(spec.x, key=spec.x.count)
        raise UserError(tr("{name} is chosen twice. Choose different columns.", name=quoted(twice)))
    y_column = table[spec.y]
    if y_column.is_text:
        raise UserError(
            tr(
                "y must be numbers, but {name} holds text such as {cell}.",
                name=quoted(spec.y),
                cell=quoted(y_column.text(int(y_column.present.argmax()))),
            )
        )
    used = usable_rows(table, spec)
    count = int(np.count_nonzero(used))
    if count < 2:
        raise _too_few_rows(table, spec, 2)

    rows: Any = slice(None) if count == table.row_count else used
    described = [
        _text_feature(table[name], rows)
        if table[name].is_text
        else _number_feature(table[name], rows, spec)
        for name in spec.x
    ]
    features, inputs, extents = zip(*described, strict=True)
    basis = Basis(features, spec.intercept)
    if basis.size > MAX_TERMS:
        raise UserError(tr("The model has {count} terms; the limit is 200.", count=basis.size))
    if count < basis.size:
        raise _too_few_rows(table, spec, basis.size)
    y = y_column.values[rows]
    y_extent, y_centre, _ = _measure(y_column.name, y, degree=1)
    exact = fit_exactly(basis, inputs, y, spec.y, y_centre, progress)
    return Problem(table, spec, Dataset(used, inputs, y, extents, y_extent), exact)


def _too_few_rows(table: Table, spec: Spec, needed: int) -> UserError:
    message = tr(
        "This model needs at least {needed} rows with a value in each of its columns, and the "
        "table has {count}.",
        needed=needed,
        count=int(usable_rows(table, spec).sum()),
    )
    return UserError(f"{message} {unused_note(table, spec)}".strip())


def _measure(name: str, values: Floats, degree: int) -> tuple[Extent, float, float]:
    low, high = float(values.min()), float(values.max())
    largest = max(-low, high)
    bound = 10 ** (MAX_EXPONENT / degree)
    if largest > bound or 0 < (high - low or largest) < 1 / bound:
        raise UserError(
            tr(
                "{name} is too large or too small to compute with: each term must stay between "
                "1e-100 and 1e100. Change its units.",
                name=quoted(name),
            )
        )
    return (low, high), *centre_and_scale(low, float(values.mean()), high)


def _number_feature(column: Column, rows: Any, spec: Spec) -> tuple[Feature, Floats, Extent]:
    values = column.values[rows]
    (low, high), centre, scale = _measure(column.name, values, spec.degree)
    if low == high and (spec.intercept or low == 0):
        raise _constant(column)
    feature = Feature(column.name, centre, scale, spec.degree, is_date=column.is_date)
    return feature, values, (low, high)


def _text_feature(column: Column, rows: Any) -> tuple[Feature, NDArray[np.intp], Extent]:
    texts, index = column.categories
    index = index[rows]
    occurring = np.flatnonzero(np.bincount(index, minlength=len(texts)))
    if len(occurring) == 1:
        raise _constant(column)
    if len(occurring) > MAX_LEVELS or len(occurring) == len(index):
        raise UserError(
            tr(
                "{name} holds text such as {cell}, with {count} different values in {rows} rows. "
                "These are names, not groups: a text column can be x only if its values repeat, "
                "and number 50 at most.",
                name=quoted(column.name),
                cell=quoted(texts[int(index[0])].as_py()),
                count=f"{len(occurring):,}",
                rows=f"{len(index):,}",
            )
        )
    names = arrow.take(texts, occurring).to_pylist()
    levels = sorted(names)
    codes = np.zeros(len(texts), np.intp)
    codes[occurring] = [levels.index(name) for name in names]
    return Feature(column.name, levels=tuple(levels)), codes[index], (0, len(levels) - 1)


def _constant(column: Column) -> UserError:
    return UserError(
        tr(
            "{name} is the same in every row in use, so it has no slope. x must vary.",
            name=quoted(column.name),
        )
    )
