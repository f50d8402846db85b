"""Predictions averaged over the rows that the fit sees, with their weights.

A prediction is b·coordinates, for the basis b at its row. So a mean of predictions, or of their
slopes, is g·coordinates, where g is the same mean of b. This module gives such g, which then serve
for any coordinates, and for a standard error.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Rows, renumbered
from core.problem import Problem
from core.statistics.variables import Variable, model_inputs, small_steps, variables_of

_AT_ONCE = 2**15  # made-up rows
_CELLS_FOR_A_PICTURE = 256


class Scenario:
    """Every row as it is, except that the `chosen` variables are set to one value in all of them.

    `groups` numbers each row's group from 0, for a mean over each group's own rows.
    """

    def __init__(
        self,
        problem: Problem,
        chosen: Sequence[Variable],
        groups: Rows | None = None,
        *,
        is_for_a_picture: bool = False,
    ) -> None:
        self._problem, self._is_for_a_picture = problem, is_for_a_picture
        self._groups = groups
        terms, moved = problem.basis.terms, {at for one in chosen for at in one.features}
        self._terms = [at for at, term in enumerate(terms) if moved.intersection(term.features)]
        involved = {feature for at in self._terms for feature in terms[at].features}
        self._others = [one for one in variables_of(problem) if one not in chosen]
        # The others that share a term with a chosen one, and so change what it does.
        self.partners = [one for one in self._others if involved.intersection(one.features)]

    def changing_part(self, settings: Mapping[Variable, Any]) -> Floats:
        """g for each setting and group, shaped (terms, settings, groups). It is 0 in the terms that
        no setting changes, which cancel in a difference."""
        problem, (cells, weights, groups) = self._problem, self._cells
        count, group_count = len(next(iter(settings.values()))), int(groups.max()) + 1
        sums = np.zeros((problem.basis.size, count * group_count))
        for start in range(0, count * len(weights), _AT_ONCE):
            pairs = np.arange(start, min(start + _AT_ONCE, count * len(weights)))
            setting, cell = np.divmod(pairs, len(weights))
            rows = {one: np.asarray(values, float)[setting] for one, values in settings.items()}
            block = _basis_at(problem, rows | {one: cells[one][cell] for one in self._others})
            places = setting * group_count + groups[cell]
            for at in self._terms:
                sums[at] += np.bincount(places, weights[cell] * block[at], sums.shape[1])
        return np.asarray(sums.reshape(-1, count, group_count) / np.bincount(groups, weights))

    def means(self, settings: Mapping[Variable, Any]) -> Floats:
        """g for the mean prediction over all the rows, shaped (terms, settings)."""
        return np.asarray(self.changing_part(settings)[:, :, 0] + self._fixed_part[:, None])

    @cached_property
    def _fixed_part(self) -> Floats:
        basis, data = self._problem.basis, self._problem.data
        means = np.zeros(basis.size)
        for rows in basis.blocks(len(data.y)) if self._others else ():
            means += basis.evaluate(data.inputs, rows) @ data.sample_weights_at(rows)
        means /= data.total_weight
        if basis.intercept:
            means[0] = 1
        means[self._terms] = 0
        return means

    @cached_property
    def _cells(self) -> tuple[dict[Variable, Floats], Floats, Rows]:
        """A few rows that stand for all: each one's values, weight and group.

        Only the partners matter. Rows with the same levels of those form one cell, and where the
        terms are straight lines in the numeric partners, the cell's means stand for it exactly.
        """
        data = self._problem.data
        if not self.partners and self._groups is None:
            return {one: one.values[:1] for one in self._others}, np.ones(1), np.zeros(1, np.intp)
        cell = groups = np.zeros(len(data.y), np.intp) if self._groups is None else self._groups
        for one in self.partners:
            if one.levels:
                cell = renumbered(cell * len(one.levels) + one.codes(one.values))
        numeric = [one for one in self.partners if not one.levels]
        if bent := [one for one in numeric if not one.is_an_x]:
            cell = self._split(cell, bent)
        sample_weights = data.sample_weights_at()
        weights, member = np.bincount(cell, sample_weights), np.empty(cell.max() + 1, np.intp)
        member[cell] = np.arange(len(cell))
        values = {one: one.values[member] for one in self._others}
        for one in numeric:
            values[one] = np.bincount(cell, sample_weights * one.values) / weights
        return values, np.asarray(weights, float), groups[member]

    def _split(self, cell: Rows, bent: list[Variable]) -> Rows:
        """A formula may bend in any way, so each row counts by itself. A picture needs hundreds of
        settings, and makes do with narrow slices of the rows."""
        if not self._is_for_a_picture or len(cell) <= _CELLS_FOR_A_PICTURE:
            return np.arange(len(cell))
        slices = max(2, round((_CELLS_FOR_A_PICTURE / (cell.max() + 1)) ** (1 / len(bent))))
        for one in bent:
            edges = np.quantile(one.values, np.arange(1, slices) / slices)
            cell = renumbered(cell * slices + np.searchsorted(edges, one.values))
        return cell


def mean_slopes(problem: Problem, variable: Variable, groups: Rows | None = None) -> Floats:
    """g for the mean of ∂ŷ/∂variable, shaped (terms, groups)."""
    data, group_count = problem.data, 1 if groups is None else int(groups.max()) + 1
    means = np.zeros((problem.basis.size, group_count))
    for at, derivative in problem.basis.derivatives(data.inputs, _rates_of(problem, variable)):
        if np.ndim(derivative) == 0:
            means[at] = derivative
        elif groups is None:
            means[at] = data.mean(derivative)
        else:
            weights = data.sample_weights
            weighted = derivative if weights is None else weights * derivative
            means[at] = np.bincount(groups, weighted) / np.bincount(groups, weights)
    return means


def _rates_of(problem: Problem, variable: Variable) -> dict[int, Any]:
    """∂x/∂variable in each row, for each x that it moves. A formula is differentiated by
    a small step each way."""
    if variable.is_an_x:
        return {variable.features[0]: 1.0}
    return problem.memo.keep(f"rates of {variable.name}", None, lambda: _rates(problem, variable))


def _rates(problem: Problem, variable: Variable) -> dict[int, Any]:
    values, steps = variable.values, small_steps(variable.values)
    columns = {one.name: one.column_of(one.values) for one in variables_of(problem)}

    def slopes(share: float) -> Floats:
        """Of each x that it moves, over this share of a step."""
        moved = values + share * steps
        new = model_inputs(
            problem, columns | {variable.name: variable.column_of(moved)}, len(moved)
        )
        rises = [new[at] - problem.data.inputs[at] for at in variable.features]
        return np.asarray(rises / (moved - values))

    # A side counts unless the formula has no value there, or its slope grows as the step shrinks.
    # That is so at a jump, as in if(years > 9, …), and for sqrt at 0.
    sides = np.array([slopes(-1), slopes(1)])
    counts = np.abs([slopes(-1 / 4), slopes(1 / 4)]) <= 1.5 * np.abs(sides)
    total, count = np.where(counts, sides, 0).sum(axis=0), counts.sum(axis=0)
    neither = np.where(np.isnan(sides).any(axis=0), np.nan, 0)
    rates = np.where(count > 0, total / np.maximum(count, 1), neither)
    return dict(zip(variable.features, rates, strict=True))


def _basis_at(problem: Problem, rows: Mapping[Variable, Floats]) -> Floats:
    columns = {one.name: one.column_of(values) for one, values in rows.items()}
    inputs = model_inputs(problem, columns, len(next(iter(rows.values()))))
    with np.errstate(all="ignore"):
        block = problem.basis.evaluate(inputs)
    block[:, np.isnan(inputs).any(axis=0)] = np.nan
    return block
