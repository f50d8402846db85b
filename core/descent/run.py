"""One run of descent: its settings, the data it saw, and how far it has come."""

import math
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.descent import forecast, solver
from core.descent.history import History, Trace
from core.descent.objective import Objective
from core.descent.optimizers import Memory, Step
from core.descent.settings import Settings
from core.problem import Problem

_BLOCK = 1024
_BLOW_UP = 1e40  # times the size of the problem; far enough to be plain, and short of overflow


@dataclass(frozen=True)
class Position:
    """Where a run stands: enough to carry on from."""

    epoch: int
    weights: Floats
    memory: Memory
    last_outside: int  # the last epoch farther than the tolerance from the exact fit; -1 for none
    blew_up: bool = False


class Run:
    def __init__(
        self,
        objective: Objective,
        settings: Settings,
        resumed: tuple[Position, Trace] | None = None,
    ) -> None:
        self.objective, self.settings = objective, settings
        self.name = ""  # the user's own; the settings stand in for it
        self.pinned = self.hidden = False
        self.colour = 0
        self.stops: list[int] = []  # the epochs at which it came to rest
        if resumed is None:
            weights = settings.first_weights(objective)
            last_outside = 0 if objective.distance(weights) > objective.tolerance else -1
            resumed = (
                Position(0, weights, settings.method.first_memory, last_outside),
                Trace(np.zeros(1, np.int64), weights[None], objective.cost(weights[None])),
            )
        self.position, self._history = resumed[0], History(resumed[1])

    @property
    def trace(self) -> Trace:
        return self._history.trace

    @property
    def label(self) -> str:
        return self.name or self.settings.describe()

    def fits(self, problem: Problem | None) -> bool:
        """Whether the run was made on this data and model."""
        return problem is not None and self.objective.exact.same_problem(problem.exact)

    def advance(
        self,
        problem: Problem,
        count: int,
        should_stop: Callable[[], bool] = lambda: False,
        publish_until: Callable[[], int] = lambda: 0,
    ) -> Generator[int]:
        """Run up to `count` more epochs, yielding each one's number.

        Epochs reach `trace` in blocks, which is what makes them cheap. A caller that is about to
        wait names, through `publish_until`, the epoch at which it wants the next block to end.
        """
        steps, longest = self._steps(problem, should_stop)
        block: list[Floats] = []
        epoch, memory = self.position.epoch, self.position.memory
        end = epoch if self.position.blew_up else epoch + count
        try:
            while epoch < end:
                wanted = publish_until() - epoch
                last = epoch + min(end - epoch, longest, wanted if wanted > 0 else _BLOCK)
                with np.errstate(all="ignore"):
                    for weights, memory in steps:  # noqa: B007
                        block.append(weights)
                        epoch += 1
                        if epoch == last:
                            break
                        yield epoch
                    else:
                        return
                self._record(block, memory)
                yield epoch
        finally:
            self._record(block, memory)
            self._come_to_rest()

    def finish(self, problem: Problem, count: int) -> None:
        for _ in self.advance(problem, count):
            pass

    def _steps(
        self, problem: Problem, should_stop: Callable[[], bool]
    ) -> tuple[Iterator[Step], int]:
        """The solver's epochs from here on, and how many of them make a block."""
        objective, settings, at = self.objective, self.settings, self.position
        if settings.uses_batches(objective):
            steps = solver.descend_in_batches(
                problem, objective, settings, at.weights, at.memory, at.epoch, should_stop
            )
            longest = max(1, _BLOCK * (settings.batch_size or 1) // (8 * len(problem.data.y)))
        else:
            steps, longest = solver.descend(objective, settings, at.weights, at.memory), _BLOCK
        if not settings.is_foreseeable(objective) or forecast.is_unstable(objective, settings):
            steps = self._short_of_overflow(steps)
        return steps, longest

    def _short_of_overflow(self, steps: Iterator[Step]) -> Iterator[Step]:
        objective = self.objective
        start = float(objective.distance(self.trace.weights[0]))
        too_far = min(
            _BLOW_UP * max(start, math.hypot(*objective.target), objective.exact.y_size), 1e140
        )
        for step in steps:
            if not objective.distance(step[0]) <= too_far:
                self.position = replace(self.position, blew_up=True)
                return
            yield step

    def _record(self, block: list[Floats], memory: Memory) -> None:
        """Move the epochs in `block` into the history."""
        if not block:
            return
        old, objective = self.position, self.objective
        weights = np.array(block)
        epochs = old.epoch + 1 + np.arange(len(block))
        distances = objective.distance(weights)
        self._history.add(epochs, weights, objective.cost_at(distances), with_last=False)
        is_outside = distances > objective.tolerance
        last_outside = int(epochs[is_outside].max(initial=old.last_outside))
        memory = tuple(np.array(part) if isinstance(part, tuple) else part for part in memory)
        self.position = Position(int(epochs[-1]), weights[-1], memory, last_outside, old.blew_up)
        block.clear()

    def _come_to_rest(self) -> None:
        if self.position.epoch not in (0, *self.stops[-1:]):
            self.stops.append(self.position.epoch)
        weights = self.position.weights[None]
        epochs = np.array([self.position.epoch])
        self._history.add(epochs, weights, self.objective.cost(weights), with_last=True)


def comparison_runs(objective: Objective, settings: Settings) -> list[Run]:
    """Pinned runs, not yet trained, on a ladder of rates from too slow to just unstable."""
    runs = []
    for colour, rate in enumerate(forecast.comparison_rates(objective, settings)):
        fixed = replace(settings, learning_rate=rate, auto_rate=False, auto_iterations=False)
        runs.append(run := Run(objective, fixed))
        run.pinned, run.colour = True, colour
    return runs
