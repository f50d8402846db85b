import zipfile

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from core import limits
from core.doubts import find_doubts
from core.errors import Cancelled, UserError
from core.importing.reader import read_table
from core.model.spec import Spec
from core.problem import usable_rows
from core.table.source import ReadOptions
from tests.helpers import FILES

POINTS = [(1.5, 3), (2.5, 4), (4, 9), (7, 11)]
BODY = "1.5,3\n2.5,4\n4,9\n7,11\n"
NAMED = "A,1.5,3\nB,2.5,4\nC,4,9\nD,7,11\n"


def points(table, x="x", y="y"):
    x, y = table.find(x), table.find(y)
    used = usable_rows(table, Spec((x,), y))
    return list(zip(table[x].values[used], table[y].values[used], strict=True))


SAME_DATA = {
    "windows lines": ("x,y\n" + BODY).replace("\n", "\r\n"),
    "old mac lines": ("x,y\n" + BODY).replace("\n", "\r"),
    "no final line end": "x,y\n" + BODY.strip(),
    "tabs": ("x,y\n" + BODY).replace(",", "\t"),
    "bars": ("x,y\n" + BODY).replace(",", " | "),
    "full-width commas": ("x,y\n" + BODY).replace(",", "，"),
    "decimal commas": ("x,y\n" + BODY).replace(",", ";").replace(".", ","),
    "decimal commas and spaces": ("x,y\n" + BODY).replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'x,y\n"1,5",3\n"2,5",4\n4,9\n7,11\n',
    "excel's hint": "sep=;\nx;y\n1,5;3\n2,5;4\n4;9\n7;11\n",
    "space before a quote": 'n, x, y\n"A", "1,5", 3\n"B", "2,5", 4\n"C", 4, 9\n"D", 7, 11\n',
    "title": "Salaries in 2021\n\nx,y\n" + BODY,
    "padded title": "Salaries,\n,\nx,y\n" + BODY,
    "title with a comma": "Salaries, by city\nx,y\n" + BODY,
    "title with a comma, wider table": "Salaries, by city\nn,x,y\n" + NAMED,
    "title with more commas than the table": "Salaries, by city, 2024\nx,y\n" + BODY,
    "units under a header that the rows stop short of": "Z,x,y,notes\nwho,worked,gross\n" + NAMED,
    "preamble of figures": "Year,2021\nSamples,4\n\nx,y\n" + BODY,
    "comments": "# made by a probe, v2\n# rate: 10, 20\nx,y\n" + BODY,
    "commented header": "# x y\n" + BODY.replace(",", " "),
    "commented header with commas": "# x,y\n" + BODY,
    "group heading": ",Pay,\nn,x,y\n" + NAMED,
    "units": "x,y\n(cm),(kg)\n" + BODY,
    "bare units": "n,x,y\n,years,dollars\n" + NAMED,
    "footnotes": "x,y\n" + BODY + "\nSource: a survey\n* provisional\n",
    "footnote with figures": "x,y\n" + BODY + "Source: a survey, 2021\n",
    "blank rows": "\n\nx,y\n\n1.5,3\n,\n2.5,4\n\n4,9\n7,11\n\n\n",
    "repeated header": "x,y\n1.5,3\n2.5,4\n\nx,y\n4,9\n7,11\n",
    "blank columns": ",x,,y,\n" + "".join(f",{x},,{y},\n" for x, y in POINTS),
    "separator after each row": "x,y\n" + BODY.replace("\n", ",\n"),
    "separator after the header": "x,y,\n" + BODY,
    "remark in a spare cell": "x,y\n1.5,3\n2.5,4,checked\n4,9\n7,11\n",
    "remarks mostly absent": "x,y,note\n1.5,3\n2.5,4,checked\n4,9\n7,11\n",
    "line break in a name": 'n,x,y\n"A\nB",1.5,3\nB,2.5,4\nC,4,9\nD,7,11\n',
    "a zero byte in a name": "n,x,y\n" + NAMED.replace("B", "B\x00"),
    "inch mark": 'n,x,y\n5" pipe,1.5,3\nB,2.5,4\nC,4,9\nD,7,11\n',
    "labelled total": "n,x,y\n" + NAMED + "Total,15,27\n",
    "total on top": "n,x,y\n全国,15,27\n" + NAMED,
    "unlabelled total": "x,y\n" + BODY + "15,27\n",
    "total and average": "n,x,y\n" + NAMED + "Total,15,27\nAverage,3.75,6.75\n",
    "subtotals": "n,x,y\nA,1.5,3\nB,2.5,4\nEast total,4,7\nC,4,9\nD,7,11\nWest total,11,20\n",
    "a firm called Total": "n,x,y\nShell,1.5,3\nTotal,2.5,4\nBP,4,9\nEni,7,11\n",
    "a firm called Total, on top": "n,x,y\n" + NAMED.replace("A", "Total"),
    "a grade called Average": "n,x,y\nGood,1.5,3\nAverage,2.5,4\nPoor,4,9\nAverage,7,11\n",
    "second table": "x,y\n" + BODY + "\nage,weight\n30,70\n40,80\n",
    "aligned": "   x    y\n 1.5    3\n 2.5    4\n   4    9\n   7   11\n",
    "aligned, with a rule": "   x    y\n----  ---\n 1.5    3\n 2.5    4\n   4    9\n   7   11\n",
    "aligned, names with spaces": (
        "city name    x   y\nNew York   1.5   3\nRome       2.5   4\nSan Jose     4   9\n"
        "Oslo         7  11\n"
    ),
    "aligned, with a gap": "  z    x   y\n  8  1.5   3\n     2.5   4\n  8    4   9\n  9    7  11\n",
    "tab runs": "n\t\tx\ty\nA\t\t1.5\t3\nCharlot\t2.5\t4\nC\t\t4\t9\nD\t\t7\t11\n",
    "numbered names": "lot    x   y\nLot 7  1.5  3\nLot 4  2.5  4\nLot 9  4  9\nLot 2  7  11\n",
    "a row commented out": "x y\n1.5 3\n2.5 4\n# 3 99\n4 9\n7 11\n",
    "every line quoted": "".join(f'"{line}"\n' for line in ("x,y\n" + BODY).split()),
    "a full-width comma in the header": "x，y\n" + BODY,
    "more prose than table": "A report\n" * 9 + "x,y\n" + BODY + "Note: a\nSource: b\n",
    "a year as the title": "2021\nx,y\n" + BODY,
    "repeated group heading": "n,Pay,Pay\n,x,y\n" + NAMED,
    "numbered columns": "n,x,y\n,(1),(2)\n" + NAMED,
    "a yearbook's national row": "n,x,y\n全\u3000国,3.1,6.2\n" + NAMED,
    "a sum under any label": "n,x,y\n" + NAMED + "Yhteensä,15,27\n",
    "a block of summaries": "n,x,y\n" + NAMED + "Mean,3.75,6.75\nSD,2.4,3.9\n",
    "合计 inside a name": "n,x,y\n" + NAMED.replace("B", "综合计划部"),
    "markdown": "| x | y |\n|---|---|\n" + "".join(f"| {x} | {y} |\n" for x, y in POINTS),
    "row names with no heading": '"x" "y"\n"1" 1.5 3\n"2" 2.5 4\n"3" 4 9\n"4" 7 11\n',
}


@pytest.mark.parametrize("text", SAME_DATA.values(), ids=SAME_DATA)
def test_a_file_as_people_save_it_gives_the_same_points(read, text):
    assert points(read(text).table) == POINTS


@pytest.mark.parametrize(
    ("names", "codec"),
    [
        *((("面积", "房价"), codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "gbk")),
        *((("année", "coût €"), codec) for codec in ("cp1252", "utf-16-le", "utf-16-be")),
    ],
)
def test_encodings_are_recognised(read, names, codec):
    assert tuple(read(",".join(names) + "\n" + BODY, codec).table.names) == names


def test_one_accent_far_down_a_large_file_is_read_right(read):
    text = "n,x\n" + "plain,1\n" * 60_000 + "Zürich café,2\n"
    assert read(text, "cp1252").table["n"].text(60_000) == "Zürich café"


@pytest.mark.parametrize("text", [BODY, "Some title\n" + BODY, NAMED])
def test_a_file_without_a_header_keeps_its_first_row(read, text):
    table = read(text).table
    assert points(table, *table.names[-2:]) == POINTS


def test_a_typo_in_the_first_row_does_not_make_it_the_header(read):
    table = read("x,y\noops,8\n" + BODY).table
    assert (table.names, table.row_count) == (["x", "y"], 5)


@pytest.mark.parametrize(
    "body", ["0,0\n1,2\n2,4\n3,6\n", "1,2\n2,4\n3,6\n6,12\n", "0,1\n1,3\n2,5\n3,9\n"]
)
def test_a_last_row_that_sums_the_others_by_chance_stays_in(read, body):
    assert read("x,y\n" + body).table.included.all()


def test_one_slipped_comma_does_not_rescale_a_column(read):
    reading = read("x\ty\n1\t1.125\n2\t2.125\n3\t3,5\n4\t4.125\n")
    assert reading.table["y"].values.tolist() == [1.125, 2.125, 3.5, 4.125]
    assert "mixes" in " ".join(reading.notes)


def test_two_digit_years_are_explained(read):
    reading = read("x,y\n1/15/60,3\n1/15/05,4\n")
    assert reading.table["x"].values.tolist() == [-3639, 12798]
    assert "“1/15/60” is 1960-01-15" in " ".join(reading.notes)


def test_asking_for_no_header_keeps_the_first_row(read):
    assert read("n,2019,2020\n" + NAMED, header_row=0).table.row_count == 5


def test_empty_cells_between_tabs_keep_their_columns(read):
    table = read("1\t\t3\n4\t5\t\n7\t\t9\n").table
    assert [column.cells.to_pylist() for column in table.columns] == [
        ["1", "4", "7"],
        ["", "5", ""],
        ["3", "", "9"],
    ]


def test_years_can_be_column_names(read):
    assert points(read("n,2019,2020\n" + NAMED).table, "2019", "2020") == POINTS


def test_empty_and_repeated_names_are_told_apart(read):
    assert read(",a,a\n" + NAMED).table.names == ["Column 1", "a", "a (2)"]


def test_a_total_is_shown_but_left_out_and_the_note_says_so(read):
    reading = read("n,x,y\n" + NAMED + "合计,15,27\n")
    assert reading.table.included.tolist() == [True] * 4 + [False]
    assert "total or average: line 6" in " ".join(reading.notes)


@pytest.mark.parametrize("row", ["Big, Apple,5,6", "E,1,200,6", "5,6"])
def test_a_row_that_may_have_shifted_is_left_out_by_name(read, row):
    reading = read("n,x,y\n" + NAMED + row + "\n")
    assert points(reading.table) == POINTS
    assert "shifted: line 6" in " ".join(reading.notes)


def test_a_header_too_short_for_its_rows_is_refused_until_confirmed(read):
    with pytest.raises(UserError, match="2 names, but the rows have 3"):
        read("x,y\n1,2,5\n2,4,25\n3,6,5\n")
    assert read("x,y\n1,2,5\n2,4,25\n", header_row=1).table.names == ["x", "y", "Column 3"]


def test_what_reads_two_ways_is_named_and_can_be_changed(read):
    text = "when\tpay\n01/02/2021\t1,250\n03/04/2021\t2,500\n"
    reading = read(text)
    doubts = find_doubts(reading.table, ["when", "pay"])
    assert all(any(f"“{n}” read" in doubt.text for doubt in doubts) for n in ("when", "pay"))
    assert points(reading.table, "when", "pay")[0] == (18629, 1250)
    assert points(read(text, decimal=",", date_order="dmy").table, "when", "pay")[0] == (
        18659,
        1.25,
    )


def test_other_columns_settle_a_column_that_reads_two_ways(read):
    assert points(read("x;y\n0,5;1.200\n1,5;2.400\n").table) == [(0.5, 1200), (1.5, 2400)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("\n , \n", "empty"),
        (np.random.default_rng(0).bytes(4000), "not a text file"),
        (b"PK\x03\x04 not really", "damaged"),
        ('n,x,y\nA,1,2\n"B,2,3\nC,3,4\nD,4,5\n', "quote"),
        ('x;y;n\n1,5;3;a\n2,5;4;"b\n3,5;8;c\n', "quote opens in row 3"),
        ('n,x,y\nA,1,3\n",2,4\n",3,8\n', "quote opens in row 3"),
        (",".join("1" * 2001) + "\n", "2,000 columns"),
    ],
    ids=range(8),
)
def test_an_unusable_file_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)


def test_a_vanished_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "gone.csv", tmp_path):
        with pytest.raises(UserError, match="Cannot read"):
            read_table(path)


def test_the_limits_hold_for_files_and_for_unpacked_workbooks(read, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    with pytest.raises(UserError, match="million rows"):
        read("x,y\n" + BODY)
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    with pytest.raises(UserError, match="2 GB"):
        read("1" * 10_001)
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", "0" * 10_001)
    with pytest.raises(UserError, match="2 GB"):
        read_table(tmp_path / "bomb.xlsx")


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_reads_as_its_cells_show(suffix):
    reading = read_table(FILES / f"shops.{suffix}")
    table = reading.table
    assert (reading.options.sheet, table.names) == ("销售", ["Code", "Opened", "Share", "Sales"])
    assert points(table, "Share", "Sales") == [(42.1, 1.234), (7, 2.345), (12.5, 4.567)]
    assert (table["Code"].text(0), table["Opened"].values[0]) == ("007", 18711)
    assert read_table(FILES / f"shops.{suffix}", ReadOptions(sheet="1")).options.sheet == "About"
    with pytest.raises(UserError, match="About, 销售"):
        read_table(FILES / f"shops.{suffix}", ReadOptions(sheet="nope"))


def test_reading_can_be_cancelled(tmp_path):
    def cancel(_share):
        raise Cancelled

    (tmp_path / "a.csv").write_text("x,y\n" + BODY)
    with pytest.raises(Cancelled):
        read_table(tmp_path / "a.csv", progress=cancel)


@given(st.binary(max_size=60) | st.text('12.,;\t "\n\n\rx#-/：', max_size=60))
def test_any_bytes_give_a_table_or_a_message(read, content):
    try:
        table = read(content).table
    except UserError as error:
        assert str(error).endswith(".")
    else:
        assert {len(column.cells) for column in table.columns} == {table.row_count}


def test_a_long_sheet_away_from_the_corner_keeps_its_percentages_in_place(tmp_path):
    rows = range(12_000)
    with xlsxwriter.Workbook(tmp_path / "long.xlsx") as book:
        sheet, percent = book.add_worksheet(), book.add_format({"num_format": "0%"})
        sheet.write_row(3, 2, ["x", "share"])
        for row in rows:
            sheet.write(4 + row, 2, row)
            sheet.write(4 + row, 3, 0.25, None if row % 7 else percent)
    table = read_table(tmp_path / "long.xlsx").table
    assert table["x"].values.tolist() == list(rows)
    assert table["share"].values.tolist() == [0.25 if row % 7 else 25 for row in rows]


def test_a_header_longer_than_its_rows_is_no_title(read):
    assert list(read("Survey\nYears,pay,any notes\n" + BODY).table.names[:2]) == ["Years", "pay"]
