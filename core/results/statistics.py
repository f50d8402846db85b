"""The exact fit's statistics, as tables."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.formatting import listing, number
from core.i18n import tr
from core.least_squares.exact import ExactFit
from core.problem import Problem
from core.results.equation import r_squared_name, term_names
from core.results.sheet import Cell, Sheet, aligned, decimals_for, p_values, rounded
from core.statistics.inference import Inference, JointTest


def statistics_sheets(problem: Problem, found: Inference) -> list[Sheet]:
    """The coefficients first. A table that does not apply to this model is left out."""
    exact = problem.exact
    sheets = [coefficients_sheet(problem, found)]
    has_anova = exact.is_least_squares and exact.error_kind.assumes_equal_variance
    has_joint_tests = any(test.df > 1 for test in found.joint_tests) and len(found.joint_tests) > 1
    if exact.is_least_squares and (has_joint_tests or not has_anova):
        sheets.append(_joint_tests_sheet(found))
    sheets.append(_goodness_sheet(problem, found))
    if has_anova:
        sheets.append(_anova_sheet(exact, found.whole_model))
    return sheets


def coefficients_sheet(problem: Problem, found: Inference) -> Sheet:
    exact, basis, level = problem.exact, problem.basis, number(100 * found.level)
    errors, t_values, p, lower, upper = (
        np.full(basis.size, np.nan) if one is None else one
        for one in (exact.std_errors, found.t_values, found.p_values, found.lower, found.upper)
    )
    decimals = decimals_for(exact.coefficients, errors)
    columns: dict[str, Sequence[Cell]] = {
        "": term_names(basis),
        tr("Estimate"): rounded(exact.coefficients, decimals),
    }
    if exact.is_least_squares:
        columns |= {
            tr("Std. error"): rounded(errors, decimals),
            "t": _ratios(t_values),
            "p": p_values(p),
            tr("Lower {level}%", level=level): rounded(lower, decimals),
            tr("Upper {level}%", level=level): rounded(upper, decimals),
        }
    if exact.is_least_squares and len(basis.effects) > 1:
        columns["VIF"] = _ratios(np.array(found.vifs, float))
    note = " ".join(filter(None, [*model_notes(exact), found.why_undefined]))
    return Sheet.of_columns(tr("Coefficients of the exact fit"), columns.items(), note)


def _ratios(values: Floats) -> list[Cell]:
    """t, F or VIF."""
    return rounded(values, None if (np.abs(values) >= 1e9).any() else 2)


def model_notes(exact: ExactFit) -> list[str]:
    """What a reader must know to read the coefficients."""
    spec, notes = exact.spec, []
    references = [
        f"{feature.name} = {feature.levels[feature.reference]}"
        for feature in exact.basis.features
        if feature.levels and not feature.keeps_reference
    ]
    if references:
        notes.append(tr("Groups are compared with {levels}.", levels=listing(references, 20)))
    if spec.weights:
        notes.append(tr("Rows are weighted by {name}.", name=spec.weights))
    if exact.covariance and (note := exact.error_kind.note(exact.covariance, spec.cluster)):
        notes.append(note)
    if any(one.levels and one.name == spec.active_cluster for one in exact.basis.features):
        warning = tr(
            "Do not use the errors of the intercept or of the terms of {name}: each rests on a "
            "single cluster.",
            name=spec.cluster,
        )
        notes.append(warning)
    if not exact.loss.is_squared:
        notes.append(tr("Loss: {loss}.", loss=exact.loss.describe()))
    if exact.penalty.strength:
        notes.append(tr("Penalty: {penalty}.", penalty=exact.penalty.describe()))
    if spec.is_penalised and not spec.penalise_scaled:
        notes.append(tr("The penalty is on the coefficients of the unscaled terms."))
    return notes


def _joint_tests_sheet(found: Inference) -> Sheet:
    tests = [*found.joint_tests, found.whole_model] if found.joint_tests[1:] else found.joint_tests
    rows: list[list[Cell]] = [[test.name, test.df, *_f_and_p(test)] for test in tests]
    note = tr("Each line tests that all the coefficients of its term are 0.")
    return Sheet(tr("Joint tests"), ["", tr("df"), "F", "p"], rows, note, digits=4)


def _f_and_p(test: JointTest) -> list[Cell]:
    return [*_ratios(np.array([test.f_value], float)), *p_values(np.array([test.p_value], float))]


def _goodness_sheet(problem: Problem, found: Inference) -> Sheet:
    exact, validation, notes = problem.exact, problem.validation, []
    rows: list[list[Cell]] = [
        [tr("Training rows") if validation else tr("Rows in use"), exact.row_count],
        [r_squared_name(exact.basis), exact.r_squared],
    ]
    if exact.is_least_squares:
        rows.append([tr("Adjusted R²"), found.adjusted_r_squared])
        rows.append([tr("Residual SD"), exact.row_sd])
    if exact.is_least_squares and exact.spec.weights:
        notes.append(tr("The residual SD is that of a row with the mean weight."))
    if validation or not exact.is_least_squares:
        rows.append(["RMSE", exact.rmse])
    if validation:
        rows.append([tr("Held-out rows"), len(validation.data.y)])
        rows.append([tr("Held-out RMSE"), float(validation.rmse(exact.coordinates))])
        notes.append(unseen_note(problem))
    return Sheet(tr("Goodness of fit"), ["", ""], rows, " ".join(notes).strip(), digits=4)


def unseen_note(problem: Problem) -> str:
    if problem.validation is None or not problem.validation.unseen:
        return ""
    return tr(
        "Held-out rows left out because no training row is of their group: {count}.",
        count=f"{problem.validation.unseen:,}",
    )


def _anova_sheet(exact: ExactFit, test: JointTest) -> Sheet:
    df = exact.residual_df
    squares = aligned([exact.ssr, exact.sse, exact.sst])
    means = aligned([exact.ssr / test.df, exact.sse / df if df else np.nan])
    rows: list[list[Cell]] = [
        [tr("Model"), test.df, squares[0], means[0], *_f_and_p(test)],
        [tr("Residual"), df, squares[1], means[1], "", ""],
        [tr("Total"), df + test.df, squares[2], "", "", ""],
    ]
    header = ["", tr("df"), tr("SS"), tr("MS"), "F", "p"]
    return Sheet(tr("Analysis of variance"), header, rows, digits=4)
