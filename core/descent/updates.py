"""The single updates of a run in batches. A run keeps only epochs, so these are run again."""

import math
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from core.arrays import Floats, Rows
from core.descent import solver
from core.descent.objective import Objective
from core.descent.optimizers import Step
from core.descent.run import Run
from core.descent.settings import Settings
from core.memo import Memo
from core.problem import Problem

MOST_UPDATES = 2_000  # of one epoch, and of a run's beginning
_MOST_ROWS = 200_000  # behind them

_memos: WeakKeyDictionary[Run, Memo] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Updates:
    """The first updates of one epoch; all of them, unless there are very many."""

    epoch: int  # they lead from epoch − 1 to this one
    batch_size: int
    batch_count: int  # in the whole epoch
    order: Rows  # the observations behind them, batch after batch
    theta: Floats  # before the first update, and after each
    end: Step

    @property
    def count(self) -> int:
        return len(self.theta) - 1

    @property
    def epochs(self) -> Floats:
        """Where each row of `theta` lies, in epochs and fractions of one."""
        return self.epoch - 1 + np.arange(len(self.theta)) / self.batch_count

    def rows(self, batch: int) -> Rows:
        """The observations of a batch, counted from 0."""
        return self.order[batch * self.batch_size : (batch + 1) * self.batch_size]


def first_updates(run: Run, problem: Problem) -> list[Updates]:
    """Those of the first epochs, whether or not the run has come so far. Empty without batches."""
    if not run.settings.uses_batches(run.objective):
        return []
    memo = _memos.setdefault(run, Memo())
    return memo.keep("first", run.settings, lambda: _from_the_start(run, problem))


def updates_after(run: Run, problem: Problem, epoch: int) -> Updates | None:
    """Those of the epoch that follows this kept one. None if they cannot be run again."""
    first = first_updates(run, problem)
    if not first or epoch < len(first):
        return first[epoch] if first else None
    trace, memory = run.trace, run.settings.first_memory
    if memory:  # A saved project has it only for its last epoch.
        memory = run.history.memories.get(epoch, ())
        if not memory:
            return None
    if trace.epochs[at := trace.index_of(epoch)] != epoch:
        return None
    start = trace.theta[at], memory
    return _memos[run].keep(
        "latest", epoch, lambda: replay(problem, run.objective, run.settings, epoch + 1, start)
    )


def _from_the_start(run: Run, problem: Problem) -> list[Updates]:
    epochs = [
        replay(
            problem,
            run.objective,
            run.settings,
            1,
            (run.trace.theta[0], run.settings.first_memory),
        )
    ]
    per_epoch, row_count = epochs[0].batch_count, len(problem.data.y)
    wanted = min(MOST_UPDATES // per_epoch, _MOST_ROWS // row_count, 200)
    while len(epochs) < wanted and epochs[-1].count == per_epoch:
        epochs.append(replay(problem, run.objective, run.settings, len(epochs) + 1, epochs[-1].end))
    return epochs


def replay(
    problem: Problem, objective: Objective, settings: Settings, epoch: int, start: Step
) -> Updates:
    row_count = len(problem.data.y)
    size = settings.batch_size or row_count
    order = solver.shuffled(problem.data, settings, epoch)
    order = order[: size * min(MOST_UPDATES, max(1, _MOST_ROWS // size))].copy()
    cost, update = problem.cost_on(objective, order), solver.rule_for(objective, settings)
    steps = [start]
    with np.errstate(all="ignore"):
        for step in solver.batch_steps(cost, size, update, start, settings.rate_at(epoch)):
            if not objective.distance(step[0]) < 1e140:  # J would overflow.
                break
            steps.append(step)
    theta = np.array([step[0] for step in steps])
    return Updates(epoch, size, math.ceil(row_count / size), order, theta, steps[-1])
