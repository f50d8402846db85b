"""What the bundle leaves out, of all that PyInstaller finds."""

import os
import sys
from fnmatch import fnmatchcase
from pathlib import Path

LEFT_OUT_MODULES = [
    *("tkinter", "setuptools", "pkg_resources", "pydoc_data", "sqlite3", "readline", "curses"),
    *("pyarrow.tests", "pyarrow.flight", "pyarrow._flight", "pyarrow._s3fs", "pyarrow._gcsfs"),
    *("pyarrow._azurefs", "pyarrow._hdfs", "PIL._avif", "PIL._imagingtk"),
    *("scipy.stats", "scipy.optimize", "scipy.integrate", "scipy.interpolate", "scipy.signal"),
    *("scipy.ndimage", "scipy.fft", "scipy.io", "PySide6.QtNetwork"),
]

_LEFT_OUT_FILES = (
    *("*/__pycache__/*", "*.lib", "*.pyi", "*.pyx", "*.pxd", "*.pxi"),
    *("pyarrow/include/*", "pyarrow/src/*", "pyarrow/tests/*", "*arrow*flight*"),
    *("*arrow_s3*", "*arrow_gcs*", "*arrow_azure*", "*/sample_data/*"),
    *("*/opengl32sw.dll", "*/libqgtk3.so", "*/egldeviceintegrations/*", "*/plugins/generic/*"),
    *("*qeglfs*", "*qt6eglfs*", "*qvnc*", "*qpdf*", "*qdirect2d*", "*qt6network*"),
    *("ucrtbase.dll", "api-ms-win-*"),  # Windows 10 has them.
    *("libstdc++.so*", "libgcc_s.so*"),  # A desktop's own libraries may need newer ones.
)
# Qt needs these, and a Linux desktop may lack them. Its other libraries must be the desktop's own.
CARRIED_SYSTEM_LIBRARIES = (
    *("libxcb-cursor.*", "libxcb-icccm.*", "libxcb-image.*", "libxcb-keysyms.*", "libxcb-util.*"),
    *("libxcb-render-util.*", "libxcb-shape.*", "libxcb-xkb.*", "libxkbcommon*"),
)


def own_modules(root: Path) -> list[str]:
    files = (file for package in ("core", "gui") for file in (root / package).rglob("*.py"))
    names = (".".join(file.relative_to(root).with_suffix("").parts) for file in files)
    return sorted(name.removesuffix(".__init__") for name in names)


def is_wanted(name: str, source: str) -> bool:
    name = Path(name).as_posix().lower()
    if _matches(name, _LEFT_OUT_FILES):
        return False
    if name.endswith(".qm"):
        return name.endswith("qtbase_zh_cn.qm")
    if _is_the_systems(Path(source)):
        return _matches(name, CARRIED_SYSTEM_LIBRARIES)
    return True


def _is_the_systems(source: Path) -> bool:
    """Under Wine, this includes what was added for the tests."""
    folders = [os.environ["WINDIR"]] if sys.platform == "win32" else ["/lib", "/lib64", "/usr/lib"]
    return any(source.is_relative_to(folder) for folder in folders)


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
