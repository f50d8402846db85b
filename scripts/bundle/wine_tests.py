"""The test suite on a Windows Python, under Wine."""

import os
import shutil
import sys
from pathlib import Path

from bundle import wine
from bundle.pythons import install_python
from bundle.tools import WORK
from environment import ROOT

_FONTS = (
    *("truetype/dejavu/DejaVuSans.ttf", "truetype/dejavu/DejaVuSans-Bold.ttf"),
    "opentype/noto/NotoSansCJK-Regular.ttc",
)


def main() -> int:
    python = install_python("windows-tests", "dev", is_windows=True)
    wine.prepare(python)
    for font in _FONTS:  # The tests look for fonts where Windows keeps them.
        shutil.copy(Path("/usr/share/fonts", font), wine.PREFIX / "drive_c" / "windows" / "Fonts")
    os.environ["PYTHONPYCACHEPREFIX"] = wine.path(WORK / "windows-bytecode")
    os.chdir(ROOT)
    return wine.call(python.program, "-m", "pytest", "-p", "no:cacheprovider", *sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
