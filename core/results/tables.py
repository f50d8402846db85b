"""The tables of results: descent beside the exact fit, the statistics, and predictions."""

from typing import Any

import numpy as np

from core import formatting
from core.descent.objective import Measures
from core.formatting import number, quoted
from core.i18n import tr
from core.least_squares.diagnostics import FEWEST_DF, Diagnostics
from core.least_squares.exact import ExactFit
from core.least_squares.inference import Inference, why_undefined
from core.least_squares.prediction import Prediction
from core.results.equation import r_squared_name, term_names
from core.results.sheet import Brief, Cell, PValue, Sheet
from core.snapshot import Snapshot


def results_sheet(snapshot: Snapshot) -> Sheet:
    exact, shown = snapshot.problem.exact, snapshot.shown
    seen = shown.run.objective.exact if shown else exact
    has_same_terms = shown is None or shown.is_current or seen.basis.names == exact.basis.names
    has_begun = shown is not None or snapshot.settings.start is not None
    descent = snapshot.measures if has_same_terms and has_begun else None
    best = Measures(exact.coefficients, exact.cost, exact.sse, exact.ssr, exact.r_squared)
    order = slice(None, None, -1 if exact.basis.is_line else 1)  # the slope first

    def column(measures: Measures, sst: float) -> list[Cell]:
        coefficients = measures.coefficients[order].tolist()
        return [*coefficients, measures.cost, measures.sse, measures.ssr, sst, measures.r_squared]

    sst_name = "SST" if exact.basis.intercept else tr("SST (uncentred)")
    names = [
        *term_names(exact.basis)[order],
        tr("Cost J"),
        "SSE",
        "SSR",
        sst_name,
        r_squared_name(exact.basis),
    ]
    left = column(descent, seen.sst) if descent else [None] * len(names)
    rows: list[list[Cell]] = [
        list(row) for row in zip(names, left, column(best, exact.sst), strict=True)
    ]
    header = ["", snapshot.descent_label if descent else tr("Descent"), tr("Exact fit")]
    note = "" if exact.sst else why_undefined(exact)
    return Sheet(tr("In the table's units"), header, rows, note, digits=6)


def _at(values: Any, index: int, kind: type = float) -> Cell:
    cell: Cell = None if values is None else kind(values[index])
    return cell


def statistics_sheets(exact: ExactFit, found: Inference) -> list[Sheet]:
    names, level = term_names(exact.basis), number(100 * found.level)
    estimates: list[list[Cell]] = [
        [
            name,
            _at(exact.coefficients, at),
            _at(exact.std_errors, at),
            _at(found.t_values, at, Brief),
            _at(found.p_values, at, PValue),
        ]
        for at, name in enumerate(names)
    ]
    intervals: list[list[Cell]] = [
        [name, _at(found.lower, at), _at(found.upper, at), found.vifs[at]]
        for at, name in enumerate(names)
    ]
    df, model_df = exact.residual_df, found.whole_model.df
    f_p_value = None if found.whole_model.p_value is None else PValue(found.whole_model.p_value)
    summary: list[list[Cell]] = [
        [tr("Rows in use"), exact.row_count],
        [r_squared_name(exact.basis), exact.r_squared],
        [tr("Adjusted R²"), found.adjusted_r_squared],
        [tr("Residual SD"), exact.residual_sd],
    ]
    anova: list[list[Cell]] = [
        [
            tr("Model"),
            model_df,
            exact.ssr,
            exact.ssr / model_df,
            found.whole_model.f_value,
            f_p_value,
        ],
        [tr("Residual"), df, exact.sse, exact.sse / df if df else None, "", ""],
        [tr("Total"), df + model_df, exact.sst, "", "", ""],
    ]
    bounds = [tr("Lower {level}%", level=level), tr("Upper {level}%", level=level)]
    return [
        Sheet(
            tr("Coefficients of the exact fit"),
            ["", tr("Estimate"), tr("Std. error"), "t", "p"],
            estimates,
            found.why_undefined,
        ),
        Sheet(tr("Confidence intervals and VIF"), ["", *bounds, "VIF"], intervals),
        Sheet(tr("Goodness of fit"), ["", ""], summary, digits=6),
        Sheet(
            tr("Analysis of variance"),
            ["", tr("df"), tr("SS"), tr("MS"), "F", "p"],
            anova,
            digits=4,
        ),
    ]


def sentence(exact: ExactFit, found: Inference) -> str:
    """The result in the table's own words. It says "goes with", as a fit shows no cause."""
    basis, y = exact.basis, quoted(exact.y_name)
    if exact.r_squared is None:
        return found.why_undefined
    # It is never rounded up to 100%.
    share = min(round(100 * exact.r_squared, 2), 99.99 if exact.sse else 100)
    values = {"y": y, "share": number(share)}
    explained = (
        tr("The model accounts for {share}% of the variation in {y}.", **values)
        if basis.intercept
        else tr("The model accounts for {share}% of the sum of squares of {y}.", **values)
    )
    plain = [
        (basis.features[features[0]], terms[0])
        for features, terms in basis.effects.items()
        if len(features) == 1 and basis.features[features[0]].degree == 1
    ]
    if not plain:
        return explained
    strengths = np.zeros(basis.size) if found.t_values is None else np.abs(found.t_values)
    feature, at = max(plain, key=lambda pair: strengths[pair[1]])
    slope = float(exact.coefficients[at])
    values = {
        "y": y,
        "x": quoted(feature.name),
        "change": ("+" if slope >= 0 else "") + number(slope),
    }
    if feature.levels:
        levels = {"level": quoted(feature.levels[1]), "first": quoted(feature.levels[0])}
        effect = tr(
            "{level} in {x}, against {first}, goes with a difference of {change} in {y}",
            **values,
            **levels,
        )
    elif feature.is_date:
        effect = tr("Each day later in {x} goes with a change of {change} in {y}", **values)
    else:
        effect = tr("A rise of 1 in {x} goes with a change of {change} in {y}", **values)
    if len(basis.features) > 1:
        effect = tr("{effect}, with the other columns held fixed", effect=effect)
    if found.p_values is not None and found.p_values[at] > 1 - found.level:
        effect = tr("{effect}, which could be chance", effect=effect)
    return tr("{effect}. {explained}", effect=effect, explained=explained)


def prediction_sheet(exact: ExactFit, prediction: Prediction) -> Sheet:
    rows: list[list[Cell]] = []
    for at, (entry, value) in enumerate(
        zip(prediction.entries, prediction.fitted.tolist(), strict=True)
    ):
        margins = [float(m[at]) for m in prediction.margins or ()]
        bounds = [value + sign * margin for margin in margins for sign in (-1, 1)] or [None] * 4
        rows.append(["; ".join(entry) + " *" * bool(prediction.outside[at]), value, *bounds])
    header = ["x", "ŷ", tr("CI low"), tr("CI high"), tr("PI low"), tr("PI high")]
    note = tr(
        "CI: {level}% confidence interval for the mean. PI: {level}% prediction interval for one "
        "new row.",
        level=number(100 * prediction.level),
    )
    if prediction.margins is None:
        note = why_undefined(exact)
    if prediction.outside.any():
        note = tr("* Outside the range of the data, where the fit may not hold.") + " " + note
    return Sheet(tr("Predictions from the exact fit"), header, rows, note, digits=4)


def influence_note(found: Diagnostics) -> str:
    if not len(found.influential):
        if found.problem.exact.residual_df < FEWEST_DF:
            return tr("There are too few rows to single one out.")
        return why_undefined(found.problem.exact) or tr("No single row controls the fit.")
    problem = found.problem
    names = []
    for at in found.influential[:5]:
        distance = found.cooks[at]
        why = tr("the fit is forced through it") if np.isnan(distance) else number(distance, 3)
        names.append(f"{problem.table.describe_row(problem.data.row_of(at))} ({why})")
    return tr("Influential, by Cook's distance: {rows}.", rows=formatting.listing(names, 4))
