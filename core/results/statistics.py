"""The exact fit's statistics, as tables."""

import math

from core.formatting import listing, number
from core.i18n import tr
from core.least_squares.exact import ExactFit
from core.model.terms import Term
from core.problem import Problem
from core.results.equation import r_squared_name, term_names
from core.results.sheet import Brief, Cell, PValue, Sheet, cells_of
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
    columns: dict[str, list[Cell]] = {tr("Estimate"): cells_of(exact.coefficients, basis.size)}
    if problem.logarithm_of:
        pairs = zip(basis.terms, exact.coefficients.tolist(), strict=True)
        effects = [_per_cent(problem, term, value) for term, value in pairs]
        if any(effect != "" for effect in effects):
            columns[tr("Effect, %")] = effects
    if exact.is_least_squares:
        columns |= {
            tr("Std. error"): cells_of(exact.std_errors, basis.size),
            "t": cells_of(found.t_values, basis.size, Brief),
            "p": cells_of(found.p_values, basis.size, PValue),
            tr("Lower {level}%", level=level): cells_of(found.lower, basis.size),
            tr("Upper {level}%", level=level): cells_of(found.upper, basis.size),
        }
    if exact.is_least_squares and len(basis.effects) > 1:
        columns["VIF"] = [None if vif is None else Brief(vif) for vif in found.vifs]
    rows: list[list[Cell]] = [
        list(row) for row in zip(term_names(basis), *columns.values(), strict=True)
    ]
    note = " ".join(filter(None, [*model_notes(exact), found.why_undefined]))
    return Sheet(tr("Coefficients of the exact fit"), ["", *columns], rows, note)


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


def per_cent(change_in_log: float) -> float:
    return 100 * math.expm1(change_in_log) if change_in_log < 700 else math.inf


def _per_cent(problem: Problem, term: Term, coefficient: float) -> Cell:
    """Only where the coefficient alone is the effect of one more unit, or of the group."""
    if len(term.factors) != 1:
        return ""
    feature = problem.basis.features[term.features[0]]
    if feature.degree > 1 or feature.keeps_reference or problem.table[feature.name].logarithm_of:
        return ""
    return Brief(per_cent(coefficient))


def _joint_tests_sheet(found: Inference) -> Sheet:
    tests = [*found.joint_tests, found.whole_model] if found.joint_tests[1:] else found.joint_tests
    rows: list[list[Cell]] = [[test.name, test.df, *_f_and_p(test)] for test in tests]
    note = tr("Each line tests that all the coefficients of its term are 0.")
    return Sheet(tr("Joint tests"), ["", tr("df"), "F", "p"], rows, note, digits=4)


def _f_and_p(test: JointTest) -> list[Cell]:
    return [test.f_value, None if test.p_value is None else PValue(test.p_value)]


def _goodness_sheet(problem: Problem, found: Inference) -> Sheet:
    exact, validation, note = problem.exact, problem.validation, ""
    rows: list[list[Cell]] = [
        [tr("Training rows") if validation else tr("Rows in use"), exact.row_count],
        [r_squared_name(exact.basis), exact.r_squared],
    ]
    if exact.is_least_squares:
        rows.append([tr("Adjusted R²"), found.adjusted_r_squared])
        rows.append([tr("Residual SD"), exact.residual_sd])
    if validation or not exact.is_least_squares:
        rows.append(["RMSE", exact.rmse])
    if validation:
        rows.append([tr("Held-out rows"), len(validation.data.y)])
        rows.append([tr("Held-out RMSE"), float(validation.rmse(exact.coordinates))])
        note = unseen_note(problem)
    return Sheet(tr("Goodness of fit"), ["", ""], rows, note, digits=6)


def unseen_note(problem: Problem) -> str:
    if problem.validation is None or not problem.validation.unseen:
        return ""
    return tr(
        "Held-out rows left out because no training row is of their group: {count}.",
        count=f"{problem.validation.unseen:,}",
    )


def _anova_sheet(exact: ExactFit, test: JointTest) -> Sheet:
    df = exact.residual_df
    rows: list[list[Cell]] = [
        [tr("Model"), test.df, exact.ssr, exact.ssr / test.df, *_f_and_p(test)],
        [tr("Residual"), df, exact.sse, exact.sse / df if df else None, "", ""],
        [tr("Total"), df + test.df, exact.sst, "", "", ""],
    ]
    header = ["", tr("df"), tr("SS"), tr("MS"), "F", "p"]
    return Sheet(tr("Analysis of variance"), header, rows, digits=4)
