"""Numbers, dates and lists as people read them."""

import math
import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from core.i18n import tr

DASH = "—"
MINUS = "−"
_NUMBER = re.compile(r"[-−]?\d[\d,.]{0,24}(e[-−]?\d+)?")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float | None, digits: int = 4) -> str:
    """`value` to so many significant digits, but never rounded left of the decimal point."""
    if value is None or not math.isfinite(value):
        return DASH
    if value != 0 and not 1e-4 <= abs(value) < 1e9:
        return scientific(value, digits)
    decimals = digits - 1 - math.floor(math.log10(abs(value))) if value else 0
    return _trimmed(f"{value + 0.0:,.{max(decimals, 0)}f}").replace("-", MINUS)


def fixed(value: float, decimals: int) -> str:
    return f"{value:z,.{decimals}f}".replace("-", MINUS)


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def scientific(value: float, digits: int) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{_trimmed(mantissa)}e{int(exponent)}".replace("-", MINUS)


def hyphenated(text: str) -> str:
    """`text` with ASCII minus signs, for a terminal, a data file or another program to read."""
    return text.replace(MINUS, "-")


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def round_down(value: float, digits: int) -> float:
    """A positive `value` cut to so many digits, so that a limit is never overstated."""
    mantissa, exponent = f"{value:.11e}".split("e")
    return float(f"{mantissa[: digits + 1]}e{exponent}")


def date(days: float) -> str:
    """Days since 1970-01-01 as an ISO date, with the time unless it is midnight."""
    try:
        moment = datetime(1970, 1, 1) + timedelta(milliseconds=round(days * 86_400_000))
    except (OverflowError, ValueError):
        return DASH
    return iso(moment)


def iso(moment: datetime) -> str:
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def shortened(text: str, length: int = 40) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else cut(line, length - 1)


def cut(text: str, length: int) -> str:
    """At most `length` characters and an ellipsis. A number is kept whole or left out."""
    for found in _NUMBER.finditer(text, 0, length + 32):
        if found.start() < length < found.end():
            return text[: found.start()] + "…"
    return text[:length] + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text, 60)}”"


def listing(items: Sequence[object], most: int = 6) -> str:
    """The first few of `items`, with an ellipsis for the rest."""
    return ", ".join(map(str, items[:most])) + (" …" if len(items) > most else "")


def epochs(count: int) -> str:
    return tr("1 epoch") if count == 1 else tr("{count} epochs", count=number(count, 2))
