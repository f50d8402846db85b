"""Moving between Arrow, which holds the cells' text, and NumPy, which holds their numbers.

pyarrow's own converters import pandas, which doubles the time to the first window and adds 60 MB.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Cells: TypeAlias = Any
"""A `pyarrow.LargeStringArray` without nulls."""

Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.floating[Any]]


def strings(texts: Iterable[str]) -> Cells:
    encoded = [text.encode(errors="replace") for text in texts]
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
    return cells.filter(to_arrow(rows)) if rows.dtype == np.bool_ else cells.take(to_arrow(rows))


def sample(cells: Cells, most: int = 500) -> Cells:
    """Cells from all along the column."""
    return cells if len(cells) <= most else take(cells, np.arange(most) * len(cells) // most)


def filled(cells: Cells) -> Mask:
    return to_numpy(pc.binary_length(cells)) > 0


def matches(cells: Cells, pattern: str) -> Mask:
    return to_numpy(pc.match_substring_regex(cells, pattern))


def among(cells: Cells, texts: Iterable[str]) -> Mask:
    return to_numpy(pc.is_in(cells, value_set=strings(texts)))


def rewritten(cells: Cells, *rules: tuple[str, str]) -> Cells:
    """`cells` after each (pattern, replacement) rule in turn."""
    for pattern, replacement in rules:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def trimmed(cells: Cells) -> Cells:
    return pc.utf8_trim(cells, " \t\r\n\u00a0\u202f\u3000\u200b\ufeff")


def distinct(cells: Cells) -> tuple[Cells, NDArray[np.int32]]:
    """The different cells, and each row's index into them."""
    encoded = cells.dictionary_encode()
    return encoded.dictionary, to_numpy(encoded.indices)
