"""What a column means follows its cells as they are now."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import UserError
from core.importing.clipboard import Paste
from core.table import arrow
from core.table.column import Column
from core.table.edits import ChooseStyle, DeleteRows, InsertColumn, InsertRows, SetText, Sort
from core.table.order import Order
from core.table.rereading import rereadings
from core.table.style import Style
from core.table.table import Table
from core.typed_number import read_number
from tests.helpers import contents, table_of, undone

TELLING = [
    *("", "NA", "x", "EU", "2", "8", "2,5", "2.5", "4.125", "4,125", "1.234,5", "$3", "¥3"),
    *("01/03/2021", "15/03/2021", "03/15/2021", "20210130", "20210131", "202212", "2020.10"),
    *("15-25K", "150元/天", "9000元/月"),
]


def typed(*texts):
    table = Table.from_rows(["c"], [])
    for row, text in enumerate(texts):
        table = SetText(row, 0, text).apply(table)
    return table


def days(*day):
    return (date(*day) - date(1970, 1, 1)).days


@given(st.data())
def test_any_two_histories_that_end_in_the_same_cells_read_the_same(data):
    table, texts = typed("1"), st.sampled_from(TELLING)
    for _ in range(data.draw(st.integers(1, 10))):
        row = st.integers(0, table.row_count)
        rows = st.sets(st.integers(0, table.row_count - 1), min_size=1).map(sorted).map(np.array)
        choices = [
            st.builds(SetText, row, st.just(0), texts),
            st.builds(Paste, st.lists(texts, min_size=2).map("\t\n".join), row, st.just(0)),
            st.builds(InsertRows, rows),
            st.builds(Sort, st.just(0), st.booleans()),
            st.builds(DeleteRows, rows.filter(lambda some, n=table.row_count: len(some) < n)),
        ]
        edit = data.draw(st.one_of(choices))
        if isinstance(edit, Paste) and table.is_empty:  # That is an import.
            continue
        try:
            table = edit.apply(table)
        except UserError:
            continue
        if data.draw(st.booleans()):  # Values that are known get carried along.
            _ = table.columns[0].values
    column = table.columns[0]
    other = typed(*column.cells.to_pylist()).columns[0]
    assert column.style == other.style
    np.testing.assert_array_equal(column.values, other.values)
    assert [column.has_value(row) for row in range(table.row_count)] == other.present.tolist()


def test_a_corrected_comma_leaves_no_trace():
    table = table_of(y=[2, 4, 6, 8])
    for row, text in ((0, "2,5"), (0, "2.5"), (1, "4.125")):
        table = SetText(row, 0, text).apply(table)
    assert table["y"].values.tolist() == [2.5, 4.125, 6, 8]


def test_a_pasted_column_brings_its_own_decimal_mark():
    table = Paste("2,51\n4,125\n6,37", 0, 0).apply(table_of(y=[1.5, 2.5, 3.5]))
    assert table["y"].values.tolist() == [2.51, 4.125, 6.37]


def test_a_later_date_settles_the_order_and_the_change_is_told():
    before = typed("01/03/2021", "08/03/2021")
    after = SetText(2, 0, "15/03/2021").apply(before)
    assert after["c"].values.tolist() == [days(2021, 3, day) for day in (1, 8, 15)]
    assert rereadings(before, after) == [
        "This changes how “c” is read: “01/03/2021” was 2021-01-03, and is now 2021-03-01."
    ]


def test_an_edit_that_changes_no_other_cell_says_nothing():
    before = typed("2", "4")
    assert rereadings(before, SetText(2, 0, "2,5").apply(before)) == []


@pytest.mark.parametrize("text", ["NA", "2021-02-03 06:00:00", "oops"])
def test_one_odd_cell_leaves_compact_dates_as_dates(text):
    column = typed("20210130", "20210131", "20210201", text)["c"]
    assert column.values[0] == days(2021, 1, 30)


def test_what_the_import_settled_holds_until_the_cells_prove_otherwise():
    column = Column("c", arrow.strings(["1.250", "2.500"]), imported=Style(decimal=","))
    assert column.values.tolist() == [1250, 2500]
    assert column.with_cells(np.array([1]), arrow.strings(["2.5"]), Order(2)).values.tolist() == [
        1.25,
        2.5,
    ]


def test_the_users_choice_overrules_the_cells_and_undoes():
    table = table_of(grade=["1", "2", "-99.0", "2.5"])
    chosen = ChooseStyle(0, Style(missing=("-99",))).apply(table)
    assert chosen["grade"].present.tolist() == [True, True, False, True]
    assert chosen["grade"].complaint(2) == "“-99.0” marks a missing value."
    assert ChooseStyle(0, Style("text")).apply(table)["grade"].is_text
    assert contents(undone(table, chosen)) == contents(table)


def test_a_dragged_value_reads_back_where_it_replaces_the_only_proof():
    column = typed("2,5", "4")["c"]
    assert (
        column.with_cells(np.array([0]), arrow.strings([column.spell(2.513)]), Order(3)).values[0]
        == 2.513
    )


@pytest.mark.parametrize(
    ("text", "name", "cells"),
    [
        ("bonus\n10\n20\n30\n", "bonus", ["10", "20", "30"]),
        ("bonus\n10\n20\n", "bonus", ["10", "20", ""]),
        ("team\nSales\nTech\nSales\n", "team", ["Sales", "Tech", "Sales"]),
        ("2021\n10\n20\n30\n", "2021", ["10", "20", "30"]),
        ("x\n10\n20\n30\n", "x (2)", ["10", "20", "30"]),
        ("Sales\nTech\nSales\n", "Column 2", ["Sales", "Tech", "Sales"]),
        ("NA\n20\n30\n", "Column 2", ["NA", "20", "30"]),
        ("5\n10\n20\n30\n", "Column 2", ["5", "10", "20", "30"]),
    ],
)
def test_a_heading_pasted_with_its_column_becomes_the_name(text, name, cells):
    table = InsertColumn(1).apply(table_of(x=[1, 2, 3]))
    pasted = Paste(text, 0, 1).apply(table)
    assert (pasted.names[1], pasted.columns[1].cells.to_pylist()) == (name, cells)
    assert contents(undone(table, pasted)) == contents(table)


@pytest.mark.parametrize("header", ["", "n\tx\ty\n"])
def test_a_paste_into_an_empty_table_has_the_notes_of_a_file(header):
    text = header + "A\t1\t3\nB\t2\t4\nC\t5\t9\nTotal\t8\t16\n"
    table = Paste(text, 0, 0).apply(Table.from_rows(["x", "y"], []))
    assert table.included.tolist() == [True, True, True, False]
    assert "total" in table.origin.left_out[0]


def test_part_of_a_column_reads_as_the_whole_does():
    column = replace(typed("1,250", "2,5")["c"])
    assert column.part(slice(0, 1)).values.tolist() == [1.25]


@pytest.mark.parametrize(
    ("text", "is_whole", "value"),
    [
        ("10.000", True, 10_000), ("10,000", True, 10_000), ("1 000 000", True, 1e6),
        ("1e4", True, 10_000), ("1,5", True, None), ("0.500", True, None), ("１２", True, 12),
        ("0,05", False, 0.05), ("0,005", False, 0.005), ("0。1", False, 0.1), ("−2", False, -2),
        ("1.250", False, 1.25), ("1,250", False, None), ("5,000", False, 5000),
        ("1,250.5", False, 1250.5), ("nan", False, None), ("", False, None),
    ],
)  # fmt: skip
def test_a_number_typed_in_a_box_or_an_option(text, is_whole, value):
    assert read_number(text, is_whole) == value
