"""What a run will do, worked out before it starts.

The cost is a quadratic bowl. Along each of its principal directions, with curvature λ, the plain
and momentum steps turn the gap e into e[k+1] = (1 + β − αλ)·e[k] − β·e[k−1], with β = 0 for the
plain step. That recurrence has a closed form, so no epoch needs to be run.
"""

import math
from dataclasses import replace
from itertools import islice

import numpy as np

from core.arrays import Floats
from core.descent.objective import Objective
from core.descent.optimizers import Memory
from core.descent.settings import MAX_ITERATIONS, RATE_RANGE, Settings
from core.descent.solver import descend, solver_terms
from core.formatting import round_down
from core.problem import Problem

_USUAL = Settings()
_FARTHEST = 1e18  # epochs; anything past this is "never"


def stable_limit(objective: Objective, settings: Settings) -> float | None:
    """Descent is stable for α below this. None for Adam and batches, which have no such limit."""
    if not settings.is_foreseeable(objective):
        return None
    return 2 * (1 + settings.beta) / objective.steepest


def is_unstable(objective: Objective, settings: Settings) -> bool:
    limit = stable_limit(objective, settings)
    return limit is not None and settings.learning_rate >= limit * (1 - 1e-12)


def epochs_needed(
    objective: Objective, settings: Settings, state: tuple[Floats, Memory] | None = None
) -> float | None:
    """Epochs from `state`, or from the start, until the run converges for good.

    Infinite if it never does; None where it cannot be foretold.
    """
    if not settings.is_foreseeable(objective):
        return None
    if is_unstable(objective, settings):
        return math.inf
    weights, memory = state or (settings.first_weights(objective), settings.method.first_memory)
    directions, curvatures = objective.modes
    gap = (objective.root @ weights - objective.target) @ directions
    coasted, _ = settings.method.rule(
        0 * weights, 0 * weights, memory, settings.learning_rate, settings.momentum
    )
    pace = settings.learning_rate * curvatures
    first_change = (objective.root @ coasted) @ directions - pace * gap

    # The two roots z = 1 − δ of the recurrence; working with δ keeps a tiny αλ from vanishing.
    half = (1 - settings.beta + pace) / 2
    spread = np.sqrt((half**2 - pace).astype(complex))
    fast = half + np.where(np.abs(spread) < 1e-7 * half, 1e-7 * half, spread)
    deltas = np.array([pace / fast, fast])
    slow_share = (first_change + fast * gap) / (fast - deltas[0])
    shares = np.array([slow_share, gap - slow_share])
    decays = np.log1p(np.maximum(np.abs(deltas) ** 2 - 2 * deltas.real, 1e-15 - 1)) / 2
    decays, turns = np.minimum(decays, 0), np.angle(1 - deltas)

    def is_outside(epochs: Floats, *, at_worst: bool) -> np.ndarray:
        at = epochs[:, None, None]
        parts = (
            np.abs(shares) * np.exp(at * decays)
            if at_worst
            else shares * np.exp(at * (decays + 1j * turns))
        )
        return np.asarray(np.square(parts.sum(axis=1).real).sum(axis=1) > objective.tolerance**2)

    # The worst case only shrinks, so home in on where it enters the tolerance...
    epochs = np.append(0, np.geomspace(1, _FARTHEST, 61).round())
    while True:
        outside = int(is_outside(epochs, at_worst=True).sum())
        if outside in (0, len(epochs)):
            return math.inf if outside else 0
        low, high = epochs[outside - 1], epochs[outside]
        if high - low <= max(1, 1e-9 * high):
            break
        epochs = np.linspace(low, high, 33).round()
    if settings.beta == 0 or high > 1e9:
        return float(high)
    # ...and, as momentum swings within the worst case, look back for its last swing outside.
    epochs = np.arange(max(0, high - 400), high)
    swings = epochs[is_outside(epochs, at_worst=False)]
    return float(swings[-1] + 1 if len(swings) else epochs[0])


def ladder_below(value: float) -> float:
    """The largest of …, 0.01, 0.03, 0.1, 0.3, 1, … that is at most `value`."""
    mantissa, exponent = f"{min(max(value, RATE_RANGE[0]), RATE_RANGE[1]):.9e}".split("e")
    return float(f"{3 if float(mantissa) >= 3 else 1}e{exponent}")


def calm_rate(limit: float) -> float:
    """The highest rung up to half the stable limit, where a plain step never overshoots."""
    return ladder_below(limit / 2 * (1 + 1e-9))


def ladder_step(value: float, direction: int) -> float:
    """The next rung above (+1) or below (−1) `value`."""
    return ladder_below(ladder_below(value) * 3.4 if direction > 0 else value * 0.999999)


def round_up(epochs: float) -> int:
    """A round number of epochs that is at least `epochs`."""
    unit = 10 ** max(0, len(str(int(epochs))) - 2)
    return int(math.ceil(epochs / unit) * unit)


def suggest(problem: Problem, objective: Objective, settings: Settings) -> Settings:
    """`settings` with α and the iterations, where the user has not set them, made to converge."""
    if not (settings.auto_rate or settings.auto_iterations):
        return settings
    if settings.uses_batches(objective):
        rate, needed = _for_batches(problem, objective, settings)
    else:
        plan = _foretold if settings.method.is_linear else _tried
        rate, needed = plan(objective, settings)
        is_feasible = needed <= MAX_ITERATIONS
        needed = max(_USUAL.iterations, round_up(needed * 1.02 + 1) if is_feasible else 0)
    iterations = (
        min(int(needed), MAX_ITERATIONS) if settings.auto_iterations else settings.iterations
    )
    return replace(settings, learning_rate=rate, iterations=iterations)


def _foretold(objective: Objective, settings: Settings) -> tuple[float, float]:
    limit = stable_limit(objective, settings) or math.inf

    def plan(rate: float) -> tuple[float, float]:
        rate = min(max(rate, RATE_RANGE[0]), RATE_RANGE[1])
        return rate, epochs_needed(objective, replace(settings, learning_rate=rate)) or 0

    if not settings.auto_rate:
        return plan(settings.learning_rate)
    plans = []
    calm = calm_rate(limit)
    for rate in (_USUAL.learning_rate, calm, ladder_below(0.95 * limit)):
        plans.append(plan(rate))
        if plans[-1][1] <= _USUAL.iterations:
            return plans[-1]
    best = min(plans[1:], key=lambda found: found[1])
    return (
        min(best, plan(round_down(0.95 * limit, 2)), key=lambda p: p[1]) if best[1] > 1e4 else best
    )


def _tried(objective: Objective, settings: Settings) -> tuple[float, float]:
    """Adam cannot be foretold, but an epoch is cheap, so try a few rates out."""
    start = settings.first_weights(objective)
    # Adam moves each weight about α a step, whatever the gradient, so α must suit the way to go.
    way = float(np.abs(objective.optimum - start).max()) or 1.0
    slope = float(np.abs(objective.gradient(start)).max())
    way *= 1 + 1e-8 / (slope or 1)  # until the gradient sinks below Adam's ε
    rates = [ladder_below(way * share) for share in (0.1, 0.01, 0.001)]
    if not settings.auto_rate:
        rates = [settings.learning_rate]
    elif 0.1 < way < 30:
        rates.insert(0, _USUAL.learning_rate)
    memory = settings.method.first_memory
    trials = {
        r: descend(objective, replace(settings, learning_rate=r), start, memory) for r in rates
    }
    gaps = dict.fromkeys(trials, math.inf)
    with np.errstate(all="ignore"):
        for epochs in range(1_000, 20_001, 1_000):
            for rate, trial in trials.items():
                *_, (weights, _) = islice(trial, 1_000)
                gaps[rate] = float(objective.distance(weights))
                if gaps[rate] <= objective.tolerance:
                    return rate, epochs
    return min(gaps, key=lambda rate: gaps[rate]), math.inf


def _for_batches(problem: Problem, objective: Objective, settings: Settings) -> tuple[float, float]:
    size, row_count = settings.batch_size or 1, len(problem.data.y)
    steps = math.ceil(row_count / size)
    rate = settings.learning_rate
    if settings.auto_rate and settings.method.is_linear:
        # A batch's bowl can be steeper than the whole table's, most of all the short last one.
        longest = max(
            float(np.square(solver_terms(problem, objective, rows)).sum(axis=1).max())
            for rows in problem.basis.blocks(row_count)
        )
        steepest = objective.steepest + longest / (row_count % size or size)
        rate = ladder_below(
            (1 - settings.beta) * min(0.1 / objective.steepest, 1 / steepest) * 1.001
        )
    elif settings.auto_rate:
        way = float(np.abs(objective.optimum - settings.first_weights(objective)).max())
        rate = ladder_below((way or 1.0) * 0.01)
    return rate, min(_USUAL.iterations, round_up(max(5, 100_000 / steps)))


def comparison_rates(objective: Objective, settings: Settings) -> list[float]:
    """Five rates for this data, from too slow to just unstable."""
    limit = stable_limit(objective, replace(settings, batch_size=None))
    if limit is None:
        return [ladder_below(settings.learning_rate * 10.0**power) for power in range(-3, 2)]
    calm = [ladder_below(limit * share) for share in (0.0006, 0.006, 0.06)]
    return [*calm, round_down(0.9 * limit, 2), round_down(1.012 * limit, 3)]
