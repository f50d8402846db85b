"""The places that a run has passed through, for the plots that draw its way."""

import numpy as np

from core.arrays import Floats
from core.descent.objective import Objective
from core.descent.updates import first_updates
from core.problem import Problem
from core.snapshot import Snapshot, Track

SAMPLE_ROWS = 20_000
_EARLY_STEPS = 200
_SWINGS = 12


def is_estimated(problem: Problem) -> bool:
    """Whether J at many values of θ would take so long that only a sample of rows can give it."""
    return not problem.exact.loss.is_squared and len(problem.data.y) > SAMPLE_ROWS


def is_training(snapshot: Snapshot) -> bool:
    return bool(snapshot.shown and snapshot.shown.trace.epochs[-1] < snapshot.planned_epochs)


def place_in_epochs(snapshot: Snapshot) -> float:
    """The shown epoch, with the fraction of the next that its batches have done."""
    track = snapshot.shown
    if track and track.batch and snapshot.updates:
        return track.epoch + track.batch / snapshot.updates.batch_count
    return track.epoch if track else 0


def batch_steps(track: Track, problem: Problem) -> tuple[Floats, Floats]:
    """The epochs and the coefficients of a run's first single updates; none without batches."""
    updates = first_updates(track.run, problem) if track.is_current else []
    if not updates:
        return np.empty(0), np.empty((0, len(track.theta)))
    epochs = np.concatenate([[0.0], *(one.epochs[1:] for one in updates)])
    return epochs, np.vstack([updates[0].theta[0], *(one.theta[1:] for one in updates)])


def way(snapshot: Snapshot, track: Track, objective: Objective) -> Floats:
    """The coefficients from the start to the track's place, in `objective`'s coordinates.

    Every early step is there, each batch's too, and ever fewer of the later epochs.
    """
    trace, end = track.trace, track.index
    has_batches = track.run.settings.uses_batches(objective)  # Their J can rise by chance.
    is_diverging = trace.costs[-1] > (100 if has_batches else 1) * trace.costs[0]
    if is_diverging:  # It would paint the view over; a few swings show it.
        end = min(end, _SWINGS, int(np.searchsorted(trace.costs[:_SWINGS], 1e18 * trace.costs[0])))
    picked = np.arange(min(end, _EARLY_STEPS) + 1)
    if end > _EARLY_STEPS:
        picked = np.append(picked, np.geomspace(_EARLY_STEPS, end, 100).round().astype(np.intp))
    epochs, early = batch_steps(track, snapshot.problem)
    if len(epochs):
        picked = picked[trace.epochs[picked] > epochs[-1]]
        early = early[epochs <= track.epoch][: _SWINGS if is_diverging else None]
    parts = [early, trace.theta[picked]]
    if track is snapshot.shown and track.batch and snapshot.updates:
        parts.append(snapshot.updates.theta[1 : track.batch + 1])
    return converted(np.vstack(parts), track, objective)


def converted(theta: Floats, track: Track, objective: Objective) -> Floats:
    own = track.run.objective
    return theta if own.kind == objective.kind else objective.theta(own.coefficients(theta))
