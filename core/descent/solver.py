"""Gradient descent, as a generator of epochs.

The cost and its gradient are in `objective.py`, and the update rules in `optimizers.py`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from core.arrays import Floats
from core.descent.objective import Objective
from core.descent.optimizers import Memory, Step
from core.descent.settings import Settings
from core.problem import Problem
from core.threads import unless_stopped

_STEPS_BETWEEN_CHECKS = 1024
_LONG_SHUFFLE = 200_000  # rows; Stop should not have to wait for it


def descend(
    objective: Objective, settings: Settings, weights: Floats, memory: Memory
) -> Iterator[Step]:
    """The weights, and the rule's memory, after each epoch over all the rows."""
    if len(weights) == 2:
        return _descend_on_floats(objective, settings, weights, memory)
    return _descend_on_arrays(objective, settings, weights, memory)


def _descend_on_arrays(
    objective: Objective, settings: Settings, weights: Floats, memory: Memory
) -> Iterator[Step]:
    update, gradient, beta = settings.method.rule, objective.gradient, settings.momentum
    rate = _per_weight(settings.learning_rate, weights)
    while True:
        weights, memory = step = update(weights, gradient(weights), memory, rate, beta)
        yield step


def _descend_on_floats(
    objective: Objective, settings: Settings, weights: Floats, memory: Memory
) -> Iterator[Any]:
    """The same for a line's intercept b and slope a, where NumPy would be all overhead."""
    update: Any = settings.method.rule
    rate, beta = settings.learning_rate, settings.momentum
    (bb, ba), (ab, aa) = objective.curvature.tolist()
    (pull_b, pull_a), (b, a) = objective.pull.tolist(), weights.tolist()
    memory_b, memory_a = np.reshape(
        [np.broadcast_to(part, 2) for part in memory], (-1, 2)
    ).T.tolist()
    while True:
        gradient_b, gradient_a = bb * b + ba * a - pull_b, ab * b + aa * a - pull_a
        b, memory_b = update(b, gradient_b, memory_b, rate, beta)
        a, memory_a = update(a, gradient_a, memory_a, rate, beta)
        yield (b, a), memory and tuple(zip(memory_b, memory_a, strict=False))


def descend_in_batches(
    problem: Problem,
    objective: Objective,
    settings: Settings,
    weights: Floats,
    memory: Memory,
    finished_epochs: int,
    should_stop: Callable[[], bool],
) -> Iterator[Step]:
    """Like `descend`, with a step for each batch. An epoch that is stopped midway is dropped."""
    update, beta, size = settings.method.rule, settings.momentum, settings.batch_size or 1
    rate = _per_weight(settings.learning_rate, weights)
    row_count = len(problem.data.y)
    stretch = size * max(1, min(_STEPS_BETWEEN_CHECKS, 2**16 // size))
    for epoch in count(finished_epochs + 1):
        shuffle = partial(np.random.default_rng([settings.seed, epoch]).permutation, row_count)
        order = shuffle() if row_count < _LONG_SHUFFLE else unless_stopped(shuffle, should_stop)
        for first in range(0, row_count, stretch):
            if order is None or should_stop():
                return
            rows = order[first : first + stretch]
            terms, y = solver_terms(problem, objective, rows), problem.data.y[rows]
            for start in range(0, len(rows), size):
                batch = terms[start : start + size]
                errors = batch.dot(weights) - y[start : start + size]
                gradient = errors.dot(batch) / len(errors)
                weights, memory = update(weights, gradient, memory, rate, beta)
        yield weights, memory


def solver_terms(problem: Problem, objective: Objective, rows: Any) -> Floats:
    """X at `rows`, as the solver sees it: shaped (rows, terms)."""
    return problem.basis.evaluate(problem.data.inputs, rows).T @ objective.to_basis


def _per_weight(rate: float, weights: Floats) -> Any:
    return np.full_like(weights, rate)  # NumPy multiplies by an array sooner than by a float.
