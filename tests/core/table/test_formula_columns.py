import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.doubts import find_doubts
from core.errors import UserError
from core.project import Project
from core.project.archive import load_project, save_project
from core.table import arrow
from core.table.edits import (
    ChooseStyle,
    DeleteRows,
    FillDown,
    InsertColumn,
    InsertRows,
    RenameColumn,
    SetBlock,
    SetIncluded,
    SetText,
    Sort,
)
from core.table.finding import Found, Replace, Search, find
from core.table.formula_edits import (
    AddFormula,
    DeleteColumns,
    KeepValues,
    SetFilter,
    SetFormula,
)
from core.table.selection import Selection
from core.table.shelf import ShelvedTable
from core.table.stacking import Stack
from core.table.style import Style
from tests.helpers import after, contents, rows, table_of


def staff():
    return after(
        table_of(city=["A", "B", "A"], pay=[100, 300, 200], rent=[50, 60, 0]),
        AddFormula("ratio", "PAY / rent"),
        AddFormula("band", 'if(ratio > mean(ratio), "high", "low")'),
        SetFilter('city = "A" or ratio > 9'),
    )


def test_formulas_and_the_filter_follow_an_edit():
    assert [row[3:] for row in rows(staff())] == [["2", "low"], ["5", "high"], ["", ""]]
    assert staff().active.tolist() == [True, False, True]
    assert "“pay / rent” divides by zero" in staff()["band"].complaint(2)
    table = after(staff(), SetText(1, 2, "30"), SetText(2, 2, "10"))
    assert [row[3:] for row in rows(table)] == [["2", "low"], ["10", "low"], ["20", "high"]]
    assert table.active.all()


EDITS = st.one_of(
    st.builds(SetText, st.integers(0, 3), st.integers(0, 3), st.sampled_from(["7", "", "A", "0"])),
    st.builds(Sort, st.integers(0, 4), st.booleans()),
    st.builds(RenameColumn, st.integers(0, 4), st.sampled_from(["and", "a b]", "PAY", "x"])),
    st.sampled_from(
        [
            *(InsertRows(np.array([0])), DeleteRows(np.array([0])), InsertColumn(5)),
            *(KeepValues(3), SetFilter(""), AddFormula("", "1"), DeleteColumns((3, 4))),
        ]
    ),
)


@given(st.lists(EDITS, max_size=5))
def test_after_any_edits_the_ratio_is_right_and_undo_restores_all(edits):
    table, history = staff(), []
    for edit in edits:
        before = contents(table), table.filter, table.active.tolist()
        try:
            undo, table = ShelvedTable.of(table), edit.apply(table)
        except (UserError, IndexError):
            continue
        history.append((undo, before))
        pay, rent, *computed = table.columns[1:]
        if computed and len(computed[0].uses) == 2:
            pairs = zip(pay.values.tolist(), rent.values.tolist(), strict=True)
            expected = [a / b if b else math.nan for a, b in pairs]
            np.testing.assert_array_equal(computed[0].values, expected)
    for undo, before in reversed(history):
        table = undo.restored(table)
        assert (contents(table), table.filter, table.active.tolist()) == before


def test_a_new_name_goes_into_every_formula():
    table = after(staff(), RenameColumn(3, "pay to rent"), RenameColumn(1, "月薪"))
    assert table["pay to rent"].formula == "月薪 / rent"
    assert table.filter == 'city = "A" or [pay to rent] > 9'
    assert rows(table) == rows(staff())


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (SetFormula(3, 'if(band = "low", 1, 2)'), "own result: “ratio” → “band” → “ratio”"),
        (DeleteColumns((2,)), "formula of “ratio” uses “rent”"),
        (DeleteColumns((3, 4)), "filter uses “ratio”"),
        (SetText(0, 3, "1"), "computed by a formula"),
        (AddFormula("pay", "1"), "already a column"),
        (SetFilter("city"), "A test is needed"),
    ],
)
def test_what_would_break_a_formula_is_explained(edit, reason):
    with pytest.raises(UserError, match=reason):
        edit.apply(staff())


def test_a_formula_whose_input_turns_into_text_says_so_and_recovers():
    table = SetBlock(0, 2, (arrow.strings("abc"),)).apply(staff())
    assert "This is text" in table["ratio"].complaint(0)
    assert rows(SetBlock(0, 2, (arrow.strings(["50", "60", "0"]),)).apply(table)) == rows(staff())


def test_a_year_that_names_a_column_is_not_taken_for_a_number():
    wide = table_of(**{"2023": [2], "2024": [3]})
    with pytest.raises(UserError, match=r"Write \[2024\] for the column"):
        AddFormula("rise", "2024 / 2023").apply(wide)
    assert after(wide, AddFormula("z", "[2024] / [2023] + 2024.0"))["z"].values[0] == 2025.5


def test_a_whole_row_can_be_pasted_past_its_formulas():
    block = tuple(arrow.strings([cell]) for cell in ["C", "80", "10", "2", "low"])
    assert rows(after(staff(), SetBlock(3, 0, block)))[3] == ["C", "80", "10", "8", "high"]


def test_sorting_puts_the_filtered_rows_last():
    assert after(staff(), Sort(1, descending=True))["pay"].values.tolist() == [200, 100, 300]


@pytest.mark.parametrize(
    ("formula", "inside"),
    [
        ("(LN(Pay))", "pay"),
        ("ln(pay / rent)", "pay / rent"),
        ("ln(pay) + 1", ""),
        ("log10(pay)", ""),
    ],
)
def test_a_column_knows_whether_it_is_a_natural_logarithm(formula, inside):
    assert after(staff(), AddFormula("z", formula))["z"].logarithm_of == inside


def test_a_project_keeps_the_formulas_alive(tmp_path):
    save_project(Project(staff()), tmp_path / "a.slopelab")
    table = load_project(tmp_path / "a.slopelab").table
    assert (contents(table), table.filter) == (contents(staff()), staff().filter)
    assert after(table, SetText(0, 1, "150"))["ratio"].values[0] == 3


def test_doubts_reach_a_formulas_inputs_and_pass_over_filtered_rows():
    pay = [*range(40, 70), *[9999] * 5]
    table = after(table_of(x=range(35), pay=pay), AddFormula("y", "ln(pay)"))
    assert ["9,999" in d.text or "9999" in d.text for d in find_doubts(table, ["x", "y"])] == [True]
    assert not find_doubts(after(table, SetFilter("x < 30")), ["x", "y"])


def test_stacking_gives_one_row_for_each_city_and_year():
    wide = table_of(**{"city": ["A", "B"], "2023": ["1k", ""], "2024": [3, 4], "size": [7, 8]})
    table = Stack((1, 2)).apply(after(wide, AddFormula("twice", "2 * size")))
    assert table.names == ["city", "year", "value", "size", "twice"]
    assert rows(table) == [
        ["A", "2023", "1k", "7", "14"],
        ["A", "2024", "3", "7", "14"],
        ["B", "2023", "", "8", "16"],
        ["B", "2024", "4", "8", "16"],
    ]


def test_stacked_cells_keep_their_values_though_their_columns_read_differently():
    wide = table_of(a=["1.5", "2.250"], b=["1,5", "2.250"], c=["x1", "y1"])
    wide = after(wide, ChooseStyle(1, Style(decimal=",")))
    assert after(wide, Stack((0, 1)))["value"].values.tolist() == [1.5, 1.5, 2.25, 2250]
    with pytest.raises(UserError, match="cannot be stacked"):
        Stack((0, 2)).apply(wide)


def test_finding_goes_along_the_rows_and_round_again():
    table, search = table_of(a=["x.y", "xzy", "X.Y!"], b=["", "a x.y", ""]), Search("x.y")
    assert find(table, search, (0, 0), 0) == Found(3, (0, 0), 1)
    assert find(table, search, (0, 0), 1) == Found(3, (1, 1), 2)
    assert find(table, search, (0, 0), -1) == Found(3, (2, 0), 3)
    assert find(table, Search("x.y", whole_cell=True), (2, 0), 1) == Found(1, (0, 0), 1)
    assert find(table, Search("a", column=0), (0, 0), 1) == Found()


def test_replacing_takes_both_texts_literally():
    table, search = table_of(a=["x.y", "xzy", "X.Y!"], b=["", "a x.y", ""]), Search("x.y")
    assert rows(after(table, Replace(search, "\\1"))) == [
        ["\\1", ""],
        ["xzy", "a \\1"],
        ["\\1!", ""],
    ]
    assert rows(after(table, Replace(search, "", (1, 1)))) == [
        ["x.y", ""],
        ["xzy", "a"],
        ["X.Y!", ""],
    ]


def test_filling_down_copies_the_top_cell():
    assert after(staff(), FillDown(2, 1, 3))["rent"].values.tolist() == [50, 60, 60]


def test_a_mean_passes_over_an_unticked_line_of_totals():
    table = AddFormula("share", "pay / mean(pay)").apply(table_of(pay=[10, 30, 40]))
    table = SetIncluded(Selection.of_row(2), False).apply(table)
    assert table["share"].values.tolist() == [0.5, 1.5, 2]
    assert SetIncluded(Selection.of_row(2), True).apply(table)["share"].values[2] == pytest.approx(
        1.5
    )


def test_the_lower_name_of_a_joined_heading_is_enough_if_it_is_unique():
    table = table_of(**{"薪酬 月薪": [1], "2023 奖金": [2], "2024 奖金": [3]})
    assert AddFormula("a", "2 * 月薪").apply(table)["a"].formula == "2 * [薪酬 月薪]"
    with pytest.raises(UserError, match="no column"):
        AddFormula("a", "2 * 奖金").apply(table)
