"""A model seen along one variable. Each group's line is the mean prediction of all the rows, as if
they were of that group, and each point is its line plus its own residual."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Floats, Rows, rows_by_group
from core.memo import Memo
from core.plots import geometry
from core.plots.row_marks import UNGROUPED, Group, Places
from core.plots.scene import Box
from core.problem import Problem
from core.project.display import Display
from core.results.summary import leading
from core.statistics.averages import Scenario
from core.statistics.prediction import Prediction
from core.statistics.variables import Variable, variable_for, variables_of

_SLOT = 0.8  # the share of a level's width that its points take up
_GOLDEN = 0.618033988749895  # Its multiples spread evenly, and the same way every time.
_POINTS = 240  # along a curve


class Roles(NamedTuple):
    """Which variables run across the plot and split it into groups."""

    across: Variable
    grouping: Variable | None


def roles(problem: Problem, display: Display) -> Roles | None:
    """None for observed against fitted values, which suits descent on several numbers best."""
    variables = list(dict.fromkeys([leading(problem, display.lead), *variables_of(problem)]))
    across, has_groups = variable_for(problem, display.against), any(v.levels for v in variables)
    suits_fitted = display.layout == "train" and not (across or has_groups)
    if (display.against_fitted or suits_fitted) and offers_fitted(problem, display):
        return None
    across = across or min(variables, key=lambda one: (bool(one.levels), one.column.is_text))
    groupings = [one for one in variables if one.levels and one is not across]
    if not groupings or display.colour_by == "":
        return Roles(across, None)
    chosen = variable_for(problem, display.colour_by or "")
    return Roles(across, chosen if chosen in groupings else groupings[0])


def offers_fitted(problem: Problem, display: Display) -> bool:
    first, *others = variables_of(problem)
    return (bool(others) or first.column.is_text) and not display.hide_answers


@dataclass(frozen=True, eq=False)
class Section:
    problem: Problem
    across: Variable
    grouping: Variable | None
    may_adjust: bool = True  # Adjusted points would give the exact fit away.
    _memo: Memo = field(default_factory=Memo, init=False)

    @property
    def levels(self) -> tuple[str, ...]:
        """Those along the axis, if it is one of text."""
        return self.across.levels if self.across.column.is_text else ()

    @cached_property
    def others(self) -> list[Variable]:
        """Those that the lines average over."""
        shown = self.across, self.grouping
        return [one for one in variables_of(self.problem) if one not in shown]

    @property
    def is_adjusted(self) -> bool:
        return bool(self.others) and self.may_adjust and self.has_whole_lines

    @property
    def has_whole_lines(self) -> bool:
        """ln(age − years), say, has no value for most rows at the lowest age."""
        return not self.others or bool(np.isfinite(self._grid[1]).all())

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        if (grouping := self.grouping) is None:
            return UNGROUPED
        members = rows_by_group(grouping.codes(grouping.values), len(grouping.levels))
        prefix = "" if grouping.column.is_text else f"{grouping.name} = "
        levels = enumerate(grouping.levels)
        return tuple(Group(prefix + name, at, members[at]) for at, name in levels)

    @cached_property
    def places(self) -> Places:
        problem, y = self.problem, self.problem.data.y
        if self.is_adjusted:
            y = self.heights(problem.exact.coordinates) + (y - problem.fitted)
        return self._spread_out(self.across.values, self._codes()), y

    @cached_property
    def held_out(self) -> Places | None:
        if (validation := self.problem.validation) is None:
            return None
        data, coordinates = validation.data, self.problem.exact.coordinates
        x, y = self.across.values_in(self.across.column, data.used), data.y
        codes = np.zeros(len(y), np.intp)
        if self.grouping:
            values = self.grouping.values_in(self.grouping.column, data.used)
            codes = self.grouping.codes(np.nan_to_num(values))
        x = np.nan_to_num(x)
        if self.is_adjusted:
            fitted = self.problem.basis.predict(data.inputs, coordinates)
            y = self._heights(coordinates, x, codes) + (y - fitted)
        return self._spread_out(x, codes), y

    def heights(self, coordinates: Floats, rows: Any = slice(None)) -> Floats:
        """Of each row's own line, at the row's x."""
        if not self.others:
            return self.problem.basis.predict(self.problem.data.inputs_at(rows), coordinates)
        return self._heights(coordinates, self.across.values[rows], self._codes(rows))

    def x_of(self, prediction: Prediction) -> Floats:
        x, grouping = np.nan_to_num(prediction.values[self.across]), self.grouping
        codes = grouping.codes(np.nan_to_num(prediction.values[grouping])) if grouping else 0
        return self._in_slot(x, codes)

    def sampled(self, box: Box, *, is_curved: bool = False) -> tuple[Floats, Floats]:
        """The x's of every group's line in turn, shaped (pieces, points), and g at each of them."""
        name = "bands" if is_curved else "lines"
        return self._memo.keep(name, box[:2], lambda: self._sampled(box, is_curved))

    def pieces(self, coordinates: Floats, box: Box, *, is_curved: bool = False) -> Places:
        x, block = self.sampled(box, is_curved=is_curved)
        with np.errstate(all="ignore"):
            return x, (coordinates @ block).reshape(x.shape)

    def lines(self, coordinates: Floats, box: Box) -> Places:
        x, y = self.pieces(coordinates, box)
        return geometry.joined(x), geometry.joined(y)

    def _sampled(self, box: Box, is_curved: bool) -> tuple[Floats, Floats]:
        codes = np.arange(len(self.groups))
        if self.levels:
            levels = np.tile(np.arange(len(self.levels)), (len(codes), 1))
            middles = self._in_slot(levels, codes[:, None]).reshape(-1, 1)
            return middles + np.array([-0.5, 0.5]) * self._slot, self._means(levels.repeat(2, 1))
        ends = np.array([[box.left, box.right]])
        if self.grouping:  # A group's line says nothing about x's that the group does not have.
            ends = np.clip(self._extents + np.array([-1, 1]) * box.width / 50, box.left, box.right)
        count = _POINTS if is_curved or not self.across.is_straight else 2
        x = np.linspace(ends[:, 0], ends[:, 1], count, axis=1)
        return x, self._means(x)

    def _means(self, x: Any) -> Floats:
        """g for the mean prediction at each x. There is a row of x's for each group."""
        settings = {self.across: x.ravel()}
        if self.grouping:
            settings[self.grouping] = np.repeat(self.grouping.level_values, x.shape[1])
        return self._scenario.means(settings)

    def _heights(self, coordinates: Floats, x: Floats, codes: Rows) -> Floats:
        """Read off the lines, which are worked out at each x while there are few."""
        grid, block = self._grid
        with np.errstate(all="ignore"):
            lines = (coordinates @ block).reshape(len(self.groups), -1)
            left = np.clip(np.searchsorted(grid, x, "right") - 1, 0, len(grid) - 2)
            share = (x - grid[left]) / (grid[left + 1] - grid[left])
            heights = (1 - share) * lines[codes, left] + share * lines[codes, left + 1]
        return np.asarray(heights)

    @cached_property
    def _grid(self) -> tuple[Floats, Floats]:
        values = self.across.values
        grid = np.array([values.min(), values.max() + (np.ptp(values) == 0)], float)
        if self.levels:
            grid = np.arange(float(len(self.levels)))
        elif not self.across.is_straight:
            some = np.unique(np.append(values[geometry.some_of(len(values))], grid))
            grid = np.union1d(some, np.linspace(grid[0], grid[1], _POINTS))
        return grid, self._means(np.tile(grid, (len(self.groups), 1)))

    @cached_property
    def _scenario(self) -> Scenario:
        chosen = [self.across, self.grouping] if self.grouping else [self.across]
        return Scenario(self.problem, chosen, is_for_a_picture=True)

    @cached_property
    def _extents(self) -> Floats:
        parts = (self.across.values[group.rows] for group in self.groups)
        return np.array([(x.min(), x.max()) for x in parts])

    def _codes(self, rows: Any = slice(None)) -> Any:
        return self.grouping.codes(self.grouping.values[rows]) if self.grouping else 0

    @property
    def _slot(self) -> float:
        return _SLOT / len(self.groups)

    def _in_slot(self, x: Any, codes: Any) -> Floats:
        """Groups share a level's slot, side by side."""
        if self.levels and self.grouping:
            x = x + (codes + 0.5) * self._slot - _SLOT / 2
        return np.asarray(x, float)

    def _spread_out(self, x: Any, codes: Any) -> Floats:
        """So that the rows of a level do not hide each other."""
        x = self._in_slot(x, codes)
        if self.levels:
            x = x + (np.arange(1, len(x) + 1) * _GOLDEN % 1 - 0.5) * 0.7 * self._slot
        return x
