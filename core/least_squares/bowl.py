"""The squared loss's cost without the rows. It is tested against `core.model.cost.Cost`.

    ∇J(θ) = Xᵀ(Xθ − y) / n = (XᵀX/n) θ − Xᵀy/n

XᵀX/n and Xᵀy/n are a few numbers, fixed before the first epoch, so no epoch touches the rows.
"""

from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.least_squares.scaling import Scaling
from core.model.penalties import Penalty


class Bowl:
    def __init__(self, scaling: Scaling, penalty: Penalty) -> None:
        self._scaling, self._penalty = scaling, penalty
        self._place = scaling.place_of(scaling.fit.coordinates)
        self.root = with_bends(scaling.root, penalty)  # rootᵀ·root is the curvature
        self._curvature = self.root.T @ self.root
        self._pull = scaling.root.T @ self._place

    def gradient(self, theta: Floats) -> Floats:
        return self._curvature.dot(theta) - self._pull

    def value(self, theta: Floats) -> float:
        return float(self.values(theta))

    def values(self, many: Floats) -> Floats:
        """J as the least-squares minimum plus a square, so that it never cancels."""
        fit, gaps = self._scaling.fit, self._scaling.gap(many, self._place)
        return np.asarray((fit.sse / fit.total_weight + gaps**2) / 2 + self._penalty.value(many))

    @cached_property
    def modes(self) -> tuple[Floats, Floats]:
        """Its principal directions, as columns among the values of `root @ θ`, and curvatures."""
        directions, singular_values, _ = np.linalg.svd(self.root, full_matrices=False)
        return directions, singular_values**2

    @property
    def steepest(self) -> float:
        return float(self.modes[1][0])

    @property
    def flattest(self) -> float:
        return float(self.modes[1][-1])


def with_bends(root: Floats, penalty: Penalty) -> Floats:
    """`root` with the rows that add a smooth penalty to its squares."""
    return np.vstack([root, np.diag(np.sqrt(penalty.bends))]) if penalty.bends.any() else root
