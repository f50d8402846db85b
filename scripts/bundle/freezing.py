"""Turning the checkout into a folder that runs by itself, and checking that folder."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bundle import wine
from bundle.pythons import Python
from bundle.tools import HERE, WORK
from environment import ROOT, run, say

_CHECK_SECONDS = 900


def freeze(python: Python) -> Path:
    """The folder that holds what PyInstaller made."""
    say("Freezing the program")
    output = WORK / f"{python.folder.name}-output"
    shutil.rmtree(output, ignore_errors=True)
    command = (
        *(python.program, "-m", "PyInstaller", "--log-level", "ERROR", HERE / "slopelab.spec"),
        *("--distpath", output, "--workpath", output / "work"),
    )
    if python.is_windows:
        wine.add_to_path(python.folder / "Library" / "bin")  # conda keeps libffi and zlib there.
        wine.run_windows(*command)
    else:
        # Or Python's modules would get the system's older expat and zlib, which Qt links to.
        run("env", f"LD_LIBRARY_PATH={python.folder / 'lib'}", *command)
    return output


def check(window: Path, console: Path) -> None:
    """Run the built program: its window checks itself, and its command line fits a table."""
    say("Checking the built program")
    is_under_wine = window.suffix == ".exe" and wine.IS_NEEDED
    as_command: Callable[..., list[str]] = wine.command if is_under_wine else _native
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch)
        command = as_command(window, "--self-check", ROOT / "tests" / "files", output)
        if sys.platform == "linux":
            command = ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24", *command]
        if is_under_wine:
            wine.wait_for_exit()
        ended = _run_alone(command, output)
        if (output / "check.txt").exists():
            say((output / "check.txt").read_text("utf-8").strip())
        _require_success(ended)
        if is_under_wine:
            wine.wait_for_exit()

        (output / "工资.csv").write_text(
            "工龄,月薪\n1,5.5\n2,6.5\n3,8.5\n4,11.5\n", encoding="gb18030"
        )
        ended = _run_alone(as_command(console, "fit", "工资.csv", "--json"), output)
        _require_success(ended)
        answer = json.loads(ended.stdout)
        if [round(value, 9) for value in answer["exact"]["coefficients"]] != [3, 2]:
            sys.exit(f"The command line gave a wrong answer: {answer}")
        say("Fitted a table on the command line")


def _native(*parts: str | Path) -> list[str]:
    return list(map(str, parts))


def _run_alone(command: list[str], folder: Path) -> subprocess.CompletedProcess[bytes]:
    """Away from the checkout, which could otherwise supply what the bundle lacks."""
    return subprocess.run(
        command, cwd=folder, input=b"", capture_output=True, timeout=_CHECK_SECONDS
    )


def _require_success(ended: subprocess.CompletedProcess[bytes]) -> None:
    if ended.returncode:
        said = (ended.stdout + ended.stderr).decode(errors="replace")
        sys.exit(f"{said}\nThe built program failed with status {ended.returncode}.")
