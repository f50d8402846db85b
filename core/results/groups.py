"""The tables by group: how y lies in each, who is below their prediction, and an effect within."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import formatting
from core.formatting import quoted
from core.i18n import tr
from core.problem import Problem
from core.project.display import Display
from core.results.effects import effect_columns, outcome, reading
from core.results.predictions import what_is_predicted
from core.results.sheet import Cell, Sheet, decimals_for, rounded
from core.results.summary import leading
from core.statistics.effects import effects_by_group
from core.statistics.gaps import AsIf, GroupSummary, gaps_of, groups_of, summarise_groups
from core.statistics.variables import variables_of


def grouping(problem: Problem, display: Display) -> str:
    """The column that the user chose, or else the headline's or the first that has groups."""
    if display.by == "" or display.by in problem.table.names:
        return display.by or ""
    candidates = leading(problem, display.lead), *variables_of(problem)
    return next((one.name for one in candidates if one.levels), "")


def as_if_text(as_if: AsIf) -> str:
    return f"{formatting.shortened(as_if[0])} = {formatting.shortened(as_if[1])}" if as_if else ""


def group_sheets(problem: Problem, display: Display) -> list[Sheet]:
    """Raises `UserError` if the chosen column has too many values."""
    if not (name := grouping(problem, display)):
        return []
    levels, codes = groups_of(problem, name)
    gaps = gaps_of(problem, display.as_if)
    summary = _summary_sheet(
        problem, name, summarise_groups(problem, levels, codes, gaps), gaps.as_if
    )
    candidates = leading(problem, display.lead), *variables_of(problem)
    single = [one for one in candidates if one.name != name and len(one.levels) in (0, 2)]
    if not single:
        return [summary]
    effects = effects_by_group(problem, single[0], codes, display.level)
    readings = [reading(problem, effect) for (effect,) in effects]
    if np.allclose([one.estimate for one in readings], readings[0].estimate, 1e-7, 0):
        hint = tr(
            "The effect of {x} is the same in every group, unless the model has its "
            "interaction with {name}.",
            x=quoted(single[0].name),
            name=quoted(name),
        )
        return [replace(summary, note=f"{summary.note} {hint}")]
    title = tr(
        "Effect of {x} on {y}, within each group", x=quoted(readings[0].label), y=outcome(problem)
    )
    columns = [(name, levels), *effect_columns(problem, readings, display.level)]
    return [Sheet.of_columns(title, columns), summary]


def _summary_sheet(problem: Problem, name: str, groups: list[GroupSummary], as_if: AsIf) -> Sheet:
    figures = np.array([[one.mean, *one.quartiles] for one in groups])
    decimals = decimals_for(np.abs(figures).max())
    columns: list[tuple[str, Sequence[Cell]]] = [
        (name, [one.level for one in groups]),
        (tr("Row count"), [one.rows for one in groups]),
    ]
    for title, values in zip((tr("Mean"), "P25", tr("Median"), "P75"), figures.T, strict=True):
        if problem.table[problem.exact.y_name].is_date:
            columns.append((title, [formatting.date(round(day)) for day in values.tolist()]))
        else:
            columns.append((title, rounded(values, decimals)))
    columns.append((tr("Rows below"), [one.rows_below for one in groups]))
    columns.append((tr("Shortfall"), rounded([one.shortfall for one in groups], decimals)))
    notes = [
        tr("Shortfall is the total that the rows below their predictions fall short by."),
        tr("The predictions are as if {choice}.", choice=as_if_text(as_if)) if as_if else "",
        what_is_predicted(problem),
        tr("Rows are weighted by {name}.", name=problem.spec.weights)
        if problem.spec.weights
        else "",
        tr("Held-out rows are not counted.") if problem.validation else "",
    ]
    y = quoted(problem.logarithm_of or problem.exact.y_name)
    title = tr("{y} by {name}", y=y, name=quoted(name))
    return Sheet.of_columns(title, columns, " ".join(filter(None, notes)))
