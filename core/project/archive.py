"""The project file: a zip of JSON, CSV and plain arrays. `docs/files.md` has the format."""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from core.data import arrow
from core.data.arrow import pa
from core.data.column import Column, Style
from core.data.table import Table, check_size
from core.errors import Cancelled, Progress, UserError, no_progress
from core.files import atomic_write, reading
from core.i18n import tr
from core.model.settings import Settings
from core.model.spec import MAX_DEGREE, Spec
from core.project import Display, Project
from core.project.checked import build, require
from core.project.saved_runs import describe_run, read_run
from core.threads import each

FORMAT_VERSION = 1


def save_project(project: Project, path: Path, progress: Progress = no_progress) -> None:
    import pyarrow.csv

    table = project.table
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        described_runs = []
        for index, run in enumerate(project.runs):
            described, history = describe_run(run)
            described_runs.append(described)
            archive.writestr(f"runs/{index}.f64", history.astype("<f8").tobytes())
        description = {
            "format": "slopelab",
            "version": FORMAT_VERSION,
            "title": project.title,
            "columns": [{"name": c.name, **asdict(c.style)} for c in table.columns],
            "model": asdict(project.spec),
            "settings": asdict(project.settings),
            "display": asdict(project.display),
            "runs": described_runs,
            "shown_run": project.shown_run,
            "shown_epoch": project.shown_epoch,
        }
        archive.writestr("project.json", json.dumps(description, indent=1))
        arrays = [arrow.to_arrow(table.included.view(np.uint8)), *(c.cells for c in table.columns)]
        cells = pa.Table.from_arrays(arrays, _member_names(len(table.columns)))
        with archive.open("table.csv", "w", force_zip64=True) as member:
            for start in range(0, max(table.row_count, 1), 2**17):
                block = pa.BufferOutputStream()
                options = pyarrow.csv.WriteOptions(include_header=start == 0)
                pyarrow.csv.write_csv(cells.slice(start, 2**17), block, options)
                member.write(block.getvalue())
                progress(start / (table.row_count + 1))


def _member_names(column_count: int) -> list[str]:
    return ["included", *map(str, range(1, column_count + 1))]


def load_project(path: Path, progress: Progress = no_progress) -> Project:
    with reading(path), path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive, np.errstate(all="raise", under="ignore"):
                return _read_project(archive, progress)
        except (UserError, Cancelled):
            raise
        except Exception as error:  # Damage can surface as nearly any error of zip, JSON or NumPy.
            message = tr("{name} is damaged, or is not a SlopeLab project.", name=path.name)
            raise UserError(message) from error


def _read_project(archive: zipfile.ZipFile, progress: Progress) -> Project:
    # Quotes and run histories can make a project larger than the table it was made from.
    check_size(size=sum(member.file_size for member in archive.infolist()) // 4)
    described = json.loads(archive.read("project.json"))
    require(described["format"] == "slopelab" and described["version"] >= 1)
    if described["version"] > FORMAT_VERSION:
        raise UserError(
            tr("This project was saved by a newer SlopeLab. Update SlopeLab to open it.")
        )
    table = _read_table(archive.read("table.csv"), described["columns"], progress)
    runs = tuple(
        read_run(run, archive.read(f"runs/{index}.f64"))
        for index, run in enumerate(described["runs"])
    )
    project = build(
        Project,
        table=table,
        spec=build(Spec, **described["model"]),
        settings=build(Settings, **described["settings"]),
        display=build(Display, **described["display"]),
        runs=runs,
        **{key: described[key] for key in ("shown_run", "shown_epoch", "title")},
    )
    require(project.shown_run is None or 0 <= project.shown_run < len(runs))
    require(1 <= project.spec.degree <= MAX_DEGREE and 0 < project.display.level < 1)
    return project


def _read_table(content: bytes, columns: list[dict[str, Any]], progress: Progress) -> Table:
    import pyarrow.csv

    check_size(columns=len(columns))
    names = _member_names(len(columns))
    cells = pyarrow.csv.read_csv(
        pa.BufferReader(content),
        pyarrow.csv.ReadOptions(block_size=2**24),
        pyarrow.csv.ParseOptions(newlines_in_values=True),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    require(cells.column_names == names and columns)
    check_size(rows=cells.num_rows)
    progress(0.5)
    ticks, *texts = each(lambda one: arrow.joined(arrow.blanks(0), *one.chunks), cells.columns)
    titles = [described.pop("name") for described in columns]
    styles = [build(Style, **described) for described in columns]
    require(all(isinstance(title, str) for title in titles) and len(set(titles)) == len(titles))
    require(all(style.decimal in ("", ".", ",") for style in styles))
    return Table(tuple(each(Column.read, titles, texts, styles)), arrow.among(ticks, ["1"]))
