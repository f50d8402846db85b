import gzip
import io
import re
import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest
import xlsxwriter

from core.doubts import Reread, find_doubts
from core.errors import UserError
from core.importing.reader import read_table
from core.importing.sheet_facts import repacked
from core.table.source import ReadOptions
from tests.helpers import FILES

ROWS = [[1, 31.5], [2, 34.25], [3, 38.125], [5, 44]]


@pytest.fixture
def workbook(tmp_path):
    """Reads the workbook that `fill` makes."""

    def read(fill, **options):
        with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
            fill(book.add_worksheet(), book)
        return read_table(tmp_path / "book.xlsx", ReadOptions(**options)).table

    return read


def write(sheet, rows, top=0, left=0):
    for at, row in enumerate(rows, top):
        sheet.write_row(at, left, row)


def test_merged_cells_fill_down_and_across_but_a_title_stays_a_title(workbook):
    def fill(sheet, _):
        sheet.merge_range("A1:C1", "Pay survey")
        sheet.merge_range("A2:A3", "Team")
        sheet.merge_range("B2:C2", "2024")
        write(sheet, [["years", "pay"], *ROWS], 2, 1)
        sheet.merge_range("A4:A5", "Sales")
        sheet.merge_range("A6:A7", "Tech")
        sheet.merge_range("A8:C8", "Source: payroll")

    table = workbook(fill)
    assert table.names == ["Team", "2024 years", "2024 pay"]
    assert table["Team"].cells.to_pylist() == ["Sales", "Sales", "Tech", "Tech"]
    assert table.find("pay") == "2024 pay"


def test_text_in_a_workbook_has_its_own_marks_beside_stored_numbers(workbook):
    rows = [["x", "pay"], [1.125, "42.100,5"], [2.125, "45.800"], [3.125, 51.125], [4.125, 60400]]
    for options in ({}, {"decimal": ","}):
        table = workbook(lambda sheet, _: write(sheet, rows), **options)
        assert table["pay"].values.tolist() == [42100.5, 45800, 51.125, 60400]
        assert table["x"].values.tolist() == [1.125, 2.125, 3.125, 4.125]


@pytest.mark.parametrize("stored", [42100, 42100.5])
def test_text_that_reads_two_ways_takes_the_size_of_the_stored_numbers(workbook, stored):
    rows = [["x", "pay"], [1.5, stored], [2.5, "45.800"], [3.5, 51000]]
    assert workbook(lambda sheet, _: write(sheet, rows))["pay"].values[1] == 45800


def test_an_october_that_a_spreadsheet_cut_short_is_no_january(workbook):
    months = [2020.1, 2020.2, 2020.9, 2020.1, 2020.11, 2021.1]
    rows = [["month", "pay"], *zip(months, range(6), strict=True)]
    days = workbook(lambda sheet, _: write(sheet, rows))["month"].values
    assert [date.fromordinal(719_163 + int(day)).month for day in days] == [1, 2, 9, 10, 11, 1]


def test_hidden_rows_are_a_doubt_whose_remedy_leaves_them_out(workbook):
    def fill(sheet, _):
        write(sheet, [["years", "pay"], *ROWS])
        sheet.set_row(2, options={"hidden": True})

    (doubt,) = find_doubts(workbook(fill), ["years", "pay"])
    table = workbook(fill, **doubt.remedy.changes)
    assert table.included.tolist() == [True, False, True, True]
    assert not find_doubts(table, ["years", "pay"])


@pytest.mark.parametrize("result", [None, 7])
def test_formulas_count_only_once_they_have_been_computed(workbook, result):
    def fill(sheet, _):
        write(sheet, [["years", "pay"], *ROWS])
        sheet.write_formula("B3", "=A3*2", value=result or 0)

    table = workbook(fill)
    doubts = find_doubts(table, ["years", "pay"])
    assert table["pay"].present.tolist() == [True, bool(result), True, True]
    assert [doubt.remedy for doubt in doubts] == ([] if result else [Reread()])


def test_formulas_with_no_stored_result_are_named(tmp_path):
    book = openpyxl.Workbook()
    for row in [["years", "pay"], *ROWS, [6, "=A6*9"]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    table = read_table(tmp_path / "a.xlsx").table
    assert "never computed (1)" in find_doubts(table, ["years", "pay"])[0].text


@pytest.mark.parametrize("far", ["XFD1048576", "AZ1000000", "XFD2"])
@pytest.mark.parametrize("value", [None, "stray"])
def test_one_far_cell_does_not_count(workbook, far, value):
    def fill(sheet, book):
        write(sheet, [["years", "pay"], *ROWS])
        sheet.write(far, value, book.add_format({"bg_color": "yellow"}))

    table = workbook(fill)
    assert (table.names, table.row_count) == (["years", "pay"], 4)
    assert [far in note for note in table.origin.left_out] == ([True] if value else [])


def test_an_ods_sheet_merges_hides_and_passes_over_a_long_gap(tmp_path):
    def row(*cells, attributes=""):
        return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"

    def cell(text, attributes=""):
        start = f'<table:table-cell office:value-type="string" {attributes}>'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    sheet = [
        row(cell("team"), cell("pay")),
        row(cell("A", 'table:number-rows-spanned="2"'), cell(31)),
        row("<table:covered-table-cell/>", cell(34), attributes='table:visibility="collapse"'),
        row("<table:table-cell/>", attributes='table:number-rows-repeated="1000000"'),
        row('<table:table-cell table:number-columns-repeated="900"/>', cell("stray")),
    ]
    with zipfile.ZipFile(FILES / "shops.ods") as archive:
        content = archive.read("content.xml").decode()
        written = f'<table:table table:name="a">{"".join(sheet)}</table:table>'
        content = re.sub("(?s)<table:table .*</table:table>", written, content)
        (tmp_path / "a.ods").write_bytes(repacked(archive, "content.xml", content.encode()))
    table = read_table(tmp_path / "a.ods").table
    assert (table["team"].cells.to_pylist(), table.origin.hidden_rows) == (["A", "A"], 1)


def test_an_xls_sheet_merges_and_hides():
    table = read_table(FILES / "merged.xls").table
    assert (table["team"].cells.to_pylist(), table.origin.hidden_rows) == ([*"AABB"], 1)


def test_an_xls_sheet_with_a_far_cell_is_refused_by_its_name():
    with pytest.raises(UserError, match="IV65536"):
        read_table(FILES / "far-cell.xls")


def test_charts_and_a_list_of_contents_are_passed_over(workbook):
    def fill(sheet, book):
        write(sheet, [[1, "Pay by years"], [2, "Pay by team"], [3, "Notes"]])
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Data!$B$2:$B$5"})
        book.add_chartsheet().set_chart(chart)
        write(book.add_worksheet("Data"), [["years", "pay"], *ROWS])

    assert workbook(fill).names == ["years", "pay"]


@pytest.mark.parametrize("write", ["to_stata", "to_parquet"])
def test_stata_and_parquet_keep_their_names_and_types(tmp_path, write):
    frame = pd.DataFrame(
        {
            "pay": [1.125, 2.125, None],
            "sex": pd.Categorical(["F", "M", "F"]),
            "hired": pd.to_datetime(["1970-01-02", "1970-01-03", "1970-02-01"]),
            "years": [2019, 2020, 2021],
        }
    )
    getattr(frame, write)(tmp_path / "named wrongly.csv")
    table = read_table(tmp_path / "named wrongly.csv").table
    assert table["pay"].cells.to_pylist() == ["1.125", "2.125", ""]
    assert table["sex"].cells.to_pylist() == ["F", "M", "F"]
    assert table["hired"].values.tolist() == [1, 2, 31]
    assert table["years"].values.tolist() == [2019, 2020, 2021]


def zipped():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("pay.csv", "x,y\n1,2\n")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"<html><body><table><tr><td>1</td></tr></table>", "web page"),
        ("\n<!DOCTYPE html><table>".encode("utf-16"), "web page"),
        (b'<?xml?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">', "2003 XML"),
        (b"$FL2@(#) IBM SPSS STATISTICS" + bytes(200), "SPSS"),
        (b"%PDF-1.7\n", "PDF"),
        (gzip.compress(b"x,y\n1,2\n"), "Unpack"),
        (zipped(), "Unpack"),
        (b"PAR1 nothing PAR1", "Parquet file is damaged"),
        (b"<stata_dta><header>", "Stata file is damaged"),
    ],
    ids=range(9),
)
def test_other_formats_are_refused_by_name(read, content, name):
    with pytest.raises(UserError, match=name):
        read(content)


def test_times_with_a_zone_in_parquet_are_dates_in_utc(tmp_path):
    times = pd.to_datetime(["1970-01-02 14:00", None, "1970-01-03 08:00"])
    frame = pd.DataFrame({"when": times.tz_localize("Asia/Shanghai"), "y": [1, 2, 3]})
    frame.to_parquet(tmp_path / "zoned.parquet")
    when = read_table(tmp_path / "zoned.parquet").table["when"]
    assert when.values[[0, 2]].tolist() == [1.25, 2]
    assert (when.text(0), when.text(1)) == ("1970-01-02 06:00:00+00:00", "")
