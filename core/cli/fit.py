"""`slopelab fit`: the window's work, without Qt."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from core import i18n
from core.cli.arguments import fit_parser
from core.cli.outputs import check_outputs, write_outputs
from core.cli.table_options import overruled, read_options
from core.descent.run import comparison_runs
from core.descent.verdict import judge
from core.doubts import find_doubts
from core.errors import UserError
from core.export.registry import Subject
from core.i18n import tr
from core.importing.reader import read_table
from core.least_squares.prediction import predict
from core.model.first_choice import complete
from core.planning import Plan, make_plan, take_snapshot
from core.problem import unused_note
from core.project import Project, is_project
from core.project.archive import load_project
from core.results import summary


def fit(arguments: list[str]) -> int:
    """Exit status: 0 with a result, 1 for unusable input, 2 for a wrong call, 3 if it diverged."""
    for stream in (sys.stdout, sys.stderr):  # A pipe on Windows would not take α or Chinese.
        getattr(stream, "reconfigure", dict)(encoding="utf-8", errors="replace")
    options = fit_parser().parse_args(arguments)
    i18n.set_language(options.language)
    notes: list[str] = []
    problem = None
    try:
        check_outputs(options)
        project = opened = _open(options, notes)
        plan = make_plan(project.table, project.spec, project.settings)
        problem = plan.problem
        project = _train(project, plan, options)
        run = project.runs[-1]
        snapshot = take_snapshot(plan, project.display, project.runs, run, options.epoch)
        prediction = predict(problem, project.display.predict, project.display.level)
        snapshot = replace(snapshot, prediction=prediction)
        write_outputs(Subject(project, snapshot, tuple(notes)), opened, options)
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


def _open(options: Namespace, notes: list[str]) -> Project:
    if is_project(options.file):
        project = load_project(options.file)
        unticked = int((~project.table.included).sum())
        notes += [tr("Unticked rows, left out: {count}.", count=f"{unticked:,}")] * (unticked > 0)
    else:
        reading = read_table(options.file, read_options(options))
        project = Project(reading.table, title=options.file.stem)
        notes += reading.notes
    table = overruled(project.table, options)
    x, y = options.x and tuple(map(table.find, options.x)), options.y and table.find(options.y)
    spec = complete(_overridden(project.spec, options, x=x, y=y), table)
    notes[:0] = [doubt.text for doubt in find_doubts(table, [*spec.x, spec.y or ""])]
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
    return replace(project, table=table, spec=spec, settings=settings, display=display)


def _train(project: Project, plan: Plan, options: Namespace) -> Project:
    if options.start:  # A plan drops a start that does not suit; one given here is an error.
        project.settings.first_weights(plan.objective)
    runs = comparison_runs(plan.objective, plan.settings) if options.compare else []
    runs.append(plan.new_run())
    for run in runs:
        run.finish(plan.problem, plan.settings.iterations)
    runs = [*project.runs, *runs]
    return replace(project, runs=tuple(runs), shown_run=len(runs) - 1, shown_epoch=options.epoch)
