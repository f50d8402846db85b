"""Numbers with words round them: pay as job boards write it, and figures with a bureau's flags."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Mask
from core.table import arrow, cell_bytes, numbers
from core.table.arrow import Cells, Stored, pc

# The first that matches names a cell, so 美元 comes before 元 and HK$ before $.
CURRENCIES = {
    "HKD": r"HK\$|HKD|港[元币幣]",
    "TWD": r"NT\$|TWD|新?台[币幣]",
    "CAD": r"CA?\$|CAD|加元",
    "AUD": r"AU?\$|AUD|澳元",
    "SGD": r"\bSG?\$|SGD",
    "BRL": r"R\$|BRL",
    "USD": r"US\$|[$＄]|USD|美[元金]",
    "EUR": r"€|EUR|[Ee]uros?|欧元",
    "GBP": r"[£￡]|GBP|英镑",
    "JPY": r"円|JPY|日元",
    "INR": r"₹|INR|Rs\.?",
    "KRW": r"[₩￦]|KRW|韩元",
    "RUB": r"₽|RUB|руб\.?",
    "CHF": r"CHF|Fr\.",
    "PLN": r"zł|PLN",
    "CNY": r"[¥￥元块]|CNY|RMB|rmb|人民币|yuan",
}
_IMPLIED = {"CNY": "[万千]"}  # where the cell names no other
_PER = r"(?:[/／] ?|\b(?:per|an?|pro|par) )"
PERIODS = {
    "hour": rf"(?i:{_PER}(?:hour|hr|h|stunde|std|heure)\b|hourly)|[/／每]小?[时時]|时薪",
    "day": rf"(?i:{_PER}(?:day|d|tag|jour)\b|daily)|[/／每][天日]|日薪",
    "week": rf"(?i:{_PER}(?:week|wk|woche|semaine)\b|weekly|\bpw\b)|[/／每][周週]|周薪",
    "month": rf"(?i:{_PER}(?:month|mth|mo|monat|mois)\b|monthly|\bpcm\b)|[/／每]月|月薪",
    "year": rf"(?i:{_PER}(?:year|yr|annum|jahr|an)\b|yearly|annually|\bp\.?a\b\.?)|[/／每]年|年薪",
    "piece": r"[/／每](?:次|单|件|课时|节)",
}

# Eurostat's and others' letters for a break in the series, an estimate, a provisional figure…
_LETTERS = r"(?:[bcdefinprsuvz]{1,3}|[aA-FPR])"
_FLAG = rf" +{_LETTERS}| ?[(\[](?:{_LETTERS}|(?:note )?\d\d?)[)\]]| ?[*†‡#]+"
_ATTACHED_FLAG = "[eprEPR]"  # 1080p is as likely a name
FLAGGED = rf"^[-\d.,%]*[\d%](?:{_FLAG})$"
_ANY_CURRENCY = "|".join(CURRENCIES.values())
_UNWORDING = (
    (r"(\d)。(\d)", r"\1.\2"),
    (r" ?[·•・*×xX, ] ?\d\d薪$", ""),  # 15-25K·13薪 is still pay by the month
    (r" ?\((?i:glassdoor|employer) est\.\)$", ""),
    (rf"([\d%])(?:{_FLAG}|{_ATTACHED_FLAG})$", r"\1"),
    (r"^(?:[(\[][bepr][)\]] ?|[bepr] |\*+ ?)(\d)", r"\1"),
    (f"(?:{'|'.join(PERIODS.values())}):?", ""),
    (r"([$€£][\d.,]+) ?m\b", r"\1M"),  # Without a currency, m is metres.
    (_ANY_CURRENCY, ""),
    (r"(\d) ?[kK]", r"\1千"),
    (r"(\d) ?[wW萬]", r"\1万"),
    (r"(\d) ?(?:M|[Mm]illions?|Mio\.?)", r"\1e6"),
    (r"^ +| +$", ""),
    (r"(\d)万(\d{4})\b", r"\1\2"),
    (r"(\d)([万千])(\d{1,3})[千百]?", r"\1.\3\2"),  # 1万5 is 1.5万
)
_SIZE = "(?:[千万亿]|e6)?"
RANGE_SIGN = "(?:[-−–—‐~〜～－至到]+|to|bis|à)"
_RANGE = (
    rf"^(?P<low>\d[\d.,' ]*?) ?(?P<low_size>{_SIZE}) *{RANGE_SIGN} *"
    rf"(?P<high>\d[\d.,' ]*?) ?(?P<high_size>{_SIZE})$"
)
_FIGURES = "0123456789.,-+"
_UNWORDED = (_FIGURES + "% $€£¥").encode()


def parse_amounts(cells: Cells, decimal: str) -> tuple[Floats, Floats]:
    """The low and the high end of each cell: equal unless it is a range, and NaN if unread."""
    texts, index = arrow.distinct(cells)
    low, high = np.full((2, len(texts)), np.nan)
    if (rows := np.flatnonzero(numbers.could_be_figures(texts))).size:
        bare = arrow.rewritten(numbers.plain_width(arrow.take(texts, rows)), *_UNWORDING)
        low[rows] = high[rows] = numbers.parse_numbers(bare, decimal)
        if (is_range := arrow.matches(bare, _RANGE)).any():
            low[rows[is_range]], high[rows[is_range]] = _ends(arrow.take(bare, is_range), decimal)
    return low[index], high[index]


def _ends(ranges: Cells, decimal: str) -> tuple[Floats, Floats]:
    def read(figure: Cells, size: Cells) -> Floats:
        joined = pc.binary_join_element_wise(figure, size, arrow.strings([""])[0])
        return numbers.parse_numbers(joined, decimal)

    low_figure, low_size, high_figure, high_size = pc.extract_regex(ranges, _RANGE).flatten()
    low, high = read(low_figure, low_size), read(high_figure, high_size)
    # The K of 15-25K serves both ends, but the 万 of 8000-1.2万 only one.
    shared = read(low_figure, high_size)
    low = np.where(~cell_bytes.filled(low_size) & (shared <= high), shared, low)
    return np.where(low <= high, low, np.nan), np.where(low <= high, high, np.nan)


def prove_numbers(cells: Cells) -> Mask:
    """Which cells could hardly be the names of groups, as 25-34, 1080p and 3 B could."""
    low, high = parse_amounts(cells, ".")
    is_money = arrow.matches(cells, f"{_ANY_CURRENCY}|{'|'.join(PERIODS.values())}|[kKwW千万]")
    are_years = (low >= 1800) & (high <= 2100)
    is_like_pay = (low >= 1000) & (high / 5 <= low) & ~are_years
    is_a_band = (high > low) & ~is_like_pay & ~is_money
    return np.isfinite(low) & ~is_a_band & ~arrow.matches(cells, r"^\d+[eprEPRMW]$|^1?\d [a-fA-F]$")


def currencies(cells: Stored) -> tuple[list[str], NDArray[np.intp]]:
    """The currencies, after "" for none, and each cell's index into them."""
    has_dollars = cell_bytes.has_byte(cells, b"$")  # the one sign that is no letter
    rows = np.ones(len(cells), bool) if has_dollars else cell_bytes.lettered(cells)
    return _labelled(cells, rows, [*CURRENCIES.items(), *_IMPLIED.items()])


def periods(cells: Stored) -> tuple[list[str], NDArray[np.intp]]:
    """The periods of pay, after "" for none, and each cell's index into them."""
    return _labelled(cells, worded(cells), [*PERIODS.items(), ("month", r"\d薪")])


def worded(cells: Stored) -> Mask:
    """Which cells may hold more than figures, signs and one of the commonest currencies."""
    if not cell_bytes.has_letters(cells) or cell_bytes.holds_only(cells, _UNWORDED):
        return np.zeros(len(cells), bool)
    return cell_bytes.lettered(cells)


def _labelled(
    cells: Stored, rows: Mask, patterns: list[tuple[str, str]]
) -> tuple[list[str], NDArray[np.intp]]:
    """Only `rows` can have a label."""
    names, labels = ["", *dict(patterns)], np.zeros(len(cells), np.intp)
    if not rows.any():
        return names, labels
    # A million amounts share a few wordings once their figures are gone.
    wordings = pc.ascii_trim(some := arrow.take(cells, rows), _FIGURES)
    texts, index = arrow.distinct(wordings)
    found = np.select(
        [arrow.matches(texts, pattern) for _, pattern in patterns],
        [names.index(name) for name, _ in patterns],
    )
    had_figures = cell_bytes.lengths(wordings) < cell_bytes.lengths(some)
    labels[rows] = np.where(had_figures | numbers.have_digits(texts)[index], found[index], 0)
    return names, labels
