"""Huber's loss, and its exact minimum by Newton's method."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from core.arrays import Floats
from core.errors import Progress
from core.i18n import tr
from core.model.cost import Cost
from core.model.loss import Loss, OrthonormalRows
from core.model.parameter import Parameter
from core.model.penalised import penalised_minimum
from core.model.penalties import Penalty, no_penalty
from core.model.quantile import Quantile

_MOST_ROUNDS = 500
_LEAST_DAMPING = 1e-10

_DELTA = Parameter(
    key="delta",
    symbol="δ",
    low=1e-100,
    high=1e100,
    default=None,
    title=lambda: tr("Threshold δ"),
    teaching=lambda: tr(
        "Errors beyond δ, in y's units, count as outliers. 0 lets it follow the data."
    ),
)


@dataclass(frozen=True)
class Huber(Loss):
    """r²/2 up to δ, and δ(|r| − δ/2) beyond it."""

    delta: float

    key = "huber"
    parameters = (_DELTA,)
    formula, derivative_formula = "Huber(ŷ − y)", "Huber′(ŷ − y)"

    @classmethod
    def title(cls) -> str:
        return "Huber"

    @classmethod
    def teaching(cls) -> str:
        return tr("Huber's loss is a straight line beyond δ, so an outlier pulls no harder than δ.")

    @classmethod
    def for_rows(
        cls, rows: OrthonormalRows, chosen: Mapping[str, float], progress: Progress
    ) -> Self:
        """δ is measured from the median fit, since one slip would inflate least squares' errors."""
        if "delta" in chosen:
            return cls(chosen["delta"])
        size = len(rows.least_squares)
        median = Quantile(0.5).minimum(rows, np.eye(size), no_penalty(size), progress)
        spread, y_spread = robust_sd(rows.y - rows.X @ median), robust_sd(rows.y) or rows.y_size
        # Where most rows lie exactly on that line, any small δ will do.
        is_rounding = spread < max(1e-9 * y_spread, 1e-14 * abs(float(np.median(rows.y))))
        return cls(1.345 * (0.01 * y_spread if is_rounding else spread) or 1.0)

    @classmethod
    def old_defaults(cls, rows: OrthonormalRows) -> dict[str, float]:
        residuals = rows.y - rows.X @ rows.least_squares
        return {"delta": 1.345 * (robust_sd(residuals) or float(residuals.std())) or 1.0}

    def value(self, errors: Floats) -> Floats:
        within = np.minimum(abs(errors), self.delta)
        return within * (abs(errors) - within / 2)

    def derivative(self, errors: Floats) -> Floats:
        return np.minimum(np.maximum(errors, -self.delta), self.delta)

    def minimum(
        self, rows: OrthonormalRows, R: Floats, penalty: Penalty, progress: Progress
    ) -> Floats:
        """Newton's steps, damped more whenever one fails to lower the cost."""
        mean_loss = Cost(rows.X, rows.y, rows.sample_weights, self, no_penalty(len(R)))

        def cost(theta: Floats) -> float:
            return mean_loss.value(R @ theta) + float(penalty.value(theta))

        theta = penalised_minimum(R, rows.least_squares, penalty, np.zeros(len(R)))
        lowest, damping = cost(theta), 1e-3
        for done in range(_MOST_ROUNDS):
            progress(done / (done + 10))
            A, b = self._quadratic_near(mean_loss, R @ theta, damping)
            following = penalised_minimum(A @ R, b, penalty, theta)
            if (reached := cost(following)) <= lowest * (1 + 1e-14):
                move = np.linalg.norm(R @ following - R @ theta)
                theta, lowest, damping = following, reached, max(damping / 30, _LEAST_DAMPING)
                if move <= 1e-11 * min(rows.y_size, 1e3 * self.delta):
                    break
            elif damping == 1:  # Only rounding is left.
                break
            else:
                damping = min(damping * 10, 1)
        return theta

    def _quadratic_near(self, cost: Cost, point: Floats, damping: float) -> tuple[Floats, Floats]:
        """A and b such that ½‖A·p − b‖² has the cost's gradient and Hessian at `point`.

        A row beyond δ has no second derivative. Fully damped, it counts δ/|r| instead, as in
        iteratively reweighted least squares, which is known to lower the cost.
        """
        sizes = np.abs(cost.X @ point - cost.y)
        counts = np.where(
            sizes <= self.delta, 1, damping * self.delta / np.maximum(sizes, self.delta)
        )
        hessian = (cost.X.T * (cost.sample_weights * counts)) @ cost.X / len(sizes)
        eigenvalues, eigenvectors = np.linalg.eigh(hessian)
        roots = np.sqrt(np.maximum(eigenvalues, 1e-14 * eigenvalues[-1]))
        A = roots[:, None] * eigenvectors.T
        return A, A @ point - eigenvectors.T @ cost.gradient(point) / roots


def robust_sd(values: Floats) -> float:
    """The median absolute deviation, scaled to equal the SD of a normal distribution."""
    return float(np.median(np.abs(values - np.median(values)))) / 0.6745
