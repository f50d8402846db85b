"""A Python for the system that is being built for, with the project's dependencies in it."""

import asyncio
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import rattler

from bundle.tools import WORK
from environment import ROOT, run, say

VERSION = "3.12"
CONDA_CACHE = WORK / "conda"


@dataclass(frozen=True)
class Python:
    folder: Path
    is_windows: bool

    @property
    def program(self) -> Path:
        return self.folder / ("python.exe" if self.is_windows else "bin/python")

    @property
    def site_packages(self) -> Path:
        library = "Lib" if self.is_windows else f"lib/python{VERSION}"
        return self.folder / library / "site-packages"


def install_python(name: str, extra: str, *, is_windows: bool) -> Python:
    """With the newest dependencies that `pyproject.toml` and its `extra` allow, and no others."""
    # Nothing of this machine's Python may reach the one that is installed here.
    for setting in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(setting, None)
    os.environ["PYTHONNOUSERSITE"] = "1"
    say(f"Installing Python {VERSION} and the dependencies")
    python = Python(WORK / name, is_windows)
    install_conda_package(f"python {VERSION}.*", python.folder, is_windows=is_windows)
    command = ["pip", "install", "--quiet", "--exact", "--upgrade", "--only-binary=:all:"]
    if is_windows:
        command += ["--python-platform=windows", f"--python-version={VERSION}"]
        command += [f"--python={sys.executable}", f"--target={python.site_packages}"]
    else:
        command += [f"--python={python.program}"]
    run(sys.executable, "-m", "uv", *command, "-r", ROOT / "pyproject.toml", f"--extra={extra}")
    return python


def install_conda_package(spec: str, folder: Path, *, is_windows: bool) -> None:
    """conda-forge is the one source of a Windows Python that needs no Windows to install."""
    system = rattler.Subdir("win-64") if is_windows else rattler.Subdir.current()
    is_foreign = is_windows and os.name != "nt"
    machine = [] if is_foreign else rattler.VirtualPackage.detect()

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"], [spec], platforms=[system, "noarch"], virtual_packages=machine
        )
        await rattler.install(records, folder, CONDA_CACHE, platform=system, show_progress=False)

    asyncio.run(install())
