"""The saved document: a zip of JSON, CSV and plain arrays. `docs/files.md` has the format."""

import json
import math
import zipfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import numpy as np
import pyarrow as pa

from core.data import arrow
from core.data.column import Column, Style
from core.data.table import Table, check_size
from core.errors import Cancelled, Progress, UserError, no_progress
from core.files import atomic_write, reading
from core.i18n import tr
from core.model.basis import Basis, Feature
from core.model.exact import ExactFit
from core.model.history import Trace
from core.model.objective import Objective
from core.model.run import Position, Run
from core.model.settings import Settings
from core.model.spec import MAX_DEGREE, Spec

SUFFIX = ".slopelab"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Display:
    """The choices about what is shown."""

    from_zero: bool = False  # the fit plot's y axis takes in 0, where descent starts
    residuals: bool = False
    trail: bool = False
    confidence_band: bool = False
    prediction_band: bool = False
    level: float = 0.95
    log_cost: bool = True
    log_epochs: bool = False
    surface_pair: tuple[int, int] = (0, 1)
    predict: str = ""


@dataclass(frozen=True)
class Project:
    table: Table
    spec: Spec = field(default_factory=Spec)
    settings: Settings = field(default_factory=Settings)
    display: Display = field(default_factory=Display)
    runs: tuple[Run, ...] = ()
    shown_run: int | None = None
    shown_epoch: int | None = None
    title: str = ""


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_project(project: Project, path: Path, progress: Progress = no_progress) -> None:
    import pyarrow.csv

    table = project.table
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        described_runs = []
        for index, run in enumerate(project.runs):
            described, history = _describe_run(run)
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


def _describe_run(run: Run) -> tuple[dict[str, Any], arrow.Floats]:
    position, trace, exact = run.position, run.trace, run.objective.exact
    # A run in progress may have moved between those two reads; its position is the reference.
    earlier = trace.epochs < position.epoch
    history = np.column_stack([trace.epochs[earlier], trace.weights[earlier]])
    described = {
        "name": run.name,
        "pinned": run.pinned,
        "hidden": run.hidden,
        "colour": run.colour,
        "stops": run.stops[:],
        "settings": asdict(run.settings),
        "memory": [np.asarray(part).tolist() for part in position.memory],
        "last_outside": position.last_outside,
        "blew_up": position.blew_up,
        "data": {
            "features": [asdict(feature) for feature in exact.basis.features],
            "intercept": exact.basis.intercept,
            "y_name": exact.y_name,
            "row_count": exact.row_count,
            "sse": exact.sse,
            "y_size": exact.y_size,
            **{name: getattr(exact, name).tolist() for name in _EXACT_ARRAYS},
        },
    }
    return described, np.vstack([history, np.append(position.epoch, position.weights)])


_EXACT_ARRAYS = ("factor", "coordinates", "coefficients", "term_sds")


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
    _require(described["format"] == "slopelab" and described["version"] >= 1)
    if described["version"] > FORMAT_VERSION:
        raise UserError(
            tr("This project was saved by a newer SlopeLab. Update SlopeLab to open it.")
        )
    table = _read_table(archive.read("table.csv"), described["columns"], progress)
    runs = tuple(
        _read_run(run, archive.read(f"runs/{index}.f64"))
        for index, run in enumerate(described["runs"])
    )
    project = _build(
        Project,
        table=table,
        spec=_build(Spec, **described["model"]),
        settings=_build(Settings, **described["settings"]),
        display=_build(Display, **described["display"]),
        runs=runs,
        **{key: described[key] for key in ("shown_run", "shown_epoch", "title")},
    )
    _require(project.shown_run is None or 0 <= project.shown_run < len(runs))
    _require(1 <= project.spec.degree <= MAX_DEGREE and 0 < project.display.level < 1)
    return project


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not what a project holds")


def _build(kind: Any, **values: Any) -> Any:
    """A dataclass from JSON values, each checked against the type of its field."""
    hints = get_type_hints(kind)
    values = {key: tuple(v) if isinstance(v, list) else v for key, v in values.items()}
    _require(all(_has_type(value, hints[key]) for key, value in values.items()))
    return kind(**values)


def _has_type(value: Any, hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in parts
    if origin is UnionType:
        return any(_has_type(value, part) for part in parts)
    if origin is tuple:
        is_tuple = isinstance(value, tuple) and (parts[-1] is ... or len(value) == len(parts))
        return is_tuple and all(_has_type(item, parts[0]) for item in value)
    if hint is float:
        return isinstance(value, int | float) and math.isfinite(value)
    return isinstance(value, hint)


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
    _require(cells.column_names == names and columns)
    check_size(rows=cells.num_rows)
    ticks, *texts = (arrow.joined(arrow.blanks(0), *column.chunks) for column in cells.columns)
    read = []
    for described, column_cells in zip(columns, texts, strict=True):
        name = described.pop("name")
        style = _build(Style, **described)
        _require(isinstance(name, str) and style.decimal in ("", ".", ","))
        read.append(Column.read(name, column_cells, style))
        progress(len(read) / len(columns))
    _require(len({column.name for column in read}) == len(read))
    return Table(tuple(read), arrow.among(ticks, ["1"]))


def _read_run(described: dict[str, Any], content: bytes) -> Run:
    data, settings = described["data"], _build(Settings, **described["settings"])
    features = tuple(_build(Feature, **feature) for feature in data["features"])
    _require(features and all(1 <= feature.degree <= MAX_DEGREE for feature in features))
    basis = _build(Basis, features=features, intercept=data["intercept"])
    factor, *vectors = (np.array(data[name], float) for name in _EXACT_ARRAYS)
    _require(factor.shape == (basis.size,) * 2 and np.diag(factor).all())
    _require(all(vector.shape == (basis.size,) for vector in vectors))
    coordinates, coefficients, term_sds = vectors
    rows, sse, y_size = int(data["row_count"]), float(data["sse"]), float(data["y_size"])
    _require(rows >= basis.size and sse >= 0 and np.isfinite([*factor, *vectors]).all())
    exact = ExactFit(
        basis, str(data["y_name"]), rows, factor, coordinates, coefficients, sse, y_size, term_sds
    )
    objective = Objective(exact, settings.scale)

    history = np.frombuffer(content, "<f8").reshape(-1, basis.size + 1)
    epochs, weights = history[:, 0].astype(np.int64), history[:, 1:].astype(float)
    _require(np.isfinite(history).all() and epochs[0] == 0 and (np.diff(epochs) > 0).all())
    memory = tuple(np.array(p, float) if isinstance(p, list) else p for p in described["memory"])
    with np.errstate(all="ignore"):
        _require(
            settings.method.rule(weights[-1], weights[-1], memory, 1, 0)[0].shape == (basis.size,)
        )
    last_outside, blew_up = int(described["last_outside"]), bool(described["blew_up"])
    position = Position(int(epochs[-1]), weights[-1], memory, last_outside, blew_up)
    run = Run(objective, settings, (position, Trace(epochs, weights, objective.cost(weights))))
    run.name, run.colour = str(described["name"]), int(described["colour"])
    run.pinned, run.hidden = bool(described["pinned"]), bool(described["hidden"])
    run.stops = [int(epoch) for epoch in described["stops"]]
    return run
