"""Names for the kinds of NumPy array, and a few things that are done to them everywhere."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.intp]


def row_norms(matrix: Floats) -> Floats:
    return np.asarray(np.hypot.reduce(matrix, axis=1, initial=0.0))  # No square to overflow.


def renumbered(codes: NDArray[np.integer[Any]]) -> Rows:
    """The same groups, numbered from 0 with no gaps."""
    return np.asarray((np.cumsum(np.bincount(codes) > 0) - 1)[codes])


def rows_by_group(codes: Rows, count: int) -> list[Rows]:
    """The rows of each of `count` groups, which are at most 127."""
    order = np.argsort(codes.astype(np.int8), kind="stable")  # Single bytes sort quickest.
    return np.split(order, np.cumsum(np.bincount(codes, minlength=count))[:-1])
