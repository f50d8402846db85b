"""Reading numbers as people write them. Files, pastes and typing all come through here."""

import re
from contextlib import suppress

import numpy as np

from core.arrays import Floats, Mask
from core.table import arrow
from core.table.arrow import Cells, pa, pc

_NO_VALUE = (
    r"|[-–—−.…?？*/]+|n/a|n\.a\.?|na|nan|nat|<na>|null|\\n|missing|缺失|#[a-z0-9/_ ]+[!?]|#n/a|#+"
)
_NO_NUMBER = r"|none|nil|n\.d\.?|err:\d+|无|暂无|未知|空"  # These can be a category's name.

_PLAIN = r"^-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_CURRENCY = (
    r"(?:[A-Z]{1,2}\$|\p{Sc}|USD|EUR|GBP|CNY|RMB|JPY|CHF|HKD|CAD|AUD|INR"
    r"|美元|元|円|kr\.?|zł|Kč|Fr\.)"
)
_TIDYING = (
    (r"[−–—‐‑‒]", "-"),
    (r"’", "'"),
    (r"^'|^=\"(.*)\"$", r"\1"),  # how spreadsheets mark a number as text
    (rf"^([-+( ]*)(?:{_CURRENCY}|%) *", r"\1"),
    (rf" *(?:{_CURRENCY}|%|[年月])([-) ]*)$", r"\1"),
    (r"(\d)[.,]--?$", r"\1"),  # a price of 12,-
    (r"^\( *([^-]*?) *\)$|^([\d.,' ]*\d) ?-$", r"-\1\2"),
    (r"^\+ *|^(-) +", r"\1"),
    (r" ?万亿$", "e12"),
    (r" ?千$", "e3"),
    (r" ?万$", "e4"),
    (r" ?亿$", "e8"),
)
_THOUSANDS = {".": "[, ']", ",": "[. ']"}


def _grammar(decimal: str) -> str:
    group, point = _THOUSANDS[decimal], f"[{decimal}]"
    whole = rf"\d+|[1-9]\d{{0,2}}({group}\d{{3}})+|[1-9]\d?({group}\d\d)+{group}\d{{3}}"
    return rf"^-?(({whole})({point}\d*)?|{point}\d+)([eE][-+]?\d+)?$"


def missing(cells: Cells, *, in_text: bool = False) -> Mask:
    """Which cells are empty, or hold a mark for no value such as NA or #DIV/0!."""
    return arrow.matches(cells, f"(?i)^({_NO_VALUE}{'' if in_text else _NO_NUMBER})$")


def _tidied(cells: Cells) -> Cells:
    # NFKC makes full-width digits plain, but would also turn 10² and 12① into 102 and 121.
    plain_width = pc.utf8_normalize(arrow.rewritten(cells, (r"\p{No}", "?")), "NFKC")
    return arrow.rewritten(plain_width, *_TIDYING)


def _floats(cells: Cells) -> Floats:
    values = arrow.to_numpy(cells.cast(pa.float64()))
    return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values


def are_plain(cells: Cells) -> bool:
    """Whether every filled cell is a bare number with a decimal point. Quicker than a pattern."""
    try:
        _floats(arrow.sample(cells := arrow.take(cells, arrow.filled(cells))))
        return bool(np.isfinite(_floats(cells)).all())
    except pa.ArrowInvalid:
        return False


def parse_numbers(cells: Cells, decimal: str) -> Floats:
    """Each cell's number, or NaN. `decimal` settles the cells that read two ways, like 1,234."""
    decimal = decimal or "."
    plain = cells
    if decimal == ",":
        plain = pc.replace_substring(pc.replace_substring(cells, ".", "_"), ",", ".")
    with suppress(pa.ArrowInvalid):  # A clean column needs no pattern matching.
        _floats(arrow.sample(plain))
        return _floats(plain)

    values = np.full(len(cells), np.nan)
    is_plain = arrow.matches(plain, _PLAIN)
    values[is_plain] = _floats(arrow.take(plain, is_plain))
    texts, index = arrow.distinct(arrow.take(cells, ~is_plain))
    if re.search(r"\d", str(arrow.contents(texts), "utf-8")):
        values[~is_plain] = _parse_decorated(_tidied(texts), decimal)[index]
    return values


def _parse_decorated(tidy: Cells, decimal: str) -> Floats:
    values = np.full(len(tidy), np.nan)
    for mark in (decimal, "," if decimal == "." else "."):
        unread = np.flatnonzero(np.isnan(values))
        rows = unread[arrow.matches(arrow.take(tidy, unread), _grammar(mark))]
        bare = arrow.rewritten(arrow.take(tidy, rows), (_THOUSANDS[mark], ""), (",", "."))
        values[rows] = _floats(bare)
    return values


def decimal_votes(cells: Cells) -> dict[str, int]:
    """How many cells need a decimal point, need a decimal comma, or read both ways (key "?")."""
    votes = _votes(arrow.sample(cells))
    return votes if votes["."] or votes[","] or len(cells) <= 500 else _votes(cells)


def may_have_commas(cells: Cells) -> bool:
    return arrow.has_byte(cells, b",\xef")  # the first byte of the full-width marks


def _readings(cells: Cells) -> tuple[Cells, Mask, Mask]:
    """The cells with a mark in them, and which read with a decimal point and with a comma."""
    marked = tidy = arrow.take(cells, arrow.matches(cells, "[.,．，]"))
    has_mark = np.ones(len(marked), bool)
    if arrow.matches(marked, r"[^-\d.,]").any():
        tidy = _tidied(marked)
        has_mark = arrow.matches(tidy, "[.,]")
    point, comma = (has_mark & arrow.matches(tidy, _grammar(mark)) for mark in ".,")
    return marked, point, comma


def _votes(cells: Cells) -> dict[str, int]:
    _, point, comma = _readings(cells)
    counts = {".": point & ~comma, ",": comma & ~point, "?": point & comma}
    return {mark: int(mask.sum()) for mark, mask in counts.items()}


def reading_two_ways(cells: Cells) -> Cells:
    """Some of the cells like 1,234 or 1.234, if there are any."""
    for some in (arrow.sample(cells), cells):
        marked, point, comma = _readings(some)
        if (point & comma).any():
            break
    return arrow.take(marked, point & comma)


def with_decimal_point(cells: Cells, decimal: str) -> Cells:
    """Cells that are numbers, without thousands marks and with a point, but with their units."""
    if decimal != "," and (
        are_plain(cells) or not arrow.matches(cells, "[,，]|[.．].*[.．]").any()
    ):
        return cells
    fits_column = arrow.matches(_tidied(cells), _grammar(decimal or "."))
    has_decimal_comma = fits_column if decimal == "," else ~fits_column
    return pc.if_else(
        arrow.to_arrow(has_decimal_comma),
        arrow.rewritten(cells, ("[.．]", ""), ("[,，]", ".")),
        arrow.rewritten(cells, ("[,，]", "")),
    )
