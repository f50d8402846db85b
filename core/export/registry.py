"""Every kind of export. The File menu and the command line both read this table.

Each writer loads when it is used: together they take longer to load than a small table to fit.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from core.errors import Progress, UserError, no_progress
from core.files import same_file
from core.i18n import tr
from core.project import Project
from core.project.figures import Figure
from core.snapshot import Snapshot
from core.table.writer import write_table


@dataclass(frozen=True)
class Subject:
    """What is being exported."""

    project: Project
    snapshot: Snapshot
    figure: Figure = field(default_factory=Figure)  # for an export that draws one


@dataclass(frozen=True)
class Export:
    title: Callable[[], str]  # in the File menu
    file_name: Callable[[], str]  # offered after the project's title
    help: str  # on the command line
    formats: dict[str, str]  # each suffix, and its name in the file dialog
    write: Callable[[Subject, Path, Progress], None]
    draws_figure: bool = False
    needs_run: bool = False
    needs_answers: bool = False  # so it is unavailable while they are hidden
    needs_suffix: bool = False  # If not, any other suffix gets the first format.


def _figure(subject: Subject, path: Path, _progress: Progress) -> None:
    from core.export.figure import save_figure

    save_figure(subject.snapshot, subject.figure, path)


def _report(subject: Subject, path: Path, progress: Progress) -> None:
    from core.export.report import save_report

    save_report(subject.project, subject.snapshot, path, progress)


def _animation(subject: Subject, path: Path, progress: Progress) -> None:
    from core.export.animation import save_animation

    save_animation(subject.snapshot, subject.figure, path, progress)


def _script(subject: Subject, path: Path, progress: Progress) -> None:
    from core.export.script import save_script

    save_script(subject.snapshot, path, progress)


def _history(subject: Subject, path: Path, progress: Progress) -> None:
    from core.export.data_exports import history_table

    write_table(history_table(subject.snapshot.run), path, progress)


def _fitted(subject: Subject, path: Path, progress: Progress) -> None:
    from core.export.data_exports import save_fitted

    save_fitted(subject.snapshot, path, progress)


_TABLE_FORMATS = {".csv": "CSV", ".xlsx": "Excel"}

EXPORTS = {
    "figure": Export(
        lambda: tr("Export figure…"),
        lambda: tr("figure"),
        "a named figure of the project; .png, .svg or .pdf, or .gif for an animation",
        {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"},
        _figure,
        draws_figure=True,
        needs_suffix=True,
    ),
    "report": Export(
        lambda: tr("Export report…"),
        lambda: tr("report"),
        "a report; .html or .pdf",
        {".html": "HTML", ".pdf": "PDF"},
        _report,
    ),
    "animation": Export(
        lambda: tr("Export animation…"),
        lambda: tr("descent"),
        "a GIF of the descent",
        {".gif": "GIF"},
        _animation,
        draws_figure=True,
        needs_run=True,
    ),
    "script": Export(
        lambda: tr("Export Python script…"),
        lambda: tr("descent"),
        "a Python script that repeats the run",
        {".py": "Python"},
        _script,
        needs_run=True,
    ),
    "history": Export(
        lambda: tr("Export history…"),
        lambda: tr("history"),
        "epoch, cost and coefficients; .csv or .xlsx",
        _TABLE_FORMATS,
        _history,
        needs_run=True,
        needs_suffix=True,
    ),
    "fitted": Export(
        lambda: tr("Export table with fitted values…"),
        lambda: tr("fitted"),
        "the table with ŷ and residuals; .csv or .xlsx",
        _TABLE_FORMATS,
        _fitted,
        needs_answers=True,
        needs_suffix=True,
    ),
}


def check_target(kind: str, path: Path, read_files: Iterable[Path | None]) -> None:
    """Refuse a name that the export cannot take, before any work is done."""
    if any(same_file(path, read) for read in read_files):
        raise UserError(tr("{path} is the file being read. Choose another name.", path=path))
    formats = EXPORTS[kind].formats
    if EXPORTS[kind].needs_suffix and path.suffix.lower() not in formats:
        *others, last = formats
        message = tr(
            "{name} must end in {suffixes} or {last}.",
            name=path.name,
            suffixes=", ".join(others),
            last=last,
        )
        raise UserError(message)


def export(kind: str, subject: Subject, path: Path, progress: Progress = no_progress) -> None:
    if EXPORTS[kind].needs_answers and subject.snapshot.display.hide_answers:
        raise UserError(tr("This export is of the exact fit, and the project hides the answers."))
    EXPORTS[kind].write(subject, path, progress)
