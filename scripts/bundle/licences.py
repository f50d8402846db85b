"""The licence texts of everything that the bundle carries, in one file."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from bundle.contents import CARRIED_SYSTEM_LIBRARIES
from bundle.pythons import Python
from bundle.tools import HERE

_LICENCE_NAME = re.compile(r"(?i)licen[cs]e|copying|notice")
_NOT_TEXT = (".py", ".pyc", ".rtf", ".docx")
_QT = ("pyside6_essentials", "shiboken6")  # Their wheels hold no text.
_PREFACE = """\
SlopeLab carries the libraries below, each under its own licence.

Qt and PySide6 are used unchanged under the GNU Lesser General Public License, version 3. They are
separate files in this folder, which you may replace. The Qt Company publishes their source code.
"""

Part = tuple[str, list[Path]]


def write_licences(python: Python, bundle: Path) -> None:
    sections = [_PREFACE]
    for title, files in (*_wheels(python), *_conda_packages(python), *_debian_packages(bundle)):
        texts = dict.fromkeys(file.read_text("utf-8", errors="replace") for file in files)
        sections += [f"{'=' * 79}\n{title}\n{'=' * 79}\n", *texts]
    (bundle / "LICENCES.txt").write_text("\n".join(sections), encoding="utf-8")


def _wheels(python: Python) -> Iterator[Part]:
    wheels = metadata.distributions(path=[str(python.site_packages)])
    for wheel in sorted(wheels, key=lambda wheel: wheel.name.lower()):
        files = _texts(Path(file.locate()) for file in wheel.files or ())
        if wheel.name.lower().replace("-", "_") in _QT:
            files = [HERE / "licences" / "LGPL-3.0.txt", HERE / "licences" / "GPL-3.0.txt"]
        if not files:
            sys.exit(f"{wheel.name} comes with no licence text. Add one in {HERE / 'licences'}.")
        yield f"{wheel.name} {wheel.version}", files


def _conda_packages(python: Python) -> Iterator[Part]:
    for listing in sorted((python.folder / "conda-meta").glob("*.json")):
        package = json.loads(listing.read_text("utf-8"))
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        title = f"{package['name']} {package['version']} ({package.get('license', '')})"
        yield title, _texts(sorted(folder.rglob("*")))


def _debian_packages(bundle: Path) -> Iterator[Part]:
    for pattern in CARRIED_SYSTEM_LIBRARIES:
        for library in sorted(bundle.glob(f"_internal/{pattern}")):
            owner = subprocess.check_output(["dpkg-query", "-S", f"*/{library.name}"], text=True)
            package = owner.partition(":")[0]
            yield package, [Path("/usr/share/doc", package, "copyright")]


def _texts(files: Iterable[Path]) -> list[Path]:
    def is_text(file: Path) -> bool:
        is_named_so = _LICENCE_NAME.search(file.name) or file.parent.name == "licenses"
        return bool(is_named_so) and file.is_file() and file.suffix.lower() not in _NOT_TEXT

    return list(filter(is_text, files))
