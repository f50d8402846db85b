"""The descent as a GIF."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.descent.updates import first_updates
from core.descent.verdict import judge
from core.errors import Progress, UserError, no_progress
from core.export.figure import display_for, frames, steady_slots
from core.export.gif import write_gif
from core.export.lettering import escaped
from core.export.presets import USUAL_ANIMATION
from core.files import atomic_write
from core.i18n import tr
from core.planning import midway_of
from core.plots.registry import PLOTS, kinds_at
from core.project.figures import Figure
from core.snapshot import Snapshot, Track

_MOST_PIXELS = 1920 * 1200
_FRAMES_A_SECOND = 8
_MOST_FRAMES = 160


def usual_animation(snapshot: Snapshot) -> Figure:
    """The fit, the cost and the contours; with one coefficient, its profile instead."""
    shown = with_descent(snapshot)
    landscapes = [kind for kind in kinds_at("landscape") if PLOTS[kind].applies(shown)]
    return replace(USUAL_ANIMATION, kinds=("fit", "cost", *landscapes[:1]))


def as_shown(snapshot: Snapshot, figure: Figure) -> tuple[Snapshot, Figure]:
    """An animation shows the descent in either layout, and names its run if nothing else does."""
    if figure.width * (figure.height or figure.width) * figure.dpi**2 > _MOST_PIXELS:
        raise UserError(tr("An animation has at most 1920 × 1200 pixels."))
    snapshot = with_descent(replace(snapshot, display=display_for(figure, snapshot.display)))
    title = figure.title or ("" if snapshot.pinned else escaped(snapshot.run.label))
    return snapshot, replace(figure, title=title, display=None)


def with_descent(snapshot: Snapshot) -> Snapshot:
    return replace(snapshot, display=replace(snapshot.display, layout="train"))


def save_animation(
    snapshot: Snapshot, figure: Figure, path: Path, progress: Progress = no_progress
) -> None:
    snapshot, figure = as_shown(snapshot, figure)
    seconds = figure.seconds
    assert seconds is not None
    tracks = (Track.of(snapshot.run, None), *snapshot.pinned)
    epochs = _epochs(snapshot, tracks[0].epoch, seconds)

    def at(place: tuple[int, int]) -> Snapshot:
        shown, *pinned = (track.at(place[0]) for track in tracks)
        shown = replace(shown, midway=midway_of(shown, snapshot.problem, place[1]))
        return replace(snapshot, shown=shown, pinned=tuple(pinned))

    def in_turn() -> Iterator[Snapshot]:
        for done, epoch in enumerate(epochs):
            progress(done / len(epochs))
            yield at(epoch)

    samples = [at(epochs[index]) for index in (0, len(epochs) // 3, len(epochs) // 2, -1)]
    slots = steady_slots(samples, figure)
    with atomic_write(path) as file:
        write_gif(
            file,
            frames(in_turn(), figure, slots),
            frames(samples, figure, slots),
            _milliseconds(len(epochs), seconds),
        )


def _epochs(snapshot: Snapshot, last: int, seconds: float) -> list[tuple[int, int]]:
    """Each frame's epoch, and the batches done since. Little moves once a run has converged, so the
    frames go to the updates before that. With small batches, they may all be in one epoch."""
    settled = last
    if not snapshot.pinned:
        settled = min(last, 2 * (judge(snapshot.run).converged_at or last))
    count = min(max(round(0.75 * seconds * _FRAMES_A_SECOND), 2), _MOST_FRAMES)
    first = first_updates(snapshot.run, snapshot.problem)
    per_epoch = first[0].batch_count if first else 1
    updates = np.geomspace(3, settled * per_epoch + 3, count).round().astype(int) - 3
    places = (divmod(done, per_epoch) for done in updates.tolist())
    known = (
        (epoch, batch if epoch < len(first) and batch <= first[epoch].count else 0)
        for epoch, batch in places
    )
    return sorted({*known, (last, 0)})


def _milliseconds(count: int, seconds: float) -> list[int]:
    """The first frame and the last linger. A GIF counts in hundredths of a second."""
    shares = np.ones(count)
    shares[0] += count / 12
    shares[-1] += count / 4
    ends = np.round(np.cumsum(shares) / shares.sum() * seconds * 100)
    return [10 * int(length) for length in np.diff(ends, prepend=0)]
