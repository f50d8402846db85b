"""Running Windows programs on Linux. What is added to Wine here is for tests, and never ships."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from bundle.pythons import Python, install_conda_package
from bundle.tools import WORK
from environment import install_debian_packages, install_qt_packages, run, say

PREFIX = WORK / "wine"
IS_NEEDED = os.name != "nt"

_SYSTEM = PREFIX / "drive_c" / "windows" / "system32"
_LOADER = "/usr/lib/wine/wine64"  # Debian's `wine` asks for the 32-bit half as well.
_ICU = 78
_COLOUR_CALLS = (
    *("OpenColorProfileW", "CloseColorProfile", "WcsCreateIccProfile"),
    "GetColorProfileFromHandle",
)
_OVERRIDES = {
    "ucrtbase": "native,builtin",  # Wine 8's lacks functions that NumPy calls.
    "mscms": "native",
    "_wmi.pyd": "",  # Python's `platform` would reach a call that Wine lacks.
    "winedbg.exe": "",  # It would wait for ever after a crash.
}


def prepare(python: Python) -> None:
    """Make Wine 8 enough like Windows 10 for Qt, NumPy and Rust."""
    if not IS_NEEDED:
        return
    install_qt_packages()
    install_debian_packages(
        "wine", "wine64", "fonts-wine", "binutils-mingw-w64-x86-64", "xvfb", "xauth"
    )
    os.environ.update(WINEPREFIX=str(PREFIX), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    # Nothing is to offer .NET or a browser, or to add to the Linux desktop's menus.
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
    stamp, recipe = PREFIX / "made-by", Path(__file__).read_bytes()
    if stamp.exists() and stamp.read_bytes() == recipe:
        return
    say("Setting up Wine")
    shutil.rmtree(PREFIX, ignore_errors=True)
    run_windows("wineboot", "--init")
    run_windows("winecfg", "-v", "win10")
    for name, order in _OVERRIDES.items():
        run_windows("reg", "add", r"HKCU\Software\Wine\DllOverrides", "/v", name, "/d", order, "/f")
    wait_for_exit()
    _unlink_home()
    shutil.copy(python.folder / "ucrtbase.dll", _SYSTEM)
    _add_missing_libraries()
    stamp.write_bytes(recipe)


def command(*parts: str | Path) -> list[str]:
    """What to run, for a Windows program and its arguments."""
    if not IS_NEEDED:
        return list(map(str, parts))
    return [_LOADER, *(path(part) if isinstance(part, Path) else part for part in parts)]


def path(file: Path) -> str:
    """As a Windows program names it."""
    return "Z:" + str(file).replace("/", "\\") if IS_NEEDED else str(file)


def add_to_path(folder: Path) -> None:
    name = "WINEPATH" if IS_NEEDED else "PATH"
    os.environ[name] = f"{path(folder)};{os.environ.get(name, '')}"


def call(*parts: str | Path) -> int:
    """Python under Wine cannot start if its output is a file, so it always gets a pipe."""
    with subprocess.Popen(
        command(*parts), stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        assert process.stdout
        while output := os.read(process.stdout.fileno(), 4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


def run_windows(*parts: str | Path) -> None:
    if status := call(*parts):
        sys.exit(f"This failed with status {status}: {' '.join(map(str, parts))}")


def wait_for_exit() -> None:
    """Wine's desktop outlives its programs by a moment, and is tied to the display it began on."""
    run("wineserver", "--wait")


def _unlink_home() -> None:
    """Wine's Documents and Desktop would be the Linux user's own."""
    for folder in list(PREFIX.glob("drive_c/users/*/*")):
        if folder.is_symlink():
            folder.unlink()
            folder.mkdir()


def _add_missing_libraries() -> None:
    _make_library("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    # Wine's own aborts when Qt asks for the screen's colour profile.
    _make_library("mscms", dict.fromkeys(_COLOUR_CALLS, "refuse"))
    # Windows has ICU, with no version in the names of its functions.
    install_conda_package(f"icu {_ICU}.*", WORK / "icu", is_windows=True)
    for part in ("uc", "dt"):
        shutil.copy(WORK / "icu" / "Library" / "bin" / f"icu{part}{_ICU}.dll", _SYSTEM)
    headers = subprocess.check_output(
        ["x86_64-w64-mingw32-objdump", "-p", _SYSTEM / f"icuuc{_ICU}.dll"], text=True
    )
    names = re.findall(rf"\b((?:ucnv|UCNV)_\w+)_{_ICU}$", headers, re.MULTILINE)
    _make_library("icuuc", {name: f"icuuc{_ICU}.{name}_{_ICU}" for name in names})


def _make_library(name: str, exports: dict[str, str]) -> None:
    """Each export is passed on to another library, or is `refuse`, which returns 0."""
    source, code, listing = (PREFIX / f"{name}.{suffix}" for suffix in ("s", "o", "def"))
    source.write_text(".globl refuse\nrefuse:\n  movl $0, %eax\n  ret\n")
    lines = [f"{export} = {target}" for export, target in exports.items()]
    listing.write_text("\n".join([f"LIBRARY {name}.dll", "EXPORTS", *lines, ""]))
    run("x86_64-w64-mingw32-as", source, "-o", code)
    run("x86_64-w64-mingw32-ld", "--shared", "-e0", code, listing, "-o", _SYSTEM / f"{name}.dll")
