"""A file that holds a table, and the first steps of reading it.

They need neither NumPy nor Arrow, so the command line takes them while those are loading.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from core.files import reading
from core.importing.sheets import LoadedSheet, load_sheet
from core.limits import check_size
from core.memo import lazy

if TYPE_CHECKING:
    from core.importing.head_start import HeadStart

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xls", ".ods", ".dta", ".parquet")

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class TableFile:
    """Each step is taken once, by the thread that asks first. One that fails is taken again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.head_start: HeadStart | None = None

    @lazy
    def content(self) -> bytes:
        with reading(self.path):
            check_size(size=self.path.stat().st_size)
            return self.path.read_bytes()

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith(_WORKBOOK)

    @lazy
    def usual_sheet(self) -> LoadedSheet:
        return load_sheet(self.content, None)

    def sheet(self, wanted: str | None) -> LoadedSheet:
        return self.usual_sheet if wanted is None else load_sheet(self.content, wanted)

    def forget(self) -> None:
        """Free the memory, once the cells have been read."""
        self.head_start = None
        vars(self).pop("content", None)
        vars(self).pop("usual_sheet", None)
