"""What a run will do, worked out before it starts. Where theory says nothing, each gives None."""

import math

from core.arrays import Floats
from core.descent.objective import Objective
from core.descent.optimizers import Step
from core.descent.settings import Settings
from core.i18n import tr
from core.least_squares import course


def is_predictable(objective: Objective, settings: Settings) -> bool:
    return not obstacle(objective, settings)


def obstacle(objective: Objective, settings: Settings) -> str:
    """The name of what keeps a run from being predicted; empty if nothing does."""
    if settings.method.beta is None:
        return settings.method.title()
    if settings.uses_batches(objective):
        return tr("batches")
    if settings.decay:
        return tr("decay")
    if not objective.exact.loss.is_squared:
        return objective.exact.loss.title()
    return "" if objective.is_quadratic else objective.penalty.title()


def stable_limit(objective: Objective, settings: Settings) -> float | None:
    """Descent is stable for α below this."""
    beta = settings.method.beta
    if beta is None or not is_predictable(objective, settings):
        return None
    return course.stable_limit(objective.quadratic, beta)


def is_unstable(objective: Objective, settings: Settings) -> bool:
    limit = stable_limit(objective, settings)
    return limit is not None and settings.learning_rate >= limit * (1 - 1e-12)


def epochs_needed(
    objective: Objective, settings: Settings, state: Step | None = None
) -> float | None:
    """From `state`, or from the start, until the run converges for good; infinite for never."""
    if is_unstable(objective, settings):
        return math.inf
    ahead = _course(objective, settings, state)
    return None if ahead is None else ahead.epochs_until(objective.tolerance)


def costs_ahead(objective: Objective, settings: Settings, epochs: Floats) -> Floats | None:
    """J at these epochs of a stable run."""
    ahead = None if is_unstable(objective, settings) else _course(objective, settings, None)
    return None if ahead is None else objective.exact.cost + ahead.excess_costs(epochs)


def _course(objective: Objective, settings: Settings, state: Step | None) -> course.Course | None:
    return (
        course_on_squares(objective, settings, state)
        if is_predictable(objective, settings)
        else None
    )


def course_on_squares(
    objective: Objective, settings: Settings, state: Step | None = None
) -> course.Course:
    """As if the loss were squared, and each step took all rows. The rule must have a β."""
    method, cost, rate = settings.method, objective.quadratic, settings.learning_rate
    assert method.beta is not None
    theta, memory = state or (settings.first_theta(objective), settings.first_memory)
    velocity, _ = method.step(0 * theta, 0 * theta, memory, rate)
    gap = cost.R @ (theta - objective.optimum)
    # Nearly parallel terms cancel in that product, so take ŷ's part from the basis.
    gap[: len(theta)] = objective.R @ theta - objective.target
    return course.Course(cost, rate, method.beta, gap, cost.R @ velocity)
