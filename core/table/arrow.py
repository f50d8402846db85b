"""Moving between Arrow, which holds the cells' text, and NumPy, which holds their numbers.

pyarrow's own converters import pandas, which doubles the time to the first window and adds 60 MB.
"""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.arrays import Mask, Rows


class _OnFirstUse:
    """A module that is imported when it is first needed."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        setattr(self, attribute, found := getattr(import_module(self._name), attribute))
        return found


# Arrow takes 40 MB and a tenth of the launch, and a lesson needs none of it until it is edited.
pa: Any = _OnFirstUse("pyarrow")
pc: Any = _OnFirstUse("pyarrow.compute")

_MANY = 100_000
_PIECE = 2**18
_SPACES = " \t\r\n\u00a0\u202f\u3000\u200b\ufeff"

Cells: TypeAlias = Any
"""A `pyarrow.LargeStringArray` without nulls."""


def strings(texts: Iterable[str]) -> Cells:
    return from_utf8([text.encode(errors="replace") for text in texts])


def from_utf8(encoded: list[bytes]) -> Cells:
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(encoded), buffers)


def blanks(count: int) -> Cells:
    buffers = [None, pa.py_buffer(np.zeros(count + 1, np.int64)), pa.py_buffer(b"")]
    return pa.Array.from_buffers(pa.large_string(), count, buffers)


def joined(*parts: Cells) -> Cells:
    return pa.concat_arrays(parts)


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
    if len(rows) < max(len(cells), _MANY) or cells.get_total_buffer_size() >= 2**31:
        return cells.take(to_arrow(rows))
    # A view holds a short cell whole in 16 bytes, so each row costs one leap in memory, not two.
    viewed = cells.cast(pa.string_view())
    _, views, *texts = viewed.buffers()
    taken = np.frombuffer(views, "V16", len(viewed), 16 * viewed.offset).take(rows)
    buffers = [None, pa.py_buffer(taken.view(np.uint8)), *texts]
    return pa.Array.from_buffers(viewed.type, len(rows), buffers).cast(cells.type)


def sample(cells: Cells, most: int = 500) -> Cells:
    """Cells from all along the column."""
    return cells if len(cells) <= most else take(cells, np.arange(most) * len(cells) // most)


def _ends(cells: Cells) -> NDArray[np.int64]:
    return np.frombuffer(cells.buffers()[1], np.int64)[cells.offset : cells.offset + len(cells) + 1]


def filled(cells: Cells) -> Mask:
    ends = _ends(cells)
    return ends[1:] > ends[:-1]


def longest(cells: Cells) -> str:
    return str(cells[int(np.diff(_ends(cells)).argmax())])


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


def trimmed(cells: Cells) -> Cells:
    may_have_spaces = has_byte(cells, bytes(space.encode()[0] for space in _SPACES))
    return pc.utf8_trim(cells, _SPACES) if may_have_spaces else cells


def distinct(cells: Cells) -> tuple[Cells, NDArray[np.int32]]:
    """The different cells, and each row's index into them."""
    encoded = cells.dictionary_encode()
    return encoded.dictionary, to_numpy(encoded.indices)
