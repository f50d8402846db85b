"""What a window leaves for the next start: the whole project, and a few facts about it."""

import json
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from core.errors import Progress, no_progress
from core.files import FileVersion
from core.project import Project
from core.project.archive import SESSION_MEMBER, load_project, save_project
from core.project.from_json import build


@dataclass(frozen=True)
class Session:
    """The defaults describe a recovery file of version 0.1, which is only a project."""

    title: str = ""
    own_file: FileVersion | None = None  # as it was when the window last opened or saved it
    is_unsaved: bool = True  # whether closing would have asked to save
    is_exploring: bool = False  # an example or a lesson


@dataclass(frozen=True)
class Restored:
    project: Project
    session: Session
    is_worth_retrying: bool = False  # It needs a file that may yet come back.
    remark: str = ""  # on what could not be brought back


def save_session(
    project: Project, session: Session, path: Path, progress: Progress = no_progress
) -> None:
    save_project(project, path, progress, json.dumps(asdict(session)))


def describe_session(path: Path) -> Session:
    """Enough to offer it, without reading its table. Damage is reported on restoring."""
    described = _described(path)
    try:
        known = {key: value for key, value in described.items() if hasattr(Session, key)}
        session: Session = build(Session, **known)
    except (KeyError, TypeError, ValueError):
        return Session()
    return session


def restore_session(path: Path, progress: Progress = no_progress) -> Restored:
    project, session = load_project(path, progress), describe_session(path)
    if "table_is_in" in (described := _described(path)):
        from core.session.migration import from_version_2

        return from_version_2(project, session, described, progress)
    return Restored(project, session)


def _described(path: Path) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(path) as archive:
            return dict(json.loads(archive.read(SESSION_MEMBER)))
    except Exception:  # as with a project, nearly any error of zip or JSON
        return {}
