"""Frames as a GIF with true colours.

Pillow's own matching ignores the two lowest bits of each channel, which turns pale blues into
mint and violet. Here each pixel gets the nearest of 255 colours, and flat areas get their own.
"""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

import numpy as np

_COLOURS = 255
_COMMONEST = 110  # kept exactly; the rest are spread over the soft edges of lines and text


def write_gif(
    file: BinaryIO,
    frames: Iterable[np.ndarray],
    samples: Iterable[np.ndarray],
    milliseconds: Sequence[int],
) -> None:
    """The colours are chosen from `samples`, so that no other frame is held in full colour."""
    from PIL import Image
    from scipy.spatial import KDTree

    palette = _palette(samples)
    tree = KDTree(palette)
    known = np.zeros(2**24, np.uint8)  # each colour's place in the palette, plus 1

    def indexed(pixels: np.ndarray) -> Image.Image:
        packed = _packed(pixels)
        new = np.unique(packed[known[packed] == 0])
        known[new] = tree.query(_unpacked(new))[1] + 1
        picture = Image.fromarray(known[packed] - 1)
        picture.putpalette(palette.tobytes())
        return picture

    first, *rest = map(indexed, frames)
    timing = {"duration": list(milliseconds), "loop": 0}
    first.save(file, "GIF", save_all=True, append_images=rest, optimize=False, **timing)


def _palette(samples: Iterable[np.ndarray]) -> np.ndarray:
    from PIL import Image

    pixels = np.concatenate([_packed(sample).ravel() for sample in samples])
    colours, counts = np.unique(pixels, return_counts=True)
    colours = _unpacked(colours[np.argsort(-counts, kind="stable")])
    if len(colours) <= _COLOURS:
        return colours
    edges = Image.fromarray(colours[None, _COMMONEST:])
    rest = edges.quantize(_COLOURS - _COMMONEST, Image.Quantize.MAXCOVERAGE)  # leaves none far off
    spread = np.array(rest.getpalette(), np.uint8).reshape(-1, 3)
    return np.vstack([colours[:_COMMONEST], spread])[:_COLOURS]


def _packed(pixels: np.ndarray) -> np.ndarray:
    red, green, blue = (pixels[..., channel].astype(np.int32) for channel in range(3))
    return red << 16 | green << 8 | blue


def _unpacked(packed: np.ndarray) -> np.ndarray:
    return np.column_stack([packed >> 16, packed >> 8 & 255, packed & 255]).astype(np.uint8)
