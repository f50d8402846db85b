"""The cost J and its gradient, in the coordinates that the solver works in.

With X the terms as the solver sees them and w its weights, the model is ŷ = Xw and

    J(w) = Σ(ŷ − y)² / 2n          ∇J(w) = Xᵀ(ŷ − y) / n = (XᵀX/n) w − Xᵀy/n.

XᵀX/n and Xᵀy/n are a few numbers, fixed before the first epoch, so no epoch touches the rows.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats
from core.least_squares.exact import ExactFit
from core.least_squares.factor import row_norms


@dataclass(frozen=True)
class Measures:
    """How well one set of weights fits, in the table's units."""

    coefficients: Floats
    cost: float
    sse: float
    ssr: float
    r_squared: float | None


class Objective:
    def __init__(self, exact: ExactFit, scale: bool) -> None:
        self.exact, self.scale = exact, scale
        basis = exact.basis
        root = exact.factor / math.sqrt(exact.row_count)

        self.sds = exact.term_sds if scale else np.ones(basis.size)
        self.means = np.zeros(basis.size)
        self.to_basis = basis.from_terms / self.sds
        if scale and basis.intercept:
            self.means[1:] = (root[0] @ basis.from_terms)[1:] / root[0, 0]
            # Taking the mean from the basis, not from the terms, keeps a large offset out of it.
            self.to_basis[0, 1:] = -(root[0, 1:] @ self.to_basis[1:, 1:]) / root[0, 0]

        # ‖root·w − target‖ is the root mean square gap between ŷ and the exact fit's ŷ.
        self.root = root @ self.to_basis
        self.target = root @ exact.coordinates
        self.curvature = self.root.T @ self.root  # XᵀX/n
        self.pull = self.root.T @ self.target  # Xᵀy/n
        # The second bound is what floats can resolve when y sits far from zero.
        self.tolerance = max(1e-4 * exact.y_size, 1e-14 * math.hypot(*self.target))

    def gradient(self, weights: Floats) -> Floats:
        return self.curvature.dot(weights) - self.pull

    def distance(self, weights: Floats) -> Any:
        """How far ŷ is from the exact fit's, root mean square; one value per row of `weights`."""
        gaps = weights @ self.root.T - self.target
        return np.sqrt(np.einsum("...i,...i", gaps, gaps))

    def cost(self, weights: Floats) -> Any:
        return self.cost_at(self.distance(weights))

    def cost_at(self, distance: Any) -> Any:
        """J, as its minimum plus a square, so that it never cancels or goes negative."""
        return self.exact.cost + distance**2 / 2

    def coefficients(self, weights: Floats) -> Floats:
        """`weights`, or each row of them, in the table's units."""
        coefficients = weights / self.sds
        coefficients[..., 0] -= coefficients @ self.means
        return coefficients

    def weights(self, coefficients: Floats) -> Floats:
        weights = coefficients * self.sds
        weights[..., 0] += coefficients @ self.means
        return weights

    def measure(self, weights: Floats) -> Measures:
        exact, cost = self.exact, float(self.cost(weights))
        explained = self.root @ weights
        if exact.basis.intercept:
            explained[0] -= self.target[0]
        sse = 2 * exact.row_count * cost
        ssr = exact.row_count * float(explained @ explained)
        r_squared = 1 - sse / exact.sst if exact.sst else None
        if ssr < 1e-24 * exact.sst:  # The line is the mean of y; what is left is rounding.
            ssr = r_squared = 0.0
        return Measures(self.coefficients(weights), cost, sse, ssr, r_squared)

    @cached_property
    def optimum(self) -> Floats:
        weights = self.exact.coefficients * self.sds
        if self.scale and self.exact.basis.intercept:
            weights[0] = self.target[0] / self.root[0, 0]
        return weights

    @cached_property
    def modes(self) -> tuple[Floats, Floats]:
        """The bowl's principal directions, as columns among the gaps, and its curvature in each."""
        directions, singular_values, _ = np.linalg.svd(self.root)
        return directions, singular_values**2

    @property
    def steepest(self) -> float:
        """λmax of XᵀX/n."""
        return float(self.modes[1][0])

    @cached_property
    def term_sizes(self) -> Floats:
        """Each term's root mean square, as the solver sees it."""
        return row_norms(self.root.T)
