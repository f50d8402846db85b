"""Finding a column by a name that someone typed."""

import unicodedata
from collections.abc import Sequence


def loosely(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removeprefix("#")


def matching(wanted: str, names: Sequence[str]) -> str | None:
    """The name that is `wanted`, or else the first that is so but for case and spacing."""
    if wanted.strip() in names:
        return wanted.strip()
    return next((name for name in names if loosely(name) == loosely(wanted)), None)


def by_last_part(wanted: str, names: Sequence[str]) -> str | None:
    """Under a header of two rows, the lower name is enough if only one column has it."""
    found = [name for name in names if loosely(name).endswith(f" {loosely(wanted)}")]
    return found[0] if len(found) == 1 else None
