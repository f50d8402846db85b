"""`slopelab fit`: the window's work, without Qt."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from core import i18n
from core.cli.arguments import fit_parser
from core.descent.run import comparison_runs
from core.descent.verdict import judge
from core.errors import UserError
from core.export.animation import save_animation
from core.export.data_exports import fitted_table, history_table
from core.export.figure import figure_format, save_figure
from core.export.page import usual_page
from core.export.report import save_report
from core.export.script import save_script
from core.files import same_file
from core.i18n import tr
from core.importing.grid import ReadOptions
from core.importing.reader import read_table
from core.least_squares.prediction import predict
from core.model.first_choice import complete
from core.planning import Plan, make_plan, take_snapshot
from core.problem import unused_note
from core.project import SUFFIX, Project, is_project
from core.project.archive import load_project, save_project
from core.results import summary
from core.snapshot import Snapshot
from core.table.writer import write_table


def fit(arguments: list[str]) -> int:
    """Exit status: 0 with a result, 1 for unusable input, 2 for a wrong call, 3 if it diverged."""
    for stream in (sys.stdout, sys.stderr):  # A pipe on Windows would not take α or Chinese.
        getattr(stream, "reconfigure", dict)(encoding="utf-8", errors="replace")
    options = fit_parser().parse_args(arguments)
    i18n.set_language(options.language)
    notes: list[str] = []
    problem = None
    try:
        _check_outputs(options)
        project = _open(options, notes)
        plan = make_plan(project.table, project.spec, project.settings)
        problem = plan.problem
        project = _train(project, plan, options)
        run = project.runs[-1]
        snapshot = take_snapshot(plan, project.display, project.runs, run, options.epoch)
        prediction = predict(problem, project.display.predict, project.display.level)
        snapshot = replace(snapshot, prediction=prediction)
        _export(project, snapshot, notes, options)
    except UserError as error:
        # How the file was read is often why a column or its rows are not there.
        print(f"slopelab: {error}", *(() if problem else notes), file=sys.stderr)
        return 1
    except MemoryError:
        print(f"slopelab: {tr('There is not enough memory for this.')}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    notes += filter(None, [unused_note(project.table, project.spec)])
    if options.json:
        text = json.dumps(
            summary.as_json(snapshot, run, notes), ensure_ascii=False, allow_nan=False
        )
    else:
        text = summary.as_text(snapshot, run, notes)
    with suppress(BrokenPipeError):  # as with `| head`
        print(text, flush=True)
    return 3 if judge(run).outcome == "diverged" else 0


def _overridden(defaults: Any, options: Namespace, **given: Any) -> Any:
    """A dataclass with each field that the command line gives, by the same name, replaced."""
    given = {f.name: getattr(options, f.name, None) for f in fields(defaults)} | given
    return replace(defaults, **{name: value for name, value in given.items() if value is not None})


def _check_outputs(options: Namespace) -> None:
    others = (options.animation, options.report, options.script, options.history, options.fitted)
    for path in filter(None, (*others, *(path for _, path in options.plot))):
        if same_file(path, options.file):
            raise UserError(tr("{path} is the file being read. Choose another name.", path=path))
    for _, path in options.plot:
        figure_format(path)
    if options.save and not is_project(options.save):
        raise UserError(tr("A project's name must end in {suffix}.", suffix=SUFFIX))


def _open(options: Namespace, notes: list[str]) -> Project:
    if is_project(options.file):
        project = load_project(options.file)
        unticked = int((~project.table.included).sum())
        notes += [tr("Unticked rows, left out: {count}.", count=f"{unticked:,}")] * (unticked > 0)
    else:
        reading = read_table(options.file, _overridden(ReadOptions(), options))
        project = Project(reading.table, title=options.file.stem)
        notes += reading.notes
    table = project.table
    x, y = options.x and tuple(map(table.find, options.x)), options.y and table.find(options.y)
    spec = complete(_overridden(project.spec, options, x=x, y=y), table)
    is_same_model = spec == project.spec
    settings = _overridden(
        project.settings if is_same_model else replace(project.settings, start=None),
        options,
        auto_rate=None if options.learning_rate is None else False,
        auto_iterations=None if options.iterations is None else False,
        start=options.start and tuple(options.start),
    )
    display = _overridden(
        project.display,
        options,
        predict="\n".join(options.predict) if options.predict else None if is_same_model else "",
        confidence_band=options.bands or None,
        prediction_band=options.bands or None,
    )
    return replace(project, spec=spec, settings=settings, display=display)


def _train(project: Project, plan: Plan, options: Namespace) -> Project:
    if options.start:  # A plan drops a start that does not suit; one given here is an error.
        project.settings.first_weights(plan.objective)
    runs = comparison_runs(plan.objective, plan.settings) if options.compare else []
    runs.append(plan.new_run())
    for run in runs:
        run.finish(plan.problem, plan.settings.iterations)
    runs = [*project.runs, *runs]
    return replace(project, runs=tuple(runs), shown_run=len(runs) - 1, shown_epoch=options.epoch)


def _export(project: Project, snapshot: Snapshot, notes: list[str], options: Namespace) -> None:
    run = project.runs[-1]
    for kinds, path in options.plot:
        save_figure(snapshot, usual_page(kinds, options.dpi), path)
    if options.animation:
        save_animation(snapshot, options.animation)
    if options.report:
        save_report(snapshot, project.title, tuple(notes), options.report)
    if options.script:
        save_script(snapshot.problem, run, options.script)
    if options.history:
        write_table(history_table(run), options.history)
    if options.fitted:
        write_table(fitted_table(snapshot.problem), options.fitted)
    if options.save:
        save_project(project, options.save)
