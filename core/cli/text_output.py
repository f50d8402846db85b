"""What `slopelab fit` prints for people to read."""

from core import formatting
from core.descent.verdict import judge
from core.i18n import tr
from core.results import equation
from core.results.answer import answer_of
from core.results.descent import results_sheet, runs_sheet
from core.results.findings import diagnosis_lines
from core.results.models import Comparison, models_sheet
from core.results.predictions import prediction_sheet
from core.results.sheet import Sheet
from core.results.statistics import statistics_sheets
from core.snapshot import Snapshot
from core.statistics.diagnostics import diagnose
from core.statistics.inference import infer


def as_text(snapshot: Snapshot, models: Comparison | None, notes: list[str]) -> str:
    problem, run, is_hidden = snapshot.problem, snapshot.run, snapshot.display.hide_answers
    used = tr(
        "{used} of {count} rows in use",
        used=f"{problem.used_count:,}",
        count=f"{problem.table.row_count:,}",
    )
    answer, answer_sheets = _answers(snapshot, models)
    sheets = [results_sheet(snapshot), *answer_sheets]
    if snapshot.pinned:
        sheets.append(runs_sheet([track.run for track in snapshot.pinned], problem))
    parts = [
        "\n".join([f"y: {problem.spec.y}    x: {', '.join(problem.spec.x)}    {used}", *notes]),
        answer,
        f"{run.settings.describe()}: {judge(run, is_hidden).message}",
        *(sheet.as_text() for sheet in sheets),
    ]
    text = formatting.hyphenated("\n\n".join(parts))
    # A column's name must not be able to steer the terminal.
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def _answers(snapshot: Snapshot, models: Comparison | None) -> tuple[str, list[Sheet]]:
    """The exact fit in words, and the tables that follow from it."""
    if snapshot.display.hide_answers:
        return tr("The answers are hidden."), []
    problem, exact = snapshot.problem, snapshot.problem.exact
    inference = infer(exact, snapshot.display.level)
    answer = answer_of(snapshot)
    lines = [
        equation.brief(exact, exact.coefficients, 200),
        answer.summary.text,
        *diagnosis_lines(snapshot.diagnostics or diagnose(problem)),
    ]
    sheets = [*answer.effects, *answer.groups, *statistics_sheets(problem, inference)]
    if models:
        sheets.append(models_sheet(models))
    if snapshot.prediction:
        sheets.append(prediction_sheet(problem, snapshot.prediction))
    return "\n".join(lines), sheets
