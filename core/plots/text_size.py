"""How long a text will be, near enough, without asking a font."""

import unicodedata

from core import formatting


def text_width(text: str, size: float) -> float:
    return size * sum(1.0 if unicodedata.east_asian_width(c) in "WF" else 0.6 for c in text)


def fitted(text: str, length: float, size: float) -> str:
    """`text`, cut short if it would run past `length` pixels."""
    share = length / (0.92 * text_width(text, size) or 1)
    return text if share >= 1 else formatting.cut(text, max(1, int(len(text) * share) - 1))


def abridged(name: str, length: float, size: float) -> str:
    """A group's name cut in the middle, since long names often differ only in their last word."""
    name = " ".join(name.split())
    head, _, tail = name.rpartition(" ")
    if not head and len(name) > 6 and not name[-3:].isascii():  # Chinese has no spaces.
        head, tail = name[:-2], name[-2:]
    room = length - text_width(tail, size)
    if fitted(name, length, size) == name or not head or room < 2.5 * size:
        return fitted(name, length, size)
    return fitted(head, room, size).removesuffix("…") + "…" + tail
