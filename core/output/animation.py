"""The descent as a GIF."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.errors import Progress, no_progress
from core.files import atomic_write
from core.model.verdict import judge
from core.output.figure import frames
from core.output.moment import Moment, Track
from core.output.page import Page
from core.output.plots import drawable

_FRAMES = 40


def save_animation(moment: Moment, path: Path, progress: Progress = no_progress) -> None:
    from PIL import Image

    run = moment.run
    tracks = (Track.of(run, None), *moment.pinned)
    last = tracks[0].epoch
    kinds = drawable(moment, ("fit", "cost", "surface"))
    page = Page(kinds, 10, 7.5, dpi=96, text_points=11, title="" if moment.pinned else run.label)
    # Little moves once it has converged, so the frames go to the epochs before that.
    settled = last if moment.pinned else min(last, 2 * (judge(run).converged_at or last))
    epochs = np.unique(np.append(np.geomspace(3, settled + 3, _FRAMES).round() - 3, last))

    def moments() -> Iterator[Moment]:
        for done, epoch in enumerate(map(int, epochs)):
            progress(done / len(epochs))
            shown, *pinned = (Track.of(track.run, epoch, track.is_current) for track in tracks)
            yield replace(moment, shown=shown, pinned=tuple(pinned))

    pictures = [Image.fromarray(pixels) for pixels in frames(moments(), page)]
    colours = pictures[len(pictures) // 3].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (one.quantize(palette=colours, dither=Image.Dither.NONE) for one in pictures)
    durations = [700, *[130] * len(rest)]
    durations[-1] = 2000
    with atomic_write(path) as file:
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
