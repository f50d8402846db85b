"""Arrow's CSV reader, which splits text into columns of cells and makes nothing of them."""

from typing import Any, TypeAlias

import pyarrow as pa
import pyarrow.csv

from core.errors import Progress, no_progress
from core.limits import MAX_ROWS

Split: TypeAlias = tuple[Any, dict[int, str]]
"""An Arrow table of the rows that have the usual number of cells; the others' text, by index."""

WIDE = 100  # columns, past which their chunks are quicker joined than gone through one by one
SAMPLE_BYTES = 2**17
_BLOCK_BYTES = 2**22


def may_have_too_many_rows(content: bytes) -> bool:
    likely_rows = content.count(b"\n", 0, SAMPLE_BYTES) * len(content) / SAMPLE_BYTES
    return likely_rows > MAX_ROWS / 2


def split_rows(
    content: bytes, delimiter: str, width: int, progress: Progress = no_progress
) -> Split:
    odd_lines, batches = {}, []

    def set_aside(row: Any) -> str:
        odd_lines[row.number - 1] = row.text
        return "skip"

    progress(0.0)
    reader = pyarrow.csv.open_csv(*_arguments(content, delimiter, width, set_aside))
    for batch in reader:
        batches.append(batch)
        progress(min(1.0, len(batches) * _block_size(width) / (len(content) + 1)))
    return pa.Table.from_batches(batches, reader.schema), odd_lines


def split_even_rows(content: bytes, delimiter: str, width: int) -> Split | None:
    """The same in one call, which leaves the interpreter free; None as soon as a row is odd."""
    try:
        return pyarrow.csv.read_csv(*_arguments(content, delimiter, width, None)), {}
    except pa.ArrowInvalid:
        return None


def _block_size(width: int) -> int:
    return max(_BLOCK_BYTES, 2**14 * width)  # Each block costs an array for every column.


def _arguments(content: bytes, delimiter: str, width: int, on_odd_row: Any) -> tuple[Any, ...]:
    names = [str(index) for index in range(width)]
    types = dict.fromkeys(names, pa.large_string() if width > WIDE else pa.string())
    return (
        pa.BufferReader(content if content.endswith(b"\n") else content + b"\n"),
        # Several threads could not number the odd rows, and would go through quoted text twice.
        pyarrow.csv.ReadOptions(
            column_names=names, block_size=_block_size(width), use_threads=False
        ),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            # Told of no line breaks in cells, Arrow is quicker, but can drop a row that has one.
            newlines_in_values=b'"' in content,
            ignore_empty_lines=False,
            invalid_row_handler=on_odd_row,
        ),
        pyarrow.csv.ConvertOptions(column_types=types, check_utf8=False),
    )
