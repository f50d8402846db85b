"""One number typed by itself, in a box of the window or as an option of the command line."""

import math
import re
import unicodedata

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,000|(,\d{3}){2,}|(,\d{3})+\.\d*)")
_TWO_WAYS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def read_number(text: str, is_whole: bool = False) -> float | None:
    """None unless `text` is plainly one number.

    A point and a comma are both decimal marks, so 0,05 is 0.05. A whole number has no decimals,
    so there 10.000 and 10,000 are ten thousand. Elsewhere 1,250 reads two ways, and is refused.
    """
    text = unicodedata.normalize("NFKC", text).strip().replace("。", ".").replace("−", "-")
    if is_whole and re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,' ]\d{3})+", text):
        text = re.sub(r"[.,' ]", "", text)
    elif _GROUPED.fullmatch(text):
        text = text.replace(",", "")
    elif _TWO_WAYS.fullmatch(text):
        return None
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        return None
    if not math.isfinite(value) or (is_whole and value % 1):
        return None
    return value
