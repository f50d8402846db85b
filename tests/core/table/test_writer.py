import csv
import errno
import os
import subprocess
import sys
import tempfile
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Cancelled, UserError
from core.files import write_bytes
from core.importing.reader import read_table
from core.table.writer import write_table
from tests.helpers import ROOT, table_of

FORMULAS = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "'=quoted", "a;=1"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=6))
def test_numbers_round_trip_exactly(tmp_path, suffix, values):
    write_table(table_of(name=["北京"] * len(values), x=values), tmp_path / f"t{suffix}")
    assert read_table(tmp_path / f"t{suffix}").table["x"].values.tolist() == values


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_text_identifiers_dates_and_decimal_commas_survive(tmp_path, suffix):
    table = table_of(
        **{"=名字": FORMULAS},
        code=["007", "12345678901234567890", "1", "2", "3", "4"],
        price=["28,801", "1.200,5 €", "3", "(4)", "oops", "6%"],
        day=["01/02/2021", "25/03/2021", "01/02/1850", "01/02/2021 06:00", "", "?"],
    )
    write_table(table, tmp_path / f"t{suffix}")
    back = read_table(tmp_path / f"t{suffix}").table
    assert back.names == table.names
    for name in ("=名字", "code"):
        assert back[name].cells.to_pylist() == table[name].cells.to_pylist()
    for name in ("price", "day"):
        assert back[name].values == pytest.approx(table[name].values, rel=0, abs=0, nan_ok=True)


def test_another_program_reads_the_workbook_with_its_types(tmp_path):
    table = table_of(
        note=["a <b> & c", "bell\a", "_x0041_", "two\nlines"],
        pay=["1.5", "", "-2e-300", "n/a"],
        day=["2021-03-01", "2021-03-01 06:00", "1850-01-02", ""],
    )
    write_table(table, tmp_path / "t.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx", read_only=True).active
    assert sheet.calculate_dimension() == "A1:C5"
    assert [row[1:] for row in sheet.values] == [
        ("pay", "day"),
        (1.5, datetime(2021, 3, 1)),
        (None, datetime(2021, 3, 1, 6)),
        (-2e-300, "1850-01-02"),
        ("n/a", None),
    ]
    sheet.parent.close()
    back = read_table(tmp_path / "t.xlsx").table
    assert back["note"].cells.to_pylist() == table["note"].cells.to_pylist()


def test_a_cell_too_long_for_a_workbook_is_refused_by_its_row(tmp_path):
    with pytest.raises(UserError, match="row 2 is too long"):
        write_table(table_of(note=["a", "b" * 32_768]), tmp_path / "t.xlsx")


def test_a_spreadsheet_sees_chinese_and_no_formulas(tmp_path):
    table = table_of(**{"=名字": FORMULAS})
    write_table(table, tmp_path / "t.csv")
    write_table(table, tmp_path / "t.xlsx")
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    lines = (tmp_path / "t.csv").read_text("utf-8-sig").splitlines()
    for delimiter in ",;":
        assert not any(
            c[0] in "=+-@" for row in csv.reader(lines, delimiter=delimiter) for c in row
        )
    with zipfile.ZipFile(tmp_path / "t.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "t.csv").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        write_table(table_of(x=[1]), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_dying_in_the_middle_of_a_save_leaves_the_old_file_whole(tmp_path):
    (path := tmp_path / "t.csv").write_text("old")
    code = (
        "import os, sys, pathlib, core.files\n"
        "with core.files.atomic_write(pathlib.Path(sys.argv[1])) as file:\n"
        "    file.write(b'new'); file.flush(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", code, path], cwd=ROOT).returncode == 9
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_saving_keeps_a_file_private_and_a_link_a_link(tmp_path):
    (path := tmp_path / "t.csv").touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(path)
    write_bytes(link, b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@pytest.mark.parametrize(("suffix", "count"), [(".csv", 900_001), (".xlsx", 400_001)])
def test_a_long_table_is_written_whole_and_in_order(tmp_path, suffix, count):
    write_table(table_of(x=range(count)), tmp_path / f"t{suffix}")
    assert read_table(tmp_path / f"t{suffix}").table["x"].values.tolist() == list(range(count))


def test_a_cancelled_workbook_leaves_none_of_its_cells_on_the_disk(tmp_path, monkeypatch):
    def cancel(_share):
        raise Cancelled

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(Cancelled):
        write_table(table_of(x=range(20_001)), tmp_path / "t.xlsx", cancel)
    assert list(tmp_path.iterdir()) == []
