"""Bring each Qt Linguist file in `resources/translations` up to date with the source.

Then translate the new entries with `pyside6-linguist FILE`.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    sources = sorted(path for folder in ("core", "gui") for path in (ROOT / folder).rglob("*.py"))
    catalogues = sorted((ROOT / "resources" / "translations").glob("*.ts"))
    lupdate = Path(sys.executable).with_name("pyside6-lupdate")
    options = ["-no-obsolete", "-locations", "none", "-ts"]
    subprocess.run([lupdate, *sources, *options, *catalogues], check=True)
