"""`slopelab fit`: the window's work, without Qt."""

import errno
import os
import sys
from argparse import Namespace
from dataclasses import replace

from core import i18n
from core.cli import loading
from core.cli.arguments import fit_parser
from core.cli.json_output import as_json
from core.cli.model_options import (
    check_view,
    chosen_settings,
    chosen_spec,
    chosen_view,
    kept_models,
)
from core.cli.outputs import check_outputs, write_outputs
from core.cli.table_options import from_source, overruled, read_options
from core.cli.text_output import as_text
from core.cli.values import overridden
from core.descent.run import Run
from core.descent.training import finish
from core.descent.verdict import judge
from core.doubts import doubts_about
from core.errors import UserError
from core.export.registry import Subject
from core.formatting import quoted
from core.i18n import tr
from core.importing.reader import read_table
from core.importing.table_file import TableFile
from core.model.first_choice import guess_note
from core.model.usable import unused_note
from core.planning import Plan, keep_colours_apart, make_plan, take_snapshot
from core.project import Project, is_project
from core.project.archive import load_project
from core.results.models import compare_models
from core.results.predictions import complaints_about
from core.results.statistics import unseen_note
from core.statistics.diagnostics import diagnose
from core.statistics.prediction import predict
from core.table.corrections import corrected_places


def fit(arguments: list[str], begun: TableFile | None = None) -> int:
    """Exit status: 0 with a result, 1 for unusable input, 2 for a wrong call, 3 if it diverged.

    `begun` is a file that is already being read.
    """
    for stream in (sys.stdout, sys.stderr):  # A pipe on Windows would not take α or Chinese.
        getattr(stream, "reconfigure", dict)(encoding="utf-8", errors="replace")
    options = fit_parser().parse_args(arguments)
    i18n.set_language(options.language)
    file = begun if begun and begun.path == options.file else TableFile(options.file)
    notes: list[str] = []
    try:
        text, run = _work(options, file, notes)
        _print(text)
    except UserError as error:
        print(f"slopelab: {error}", *notes, file=sys.stderr)
        return 1
    except MemoryError:
        print(f"slopelab: {tr('There is not enough memory for this.')}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 3 if judge(run).outcome == "diverged" else 0


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # What is left unwritten would fail again when Python ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # As with `| head`. Windows calls a closed pipe an invalid argument.
        has_reader_left = error.errno in (errno.EPIPE, errno.EINVAL)
        if not has_reader_left:
            message = tr("Cannot write {path}: {reason}.", path="stdout", reason=error.strerror)
            raise UserError(message) from error


def _work(options: Namespace, file: TableFile, hints: list[str]) -> tuple[str, Run]:
    """What to print, and the new run.

    Until there is a fit, `hints` has the notes on reading, which often say what went wrong.
    """
    check_outputs(options)
    opened = _open(options, file, hints)
    check_outputs(options, [file.path for file in opened.table.source.files])
    plan = make_plan(opened.table, opened.spec, opened.settings)
    notes, problem = hints.copy(), plan.problem
    hints.clear()
    check_view(problem, opened.display, options)
    project = _train(opened, plan, options)
    run, display = project.runs[-1], project.display
    snapshot = replace(
        take_snapshot(plan, display, project.runs, run, options.epoch),
        models=project.models,
        made_up=project.made_up,
        prediction=predict(problem, display.predict, display.level),
        diagnostics=diagnose(problem) if options.diagnostics else None,
    )
    write_outputs(Subject(project, snapshot), opened, options)
    table, spec = project.table, project.spec
    notes += filter(
        None,
        [table.filter_note(), unused_note(table, spec), unseen_note(problem), plan.scaling_note],
    )
    if snapshot.prediction:
        notes += complaints_about(snapshot.prediction)
    models = compare_models(problem, project.models) if project.models else None
    return (as_json if options.json else as_text)(snapshot, models, notes), run


def _open(options: Namespace, file: TableFile, notes: list[str]) -> Project:
    if is_project(options.file):
        loading.begin_statistics()
        project = load_project(options.file)
        if options.source:
            project = _reloaded(project, options, notes)
        if corrected := len(corrected_places(project.table)):
            notes.append(tr("Corrected cells: {count}.", count=f"{corrected:,}"))
        unticked = int((~project.table.included).sum())
        if unticked:
            notes.append(tr("Unticked rows, left out: {count}.", count=f"{unticked:,}"))
    elif options.source:
        raise UserError(
            tr("--source reloads a project, and {name} is not one.", name=file.path.name)
        )
    else:
        # Progress begins with the long call, which leaves the interpreter free for the import.
        reading = read_table(file, read_options(options), lambda _: loading.begin_statistics())
        project = Project(reading.table, title=options.file.stem)
        notes += reading.notes
    table = overruled(project.table, options)
    notes += table.origin.notes[len(project.table.origin.notes) :]  # those of a join
    spec = chosen_spec(project.spec, table, options)
    has_x, has_y = bool(options.x or project.spec.x), bool(options.y or project.spec.y)
    if guess := guess_note(spec, table, has_x, has_y):
        notes.append(guess)
    notes[:0] = [doubt.text for doubt in doubts_about(table, spec)]
    is_same_model = spec == project.spec
    saved = project.settings if is_same_model else replace(project.settings, start=None)
    settings = chosen_settings(saved, options)
    display = overridden(
        project.display,
        options,
        predict="\n".join(options.predict) if options.predict else None if is_same_model else "",
        confidence_band=options.bands or None,
        prediction_band=options.bands or None,
        **chosen_view(table, options),
    )
    models = kept_models(project.models, spec, options)
    if options.notes is not None:
        project = replace(project, notes=options.notes)
    return replace(
        project, table=table, spec=spec, settings=settings, display=display, models=models
    )


def _reloaded(project: Project, options: Namespace, notes: list[str]) -> Project:
    """The window would guess another model and show it; here no one might notice."""
    table, spec = from_source(project.table, options), project.spec
    notes += [*table.origin.not_carried, *table.origin.changes, *table.origin.left_out]
    needed = [*(() if options.x else spec.x), *(() if options.y or not spec.y else [spec.y])]
    if lost := [name for name in needed if name not in table.names]:
        raise UserError(tr("The table no longer has the column {name}.", name=quoted(lost[0])))
    return replace(project.with_table(table), made_up=None)


def _train(project: Project, plan: Plan, options: Namespace) -> Project:
    if options.start:  # A plan drops a start that does not suit; one given here is an error.
        project.settings.first_theta(plan.objective)
    runs = [run for kind in dict.fromkeys(options.comparisons) for run in plan.comparison(kind)]
    runs.append(plan.new_run(beside=[*project.runs, *runs]))
    keep_colours_apart([*(run for run in project.runs if run.pinned), *runs])
    for run in runs:
        finish(run, plan.problem, plan.settings.iterations)
    runs = [*project.runs, *runs]
    return replace(project, runs=tuple(runs), shown_run=len(runs) - 1, shown_epoch=options.epoch)
