import pytest

from core import formatting
from core.results.sheet import PValue, Sheet, decimals_for, rounded, shown


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (-0.53, "−0.53"),
        (7.6e-16, "7.6e−16"),
        (-1234567, "−1,234,567"),
        (1000, "1,000"),
        (-0.0, "0"),
    ],
)
def test_numbers_are_shown_with_a_true_minus_and_thousands_marks(value, shown):
    assert formatting.number(value) == shown


@pytest.mark.parametrize("length", range(8, 19))
def test_a_shortened_text_has_a_number_whole_or_not_at_all(length):
    shown = formatting.shortened("p value −7.6e−16 here", length)
    assert len(shown) <= length
    assert "−7.6e−16" in shown or not set(shown) & set("−761")


def test_the_terminal_and_the_clipboard_get_numbers_that_a_program_can_read():
    sheet = Sheet("", ["", "b", "p"], [["x", -1.5, PValue(7.6e-16)]])
    assert sheet.as_text().split()[-3:] == ["-1.5", "<", "0.001"]
    assert sheet.as_tsv().split()[-2:] == ["-1.5", "7.6e-16"]


@pytest.mark.parametrize(
    ("values", "errors", "expected"),
    [
        ([5983.61, -12.345], [710.2, 4.56], ["5,983.6", "−12.3"]),
        ([0.78847, 1.0432], [0.044, 0.051], ["0.788", "1.043"]),
        ([14839.2, 0.5], [], ["14,839.20", "0.50"]),
        ([2.5, 3.1e-12], [0.1, 1e-12], ["2.5", "3.1e−12"]),
    ],
)
def test_a_column_shares_the_decimals_that_its_errors_call_for(values, errors, expected):
    assert [shown(cell) for cell in rounded(values, decimals_for(values, errors))] == expected
