"""Descent as tables: the shown epoch beside the exact fit, and the runs."""

from collections.abc import Sequence

from core.descent.objective import Measures
from core.descent.run import Run
from core.descent.verdict import judge
from core.i18n import tr
from core.problem import Problem
from core.results.equation import r_squared_name, term_names
from core.results.sheet import Cell, Sheet
from core.snapshot import Snapshot, Track
from core.statistics.inference import why_undefined


def results_sheet(snapshot: Snapshot) -> Sheet:
    problem, exact, shown = snapshot.problem, snapshot.problem.exact, snapshot.shown
    order = slice(None, None, -1 if exact.basis.is_line else 1)  # the slope first
    sst_name = "SST" if exact.basis.intercept else tr("SST (uncentred)")
    names = [*term_names(exact.basis)[order], tr("Cost J"), "SSE", "SSR", sst_name]
    names.append(r_squared_name(exact.basis))

    def column(measures: Measures, sst: float) -> list[Cell]:
        coefficients = measures.coefficients[order].tolist()
        return [*coefficients, measures.cost, measures.sse, measures.ssr, sst, measures.r_squared]

    seen = shown.run.objective.exact if shown else exact
    has_same_terms = shown is None or shown.is_current or seen.basis.names == exact.basis.names
    descent = column(snapshot.measures, seen.sst)
    if not has_same_terms:
        descent = [None for _ in names]
    optimum = Measures(exact.coefficients, exact.cost, exact.sse, exact.ssr, exact.r_squared)
    best = column(optimum, exact.sst)
    if validation := problem.validation:
        names.append(tr("Held-out RMSE"))
        now = float(validation.rmse(snapshot.objective.to_basis @ snapshot.theta))
        descent.append(now if shown is None or shown.is_current else None)
        best.append(float(validation.rmse(exact.coordinates)))
    columns = {"": names, snapshot.descent_label: descent}
    if not snapshot.display.hide_answers:
        columns[exact.title] = best
    rows: list[list[Cell]] = [list(row) for row in zip(*columns.values(), strict=True)]
    note = "" if exact.sst else why_undefined(exact)
    return Sheet(tr("In the table's units"), list(columns), rows, note, digits=6)


def runs_sheet(runs: Sequence[Run], problem: Problem) -> Sheet:
    rows: list[list[Cell]] = []
    for run in runs:
        verdict, label = judge(run), Track.of(run, None, run.standing(problem)).label
        at = run.position
        rows.append([label, at.epoch, at.cost, verdict.title, verdict.converged_at])
    return Sheet(tr("Runs"), ["", tr("Epochs"), tr("Final J"), tr("Verdict"), tr("At epoch")], rows)
