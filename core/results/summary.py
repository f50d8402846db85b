"""The result in words. They compare rows with each other, since a fit shows no cause."""

import math
from dataclasses import dataclass
from functools import reduce

from core.formatting import number, p_value, quoted
from core.i18n import tr
from core.problem import Problem
from core.results.effects import Reading, decimals_of, outcome, reading, step_of
from core.results.sheet import rounded, shown
from core.statistics.averages import Scenario
from core.statistics.effects import Effect, effects_by_group, joint_test
from core.statistics.inference import why_undefined
from core.statistics.variables import Variable, variable_for, variables_of

_MOST_NAMED = 8  # columns that are held equal


@dataclass(frozen=True)
class Summary:
    figure: str  # to be set large; the sentences say it too
    interval: str
    sentences: tuple[str, ...]  # the first is the claim
    is_finding: bool = False  # It passed its test.

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.sentences)).replace("。 ", "。")  # as Chinese is set


def leading(problem: Problem, lead: str) -> Variable:
    """The variable that the user chose, or else the first."""
    return variable_for(problem, lead) or variables_of(problem)[0]


def summarise(problem: Problem, lead: str, level: float) -> Summary:
    if problem.exact.r_squared is None:
        return Summary("", "", (why_undefined(problem.exact),))
    variable = leading(problem, lead)
    (effects,) = effects_by_group(problem, variable, None, level)
    if not effects or not all(math.isfinite(reading(problem, one).estimate) for one in effects):
        reason = tr(
            "{x} has no mean effect: for some rows the model's formulas give no value or no slope.",
            x=quoted(variable.name),
        )
        return Summary("", "", (reason, _explained(problem)))
    if len(effects) > 1:
        head = _of_groups(problem, effects, level)
    else:
        head = _of_one(problem, effects[0], level)
    rest = _held_equal(problem, variable), _unevenness(problem, variable), _explained(problem)
    return Summary(head.figure, head.interval, (*head.sentences, *rest), head.is_finding)


def _of_one(problem: Problem, effect: Effect, level: float) -> Summary:
    found = reading(problem, effect)
    figure, claim = _spelled(problem, found, found.estimate), _claim(problem, effect, found)
    if not effect.has_interval:
        return Summary(figure, "", (tr("{claim}.", claim=claim), _why_untested(problem)))
    interval = tr(
        "{level}% interval {low} to {high}",
        level=number(100 * level),
        low=_spelled(problem, found, found.lower),
        high=_spelled(problem, found, found.upper),
    )
    is_clear = effect.p_value < 1 - level
    doubt = "" if is_clear else tr("That interval takes in 0, so this could be chance.")
    claim = tr("{claim} ({interval}).", claim=claim, interval=interval)
    return Summary(figure, interval, (claim, doubt), is_clear)


def _of_groups(problem: Problem, effects: list[Effect], level: float) -> Summary:
    """Among many groups one always stands out, so none is named unless they differ as a whole."""
    variable = effects[0].variable
    test = joint_test(problem, variable)
    words = {"y": outcome(problem), "x": quoted(variable.name), "count": len(variable.levels)}
    if test.p_value is None:
        return _spread(problem, effects, words)
    p = p_value(test.p_value)
    p = f"p {p}" if p.startswith("<") else f"p = {p}"
    if test.p_value >= 1 - level:
        claim = tr(
            "The differences in {y} between the {count} groups of {x} could be chance ({p}).",
            p=p,
            **words,
        )
        return Summary(tr("No clear difference"), p, (claim,))
    claim = tr(
        "{y} differs between the {count} groups of {x} by more than luck would explain ({p}).",
        p=p,
        **words,
    )
    clearest = max(
        effects, key=lambda one: abs(one.estimate / one.std_error) if one.has_interval else 0
    )
    named = _of_one(problem, clearest, level)
    if not named.is_finding:  # They differ from each other, but none clearly from the reference.
        return Summary(tr("The groups differ"), p, (claim,), True)
    example = tr("The clearest difference: {sentence}", sentence=named.sentences[0])
    label = reading(problem, clearest).label
    return Summary(named.figure, f"{label}, {named.interval}", (claim, example), True)


def _spread(problem: Problem, effects: list[Effect], words: dict[str, object]) -> Summary:
    """For groups that have no test."""
    estimates = [0, *(one.estimate for one in effects)]
    span = Effect(
        effects[0].variable, effects[0].level, max(estimates) - min(estimates), *[math.nan] * 4
    )
    found = reading(problem, span)
    amount = _spelled(problem, found, found.estimate).lstrip("+")
    claim = tr(
        "Of the {count} groups of {x}, the highest is {amount} above the lowest in {y}.",
        amount=amount,
        **words,
    )
    return Summary(amount, "", (claim, _why_untested(problem)))


def _why_untested(problem: Problem) -> str:
    return why_undefined(problem.exact) or tr("There is no test of whether that is chance.")


def _spelled(problem: Problem, found: Reading, value: float) -> str:
    text = shown(rounded([value], decimals_of([found]))[0]) + ("%" if problem.logarithm_of else "")
    return f"+{text}" if value > 0 else text


def _claim(problem: Problem, effect: Effect, found: Reading) -> str:
    variable, amount = effect.variable, _spelled(problem, found, abs(found.estimate)).lstrip("+")
    if problem.table[problem.exact.y_name].is_date:
        amount = tr("{count} days", count=amount)
    change = tr("{amount} higher", amount=amount) if found.estimate else tr("no higher")
    if found.estimate < 0:
        change = tr("{amount} lower", amount=amount)
    words = {"y": outcome(problem), "change": change}
    if effect.level is not None:
        return tr(
            "On average, {y} is {change} where {x} is {level} than where it is {reference}",
            x=quoted(variable.name),
            level=quoted(variable.levels[effect.level]),
            reference=quoted(variable.levels[variable.reference]),
            **words,
        )
    step = step_of(variable)
    words |= {"x": quoted(step.name), "step": step.amount}
    if variable.column.is_date:
        return tr("On average, {y} is {change} where {x} is {step} later", **words)
    return tr("On average, {y} is {change} where {x} is {step} higher", **words)


def _held_equal(problem: Problem, variable: Variable) -> str:
    others = [one.column for one in variables_of(problem) if one is not variable]
    if not others:
        return tr("Nothing else is held equal.")
    names = [quoted(one.logarithm_of or one.name) for one in others]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [tr("{count} other columns", count=len(names) - _MOST_NAMED + 1)]
    if len(names) > 1:
        names = [tr("{some} and {last}", some=reduce(_listed, names[:-1]), last=names[-1])]
    return tr("This compares rows with the same {names}.", names=names[0])


def _listed(first: str, second: str) -> str:
    return tr("{first}, {second}", first=first, second=second)


def _unevenness(problem: Problem, variable: Variable) -> str:
    is_even = (variable.levels or variable.is_straight) and not Scenario(
        problem, [variable]
    ).partners
    return "" if is_even else tr("The model lets this effect vary from row to row.")


def _explained(problem: Problem) -> str:
    exact = problem.exact
    if exact.r_squared is None or exact.r_squared < 0 or not exact.loss.is_squared:
        return ""
    share = min(round(100 * exact.r_squared, 1), 99.9 if exact.sse else 100)  # never rounded up
    values = {"y": quoted(exact.y_name), "share": number(share)}
    if exact.basis.intercept:
        return tr("The model accounts for {share}% of the variation in {y}.", **values)
    return tr("The model accounts for {share}% of the sum of squares of {y}.", **values)
