from dataclasses import replace

import numpy as np
from PIL import Image, ImageSequence

from core.export.animation import as_shown, save_animation
from core.export.composing import compose
from core.export.figure import draw, frames, steady_slots
from core.export.presets import USUAL_ANIMATION, in_pixels
from tests.core.export.samples import pixels_of, snapshot_of
from tests.helpers import CITY_X, CITY_Y, problem_of, trained


def descent(epochs):
    problem = problem_of(CITY_Y, x=CITY_X)
    return snapshot_of(problem, trained(problem, epochs))


def test_the_gif_has_its_size_and_length_and_true_colours(tmp_path):
    figure = replace(USUAL_ANIMATION, **in_pixels(640, 480), kinds=("surface",), seconds=3)
    save_animation(descent(3), figure, tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        shown = [
            (one.info["duration"], np.array(one.convert("RGB")))
            for one in ImageSequence.Iterator(gif)
        ]
        assert (gif.n_frames, gif.size) == (4, (640, 480))
    assert sum(duration for duration, _ in shown) == 3000

    snapshot, figure = as_shown(descent(3), figure)
    (true,) = frames([snapshot], figure, steady_slots([snapshot], figure))
    errors = np.abs(shown[-1][1].astype(int) - true).max(axis=2)
    is_flat = (true == np.roll(true, 1, 0)).all(axis=2) & (true == np.roll(true, 1, 1)).all(axis=2)
    assert len(np.unique(true[is_flat], axis=0)) > 8  # the bands
    assert (errors[is_flat] > 0).mean() < 0.001 and errors.max() < 30


def test_a_frame_looks_like_the_figure_of_its_epoch_with_no_trace_of_the_last():
    whole = descent(60)
    snapshots = [replace(whole, shown=whole.shown.at(epoch)) for epoch in (25, 40)]
    slots = steady_slots(snapshots, USUAL_ANIMATION)
    first, last = (pixels.astype(int) for pixels in frames(snapshots, USUAL_ANIMATION, slots))
    alone = pixels_of(draw(compose(snapshots[1], USUAL_ANIMATION, slots), "png", 96))
    # The few that differ are where a mark crosses an axis line.
    assert (np.abs(last - alone) > 40).any(axis=2).sum() < 50
    assert (np.abs(first - alone) > 40).any(axis=2).sum() > 500
