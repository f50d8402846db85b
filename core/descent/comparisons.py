"""Sets of runs that are worth seeing side by side, each given by its settings."""

from dataclasses import replace

from core.descent.ladder import ladder_below
from core.descent.objective import Objective
from core.descent.optimizers import OPTIMIZERS
from core.descent.settings import Settings, why_unavailable
from core.descent.tuning import suggest
from core.formatting import round_down
from core.least_squares.course import stable_limit
from core.problem import Problem


def compared_rates(_problem: Problem, objective: Objective, settings: Settings) -> list[Settings]:
    """Five rates for this data, from too slow to just unstable."""
    if (beta := settings.method.beta) is None:
        rates = [ladder_below(settings.learning_rate * 10.0**power) for power in range(-3, 2)]
    else:
        limit = stable_limit(objective.quadratic, beta)
        calm = [ladder_below(limit * share) for share in (0.0006, 0.006, 0.06)]
        rates = [*calm, round_down(0.9 * limit, 2), round_down(1.012 * limit, 3)]
    return [_fixed(replace(settings, learning_rate=rate)) for rate in rates]


def compared_optimizers(
    problem: Problem, objective: Objective, settings: Settings
) -> list[Settings]:
    """Each optimiser for the same epochs, at the α that suits it: one α cannot suit them all."""
    available = (key for key in OPTIMIZERS if not why_unavailable(key, objective))
    each = (
        replace(settings, optimizer=k, auto_rate=True, auto_iterations=False) for k in available
    )
    return [_fixed(suggest(problem, objective, one)) for one in each]


def _fixed(settings: Settings) -> Settings:
    return replace(settings, auto_rate=False, auto_iterations=False)


COMPARISONS = {"rates": compared_rates, "optimizers": compared_optimizers}
