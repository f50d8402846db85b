"""Automatic settings: an α and a number of epochs under which the cost falls, and if it can be
done, converges."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.descent import forecast
from core.descent.ladder import calm_rate, ladder_below, round_up
from core.descent.objective import Objective
from core.descent.settings import MAX_ITERATIONS, RATE_RANGE, Settings
from core.descent.trials import Trial, best_trial, can_afford_trials
from core.formatting import round_down
from core.least_squares.course import stable_limit
from core.problem import Problem

USUAL_RATE, USUAL_EPOCHS = Settings.learning_rate, Settings.iterations
AUTOMATIC_EPOCHS = 20_000  # Where standardised terms would need more, Auto decorrelates them.
_BATCH_STEPS = 100_000


class Choice(NamedTuple):
    rate: float
    epochs: float


def suggest(problem: Problem, objective: Objective, settings: Settings) -> Settings:
    """`settings` with α and the iterations filled in, where the user has not set them."""
    if not (settings.auto_rate or settings.auto_iterations):
        return settings
    if forecast.is_predictable(objective, settings):
        return _suggest_predictable(objective, settings)
    if settings.uses_batches(objective):
        return _taken(_for_batches(problem, objective, settings), settings)
    return _taken(_by_trial(problem, objective, settings), settings)


def needs_decorrelating(objective: Objective, settings: Settings) -> bool:
    """`objective` has standardised terms. A run that cannot be predicted is judged by plain descent
    on all rows with the squared loss, which goes down the same valley."""
    if not forecast.is_predictable(objective, settings):
        settings = replace(settings, optimizer="plain")
    return _predicted(objective, settings).epochs > AUTOMATIC_EPOCHS


def _suggest_predictable(objective: Objective, settings: Settings) -> Settings:
    rate, needed = _predicted(objective, settings)
    # Where y is far from zero, rounding slows the last epochs down.
    margin = 1.02 if objective.tolerance > 1e-12 * math.hypot(*objective.target) else 1.25
    enough = round_up(needed * margin + 1) if needed <= MAX_ITERATIONS else 0
    if needed <= AUTOMATIC_EPOCHS:
        enough = min(enough, AUTOMATIC_EPOCHS)
    return _taken(Choice(rate, max(USUAL_EPOCHS, enough)), settings)


def _taken(choice: Choice, settings: Settings) -> Settings:
    if settings.auto_rate:
        settings = replace(settings, learning_rate=choice.rate)
    if settings.auto_iterations:
        settings = replace(settings, iterations=min(int(choice.epochs), MAX_ITERATIONS))
    return settings


def _predicted(objective: Objective, settings: Settings) -> Choice:
    limit = stable_limit(objective.quadratic, settings.method.beta or 0)

    def choice(rate: float) -> Choice:
        rate = min(max(rate, RATE_RANGE[0]), RATE_RANGE[1])
        if rate >= limit * (1 - 1e-12):
            return Choice(rate, math.inf)
        course = forecast.course_on_squares(objective, replace(settings, learning_rate=rate))
        return Choice(rate, course.epochs_until(objective.tolerance))

    if not settings.auto_rate:
        return choice(settings.learning_rate)
    choices = []
    for rate in (USUAL_RATE, calm_rate(limit), ladder_below(0.95 * limit)):
        choices.append(choice(rate))
        if choices[-1].epochs <= USUAL_EPOCHS:
            return choices[-1]
    best = min(choices[1:], key=lambda one: one.epochs)
    if best.epochs <= 10 * USUAL_EPOCHS:
        return best
    return min(best, choice(round_down(0.95 * limit, 2)), key=lambda one: one.epochs)


def _by_trial(problem: Problem, objective: Objective, settings: Settings) -> Choice:
    safe = _safe_rate(objective, settings)
    if not can_afford_trials(objective):
        return Choice(safe, USUAL_EPOCHS)
    rates = _worth_trying(objective, settings, safe)
    if not settings.auto_rate:
        rates = [settings.learning_rate]
    trials = [Trial(problem, objective, replace(settings, learning_rate=rate)) for rate in rates]
    best = best_trial(trials, None if settings.auto_iterations else settings.iterations)
    if settings.auto_rate and not best.has_fallen:
        return Choice(safe, USUAL_EPOCHS)
    return Choice(best.rate, best.epochs)


def _curvature(objective: Objective, settings: Settings) -> float:
    """The Hessian's largest eigenvalue, or what stands for it under another loss."""
    rows = objective.R / math.sqrt(_rate_unit(objective, settings))
    return float(np.linalg.norm(np.vstack([rows, objective.penalty.rows]), 2) ** 2)


def _rate_unit(objective: Objective, settings: Settings) -> float:
    distance = float(objective.distance(settings.first_theta(objective)))
    return objective.exact.loss.rate_unit(objective.exact.cost, distance)


def _safe_rate(objective: Objective, settings: Settings) -> float:
    """One at which the cost is sure to fall on all the rows, however slowly."""
    if not settings.method.is_adaptive:
        return calm_rate(2 * (1 - (settings.method.beta or 0)) / _curvature(objective, settings))
    # A step in every coefficient at once moves ŷ by a small share of the way that it has to go.
    gap = float(objective.distance(settings.first_theta(objective)))
    steepness = float(np.hypot.reduce(objective.quadratic.R, axis=0).sum())
    return ladder_below(0.01 * gap / steepness)


def _worth_trying(objective: Objective, settings: Settings, safe: float) -> list[float]:
    """The most familiar first."""
    if not settings.method.is_adaptive:
        calm = calm_rate(2 / _curvature(objective, settings))
        usual = ladder_below(USUAL_RATE * _rate_unit(objective, settings))
        rates = [min(usual, calm), calm, safe]
        if objective.exact.loss.has_corner:  # The smaller α is, the nearer it hovers.
            rates += [ladder_below(rates[0] / 9.9), ladder_below(rates[0] / 99)]
        return list(dict.fromkeys(rates))
    start = settings.first_theta(objective)
    way = float(np.abs(objective.optimum - start).max()) or 1.0
    derivative = float(np.abs(objective.quadratic.gradient(start)).max())
    way *= 1 + 1e-8 / (derivative or 1)  # until the gradient sinks below the rule's ε
    rates = [ladder_below(way * share) for share in (0.1, 0.01, 0.001, 1)]
    if 0.1 < way < 30:
        rates.insert(0, USUAL_RATE)
    return list(dict.fromkeys([*rates, safe]))


def _for_batches(problem: Problem, objective: Objective, settings: Settings) -> Choice:
    """A cautious α: batches end in a hover, and it must lie well below the starting cost."""
    size, row_count = settings.batch_size or 1, len(problem.data.y)
    epochs = min(USUAL_EPOCHS, round_up(max(5, _BATCH_STEPS / math.ceil(row_count / size))))
    if not settings.auto_rate:
        return Choice(settings.learning_rate, epochs)
    smallest = row_count % size or size  # The short last batch is the noisiest.
    longest = _longest_row(problem, objective)
    gap = float(objective.distance(settings.first_theta(objective))) or objective.tolerance
    # The batches' noise keeps ŷ about √(α·noise) from the minimum.
    noise = (objective.exact.rmse or objective.tolerance) * math.sqrt(longest / smallest)
    if settings.method.is_adaptive:
        quiet = 0.03 * gap * (gap / noise) if noise else math.inf
        return Choice(min(_safe_rate(objective, settings), ladder_below(quiet)), epochs)
    steepest = _curvature(objective, settings)
    unit = _rate_unit(objective, settings)
    stable = min(0.1 / steepest, 1 / (steepest + longest / smallest / unit))
    quiet = 0.1 * unit * min(gap / noise, 1e100) ** 2 if noise else math.inf
    rate = (1 - (settings.method.beta or 0)) * min(stable, quiet)
    return Choice(ladder_below(rate * 1.001), epochs)


def _longest_row(problem: Problem, objective: Objective) -> float:
    """The curvature that one row alone can give a batch's cost."""
    data = problem.data
    return max(
        float(
            (
                np.square(objective.terms(data, rows)).sum(axis=1) * data.relative_weights_at(rows)
            ).max()
        )
        for rows in problem.basis.blocks(len(data.y))
    )
