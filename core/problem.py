"""A problem: a table and a model, with the rows in use and their exact fit."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Mask
from core.errors import Progress, UserError, no_progress
from core.formatting import quoted
from core.i18n import tr
from core.least_squares.basis import Basis
from core.least_squares.exact import ExactFit, minimise
from core.least_squares.fit import fit_least_squares
from core.least_squares.quadratic import QuadraticCost
from core.least_squares.scaling import Scaling
from core.least_squares.validation import Validation
from core.memo import Memo
from core.model.blocks import BLOCK_ROWS, CostInBlocks
from core.model.cost import Cost, CostFunction
from core.model.dataset import Dataset
from core.model.features import (
    centre_and_scale,
    dataset_of,
    encoded,
    features_of,
    predictable_rows,
)
from core.model.spec import Spec
from core.model.usable import split, unused_note, usable_rows
from core.table.table import Table

MAX_TERMS = 200


@dataclass(frozen=True, eq=False)
class Problem:
    table: Table
    spec: Spec
    data: Dataset  # the rows that the fit sees
    validation: Validation | None
    exact: ExactFit
    _costs: dict[str, CostFunction] = field(default_factory=dict, init=False, repr=False)
    memo: Memo = field(default_factory=Memo, init=False, repr=False)  # of what follows from it

    @property
    def basis(self) -> Basis:
        return self.exact.basis

    @property
    def logarithm_of(self) -> str:
        """When y is ln of something, its name: effects then read in per cent."""
        return self.table[self.exact.y_name].logarithm_of

    @property
    def used_count(self) -> int:
        """The rows in use, whether fitted or held out."""
        return len(self.data.y) + (len(self.validation.data.y) if self.validation else 0)

    @cached_property
    def fitted(self) -> Floats:
        """The exact fit's ŷ for each observation."""
        return self.basis.predict(self.data.inputs, self.exact.coordinates)

    @cached_property
    def fitted_by_row(self) -> Floats:
        """The same for every row of the table, in use or not; NaN where an x is lacking."""
        features = self.basis.features
        rows = predictable_rows(self.table, features)
        inputs = [encoded(self.table[feature.name], feature, rows) for feature in features]
        fitted = np.full(self.table.row_count, np.nan)
        with np.errstate(all="ignore"):  # A row that is left out may hold anything.
            fitted[rows] = self.basis.predict(inputs, self.exact.coordinates)
        return np.where(np.isinf(fitted), np.nan, fitted)

    def cost(self, scaling: Scaling) -> CostFunction:
        """J and its gradient over all the rows, for the θ of this scaling."""
        if scaling.kind not in self._costs:
            self._costs[scaling.kind] = self._quickest_cost(scaling)
        return self._costs[scaling.kind]

    def _quickest_cost(self, scaling: Scaling) -> CostFunction:
        if self.exact.loss.is_squared:
            return QuadraticCost(scaling)
        starts = range(0, len(self.data.y), BLOCK_ROWS)
        blocks = (self.cost_on(scaling, slice(start, start + BLOCK_ROWS)) for start in starts)
        return CostInBlocks(blocks) if len(starts) > 1 else next(blocks)

    def cost_on(self, scaling: Scaling, rows: Any) -> Cost:
        """The same on some of the observations, with no shortcut."""
        data, exact = self.data, self.exact
        terms = scaling.terms(data, rows)
        return Cost(
            terms, data.y[rows], data.relative_weights_at(rows), exact.loss, scaling.penalty
        )


def pose(
    table: Table,
    spec: Spec,
    progress: Progress = no_progress,
    *,
    refine: bool = True,
) -> Problem:
    """Raises `UserError` when no model can be fitted, with the reason.

    Without `refine`, a large fit does without its last digits, which take most of the time.
    """
    _check_columns(table, spec)
    assert spec.y is not None
    used, held_out = split(table, spec)
    _check_row_count(table, spec, used, 2)
    _check_weights(table, spec, used | held_out)
    features = features_of(table, spec, used)
    pairs = tuple((spec.x.index(a), spec.x.index(b)) for a, b in spec.active_interactions)
    basis = Basis(features, spec.intercept, pairs)
    if basis.size > MAX_TERMS:
        raise UserError(tr("The model has {count} terms; the limit is 200.", count=basis.size))
    if not spec.takes_collinear_terms:
        _check_row_count(table, spec, used, basis.size)
    data = dataset_of(table, spec, features, used)
    y_centre, _ = centre_and_scale(spec.y, data.y)
    fit = fit_least_squares(
        basis, data, y_centre, progress, refine=refine, allow_collinear=spec.takes_collinear_terms
    )
    validation = _validation(table, spec, basis, held_out) if held_out.any() else None
    return Problem(table, spec, data, validation, minimise(spec, fit, data, progress))


def with_other_cost(problem: Problem, spec: Spec, progress: Progress = no_progress) -> Problem:
    """`pose` for a `spec` with the same terms and rows. It is quick enough to follow a slider."""
    if problem.exact.least_squares.rank < problem.basis.size and not spec.takes_collinear_terms:
        return pose(problem.table, spec, progress)  # which says why it cannot be done
    exact = minimise(spec, problem.exact.least_squares, problem.data, progress)
    return replace(problem, spec=spec, exact=exact)


def sibling(problem: Problem, spec: Spec, progress: Progress = no_progress) -> Problem:
    """Another model of the same table, such as a kept one. It is fitted once for all its views."""

    def fitted() -> Problem:
        if spec.has_same_terms_and_rows(problem.spec):
            return with_other_cost(problem, spec, progress)
        return pose(problem.table, spec, progress)

    return problem if spec == problem.spec else problem.memo.keep(repr(spec), None, fitted)


def _validation(table: Table, spec: Spec, basis: Basis, held_out: Mask) -> Validation:
    assert spec.y is not None
    scored = held_out & predictable_rows(table, basis.features)
    if not scored.any():
        raise UserError(
            tr("No held-out row is of a group that the fit has seen. Try another split seed.")
        )
    data = dataset_of(table, spec, basis.features, scored)
    centre_and_scale(spec.y, np.append(data.y, 1))  # These rows must not overflow either.
    for feature, x in zip(basis.features, data.inputs, strict=True):
        centre_and_scale(feature.name, np.append(x, feature.centre + feature.scale), feature.degree)
    return Validation(data, basis, int(held_out.sum() - scored.sum()))


def _check_columns(table: Table, spec: Spec) -> None:
    if table.row_count < 2:
        _check_row_count(table, spec, usable_rows(table, spec), 2)
    if spec.y is None or not spec.x:
        raise UserError(tr("A fit needs two columns of numbers, one for x and one for y."))
    if spec.y in spec.x or len(set(spec.x)) < len(spec.x):
        twice = spec.y if spec.y in spec.x else max(spec.x, key=spec.x.count)
        raise UserError(tr("{name} is chosen twice. Choose different columns.", name=quoted(twice)))
    if lost := [name for name in spec.columns if name not in table.names]:
        raise UserError(tr("The table no longer has the column {name}.", name=quoted(lost[0])))
    if (y := table[spec.y]).is_text:
        raise UserError(
            tr(
                "y must be numbers, but {name} holds text such as {cell}.",
                name=quoted(y.name),
                cell=quoted(y.text(int(y.present.argmax()))),
            )
        )
    if spec.weights is not None and table[spec.weights].is_text:
        raise UserError(
            tr(
                "The weights must be a column of numbers, and {name} is not.",
                name=quoted(spec.weights),
            )
        )


def _check_weights(table: Table, spec: Spec, rows: Mask) -> None:
    if spec.weights is None:
        return
    column = table[spec.weights]
    if (is_negative := rows & (column.values < 0)).any():
        row = int(is_negative.argmax())
        raise UserError(
            tr(
                "A weight cannot be negative, but {name} is {cell} in row {row}.",
                name=quoted(column.name),
                cell=column.text(row),
                row=f"{row + 1:,}",
            )
        )
    centre_and_scale(column.name, column.values[rows], degree=2)


def _check_row_count(table: Table, spec: Spec, used: Mask, needed: int) -> None:
    if np.count_nonzero(used) >= needed:
        return
    usable = int(np.count_nonzero(usable_rows(table, spec)))
    if usable >= needed:
        raise UserError(
            tr(
                "This model needs at least {needed} rows to fit, and validation leaves {count}. "
                "Hold fewer out.",
                needed=needed,
                count=int(np.count_nonzero(used)),
            )
        )
    message = tr(
        "This model needs at least {needed} rows with a value in each of its columns, and the "
        "table has {count}.",
        needed=needed,
        count=usable,
    )
    raise UserError(f"{message} {unused_note(table, spec)}".strip())
