"""The report: one HTML file that needs no other."""

import base64
from dataclasses import replace
from html import escape
from pathlib import Path
from string import Template

import numpy as np

import resources
from core import VERSION, formatting, i18n
from core.descent.run import Run
from core.descent.verdict import judge
from core.errors import Progress, no_progress
from core.export.figure import draw, lay_out
from core.files import write_bytes
from core.i18n import tr
from core.least_squares.diagnostics import diagnose
from core.least_squares.inference import infer
from core.model.usable import usable_rows, why_unused
from core.plots.registry import PLOTS, drawable
from core.problem import Problem
from core.project.figures import Figure
from core.results import equation
from core.results.descent import results_sheet
from core.results.findings import diagnosis_lines
from core.results.predictions import prediction_sheet
from core.results.sentence import sentence
from core.results.sheet import Cell, Sheet
from core.results.statistics import statistics_sheets
from core.snapshot import Snapshot

_LISTED_ROWS = 50


def save_report(
    snapshot: Snapshot,
    title: str,
    notes: tuple[str, ...],
    path: Path,
    progress: Progress = no_progress,
) -> None:
    problem, exact = snapshot.problem, snapshot.problem.exact
    diagnostics = snapshot.diagnostics or diagnose(problem)
    snapshot = replace(snapshot, shown=snapshot.current, diagnostics=diagnostics)
    inference = infer(exact, snapshot.display.level)
    is_trained = snapshot.current is not None
    figures: dict[str, str] = {}
    for kind in drawable(
        snapshot, [k for k in PLOTS if is_trained or k not in ("cost", "surface")]
    ):
        progress(len(figures) / len(PLOTS))
        figures[kind] = _figure(snapshot, kind)

    parts = [
        _tag("h1", title),
        _tag("p", sentence(problem, inference, snapshot.display.lead), "lead"),
        _tag("p", equation.brief(exact, exact.coefficients, most_terms=200), "equation"),
        figures["fit"],
        _tag("h2", tr("Data")),
        *map(_sheet, _data_sheets(problem)),
        *(_tag("p", note, "note") for note in notes),
    ]
    if snapshot.current:
        verdict = judge(snapshot.current.run)
        parts += [
            _tag("h2", tr("Gradient descent")),
            _tag("p", verdict.message, f"verdict {verdict.outcome}"),
            _sheet(_settings_sheet(snapshot.current.run)),
            _sheet(results_sheet(snapshot)),
            *(figures[kind] for kind in ("cost", "surface") if kind in figures),
        ]
    parts += [
        _tag("h2", tr("Statistics")),
        *map(_sheet, statistics_sheets(problem, inference)),
        _tag("h3", tr("The equation with every digit")),
        _tag("p", equation.in_full(exact), "code"),
        _sheet(prediction_sheet(problem, snapshot.prediction)) if snapshot.prediction else "",
        _tag("h2", tr("Diagnostics")),
        _tag("p", " ".join(diagnosis_lines(diagnostics))),
        *(figures[kind] for kind in ("residuals", "qq", "influence") if kind in figures),
        _tag("p", f"SlopeLab {VERSION}", "note"),
    ]
    page = Template(resources.text("report.html")).substitute(
        language=i18n.language().replace("_", "-"), title=escape(title), body="\n".join(parts)
    )
    write_bytes(path, page.encode(errors="replace"))


def _tag(name: str, text: str, style: str = "") -> str:
    return f'<{name} class="{style}">{escape(text)}</{name}>' if text else ""


def _sheet(sheet: Sheet) -> str:
    title, note = _tag("h3", sheet.title), _tag("p", sheet.note, "note")
    return f"<section>{title}{sheet.as_html()}{note}</section>"


def _figure(snapshot: Snapshot, kind: str) -> str:
    is_wide = kind == "fit"
    width, height = (7, 4) if is_wide else (3.6, 2.8)
    page = lay_out(snapshot, Figure("", (kind,), width, height, text_points=8.5))
    picture, title = base64.b64encode(draw(page, "svg", 150)).decode(), PLOTS[kind].title()
    image = f'<img alt="{escape(title)}" src="data:image/svg+xml;base64,{picture}">'
    return f'<figure class="{"wide" * is_wide}">{image}{_tag("figcaption", title)}</figure>'


def _data_sheets(problem: Problem) -> list[Sheet]:
    table, spec = problem.table, problem.spec
    rows: list[list[Cell]] = []
    for name, values in zip(
        (*spec.x, spec.y or ""), (*problem.data.inputs, problem.data.y), strict=True
    ):
        low, mean, high = float(values.min()), float(values.mean()), float(values.max())
        if table[name].is_text:
            rows.append([name, tr("{count} groups", count=int(high) + 1), "", "", ""])
        elif table[name].is_date:
            rows.append(
                [name, *map(formatting.date, (low, round(mean), high)), float(values.std(ddof=1))]
            )
        else:
            rows.append([name, low, mean, high, float(values.std(ddof=1))])
    used = tr(
        "{used} of {count} rows in use",
        used=f"{len(problem.data.y):,}",
        count=f"{table.row_count:,}",
    )
    sheets = [Sheet(used, ["", tr("Lowest"), tr("Mean"), tr("Highest"), tr("SD")], rows)]
    if len(unused := np.flatnonzero(~usable_rows(table, spec))):
        listed: list[list[Cell]] = [
            [row + 1, table.row_name(row), why_unused(table, spec, row)]
            for row in unused[:_LISTED_ROWS].tolist()
        ]
        note = tr(
            "The first {shown} of {count} rows.", shown=_LISTED_ROWS, count=f"{len(unused):,}"
        )
        header = [tr("Row"), "", tr("Reason")]
        sheets.append(
            Sheet(tr("Rows left out"), header, listed, note * (len(unused) > _LISTED_ROWS))
        )
    return sheets


def _settings_sheet(run: Run) -> Sheet:
    settings = run.settings
    rows: list[list[Cell]] = [
        [tr("Learning rate α"), settings.learning_rate],
        [tr("Iterations"), run.position.epoch],
        [tr("Scale features"), tr("Yes") if settings.scale else tr("No")],
        [tr("Optimiser"), settings.method.title()],
        [tr("Batch size"), settings.batch_size or tr("All rows")],
    ]
    rows += [[one.title(), settings.value_of(one)] for one in settings.method.parameters]
    if settings.batch_size:
        rows.append([tr("Seed"), str(settings.seed)])
    if settings.start:
        rows.append(
            [tr("Start"), formatting.listing([formatting.number(v) for v in settings.start])]
        )
    return Sheet(tr("Settings"), ["", ""], rows)
