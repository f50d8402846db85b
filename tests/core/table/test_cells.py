from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.examples import examples
from core.table import arrow
from core.table.column import Column
from core.table.numbers import parse_numbers
from tests.helpers import contents


def column(*texts):
    return Column("c", arrow.strings(texts))


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "0.9": 0.9, ".5": 0.5, "+3": 3, "1E-3": 0.001, "007": 7, "1,234.5": 1234.5,
        "1.234,5": 1234.5, "1 234,5": 1234.5, "1\u202f234": 1234, "1'234.5": 1234.5,
        "12,34,567": 1234567, "$65,548": 65548, "-$5": -5, "$-5": -5, "5 €": 5, "R$ 7,5": 7.5,
        "￥5900": 5900, "3000元": 3000, "USD 12": 12, "42.1%": 42.1, "42,1 %": 42.1,
        "(1,200)": -1200, "($3.50)": -3.5, "$ (3.50)": -3.5, "120-": -120, "−4": -4, "–4": -4,
        "３.５": 3.5, "－１２": -12, "1.5万": 15000, "2亿": 2e8, '="007"': 7, "1.5e−3": 0.0015,
    }.items(),
)  # fmt: skip
def test_numbers_are_read_as_people_write_them(text, value):
    assert parse_numbers(arrow.strings([text]), ".")[0] == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        "abc",
        "10²",
        "12①",
        "1.2.3",
        "1,2,3",
        "1 2",
        "5-3",
        "inf",
        "1e999",
        "0x10",
        "--5",
        "1_0",
        "5%3",
        "1$2",
        '5"',
    ],
)
def test_what_is_not_plainly_a_number_is_never_guessed(text):
    assert np.isnan(parse_numbers(arrow.strings([text]), ".")[0])


def test_one_cell_anywhere_settles_the_decimal_mark_of_its_column():
    assert column(*["1,250"] * 5001, "0,5").values[0] == 1.25
    assert column("1.250", "2.500,5").values.tolist() == [1250, 2500.5]
    assert column("1,250", "2,500.5").values.tolist() == [1250, 2500.5]


@pytest.mark.parametrize("mark", ["NA", "n/a", "?", "-", "...", "#DIV/0!", "#N/A", "null", "无"])
def test_missing_marks_do_not_turn_a_column_into_text(mark):
    read = column("1", mark, mark, mark)
    assert read.present.tolist() == [True, False, False, False]
    assert "missing" in read.complaint(1)


def test_a_bad_cell_stays_as_typed_and_says_why():
    read = column("1", "2", "tree")
    assert (read.text(2), read.complaint(2)) == ("tree", "“tree” is not a number.")


@pytest.mark.parametrize(
    "text",
    [
        "2021-03-25", "2021/3/25", "2021.03.25", "2021年3月25日", "25/03/2021", "3/25/21",
        "25.03.2021", "25Mar2021", "Thu, 25 Mar 2021 00:00:00 GMT",
        "25 Mar 2021", "25-Mar-21", "March 25, 2021", "2021-03-25T00:00:00Z",
        "2021-03-25 00:00", "3/25/2021 12:00 AM", "2021-03-25T08:00:00+08:00",
    ],
)  # fmt: skip
def test_dates_are_days_since_1970(text):
    assert column(text).values[0] == datetime(2021, 3, 25, tzinfo=UTC).timestamp() / 86400


def test_months_and_distant_years_are_dates_too():
    days = column("1970-02", "Oct 1970", "1970年3月", "1600-01-01", "2021-02-30").values
    assert days[:4].tolist() == [31, 273, 59, (datetime(1600, 1, 1) - datetime(1970, 1, 1)).days]
    assert np.isnan(days[4])


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_float_reads_back_exactly(value):
    assert parse_numbers(arrow.strings([repr(value), "x"]), ".")[0] == value
    assert parse_numbers(arrow.strings([repr(value).replace(".", ",")]), ",")[0] == value


@given(st.lists(st.text() | st.text("0123456789.,-+eE()%$/: 万年月３T'", max_size=12), max_size=6))
def test_no_text_breaks_the_parser(texts):
    values = column(*texts).values
    assert len(values) == len(texts)
    assert not np.isinf(values).any()


@pytest.mark.parametrize("key", list(examples()))
def test_an_example_holds_what_the_parser_would_make_of_its_cells(key):
    table = examples()[key].table()
    parsed = tuple(Column(column.name, column.cells) for column in table.columns)
    assert contents(table) == contents(replace(table, columns=parsed))
