"""Where a run cannot be predicted but its epochs are cheap, rates are simply tried out."""

import math
from itertools import islice

import numpy as np

from core.descent.objective import Objective
from core.descent.settings import Settings
from core.descent.solver import descend
from core.problem import Problem

_STRETCH = 1_000  # epochs
_MOST_EPOCHS = 20_000
_MOST_CELLS = 20_000  # rows × terms, where each epoch reads them


def can_afford_trials(objective: Objective) -> bool:
    exact = objective.exact
    return exact.loss.is_squared or exact.row_count * exact.basis.size <= _MOST_CELLS


class Trial:
    """A run that keeps no history."""

    def __init__(self, problem: Problem, objective: Objective, settings: Settings) -> None:
        self.rate, self.epochs = settings.learning_rate, 0
        self._objective, self._cost = objective, problem.cost(objective)
        theta = settings.first_theta(objective)
        self._steps = descend(problem, objective, settings, (theta, settings.first_memory))
        self._first_cost = self.cost = self._cost.value(theta)
        self._gaps = [float(objective.distance(theta))]

    def run(self, count: int) -> None:
        with np.errstate(all="ignore"):
            *_, (theta, _) = islice(self._steps, count)
            cost, gap = self._cost.value(theta), float(self._objective.distance(theta))
        self.epochs += count
        self.cost = cost if math.isfinite(cost) else math.inf
        self._gaps.append(gap)

    @property
    def has_converged(self) -> bool:
        return self._gaps[-1] <= self._objective.tolerance

    @property
    def has_fallen(self) -> bool:
        return self.cost < self._first_cost

    @property
    def is_promising(self) -> bool:
        return self._gaps[-1] < 0.98 * self._gaps[-2]


def best_trial(trials: list[Trial], epochs: int | None) -> Trial:
    """The first to converge, or else the lowest; within so many `epochs` if they are fixed."""
    most = min(epochs or _MOST_EPOCHS, _MOST_EPOCHS)
    racing, done = trials, 0
    while racing and done < most:
        count = min(_STRETCH, most - done)
        for trial in racing:
            trial.run(count)
            if trial.has_converged:
                return trial
        done += count
        racing = sorted((one for one in racing if one.is_promising), key=lambda one: one.cost)[:2]
    return min(trials, key=lambda one: one.cost)
