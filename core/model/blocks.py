"""The same cost as `Cost`, for rows so many that each pass over them takes milliseconds.

A block's errors stay in the processor's cache, which more than halves a pass. And once a run has
converged, its θ repeats to the last bit, so the later epochs need no pass at all.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from core.arrays import Floats
from core.model.cost import Cost

BLOCK_ROWS = 2**15
_REMEMBERED = 8  # Rounding can leave a run circling among a few neighbours.


class CostInBlocks:
    def __init__(self, blocks: Iterable[Cost]) -> None:
        # With few terms, both products with X are quicker if each term lies in one piece.
        blocks = [replace(block, X=np.asfortranarray(block.X)) for block in blocks]
        self._value = _mean_over(blocks, Cost.value)
        self._gradient = _mean_over(blocks, Cost.gradient)

    def value(self, theta: Floats) -> float:
        return float(self._value(tuple(theta)))

    def values(self, many: Floats) -> Floats:
        return np.array([self.value(theta) for theta in many])

    def gradient(self, theta: Floats) -> Floats:
        return np.array(self._gradient(tuple(theta)))


def _mean_over(
    blocks: list[Cost], measure: Callable[[Cost, Floats], Any]
) -> Callable[[tuple[float, ...]], Any]:
    """A mean over the rows is the mean of the blocks' means, each counting for its rows."""
    sizes = [len(block.y) for block in blocks]

    @lru_cache(_REMEMBERED)
    def mean(theta: tuple[float, ...]) -> Any:
        array = np.array(theta)
        return np.average([measure(block, array) for block in blocks], axis=0, weights=sizes)

    return mean
