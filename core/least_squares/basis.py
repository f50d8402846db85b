"""The well-conditioned basis in which a model's terms are computed.

The terms are what the user reads: 1, x, x², …. The basis spans the same curves with
u = (x − centre) / scale in place of x, whose powers stay far from parallel. The map between the two
is exact.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Floats
from core.least_squares import double_double
from core.least_squares.double_double import Double
from core.model.terms import Factor, Feature, Inputs, Term, expand

Mixture = dict[int, Fraction]
"""A sum of terms, or of basis functions: the share of each, by its position."""


class _Recipe(NamedTuple):
    """A basis function: an earlier one, or else 1, times (a factor − centre) / scale."""

    earlier: int | None
    factor: Factor
    centre: float
    scale: float


@dataclass(frozen=True)
class Basis:
    features: tuple[Feature, ...]
    intercept: bool
    interactions: tuple[tuple[int, int], ...] = ()  # pairs of positions among the features

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return expand(self.features, self.intercept, self.interactions)

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms]

    @property
    def size(self) -> int:
        return len(self.terms)

    @property
    def is_curve(self) -> bool:
        """Whether the model can be drawn against a single numeric x."""
        return len(self.features) == 1 and not self.features[0].levels

    @property
    def is_line(self) -> bool:
        return self.is_curve and self.features[0].degree == 1

    @cached_property
    def effects(self) -> dict[tuple[int, ...], list[int]]:
        """For each x and then each interaction, by its features: the positions of its terms."""
        effects: dict[tuple[int, ...], list[int]] = {}
        for at, term in enumerate(self.terms):
            if term.factors:
                effects.setdefault(term.features, []).append(at)
        return effects

    def effect_name(self, features: tuple[int, ...]) -> str:
        return " × ".join(self.features[at].name for at in features)

    def blocks(self, row_count: int) -> Iterator[slice]:
        """Stretches of rows whose basis fits in the processor's cache."""
        length = 4096 * max(1, 16 // (self.size + 1))
        return (slice(start, start + length) for start in range(0, row_count, length))

    def evaluate(self, inputs: Inputs, rows: Any = slice(None), spare: int = 0) -> Floats:
        """The basis at `rows`, shaped (size + spare, rows); the spare ones are left to fill."""
        picked = [values[rows] for values in inputs]
        block = np.empty((self.size + spare, len(picked[0])))
        if self.intercept:
            block[0] = 1.0
        for at, (earlier, factor, centre, scale) in self._recipes.items():
            function = np.subtract(factor.values(picked), centre, out=block[at])
            if scale != 1:
                function *= 1 / scale
            if earlier is not None:
                function *= block[earlier]
        return block

    def evaluate_precisely(self, inputs: Inputs, rows: slice) -> Double:
        """`evaluate` in double-double: powers rounded to floats would cost half the digits."""
        picked = [values[rows] for values in inputs]
        high, low = np.ones((self.size, len(picked[0]))), np.zeros((self.size, len(picked[0])))
        for at, (earlier, factor, centre, scale) in self._recipes.items():
            large, small = double_double.two_sum(factor.values(picked), -centre)
            function = (large / scale, small / scale)
            if earlier is not None:
                function = double_double.multiply((high[earlier], low[earlier]), function)
            high[at], low[at] = function
        return high, low

    def derivatives(self, inputs: Inputs, rates: Mapping[int, Any]) -> Iterator[tuple[int, Any]]:
        """How fast each function moves while some features move at these rates, by the product
        rule. It gives the position and the value in each row, or one value for all the rows."""
        for at, recipe in self._recipes.items():
            chain = [recipe]
            while (earlier := chain[-1].earlier) is not None:
                chain.append(self._recipes[earlier])
            links = Counter(link._replace(earlier=None) for link in chain)  # with their powers
            parts = []
            for moving in (link for link in links if link.factor.feature in rates):
                part = links[moving] * rates[moving.factor.feature] / moving.scale
                for link, power in (links - Counter([moving])).items():
                    u = (link.factor.values(inputs) - link.centre) / link.scale
                    part = math.prod([u] * power, start=part)
                parts.append(part)
            if parts:
                yield at, sum(parts[1:], start=parts[0])

    def predict(self, inputs: Inputs, coordinates: Floats) -> Floats:
        """ŷ for every row, from the model's coordinates in this basis."""
        fitted = np.empty(len(inputs[0]))
        for rows in self.blocks(len(fitted)):
            fitted[rows] = coordinates @ self.evaluate(inputs, rows)
        return fitted

    @cached_property
    def to_terms(self) -> Floats:
        """The matrix that turns coordinates in the basis into the terms' coefficients."""
        return _matrix(self._in_terms)

    @cached_property
    def from_terms(self) -> Floats:
        return _matrix(_inverted(self._in_terms))

    def precise_to_terms(self) -> Double:
        low = np.zeros_like(self.to_terms)
        for column, mixture in enumerate(self._in_terms):
            for row, share in mixture.items():
                low[row, column] = float(share - Fraction(self.to_terms[row, column]))
        return self.to_terms, low

    def coefficients(self, coordinates: Double) -> Floats:
        """`to_terms` applied in exact fractions, since its sums cancel almost entirely."""
        sums = [Fraction(0)] * self.size
        for mixture, high, low in zip(self._in_terms, *coordinates, strict=True):
            for at, share in mixture.items():
                sums[at] += share * (Fraction(high) + Fraction(low))
        return np.array([float(value) for value in sums])

    @cached_property
    def _recipes(self) -> dict[int, _Recipe]:
        """By position, for each function but the constant."""
        positions = {term.factors: at for at, term in enumerate(self.terms)}
        recipes = {}
        for factors, at in positions.items():
            if not factors:
                continue
            rest, last = factors[:-1], factors[-1]
            feature = self.features[last.feature]
            # Centring mixes in the term of the other factors, which may be a missing intercept.
            centre = feature.centre if rest in positions else 0.0
            recipes[at] = _Recipe(positions[rest] if rest else None, last, centre, feature.scale)
        return recipes

    @cached_property
    def _in_terms(self) -> list[Mixture]:
        """Each basis function multiplied out."""
        positions = {tuple(sorted(term.factors)): at for at, term in enumerate(self.terms)}
        products: dict[int | None, dict[tuple[Factor, ...], Fraction]] = {None: {(): Fraction(1)}}
        for at, (earlier, factor, centre, scale) in self._recipes.items():
            products[at] = defaultdict(Fraction)
            for factors, share in products[earlier].items():
                products[at][tuple(sorted((*factors, factor)))] += share / Fraction(scale)
                if centre:
                    products[at][factors] -= share * Fraction(centre) / Fraction(scale)
        ordered = (products.get(at, products[None]) for at in range(self.size))
        return [{positions[factors]: share for factors, share in one.items()} for one in ordered]


def _inverted(in_terms: list[Mixture]) -> list[Mixture]:
    """Each term in the basis. A function holds only its own term and earlier ones."""
    in_basis: list[Mixture] = []
    for at, mixture in enumerate(in_terms):
        term: Mixture = defaultdict(Fraction, {at: 1 / mixture[at]})
        for other in mixture.keys() - {at}:
            for function, share in in_basis[other].items():
                term[function] -= mixture[other] / mixture[at] * share
        in_basis.append(term)
    return in_basis


def _matrix(columns: list[Mixture]) -> Floats:
    matrix = np.zeros((len(columns), len(columns)))
    for column, mixture in enumerate(columns):
        for row, share in mixture.items():
            matrix[row, column] = float(share)
    return matrix
