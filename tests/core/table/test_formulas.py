import math
import statistics
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.table.formulas.evaluation import evaluate, evaluate_test, why_missing
from core.table.formulas.syntax import FormulaError, parse
from core.table.formulas.ticks import ticks_of, with_ticks
from core.table.formulas.values import Texts
from core.table.formulas.writing import (
    columns_used,
    completions,
    reference,
    renamed,
    with_exact_names,
)
from tests.helpers import table_of

STAFF = table_of(
    **{
        "pay": [100, 250, "", 40],
        "years of work": [2, 10, 5, 0],
        "city": ["Beijing", "上海", "beijing", ""],
        "hired": ["2021-03-25", "1969-12-31", "2024-01-01", ""],
        "year": [2023, 2024, 2024, 2022],
    }
)
COLUMNS = dict(zip(STAFF.names, STAFF.columns, strict=True))


def results(formula):
    value = evaluate(formula, COLUMNS, STAFF.included)
    if isinstance(value, Texts):
        return [value.texts[at].as_py() or None for at in value.index]
    return [None if math.isnan(number) else number for number in value.values.tolist()]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("-3^2", -9),
        ("2^3^2", 512),
        ("2^-1", 0.5),
        ("8 - 2 - 1", 5),
        ("8 / 2 / 2 + 2 * 3", 8),
        ("=(1 + 2) * 3", 9),
        ("（１＋２）×3－1。5", 7.5),
        ("MAX（1，.5e1，2）＞＝5 AND Not 1 ≠ 1", 1),
        ("1 = 1 or 1 = 2 and 1 = 2", 1),
        ("ln(exp(2)) + log10(1000) + sqrt(16) + abs(-1)", 10),
        ("round(2.5) + round(-0.5)", 2),
        ("round(1.005, 2)", 1.01),
        ("round(1250, -2)", 1300),
        ("mean(pay)", 130),
        ("sd(pay)", statistics.stdev([100, 250, 40])),
        ("max(year) - min(year)", 2),
    ],
)
def test_arithmetic_is_as_in_mathematics(formula, expected):
    assert results(formula) == pytest.approx([expected] * 4)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("PAY / [Years of  work]", [50, 25, None, None]),
        ("pay ^ 0", [1, 1, None, 1]),
        ("min(pay, 90)", [90, 90, None, 40]),
        (
            'if(【years of work】 >= 5, “senior”, "say ""hi""")',
            ['say "hi"', *["senior"] * 2, 'say "hi"'],
        ),
        ('if(pay > 50, city, "")', ["Beijing", "上海", None, None]),
        ('if(pay > 50, "", pay)', [None, None, None, 40]),
        ('if(pay = "", 0, pay)', [100, 250, 0, 40]),
        ("if([years of work] > 0, 10 / [years of work], -1)", [5, 1, 2, -1]),
        ('city = "BEIJING"', [1, 0, 1, None]),
        ('city <> ""', [1, 1, 1, 0]),
        ("pay > 50 or year = 2024", [1, 1, 1, 0]),
        ("pay > 50 and year = 2024", [0, 1, None, 0]),
        ("pay > 50 and year = 2023", [1, 0, 0, 0]),
        ("year - year(hired)", [2, 55, 0, None]),
        ("month(hired + 7)", [4, 1, 1, None]),
        ('hired - "2021-03-20"', [5, -18707, 1017, None]),
        ('hired >= "2021-03-25"', [1, 0, 1, None]),
    ],
)
def test_columns_are_read_row_by_row(formula, expected):
    assert results(formula) == expected


@pytest.mark.parametrize(
    ("formula", "row", "reason"),
    [
        ("1 + ln(pay)", 2, "pay: The cell is empty."),
        ("1 + ln([years of work])", 3, "“ln([years of work])” is undefined or too large for 0."),
        ("pay / [years of work]", 3, "divides by zero"),
        ("if(year = 2024, sqrt(-4), pay)", 2, "“sqrt(-4)” is undefined"),
        ('if(year = 2024, "", pay)', 2, "leaves this cell empty"),
        ("exp(pay * 100)", 0, "too large for 10,000"),
        ("sd(1 / 0)", 0, "too few values"),
    ],
)
def test_a_missing_cell_says_where_it_began(formula, row, reason):
    assert results(formula)[row] is None
    assert reason in why_missing(formula, COLUMNS, STAFF.included, row)


@pytest.mark.parametrize(
    ("formula", "culprit", "reason"),
    [
        ("2 * log(pay)", "log", "ln or log10"),
        ("2 * pey", "pey", "Did you mean “pay”"),
        ("city = Wuhan", "Wuhan", "double quotes"),
        ("sin(pay)", "sin", "no function"),
        ("pay.__class__", ".", "no meaning"),
        ("years of work", "of", "brackets"),
        ("pay * / 2", "/", "value is missing"),
        ("ln(pay", "", r"closing \)"),
        ("pay)", ")", "does not belong"),
        ("", "", "value is missing"),
        ('city = "Bei', '"', "never closed"),
        ("city = 'Beijing'", "'", "double quotes"),
        ("1 < pay <= 5", "<=", "two things at a time"),
        ("pay + city", "city", "This is text"),
        ("hired > 2020", "hired", "This is a date"),
        ('hired > "soon"', '"soon"', "A date is needed"),
        ("year(pay)", "pay", "not a date"),
        ("1 + ln(pay, 2)", "ln(pay, 2)", r"as ln\(x\)"),
        ('if(pay > 1, 1, "no")', '"no"', "Both results"),
        ("year = 2023 or 2024", "2024", "A test is needed"),
        ("min(pay, 50,000)", "000", "thousands mark"),
        ("max(pay, 12,500)", "500", "thousands mark"),
        ("IF(AND(pay > 1, pay < 9), 1, 0)", "AND", "and between two tests"),
        ("1e999", "1e999", "too large"),
    ],
)
def test_an_error_points_at_its_place(formula, culprit, reason):
    with pytest.raises(FormulaError, match=reason) as caught:
        results(formula)
    assert formula[caught.value.place.start : caught.value.place.end] == culprit


def test_length_and_depth_are_limited():
    assert results("abs(" * 150 + "pay" + ")" * 150)[0] == 100
    for formula in ("(" * 1_900 + "1" + ")" * 1_900, "-" * 3_000 + "1", "+".join("1" * 1_000)):
        with pytest.raises(FormulaError, match="150 operations deep"):
            parse(formula)
    with pytest.raises(FormulaError, match="4,000 characters"):
        parse("1" * 4_001)


@given(st.decimals(-1e6, 1e6, places=3), st.integers(-2, 2))
def test_rounding_is_a_spreadsheets(value, digits):
    expected = value.quantize(
        Decimal(10) ** -digits if digits > 0 else Decimal(f"1e{-digits}"), ROUND_HALF_UP
    )
    assert results(f"round({value}, {digits})")[0] == float(expected)


WORDS = [*map(reference, STAFF.names), *["0", "2.5", "1e308", '""', '"Beijing"', '"2024-01-01"']]
SIGNS = ["+", "-", "*", "/", "^", "=", "<>", "<", ">=", "and", "or"]
CALLS = [
    "if",
    "ln",
    "exp",
    "sqrt",
    "round",
    "min",
    "max",
    "year",
    "month",
    "mean",
    "sd",
    "not",
    "-",
]
WELL_FORMED = st.recursive(
    st.sampled_from(WORDS),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(SIGNS), inner)
        | st.builds(
            "{}({})".format,
            st.sampled_from(CALLS),
            st.lists(inner, min_size=1, max_size=3).map(",".join),
        )
    ),
    max_leaves=5,
)
JUMBLED = st.lists(st.sampled_from([*WORDS, *SIGNS, *CALLS, *'()[]", .（”'])).map("".join)


@given(WELL_FORMED | JUMBLED | st.text())
def test_any_text_gives_values_or_an_error_with_a_place(formula):
    try:
        found = results(formula)
    except FormulaError as error:
        assert 0 <= error.place.start <= error.place.end <= len(formula)
        return
    assert len(found) == 4
    for row, value in enumerate(found):
        if value is None:
            assert why_missing(formula, COLUMNS, STAFF.included, row)
        else:
            assert isinstance(value, str) or math.isfinite(value)


def test_names_are_kept_as_the_table_spells_them():
    assert with_exact_names("[PAY]/【Years of work】", STAFF.names) == "pay/[years of work]"


@given(st.text(min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
def test_a_formula_follows_any_new_name(name):
    assert columns_used(renamed('not[pay]and "pay" = pay', "pay", name)) == [name]


@pytest.mark.parametrize(
    ("typed", "start", "words"),
    [
        ("1 + Ye", 4, ["[years of work]", "year", "year("]),
        ("ln([years o", 3, ["[years of work]"]),
        ("[pay] * wo", 8, ["[years of work]"]),
        ('city = "pa', 10, []),
        ("2e", 2, []),
        ("pay + Years o", 6, ["[years of work]"]),
        ('city = "years o', 15, []),
    ],
)
def test_names_are_completed(typed, start, words):
    found = completions(typed, STAFF.names)
    assert (found.start, found.words) == (start, words)


def test_ticks_list_each_value_once_with_its_rows():
    ticks = ticks_of(STAFF["city"], 'year = 2024 and city <> "上海"')
    assert [tuple(vars(tick).values()) for tick in ticks] == [
        ("Beijing", 2, True),
        ("上海", 1, False),
        ("", 1, False),
    ]
    assert ticks_of(table_of(x=np.arange(201))["x"], "") == []


@given(st.sampled_from(STAFF.columns), st.lists(st.booleans(), min_size=4, max_size=4))
def test_ticked_values_write_a_filter_that_keeps_just_them(column, wanted):
    other = "year > 2022 or pay = 40"  # true in every row
    ticks = [replace(t, is_ticked=on) for t, on in zip(ticks_of(column, ""), wanted, strict=False)]
    written = with_ticks(f'({other}) and {reference(column.name)} = ""', column, ticks)
    kept = {tick.text.lower() for tick in ticks if tick.is_ticked}
    expected = [column.text(row).lower() in kept for row in range(4)]
    assert (evaluate_test(written, COLUMNS, STAFF.included).values == 1).tolist() == expected
    assert other in written
    assert ticks_of(column, written) == ticks
