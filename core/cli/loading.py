"""Loading libraries is most of a command's time, so the file is read meanwhile."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread

from core.errors import UserError
from core.importing.table_file import SUFFIXES, TableFile

_MOST_BYTES_AHEAD = 2**28


def begin_reading(arguments: list[str]) -> TableFile | None:
    """Start on the first argument if it is a table: the options' parser waits for the libraries."""
    if not arguments or Path(arguments[0]).suffix.lower() not in SUFFIXES:
        return None
    file = TableFile(Path(arguments[0]))
    names_a_sheet = any(argument.startswith("--sheet") for argument in arguments)
    # As a daemon, it does not hold up the answer to a wrong call.
    Thread(target=_read_ahead, args=(file, names_a_sheet), daemon=True).start()
    with suppress(UserError, OSError, MemoryError):
        if _is_worth_a_head_start(file.path):
            from core.importing.head_start import HeadStart  # It loads Arrow, and little else.

            file.head_start = HeadStart(file.content)
    return file


def _is_worth_a_head_start(path: Path) -> bool:
    """It cannot be stopped, so it is not for a file that would keep a wrong call waiting."""
    is_text = path.suffix.lower() in (".csv", ".tsv", ".txt")
    return is_text and path.is_file() and path.stat().st_size < _MOST_BYTES_AHEAD


def _read_ahead(file: TableFile, names_a_sheet: bool) -> None:
    with suppress(UserError, MemoryError):  # The reader meets it again, and in the right language.
        if file.is_workbook and not names_a_sheet:
            file.sheet(None)


@cache
def begin_statistics() -> None:
    Thread(target=_load_statistics).start()


def _load_statistics() -> None:
    import scipy.special  # noqa: F401
