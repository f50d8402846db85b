"""The columns that stand beside the data: each row's prediction, its gap and their ratio."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.formatting import number, shortened
from core.i18n import tr
from core.problem import Problem
from core.results.groups import as_if_text
from core.results.predictions import what_is_predicted
from core.statistics.gaps import AsIf, gaps_of, has_ratios, unlogged


@dataclass(frozen=True, eq=False)
class Figures:
    title: str
    teaching: str
    values: Floats  # for every row of the table
    decimals: int | None = None  # None for significant digits


def beside_the_data(problem: Problem, as_if: AsIf) -> list[Figures]:
    found, y = gaps_of(problem, as_if), problem.logarithm_of or problem.exact.y_name
    # Finer than a thousandth of y's range would only be noise to read past.
    spread = float(np.ptp(unlogged(problem, np.array(problem.data.y_extent))))
    decimals = max(3 - math.floor(math.log10(spread)), 0) if 0 < spread < math.inf else None
    title, teaching = tr("Predicted"), tr("What the exact fit predicts for the row.")
    if found.as_if:
        title = tr("As if {choice}", choice=shortened(found.as_if[1], 12))
        teaching = tr("The row's prediction as if {choice}.", choice=as_if_text(found.as_if))
    gap = tr("{y} less the prediction: below 0, the row lies under the model.", y=y)
    columns = [
        Figures(
            title, f"{teaching} {what_is_predicted(problem)}".strip(), found.predicted, decimals
        ),
        Figures(tr("Gap"), gap, found.gaps, decimals),
    ]
    if has_ratios(problem):
        ratio = tr("{y} divided by the prediction: 0.9 is 10% under it.", y=y)
        columns.append(Figures(tr("Ratio"), ratio, found.ratios, 3))
    return columns


def totals_of(parts: list[Floats]) -> str:
    """The count, sum and mean of the numbers among some cells; empty for fewer than two."""
    known = [values[np.isfinite(values)] for values in parts]
    if (count := sum(map(len, known))) < 2:
        return ""
    with np.errstate(all="ignore"):
        total = float(sum(values.sum() for values in known))
    return tr(
        "Count {count}   Sum {total}   Mean {mean}",
        count=f"{count:,}",
        total=number(total, 6),
        mean=number(total / count, 5),
    )
