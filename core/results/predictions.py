"""Predictions as a table."""

import numpy as np

from core.arrays import Floats
from core.formatting import number, quoted
from core.i18n import tr
from core.problem import Problem
from core.results.sheet import Cell, Sheet, cells_of
from core.statistics.inference import why_undefined
from core.statistics.prediction import Prediction

_MOST_COMPLAINTS = 3


def prediction_figures(prediction: Prediction) -> Floats:
    """A row for each entry: ŷ, then the ends of both intervals. NaN where there is none."""
    figures = np.full((len(prediction.entries), 5), np.nan)
    mean, row = prediction.margins or (np.nan, np.nan)
    ends = [prediction.fitted + offset for offset in (0, -mean, mean, -row, row)]
    figures[prediction.answered] = np.column_stack(ends)
    return figures


def unlogged(figures: Floats) -> Floats:
    """The mean of ln y, turned back, is y's median."""
    with np.errstate(over="ignore"):
        return np.exp(figures)


def unlogged_title(problem: Problem) -> str:
    percentile = problem.exact.loss.percentile
    return tr("Median") if percentile in (None, 50) else f"P{number(percentile or 0)}"


def complaints_about(prediction: Prediction) -> list[str]:
    return [
        tr("Prediction {number}: {complaint}", number=f"{at + 1:,}", complaint=complaint)
        for at, complaint in sorted(prediction.complaints.items())
    ]


def prediction_sheet(problem: Problem, prediction: Prediction) -> Sheet:
    figures = prediction_figures(prediction)
    if problem.logarithm_of:
        figures = unlogged(figures)
    outside = set(np.array(prediction.answered)[prediction.outside].tolist())
    rows: list[list[Cell]] = [
        ["; ".join(entry) + (" *" if at in outside else ""), *cells_of(figures[at], 5)]
        for at, entry in enumerate(prediction.entries)
    ]
    fitted = unlogged_title(problem) if problem.logarithm_of else "ŷ"
    header = ["x", fitted, tr("CI low"), tr("CI high"), tr("PI low"), tr("PI high")]
    notes = complaints_about(prediction)[:_MOST_COMPLAINTS]
    if outside:
        notes.append(tr("* Outside the range of the data, where the fit may not hold."))
    note = " ".join([*notes, *_explanation(problem, prediction)])
    return Sheet(tr("Predictions from the exact fit"), header, rows, note, digits=4)


def _explanation(problem: Problem, prediction: Prediction) -> list[str]:
    level, notes = number(100 * prediction.level), []
    if (percentile := problem.exact.loss.percentile) is not None:
        y = quoted(problem.logarithm_of or problem.exact.y_name)
        figure = tr("P{percentile} of {y}", percentile=number(percentile), y=y)
        notes.append(tr("Each is {figure}, not its mean.", figure=figure))
    elif name := problem.logarithm_of:
        notes.append(tr("These are medians of {name}, not means.", name=quoted(name)))
    if prediction.margins is None:
        return [*notes, why_undefined(problem.exact)]
    notes.append(
        tr(
            "CI: {level}% confidence interval for the prediction itself. PI: {level}% prediction "
            "interval for one new row.",
            level=level,
        )
    )
    if problem.spec.weights:
        notes.append(tr("That row has the mean weight."))
    return notes
