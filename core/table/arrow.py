"""Moving between Arrow, which holds the cells' text, and NumPy, which holds their numbers.

pyarrow's own converters import pandas, which doubles the time to the first window and adds 60 MB.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.arrays import Mask, Rows
from core.threads import each, stretches

_GOLDEN = 0.6180339887498949
_CELLS, _SHORT_CELLS = pa.large_string(), pa.string()
_PIECE = 2**18
_SHARED_SEARCH = 300_000  # cells, from which several threads search; more than one stretch
_SPACES = " \t\r\n\u00a0\u202f\u3000\u200b\ufeff"
_FIRST_BYTES = bytes({space.encode()[0] for space in _SPACES})
_LAST_BYTES = bytes({space.encode()[-1] for space in _SPACES})

Cells: TypeAlias = Any
"""A `pyarrow.LargeStringArray` without nulls."""
Stored: TypeAlias = Any
"""`Cells`, or the chunks of 32-bit strings that a file was read in, which `whole` makes `Cells` of.

Doing that for every column would double the memory that opening a file takes.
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


def _chunks(cells: Stored) -> list[Cells]:
    return (cells.chunks or [blanks(0)]) if isinstance(cells, pa.ChunkedArray) else [cells]


def whole(cells: Stored) -> Cells:
    chunks = _chunks(cells)
    return _widened(chunks[0] if len(chunks) == 1 else joined(*chunks))


def _widened(cells: Any) -> Cells:
    return cells.cast(_CELLS) if cells.type == _SHORT_CELLS else cells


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
    chunks, order = _chunks(chunked), np.argsort(rows, kind="stable")
    starts, ascending = np.cumsum([0, *map(len, chunks)]), rows[order]
    shares = np.split(ascending, np.searchsorted(ascending, starts[1:-1]))
    parts = [take(chunks[at], share - starts[at]) for at, share in enumerate(shares) if len(share)]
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
    if isinstance(cells, pa.ChunkedArray):
        return _picked(cells, rows.astype(np.intp, copy=False))
    return cells.take(to_arrow(rows))


def sample(cells: Stored, most: int = 500) -> Cells:
    return whole(cells) if len(cells) <= most else take(cells, spread(len(cells), most))


def spread(count: int, most: int) -> Rows:
    """Rows from all along a table. Even steps could fall on, say, only the rows for women."""
    if count <= most:
        return np.arange(count)
    steps = np.arange(most)
    rows = ((steps + steps * _GOLDEN % 1) * (count / most)).astype(np.intp)
    return rows[np.diff(rows, prepend=-1) > 0]


def _ends(cells: Cells) -> NDArray[Any]:
    size = np.int32 if cells.type == _SHORT_CELLS else np.int64
    return np.frombuffer(cells.buffers()[1], size)[cells.offset : cells.offset + len(cells) + 1]


def filled(cells: Stored) -> Mask:
    found = [ends[1:] > ends[:-1] for ends in map(_ends, _chunks(cells))]
    return found[0] if len(found) == 1 else np.concatenate(found)


def is_blank(cells: Stored) -> bool:
    return not any(len(contents(chunk)) for chunk in _chunks(cells))


def lengths(cells: Cells) -> NDArray[np.int64]:
    """In bytes."""
    return np.diff(_ends(cells))


def longest(cells: Cells) -> str:
    return str(cells[int(lengths(cells).argmax())])


def matches(cells: Stored, pattern: str) -> Mask:
    if len(cells) < _SHARED_SEARCH:
        return to_numpy(pc.match_substring_regex(cells, pattern))
    parts = [cells[rows] for rows in stretches(len(cells))]
    return np.concatenate(each(lambda part: matches(part, pattern), parts))


def among(cells: Cells, texts: Iterable[str]) -> Mask:
    return to_numpy(pc.is_in(cells, value_set=strings(texts)))


def rewritten(cells: Stored, *rules: tuple[str, str]) -> Stored:
    """`cells` after each (pattern, replacement) rule in turn."""
    for pattern, replacement in rules:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def contents(cells: Cells) -> memoryview:
    """The UTF-8 of all the cells, run together."""
    ends = _ends(cells)
    return memoryview(cells.buffers()[2] or b"").cast("B")[ends[0] : ends[-1]]


def pieces(content: bytes | memoryview) -> Iterator[bytes]:
    """For searching: one search of it all would hold the interpreter lock, and so the window."""
    return (bytes(content[start : start + _PIECE]) for start in range(0, len(content), _PIECE))


def _text(cells: Stored) -> Iterator[bytes]:
    return (piece for chunk in _chunks(cells) for piece in pieces(contents(chunk)))


def has_byte(cells: Stored, wanted: bytes) -> bool:
    """Whether any cell holds any of the `wanted` bytes. Far quicker than a pattern."""
    return any(byte in piece for piece in _text(cells) for byte in wanted)


def has_letters(cells: Stored) -> bool:
    """Whether any cell holds more than digits, spaces and the signs that come before A in ASCII."""
    return any(_bytes(chunk).max(initial=0) >= ord("A") for chunk in _chunks(cells))


def lettered(cells: Stored) -> Mask:
    """Which cells do. It is quick where they are few, as in a column of numbers."""
    found = []
    for chunk in _chunks(cells):
        ends, letters = _ends(chunk), np.flatnonzero(_bytes(chunk) >= ord("A"))
        found.append(is_lettered := np.zeros(len(chunk), bool))
        is_lettered[np.searchsorted(ends[1:], ends[0] + letters, "right")] = True
    return np.concatenate(found)


def matches_among(cells: Stored, rows: Mask, pattern: str) -> Mask:
    """`matches`, for a pattern that only these rows could match."""
    found = rows.copy()
    found[rows] = matches(take(cells, rows), pattern)
    return found


def count_byte(cells: Stored, wanted: str) -> int:
    return sum(int(np.count_nonzero(_bytes(chunk) == ord(wanted))) for chunk in _chunks(cells))


def _bytes(cells: Cells) -> NDArray[np.uint8]:
    return np.frombuffer(contents(cells), np.uint8)


def holds_only(cells: Stored, allowed: bytes) -> bool:
    return not any(piece.translate(None, allowed) for piece in _text(cells))


def trimmed(cells: Stored) -> Stored:
    return pc.utf8_trim(cells, _SPACES) if any(map(_may_be_padded, _chunks(cells))) else cells


def _may_be_padded(cells: Cells) -> bool:
    """Looking at the byte at each end of a cell spares copying a long column."""
    if not has_byte(cells, _FIRST_BYTES):
        return False
    text, ends = np.frombuffer(cells.buffers()[2], np.uint8), _ends(cells)
    firsts, lasts = (text.take(places, mode="clip").tobytes() for places in (ends, ends - 1))
    return any(byte in firsts for byte in _FIRST_BYTES) or any(
        byte in lasts for byte in _LAST_BYTES
    )


def distinct(cells: Cells) -> tuple[Cells, NDArray[np.int32]]:
    """The different cells, and each row's index into them."""
    encoded = cells.dictionary_encode()
    return encoded.dictionary, to_numpy(encoded.indices)
