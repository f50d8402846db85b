"""Effects as people read them: for a step that suits the column, and in per cent for a logged y."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.formatting import number, quoted
from core.i18n import tr
from core.model.spec import NamedModel
from core.problem import Problem
from core.results.models import compare_models, with_this_one
from core.results.sheet import Cell, Sheet, decimals_for, p_values, rounded, shown
from core.statistics.effects import Effect, effects_of
from core.statistics.variables import Variable

_YEAR = 365.25


class Step(NamedTuple):
    """The rise in a numeric column that its effect is given for."""

    size: float  # in the column's own units
    name: str  # of what rises
    amount: str


@dataclass(frozen=True)
class Reading:
    """An effect in y's units, or in per cent."""

    label: str
    estimate: float
    lower: float
    upper: float
    std_error: float  # roughly, and only to tell how many digits are worth showing
    p_value: float


def step_of(variable: Variable) -> Step:
    """1, unless that is nothing beside the column's range or more than all of it."""
    column, span = variable.column, float(np.ptp(variable.values)) or 1.0
    if column.logarithm_of:
        return Step(math.log(1.01), column.logarithm_of, "1%")
    if column.is_date:
        is_long = span > 2 * _YEAR
        return Step(_YEAR if is_long else 1, column.name, tr("1 year") if is_long else tr("1 day"))
    size = 1.0 if 1 <= span <= 200 else 10.0 ** math.floor(math.log10(span / 2))
    return Step(size, column.name, number(size))


def reading(problem: Problem, effect: Effect) -> Reading:
    variable, size = effect.variable, 1.0
    if effect.level is None:
        size, name, amount = step_of(variable)
        label = f"{name} +{amount}"
    else:
        level, reference = (variable.levels[at] for at in (effect.level, variable.reference))
        label = tr(
            "{name}: {level} vs {reference}",
            name=variable.name,
            level=level,
            reference=reference,
        )
    figures, error = (
        size * np.array([effect.estimate, effect.lower, effect.upper]),
        size * effect.std_error,
    )
    if problem.logarithm_of:
        figures = 100 * np.expm1(np.where(figures < 700, figures, np.nan))
        error *= 100 + figures[0]
    estimate, lower, upper = figures.tolist()
    return Reading(" ".join(label.split()), estimate, lower, upper, error, effect.p_value)


def readings_of(problem: Problem, level: float) -> list[Reading]:
    return [reading(problem, effect) for effect in effects_of(problem, level)]


def outcome(problem: Problem) -> str:
    """What the model predicts, such as P25 of pay."""
    y = quoted(problem.logarithm_of or problem.exact.y_name)
    if (percentile := problem.exact.loss.percentile) is None:
        return y
    return tr("P{percentile} of {y}", percentile=number(percentile), y=y)


def effect_title(problem: Problem) -> str:
    return tr("Effect, %") if problem.logarithm_of else tr("Effect")


def effect_columns(
    problem: Problem, readings: Sequence[Reading], level: float
) -> list[tuple[str, Sequence[Cell]]]:
    estimates, decimals = [one.estimate for one in readings], decimals_of(readings)
    columns: list[tuple[str, Sequence[Cell]]] = [
        (effect_title(problem), rounded(estimates, decimals))
    ]
    if any(math.isfinite(one.lower) for one in readings):
        percent = number(100 * level)
        columns += [
            (
                tr("Lower {level}%", level=percent),
                rounded([one.lower for one in readings], decimals),
            ),
            (
                tr("Upper {level}%", level=percent),
                rounded([one.upper for one in readings], decimals),
            ),
            ("p", p_values([one.p_value for one in readings])),
        ]
    return columns


def decimals_of(readings: Sequence[Reading]) -> int | None:
    return decimals_for([one.estimate for one in readings], [one.std_error for one in readings])


def effects_sheet(problem: Problem, level: float) -> Sheet:
    readings = readings_of(problem, level)
    notes = []
    if len(readings) > 1:
        notes.append(tr("Each effect holds the other x's equal, and is averaged over the rows."))
    if len(readings) > 5 and any(math.isfinite(one.p_value) for one in readings):
        notes.append(tr("Among many effects, about 1 in 20 has p < 0.05 by chance alone."))
    columns = [("", [one.label for one in readings]), *effect_columns(problem, readings, level)]
    return Sheet.of_columns(tr("Effects on {y}", y=outcome(problem)), columns, " ".join(notes))


def readings_by_model(
    problem: Problem, kept: Sequence[NamedModel], level: float
) -> list[tuple[str, Problem, dict[str, Reading]]]:
    """Each model of the same outcome, logged or not, with its effects by their labels."""
    models = compare_models(problem, with_this_one(problem, kept, tr("This model"))).models
    name = problem.logarithm_of or problem.spec.y
    return [
        (one.name, one.problem, {found.label: found for found in readings_of(one.problem, level)})
        for one in models
        if (one.problem.logarithm_of or one.problem.spec.y) == name
    ]


def side_by_side_sheet(problem: Problem, kept: Sequence[NamedModel], level: float) -> Sheet | None:
    """None unless there is another model to compare with."""
    if len(models := readings_by_model(problem, kept, level)) < 2:
        return None
    by_unit: dict[str, list[Reading]] = {}
    for _, one, found in models:
        by_unit.setdefault(one.logarithm_of, []).extend(found.values())
    decimals = {unit: decimals_of(readings) for unit, readings in by_unit.items()}
    rows: list[list[Cell]] = []
    for label in dict.fromkeys(label for *_, found in models for label in found):
        pairs = (_pair(found.get(label), decimals[one.logarithm_of]) for _, one, found in models)
        estimates, intervals = zip(*pairs, strict=True)
        rows += [[label, *estimates], ["", *intervals]][: 1 + any(intervals)]
    note = ""
    if any(row[0] == "" for row in rows):
        note = tr("Beneath each effect is its {level}% interval.", level=number(100 * level))
    rows.append([tr("Row count"), *(one.exact.row_count for _, one, _ in models)])
    header = ["", *(f"{name}, %" if one.logarithm_of else name for name, one, _ in models)]
    return Sheet(tr("Effects in the kept models"), header, rows, note)


def _pair(found: Reading | None, decimals: int | None) -> tuple[Cell, str]:
    """The estimate, and the interval in words."""
    if found is None:
        return "", ""
    estimate, low, high = rounded([found.estimate, found.lower, found.upper], decimals)
    interval = tr("{low} to {high}", low=shown(low), high=shown(high))
    return estimate, "" if low is None else interval
