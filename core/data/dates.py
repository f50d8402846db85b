"""Reading dates as days since 1970-01-01."""

import numpy as np
import pyarrow.compute as pc

from core.data import arrow
from core.data.arrow import Cells, Floats, Mask

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR_LAST = r"\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)"
_TIME = r"(?:[ t]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?)?"
_DATE = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}[-/]\d\d?|\d\d?/\d{4}|\d{4} ?年 ?\d\d? ?月(?: ?\d\d? ?日)?"
    rf"|{_YEAR_LAST}|\d\d?[- ]{_MONTH}[-, ]+\d{{2,4}}"
    rf"|{_MONTH}(?: \d\d?,?)?[- ]\d{{4}}|{_MONTH}-\d\d"
)

# Every spelling is first rewritten with hyphens and a numeric or three-letter month.
_NORMALISING = (
    (r"^(\d+)[/.](\d+)[/.](\d+)", r"\1-\2-\3"),
    (r" ?[年/] ?| ?月 ?", "-"),
    (r"-$| ?日", ""),
    (rf"({'|'.join(_MONTHS)})[a-z]*\.?", r"\1"),
    (r"[ t]+(\d\d?:)", r"_\1"),
    (r" ?(utc|z)$", ""),
    (r" ([ap]m|[-+]\d\d:?\d\d)$", r"\1"),
    (r"[, ]+", "-"),
)
_DAY_FORMATS = ("%Y-%m-%d", "%Y-%m", "%m-%Y", "%d-%b-%Y", "%d-%b-%y", "%b-%d-%Y", "%b-%Y", "%b-%y")
_TIME_FORMATS = (
    *("", "_%H:%M:%S", "_%H:%M", "_%H:%M:%S.%f", "_%I:%M%p", "_%I:%M:%S%p"),
    *("_%H:%M:%S%z", "_%H:%M%z", "_%H:%M:%S.%f%z"),
)


def looks_like_date(cells: Cells) -> Mask:
    return arrow.matches(_plain_width(cells), f"^(?:{_DATE}){_TIME}$")


def _plain_width(cells: Cells) -> Cells:
    return pc.ascii_lower(pc.utf8_normalize(cells, "NFKC"))


def date_order(cells: Cells) -> str:
    """What the cells prove: "dmy", "mdy", "?" if they read both ways, "" if order is no issue."""
    year_last = arrow.take(cells, arrow.matches(cells, f"^{_YEAR_LAST}"))
    past_twelve = r"(1[3-9]|2\d|3[01])[-/.]"
    day_first = arrow.matches(year_last, f"^{past_twelve}").sum()
    month_first = arrow.matches(year_last, rf"^\d\d?[-/.]{past_twelve}").sum()
    if day_first != month_first:
        return "dmy" if day_first > month_first else "mdy"
    return "?" if len(year_last) else ""


def parse_dates(cells: Cells, order: str) -> Floats:
    """Each cell's days since 1970-01-01 (in UTC, if it names a time zone), or NaN."""
    import pandas as pd

    texts, index = arrow.distinct(cells)
    days = np.full(len(texts), np.nan)
    unread = np.flatnonzero(looks_like_date(texts))
    normal = arrow.rewritten(_plain_width(arrow.take(texts, unread)), *_NORMALISING)
    day_month = "%d-%m" if order == "dmy" else "%m-%d"
    for time_format in _TIME_FORMATS:
        for day_format in (f"{day_month}-%Y", f"{day_month}-%y", *_DAY_FORMATS):
            form = day_format + time_format
            if len(normal) and len(fits := np.flatnonzero(arrow.matches(normal, _shape(form)))):
                candidates = arrow.take(normal, fits).to_pandas()
                moments = pd.to_datetime(candidates, format=form, errors="coerce", utc=True)
                since_1970 = moments.dt.tz_localize(None).to_numpy() - np.datetime64("1970-01-01")
                days[unread[fits]] = since_1970 / np.timedelta64(1, "D")
                normal = arrow.take(normal, np.delete(np.arange(len(normal)), fits))
                unread = np.delete(unread, fits)
    return days[index]


def _shape(form: str) -> str:
    """A pattern for text shaped like a strptime format, which is far quicker than trying it."""
    fields = {
        "Y": r"\d{4}",
        "y": r"\d\d",
        "b": "[a-z]{3}",
        "p": "[ap]m",
        "f": r"\d+",
        "z": "[-+].+",
    }
    first, *rest = form.split("%")
    return "^" + first + "".join(fields.get(part[0], r"\d\d?") + part[1:] for part in rest) + "$"
