"""What the bytes of a column tell at a glance, far sooner than a pattern or a parse could."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Mask
from core.table.arrow import Cells, Stored, chunks_of, pa, pc

_PIECE = 2**18
_SPACES = " \t\r\n\u00a0\u202f\u3000\u200b\ufeff"
_FIRST_BYTES = bytes({space.encode()[0] for space in _SPACES})
_LAST_BYTES = bytes({space.encode()[-1] for space in _SPACES})


def _ends(cells: Cells) -> NDArray[Any]:
    size = np.int32 if cells.type == pa.string() else np.int64
    return np.frombuffer(cells.buffers()[1], size)[cells.offset : cells.offset + len(cells) + 1]


def filled(cells: Stored) -> Mask:
    found = [ends[1:] > ends[:-1] for ends in map(_ends, chunks_of(cells))]
    return found[0] if len(found) == 1 else np.concatenate(found)


def is_blank(cells: Stored) -> bool:
    return not any(len(contents(chunk)) for chunk in chunks_of(cells))


def lengths(cells: Cells) -> NDArray[np.int64]:
    """In bytes."""
    return np.diff(_ends(cells))


def longest(cells: Cells) -> str:
    return str(cells[int(lengths(cells).argmax())])


def contents(cells: Cells) -> memoryview:
    """The UTF-8 of all the cells, run together."""
    ends = _ends(cells)
    return memoryview(cells.buffers()[2] or b"").cast("B")[ends[0] : ends[-1]]


def _bytes(cells: Cells) -> NDArray[np.uint8]:
    return np.frombuffer(contents(cells), np.uint8)


def pieces(content: bytes | memoryview) -> Iterator[bytes]:
    """For searching: one search of it all would hold the interpreter lock, and so the window."""
    return (bytes(content[start : start + _PIECE]) for start in range(0, len(content), _PIECE))


def _text(cells: Stored) -> Iterator[bytes]:
    return (piece for chunk in chunks_of(cells) for piece in pieces(contents(chunk)))


def has_byte(cells: Stored, wanted: bytes) -> bool:
    """Whether any cell holds any of the `wanted` bytes."""
    return any(byte in piece for piece in _text(cells) for byte in wanted)


def count_byte(cells: Stored, wanted: str) -> int:
    return sum(int(np.count_nonzero(_bytes(chunk) == ord(wanted))) for chunk in chunks_of(cells))


def holds_only(cells: Stored, allowed: bytes) -> bool:
    return not any(piece.translate(None, allowed) for piece in _text(cells))


def has_letters(cells: Stored) -> bool:
    """Whether any cell holds more than digits, spaces and the signs that come before A in ASCII."""
    return any(_bytes(chunk).max(initial=0) >= ord("A") for chunk in chunks_of(cells))


def lettered(cells: Stored) -> Mask:
    """Which cells do. It is quick where they are few, as in a column of numbers."""
    found = []
    for chunk in chunks_of(cells):
        ends, letters = _ends(chunk), np.flatnonzero(_bytes(chunk) >= ord("A"))
        is_lettered = np.zeros(len(chunk), bool)
        is_lettered[np.searchsorted(ends[1:], ends[0] + letters, "right")] = True
        found.append(is_lettered)
    return np.concatenate(found)


def trimmed(cells: Stored) -> Stored:
    return pc.utf8_trim(cells, _SPACES) if any(map(_may_be_padded, chunks_of(cells))) else cells


def _may_be_padded(cells: Cells) -> bool:
    """Looking at the byte at each end of a cell spares copying a long column."""
    if not has_byte(cells, _FIRST_BYTES):
        return False
    text, ends = np.frombuffer(cells.buffers()[2], np.uint8), _ends(cells)
    firsts, lasts = (text.take(places, mode="clip").tobytes() for places in (ends, ends - 1))
    return any(byte in firsts for byte in _FIRST_BYTES) or any(
        byte in lasts for byte in _LAST_BYTES
    )
