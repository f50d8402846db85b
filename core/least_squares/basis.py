"""A model's terms, and the well-conditioned basis in which they are computed.

The terms are what the user reads: 1, x, x², …. The basis spans the same curves with powers of
u = (x − centre) / scale, which stay far from parallel. The map between the two is exact.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from core import formatting
from core.arrays import Floats
from core.least_squares import double_double

Inputs: TypeAlias = Sequence[NDArray[Any]]
"""One array per feature: its numbers, or for a text column each row's index into the levels."""


def centre_and_scale(low: float, mean: float, high: float) -> tuple[float, float]:
    """A centre near the mean, and the power of two that brings the values within about ±1."""
    if low == high:
        return low, 1.0
    scale = 2.0 ** round(math.log2(high - low) - 1)
    grid = scale / 2**16  # A rounded centre does not depend on the order of the rows.
    return round(mean / grid) * grid, scale


@dataclass(frozen=True)
class Feature:
    """One x column: powers 1 to `degree` of a number, or an indicator per level but the first."""

    name: str
    centre: float = 0.0
    scale: float = 1.0
    degree: int = 1
    levels: tuple[str, ...] = ()
    is_date: bool = False

    @property
    def terms(self) -> list[str]:
        if self.levels:
            return [f"{self.name} = {level}" for level in self.levels[1:]]
        powers = range(2, self.degree + 1)
        return [self.name, *(self.name + formatting.superscript(power) for power in powers)]


@dataclass(frozen=True)
class Basis:
    features: tuple[Feature, ...]
    intercept: bool

    @cached_property
    def terms(self) -> list[str]:
        return ["intercept"] * self.intercept + [t for f in self.features for t in f.terms]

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

    def spans(self) -> Iterator[tuple[Feature, range]]:
        """Each feature with the positions of its terms."""
        start = int(self.intercept)
        for feature in self.features:
            yield feature, range(start, start := start + len(feature.terms))

    def blocks(self, row_count: int) -> Iterator[slice]:
        """Stretches of rows whose basis fits in the processor's cache."""
        length = 4096 * max(1, 16 // (self.size + 1))
        return (slice(start, start + length) for start in range(0, row_count, length))

    def evaluate(self, inputs: Inputs, rows: Any = slice(None), spare: int = 0) -> Floats:
        """The basis at `rows`, shaped (size + spare, rows); the spare ones are left to fill."""
        picked = [values[rows] for values in inputs]
        block = np.empty((self.size + spare, len(picked[0])))
        block[: int(self.intercept)] = 1.0
        for (feature, span), x in zip(self.spans(), picked, strict=True):
            if feature.levels:
                block[span.start : span.stop] = x == np.arange(1, len(feature.levels))[:, None]
                continue
            u = np.subtract(x, feature.centre, out=block[span.start])
            u *= 1 / feature.scale
            if not self.intercept:  # Without a constant, every curve must keep x as a factor.
                u = u.copy()
                np.multiply(x, 1 / feature.scale, out=block[span.start])
            for at in span[1:]:
                np.multiply(block[at - 1], u, out=block[at])
        return block

    def evaluate_precisely(self, inputs: Inputs, rows: slice) -> double_double.Double:
        """`evaluate` in double-double: powers rounded to floats would cost half the digits."""
        high = self.evaluate(inputs, rows)
        low = np.zeros_like(high)
        for (feature, span), x in zip(self.spans(), inputs, strict=True):
            if not feature.levels:
                u_high, u_low = double_double.two_sum(x[rows], -feature.centre)
                u = (u_high / feature.scale, u_low / feature.scale)
                if self.intercept:
                    high[span.start], low[span.start] = u
                for at in span[1:]:
                    high[at], low[at] = double_double.multiply((high[at - 1], low[at - 1]), u)
        return high, low

    def predict(self, inputs: Inputs, coordinates: Floats) -> Floats:
        """ŷ for every row, from the model's coordinates in this basis."""
        fitted = np.empty(len(inputs[0]))
        for rows in self.blocks(len(fitted)):
            fitted[rows] = coordinates @ self.evaluate(inputs, rows)
        return fitted

    def _expansion(self, *, inverse: bool) -> dict[tuple[int, int], Fraction]:
        """By the binomial theorem, each basis function in terms, or each term in the basis."""
        entries = {(at, at): Fraction(1) for at in range(self.size)}
        for feature, span in self.spans():
            if feature.levels:
                continue
            centre, scale = Fraction(feature.centre), Fraction(feature.scale)
            slope, offset = (scale, centre) if inverse else (1 / scale, -centre / scale)
            places, factor = ([0, *span], Fraction(1)) if self.intercept else (list(span), slope)
            for power, column in enumerate(places):
                for lower, row in enumerate(places[: power + 1]):
                    share = math.comb(power, lower) * slope**lower * offset ** (power - lower)
                    entries[row, column] = factor * share
        return entries

    def _matrix(self, *, inverse: bool) -> Floats:
        matrix = np.zeros((self.size, self.size))
        for place, entry in self._expansion(inverse=inverse).items():
            matrix[place] = float(entry)
        return matrix

    @cached_property
    def to_terms(self) -> Floats:
        """The matrix that turns coordinates in the basis into the terms' coefficients."""
        return self._matrix(inverse=False)

    @cached_property
    def from_terms(self) -> Floats:
        return self._matrix(inverse=True)

    def precise_to_terms(self) -> double_double.Double:
        low = np.zeros_like(self.to_terms)
        for place, entry in self._expansion(inverse=False).items():
            low[place] = float(entry - Fraction(self.to_terms[place]))
        return self.to_terms, low

    def coefficients(self, coordinates: double_double.Double) -> Floats:
        """`to_terms` applied in exact fractions, since its sums cancel almost entirely."""
        exact = [Fraction(high) + Fraction(low) for high, low in zip(*coordinates, strict=True)]
        sums = [Fraction(0)] * self.size
        for (row, column), entry in self._expansion(inverse=False).items():
            sums[row] += entry * exact[column]
        return np.array([float(value) for value in sums])
