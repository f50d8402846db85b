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

_GOLDEN = 0.6180339887498949
_PIECE = 2**18
_SPACES = " \t\r\n\u00a0\u202f\u3000\u200b\ufeff"
_FIRST_BYTES = bytes({space.encode()[0] for space in _SPACES})
_LAST_BYTES = bytes({space.encode()[-1] for space in _SPACES})

Cells: TypeAlias = Any
"""A `pyarrow.LargeStringArray` without nulls."""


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


def from_chunks(chunked: Any) -> Cells:
    return chunked.chunk(0) if chunked.num_chunks == 1 else joined(blanks(0), *chunked.chunks)


def stacked(columns: Iterable[Cells], rows: Rows) -> Cells:
    """The same rows of each column, one column after another."""
    indexes = to_arrow(rows)
    return joined(*(cells.take(indexes) for cells in columns))


def to_arrow(values: NDArray[Any]) -> Any:
    if values.dtype == np.bool_:
        return to_arrow(values.view(np.uint8)).cast(pa.bool_())
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def to_numpy(array: Any) -> NDArray[Any]:
    if array.type == pa.bool_():
        return to_numpy(array.cast(pa.uint8())).view(np.bool_)
    return np.from_dlpack(array)


def take(cells: Cells, rows: Rows | Mask) -> Cells:
    if rows.dtype == np.bool_:
        return cells.filter(to_arrow(rows))
    return cells.take(to_arrow(rows))


def sample(cells: Cells, most: int = 500) -> Cells:
    return cells if len(cells) <= most else take(cells, spread(len(cells), most))


def spread(count: int, most: int) -> Rows:
    """Rows from all along a table. Even steps could fall on, say, only the rows for women."""
    if count <= most:
        return np.arange(count)
    steps = np.arange(most)
    rows = ((steps + steps * _GOLDEN % 1) * (count / most)).astype(np.intp)
    return rows[np.diff(rows, prepend=-1) > 0]


def _ends(cells: Cells) -> NDArray[np.int64]:
    return np.frombuffer(cells.buffers()[1], np.int64)[cells.offset : cells.offset + len(cells) + 1]


def filled(cells: Cells) -> Mask:
    ends = _ends(cells)
    return ends[1:] > ends[:-1]


def lengths(cells: Cells) -> NDArray[np.int64]:
    """In bytes."""
    return np.diff(_ends(cells))


def longest(cells: Cells) -> str:
    return str(cells[int(lengths(cells).argmax())])


def matches(cells: Cells, pattern: str) -> Mask:
    return to_numpy(pc.match_substring_regex(cells, pattern))


def among(cells: Cells, texts: Iterable[str]) -> Mask:
    return to_numpy(pc.is_in(cells, value_set=strings(texts)))


def rewritten(cells: Cells, *rules: tuple[str, str]) -> Cells:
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


def has_byte(cells: Cells, wanted: bytes) -> bool:
    """Whether any cell holds any of the `wanted` bytes. Far quicker than a pattern."""
    return any(byte in piece for piece in pieces(contents(cells)) for byte in wanted)


def holds_only(cells: Cells, allowed: bytes) -> bool:
    return not any(piece.translate(None, allowed) for piece in pieces(contents(cells)))


def trimmed(cells: Cells) -> Cells:
    return pc.utf8_trim(cells, _SPACES) if _may_be_padded(cells) else cells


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
