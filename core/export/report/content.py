"""What the report says, and in what order."""

from dataclasses import replace

from core import formatting
from core.descent.run import Run
from core.descent.settings import scaling_titles
from core.descent.verdict import judge
from core.doubts import doubts_about
from core.errors import Progress
from core.export.figure import lay_out
from core.export.lettering import escaped
from core.export.report.blocks import PAGE_WIDTH, Block, Picture, Report, Text
from core.export.report.data_section import data_section
from core.i18n import tr
from core.plots.registry import PLOTS, drawable, kinds_at
from core.project import Project
from core.project.figures import Figure, PlotStyle
from core.results import equation
from core.results.answer import answer_of
from core.results.descent import results_sheet, runs_sheet
from core.results.findings import diagnosis_lines, outlier_warning
from core.results.models import compare_models, models_sheet, with_this_one
from core.results.predictions import prediction_sheet
from core.results.sheet import Cell, Sheet
from core.results.statistics import model_notes, statistics_sheets
from core.results.summary import summarise
from core.snapshot import Snapshot
from core.statistics.diagnostics import diagnose
from core.statistics.inference import infer

_MOST_TERMS_IN_THE_LEAD = 8  # The table of coefficients has them all.


def report_of(project: Project, snapshot: Snapshot, progress: Progress) -> Report:
    snapshot = replace(snapshot, shown=snapshot.current, by_hand=False, models=project.models)
    sections = [_summary, _effects, _notes, _data]
    if snapshot.display.layout == "train":
        sections.append(_descent)
    if not snapshot.display.hide_answers:
        snapshot = replace(snapshot, diagnostics=snapshot.diagnostics or diagnose(snapshot.problem))
        sections += [_statistics, _models, _diagnostics]
    blocks: list[Block] = []
    for done, section in enumerate(sections):
        progress(done / len(sections))
        blocks += section(project, snapshot)
    return Report(project.title or "SlopeLab", [block for block in blocks if _has_content(block)])


def _has_content(block: Block) -> bool:
    return not isinstance(block, Text) or bool(block.text.strip())


def _summary(_project: Project, snapshot: Snapshot) -> list[Block]:
    problem, display, exact = snapshot.problem, snapshot.display, snapshot.problem.exact
    blocks: list[Block] = []
    if display.hide_answers:
        terms = formatting.listing(problem.basis.names[int(problem.basis.intercept) :], 30)
        blocks.append(
            Text(tr("A model of {y}, with: {terms}.", y=exact.y_name, terms=terms), "lead")
        )
        blocks.append(Text(tr("The answers are hidden, so this report leaves them out."), "note"))
    else:
        blocks.append(Text(summarise(problem, display.lead, display.level).text, "lead"))
        brief = equation.brief(exact, exact.coefficients, _MOST_TERMS_IN_THE_LEAD)
        blocks.append(Text(brief, "equation"))
        blocks.append(Text(outlier_warning(snapshot.diagnostics), "doubt"))
    blocks.append(Text(" ".join([*model_notes(exact), problem.table.filter_note()]), "note"))
    for doubt in doubts_about(problem.table, problem.spec):
        blocks.append(Text(tr("Doubt: {text}", text=doubt.text), "doubt"))
    if snapshot.current is None:  # A starting line that was never trained says nothing.
        snapshot = replace(snapshot, display=replace(display, layout="analyse"))
    return [*blocks, *_pictures(snapshot, ("fit",))]


def _effects(_project: Project, snapshot: Snapshot) -> list[Block]:
    if snapshot.display.hide_answers:
        return []
    answer = answer_of(snapshot)
    pictures = _pictures(snapshot, ("effects",)) if len(answer.effects[-1].rows) > 1 else []
    return [Text(tr("Effects"), "section"), *answer.effects, *pictures, *answer.groups]


def _notes(project: Project, _snapshot: Snapshot) -> list[Block]:
    if not project.notes.strip():
        return []
    return [Text(tr("Notes"), "section"), *map(Text, project.notes.strip().split("\n\n"))]


def _data(_project: Project, snapshot: Snapshot) -> list[Block]:
    return [Text(tr("Data"), "section"), *data_section(snapshot.problem)]


def _descent(project: Project, snapshot: Snapshot) -> list[Block]:
    blocks: list[Block] = []
    if snapshot.current:
        run, verdict = snapshot.run, judge(snapshot.run, snapshot.display.hide_answers)
        landscape = drawable(snapshot, kinds_at("landscape"))[:1]
        blocks += [
            Text(verdict.message, "finding"),
            _settings_sheet(run),
            results_sheet(snapshot),
            *_pictures(snapshot, (*kinds_at("cost"), *landscape)),
        ]
    if project.runs:
        blocks.append(runs_sheet(project.runs, snapshot.problem))
    return [Text(tr("Gradient descent"), "section"), *blocks] if blocks else []


def _statistics(_project: Project, snapshot: Snapshot) -> list[Block]:
    problem = snapshot.problem
    blocks: list[Block] = [
        Text(tr("Statistics"), "section"),
        *statistics_sheets(problem, infer(problem.exact, snapshot.display.level)),
        *_pictures(snapshot, kinds_at("tuning")),
        Text(tr("The equation with every digit"), "heading"),
        Text(equation.in_full(problem.exact), "code"),
    ]
    if snapshot.prediction:
        blocks.append(prediction_sheet(problem, snapshot.prediction))
    return blocks


def _models(project: Project, snapshot: Snapshot) -> list[Block]:
    if not project.models:
        return []
    models = with_this_one(snapshot.problem, project.models, tr("This model"))
    sheet = models_sheet(compare_models(snapshot.problem, models))
    return [Text(sheet.title, "section"), replace(sheet, title="")]


def _diagnostics(_project: Project, snapshot: Snapshot) -> list[Block]:
    found = snapshot.diagnostics or diagnose(snapshot.problem)
    return [
        Text(tr("Diagnostics"), "section"),
        *(Text(line, "finding") for line in diagnosis_lines(found)),
        *_pictures(replace(snapshot, diagnostics=found), kinds_at("diagnostics")),
    ]


def _pictures(snapshot: Snapshot, kinds: tuple[str, ...]) -> list[Block]:
    """One row of those of the plots that have something to show."""
    if not (kinds := drawable(snapshot, kinds)):
        return []
    titles = {kind: PLOTS[kind].title() for kind in kinds}
    figure = Figure(kinds=kinds, width=PAGE_WIDTH, text_points=8)
    if kinds != ("fit",):
        styles = tuple(PlotStyle(kind, escaped(title)) for kind, title in titles.items())
        figure = replace(figure, height=2.3 if len(kinds) > 2 else 3, plots=styles)
    return [Picture(lay_out(snapshot, figure), ", ".join(titles.values()))]


def _settings_sheet(run: Run) -> Sheet:
    settings = run.settings
    rows: list[list[Cell]] = [
        [tr("Learning rate α"), settings.learning_rate],
        [tr("Iterations"), run.position.epoch],
        [tr("Scale features"), scaling_titles()[settings.scaling]],
        [tr("Optimiser"), settings.method.title()],
        [tr("Batch size"), settings.batch_size or tr("All rows")],
    ]
    for one in settings.method.parameters:
        rows.append([one.title(), settings.value_of(one)])
    if settings.uses_batches(run.objective):
        rows.append([tr("Seed"), str(settings.seed)])
    if settings.decay:
        rows.append([tr("Decay"), settings.decay])
    if settings.start:
        start = [formatting.number(value) for value in settings.start]
        rows.append([tr("Start"), formatting.listing(start)])
    return Sheet(tr("Settings"), ["", ""], rows)
