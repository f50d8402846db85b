"""The order of a text column's levels. By default the first is the reference."""

import re
from collections.abc import Iterable, Sequence

_NUMBER = re.compile(r"(\d+(?:,\d{3}(?!\d))*(?:\.\d+)?)")


def in_natural_order(texts: Iterable[str], labels: Sequence[str] = ()) -> tuple[str, ...]:
    """2级 comes before 10级. Those among a file's own `labels` come first, in that order."""
    places = {label: at for at, label in enumerate(labels)}
    return tuple(sorted(texts, key=lambda one: (places.get(one, len(labels)), _parts(one), one)))


def _parts(text: str) -> list[str | float]:
    """Words and numbers by turns, so that like is compared with like."""
    pieces = enumerate(_NUMBER.split(text))
    return [float(piece.replace(",", "")) if at % 2 else piece for at, piece in pieces]
