import tracemalloc

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import UserError
from core.importing.clipboard import Paste, copy_block
from core.table.edits import DeleteRows, InsertRows, RenameColumn, SetText, Sort
from core.table.formula_edits import AddFormula, DeleteColumns
from core.table.selection import Selection
from core.table.shelf import ShelvedTable
from core.table.table import Table
from tests.helpers import table_of, undone, whole_table
from tests.strategies import edits, tables


def cells(table):
    return [column.cells.to_pylist() for column in table.columns]


@given(tables(), st.data())
def test_any_edits_fully_undone_restore_the_table_and_redone_repeat(table, data):
    table = table.as_read_from(None)
    states = [(ShelvedTable.of(table), whole_table(table))]
    for _ in range(data.draw(st.integers(1, 8))):
        try:
            table = data.draw(edits(table)).apply(table)
        except UserError:
            continue
        states.append((ShelvedTable.of(table), whole_table(table)))
    for shelved, state in [*reversed(states), *states]:
        table = shelved.restored(table)
        assert (whole_table(table), ShelvedTable.of(table)) == (state, shelved)


@pytest.mark.parametrize("is_sorted", [False, True])
def test_undo_steps_cost_memory_by_the_change_not_the_table(is_sorted):
    count = 400_000
    table = table_of(x=np.arange(count) % 977, y=np.arange(count)).as_read_from(None)
    table = AddFormula("z", "x * y").apply(Sort(0).apply(table) if is_sorted else table)
    table = DeleteRows(np.array([5])).apply(table)
    tracemalloc.start()
    before, history = pa.total_allocated_bytes(), []
    for row in range(0, count - 100, count // 15):
        rows = np.array([row])
        for edit in (SetText(row, 1, "7"), InsertRows(rows), DeleteRows(rows + 9)):
            history.append(ShelvedTable.of(table))
            table = edit.apply(table)
    del table
    held = pa.total_allocated_bytes() - before + tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held / len(history) < 400_000  # A copy of one column would be five million.


def test_sorting_is_by_value_and_stable_with_blanks_last():
    table = table_of(x=["10", "", "9", "10"], name=["b", "C", "a", "A"])
    assert cells(Sort(0).apply(table))[1] == ["a", "b", "A", "C"]
    assert cells(Sort(0, descending=True).apply(table))[1] == ["b", "A", "a", "C"]
    assert cells(Sort(1).apply(table))[1] == ["a", "A", "b", "C"]


def test_a_column_follows_what_is_typed_into_it():
    table = Table.from_rows(["c"], [])
    assert SetText(0, 0, "Beijing").apply(table)["c"].is_text
    table = SetText(0, 0, "2,5").apply(table)
    table = SetText(1, 0, "1,250").apply(table)
    assert table["c"].values.tolist() == [2.5, 1.25]


@pytest.mark.parametrize("edit", [RenameColumn(0, "y"), RenameColumn(0, " ")])
def test_names_stay_distinct_and_present(edit):
    with pytest.raises(UserError, match="column"):
        edit.apply(table_of(x=[1], y=[2]))


def test_the_last_column_cannot_be_deleted():
    with pytest.raises(UserError, match="at least one column"):
        DeleteColumns((0,)).apply(table_of(x=[1]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5\t6\r\n7\t8\r\n", [["1", "5", "7"], ["", "6", "8"]]),
        ('"a\tb"\t"say ""hi"""\n', [["1", "a\tb"], ["", 'say "hi"']]),
        ("1,5\n2,5\n", [["1", "1,5", "2,5"]]),
        ("New York\n\nRome", [["1", "New York", "", "Rome"]]),
        ("5.5,6\n7.5,8\n", [["1", "5.5", "7.5"], ["", "6", "8"]]),
    ],
)
def test_a_paste_grows_the_table(text, expected):
    assert cells(Paste(text, 1, 0).apply(table_of(x=[1]))) == expected


def test_a_paste_into_an_empty_table_takes_its_header():
    table = Paste("面积\t房价\n50\t150\n80\t250\n", 0, 0).apply(Table.from_rows(["x", "y"], []))
    assert (table.names, table["房价"].values.tolist()) == (["面积", "房价"], [150, 250])


def test_one_value_fills_the_selection():
    table = Paste("0", 0, 0, 2, 2).apply(table_of(x=[1, 2, 3], y=[4, 5, 6]))
    assert cells(table) == [["0", "0", "3"], ["0", "0", "6"]]


def test_copied_text_is_no_formula_and_pastes_back_unchanged():
    table = table_of(a=["=1+1", "two\nlines"], b=["-5", '"q"'])
    text = b"".join(copy_block(table, np.arange(2), [0, 1])).decode()
    assert text.startswith("'=1+1\t-5\n")
    assert cells(Paste(text, 0, 0).apply(table_of(a=[1], b=[2]))) == cells(table)


def test_a_large_sort_keeps_rows_together_and_ties_in_order_and_undoes():
    count = 450_000  # past one stretch
    keys = np.random.default_rng(0).integers(-999, 999, count) / 8
    names = [f"{row}{'号' * (row % 9)}" for row in range(count)]  # short cells and long ones
    table = table_of(name=names, key=keys)
    ordered = Sort(1, descending=True).apply(table)
    expected = sorted(zip(names, keys.tolist(), strict=True), key=lambda row: -row[1])
    assert ordered["name"].cells.to_pylist() == [name for name, _ in expected]
    assert ordered["key"].values.tolist() == [key for _, key in expected]
    assert undone(table, ordered)["name"].cells.to_pylist() == names


@given(st.lists(st.builds(range, st.integers(0, 12), st.integers(0, 12))), st.integers(0, 12))
def test_a_selection_acts_as_the_set_of_its_rows(runs, row):
    selection, rows = Selection.of(*runs), {one for run in runs for one in run}
    assert (len(selection), row in selection) == (len(rows), row in rows)
    assert np.asarray(selection.toggled(row)).tolist() == sorted(rows ^ {row})
    assert np.asarray(selection.before(row)).tolist() == sorted(rows & set(range(row)))
    assert selection.toggled(row).toggled(row) == selection
