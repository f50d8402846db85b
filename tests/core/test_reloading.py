"""Next month's file: the steps and the corrections are made again, and the rest is reported."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import i18n
from core.doubts import find_doubts
from core.errors import UserError
from core.importing.reader import read_table
from core.project import Project
from core.project.archive import load_project, save_project
from core.reloading.steps import read_again, reloaded
from core.table.corrections import PutBack, corrected_places, original_text
from core.table.edits import (
    ChooseStyle,
    DeleteRows,
    InsertColumn,
    RenameColumn,
    SetIncluded,
    SetText,
    Sort,
)
from core.table.formula_edits import AddFormula, DeleteColumns, SetFilter
from core.table.joining import Join
from core.table.stacking import Stack
from core.table.style import Style
from tests.helpers import after, contents, rows, table_of, whole_table
from tests.strategies import edits

PAY = "name,team,pay\nAnn,A,100\nBo,A,20\nCy,B,300\n"
WIDE = "city,2023,2024\nWuhan,10,11\nXian,20,2\nAll,15,16\n"
WIDER = "city,2023,2024,2025\nJinan,1,2,3\nWuhan,10,11,12\nXian,20,2,22\nAll,15,16,17\n"
RENTS = "City,rent\nxian,7\nWuhan,5\nJinan,3\n"


@pytest.fixture
def read(tmp_path):
    def read(text, name="pay.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return read_table(tmp_path / name).table

    return read


@pytest.fixture
def next_month(tmp_path):
    """The project is saved and opened in between, as it would be."""

    def reload(table, text):
        save_project(Project(table), tmp_path / "p.slopelab")
        table = load_project(tmp_path / "p.slopelab").table
        table.source.file.path.write_text(text, "utf-8")
        return reloaded(table, read_again(table.source.file))

    return reload


def account(table):
    return " ".join([*table.origin.not_carried, *table.origin.changes])


def test_a_correction_follows_its_row_and_not_its_place(read, next_month):
    table = after(read(PAY), SetText(1, 2, "200"))
    table = next_month(table, "name,team,pay\nDee,A,20\nCy,B,310\nBo,C,20\nAnn,A,100\n")
    assert table["pay"].values.tolist() == [20, 310, 200, 100]
    assert [original_text(table, table["pay"], row) for row in range(4)] == [None, None, "20", None]
    assert not table.origin.not_carried
    for told in ("New in “name”: Dee", "Changed cells: 2", "still hold: 1"):
        assert told in account(table)


@pytest.mark.parametrize(
    ("line", "pay", "told"),
    [
        ("Bo,A,25\n", [100, 300, 25], "“pay” of Bo was corrected from “20” to “200”, but the sou"),
        ("", [100, 300], "“pay” of Bo was corrected from “20” to “200”, but that row is not"),
        ("Bo,A,200\n", [100, 300, 200], ""),
        ("BO ,A,20\n", [100, 300, 200], ""),
        ("Bo,A,20.00\n", [100, 300, 200], ""),
        ("Bo,C,20\nBo,D,20\n", [100, 300, 20, 20], "that row is not found"),
    ],
    ids=["overtaken", "gone", "agreed", "in capitals", "spelled anew", "two of that name"],
)
def test_a_correction_holds_only_over_the_old_value(read, next_month, line, pay, told):
    table = next_month(after(read(PAY), SetText(1, 2, "200")), PAY.replace("Bo,A,20\n", "") + line)
    assert table["pay"].values.tolist() == pay
    assert len(table.origin.not_carried) == bool(told)
    assert told in account(table)


def test_rows_without_labels_are_found_only_if_all_their_cells_agree(read, next_month):
    table = read("序号,x,y\n1,1,10\n2,2,99\n3,3,30\n")
    table = after(table, SetText(1, 2, "20"), SetIncluded(np.array([2]), False))
    table = next_month(table, "序号,x,y\n1,0,99\n2,1,10\n3,2,99\n4,3,31\n")
    assert (table["y"].values.tolist(), table.included.all()) == ([99, 10, 20, 31], True)
    assert "Rows that you had left out are not found (1)" in account(table)


def test_rows_stay_added_deleted_and_unticked_and_own_columns_keep_their_cells(read, next_month):
    table = after(
        read(PAY),
        *(InsertColumn(3), RenameColumn(3, "note"), SetText(2, 3, "new hire")),
        *(SetText(3, 0, "Eve"), SetText(3, 2, "500"), SetIncluded(np.array([0]), False)),
        *(DeleteRows(np.array([1])), DeleteColumns((1,)), RenameColumn(1, "salary")),
    )
    table = next_month(table, "name,team,pay,age\nCy,B,301,3\nBo,A,21,2\nAnn,A,101,1\nDee,A,4,4\n")
    assert table.names == ["name", "salary", "note", "age"]
    assert rows(table) == [
        ["Cy", "301", "new hire", "3"],
        ["Ann", "101", "", "1"],
        ["Dee", "4", "", "4"],
        ["Eve", "500", "", ""],
    ]
    assert table.included.tolist() == [True, False, True, True]


def test_a_row_that_was_added_is_not_doubled_when_the_source_gets_it(read, next_month):
    table = after(read(PAY), SetText(3, 0, "Eve"), SetText(3, 2, "500"))
    table = next_month(table, PAY + "Eve,B,510\n")
    assert (rows(table)[3:], "added (1)" in account(table)) == ([["Eve", "B", "510"]], True)


def test_headings_may_change_their_case_under_formulas_filters_and_choices(read, next_month):
    shaping = AddFormula("k", "pay / 100"), SetFilter('team = "A"'), Sort(2, descending=True)
    table = after(read(PAY), *shaping, ChooseStyle(2, Style(missing=("-1",))))
    table = next_month(table, PAY.replace("team,pay", "TEAM, Pay") + "Dee,A,-1\n")
    assert (table.names, table.filter) == (["name", "team", "pay", "k"], 'team = "A"')
    assert [(row[0], row[3]) for row in rows(table)] == [
        ("Ann", "1"),
        ("Bo", "0.2"),
        ("Cy", "3"),
        ("Dee", ""),
    ]


def test_a_filter_outlasts_a_month_without_its_column(read, next_month):
    table = next_month(after(read(PAY), SetFilter('team = "A"')), "name,pay\nAnn,100\nCy,300\n")
    assert (table.active.any(), "no longer has “team”" in account(table)) == (False, True)
    assert next_month(table, PAY).active.tolist() == [True, True, False]


def test_columns_with_no_heading_are_the_same_in_another_language(read, next_month):
    table = after(read("1,10\n2,99\n3,30\n"), SetText(1, 1, "20"))
    i18n.set_language("zh_CN")
    assert rows(next_month(table, "1,10\n2,99\n3,30\n4,40\n"))[1::2] == [["2", "20"], ["4", "40"]]


def test_a_stack_takes_in_a_new_year_and_what_was_done_to_a_whole_city(read, next_month):
    before = SetText(1, 0, "Xi'an"), SetText(1, 2, "21"), DeleteRows(np.array([2]))
    table = after(read(WIDE), *before, Stack((1, 2)), SetText(0, 2, "9"))
    assert [original_text(table, table["value"], row) for row in range(4)] == [
        "10",
        None,
        None,
        "2",
    ]
    table = next_month(table, WIDER)
    assert [" ".join(row) for row in rows(table)] == [
        *("Jinan 2023 1", "Jinan 2024 2", "Jinan 2025 3"),
        *("Wuhan 2023 9", "Wuhan 2024 11", "Wuhan 2025 12"),
        *("Xi'an 2023 20", "Xi'an 2024 21", "Xi'an 2025 22"),
    ]
    assert "New in “city”: Jinan. New in “year”: 2025." in account(table)


@pytest.mark.parametrize(
    ("old", "new", "is_taken_in"),
    [
        ("Pay 2023,Pay 2024", "pay 2025", True),
        ("2023年,2024年", "2025年", True),
        ("Nov 2024,Dec 2024", "Jan 2025", True),
        ("Pay 2023,Pay 2024", "Rent 2025", False),
        ("2023,2024", "growth", False),
        ("men,women", "other", False),
    ],
)
def test_only_a_stack_of_years_or_dates_takes_in_new_columns(
    read, next_month, old, new, is_taken_in
):
    table = after(read(f"city,{old}\nA,1,2\nB,4,5\n"), Stack((1, 2)))
    table = next_month(table, f"city,{old},{new}\nA,1,2,3\nB,4,5,6\n")
    assert (table.row_count, new in table.names) == ((6, False) if is_taken_in else (4, True))


def test_a_year_that_was_left_out_of_the_stack_stays_out(read, next_month):
    table = after(read(WIDER), Stack((2, 3)))
    assert next_month(table, WIDER).names == ["city", "2023", "year", "value"]


def test_a_stack_refuses_a_name_that_is_taken():
    with pytest.raises(UserError, match="second column called “Value”"):
        Stack((1, 2)).apply(table_of(Value=[1], a=[2], b=[3]))
    assert Stack((0, 1), ("kind", "a")).apply(table_of(a=[2], b=[3])).names == ["kind", "a"]


def test_a_join_keeps_every_row_and_is_done_again_on_the_corrected_keys(read, next_month):
    table = after(read(WIDE.replace("Xian", "Sian")), Sort(1, descending=True))
    table = after(table, Join(read(RENTS, "rents.csv"), "city", "City"))
    assert [(row[0], row[3]) for row in rows(table)] == [("Sian", ""), ("All", ""), ("Wuhan", "5")]
    table = after(table, DeleteRows(np.array([1])))
    (doubt,) = find_doubts(table, ["rent", "2023"])
    assert ("“Sian”" in doubt.text, find_doubts(table, ["2024", "2023"])) == (True, ())
    assert "no row uses: “xian”, “Jinan”" in doubt.text
    read(RENTS.replace("5", "6"), "rents.csv")
    table = next_month(after(table, SetText(0, 0, "Xian")), WIDER.replace("Xian", "Sian"))
    assert [(row[0], row[3]) for row in rows(table)] == [
        ("Xian", "7"),
        ("Wuhan", "6"),
        ("Jinan", "3"),
    ]


def test_a_join_on_a_formula_and_a_stack_of_joined_columns_are_done_again(read, next_month):
    table = after(read("id,2023\n11,5\n12,6\n"), AddFormula("key", "id - 10"))
    other = "key,2024\n01,50\n2.0,60\n3,70\n"
    table = after(table, Join(read(other, "other.csv"), "key", "key"), Stack((1, 3)))
    table = next_month(table, "id,2023\n13,7\n11,5\n12,6\n")
    assert table["value"].values.tolist() == [7, 70, 5, 50, 6, 60]


def test_long_identity_numbers_and_dates_are_matched_exactly(read):
    ids = table_of(
        id=["110101199003071231", "110101199003071232"], day=["1 Mar 2024", "2 Mar 2024"]
    )
    other = read("id,day,pay\n110101199003071232,2024-03-01,7\n9,2024-03-09,8\n")
    assert Join(other, "id", "id").apply(ids)["pay"].cells.to_pylist() == ["", "7"]
    assert Join(other, "day", "day").apply(ids)["pay"].cells.to_pylist() == ["7", ""]


def test_a_key_that_comes_to_be_repeated_refuses_the_reload(read, next_month):
    table = after(read(WIDE), Join(read(RENTS, "rents.csv"), "city", "City"))
    read(RENTS + "WUHAN,9\n", "rents.csv")
    with pytest.raises(UserError, match="repeats “WUHAN”"):
        next_month(table, WIDE)
    assert next_month(after(table, DeleteColumns((3,))), WIDER).row_count == 4


def test_a_correction_is_put_back_wherever_its_row_has_gone(read):
    table = after(read(PAY), SetText(1, 2, "400"), SetText(0, 0, "An"), Sort(2, descending=True))
    assert corrected_places(table).tolist() == [2, 6]
    table = after(table, PutBack(2, 0, 3))
    assert (rows(table)[0], corrected_places(table).tolist()) == (["Bo", "A", "20"], [6])


def test_a_title_that_passes_to_someone_else_takes_no_correction_with_it(read, next_month):
    table = after(read("title,name,pay\nHead,Ann,9\nClerk,Bo,2\n"), SetText(1, 2, "3"))
    table = next_month(table, "title,name,pay\nClerk,Ed,2\nHead,Bo,2\n")
    assert [(row[1], row[2]) for row in rows(table)] == [("Ed", "2"), ("Bo", "3")]


def test_names_under_a_new_heading_still_find_their_rows(read, next_month):
    table = after(read(PAY), SetText(1, 2, "200"))
    table = next_month(table, PAY.replace("name,team,pay", "who,team,pay\nDee,A,20"))
    assert (table.names[0], table["pay"].values.tolist()) == ("name", [20, 100, 200, 300])


def test_what_was_done_to_one_year_does_not_spread_to_the_next(read, next_month):
    table = after(
        read("city,2023,2024\nA,1,2\nB,3,\n"),
        Stack((1, 2)),
        SetText(3, 2, "3"),
        DeleteRows(np.array([1])),
    )
    table = next_month(table, "city,2024,2025\nA,2,5\nB,,\n")
    assert rows(table) == [["A", "2025", "5"], ["B", "2024", "3"], ["B", "2025", ""]]


def test_a_year_that_is_missing_once_comes_back(read, next_month):
    table = next_month(after(read(WIDER), Stack((1, 2, 3))), WIDE)
    assert next_month(table, WIDER).row_count == 12


def test_a_project_with_no_source_keeps_its_unticked_rows_when_it_gets_one(read):
    table = after(read(PAY), SetIncluded(np.array([1]), False)).without_source()
    assert reloaded(table, read(PAY)).included.tolist() == [True, False, True]
    with pytest.raises(UserError, match="any of this table's columns"):
        reloaded(after(read(PAY), DeleteColumns((1, 2))), read("team,pay\nA,1\n"))


def test_added_rows_and_corrected_keys_are_joined_even_under_a_later_stack(read, next_month):
    rents = Join(read(RENTS, "rents.csv"), "city", "City")
    table = next_month(after(read(WIDE), rents, SetText(3, 0, "Jinan")), WIDE)
    assert table["rent"].cells.to_pylist() == ["5", "7", "", "3"]
    wide = "city,size,2023,2024\nSian,1,2,3\nWuhan,4,5,6\n"
    table = after(read(wide), SetText(0, 0, "Xian"), rents, Stack((2, 3)))
    assert next_month(table, wide.replace("Sian,1", "Sian,9"))["rent"].values.tolist() == [
        7,
        7,
        5,
        5,
    ]


def test_a_key_that_a_reload_needs_cannot_be_deleted(read):
    table = after(
        read(WIDE), AddFormula("key", "city"), Join(read(RENTS, "rents.csv"), "key", "City")
    )
    with pytest.raises(UserError, match="needs “key” as its key"):
        after(table, DeleteColumns((3,)))


def test_a_long_table_can_be_emptied_and_saved(tmp_path):
    table = after(table_of(x=range(20_000)), DeleteRows(np.array([5])), DeleteRows(np.array([9])))
    save_project(Project(after(table, DeleteRows(np.arange(19_998)))), tmp_path / "p.slopelab")
    assert load_project(tmp_path / "p.slopelab").table.row_count == 0


@given(st.data())
def test_whatever_was_done_saving_keeps_it_and_reloading_the_same_file_changes_nothing(
    read, tmp_path, data
):
    table = read(WIDER)
    join = Join(read(RENTS, "rents.csv"), "city", "City")
    for _ in range(data.draw(st.integers(1, 7))):
        can_join = "city" in table.names and not table.source.steps
        try:
            table = data.draw(edits(table) | st.sampled_from([join] * can_join or [Sort(0)])).apply(
                table
            )
        except UserError:
            continue
    save_project(Project(table), tmp_path / "p.slopelab")
    opened = load_project(tmp_path / "p.slopelab").table
    assert whole_table(opened) == whole_table(table)
    # A key that is changed after its join is meant to be matched afresh.
    is_rekeyed = any(hasattr(step, "key") for step in table.source.steps) and (
        (key := table.identified("0:city")) is None or key.original is not key.by_id
    )
    if table.source.file and not is_rekeyed:
        again = reloaded(opened, read_again(opened.source.file))
        assert (contents(again), again.origin.not_carried) == (contents(table), ())
