"""The epochs of a run: all the early ones, and ever fewer of the later ones."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Mask
from core.descent.optimizers import Memory


@dataclass(frozen=True, eq=False)
class Trace:
    """The kept epochs up to some moment. It stays as it is while the run goes on."""

    epochs: NDArray[np.int64]
    theta: Floats  # (kept epochs, terms)
    costs: Floats

    def index_of(self, epoch: int | None) -> int:
        """The place of the kept epoch nearest to `epoch`; of the last one for None."""
        if epoch is None or epoch >= self.epochs[-1]:
            return len(self.epochs) - 1
        above = int(np.searchsorted(self.epochs, epoch))
        is_below_nearer = above and epoch - self.epochs[above - 1] < self.epochs[above] - epoch
        return above - 1 if is_below_nearer else above


class History:
    """Written by the worker and read by the window: rows are only ever added, then published."""

    def __init__(self, trace: Trace) -> None:
        self.trace = self._store = trace
        self.memories: dict[int, Memory] = {}  # by epoch, for running its batches again
        # Every epoch is kept up to here, and half as many again each time the epochs double.
        self._dense = 16_384 if trace.theta.shape[1] <= 24 else 2_048

    def add(
        self, epochs: NDArray[np.int64], theta: Floats, costs: Floats, *, with_last: bool
    ) -> Mask:
        """Returns which of them were kept."""
        kept = epochs % 2 ** np.frexp(epochs // self._dense)[1].astype(np.int64) == 0
        kept[-1] |= with_last
        kept &= epochs > self.trace.epochs[-1]
        start = len(self.trace.epochs)
        end = start + int(kept.sum())
        if end == start:
            return kept
        if end > len(self._store.epochs):
            room = end + max(1024, end // 2)
            self._store = Trace(*(np.resize(a, (room, *a.shape[1:])) for a in _arrays(self.trace)))
        for stored, new in zip(_arrays(self._store), (epochs, theta, costs), strict=True):
            stored[start:end] = new[kept]
        self.trace = Trace(*(stored[:end] for stored in _arrays(self._store)))
        return kept


def _arrays(trace: Trace) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return trace.epochs, trace.theta, trace.costs
