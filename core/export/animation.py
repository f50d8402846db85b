"""The descent as a GIF."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.descent.verdict import judge
from core.errors import Progress, no_progress
from core.export.figure import frames
from core.export.page import Page
from core.files import atomic_write
from core.plots.registry import drawable
from core.snapshot import Snapshot, Track

_FRAMES = 40


def save_animation(snapshot: Snapshot, path: Path, progress: Progress = no_progress) -> None:
    from PIL import Image

    run = snapshot.run
    tracks = (Track.of(run, None), *snapshot.pinned)
    last = tracks[0].epoch
    kinds = drawable(snapshot, ("fit", "cost", "surface"))
    page = Page(kinds, 10, 7.5, dpi=96, text_points=11, title="" if snapshot.pinned else run.label)
    # Little moves once it has converged, so the frames go to the epochs before that.
    settled = last if snapshot.pinned else min(last, 2 * (judge(run).converged_at or last))
    epochs = np.unique(np.append(np.geomspace(3, settled + 3, _FRAMES).round() - 3, last))

    def snapshots() -> Iterator[Snapshot]:
        for done, epoch in enumerate(map(int, epochs)):
            progress(done / len(epochs))
            shown, *pinned = (track.at(epoch) for track in tracks)
            yield replace(snapshot, shown=shown, pinned=tuple(pinned))

    pictures = [Image.fromarray(pixels) for pixels in frames(snapshots(), page)]
    colours = pictures[len(pictures) // 3].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (one.quantize(palette=colours, dither=Image.Dither.NONE) for one in pictures)
    durations = [700, *[130] * len(rest)]
    durations[-1] = 2000
    with atomic_write(path) as file:
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
