"""A table's source as a project stores it. Its files are named from the project's own folder."""

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from core.arrays import Mask
from core.files import FileVersion
from core.project.from_json import build, require
from core.table.source import Joining, Source, Stacking


def describe_source(source: Source, folder: Path) -> dict[str, Any]:
    def relative(version: FileVersion) -> FileVersion:
        try:
            return replace(version, name=Path(os.path.relpath(version.path, folder)).as_posix())
        except ValueError:  # On Windows, no relative path leads to another drive.
            return version

    moved = source.with_versions({file.path: relative(file.version) for file in source.files})
    return {
        "file": moved.file and asdict(moved.file),
        "steps": [asdict(step) for step in moved.steps],
        "known": source.known,
        "rows": source.row_count,
    }


def read_source(described: dict[str, Any], ticks: Mask, folder: Path) -> Source:
    def absolute(version: FileVersion) -> FileVersion:
        path = Path(os.path.normpath(folder / version.name))
        # Merely looking at a file on another drive could contact a server that a stranger named.
        return (
            replace(version, name=str(path))
            if path.anchor == folder.anchor
            else FileVersion(str(path))
        )

    steps = [build(Joining if "key" in step else Stacking, **step) for step in described["steps"]]
    require(all(len(one.columns) == len(one.labels) for one in steps if isinstance(one, Stacking)))
    source: Source = build(Source, file=described["file"], known=described["known"])
    source = replace(source, steps=tuple(steps), ticks=ticks)
    return source.with_versions({file.path: absolute(file.version) for file in source.files})
