"""One run of descent: its settings, the data it saw, and how far it has come."""

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from core.data.arrow import Floats
from core.model import forecast, solver
from core.model.history import History, Trace
from core.model.objective import Objective
from core.model.optimizers import Memory
from core.model.problem import Problem
from core.model.settings import Settings

_BLOCK = 512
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
        objective, settings, position = self.objective, self.settings, self.position
        if settings.uses_batches(objective):
            steps = solver.descend_in_batches(
                problem,
                objective,
                settings,
                position.weights,
                position.memory,
                position.epoch,
                should_stop,
            )
            longest = max(1, _BLOCK * (settings.batch_size or 1) // (8 * len(problem.y)))
        else:
            steps = solver.descend(objective, settings, position.weights, position.memory)
            longest = _BLOCK
        is_safe = settings.is_foreseeable(objective) and not forecast.is_unstable(
            objective, settings
        )
        size = max(math.hypot(*objective.target), float(objective.distance(self.trace.weights[0])))
        too_far = min(_BLOW_UP * max(size, objective.exact.y_size), 1e140)

        block = np.empty((_BLOCK, len(position.weights)))
        epoch, memory, filled, blew_up = position.epoch, position.memory, 0, position.blew_up
        end = epoch + count
        try:
            while epoch < end and not blew_up:
                wanted = publish_until() - epoch
                length = min(end - epoch, longest, wanted if wanted > 0 else _BLOCK)
                with np.errstate(all="ignore"):
                    for weights, new_memory in islice(steps, length):
                        if not is_safe and not objective.distance(weights) <= too_far:
                            blew_up = True
                            break
                        block[filled], memory = weights, new_memory
                        filled += 1
                        epoch += 1
                        if filled < length:
                            yield epoch
                if filled < length:
                    return
                self._record(block[:filled], memory)
                filled = 0
                yield epoch
        finally:
            self._record(block[:filled], memory, blew_up)
            self._come_to_rest()

    def finish(self, problem: Problem, count: int) -> None:
        for _ in self.advance(problem, count):
            pass

    def _record(self, block: Floats, memory: Memory, blew_up: bool = False) -> None:
        old, objective = self.position, self.objective
        weights, last_outside = old.weights, old.last_outside
        if len(block):
            epochs = old.epoch + 1 + np.arange(len(block))
            distances = objective.distance(block)
            costs = objective.exact.cost + distances**2 / 2
            self._history.add(epochs, block, costs, with_last=False)
            weights = block[-1].copy()
            last_outside = int(epochs[distances > objective.tolerance].max(initial=last_outside))
        self.position = Position(old.epoch + len(block), weights, memory, last_outside, blew_up)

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
