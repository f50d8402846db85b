"""The legend as rows in a strip above the axes, where it can hide no point."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.i18n import tr
from core.plots.scene import Key

_MOST_ROWS_WITH_DETAILS = 2
_ROOM_FOR_AN_EPOCH = "Epoch 00,000"


class Entry(NamedTuple):
    key: Key  # Its text is what to write.
    left: float  # where its sample begins; the text follows `sample_width` later


def sample_width(measure: Callable[[str], float]) -> float:
    return measure("0000")


def arrange(
    keys: Sequence[Key], width: float, measure: Callable[[str], float], most_rows: int = 4
) -> list[list[Entry]]:
    """Rows from the top. `measure` gives a text's width, in the units of `width`.

    No text is ever cut, since half a number misleads: details go first, and then whole keys.
    """

    def length(key: Key) -> float:
        return sample_width(measure) + measure(key.text)

    def room_for(key: Key) -> float:
        """The descent's key grows from "Start", and a new row in mid-run would jolt the axes."""
        if key.marks == ("descent",):
            return max(length(key), length(key._replace(text=_ROOM_FOR_AN_EPOCH)))
        return length(key)

    def flowed(keys: Sequence[Key]) -> list[list[Entry]]:
        rows: list[list[Entry]] = []
        left = width
        for key in keys:
            if left + room_for(key) > width:
                rows.append([])
                left = 0.0
            rows[-1].append(Entry(key, left))
            left += length(key) + measure("00")
        return rows

    detailed = [key._replace(text=key.in_full, detail="") for key in keys]
    has_room = all(length(key) <= width for key in detailed)
    if has_room and len(rows := flowed(detailed)) <= min(most_rows, _MOST_ROWS_WITH_DETAILS):
        return rows
    kept = [key._replace(detail="") for key in keys if length(key) <= width]
    while kept:
        left_out = len(keys) - len(kept)
        rest = [Key((), tr("{count} more", count=left_out))] if left_out else []
        if len(rows := flowed(kept + rest)) <= most_rows:
            return rows
        kept.pop()
    return []
