"""ŷ, the cost J and its gradient, on the rows, as the textbook has them.

X is shaped (rows, terms), and θ has a value for each term. Batches and the other losses run this
code. The squared loss on all rows gets the same numbers from `core/least_squares/quadratic.py`.
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from core.arrays import Floats
from core.model.loss import Loss
from core.model.penalties import Penalty

_ALL = slice(None)
_CELLS_AT_ONCE = 2**18


def predict(X: Floats, theta: Floats) -> Floats:
    return X.dot(theta)


class CostFunction(Protocol):
    """`Cost`, or a quicker way to the same numbers."""

    def value(self, theta: Floats) -> float: ...

    def values(self, many: Floats) -> Floats: ...

    def gradient(self, theta: Floats) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Cost:
    X: Floats
    y: Floats
    sample_weights: Floats  # each row's weight over the mean weight; all 1 without a weight column
    loss: Loss
    penalty: Penalty

    def value(self, theta: Floats) -> float:
        errors = predict(self.X, theta) - self.y
        return float(
            np.mean(self.sample_weights * self.loss.value(errors)) + self.penalty.value(theta)
        )

    def gradient(self, theta: Floats, batch: Any = _ALL) -> Floats:
        X, y = self.X[batch], self.y[batch]
        errors = predict(X, theta) - y
        derivatives = self.sample_weights[batch] * self.loss.derivative(errors)
        return np.asarray(X.T.dot(derivatives) / len(y) + self.penalty.gradient(theta))

    def values(self, many: Floats) -> Floats:
        """`value` for each row of `many`."""
        costs, step = np.empty(len(many)), max(1, _CELLS_AT_ONCE // len(self.y))
        for start in range(0, len(many), step):
            errors = predict(self.X, many[start : start + step].T).T - self.y
            costs[start : start + step] = (
                self.loss.value(errors) @ self.sample_weights / len(self.y)
            )
        return np.asarray(costs + self.penalty.value(many))
