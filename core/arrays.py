"""Names for the kinds of NumPy array, and the length of a matrix's rows."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.intp]


def row_norms(matrix: Floats) -> Floats:
    return np.asarray(np.hypot.reduce(matrix, axis=1, initial=0.0))  # No square to overflow.
