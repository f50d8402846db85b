"""The terms of a model. Each is one column of X, and has one coefficient.

`expand` is the only place that lists them; everything else reads its list.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from core import formatting
from core.arrays import Floats

Inputs: TypeAlias = Sequence[NDArray[Any]]
"""One array per feature: its numbers, or for a text column each row's index into the levels."""


@dataclass(frozen=True)
class Feature:
    """One x column: a number with its powers, or a text with its levels."""

    name: str
    centre: float = 0.0  # near the mean,
    scale: float = 1.0  # and near half the range; only the exact fit's arithmetic uses them
    degree: int = 1
    levels: tuple[str, ...] = ()  # in the order of `core.model.levels`
    reference: int = 0  # the level that the others are compared with
    keeps_reference: bool = False  # It has a term of its own where there is no intercept.
    is_date: bool = False


class Factor(NamedTuple):
    """A feature's number or, with a `level`, 1 in the rows of that level and 0 in the rest."""

    feature: int
    level: int | None = None

    def values(self, inputs: Inputs) -> NDArray[Any]:
        x = inputs[self.feature]
        return x if self.level is None else np.asarray(x == self.level)


@dataclass(frozen=True)
class Term:
    """A product of factors: none for the intercept, x·x for x², two x's for an interaction."""

    name: str
    factors: tuple[Factor, ...]

    @property
    def features(self) -> tuple[int, ...]:
        """Whose term it is: one x's, or an interaction's two."""
        return tuple(dict.fromkeys(factor.feature for factor in self.factors))

    def values(self, inputs: Inputs) -> Floats:
        column = np.ones(len(inputs[0]))
        for factor in self.factors:
            column *= factor.values(inputs)
        return column


def expand(
    features: Sequence[Feature], intercept: bool, interactions: Sequence[tuple[int, int]]
) -> tuple[Term, ...]:
    terms = [Term("intercept", ())] if intercept else []
    for at, feature in enumerate(features):
        terms += _levels(at, feature) if feature.levels else _powers(at, feature)
    for first, second in interactions:
        pairs = product(
            _to_interact(first, features[first]), _to_interact(second, features[second])
        )
        terms += [Term(f"{a.name} × {b.name}", a.factors + b.factors) for a, b in pairs]
    return tuple(terms)


def _powers(at: int, feature: Feature) -> list[Term]:
    higher = (
        Term(feature.name + formatting.superscript(power), (Factor(at),) * power)
        for power in range(2, feature.degree + 1)
    )
    return [Term(feature.name, (Factor(at),)), *higher]


def _levels(at: int, feature: Feature) -> list[Term]:
    return [
        Term(f"{feature.name} = {text}", (Factor(at, level),))
        for level, text in enumerate(feature.levels)
        if level != feature.reference or feature.keeps_reference
    ]


def _to_interact(at: int, feature: Feature) -> list[Term]:
    """A number's first power, or each level of a text but its reference."""
    if not feature.levels:
        return _powers(at, feature)[:1]
    return [term for term in _levels(at, feature) if term.factors[0].level != feature.reference]
