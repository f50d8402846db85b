"""What is remembered between starts, and where."""

import os
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, QStandardPaths

_MOST_RECENT = 8


def folder() -> Path:
    """SlopeLab's own folder, for preferences, recovery files and the error log."""
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("SLOPELAB_HOME") or Path(shared, "SlopeLab"))


def _store() -> QSettings:
    return QSettings(str(folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: Any) -> Any:
    return _store().value(key, default, type(default))


def remember(key: str, value: object) -> None:
    _store().setValue(key, value)


def forget(group: str) -> None:
    _store().remove(group)


def recent_files() -> list[Path]:
    return [Path(name) for name in recall("recent", [])]


def add_recent_file(path: Path) -> None:
    paths = list(dict.fromkeys([path, *recent_files()]))[:_MOST_RECENT]
    remember("recent", [str(one) for one in paths])
