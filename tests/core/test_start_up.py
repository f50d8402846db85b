"""`slopelab fit` starts on its file before it has loaded its libraries or read its options."""

import json
import subprocess
import sys

import pytest
import xlsxwriter

from core.plots.registry import PLOTS
from tests.helpers import ROOT


def fit(*arguments):
    command = [sys.executable, ROOT / "main.py", "fit", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def modules_of(code):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    return set(subprocess.check_output(command, cwd=ROOT, text=True).splitlines()[-1].split())


@pytest.fixture
def book(tmp_path):
    """Each sheet's name is its slope."""
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as made:
        for slope, name in ((2, "two"), (3, "three")):
            sheet = made.add_worksheet(name)
            for at, row in enumerate([("x", "y"), *((x, slope * x) for x in (1, 5, 2, 9))]):
                sheet.write_row(at, 0, row)
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize(
    ("before", "after", "slope"),
    [([], [], 2), ([], ["--sheet", "three"], 3), ([], ["--shee=2"], 3), (["--sheet=2"], [], 3)],
)
def test_the_options_decide_what_is_read_wherever_they_stand(book, before, after, slope):
    printed = json.loads(fit(*before, book, *after, "--json").stdout)
    assert printed["exact"]["coefficients"][1] == pytest.approx(slope)


def test_a_fault_is_told_once_and_in_the_chosen_language(book):
    book.write_bytes(book.read_bytes()[:200])
    ended = fit(book, "--language", "zh_CN")
    assert (ended.returncode, len(ended.stderr.splitlines())) == (1, 1)
    assert "工作簿" in ended.stderr


def test_a_wrong_call_ends_cleanly_while_the_file_is_being_read(book):
    ended = fit(book, "--alpha", "fast")
    assert ended.returncode == 2
    assert "--alpha" in ended.stderr.splitlines()[-1]


def test_the_help_lists_the_plots():
    assert ", ".join(PLOTS) in " ".join(fit("--help").stdout.split())


def test_the_first_steps_of_reading_wait_for_no_large_library():
    assert not {"numpy", "pyarrow"} & modules_of("import core.cli.loading")


def test_a_plain_fit_loads_nothing_that_it_does_not_need(tmp_path):
    rows = "Ann Lee,1,5\nBo,2,7\nCy van Dam,3,10\n"
    (path := tmp_path / "staff.csv").write_text("name,x,y\n" + rows, encoding="utf-8")
    loaded = modules_of(f"from core.cli.fit import fit; fit([{str(path)!r}, '--json'])")
    assert "scipy.special" in loaded
    assert not {"pandas", "matplotlib", "clevercsv", "core.plots"} & loaded


def test_a_text_file_is_being_split_before_the_reader_has_loaded(tmp_path):
    (path := tmp_path / "staff.csv").write_text("x,y\n1,5\n2,7\n", encoding="utf-8")
    begin = f"from core.cli.loading import *; assert begin_reading([{str(path)!r}]).head_start"
    assert not {"pyarrow.compute", "core.importing.reader"} & modules_of(begin)


def test_a_wrong_call_ends_cleanly_while_a_long_text_file_is_being_split(tmp_path):
    (path := tmp_path / "long.csv").write_bytes(b"x,y\n" + b"1,2\n" * 9_000_000)
    ended = fit(path, "--alpha", "fast")
    assert ended.returncode == 2
    assert "--alpha" in ended.stderr.splitlines()[-1]
