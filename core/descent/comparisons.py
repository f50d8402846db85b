"""Sets of runs that are worth seeing side by side, each given by its settings."""

import math
from dataclasses import replace

from core.descent import forecast
from core.descent.ladder import ladder_below
from core.descent.objective import Objective
from core.descent.optimizers import OPTIMIZERS
from core.descent.settings import Settings, why_unavailable
from core.descent.tuning import suggest
from core.descent.updates import MOST_UPDATES
from core.formatting import round_down
from core.least_squares.course import stable_limit
from core.problem import Problem


def compared_rates(problem: Problem, objective: Objective, settings: Settings) -> list[Settings]:
    """Five rates for this data, from too slow to just unstable."""
    if (beta := settings.method.beta) is None:
        rates = [ladder_below(settings.learning_rate * 10.0**power) for power in range(-3, 2)]
    else:
        limit = stable_limit(objective.quadratic, beta)
        calm = [ladder_below(limit * share) for share in (0.0006, 0.006, 0.06)]
        rates = [*calm, round_down(0.9 * limit, 2), round_down(1.012 * limit, 3)]
    each = [_fixed(replace(settings, learning_rate=rate)) for rate in rates]
    if not any(_epochs(objective, one) <= settings.iterations for one in each):
        # The rate that Auto would take must be there, or no run at all might arrive.
        best = suggest(problem, objective, replace(settings, auto_rate=True, auto_iterations=False))
        gaps = [abs(math.log(rate / best.learning_rate)) for rate in rates[:-1]]
        each[gaps.index(min(gaps))] = _fixed(best)  # in the place of the nearest stable one
    return each


def compared_batches(problem: Problem, objective: Objective, settings: Settings) -> list[Settings]:
    """One row, about √n rows and all rows at a time, at an α that the noisiest can bear.

    A plot draws only so many single updates, so in a long table the smallest batch is larger.
    """
    count = len(problem.data.y)
    smallest = math.ceil(2 * count / MOST_UPDATES)
    noisiest = suggest(problem, objective, replace(settings, batch_size=smallest))
    if settings.auto_iterations:
        epochs = MOST_UPDATES // math.ceil(count / smallest)
        noisiest = replace(noisiest, iterations=min(epochs, 200))
    sizes = dict.fromkeys([smallest, round(math.sqrt(smallest * count)), None])
    return [_fixed(replace(noisiest, batch_size=size)) for size in sizes]


def compared_optimizers(
    problem: Problem, objective: Objective, settings: Settings
) -> list[Settings]:
    """Each optimiser for the same epochs, at the α that suits it: one α cannot suit them all."""
    available = (key for key in OPTIMIZERS if not why_unavailable(key, objective))
    each = (
        replace(settings, optimizer=k, auto_rate=True, auto_iterations=False) for k in available
    )
    return [_fixed(_calmed(objective, suggest(problem, objective, one))) for one in each]


def _calmed(objective: Objective, settings: Settings) -> Settings:
    """In a round bowl, momentum arrives no sooner for a large α. It only swings more often, and
    hides the other runs."""
    slower = replace(settings, learning_rate=ladder_below(settings.learning_rate / 9.9))
    is_as_good = _epochs(objective, slower) < 1.25 * _epochs(objective, settings)
    return slower if settings.method.beta and is_as_good else settings


def _epochs(objective: Objective, settings: Settings) -> float:
    """Until it converges; infinite if that cannot be predicted."""
    needed = forecast.epochs_needed(objective, settings)
    return math.inf if needed is None else needed


def _fixed(settings: Settings) -> Settings:
    return replace(settings, auto_rate=False, auto_iterations=False)


COMPARISONS = {
    "rates": compared_rates,
    "batches": compared_batches,
    "optimizers": compared_optimizers,
}
