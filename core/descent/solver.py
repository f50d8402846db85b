"""Gradient descent, as a generator of epochs.

The cost and its gradient are in `core/model/cost.py`, and the update rules in `optimizers.py`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, repeat
from typing import Any, TypeAlias

import numpy as np

from core.arrays import Floats, Rows
from core.descent.objective import Objective
from core.descent.optimizers import Memory, Step
from core.descent.settings import Settings
from core.least_squares.small_batches import LARGEST_BATCH, after_small_batches
from core.model.cost import Cost
from core.model.dataset import Dataset
from core.problem import Problem
from core.threads import unless_stopped

Rule: TypeAlias = Callable[[Floats, Floats, Memory, Any], Step]

_STEPS_BETWEEN_CHECKS = 4096
_LONG_SHUFFLE = 200_000  # rows; Stop should not have to wait for it


def descend(
    problem: Problem,
    objective: Objective,
    settings: Settings,
    start: Step,
    finished_epochs: int = 0,
    should_stop: Callable[[], bool] = lambda: False,
) -> Iterator[Step]:
    """The coefficients, and the rule's memory, after each epoch from `start` on."""
    if settings.uses_batches(objective):
        return _in_batches(problem, objective, settings, start, finished_epochs, should_stop)
    return _on_all_rows(problem, objective, settings, start, finished_epochs)


def _on_all_rows(
    problem: Problem, objective: Objective, settings: Settings, start: Step, finished_epochs: int
) -> Iterator[Step]:
    update, gradient = rule_for(objective, settings), problem.cost(objective).gradient
    theta, memory = start
    for rate in _rates(settings, finished_epochs, len(theta)):
        theta, memory = step = update(theta, gradient(theta), memory, rate)
        yield step


def _in_batches(
    problem: Problem,
    objective: Objective,
    settings: Settings,
    start: Step,
    finished_epochs: int,
    should_stop: Callable[[], bool],
) -> Iterator[Step]:
    """An epoch that is stopped midway is dropped."""
    update, size, row_count = rule_for(objective, settings), _size(settings), len(problem.data.y)
    has_shortcut = (
        settings.optimizer == "plain" and objective.exact.is_least_squares and size <= LARGEST_BATCH
    )
    stretch = size * max(1, min(_STEPS_BETWEEN_CHECKS, 2**16 // size))
    step = start
    for epoch in count(finished_epochs + 1):
        shuffle = partial(shuffled, problem.data, settings, epoch)
        order = shuffle() if row_count < _LONG_SHUFFLE else unless_stopped(shuffle, should_stop)
        rate = settings.rate_at(epoch)
        for first in range(0, row_count, stretch):
            if order is None or should_stop():
                return
            cost = problem.cost_on(objective, order[first : first + stretch])
            if has_shortcut:
                step = after_small_batches(cost, size, step[0], rate), step[1]
            else:
                *_, step = batch_steps(cost, size, update, step, rate)
        yield step


def batch_steps(cost: Cost, size: int, update: Rule, start: Step, rate: float) -> Iterator[Step]:
    """A step for each `size` of the cost's rows in turn."""
    theta, memory = start
    for first in range(0, len(cost.y), size):
        gradient = cost.gradient(theta, slice(first, first + size))
        theta, memory = step = update(theta, gradient, memory, rate)
        yield step


def shuffled(data: Dataset, settings: Settings, epoch: int) -> Rows:
    """It starts from the order of arrival, so sorting the table changes no batch."""
    order = np.random.default_rng([settings.seed, epoch]).permutation(len(data.y))
    return order if data.by_arrival is None else data.by_arrival[order]


def rule_for(objective: Objective, settings: Settings) -> Rule:
    """The optimiser's step, and after it the lasso's."""
    step, penalty = settings.method.step, objective.penalty
    if penalty.is_smooth:
        return step

    def step_and_shrink(theta: Floats, gradient: Floats, memory: Memory, rate: Any) -> Step:
        theta, memory = step(theta, gradient, memory, rate)
        return penalty.shrink(theta, rate), memory

    return step_and_shrink


def _size(settings: Settings) -> int:
    assert settings.batch_size is not None
    return settings.batch_size


def _rates(settings: Settings, finished_epochs: int, size: int) -> Iterator[Any]:
    if settings.decay:
        return map(settings.rate_at, count(finished_epochs + 1))
    return repeat(np.full(size, settings.learning_rate))  # NumPy is quicker with an array.
