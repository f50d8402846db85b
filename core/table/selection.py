"""Some of a table's rows, as runs: selecting millions costs no more than selecting one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from core.arrays import Mask, Rows


@dataclass(frozen=True)
class Selection:
    runs: tuple[range, ...] = ()  # ascending, with gaps between

    @classmethod
    def of(cls, *runs: range) -> Self:
        return cls(tuple(_merged(runs)))

    @classmethod
    def of_row(cls, row: int) -> Self:
        return cls.of(range(row, row + 1))

    def __len__(self) -> int:
        return sum(map(len, self.runs))

    def __contains__(self, row: int) -> bool:
        return any(row in run for run in self.runs)

    def __array__(self, *_: object, **__: object) -> Rows:
        parts = [np.arange(run.start, run.stop) for run in self.runs]
        return parts[0] if len(parts) == 1 else np.concatenate([np.arange(0), *parts])

    def before(self, end: int) -> Self:
        return self.of(*(range(run.start, min(run.stop, end)) for run in self.runs))

    def toggled(self, row: int) -> Self:
        if row not in self:
            return self.of(*self.runs, range(row, row + 1))
        after = (range(max(run.start, row + 1), run.stop) for run in self.runs)
        return self.of(*self.before(row).runs, *after)

    def meets(self, mask: Mask) -> bool:
        return any(mask[run.start : run.stop].any() for run in self.runs)


def _merged(runs: Iterable[range]) -> list[range]:
    merged: list[range] = []
    for run in sorted(filter(None, runs), key=lambda run: run.start):
        if merged and run.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, run.stop))
        else:
            merged.append(run)
    return merged
