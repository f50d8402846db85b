"""The report's account of the data: the rows used, their groups, and those left out."""

import numpy as np

from core import formatting
from core.export.report.blocks import Block, Text
from core.i18n import tr
from core.model.usable import usable_rows, why_unused
from core.plots.axis import may_be_years
from core.problem import Problem
from core.results.sheet import Cell, Sheet
from core.statistics.gaps import unlogged
from core.table.table import Table

_LISTED_ROWS = 50


def data_section(problem: Problem) -> list[Block]:
    table = problem.table
    used = tr(
        "{used} of {count} rows in use",
        used=f"{problem.used_count:,}",
        count=f"{table.row_count:,}",
    )
    note = ""
    if problem.validation:
        note = tr(
            "The figures here are of the {count} rows that the fit sees; the rest are held out.",
            count=f"{len(problem.data.y):,}",
        )
    header = ["", tr("Lowest"), tr("Mean"), tr("Highest"), tr("SD")]
    return [
        Sheet(used, header, _summaries(problem), note),
        *(Text(line, "note") for line in (*_formulas(problem), *table.origin.notes)),
        *_group_sheets(problem),
        *_left_out_sheets(problem),
    ]


def _summaries(problem: Problem) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for column in (problem.table[name] for name in dict.fromkeys(problem.spec.columns)):
        if column.is_text:
            continue
        values = column.values[problem.data.used]
        low, mean, high = float(values.min()), float(values.mean()), float(values.max())
        figures: list[Cell] = [low, mean, high]
        if column.is_date:
            figures = [formatting.date(day) for day in (low, round(mean), high)]
        elif may_be_years(low, high):
            figures = [f"{year:.5g}" for year in (low, mean, high)]
        rows.append([column.name, *figures, float(values.std(ddof=1))])
    return rows


def _formulas(problem: Problem) -> list[str]:
    table = problem.table
    filtering = table.filter_test.uses if table.filter_test else []
    columns = (table[name] for name in table.with_inputs([*problem.spec.columns, *filtering]))
    return [f"{one.name} = {one.formula}" for one in columns if one.formula not in ("", one.name)]


def _group_sheets(problem: Problem) -> list[Sheet]:
    data, sheets = problem.data, []
    for feature, codes in zip(problem.basis.features, data.inputs, strict=True):
        if not feature.levels:
            continue
        names = list(feature.levels)
        if not feature.keeps_reference:
            names[feature.reference] = tr("{group} (reference)", group=names[feature.reference])
        sample_weights = data.sample_weights_at()
        totals = np.bincount(codes, sample_weights)
        columns: dict[str, list[Cell]] = {tr("Row count"): np.bincount(codes).tolist()}
        if data.sample_weights is not None:
            columns[tr("Total weight")] = totals.tolist()
        if not problem.table[problem.exact.y_name].is_date:
            y = unlogged(problem, data.y)
            means = np.bincount(codes, sample_weights * y) / totals
            name = problem.logarithm_of or problem.exact.y_name
            columns[tr("Mean of {name}", name=name)] = means.tolist()
        rows: list[list[Cell]] = [list(row) for row in zip(names, *columns.values(), strict=True)]
        sheets.append(Sheet(tr("Groups of {name}", name=feature.name), ["", *columns], rows))
    return sheets


def _counts_by_reason(problem: Problem) -> list[list[Cell]]:
    """A row is counted once, under the first reason that it has."""
    table, spec = problem.table, problem.spec
    tests = [(tr("Unticked"), table.included), (tr("Left out by the filter"), table.passes_filter)]
    for name in spec.columns:
        tests.append((tr("No usable value in {name}", name=name), table[name].present))
    tests.append((tr("A weight of 0"), usable_rows(table, spec)))
    remaining = np.ones(table.row_count, bool)
    counts: list[list[Cell]] = []
    for reason, passes in tests:
        if count := int(np.count_nonzero(remaining & ~passes)):
            counts.append([reason, count])
        remaining &= passes
    if problem.validation and problem.validation.unseen:
        counts.append(
            [tr("Held out, of a group that the fit never saw"), problem.validation.unseen]
        )
    return counts


def _label(table: Table, row: int) -> str:
    """Its name, or else its first text, which tells a line of totals from an observation."""
    texts = (column.text(row) for column in table.columns if column.is_text)
    return formatting.shortened(table.row_name(row) or next(filter(None, texts), ""), 60)


def _left_out_sheets(problem: Problem) -> list[Sheet]:
    table, spec = problem.table, problem.spec
    if not (counts := _counts_by_reason(problem)):
        return []
    sheets = [Sheet(tr("Rows left out"), [tr("Reason"), tr("Row count")], counts)]
    # The filter's formula says which rows it leaves out. The others have to be named.
    is_filtered = table.included & ~table.passes_filter
    unused = np.flatnonzero(~usable_rows(table, spec) & ~is_filtered)
    if len(unused):
        rows: list[list[Cell]] = [
            [row + 1, _label(table, row), why_unused(table, spec, row)]
            for row in unused[:_LISTED_ROWS].tolist()
        ]
        note = ""
        if len(unused) > _LISTED_ROWS:
            count = f"{len(unused):,}"
            note = tr("The first {shown} of {count} rows.", shown=_LISTED_ROWS, count=count)
        sheets.append(Sheet(tr("Which rows"), [tr("Row"), "", tr("Reason")], rows, note))
    return sheets
