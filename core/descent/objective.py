"""What a run aims at: the exact fit, as a θ of the scaling that the run uses. It holds no rows."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats
from core.least_squares.exact import ExactFit
from core.least_squares.quadratic import QuadraticCost
from core.least_squares.scaling import Scaling, ScalingKind


@dataclass(frozen=True)
class Measures:
    """How well one θ fits, in the table's units."""

    coefficients: Floats
    cost: float
    sse: float
    ssr: float
    r_squared: float | None


class Objective(Scaling):
    def __init__(self, exact: ExactFit, kind: ScalingKind) -> None:
        super().__init__(exact.least_squares, exact.spec, kind)
        self.exact = exact
        self.target = self.condensed(exact.coordinates)
        # The second bound is what floats can resolve when y sits far from zero.
        self.tolerance = max(1e-4 * exact.y_size, 1e-14 * math.hypot(*self.target))

    def distance(self, theta: Floats) -> Any:
        """How far ŷ is from the exact fit's, root mean square; one value per row of `theta`."""
        return self.gap(theta, self.target)

    def measure(self, theta: Floats, cost: float) -> Measures:
        fit, coordinates = self.fit, self.to_basis @ theta
        sse, ssr = fit.sse_at(coordinates), fit.ssr_at(coordinates)
        r_squared = 1 - sse / self.exact.sst if self.exact.sst else None
        if r_squared is not None and (not ssr or abs(r_squared) < 1e-14):
            r_squared = 0.0  # The line is as good as the mean of y; the rest is rounding.
        return Measures(self.coefficients(theta), cost, sse, ssr, r_squared)

    @cached_property
    def optimum(self) -> Floats:
        if self.kind == "decorrelated":
            return np.asarray(np.linalg.solve(self.to_basis, self.exact.coordinates))
        theta = self.theta(self.exact.coefficients)
        if self.is_scaled and self.exact.basis.intercept:  # The sum of the means would cancel.
            theta[0] = self.target[0] / self.R[0, 0]
        return theta

    @property
    def is_quadratic(self) -> bool:
        """Whether the cost is exactly `quadratic`, so that a run can be predicted."""
        return self.exact.loss.is_squared and self.penalty.is_smooth

    @cached_property
    def quadratic(self) -> QuadraticCost:
        """The cost under the squared loss, which gives any other loss's cost its shape."""
        return QuadraticCost(self)
