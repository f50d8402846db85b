"""An x's effect as a difference between two predictions, which means the same in every model."""

import math
from dataclasses import dataclass

import numpy as np

from core.problem import Problem


@dataclass(frozen=True)
class Contrast:
    """ŷ with one x at `after`, less ŷ with it at `before`. A level is given by its index."""

    feature: int
    before: float
    after: float
    change: float
    error: float | None  # its standard error

    @property
    def t_value(self) -> float | None:
        return self.change / self.error if self.error else None


def typical_values(problem: Problem) -> list[float]:
    """For each x: a text's reference level, or a number's mean, rounded to suit its range."""
    data, values = problem.data, []
    for at, feature in enumerate(problem.basis.features):
        if feature.levels:
            values.append(float(feature.reference))
        else:
            digits = 1 - math.floor(math.log10(feature.scale))
            values.append(round(data.mean(data.inputs[at]), digits))
    return values


def contrast(
    problem: Problem, typical: list[float], feature: int, before: float, after: float
) -> Contrast:
    """The other x's stay at their `typical` values, which matters only in an interaction."""
    inputs = [np.array([value, value]) for value in typical]
    inputs[feature] = np.array([before, after])
    exact, ends = problem.exact, problem.basis.evaluate(inputs)
    difference = ends[:, 1] - ends[:, 0]
    error = (
        None
        if exact.covariance_factor is None
        else math.hypot(*difference @ exact.covariance_factor)
    )
    return Contrast(feature, before, after, float(difference @ exact.coordinates), error)
