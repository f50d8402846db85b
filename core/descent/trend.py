"""What a run that cannot be foretold has been doing, read from its history alone."""

from typing import Literal

import numpy as np

from core.descent.run import Run

Trend = Literal["risen", "falling", "hovering", "jumping", "stalled"]

_NEAR = 0.2  # of sd(y), which costs 0.04 of R²


def trend_of(run: Run) -> Trend:
    """Judged by the second half of the run.

    risen     J is above where it started.
    falling   J is lower than ever, and well into the run it still drops from quarter to quarter.
    hovering  The weights go round the minimum, and near it.
    jumping   They go round it, but far from it.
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
    weights = trace.weights[is_recent]
    distances = objective.distance(weights)
    if distances.max() <= _NEAR * objective.exact.y_size and _goes_round(run, weights, 0.9):
        return "hovering"
    return "jumping" if _goes_round(run, weights, 0.5) else "stalled"


def _goes_round(run: Run, weights: np.ndarray, share: float) -> bool:
    """Whether their centre is nearer the minimum than this share of their usual distance."""
    usual = np.sqrt(np.mean(run.objective.distance(weights) ** 2))
    return bool(run.objective.distance(weights.mean(axis=0)) < share * usual)
