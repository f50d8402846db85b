"""Putting many numbers in order, stably and with NaN last."""

import numpy as np

from core.data.arrow import Floats, Rows
from core.errors import no_progress
from core.threads import in_stretches


def stable_order(values: Floats) -> Rows:
    """`np.argsort(values, kind="stable")`, with the stretches sorted on several threads."""

    def sort(rows: slice) -> Rows:
        return _packed_order(values[rows]) + int(rows.start)

    order = np.concatenate([np.arange(0), *in_stretches(sort, len(values), 1, no_progress)])
    return order[np.argsort(values[order], kind="stable")]  # This sort merges runs that it finds.


def _packed_order(values: Floats) -> Rows:
    """In order but for the last bits of each value, which make way for its index.

    NumPy sorts such integers far sooner than it sorts indexes.
    """
    index_mask = (1 << len(values).bit_length()) - 1
    keys = np.where(np.isnan(values), np.nan, values + 0.0).view(np.int64)  # one NaN and one zero
    keys ^= (keys >> 63) & np.iinfo(np.int64).max  # Negative floats count the other way.
    keys &= ~index_mask
    keys |= np.arange(len(values))
    keys.sort()
    return keys & index_mask
