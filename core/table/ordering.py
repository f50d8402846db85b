"""Putting many numbers in order, stably and with NaN last."""

import numpy as np

from core.arrays import Floats, Rows
from core.errors import no_progress
from core.threads import each, in_stretches

_SAMPLE_STEP = 500


def stable_order(values: Floats) -> Rows:
    """`np.argsort(values, kind="stable")`, in parts that fit the cache and share the threads.

    Each stretch of rows is sorted, and then each band of values is merged from all the stretches.
    """

    def sort(rows: slice) -> tuple[Rows, Floats]:
        order = _packed_order(values[rows]) + int(rows.start)
        nearly = values[order]
        mending = np.argsort(nearly, kind="stable")  # This sort is quick on runs in order.
        return order[mending], nearly[mending]

    runs = list(in_stretches(sort, len(values), 1, no_progress))
    if len(runs) < 2:
        return runs[0][0] if runs else np.arange(0)
    sample = np.sort(np.concatenate([run[::_SAMPLE_STEP] for _, run in runs]))
    edges = sample[:: len(sample) // (2 * len(runs)) + 1]
    cuts = [np.searchsorted(run, edges) for _, run in runs]
    row_parts = [np.split(rows, at) for (rows, _), at in zip(runs, cuts, strict=True)]
    value_parts = [np.split(run, at) for (_, run), at in zip(runs, cuts, strict=True)]

    def merge(band: int) -> Rows:
        rows = np.concatenate([parts[band] for parts in row_parts])
        found = np.concatenate([parts[band] for parts in value_parts])
        return rows[np.argsort(found, kind="stable")]

    return np.concatenate(each(merge, range(len(edges) + 1)))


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
