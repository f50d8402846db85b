"""A model seen along one x: a line for each group, with the other x's held at typical values."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core import formatting
from core.arrays import Floats
from core.memo import Memo
from core.model.dataset import Dataset, Extent
from core.model.terms import Feature, Inputs
from core.plots import geometry
from core.plots.axis import may_be_years
from core.plots.row_marks import UNGROUPED, Group, Places
from core.plots.scene import Box
from core.problem import Problem
from core.project.display import Display

_SLOT = 0.8  # the share of a level's width that its points take up
_GOLDEN = 0.618033988749895  # Its multiples spread evenly, and the same way every time.


class Roles(NamedTuple):
    """Which features run across the plot and split it into groups."""

    across: int
    grouping: int | None


def roles(problem: Problem, display: Display) -> Roles | None:
    """None for observed against fitted values, which suits several numbers best."""
    features = problem.basis.features
    places = {feature.name: at for at, feature in enumerate(features)}
    texts = [at for at, feature in enumerate(features) if feature.levels]
    numbers = [at for at in range(len(features)) if at not in texts]
    is_chosen = display.against in places
    prefers_fitted = display.against_fitted or not (is_chosen or texts)
    if prefers_fitted and offers_fitted(problem, display):
        return None
    across = places[display.against] if is_chosen else (numbers or texts)[0]
    texts = [at for at in texts if at != across]
    if not texts or display.colour_by == "":
        return Roles(across, None)
    return Roles(
        across, next((at for at in texts if features[at].name == display.colour_by), texts[0])
    )


def offers_fitted(problem: Problem, display: Display) -> bool:
    return not problem.basis.is_curve and not display.hide_answers


@dataclass(frozen=True, eq=False)
class Section:
    problem: Problem
    across: int
    grouping: int | None
    _memo: Memo = field(default_factory=Memo, init=False)

    @property
    def feature(self) -> Feature:
        return self.problem.basis.features[self.across]

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        if self.grouping is None:
            return UNGROUPED
        levels = self.problem.basis.features[self.grouping].levels
        codes = self.problem.data.inputs[self.grouping].astype(np.int8)  # which sorts quickest
        ends = np.cumsum(np.bincount(codes, minlength=len(levels)))
        members = np.split(np.argsort(codes, kind="stable"), ends[:-1])
        return tuple(Group(name, at, members[at]) for at, name in enumerate(levels))

    @cached_property
    def held(self) -> dict[int, float]:
        """For each other feature, its mean or its commonest level."""
        data, held = self.problem.data, dict[int, float]()
        for at, feature in enumerate(self.problem.basis.features):
            if at in (self.across, self.grouping):
                continue
            if feature.levels:
                held[at] = int(np.bincount(data.inputs[at], data.sample_weights).argmax())
            else:
                held[at] = data.mean(data.inputs[at])
        return held

    def describe_held(self) -> list[str]:
        features, extents = self.problem.basis.features, self.problem.data.x_extents
        return [
            f"{features[at].name} = {_spelled(features[at], value, extents[at])}"
            for at, value in self.held.items()
        ]

    @cached_property
    def places(self) -> Places:
        return self._places(self.problem.data)

    @cached_property
    def held_out(self) -> Places | None:
        validation = self.problem.validation
        return self._places(validation.data) if validation else None

    def x_of(self, inputs: Inputs) -> Floats:
        """Where these rows are across the plot. Groups share a level's slot, side by side."""
        x = np.asarray(inputs[self.across], float)
        if self.feature.levels and self.grouping is not None:
            return x + (inputs[self.grouping] + 0.5) * self._slot - _SLOT / 2
        return x

    def path(self, group: Group, box: Box, count: int = 0) -> tuple[Floats, Inputs]:
        """The x's along a group's line, shaped (pieces, points), and the model's inputs there."""
        if self.feature.levels:
            levels = np.arange(len(self.feature.levels))
            inputs = self._inputs(levels.repeat(2), group)
            return self.x_of(inputs).reshape(-1, 2) + np.array([-0.5, 0.5]) * self._slot, inputs
        left, right = box.left, box.right
        if group.name:  # A group's line says nothing about x's that the group does not have.
            low, high = self._extents[group.level]
            left, right = np.clip([low - box.width / 50, high + box.width / 50], left, right)
        x = np.linspace(left, right, count or (2 if self.feature.degree == 1 else 240))
        return x[None], self._inputs(x, group)

    def pieces(self, coordinates: Floats, box: Box) -> Places:
        """Every group's line in turn, shaped (pieces, points)."""
        x, block = self._memo.keep("lines", box[:2], lambda: self._sampled(box))
        with np.errstate(all="ignore"):
            return x, (coordinates @ block).reshape(x.shape)

    def lines(self, coordinates: Floats, box: Box) -> Places:
        x, y = self.pieces(coordinates, box)
        return geometry.joined(x), geometry.joined(y)

    def _sampled(self, box: Box) -> tuple[Floats, Floats]:
        """The lines' x's, and the basis there."""
        paths = [self.path(group, box) for group in self.groups]
        inputs = [np.concatenate(parts) for parts in zip(*(one for _, one in paths), strict=True)]
        with np.errstate(all="ignore"):
            return np.vstack([x for x, _ in paths]), self.problem.basis.evaluate(inputs)

    @property
    def _slot(self) -> float:
        return _SLOT / len(self.groups)

    @cached_property
    def _extents(self) -> list[tuple[float, float]]:
        parts = (self.places[0][group.rows] for group in self.groups)
        return [(float(x.min()), float(x.max())) for x in parts]

    def _places(self, data: Dataset) -> Places:
        x = self.x_of(data.inputs)
        if self.feature.levels:  # Spread out, the rows of a level do not hide each other.
            x = x + (np.arange(1, len(x) + 1) * _GOLDEN % 1 - 0.5) * 0.7 * self._slot
        return x, data.y

    def _inputs(self, x: np.ndarray, group: Group) -> Inputs:
        fixed = self.held if self.grouping is None else self.held | {self.grouping: group.level}
        count = len(self.problem.basis.features)
        return [x if at == self.across else np.full(len(x), fixed[at]) for at in range(count)]


def _spelled(feature: Feature, value: float, extent: Extent) -> str:
    if feature.levels:
        return feature.levels[int(value)]
    if feature.is_date:
        return formatting.date(round(value))
    return f"{value:.5g}" if may_be_years(*extent) else formatting.number(value, 3)
