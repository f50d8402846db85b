"""From a formula's text to its tree. Every node knows its place, so that errors can point at it."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from core.errors import UserError
from core.formatting import quoted
from core.i18n import tr

MAX_LENGTH = 4_000
MAX_DEPTH = 150

BARE_NAME = r"[^\W\d]\w*"
KEYWORDS = ("and", "or", "not")

# Each sign has the forms that a Chinese input method or a word processor puts in its place.
_GRAMMAR = rf"""
?start: either | EQUAL either -> after_equals
?either: both | either OR both -> infix
?both: negation | both AND negation -> infix
?negation: comparison | NOT negation -> prefix
?comparison: sum | sum (EQUAL | COMPARE) sum -> infix
?sum: product | sum (PLUS | MINUS) product -> infix
?product: signed | product TIMES signed -> infix
?signed: power | (PLUS | MINUS) signed -> prefix
?power: atom | atom POWER signed -> infix
?atom: NUMBER -> number
    | TEXT -> text
    | (NAME | BRACKETED) -> name
    | NAME OPEN (either (_COMMA either)*)? CLOSE -> call
    | OPEN either CLOSE -> group

OR: "or"i
AND: "and"i
NOT: "not"i
EQUAL: /[=＝][=＝]?/
COMPARE: /[<＜][>＞=＝]?|[>＞][=＝]?|[!！][=＝]|[≤≥≠]/
PLUS: /[+＋]/
MINUS: /[-－−]/
TIMES: /[*＊×\/／÷]/
POWER: /[\^＾]/
OPEN: /[(（]/
CLOSE: /[)）]/
_COMMA: /[,，]/
NUMBER: /(\d+([.．。]\d*)?|[.．]\d+)([eE][-+]?\d+)?/
TEXT: /"([^"]|"")*"|[“”＂][^“”＂]*[“”＂]/
BRACKETED: /\[([^\]]|\]\])*\]|[［【][^］】]*[］】]/
NAME: /{BARE_NAME}/
%ignore /\s+/
"""
_PLAIN_SIGNS = {
    "−": "-",
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "<>",
    "!=": "<>",
    "==": "=",
}


@dataclass(frozen=True)
class Place:
    """A stretch of the formula's characters."""

    start: int
    end: int


@dataclass(frozen=True)
class Number(Place):
    value: float


@dataclass(frozen=True)
class Text(Place):
    value: str


@dataclass(frozen=True)
class Name(Place):
    name: str


@dataclass(frozen=True)
class Call(Place):
    """A function, an operator, or a pair of parentheses, which is called "()"."""

    name: str
    arguments: tuple["Node", ...]
    depth: int


Node = Number | Text | Name | Call


class FormulaError(UserError):
    def __init__(self, reason: str, place: Place) -> None:
        super().__init__(
            tr("In the formula, at character {at}: {reason}", at=place.start + 1, reason=reason)
        )
        self.reason, self.place = reason, place


@lru_cache(maxsize=256)
def parse(formula: str) -> Node:
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(formula) > MAX_LENGTH:
        reason = tr("A formula can have 4,000 characters at most.")
        raise FormulaError(reason, Place(MAX_LENGTH, len(formula)))
    try:
        tree: Node = _parser().parse(formula)
    except UnexpectedCharacters as error:
        raise _strange_character(formula, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        raise _misplaced(formula, error.token, error.accepts) from None
    return tree


def nodes_in(node: Node) -> Iterator[Node]:
    """From left to right."""
    yield node
    if isinstance(node, Call):
        for argument in node.arguments:
            yield from nodes_in(argument)


def names_in(node: Node) -> list[Name]:
    """The columns that a formula mentions."""
    return [one for one in nodes_in(node) if isinstance(one, Name)]


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())


class _Builder:
    """Lark calls the method that a rule names, with the tokens and nodes that the rule matched."""

    def after_equals(self, parts: list[Any]) -> Any:
        return parts[1]

    def number(self, parts: list[Any]) -> Number:
        (token,) = parts
        value = float(_plain(token).replace("。", "."))
        if re.fullmatch(r"0\d\d", _plain(token)):  # min(pay, 50,000) would be 0 in every row.
            raise _thousands_mark(_place_of(token))
        if math.isinf(value):
            raise FormulaError(tr("This number is too large."), _place_of(token))
        return Number(token.start_pos, token.end_pos, value)

    def text(self, parts: list[Any]) -> Text:
        (token,) = parts
        return Text(token.start_pos, token.end_pos, _inside(token))

    def name(self, parts: list[Any]) -> Name:
        (token,) = parts
        name = _inside(token) if token.type == "BRACKETED" else str(token)
        return Name(token.start_pos, token.end_pos, name)

    def infix(self, parts: list[Any]) -> Call:
        left, sign, right = parts
        return _call(sign, [left, right], left.start, right.end)

    def prefix(self, parts: list[Any]) -> Call:
        sign, operand = parts
        return _call(sign, [operand], sign.start_pos, operand.end)

    def call(self, parts: list[Any]) -> Call:
        name, _opening, *arguments, closing = parts
        if _plain(name) in ("min", "max"):  # They take any count, so 12,500 would pass as two.
            for first, second in pairwise(arguments):
                are_numbers = isinstance(first, Number) and isinstance(second, Number)
                if are_numbers and (second.start, second.end) == (first.end + 1, first.end + 4):
                    raise _thousands_mark(Place(second.start, second.end))
        return _call(name, arguments, name.start_pos, closing.end_pos)

    def group(self, parts: list[Any]) -> Call:
        opening, inner, closing = parts
        return _call("()", [inner], opening.start_pos, closing.end_pos)


def _thousands_mark(place: Place) -> FormulaError:
    reason = tr("Write a number with no thousands mark and no leading 0, as in 50000.")
    return FormulaError(reason, place)


def _call(name: str, arguments: list[Node], start: int, end: int) -> Call:
    depth = 1 + max((one.depth for one in arguments if isinstance(one, Call)), default=0)
    if depth > MAX_DEPTH:
        reason = tr("A formula can be 150 operations deep at most. Split it into columns.")
        raise FormulaError(reason, Place(start, end))
    plain = _plain(name)
    return Call(start, end, _PLAIN_SIGNS.get(plain, plain), tuple(arguments), depth)


def _plain(token: str) -> str:
    return unicodedata.normalize("NFKC", token).lower()


def _inside(token: str) -> str:
    """What stands between quotes or brackets, where a doubled closing mark stands for one."""
    closing = token[-1]
    return token[1:-1].replace(2 * closing, closing)


def _place_of(token: Any) -> Place:
    return Place(token.start_pos, token.end_pos)


def _strange_character(formula: str, at: int) -> FormulaError:
    character = formula[at]
    if character in '"“”＂[［【':
        reason = tr("This {sign} is never closed.", sign=character)
    elif character in "'‘’":
        reason = tr('Text goes in double quotes, as in "Beijing".')
    else:
        reason = tr(
            "{sign} has no meaning here. A column whose name has signs in it goes in [brackets].",
            sign=quoted(character),
        )
    return FormulaError(reason, Place(at, at + 1))


def _misplaced(formula: str, token: Any, accepted: set[str]) -> FormulaError:
    wants_value = "NUMBER" in accepted
    if token.type == "$END":
        reason = tr("A value is missing.") if wants_value else tr("A closing ) is missing.")
        return FormulaError(reason, Place(len(formula), len(formula)))
    if wants_value and token.type in ("AND", "OR"):  # as a spreadsheet has them
        reason = tr("Write {word} between two tests: x > 1 {word} y > 2.", word=token.lower())
    elif wants_value:
        reason = tr("A value is missing before {sign}.", sign=quoted(token))
    elif token.type in ("EQUAL", "COMPARE"):
        reason = tr("Compare two things at a time, as in 1 < x and x < 5.")
    elif token.type in ("NAME", "NUMBER", "BRACKETED", "TEXT", "OPEN"):
        reason = tr(
            "An operator is missing before {word}. A column whose name has spaces in it goes in "
            "[brackets].",
            word=quoted(token),
        )
    else:
        reason = tr("{sign} does not belong here.", sign=quoted(token))
    return FormulaError(reason, _place_of(token))
