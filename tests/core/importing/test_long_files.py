"""A long file is read in blocks, and its columns stay in chunks until something needs them."""

from datetime import date, datetime, time

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.doubts import find_doubts
from core.importing import splitting
from core.importing.reader import read_table
from core.table import arrow, cell_bytes

ROWS = 12_000


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(splitting, "_BLOCK_BYTES", 1)


def staff(changed=(), closing=""):
    """`changed` has the lines that stand in place of the usual ones, by row."""
    lines = {at: f"P{at:x},{'AB'[at % 2]},{at % 40},${1000 + at}" for at in range(ROWS)}
    return "\n".join(["name,team,x,y", *(lines | dict(changed)).values(), closing])


def test_every_cell_keeps_its_row(read):
    table = read(staff({9_000: " Ann ,B,7,$5", 11_000: "'=1+1,A,8,$6"})).table
    assert table["name"].stored.num_chunks > 2
    assert [table["name"].text(row) for row in (0, 9_000, 11_000)] == ["P0", "Ann", "=1+1"]
    assert table["x"].part(np.array([11_000, 3, 9_000])).values.tolist() == [8, 3, 7]
    expected = 1000.0 + np.arange(ROWS)
    expected[[9_000, 11_000]] = 5, 6
    assert np.array_equal(table["y"].values, expected)


@pytest.mark.parametrize("line", ["Subtotal,A,1,$1", "P,Subtotal,1,$1"])
def test_one_label_far_down_is_found_among_names_and_among_groups(read, line):
    assert np.flatnonzero(~read(staff({10_001: line})).table.included).tolist() == [10_001]


def test_a_sum_without_a_label_is_found(read):
    total = f",,{sum(at % 40 for at in range(ROWS))},${sum(range(1000, 1000 + ROWS))}"
    assert np.flatnonzero(~read(staff(closing=total)).table.included).tolist() == [ROWS]


def test_a_line_break_in_a_cell_may_fall_on_the_edge_of_a_block(read):
    for padding in range(16):
        before = f"x,note\n1,{'z' * padding}\n" + "1,a\n" * 8_186
        table = read(before + '3,"p\n4,q"\n' + "1,a\n" * 9_000).table
        assert (table["x"].text(8_187), table["note"].text(8_187)) == ("3", "p\n4,q")


@pytest.mark.parametrize(
    ("cell", "key"), [("€900", "currency:y"), ("1500-2500", "ranges:y"), ("-1500", None)]
)
def test_one_odd_amount_raises_its_doubt_whatever_has_been_looked_at(read, cell, key):
    text = staff({7: "P,A,1,-3", 10_001: f"P,A,1,{cell}"})
    untouched, looked_at = read(text).table, read(text).table
    for column in looked_at.columns:
        assert len(column.present) == ROWS
    for table in (untouched, looked_at):
        assert [doubt.key for doubt in find_doubts(table, ["x", "y"])] == ([key] if key else [])


@given(st.lists(st.lists(st.text(max_size=3), max_size=4), min_size=1, max_size=4), st.data())
def test_chunks_behave_as_one_column(chunks, data):
    texts = [text for chunk in chunks for text in chunk]
    stored = pa.chunked_array(chunks, pa.string())
    rows = data.draw(st.lists(st.integers(0, len(texts) - 1), max_size=6)) if texts else []
    indexes = np.array(rows, np.intp)
    for taken in (arrow.take(stored, indexes), arrow.stacked([stored], indexes)):
        assert (taken.type, taken.to_pylist()) == (pa.large_string(), [texts[row] for row in rows])
    assert cell_bytes.filled(stored).tolist() == [bool(text) for text in texts]
    assert cell_bytes.lettered(stored[1:]).tolist() == [
        max(text + " ") >= "A" for text in texts[1:]
    ]
    assert cell_bytes.has_letters(stored) == any(letter >= "A" for letter in "".join(texts))


def test_a_search_that_threads_share_finds_each_row():
    cells = arrow.strings(["no", "no", "yes"] * 150_000)
    assert np.array_equal(np.flatnonzero(arrow.matches(cells, "y")), np.arange(2, 450_000, 3))


def test_a_sheet_spells_each_type_of_value_in_its_place(tmp_path):
    spelled = [
        (2.5, "2.5"),
        (None, ""),
        (datetime(1969, 7, 20, 20, 17, 40), "1969-07-20 20:17:40"),
        ("word", "word"),
        (date(2024, 2, 29), "2024-02-29"),
        (40, "40"),
        (time(9, 30), "09:30:00"),
        (datetime(2024, 1, 1, 0, 0, 1), "2024-01-01 00:00:01"),
    ]
    book = openpyxl.Workbook()
    book.active.append(["x", "y", "mixed", "exact"])
    for at, (value, _) in enumerate(spelled):
        book.active.append([at, at * at, value, datetime(2024, 1, 1, 6, 0, 0, 250_000 * (at % 2))])
    book.save(tmp_path / "book.xlsx")
    table = read_table(tmp_path / "book.xlsx").table
    assert table["mixed"].cells.to_pylist() == [text for _, text in spelled]
    assert table["exact"].cells.to_pylist()[:2] == [
        "2024-01-01 06:00:00",
        "2024-01-01 06:00:00.250000",
    ]
