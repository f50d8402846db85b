"""The command line as another program sees it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (path := tmp_path / "工资.csv").write_text("工龄,月薪\n1,5\n2,7\n3,10\n", encoding="utf-8")
    return [sys.executable, ROOT / "main.py", "fit", path]


def test_a_reader_that_has_left_is_no_error(command):
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_result_that_cannot_be_written_is_an_error(command):
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, check=False)
    assert ended.returncode == 1
    assert ended.stderr == b"slopelab: Cannot write stdout: No space left on device.\n"


@pytest.mark.parametrize("code_page", ["cp936", "cp1252"])
def test_json_keeps_chinese_names_under_any_code_page(command, code_page, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", code_page)
    printed = subprocess.check_output([*command, "--json", "--language", "zh_CN"])
    assert json.loads(printed.decode(code_page))["y"] == "月薪"
