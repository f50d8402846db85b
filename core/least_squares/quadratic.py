"""The squared loss's cost and gradient. This is what runs when you click Train with the defaults.

    ∇J(θ) = Xᵀ(Xθ − y) / n = (XᵀXθ − Xᵀy) / n

XᵀX and Xᵀy are a few numbers, fixed before the first epoch, so no epoch touches the rows. It is
tested against `core.model.cost.Cost`, which does.
"""

from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.least_squares.scaling import Scaling


class QuadraticCost:
    def __init__(self, scaling: Scaling) -> None:
        self._scaling, self._Qty = scaling, scaling.condensed(scaling.fit.coordinates)
        self.R = np.vstack([scaling.R, scaling.penalty.rows])  # Ridge is a few more rows of X.
        self.XtX = self.R.T @ self.R  # over n, with ridge's λI: the Hessian
        self.Xty = scaling.R.T @ self._Qty  # over n

    def gradient(self, theta: Floats) -> Floats:
        return self.XtX.dot(theta) - self.Xty

    def value(self, theta: Floats) -> float:
        return float(self.values(theta))

    def values(self, many: Floats) -> Floats:
        """J as the least-squares minimum plus a square, so that it never cancels."""
        fit, gaps = self._scaling.fit, self._scaling.gap(many, self._Qty)
        penalties = self._scaling.penalty.value(many)
        return np.asarray((fit.sse / fit.total_weight + gaps**2) / 2 + penalties)

    @cached_property
    def modes(self) -> tuple[Floats, Floats]:
        """The Hessian's principal directions, as columns of values of R·θ, and its eigenvalues."""
        directions, singular_values, _ = np.linalg.svd(self.R, full_matrices=False)
        return directions, singular_values**2

    @property
    def largest_eigenvalue(self) -> float:
        return float(self.modes[1][0])

    @property
    def smallest_eigenvalue(self) -> float:
        return float(self.modes[1][-1])
