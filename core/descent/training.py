"""Beginning a run, and moving it on epoch by epoch."""

import math
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

import numpy as np

from core.descent import forecast, solver
from core.descent.history import History, Trace
from core.descent.objective import Objective
from core.descent.optimizers import Step
from core.descent.run import Position, Run
from core.descent.settings import Settings, why_unavailable
from core.errors import UserError
from core.problem import Problem

_BLOCK = 1024  # epochs
_BLOCK_ROWS = 2**17  # for epochs that read the rows
_BLOW_UP = 1e40  # times the size of the problem; far enough to be plain, and short of overflow


def begin(problem: Problem, objective: Objective, settings: Settings) -> Run:
    """A run at epoch 0."""
    if reason := why_unavailable(settings.optimizer, objective):
        raise UserError(reason)
    theta = settings.first_theta(objective)
    cost = problem.cost(objective).value(theta)
    last_outside = 0 if objective.distance(theta) > objective.tolerance else -1
    position = Position(0, theta, settings.first_memory, cost, last_outside)
    trace = Trace(np.zeros(1, np.int64), theta[None], np.array([cost]))
    return Run(objective, settings, position, History(trace))


def finish(run: Run, problem: Problem, count: int) -> None:
    for _ in advance(run, problem, count):
        pass


def advance(
    run: Run,
    problem: Problem,
    count: int,
    should_stop: Callable[[], bool] = lambda: False,
    publish_until: Callable[[], int] = lambda: 0,
) -> Generator[int]:
    """Run up to `count` more epochs, yielding each one's number.

    Epochs reach the run's history in blocks, which is what makes them cheap. A caller that is about
    to wait names, through `publish_until`, the epoch at which it wants the next block to end.
    """
    steps, longest = _steps(run, problem, should_stop), _longest_block(run)
    block: list[Step] = []
    epoch = run.position.epoch
    end = epoch if run.position.blew_up else epoch + count
    try:
        while epoch < end:
            wanted = publish_until() - epoch
            last = epoch + min(end - epoch, longest, wanted if wanted > 0 else longest)
            with np.errstate(all="ignore"):
                for step in steps:
                    block.append(step)
                    epoch += 1
                    if epoch == last:
                        break
                    yield epoch
                else:
                    return
            _record(run, problem, block)
            yield epoch
    finally:
        _record(run, problem, block)
        _come_to_rest(run)


def _steps(run: Run, problem: Problem, should_stop: Callable[[], bool]) -> Iterator[Step]:
    objective, settings, at = run.objective, run.settings, run.position
    start = at.theta, at.memory
    steps = solver.descend(problem, objective, settings, start, at.epoch, should_stop)
    is_safe = forecast.is_predictable(objective, settings) and not forecast.is_unstable(
        objective, settings
    )
    return steps if is_safe else _short_of_overflow(run, steps)


def _longest_block(run: Run) -> int:
    """About as many epochs as take a frame's time."""
    objective, settings, row_count = run.objective, run.settings, run.objective.exact.row_count
    if settings.batch_size and settings.uses_batches(objective):
        return max(1, min(_BLOCK * settings.batch_size // 8, _BLOCK_ROWS) // row_count)
    if objective.exact.loss.is_squared:
        return _BLOCK
    return max(1, min(_BLOCK, _BLOCK_ROWS // row_count))


def _short_of_overflow(run: Run, steps: Iterator[Step]) -> Iterator[Step]:
    objective = run.objective
    start = float(objective.distance(run.trace.theta[0]))
    size = max(start, math.hypot(*objective.target), objective.exact.y_size)
    # Coefficients are held to it too: a penalty is on them, and they can be large while ŷ is not.
    too_far = min(_BLOW_UP * size, 1e140) / objective.term_sizes
    for step in steps:
        if not (np.abs(step[0]) <= too_far + np.abs(objective.optimum)).all():
            run.position = replace(run.position, blew_up=True)
            return
        yield step


def _record(run: Run, problem: Problem, block: list[Step]) -> None:
    """Move the epochs in `block` into the history."""
    if not block:
        return
    old, objective = run.position, run.objective
    theta = np.concatenate([step[0] for step in block]).reshape(len(block), -1)
    epochs = old.epoch + 1 + np.arange(len(block))
    costs = problem.cost(objective).values(theta)
    kept = run.history.add(epochs, theta, costs, with_last=False)
    if run.settings.uses_batches(objective):
        run.history.memories |= {int(epochs[at]): block[at][1] for at in np.flatnonzero(kept)}
    is_outside = objective.distance(theta) > objective.tolerance
    last_outside = int(epochs[is_outside].max(initial=old.last_outside))
    run.position = Position(
        int(epochs[-1]), theta[-1], block[-1][1], float(costs[-1]), last_outside, old.blew_up
    )
    block.clear()


def _come_to_rest(run: Run) -> None:
    at = run.position
    if at.epoch not in (0, *run.stops[-1:]):
        run.stops.append(at.epoch)
    run.history.add(np.array([at.epoch]), at.theta[None], np.array([at.cost]), with_last=True)
    run.history.memories[at.epoch] = at.memory
