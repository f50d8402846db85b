"""Reading dates as days since 1970-01-01."""

import numpy as np

from core.arrays import Floats, Mask
from core.i18n import tr
from core.table import arrow, cell_bytes, numbers
from core.table.arrow import Cells, Stored, pa, pc

ORDERS = {"dmy": "%d-%m-%Y", "mdy": "%m-%d-%Y", "ymd": "%Y-%m-%d"}
# Dates that are written as plain numbers, and what makes each an ISO date. In "y.mm", a
# spreadsheet has cut 2020.10 down to 2020.1. A spreadsheet's serial number counts days.
NUMERALS = {
    "ym": ((r"^(\d{4})\.?(\d\d)$|^(\d{4})\.(\d)$", r"\1\3-\2\4"),),
    "y.mm": ((r"^(\d{4})\.1$", r"\1-10"), (r"^(\d{4})\.(\d\d)$", r"\1-\2")),
    "y": ((r"^(\d{4})年?$", r"\1-01"),),
    "serial": (),
}
_SERIAL_1970 = 25_569
_MONTH_NUMERAL = r"^(19|20)\d\d(0[1-9]|1[0-2])$"
_DOTTED_MONTH = r"^(19|20)\d\d\.(0?[1-9]|1[0-2])$"

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_ISO = r"^[12]\d{3}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?$"
_COMPACT = r"^((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$"
_DAY_AND_CLOCK = r"(?s)^(?P<day>.*?)(?P<clock>[ tT,]+\d\d?:.*|)$"
_AT_ONCE = 5_000  # pandas holds the interpreter lock while it parses.

# Every spelling is first rewritten with hyphens, and an underscore before the time.
_NORMALISING = (
    (r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? | ?(utc|gmt|z)$| ?[日号份]", ""),
    (rf"{_MONTH}(?:[a-z]*[a-su-z]|t)?\.?", r" \1 "),
    (r"[ t,]+(\d\d?:)", r"_\1"),
    (r"^(\d+)\. ?(\d+)\. ?(\d+)", r"\1-\2-\3"),
    (r"^(\d{4})m", r"\1-"),
    (r"(:\d\d) ?([ap]m|[-+]\d\d:?\d\d)$", r"\1\2"),
    (r"(:\d\d[-+]\d\d)$", r"\1:00"),
    (r"^ |[ 月]$", ""),
    (r"[-/, 年月]+", "-"),
    (_COMPACT, r"\1-\2-\3"),
    *((rf"^(\d{{4}})-?[qt]{n + 1}$", rf"\1-{3 * n + 1}") for n in range(4)),
    *((rf"^q{n + 1}-?(\d{{4}})$", rf"\1-{3 * n + 1}") for n in range(4)),
    *((rf"^(\d{{4}})-第?[{n + 1}{'一二三四'[n]}]季度$", rf"\1-{3 * n + 1}") for n in range(4)),
    *((rf"^(\d{{4}})-?[hs]{n + 1}$", rf"\1-{6 * n + 1}") for n in range(2)),
)
_DAY_FORMATS = (
    *("%Y-%m-%d", "%Y-%m", "%m-%Y", "%Y-%b-%d", "%Y-%b"),
    *("%d-%b-%Y", "%d-%b-%y", "%b-%d-%Y", "%b-%d-%y", "%b-%Y", "%b-%y"),
)
_TIME_FORMATS = (
    *("", "_%H:%M:%S", "_%H:%M", "_%H:%M:%S.%f", "_%I:%M%p", "_%I:%M:%S%p"),
    *("_%H:%M:%S%z", "_%H:%M%z", "_%H:%M:%S.%f%z"),
)
_FIELDS = {"Y": r"\d{4}", "y": r"\d\d", "b": _MONTH, "p": "[ap]m", "f": r"\d+", "z": "[-+].+"}


def order_names() -> dict[str, str]:
    return {"dmy": tr("day/month/year"), "mdy": tr("month/day/year"), "ymd": tr("year/month/day")}


def _shape(form: str) -> str:
    """A pattern for text shaped like a strptime format, which is far quicker than trying it."""
    first, *rest = form.split("%")
    return first + "".join(_FIELDS.get(part[0], r"\d\d?") + part[1:] for part in rest)


def _day_formats(order: str) -> tuple[str, ...]:
    in_order = ORDERS.get(order, ORDERS["mdy"])
    return (in_order, in_order.replace("Y", "y"), *_DAY_FORMATS)


def _normalised(cells: Cells) -> Cells:
    return arrow.rewritten(pc.ascii_lower(pc.utf8_normalize(cells, "NFKC")), *_NORMALISING)


def looks_like_date(cells: Cells) -> Mask:
    found = arrow.matches(cells, "[0-9０-９]{2}").copy()
    if found.any():
        days = "|".join(map(_shape, _day_formats("mdy")))
        found[found] = arrow.matches(_normalised(arrow.take(cells, found)), f"^({days})(_.*)?$")
    return found


def are_dates(cells: Cells) -> bool:
    """Whether at least half are. 2012-13 is a financial year, and then so is 2009-10."""
    has_years = arrow.matches(cells, r"^\d{4}[-/](1[3-9]|[2-9]\d)$").any()
    return not has_years and 2 * looks_like_date(cells).sum() >= len(cells)


def count_numerals(cells: Cells) -> int:
    """How many numbers share one of the forms 20210325, 202103 and 2021.03."""
    days, months, dotted = (
        arrow.take(cells, arrow.matches(cells, form))
        for form in (_COMPACT, _MONTH_NUMERAL, _DOTTED_MONTH)
    )
    if not arrow.matches(dotted, r"\.\d\d").any():  # 2020.1 and 2020.5 are decimal years.
        dotted = dotted[:0]
    if len(months.unique()) < 2:  # One salary of 200010 is no month.
        months = months[:0]
    return max(len(days), len(months), len(dotted))


def numeral_form(cells: Stored) -> str:
    """A key of `NUMERALS`, if a column of dates is written in that way."""
    rows = np.flatnonzero(cell_bytes.filled(cells))
    some = arrow.take(cells, rows[arrow.spread(len(rows), 500)])
    if arrow.matches(some, r"^\d{4}\.0[1-9]$").any():
        return "y.mm"
    if arrow.matches(some, f"{_MONTH_NUMERAL}|{_DOTTED_MONTH}").any():
        return "ym"
    for form, pattern in (("y", r"^\d{4}年?$"), ("serial", r"^\d{5}(\.\d+)?$")):
        if arrow.matches(some, pattern).sum() > looks_like_date(some).sum():
            return form
    return ""


def has_short_years(cells: Cells) -> bool:
    shapes = "|".join(_shape(form) for form in _day_formats("mdy") if "y" in form)
    return bool(arrow.matches(_normalised(arrow.sample(cells)), f"^({shapes})(_|$)").any())


def date_order(cells: Stored) -> str:
    """What the cells prove: a key of `ORDERS`, "?" if they read two ways, "" if order is moot."""
    order = _proven_order(some := arrow.sample(cells))
    return order if order in ORDERS or len(some) == len(cells) else _proven_order(cells)


def _proven_order(cells: Stored) -> str:
    numeric = arrow.take(cells, arrow.matches(cells, r"^\d\d?[-/.] ?\d\d?[-/.] ?\d\d"))
    past_twelve = r"(1[3-9]|2\d|3[01])[-/.]"
    if arrow.matches(numeric, r"^(3[2-9]|[4-9]\d|00)").any():
        return "ymd"
    day_first = arrow.matches(numeric, f"^{past_twelve}").sum()
    month_first = arrow.matches(numeric, rf"^\d\d?[-/.]{past_twelve}").sum()
    if day_first != month_first:
        return "dmy" if day_first > month_first else "mdy"
    return "?" if len(numeric) else ""


def parse_dates(cells: Cells, order: str) -> Floats:
    """Each cell's days since 1970-01-01 (in UTC, if it names a time zone), or NaN."""
    values = np.full(len(cells), np.nan)
    is_iso = arrow.matches(cells, _ISO)
    try:
        moments = arrow.take(cells, is_iso).cast(pa.timestamp("us"))
        values[is_iso] = arrow.to_numpy(moments.cast(pa.int64())) / 86_400e6
    except pa.ArrowInvalid:  # One is no real day, such as 30 February.
        is_iso = np.zeros(len(cells), bool)
    if (rest := ~is_iso & cell_bytes.filled(cells)).any():
        values[rest] = _parse_any_form(arrow.take(cells, rest), order)
    return values


def _parse_any_form(cells: Cells, order: str) -> Floats:
    texts, index = arrow.distinct(cells)
    found = _days(arrow.rewritten(texts, *NUMERALS.get(order, ())), order)
    if order == "serial":
        serials = numbers.parse_numbers(texts, ".")
        found = np.where((serials > 60) & (serials < 3e6), serials - _SERIAL_1970, found)
    return found[index]


def _days(texts: Cells, order: str) -> Floats:
    # A million timestamps share a few thousand days and clock times, so read those apart.
    days, clocks = pc.extract_regex(texts, _DAY_AND_CLOCK).flatten()
    first_day, nothing = arrow.strings(["1970-01-01", ""])
    clocks = pc.binary_join_element_wise(first_day, clocks, nothing)
    return (_microseconds(days, order) + _microseconds(clocks, order)) / 86_400e6


def _microseconds(cells: Cells, order: str) -> Floats:
    texts, index = arrow.distinct(cells)
    found = np.full(len(texts), np.nan)
    unread, normal = np.arange(len(texts)), _normalised(texts)
    for day_format in _day_formats(order):
        if not arrow.matches(normal, f"^{_shape(day_format)}(_|$)").any():
            continue
        for form in (day_format + time_format for time_format in _TIME_FORMATS):
            if (fits := arrow.matches(normal, f"^{_shape(form)}$")).any():
                rows, candidates = unread[fits], arrow.take(normal, fits)
                for start in range(0, len(rows), _AT_ONCE):
                    some = slice(start, start + _AT_ONCE)
                    found[rows[some]] = _read_as(form, candidates[some])
                unread, normal = unread[~fits], arrow.take(normal, ~fits)
    return found[index]


def _read_as(form: str, texts: Cells) -> Floats:
    import pandas as pd

    moments = pd.to_datetime(texts.to_pandas(), format=form, errors="coerce", utc=True)
    if "%y" in form:  # 1950 to 2049, as spreadsheets have it
        moments = moments.where(moments.dt.year < 2050, moments - pd.DateOffset(years=100))
    since_1970 = moments.dt.tz_localize(None).to_numpy() - np.datetime64("1970-01-01")
    return np.asarray(since_1970 / np.timedelta64(1, "us"))
