"""Moving between Arrow, which holds the cells' text, and NumPy, which holds their numbers.

pyarrow's own converters import pandas, which doubles the time to the first window and adds 60 MB.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.arrays import Mask, Rows
from core.threads import each, stretches

_GOLDEN = 0.6180339887498949
_CELLS, _SHORT_CELLS = pa.large_string(), pa.string()
_FEW = 20  # Fewer rows than one in so many are picked from chunks, which are not joined.
_BLOCK = 2**14  # cells; the most that an edit of one cell copies
_MOST_CHUNKS = 200  # that slicing may add before they are joined again
_SHARED_SEARCH = 300_000  # cells, from which several threads search; more than one stretch

Cells: TypeAlias = Any
"""A `pyarrow.LargeStringArray` without nulls."""
Stored: TypeAlias = Any
"""`Cells`, or the same in chunks, which `whole` makes `Cells` of.

A file is read in chunks of 32-bit strings, and joining those for every column would double the
memory that opening it takes. An edited column is in chunks too, and shares all but the changed one.
"""


def strings(texts: Iterable[str]) -> Cells:
    return from_utf8([text.encode("utf-8", "replace") for text in texts])


def from_utf8(encoded: list[bytes]) -> Cells:
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(encoded), buffers)


def blanks(count: int) -> Cells:
    buffers = [None, pa.py_buffer(np.zeros(count + 1, np.int64)), pa.py_buffer(b"")]
    return pa.Array.from_buffers(pa.large_string(), count, buffers)


def joined(*parts: Cells) -> Cells:
    return pa.concat_arrays(parts)


def chunks_of(cells: Stored) -> list[Cells]:
    return (cells.chunks or [_empty(cells.type)]) if isinstance(cells, pa.ChunkedArray) else [cells]


def _empty(kind: Any) -> Any:
    return blanks(0) if kind in (_CELLS, _SHORT_CELLS) else pa.nulls(0, kind)


def whole(cells: Stored) -> Cells:
    chunks = chunks_of(cells)
    return _widened(chunks[0] if len(chunks) == 1 else joined(*chunks))


def _widened(cells: Any) -> Cells:
    return cells.cast(_CELLS) if cells.type == _SHORT_CELLS else cells


def replaced(cells: Stored, rows: Rows, new: Cells) -> Stored:
    """With `new` at `rows`. Only the blocks that hold those rows are copied."""
    order = np.argsort(rows, kind="stable")
    rows, new = rows[order], take(new, order)
    blocks, firsts = np.unique(rows // _BLOCK, return_index=True)
    pieces, done = [], 0
    for block, first, last in zip(blocks, firsts, [*firsts[1:], len(rows)], strict=False):
        start = int(block) * _BLOCK
        old = whole(cells[start : start + _BLOCK])
        picks = np.arange(len(old))
        picks[rows[first:last] - start] = len(old) + np.arange(last - first)
        pieces += [cells[done:start], take(joined(old, new[first:last]), picks)]
        done = start + len(old)
    return _chunked([*pieces, cells[done:]], cells.type)


def extended(cells: Stored, new: Cells) -> Stored:
    """With `new` at the end. Only the last block is copied."""
    start = len(cells) // _BLOCK * _BLOCK
    return _chunked([cells[:start], joined(whole(cells[start:]), new)], cells.type)


def picker(rows: Rows) -> Callable[[Stored], Stored]:
    """`take` for these rows. Where they are a few long runs, as when one row is deleted or put in,
    it gives slices of the old array and copies nothing."""
    starts = np.flatnonzero(np.diff(rows, prepend=-2) != 1)
    is_worth_slicing = len(rows) > _BLOCK and len(starts) < _MOST_CHUNKS
    slices = (
        [slice(run[0], run[-1] + 1) for run in np.split(rows, starts[1:])]
        if is_worth_slicing
        else []
    )

    def pick(cells: Stored) -> Stored:
        if not slices or len(chunks_of(cells)) > _MOST_CHUNKS + len(cells) // _BLOCK:
            return take(cells, rows)
        return _chunked([cells[run] for run in slices], cells.type)

    return pick


def _chunked(pieces: list[Stored], kind: Any) -> Stored:
    chunks = [chunk for piece in pieces for chunk in chunks_of(piece) if len(chunk)]
    if len(chunks) <= 1:
        return _widened(chunks[0]) if chunks else whole(pieces[-1])
    return pa.chunked_array([one if one.type == kind else one.cast(kind) for one in chunks])


def take_or_blank(cells: Stored, rows: Rows) -> Cells:
    """`take`, with an empty cell wherever `rows` has −1."""
    return take(joined(whole(cells), blanks(1)), np.where(rows < 0, len(cells), rows))


def differing(first: Stored, second: Stored) -> Mask:
    if first is second or not len(first):
        return np.zeros(len(first), bool)
    return to_numpy(pc.not_equal(first, second))


def stacked(columns: Iterable[Stored], rows: Rows) -> Cells:
    """The same rows of each column, one column after another."""
    indexes = to_arrow(rows)
    return joined(
        *(
            _picked(cells, rows) if isinstance(cells, pa.ChunkedArray) else cells.take(indexes)
            for cells in columns
        )
    )


def _picked(chunked: Stored, rows: Rows) -> Cells:
    """Arrow's own `take` would join all the chunks first."""
    chunks, order = chunks_of(chunked), np.argsort(rows, kind="stable")
    starts, ascending = np.cumsum([0, *map(len, chunks)]), rows[order]
    cuts = np.searchsorted(ascending, starts)
    parts = [
        chunks[at].take(to_arrow(ascending[cuts[at] : cuts[at + 1]] - starts[at]))
        for at in np.flatnonzero(np.diff(cuts))
    ]
    return take(whole(pa.chunked_array(parts, chunked.type)), np.argsort(order))


def to_arrow(values: NDArray[Any]) -> Any:
    if values.dtype == np.bool_:
        return to_arrow(values.view(np.uint8)).cast(pa.bool_())
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def to_numpy(array: Any) -> NDArray[Any]:
    if array.type == pa.bool_():
        return to_numpy(array.cast(pa.uint8())).view(np.bool_)
    if isinstance(array, pa.ChunkedArray):
        array = array.combine_chunks()
    return np.from_dlpack(array)


def take(cells: Stored, rows: Rows | Mask) -> Cells:
    if rows.dtype == np.bool_:
        return whole(cells.filter(to_arrow(rows)))
    if isinstance(cells, pa.ChunkedArray) and len(rows) < len(cells) // _FEW:
        return _picked(cells, rows.astype(np.intp, copy=False))
    return whole(cells).take(to_arrow(rows))


def sample(cells: Stored, most: int = 500) -> Cells:
    return whole(cells) if len(cells) <= most else take(cells, spread(len(cells), most))


def spread(count: int, most: int) -> Rows:
    """Rows from all along a table. Even steps could fall on, say, only the rows for women."""
    if count <= most:
        return np.arange(count)
    steps = np.arange(most)
    rows = ((steps + steps * _GOLDEN % 1) * (count / most)).astype(np.intp)
    return rows[np.diff(rows, prepend=-1) > 0]


def matches(cells: Stored, pattern: str) -> Mask:
    if len(cells) < _SHARED_SEARCH:
        return to_numpy(pc.match_substring_regex(cells, pattern))
    parts = [cells[rows] for rows in stretches(len(cells))]
    return np.concatenate(each(lambda part: matches(part, pattern), parts))


def among(cells: Stored, texts: Iterable[str]) -> Mask:
    return to_numpy(pc.is_in(cells, value_set=strings(texts)))


def rewritten(cells: Stored, *rules: tuple[str, str]) -> Stored:
    """`cells` after each (pattern, replacement) rule in turn."""
    for pattern, replacement in rules:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def matches_among(cells: Stored, rows: Mask, pattern: str) -> Mask:
    """`matches`, for a pattern that only these rows could match."""
    found = rows.copy()
    found[rows] = matches(take(cells, rows), pattern)
    return found


def distinct(cells: Cells) -> tuple[Cells, NDArray[np.int32]]:
    """The different cells, and each row's index into them."""
    encoded = cells.dictionary_encode()
    return encoded.dictionary, to_numpy(encoded.indices)
