"""Putting many numbers in order."""

import numpy as np

from core.data.arrow import Floats, Rows


def stable_order(values: Floats) -> Rows:
    """`np.argsort(values, kind="stable")`, in half the time or less.

    NumPy sorts plain integers far sooner than it sorts indexes. So each value's leading bits and
    its index go into one integer, and a stable sort mends the few that those bits left unordered.
    """
    index_mask = (1 << len(values).bit_length()) - 1
    keys = np.where(np.isnan(values), np.nan, values + 0.0).view(np.int64)  # one NaN and one zero
    keys ^= (keys >> 63) & np.iinfo(np.int64).max  # Negative floats count the other way.
    keys &= ~index_mask
    keys |= np.arange(len(values))
    keys.sort()
    keys &= index_mask
    return keys[np.argsort(values[keys], kind="stable")]
