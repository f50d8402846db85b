"""Reading numbers as people write them. Files, pastes and typing all come through here."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.arrays import Floats, Mask
from core.table import arrow, cell_bytes
from core.table.arrow import Cells, Stored, pa, pc

Mark = Literal[".", ","]

UNCOMPUTED = "#UNCOMPUTED!"  # stands for a formula that no spreadsheet has worked out

_NO_VALUE = (
    r"|[-–—−.…?？*/]+|n/a|n\.a\.?|na|nan|nat|<na>|null|\\n|missing|缺失|#[a-z0-9/_ ]+[!?]|#n/a|#+"
)
_NO_NUMBER = (  # These can be a category's name.
    r"|none|nil|n\.d\.?|err:\d+|无|暂无|未知|空|(薪资)?面议|保密|:( ?[a-z]{1,3})?|!|\[[a-z]\]"
)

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
_EVERYDAY_SIGNS = "$€£¥% "
_THOUSANDS = {".": ", '", ",": ". '"}


def _grammar(decimal: str) -> str:
    group, point = f"[{_THOUSANDS[decimal]}]", f"[{decimal}]"
    whole = rf"\d+|[1-9]\d{{0,2}}({group}\d{{3}})+|[1-9]\d?({group}\d\d)+{group}\d{{3}}"
    return rf"-?(({whole})({point}\d*)?|{point}\d+)([eE][-+]?\d+)?"


def _fit(cells: Cells, decimal: str) -> Mask:
    return arrow.matches(cells, f"^{_grammar(decimal)}$")


def missing(cells: Cells, *, in_text: bool = False) -> Mask:
    """Which cells are empty, or hold a mark for no value such as NA or #DIV/0!."""
    return arrow.matches(cells, f"(?i)^({_NO_VALUE}{'' if in_text else _NO_NUMBER})$")


def have_digits(cells: Cells) -> Mask:
    return arrow.matches(cells, "[0-9０-９]")


def could_be_figures(cells: Cells) -> Mask:
    """A quick look, which spares words and dates a score of patterns."""
    return have_digits(cells) & ~arrow.matches(cells, r"\d[-/]\d\d?[-/]\d")


def plain_width(cells: Cells) -> Cells:
    # NFKC makes full-width digits plain, but would also turn 10² and 12① into 102 and 121.
    return pc.utf8_normalize(arrow.rewritten(cells, (r"\p{No}", "?")), "NFKC")


def _tidied(cells: Cells) -> Cells:
    return arrow.rewritten(plain_width(cells), *_TIDYING)


def _floats(cells: Cells) -> Floats:
    values = arrow.to_numpy(cells.cast(pa.float64()))
    return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values


def are_plain(cells: Cells) -> bool:
    """Whether every filled cell is a bare number with a decimal point. Quicker than a pattern."""
    try:
        _floats(arrow.sample(cells := arrow.take(cells, cell_bytes.filled(cells))))
        return bool(np.isfinite(_floats(cells)).all())
    except pa.ArrowInvalid:
        return False


def parse_numbers(cells: Cells, decimal: str) -> Floats:
    """Each cell's number, or NaN. `decimal` settles the cells that read two ways, like 1,234."""
    decimal = decimal or "."
    if decimal == ".":
        with suppress(pa.ArrowInvalid):  # A clean column needs no pattern matching.
            _floats(cells[:20])  # Arrow is slow to fail on many cells.
            return _floats(cells)

    is_everyday = arrow.matches(cells, f"^[$€£¥]?{_grammar(decimal)}( ?[%€])?$")
    if is_everyday.all():
        return _bare(pc.utf8_trim(cells, _EVERYDAY_SIGNS), decimal)
    values = np.full(len(cells), np.nan)
    values[is_everyday] = _bare(
        pc.utf8_trim(arrow.take(cells, is_everyday), _EVERYDAY_SIGNS), decimal
    )
    texts, index = arrow.distinct(arrow.take(cells, ~is_everyday))
    if (rows := np.flatnonzero(could_be_figures(texts))).size:
        found = np.full(len(texts), np.nan)
        found[rows] = _parse_decorated(_tidied(arrow.take(texts, rows)), decimal)
        values[~is_everyday] = found[index]
    return values


def _bare(cells: Cells, decimal: str) -> Floats:
    """The numbers of cells that fit the grammar."""
    for mark, replacement in (*((mark, "") for mark in _THOUSANDS[decimal]), (",", ".")):
        if cell_bytes.has_byte(cells, mark.encode()):
            cells = pc.replace_substring(cells, mark, replacement)
    return _floats(cells)


def _parse_decorated(tidy: Cells, decimal: str) -> Floats:
    values = np.full(len(tidy), np.nan)
    for mark in (decimal, "," if decimal == "." else "."):
        unread = np.flatnonzero(np.isnan(values))
        rows = unread[_fit(arrow.take(tidy, unread), mark)]
        values[rows] = _bare(arrow.take(tidy, rows), mark)
    return values


@dataclass(frozen=True)
class Votes:
    """How many cells need a decimal point, need a decimal comma, or read both ways."""

    points: int = 0
    commas: int = 0
    two_ways: int = 0
    example: str = ""  # of a cell that reads both ways

    @property
    def proven(self) -> Mark | None:
        if self.points == self.commas:
            return None
        return "." if self.points > self.commas else ","

    @property
    def two_way_mark(self) -> Mark | None:
        if not self.example:
            return None
        return "," if "," in self.example or "，" in self.example else "."

    def count(self, mark: Mark) -> int:
        return self.points if mark == "." else self.commas


def decimal_votes(cells: Stored) -> Votes:
    """From a sample, or from the whole column if the sample proves nothing."""
    votes = _votes(some := arrow.sample(cells))
    return votes if votes.proven or len(some) == len(cells) else _votes(cells)


def may_have_commas(cells: Stored) -> bool:
    return cell_bytes.has_byte(cells, b",\xef")  # the first byte of the full-width marks


def readings(cells: Stored) -> tuple[Mask, Mask]:
    """Which cells have a mark, and read with a decimal point; and which with a decimal comma."""
    point, comma = np.zeros((2, len(cells)), bool)
    rows = np.flatnonzero(arrow.matches(cells, "[.,．，][0-9０-９]"))
    figures = pc.utf8_trim(arrow.take(cells, rows), _EVERYDAY_SIGNS)
    if not cell_bytes.holds_only(figures, b"0123456789.,-"):
        first_with_mark = r"(?s)^.*?([\d' ]*[.,]\d(?:[\d.,']*\d)?).*$"
        figures = arrow.rewritten(plain_width(figures), (first_with_mark, r"\1"), ("^ +", ""))
    point[rows], comma[rows] = _fit(figures, "."), _fit(figures, ",")
    return point, comma


def _votes(cells: Stored) -> Votes:
    point, comma = readings(cells)
    both = point & comma
    example = cells[int(both.argmax())].as_py() if both.any() else ""
    return Votes(int((point & ~comma).sum()), int((comma & ~point).sum()), int(both.sum()), example)


def with_decimal_point(cells: Cells, decimal: str) -> Cells:
    """Cells that are numbers, without thousands marks and with a point, but with their units."""
    if decimal != "," and (
        are_plain(cells) or not arrow.matches(cells, "[,，]|[.．].*[.．]").any()
    ):
        return cells
    point, comma = readings(cells)
    has_decimal_comma = comma & (~point | (decimal == ","))
    return pc.if_else(
        arrow.to_arrow(has_decimal_comma),
        arrow.rewritten(cells, ("[.．]", ""), ("[,，]", ".")),
        arrow.rewritten(cells, ("[,，]", "")),
    )
