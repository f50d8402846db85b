"""What a formula or a part of it gives: an entry for each row, or one entry for them all."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Mask
from core.table import arrow, cell_bytes
from core.table.arrow import Cells


@dataclass(frozen=True, eq=False)
class Numbers:
    """NaN is a missing value. A test gives 1 or 0, and a date is its days since 1970."""

    values: Floats
    is_date: bool = False

    @property
    def missing(self) -> Mask:
        return np.isnan(self.values)


@dataclass(frozen=True, eq=False)
class Texts:
    """Each row's index into a few texts. The empty text is a missing value."""

    texts: Cells
    index: NDArray[np.integer[Any]]

    @property
    def missing(self) -> Mask:
        return ~cell_bytes.filled(self.texts)[self.index]


Value = Numbers | Texts


class Mismatch(Exception):
    """An argument of the wrong kind, with the reason and its position among the arguments."""

    def __init__(self, reason: str, position: int) -> None:
        self.reason, self.position = reason, position


def constant_text(text: str) -> Texts:
    return Texts(arrow.strings([text]), np.zeros(1, np.int32))


def is_blank(value: Value) -> bool:
    """Whether it is the constant "", which stands for a missing value of any kind."""
    return isinstance(value, Texts) and len(value.texts) == 1 and not value.texts[0].as_py()


def on_shared_texts(first: Texts, second: Texts) -> tuple[Texts, Texts]:
    """The same two values, with equal indexes for equal texts."""
    texts, new_index = arrow.distinct(arrow.joined(first.texts, second.texts))
    of_first, of_second = np.split(new_index, [len(first.texts)])
    return Texts(texts, of_first[first.index]), Texts(texts, of_second[second.index])
