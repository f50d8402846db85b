"""Writing formulas: names and values as the language spells them, and completions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.i18n import tr
from core.table.formulas.evaluation import exact_name
from core.table.formulas.operations import FUNCTIONS
from core.table.formulas.syntax import (
    BARE_NAME,
    KEYWORDS,
    FormulaError,
    Name,
    Number,
    names_in,
    nodes_in,
    parse,
)
from core.table.names import loosely

_FINISHED_PARTS = r'"[^"]*"|[“”＂][^“”＂]*[“”＂]|\[(?:[^\]]|\]\])*\]|[［【][^］】]*[］】]'


def reference(name: str) -> str:
    """A column's name, in brackets if it needs them."""
    if re.fullmatch(BARE_NAME, name) and name.casefold() not in KEYWORDS:
        return name
    return "[" + name.replace("]", "]]") + "]"


def text_constant(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def columns_used(formula: str) -> list[str]:
    return list(dict.fromkeys(node.name for node in names_in(parse(formula))))


def renamed(formula: str, old: str, new: str) -> str:
    return _with_names(formula, lambda node: new if node.name == old else node.name)


def with_exact_names(formula: str, names: Sequence[str]) -> str:
    """A formula is kept so, lest a column that is added later match one of its names better."""
    return _with_names(formula, lambda node: exact_name(node, names))


def check_years_are_bracketed(formula: str, names: Sequence[str]) -> None:
    """With years across the top, 2024 / 2023 is meant as two columns and would give 1.0005."""
    for node in nodes_in(parse(formula)):
        text = formula[node.start : node.end]
        if isinstance(node, Number) and re.fullmatch(r"\d{4,}", text) and text in names:
            reason = tr("Write [{text}] for the column, or {text}.0 for the number.", text=text)
            raise FormulaError(reason, node)


def _with_names(formula: str, name_for: Callable[[Name], str]) -> str:
    pieces, done = [], 0
    for node in names_in(parse(formula)):
        spelled = reference(name_for(node))
        # Without its brackets, the name in `not[x]and` would run into the words beside it.
        before = " " if re.match(r"\w", formula[node.start - 1 : node.start]) else ""
        after = " " if re.match(r"\w", formula[node.end : node.end + 1]) else ""
        pieces += [formula[done : node.start], before, spelled, after]
        done = node.end
    return "".join(pieces) + formula[done:]


@dataclass(frozen=True)
class Completions:
    start: int  # where the word that they replace begins
    words: list[str]


def completions(typed: str, names: Sequence[str]) -> Completions:
    """The columns and functions that the last word of `typed` could be the beginning of."""
    open_part = re.sub(_FINISHED_PARTS, lambda found: " " * len(found[0]), typed)
    for start in (found.start() for found in re.finditer(rf"(?<!\w){BARE_NAME} ", open_part)):
        is_in_brackets = re.search(r'["“＂\[［【]', open_part[:start])
        begun = loosely(typed[start:])
        spaced = [name for name in names if loosely(name).startswith(begun) and " " in begun]
        if spaced and not is_in_brackets:  # A name with spaces, begun without its bracket.
            return Completions(start, [reference(name) for name in spaced])
    word = re.search(rf'["“＂\[［【].*|(?<!\w){BARE_NAME}$', open_part)
    if word is None or word[0][0] in '"“＂' or word[0].casefold() in KEYWORDS:
        return Completions(len(typed), [])
    is_bracketed = word[0][0] in "[［【"
    begun = loosely(word[0][1:] if is_bracketed else word[0])
    words = [reference(name) for name in names if loosely(name).startswith(begun)]
    if not is_bracketed:
        words += [f"{name}(" for name in FUNCTIONS if name.startswith(begun)]
    words += [reference(name) for name in names if loosely(name).find(f" {begun}") > 0]
    return Completions(word.start(), list(dict.fromkeys(words)))
