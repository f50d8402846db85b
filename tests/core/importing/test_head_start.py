"""A split begun on a guess is used if the guess was right, and leaves no trace if it was wrong."""

import pytest

from core.importing import head_start
from core.importing.head_start import HeadStart
from core.importing.reader import read_table
from core.importing.table_file import TableFile
from core.table.source import ReadOptions


def read_after_a_head_start(tmp_path, content, options=None):
    (path := tmp_path / "table.csv").write_bytes(content)
    file = TableFile(path)
    file.head_start = HeadStart(file.content)
    table = read_table(file, options).table
    return {column.name: column.cells.to_pylist() for column in table.columns}


@pytest.mark.parametrize(
    "content",
    [b"x,y\n1,5\n2,7\n", b'x;y\r\n1;"5"\r\n2;7', b"\xef\xbb\xbfx\ty\n1\t5\n2\t7\n"],
)
def test_a_plain_file_is_split_only_once(tmp_path, monkeypatch, content):
    monkeypatch.delattr(head_start, "split_rows")
    assert read_after_a_head_start(tmp_path, content) == {"x": ["1", "2"], "y": ["5", "7"]}


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("年限,工资\n1,5\n2,7\n".encode("gb18030"), ["年限", "工资"]),
        ("x,y\n1,5\n2,7\n".encode("utf-16"), ["x", "y"]),
        (b"Pay, by year, in 2024\nx,y\n1,5\n2,7\n", ["x", "y"]),
        (b'"x, in years",y\n1,5\n2,7\n', ["x, in years", "y"]),
        (b"x,y\n1,5\n2,7\n\nSource: a survey\n", ["x", "y"]),
        (b"x|y\n1|5\n2|7\n", ["x", "y"]),
    ],
)
def test_any_other_file_is_read_as_it_would_have_been(tmp_path, content, names):
    expected = dict(zip(names, (["1", "2"], ["5", "7"]), strict=True))
    assert read_after_a_head_start(tmp_path, content) == expected


def test_the_chosen_separator_wins_over_one_that_splits_as_evenly(tmp_path):
    found = read_after_a_head_start(tmp_path, b"x;y,z\n1;2,5\n3;4,5\n", ReadOptions(delimiter=";"))
    assert found == {"x": ["1", "3"], "y,z": ["2,5", "4,5"]}
