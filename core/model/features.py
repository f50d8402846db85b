"""From a table's columns to a model's features, and to the numbers that stand for their cells."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Mask, Rows, renumbered
from core.errors import UserError
from core.formatting import listing, quoted
from core.i18n import tr
from core.model.dataset import Dataset
from core.model.levels import in_natural_order
from core.model.spec import Spec
from core.model.terms import Feature
from core.table import arrow
from core.table.column import Column
from core.table.table import Table

MAX_LEVELS = 50
MAX_EXPONENT = 100  # Terms and y stay within 1e±100, so their squares stay finite.
NO_LEVEL = -1


def features_of(table: Table, spec: Spec, used: Mask) -> tuple[Feature, ...]:
    """Each x as it is in the `used` rows. Raises `UserError` for one that cannot be an x."""
    rows = _picker(used)
    features = [
        _text_feature(table[name], rows, spec)
        if table[name].is_text
        else _number_feature(table[name], rows, spec)
        for name in spec.x
    ]
    texts = [at for at, feature in enumerate(features) if feature.levels]
    if texts and not spec.intercept:  # Otherwise its reference would be predicted to be 0.
        features[texts[0]] = replace(features[texts[0]], keeps_reference=True)
    return tuple(features)


def dataset_of(table: Table, spec: Spec, features: tuple[Feature, ...], used: Mask) -> Dataset:
    assert spec.y is not None
    rows = _picker(used)
    inputs = [encoded(table[feature.name], feature, rows) for feature in features]
    sample_weights = None if spec.weights is None else table[spec.weights].values[rows]
    clusters = groups_in(table[spec.active_cluster], rows) if spec.active_cluster else None
    return Dataset(used, inputs, table[spec.y].values[rows], sample_weights, table.order, clusters)


def groups_in(column: Column, rows: Any) -> Rows:
    """A number for each row, from 0 with no gaps, that is the same where the values are."""
    if not column.is_text:
        return np.unique(column.values[rows], return_inverse=True)[1]
    return renumbered(column.categories[1][rows])


def encoded(column: Column, feature: Feature, rows: Any = slice(None)) -> NDArray[Any]:
    """The column's numbers, or each row's index into the levels, which may be `NO_LEVEL`."""
    if not feature.levels:
        return column.values[rows]
    texts, index = column.categories
    codes = np.full(len(texts), NO_LEVEL)
    known = np.flatnonzero(arrow.among(texts, feature.levels))
    codes[known] = [feature.levels.index(text) for text in arrow.take(texts, known).to_pylist()]
    return np.asarray(codes[index[rows]])


def predictable_rows(table: Table, features: tuple[Feature, ...]) -> Mask:
    """The rows with a value for each x, and no level that the model has not seen."""
    found = np.ones(table.row_count, bool)
    for feature in features:
        x = encoded(table[feature.name], feature)
        found &= x != NO_LEVEL if feature.levels else np.isfinite(x)
    return found


def centre_and_scale(name: str, values: Floats, degree: int = 1) -> tuple[float, float]:
    """A centre near the mean, and the power of two that brings the values within about ±1."""
    low, high = float(values.min()), float(values.max())
    largest, bound = max(-low, high), 10 ** (MAX_EXPONENT / degree)
    if largest > bound or 0 < (high - low or largest) < 1 / bound:
        raise UserError(
            tr(
                "{name} is too large or too small to compute with: each term must stay between "
                "1e-100 and 1e100. Change its units.",
                name=quoted(name),
            )
        )
    if low == high:
        return low, 1.0
    scale = 2.0 ** round(math.log2(high - low) - 1)
    grid = scale / 2**16  # A rounded centre does not depend on the order of the rows.
    return round(float(values.mean()) / grid) * grid, scale


def _picker(used: Mask) -> Any:
    return slice(None) if used.all() else used  # A slice copies nothing.


def _number_feature(column: Column, rows: Any, spec: Spec) -> Feature:
    values = column.values[rows]
    degree = dict(spec.degrees).get(column.name)
    if degree is None:
        degree = 1 if spec.degree > 1 and _has_two_values(values) else spec.degree
    interacts = any(column.name in pair for pair in spec.active_interactions)
    centre, scale = centre_and_scale(column.name, values, max(degree, 2 if interacts else 1))
    is_constant = values[0] == values[-1] and (values == values[0]).all()
    if is_constant and (spec.intercept or values[0] == 0):
        raise _constant(column)
    return Feature(column.name, centre, scale, degree, is_date=column.is_date)


def _has_two_values(values: Floats) -> bool:
    """The square of such a column, 0 or 1 say, tells nothing new."""
    return bool(((values == values.min()) | (values == values.max())).all())


def _text_feature(column: Column, rows: Any, spec: Spec) -> Feature:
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
    levels = tuple(sorted(arrow.take(texts, occurring).to_pylist()))
    if spec.natural_order:
        levels = in_natural_order(levels, column.imported.levels)
    reference = dict(spec.references).get(column.name, levels[0])
    if reference not in levels:
        raise UserError(
            tr(
                "The reference {level} is in no row in use. The values of {name} are: {levels}.",
                level=quoted(reference),
                name=quoted(column.name),
                levels=listing(levels, 12),
            )
        )
    return Feature(column.name, levels=levels, reference=levels.index(reference))


def _constant(column: Column) -> UserError:
    return UserError(
        tr(
            "{name} is the same in every row in use, so it has no slope. x must vary.",
            name=quoted(column.name),
        )
    )
