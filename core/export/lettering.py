r"""A figure's text: Greek letters and subscripts in typed labels, and how wide a text is.

Only what the user types as a label is read for `\alpha`, `x_1` and `R^{2}`. In the result, each
lowered or raised character follows a control character, which no name from the table can hold.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from core.export import fonts

_LOWERED, _RAISED = "\x01", "\x02"
_SMALLER = 0.72
_RISES = {_LOWERED: -0.18, _RAISED: 0.38}  # in text sizes
_MEASURING_SIZE = 100


def _greek_letters() -> dict[str, str]:
    letters = {}
    for letter in "αβγδεζηθικλμνξοπρστυφχψω":
        name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
        letters[name], letters[name.title()] = letter, letter.upper()
    return letters


_GREEK = _greek_letters()
_MARKUP = re.compile(
    rf"\\(?P<literal>[\\_^])|\\(?P<greek>{'|'.join(_GREEK)})"
    r"|(?P<shift>[_^])(?:\{(?P<braced>[^{}]+)\}|(?P<digits>\d+)(?![A-Za-z\d]))"
)


def typeset(typed: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        if not found["shift"]:
            return found["literal"] or _GREEK[found["greek"]]
        shift = _LOWERED if found["shift"] == "_" else _RAISED
        inner = plain(typeset(found["braced"] or found["digits"]))
        return "".join(shift + character for character in inner)

    return _MARKUP.sub(meaning, fonts.printable(typed))


def escaped(text: str) -> str:
    """What to type so that `text` comes out as it is."""
    return _MARKUP.sub(lambda found: re.sub(r"([\\_^])", r"\\\1", found[0]), text)


def plain(text: str) -> str:
    return text.replace(_LOWERED, "").replace(_RAISED, "")


class Piece(NamedTuple):
    """A stretch of text on one baseline."""

    text: str
    scale: float
    rise: float  # in text sizes


def pieces(text: str) -> list[Piece]:
    stretches = re.findall(f"(?:{_LOWERED}.)+|(?:{_RAISED}.)+|[^{_LOWERED}{_RAISED}]+", text)
    return [
        Piece(plain(one), _SMALLER, _RISES[one[0]]) if one[0] in _RISES else Piece(one, 1.0, 0.0)
        for one in stretches
    ]


@dataclass(frozen=True)
class Lettering:
    typeface: str
    size: float  # in pixels

    def scaled(self, factor: float) -> "Lettering":
        return Lettering(self.typeface, self.size * factor)

    def width(self, text: str) -> float:
        widths = (one.scale * _width(one.text, self.typeface) for one in pieces(text))
        return self.size * sum(widths)

    def lines(self, text: str, length: float, most: int = 2) -> list[str]:
        """`text` wrapped to `length` pixels. What `most` lines cannot hold becomes an ellipsis."""
        if self.width(text) <= length:
            return [text] if text else []
        if most == 1:
            return [self._beginning(text, length - self.width("…")).rstrip() + "…"]
        first = self._beginning(text, length)
        if first.rfind(" ") > len(first) / 2:
            first = first.rpartition(" ")[0]
        return [first, *self.lines(text[len(first) :].lstrip(), length, most - 1)]

    def _beginning(self, text: str, length: float) -> str:
        """As much of `text` as fits."""
        used = 0.0
        for letter in re.finditer(f"[{_LOWERED}{_RAISED}]?.", text):
            used += self.width(letter[0])
            if used > length:
                return text[: letter.start()]
        return text


@lru_cache(maxsize=4096)
def _width(text: str, typeface: str) -> float:
    """In text sizes. The bars make the spaces at either end count."""
    return _inked_width(f"|{text}|", typeface) - _inked_width("||", typeface)


def _inked_width(text: str, typeface: str) -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(family=fonts.families([text], typeface), size=_MEASURING_SIZE)
    return text_to_path.get_text_width_height_descent(text, font, False)[0] / _MEASURING_SIZE
