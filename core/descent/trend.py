"""What a run that cannot be predicted has been doing, read from its history alone."""

from typing import Literal

import numpy as np

from core.descent.run import Run

Trend = Literal["risen", "falling", "hovering", "jumping", "stalled"]

_NEAR = 0.3  # of sd(y), which costs 0.09 of R²


def trend_of(run: Run) -> Trend:
    """Judged by the second half of the run.

    risen     J is above where it started.
    falling   J is lower than ever, and well into the run it still drops from quarter to quarter.
    hovering  The coefficients go round the minimum, and near it.
    jumping   They go round it in wide leaps.
    stalled   They stay to one side of it, and J no longer falls.
    """
    objective, trace, epoch = run.objective, run.trace, run.position.epoch
    costs, is_recent = trace.costs, trace.epochs >= epoch / 2
    if costs[-1] > costs[0]:
        return "risen"
    is_latest = trace.epochs > epoch * 0.75
    earlier, latest = costs[is_recent & ~is_latest], costs[is_latest]
    if not len(earlier):
        earlier = costs[:1]
    never_rose = costs[-1] < earlier[0] and (np.diff(costs[is_recent]) <= 0).all()
    if never_rose or (len(latest) and latest.max() < earlier.min()):
        return "falling"
    theta = trace.theta[is_recent]
    usual = np.sqrt(np.mean(objective.distance(theta) ** 2))
    off_centre = objective.distance(theta.mean(axis=0))
    if usual <= _NEAR * objective.exact.y_size and off_centre < 0.9 * usual:
        return "hovering"
    return "jumping" if off_centre < 0.5 * usual else "stalled"
