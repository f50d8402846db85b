import numpy as np
import pytest

from core.doubts import find_doubts
from core.examples import examples
from core.table.edits import Dismiss, SetText
from tests.helpers import table_of, undone

PAY = [31.5, 34.2, 38.9, 44.1, 45.3, 53.8, 55.2, 62.4]

# The cells of x, what the doubt says, and what x holds after its remedy.
DOUBTS = {
    "9999": ([*PAY, 9999, 9999], "9999 in 2", [*PAY, None, None]),
    "one 99999": ([*PAY, 99999], "99999 in 1", [*PAY, None]),
    "-200": ([*PAY, 900, -200, -200], "-200 in 2", [*PAY, 900, None, None]),
    "99 among grades": ([1, 2, 3, 99, 99], "99 in 2", [1, 2, 3, None, None]),
    "-99 among changes": ([*PAY, -3, -99, -99], "-99 in 2", [*PAY, -3, None, None]),
    "-1": ([*PAY, -1, -1], "-1 in 2", [*PAY, None, None]),
    "zero pay": ([*range(900, 990, 9), 0, 0], "0 in 2", [*range(900, 990, 9), None, None]),
    "1,250": (["1,250", "2,500"], "two ways", [1.25, 2.5]),
    "dates": (["02/01/1970", "03/01/1970"], "month/day/year", [1, 2]),
    "currency": (["$5", "$6", "€7"], "another currency", [None, None, 7]),
    "period": (["5元/天", "6元/天", "7元/月"], "another period", [None, None, 7]),
    "fractions": (["5%", "0.07"], "percentages and fractions", [5, 7]),
    "brackets": (["410", "455", "530", "(399)"], "as negative", [410, 455, 530, 399]),
    "a dropped k": (["15", "20k", "22"], "“15” beside “20k”", [15e3, 20e3, 22e3]),
    "ranges": (["15-25K", "9k"], "“15-25K” is 20,000", [15e3, 9e3]),
    "case": (["Male", "male", "Male", "Female"], "“Male” / “male”", ["Male"] * 3 + ["Female"]),
    "hyphens": (["Full-time", "Full-time", "Full time"], "several ways", ["Full-time"] * 3),
    "initials": (["Male", "M", "Female", "F"], "several ways", ["Male"] * 2 + ["Female"] * 2),
    "市": (["北京", "北京", "北京市", "上海"], "several ways", ["北京"] * 3 + ["上海"]),
    "NA": (["NA", "EU", "APAC"], "North America", [None, "EU", "APAC"]),
    "labels": (["A", "", "", "B", ""], "3 of 5", ["A", "A", "A", "B", "B"]),
    "years": ([2020, "", "", 2021, ""], "3 of 5", [2020] * 3 + [2021] * 2),
    "no group": (["", "A", "", "A", ""], "3 of 5", ["(not given)", "A"] * 2 + ["(not given)"]),
    "grades": ([*"123KKK"], "3 of 6", [*"123KKK"]),
}  # fmt: skip


def with_y(cells):
    return table_of(x=list(map(str, cells)), y=range(len(cells)))


@pytest.mark.parametrize(("cells", "says", "mended"), DOUBTS.values(), ids=DOUBTS)
def test_a_doubt_says_what_it_is_and_its_remedy_settles_it(cells, says, mended):
    table = with_y(cells)
    doubt = find_doubts(table, ["x", "y"])[0]
    assert says in doubt.text
    table = doubt.remedy.apply(table)
    x = table["x"]
    held = x.cells.to_pylist() if x.is_text else x.values.tolist()
    assert [one if x.present[row] else None for row, one in enumerate(held)] == mended
    assert doubt.key not in [one.key for one in find_doubts(table, ["x", "y"])]


def test_a_doubt_follows_the_cells_the_model_and_its_dismissal():
    table = with_y([*PAY, 99999])
    (doubt,) = find_doubts(table, ["x", "y"])
    assert not find_doubts(table, ["y"])
    assert not find_doubts(SetText(8, 0, "70").apply(table), ["x", "y"])
    dismissed = Dismiss(doubt.key).apply(table)
    assert not find_doubts(dismissed, ["x", "y"])
    assert find_doubts(undone(table, dismissed), ["x", "y"]) == (doubt,)


def test_serial_numbers_under_a_heading_for_dates_can_be_read_as_dates():
    table = table_of(hire_date=[25570, 25571], pay=[25570, 25571])
    (doubt,) = find_doubts(table, table.names)
    assert doubt.remedy.apply(table)["hire_date"].values.tolist() == [1, 2]


def test_quarters_among_months_can_be_left_out():
    table = with_y(["2020 Q1", "2020 JAN", "2020 FEB"])
    (doubt,) = find_doubts(table, ["x", "y"])
    assert doubt.remedy.apply(table).included.tolist() == [False, True, True]


RANDOM = np.random.default_rng(0)
ORDINARY = {
    "pay": RANDOM.lognormal(10, 0.7, 400).round(-2),
    "years": RANDOM.poisson(4, 400),
    "scores": RANDOM.integers(40, 100, 400),
    "changes": RANDOM.integers(-5, 6, 400),
    "dummy": RANDOM.integers(0, 2, 400),
    "doses": [0, 0, 100, 100, 200, 200, 300, 400, 500],
    "three decimals": ["1.125", "2.250", "3.375"],
    "losses": ["410", "15", "530", "(99)"],
    "grades": ["A+", "A", "A-", "B", "C", "C++"],
    "a few gaps": [*PAY, *PAY, "", "NA"],
}


@pytest.mark.parametrize("cells", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_column_raises_none(cells):
    assert find_doubts(with_y(cells), ["x", "y"]) == ()


@pytest.mark.parametrize("key", list(examples()))
def test_no_example_raises_one(key):
    table = examples()[key].project().table
    assert find_doubts(table, table.names) == ()
