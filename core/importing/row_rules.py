"""What a row that is not data can be. Each rule shows the row that it recognises."""

import re
from itertools import compress

import numpy as np

from core.arrays import Floats, Mask
from core.importing.cell_classes import DATE, EMPTY, NUMBER, TEXT, CellClasses

_REMARK = re.compile(
    r"^([#*†(（©]|_{3}|(sources?|notes?|title|author|sep=)\b|注|说明|备注|(数据|资料)?来源|单位)"
    r"|制表|\D[:：]|.{40}",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|.*[%$€£¥°/²³].*|in .*|[kcmµnMG]?([gmsVAWJNKlLth]|Hz|Pa|Wh)|min|lbs?"
    r"|[A-Z]{3}|.*[元米人年个吨克]"
    r"|(?i:(year|month|day|hour|second|dollar|euro|yuan|met(re|er)|percent|unit|thousand|million)s?)"
)
_KEY = re.compile(
    r"(pre)?units?|(cd|series |dataset |.* )id|idbank|.*(release|update|mise à jour).*|frequency"
    r"|.*notes?|source|contact|currency|series \w+|data type|collection \w+|no\. obs|seasonal.*"
    r"|单位|频率|(数据)?来源|更新时间|指标id",
    re.IGNORECASE,
)


_BAND = re.compile(r"\d.*[-–~至].*\d\D?|[\d.]+%|(19|20)\d\d\.?(0[1-9]|1[0-2])(\d\d)?")


def is_data(head: CellClasses, at: int) -> bool:
    """Oslo, 4, 9"""
    is_wide_enough = 2 * head.filled[at] >= np.median(head.filled)
    if head.fits[at] <= head.misfits[at] or not is_wide_enough:
        return False
    return not (is_numbered_heading(head, at) or is_metadata(head, at) or _names_some(head, at))


def _names_some(head: CellClasses, at: int) -> bool:
    """Job, Median, Mean, 10, 25, 75, 90"""
    return len({word for word in head.words(at) if len(word) > 2}) >= 2


def is_heading(head: CellClasses, at: int) -> bool:
    """City, Years, Pay"""
    figure_columns = head.has_figures.sum()
    is_one_word_over_all = len(words := head.words(at)) > 1 and len(set(words)) == 1
    if head.is_all_words(at) and not is_one_word_over_all:
        return bool(2 * head.misfits[at] > figure_columns)
    return is_numbered_heading(head, at) or _names_some(head, at)


def is_numbered_heading(head: CellClasses, at: int) -> bool:
    """Country, 2019, 2020"""
    if _are_bands_over_figures(head, at):
        return True
    is_number = np.isfinite(head.values[at])
    figures, below = head.values[at, is_number], head.values[at + 1 :, is_number]
    if not len(figures) or not np.isfinite(below).any() or _is_under_names(head, at):
        return False
    return _are_years_over_figures(head, at, figures, below) or _counts_columns(head, at, figures)


def _are_bands_over_figures(head: CellClasses, at: int) -> bool:
    """City, 5k-10k, 10k-20k; or 10%, 25%; or 202201, 202202; over numbers of no such form."""

    def are_bands(row: int) -> list[bool]:
        cells = compress(head.cells(row), head.columns == NUMBER)
        return [bool(_BAND.fullmatch(cell)) for cell in cells]

    if head.fits[at] < 2 or head.fits[:at].any() or not all(are_bands(at)):
        return False
    below = range(at + 1, min(at + 6, len(head)))
    return (
        bool(below)
        and not _is_under_names(head, at)
        and not any(any(are_bands(row)) for row in below)
    )


def _are_years_over_figures(head: CellClasses, at: int, figures: Floats, below: Floats) -> bool:
    def are_years(values: Floats) -> Mask:
        return (values == values.round()) & (values >= 1900) & (values <= 2100)

    if not are_years(figures).all() or are_years(below[np.isfinite(below)]).mean() >= 0.25:
        return False
    if len(figures) > 1:
        is_labelled = (head.classes[at] != NUMBER).any()
        return bool(np.abs(np.diff(figures)).max() <= 30 and (np.ptp(figures) or is_labelled))
    # One year alone has to stand out: a salary can be 2000.
    is_near_others = ((below > 1500) & (below < 2600)).any()
    is_full = head.classes[at, 0] == TEXT and head.filled[at] >= np.median(head.filled)
    return bool(is_full and 2000 < figures[0] < 2050 and not is_near_others)


def _counts_columns(head: CellClasses, at: int, figures: Floats) -> bool:
    """pandas' ", 0, 1", or the months of "Year, 1, 2, 3, 4"."""
    if figures[0] not in (0, 1) or (np.diff(figures) != 1).any() or head.fits[:at].any():
        return False
    if head.classes[at, 0] == EMPTY:
        return len(figures) >= 2
    return bool(head.classes[at, 0] == TEXT and len(figures) >= 4)


def _is_under_names(head: CellClasses, at: int) -> bool:
    """Whether the row above names each column of figures, and this one has a label of its own."""
    if at == 0 or head.fits[at - 1]:
        return False
    names = set(head.words(at - 1))
    has_own_label = head.cells(at)[0] not in ("", head.cells(at - 1)[0])
    return len(names) >= head.has_figures.sum() and has_own_label


def is_metadata(head: CellClasses, at: int) -> bool:
    """Release date, 12-08-2023; where the first column of the table has dates or numbers."""
    if not head.has_figures[0] or head.classes[at, 0] != TEXT:
        return False
    values, columns = head.classes[at, 1:], head.columns[1:]
    has_one_date = ((values == DATE) & (columns == NUMBER)).sum() == 1
    has_no_value = len(values) > 0 and (values == EMPTY).all() and not head.is_short(at)
    # By itself, "Frequency, Gain" is a header.
    is_in_a_list = at > 0 and head.filled[at - 1] > 1
    has_a_key = is_in_a_list and _KEY.fullmatch(head.cells(at)[0])
    return bool(has_one_date or has_no_value or has_a_key)


def is_suppressed(head: CellClasses, at: int) -> bool:
    """Old Town, x, x; where x also stands among the figures further down, or is a known mark."""
    words = set(head.words(at))
    if not words or max(map(len, words)) > 12:
        return False
    if all(re.fullmatch(r"\(?[xXD]\)?|[^\w%$€£¥°]+", word) for word in words):
        return True
    later = (one for one in np.flatnonzero(head.misfits).tolist() if head.fits[at:one].any())
    others = (one for one in later if not is_heading(head, one) or len(head.words(one)) == 1)
    return words <= {
        word for one in others if head.cells(one) != head.cells(at) for word in head.words(one)
    }


def is_remark(head: CellClasses, at: int, width: int) -> bool:
    """Source: a survey; over or under rows that have `width` cells."""
    texts = head.texts(at) or [""]
    if re.match(r"#.|sep=|.*[:：]$", texts[0]):
        return True
    is_prose = head.is_short(at) or len(set(texts)) < width
    return is_prose and is_worded_as_remark(texts[0])


def is_worded_as_remark(text: str) -> bool:
    return bool(_REMARK.search(text))


def is_title(head: CellClasses, at: int) -> bool:
    """Salaries, by city; split at its comma, and over a row that does not look like units."""
    texts = head.texts(at)
    return len(texts) == 2 and texts[0][0].isupper() and not _has_units(head, at + 1)


def is_long_title(head: CellClasses, at: int) -> bool:
    """Salaries, by city, 2024; split into more cells than the header beneath it has."""
    texts = head.texts(at)
    if not 0 < head.grid.usual_width < len(texts):
        return False
    first, *rest = texts
    is_one_phrase = first[0].isupper() and not any(text[0].isupper() for text in rest)
    could_be_names = all(text.isidentifier() for text in rest)  # Years, pay, notes
    is_over_a_header = head.is_all_words(at + 1) and not _has_units(head, at + 1)
    return is_one_phrase and not could_be_names and is_over_a_header


def _has_units(head: CellClasses, at: int) -> bool:
    return any(_UNIT.fullmatch(cell) for cell in head.texts(at))


def numbers_the_columns(head: CellClasses, at: int) -> bool:
    """(1), (2); or 甲, 1, 2; or 1, 2, 3 over names, as yearbooks have beneath the header."""
    texts = head.texts(at)
    plain = [str(number) for number in range(1, len(texts) + 1)]
    bare = [re.sub(r"^[(（](\d+)[)）]$", r"\1", cell) for cell in texts]
    if len(texts) < 2:
        return False
    is_lettered = texts[0].strip("()（）") in ("甲", "栏次") and bare[1:] == plain[:-1]
    is_over_text = len(texts) > 2 and (head.classes[at, head.columns == TEXT] == NUMBER).any()
    return is_lettered or bool(bare == plain and (plain != texts or is_over_text))
