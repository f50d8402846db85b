"""The course of descent on a quadratic bowl, in closed form.

Along each of the bowl's principal directions, with eigenvalue λ, a rule with momentum β turns the
gap e into e[k+1] = (1 + β − αλ)·e[k] − β·e[k−1]. So e[k] is a sum of two powers.
"""

import math

import numpy as np

from core.arrays import Floats, Mask
from core.least_squares.quadratic import QuadraticCost

_FARTHEST = 1e18  # epochs; anything past this is "never"
_SWINGS = 400  # epochs


def stable_limit(cost: QuadraticCost, beta: float) -> float:
    return 2 * (1 + beta) / cost.largest_eigenvalue


class Course:
    """For a stable α. `gap` is from the minimum, and `velocity` is the next move if g were 0.

    Both are given as values of `cost.R @ θ`.
    """

    def __init__(
        self, cost: QuadraticCost, rate: float, beta: float, gap: Floats, velocity: Floats
    ) -> None:
        directions, eigenvalues = cost.modes
        self._to_fitted = directions[: len(eigenvalues)]  # The other rows are a penalty's.
        gap, step = gap @ directions, rate * eigenvalues
        first_change = velocity @ directions - step * gap
        # The two roots z = 1 − δ of the recurrence; working with δ keeps a tiny αλ from vanishing.
        half = (1 - beta + step) / 2
        half_gap = np.sqrt((half**2 - step).astype(complex))
        fast = half + np.where(np.abs(half_gap) < 1e-7 * half, 1e-7 * half, half_gap)
        deltas = np.array([step / fast, fast])
        slow_share = (first_change + fast * gap) / (fast - deltas[0])
        self._shares = np.array([slow_share, gap - slow_share])
        decays = np.log1p(np.maximum(np.abs(deltas) ** 2 - 2 * deltas.real, 1e-15 - 1)) / 2
        self._decays, self._turns = np.minimum(decays, 0), np.angle(1 - deltas)

    def excess_costs(self, epochs: Floats) -> Floats:
        """J above its minimum, so many epochs from now."""
        return np.asarray(np.square(self._gaps(epochs)).sum(axis=1) / 2)

    def epochs_until(self, tolerance: float) -> float:
        """Until ŷ stays within `tolerance` of the minimum's for good; infinite for never."""
        # The worst case only shrinks, so home in on where it enters the tolerance...
        epochs = np.append(0, np.geomspace(1, _FARTHEST, 61).round())
        while True:
            outside = int(self._may_be_outside(epochs, tolerance).sum())
            if outside in (0, len(epochs)):
                return math.inf if outside else 0
            low, high = epochs[outside - 1], epochs[outside]
            if high - low <= max(1, 1e-9 * high):
                break
            epochs = np.linspace(low, high, 33).round()
        if high > 1e9:
            return float(high)
        # ...and, as momentum swings within the worst case, look near it for the last swing outside.
        epochs = np.arange(max(0, high - _SWINGS), high + _SWINGS // 20)
        distances = np.hypot.reduce(self._gaps(epochs) @ self._to_fitted.T, axis=1, initial=0)
        swings = epochs[distances > tolerance]
        return float(swings[-1] + 1 if len(swings) else epochs[0])

    def _gaps(self, epochs: Floats) -> Floats:
        powers = np.exp(epochs[:, None, None] * (self._decays + 1j * self._turns))
        return np.asarray((self._shares * powers).sum(axis=1).real)

    def _may_be_outside(self, epochs: Floats, tolerance: float) -> Mask:
        worst = (np.abs(self._shares) * np.exp(epochs[:, None, None] * self._decays)).sum(axis=1)
        overlaps = np.abs(self._to_fitted.T @ self._to_fitted)  # With no ridge, the identity.
        return np.asarray(((worst @ overlaps) * worst).sum(axis=1) > tolerance**2)
