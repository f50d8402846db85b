"""Predictions as a table."""

import numpy as np

from core.arrays import Floats
from core.formatting import number, quoted
from core.i18n import tr
from core.problem import Problem
from core.results.sheet import Cell, Sheet, decimals_for, rounded
from core.statistics.gaps import unlogged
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


def complaints_about(prediction: Prediction) -> list[str]:
    return [
        tr("Prediction {number}: {complaint}", number=f"{at + 1:,}", complaint=complaint)
        for at, complaint in sorted(prediction.complaints.items())
    ]


def prediction_sheet(problem: Problem, prediction: Prediction) -> Sheet:
    figures = unlogged(problem, prediction_figures(prediction))
    errors = (figures[:, 2] - figures[:, 1]) / 4  # about the standard errors, in these units
    decimals = decimals_for(figures, errors)
    outside = set(np.array(prediction.answered)[prediction.outside].tolist())
    rows: list[list[Cell]] = [
        ["; ".join(entry) + (" †" if at in outside else ""), *rounded(figures[at], decimals)]
        for at, entry in enumerate(prediction.entries)
    ]
    header = ["x", tr("Predicted"), tr("CI low"), tr("CI high"), tr("PI low"), tr("PI high")]
    if prediction.margins is None:
        header, rows = header[:2], [row[:2] for row in rows]
    notes = complaints_about(prediction)[:_MOST_COMPLAINTS]
    if outside:
        notes.append(tr("† Outside the range of the data, where the fit may not hold."))
    note = " ".join([*notes, *filter(None, _explanation(problem, prediction))])
    return Sheet(tr("Predictions from the exact fit"), header, rows, note, digits=4)


def what_is_predicted(problem: Problem) -> str:
    """Empty where it is simply the mean of y."""
    y = quoted(problem.logarithm_of or problem.exact.y_name)
    if (percentile := problem.exact.loss.percentile) is not None:
        figure = tr("P{percentile} of {y}", percentile=number(percentile), y=y)
        return tr("A prediction is {figure}, not its mean.", figure=figure)
    if not problem.logarithm_of:
        return ""
    return tr(
        "A prediction is exp(ŷ), a geometric mean of {y}, which is below its plain mean.", y=y
    )


def _explanation(problem: Problem, prediction: Prediction) -> list[str]:
    level, notes = number(100 * prediction.level), [what_is_predicted(problem)]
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
