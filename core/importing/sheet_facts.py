"""What a sheet shows that calamine does not tell."""

import io
import re
import zipfile
from dataclasses import dataclass, field

Place = tuple[int, int]  # row and column, from 0
Block = tuple[Place, Place]  # its first cell and its last

_SMALL_AREA = 2_000_000  # cells, of which calamine keeps 32 bytes each, filled or not


@dataclass(frozen=True)
class SheetFacts:
    percentages: list[Place] = field(default_factory=list)  # calamine gives 0.421 for 42.1%.
    merged: list[Block] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)
    uncomputed: list[Place] = field(default_factory=list)  # formulas with no result stored


def is_percent(number_format: str) -> bool:
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)  # A quoted % is only a label.


def is_sparse(rows: int, columns: int, size: int) -> bool:
    """Whether a rectangle has room for far more cells than `size` bytes of a file can hold."""
    return rows * columns > max(_SMALL_AREA, size // 5)


def repacked(archive: zipfile.ZipFile, member: str, content: bytes) -> bytes:
    """A copy of the archive, with `content` for one of its members."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as written:
        for name in archive.namelist():
            written.writestr(name, content if name == member else archive.read(name))
    return copy.getvalue()
