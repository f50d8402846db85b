"""What the scripts need before they can run: a virtual environment, and Debian's packages.

Only the standard library is used, and an old Python gets as far as being told that it is too old.
"""

from __future__ import annotations

import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent

_QT_PACKAGES = (
    *("libegl1", "libgl1", "libglib2.0-0", "libdbus-1-3", "libfontconfig1", "libxkbcommon0"),
    *("libxkbcommon-x11-0", "libx11-xcb1", "libxcb-cursor0", "libxcb-icccm4", "libxcb-image0"),
    *("libxcb-keysyms1", "libxcb-randr0", "libxcb-render-util0", "libxcb-shape0", "libxcb-xkb1"),
    *("fonts-dejavu-core", "fonts-noto-cjk"),
)


def set_up(extra: str = "") -> Path:
    """The Python of `.venv`, with SlopeLab's dependencies and those of `extra` installed."""
    install_qt_packages()
    python = make_venv(ROOT / ".venv")
    stamp = ROOT / ".venv" / f"installed-{extra or 'app'}"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        say("Installing Python packages into .venv")
        project = f".[{extra}]" if extra else "."
        run(python, "-m", "pip", "install", "--quiet", "--editable", project, cwd=ROOT)
        stamp.write_bytes(wanted)
    return python


def make_venv(folder: Path) -> Path:
    """Its Python. A venv that an interruption left without pip is made again."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if shutil.which("pip", path=python.parent.as_posix()):
        return python
    base = os.environ.get("PYTHON", sys.executable)
    if subprocess.call([base, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]):
        sys.exit("SlopeLab needs Python 3.11 or later. Run this with one, or name one in PYTHON.")
    if importlib.util.find_spec("ensurepip") is None:
        install_debian_packages("python3-venv")
    run(base, "-m", "venv", folder)
    return python


def install_qt_packages() -> None:
    install_debian_packages(*_QT_PACKAGES)


def install_debian_packages(*names: str) -> None:
    """Does nothing on a system without apt."""
    if not shutil.which("apt-get"):
        return
    query = ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}\n"]
    states = set(subprocess.check_output(query, text=True).splitlines())
    # Newer releases add t64 to some names.
    missing = [name for name in names if not {f"installed {name}", f"installed {name}t64"} & states]
    if missing:
        say(f"Installing system packages: {' '.join(missing)}")
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        if os.geteuid() != 0:
            apt.insert(0, "sudo")
        run(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", *missing)


def say(text: str) -> None:
    """Standard output is kept for the program that the script starts."""
    print(text, file=sys.stderr, flush=True)


def run(*command: str | Path, cwd: Path | None = None) -> None:
    """Run one step, and end the script if it fails."""
    try:
        status = subprocess.call(command, cwd=cwd, stdout=sys.stderr)
    except FileNotFoundError:
        sys.exit(f"{command[0]} is needed, and is not installed.")
    if status:
        sys.exit(f"This failed with status {status}: {' '.join(map(str, command))}")


def become(python: Path, *arguments: str | Path) -> NoReturn:
    """Hand over the terminal, the signals and the exit status."""
    if os.name == "nt":  # There, exec returns to the prompt while the program still runs.
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the program too.
        sys.exit(subprocess.call([python, *arguments]))
    os.execv(python, (python, *arguments))
