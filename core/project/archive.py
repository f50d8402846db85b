"""The project file: a zip of JSON, CSV and plain arrays. `docs/files.md` has the format."""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path

import numpy as np

from core.descent.settings import Settings
from core.errors import Cancelled, Progress, UserError, no_progress
from core.files import atomic_write, reading
from core.i18n import tr
from core.limits import check_size
from core.model.spec import Spec
from core.project import Display, Project
from core.project.from_json import build, require
from core.project.migrations import migrate, with_axes_in_logs, with_natural_order
from core.project.saved_runs import describe_run, read_run
from core.project.saved_table import describe_table, read_saved_table, write_cells

FORMAT_VERSION = 3
SESSION_MEMBER = "session.json"


def save_project(
    project: Project,
    path: Path,
    progress: Progress = no_progress,
    session: str = "",
) -> None:
    """With the JSON of a `session` it is a recovery file, which only its owner may read."""
    table = project.table
    with (
        atomic_write(path, is_private=bool(session)) as file,
        zipfile.ZipFile(file, "w") as archive,
    ):
        described_runs = []
        for index, run in enumerate(project.runs):
            described, history = describe_run(run)
            described_runs.append(described)
            archive.writestr(f"runs/{index}.f64", history.astype("<f8").tobytes())
        description = {
            "format": "slopelab",
            "version": FORMAT_VERSION,
            "title": project.title,
            **describe_table(table, path.absolute().parent),
            "made_up": project.made_up and asdict(project.made_up),
            "model": asdict(project.spec),
            "settings": asdict(project.settings),
            "display": asdict(project.display),
            "figures": [asdict(figure) for figure in project.figures],
            "models": [asdict(model) for model in project.models],
            "notes": project.notes,
            "runs": described_runs,
            "shown_run": project.shown_run,
            "shown_epoch": project.shown_epoch,
        }
        archive.writestr("project.json", json.dumps(description, indent=1))
        if session:
            archive.writestr(SESSION_MEMBER, session)
        write_cells(table, archive, progress)


def load_project(path: Path, progress: Progress = no_progress) -> Project:
    with reading(path), path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive, np.errstate(all="raise", under="ignore"):
                return _read_project(archive, path.absolute().parent, progress)
        except (UserError, Cancelled):
            raise
        except Exception as error:  # Damage can surface as nearly any error of zip, JSON or NumPy.
            message = tr("{name} is damaged, or is not a SlopeLab project.", name=path.name)
            raise UserError(message) from error


def _read_project(archive: zipfile.ZipFile, folder: Path, progress: Progress) -> Project:
    # Quotes and run histories can make a project larger than the table it was made from.
    check_size(size=sum(member.file_size for member in archive.infolist()) // 4)
    described = json.loads(archive.read("project.json"))
    require(described["format"] == "slopelab" and described["version"] >= 1)
    if described["version"] > FORMAT_VERSION:
        raise UserError(
            tr("This project was saved by a newer SlopeLab. Update SlopeLab to open it.")
        )
    members = (f"runs/{index}.f64" for index in range(len(described["runs"])))
    histories = [np.frombuffer(archive.read(member), "<f8").astype(float) for member in members]
    migrate(described, histories)
    table = read_saved_table(archive, described, folder, progress)
    runs = tuple(map(read_run, described["runs"], histories))
    project = build(
        Project,
        table=table,
        spec=build(Spec, **described["model"]),
        settings=build(Settings, **described["settings"]),
        display=build(Display, **described["display"]),
        runs=runs,
        figures=described.get("figures", []),
        models=described.get("models", []),
        notes=described.get("notes", ""),
        made_up=described.get("made_up"),
        **{key: described[key] for key in ("shown_run", "shown_epoch", "title")},
    )
    require(project.shown_run is None or 0 <= project.shown_run < len(runs))
    require(0 < project.display.level < 1)
    require(project.made_up is None or project.made_up.is_possible)
    return project if described["version"] > 2 else with_axes_in_logs(with_natural_order(project))
