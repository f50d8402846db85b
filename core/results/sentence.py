"""The result in the table's own words. It says "goes with", as a fit shows no cause."""

import math
from dataclasses import replace

from core import formatting
from core.formatting import number, quoted
from core.i18n import tr
from core.model.terms import Feature
from core.problem import Problem
from core.results.statistics import per_cent
from core.statistics.contrasts import Contrast, contrast, typical_values
from core.statistics.inference import Inference, critical_t

_MOST_LEVELS = 3  # to describe of the x that the user leads with


def sentence(problem: Problem, found: Inference, lead: str = "") -> str:
    """It leads with the x called `lead`, or else with the clearest effect."""
    if problem.exact.r_squared is None:
        return found.why_undefined
    features, typical = problem.basis.features, typical_values(problem)
    picked = [at for at, feature in enumerate(features) if feature.name == lead]
    straight = [at for at, feature in enumerate(features) if feature.degree == 1]
    contrasts = [one for at in picked or straight for one in _contrasts(problem, typical, at)]
    contrasts.sort(key=lambda one: -abs(one.t_value or 0))
    shown = contrasts[: _MOST_LEVELS if picked else 1]
    parts = [_effect(problem, found, typical, one) for one in shown]
    return " ".join(filter(None, [*parts, _explained(problem)]))


def _explained(problem: Problem) -> str:
    exact = problem.exact
    if exact.r_squared is None or exact.r_squared < 0 or exact.loss.percentile is not None:
        return ""
    share = min(round(100 * exact.r_squared, 2), 99.99 if exact.sse else 100)  # never rounded up
    values = {"y": quoted(exact.y_name), "share": number(share)}
    if exact.basis.intercept:
        return tr("The model accounts for {share}% of the variation in {y}.", **values)
    return tr("The model accounts for {share}% of the sum of squares of {y}.", **values)


def _contrasts(problem: Problem, typical: list[float], at: int) -> list[Contrast]:
    feature, start = problem.basis.features[at], typical[at]
    if feature.levels:
        others = (level for level in range(len(feature.levels)) if level != feature.reference)
        return [contrast(problem, typical, at, start, level) for level in others]
    if feature.degree > 1:  # Along a curve, a step must be short beside the data's range.
        step = min(1, 10.0 ** math.floor(math.log10(feature.scale / 2)))
        return [contrast(problem, typical, at, start, start + step)]
    # A step of 1 could be lost in the rounding of a large x, so take a long one and scale it.
    long = contrast(problem, typical, at, start, start + feature.scale)
    share = (math.log(1.01) if problem.table[feature.name].logarithm_of else 1) / feature.scale
    return [replace(long, change=long.change * share, error=long.error and long.error * share)]


def _effect(problem: Problem, found: Inference, typical: list[float], one: Contrast) -> str:
    def spelled(change: float) -> str:
        text = f"{number(per_cent(change), 3)}%" if problem.logarithm_of else number(change)
        return f"+{text}" if change >= 0 else text

    basis, exact = problem.basis, problem.exact
    y = quoted(problem.logarithm_of or exact.y_name)
    if (percentile := exact.loss.percentile) is not None:
        y = tr("P{percentile} of {y}", percentile=number(percentile), y=y)
    effect = _what_goes_with(problem, one, change=spelled(one.change), y=y)
    margin = critical_t(exact.test_df, found.level) * one.error if one.error else 0
    if margin:
        effect = tr(
            "{effect} ({level}% interval {low} to {high})",
            effect=effect,
            level=number(100 * found.level),
            low=spelled(one.change - margin),
            high=spelled(one.change + margin),
        )
    partners = [a + b - one.feature for a, b in basis.interactions if one.feature in (a, b)]
    if partners:
        places = (
            tr("{name} is {level}", name=quoted(f.name), level=_value(f, typical[at]))
            for at, f in enumerate(basis.features)
            if at in partners
        )
        effect = tr("{effect}, where {conditions}", effect=effect, conditions=", ".join(places))
    if len(basis.features) > 1 + len(partners):
        effect = tr("{effect}, with the other columns held fixed", effect=effect)
    if abs(one.change) < margin:
        effect = tr("{effect}, which could be chance", effect=effect)
    return tr("{effect}.", effect=effect)


def _what_goes_with(problem: Problem, one: Contrast, **words: str) -> str:
    feature = problem.basis.features[one.feature]
    words |= {"x": quoted(feature.name)}
    if feature.levels or feature.degree > 1:
        words |= {"level": _value(feature, one.after), "first": _value(feature, one.before)}
        return tr(
            "{level} in {x}, against {first}, goes with a difference of {change} in {y}", **words
        )
    if inside := problem.table[feature.name].logarithm_of:
        words["x"] = quoted(inside)
        return tr("A rise of 1% in {x} goes with a change of {change} in {y}", **words)
    if feature.is_date:
        return tr("Each day later in {x} goes with a change of {change} in {y}", **words)
    return tr("A rise of 1 in {x} goes with a change of {change} in {y}", **words)


def _value(feature: Feature, value: float) -> str:
    if feature.levels:
        return quoted(feature.levels[int(value)])
    return formatting.date(value) if feature.is_date else number(value, 12)
