"""Pay as job boards write it, and figures as statistics bureaus do."""

from datetime import date

import numpy as np
import pytest

from core.table import arrow
from core.table.column import Column
from core.table.style import Style


def column(*texts, **chosen):
    return Column("c", arrow.strings(texts), Style(**chosen))


def values(*texts, **chosen):
    return [None if np.isnan(value) else value for value in column(*texts, **chosen).values]


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "15k": 15e3, "15 K": 15e3, "1.4w": 14e3, "1.1W": 11e3, "8千": 8e3, "1万5": 15e3,
        "1万5千": 15e3, "8千5": 8500, "1万2000": 12e3, "3萬": 3e4, "15000元/月": 15e3,
        "1。55": 1.55, "月薪8000": 8e3, "年薪：30万": 3e5, "$1.2M": 1.2e6, "£45k p.a.": 45e3,
        "$25/hr": 25, "$60,000 a year": 6e4, "45.800,50 €/Jahr": 45800.5, "1,5k": 1500,
        "15-25K": 2e4, "15k-25k": 2e4, "1.5-2万": 17500, "15-25K·13薪": 2e4, "8-12k*14薪": 1e4,
        "1-1.5万/月": 12500, "8千-1.2万": 1e4, "8000-1.2万": 1e4, "6-8千/月": 7e3,
        "150-200元/天": 175, "8001-10000": 9000.5, "10～15万/年": 125e3, "８Ｋ－１２Ｋ": 1e4,
        "8千至1万": 9e3, "$50,000 - $70,000": 6e4, "£30,000 to £35,000 per annum": 32500,
        "$53K-$91K (Glassdoor est.)": 72e3, "125 b": 125, "125 bep": 125, "12.5(p)": 12.5,
        "1,250 [e]": 1250, "125*": 125, "1 250,5 p": 1250.5, "125 (1)": 125, "-3.5 e": -3.5,
    }.items(),
)  # fmt: skip
def test_one_cell_is_enough_to_show_an_amount(text, value):
    assert values(text) == [value]


@pytest.mark.parametrize(
    "texts",
    [
        ("18-24", "25-34", "65+"),
        ("1-3年", "3-5年", "经验不限"),
        ("2012-13", "2013-14"),
        ("1990-1999", "2000-2009"),
        ("720p", "1080p"),
        ("1a", "2b", "3c"),
        ("1 A", "1 B", "2 A"),
        ("50-150人", "500-2000人"),
        ("5 m", "7 m"),
        ("1", "2", "Other", "Other", "Other"),
    ],
)
def test_names_of_groups_stay_groups(texts):
    assert column(*texts).is_text


def test_any_range_is_a_number_once_the_user_says_so():
    assert values("18-24", "65+", kind="number") == [21, None]
    assert values("15-25K", ranges="low") == [15_000]


@pytest.mark.parametrize("mark", ["x", "(D)", ":", ": c", "面议", "#", "suppressed"])
def test_numbers_stay_numbers_when_most_are_suppressed(mark):
    assert values("31.5", "34", "38", *[mark] * 20) == [31.5, 34, 38, *[None] * 20]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (("¥9000", "11000元", "$2500", "12000"), [9000, 11000, None, 12000]),
        (("1.5万", "2万", "$2500"), [15e3, 2e4, None]),
        (("$5", "HK$40", "$6"), [5, None, 6]),
        (("9000元/月", "1万/月", "24万/年"), [9000, 1e4, None]),
        (("15-25K", "10-20K·13薪", "8-12K", "150元/天"), [2e4, 15e3, 1e4, None]),
        (("150元/天", "200元/天", "15-25K"), [150, 200, None]),
        (("9k", "11000", "22000元/月", "30万/年"), [9e3, 11e3, 22e3, None]),
        (("$60,000", "$70,000", "$30 an hour", "$65,000/yr"), [6e4, 7e4, None, 65e3]),
        (("1-2万/月", "2万以上", "面议"), [15e3, None, None]),
    ],
)
def test_another_currency_or_period_is_never_mixed_in(texts, expected):
    assert values(*texts) == expected


def test_numbers_stay_numbers_among_many_kinds_of_mark():
    assert not column("31.5", "34", "38", "x", "c", "np", "[low]", "F", "w").is_text


def test_a_cell_that_is_left_out_says_why():
    read = column("¥9000/月", "¥8000/月", "$2500/月", "¥90000/年")
    assert "currency" in read.complaint(2)
    assert "period" in read.complaint(3)


def test_one_foreign_cell_is_found_in_a_long_column():
    texts = ["$1,200"] * 3000
    texts[1234] = "€900"
    assert np.flatnonzero(~column(*texts).present).tolist() == [1234]


@pytest.mark.parametrize(
    ("texts", "chosen", "months"),
    [
        (("202211", "202212", "202301"), {}, [(2022, 11), (2022, 12), (2023, 1)]),
        (("2020.09", "2020.10", "2020.11"), {}, [(2020, 9), (2020, 10), (2020, 11)]),
        (("2020.09", "2020.1", "2020.11"), {}, [(2020, 9), (2020, 10), (2020, 11)]),
        (("2020.1", "2020.9", "2020.10"), {}, [(2020, 1), (2020, 9), (2020, 10)]),
        (("2023-T3", "Q1 2024", "2024年第二季度"), {}, [(2023, 7), (2024, 1), (2024, 4)]),
        (("2023-S2", "2024S1", "2024M03"), {}, [(2023, 7), (2024, 1), (2024, 3)]),
        (("2019", "2020"), {"kind": "date"}, [(2019, 1), (2020, 1)]),
        (("44197", "44228"), {"kind": "date"}, [(2021, 1), (2021, 2)]),
    ],
)
def test_months_and_quarters_are_dates(texts, chosen, months):
    days = [(date(*month, 1) - date(1970, 1, 1)).days for month in months]
    assert values(*texts, **chosen) == days


@pytest.mark.parametrize(
    "texts", [("2020.1", "2020.2", "2020.5"), ("2020.04", "2020.12", "2020.21", "2020.29")]
)
def test_decimal_years_are_numbers(texts):
    assert values(*texts) == list(map(float, texts))


def test_na_is_a_group_only_among_codes():
    assert column("NA", "EU", "APAC").present.all()
    assert not column("NA", "Sales", "HR", "Finance").present[0]
    assert column("NA", "Europe", "Asia").present.all()
    assert not column("NA", "YES", "NO").present[0]
