"""What the diagnostics found, in words, each with what can be done about it."""

import math
from dataclasses import dataclass, field
from typing import Any

from core.formatting import listing, number, quoted
from core.i18n import tr
from core.problem import Problem
from core.statistics.diagnostics import FEWEST_DF, Diagnostics
from core.statistics.inference import why_undefined
from core.table.edits import Edit, SetIncluded
from core.table.formula_edits import AddFormula
from core.table.formulas.writing import reference
from core.table.selection import Selection
from core.table.table import unique_names


@dataclass(frozen=True)
class Fix:
    """An edit of the table, then changes to the `Spec`; either may be absent."""

    label: str
    edit: Edit | None = None
    model_changes: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    text: str
    fixes: tuple[Fix, ...] = ()


def findings(found: Diagnostics) -> list[Finding]:
    """The most pressing first. If there are none, `all_clear` says so."""
    checks = (_outliers, _influential, _curvature, _unequal_spread)
    return [finding for check in checks if (finding := check(found))]


def all_clear(found: Diagnostics) -> str:
    exact = found.problem.exact
    if exact.residual_df < FEWEST_DF:
        return tr("There are too few rows to single one out.")
    if not exact.is_least_squares:
        return tr("No row stands far from the fit. The other checks need plain least squares.")
    if not exact.sse:
        return why_undefined(exact)
    return tr("No single row controls the fit, and the checks found nothing else amiss.")


def diagnosis_lines(found: Diagnostics) -> list[str]:
    return [finding.text for finding in findings(found)] or [all_clear(found)]


def outlier_warning(found: Diagnostics | None) -> str:
    """One slip can change the answer, so this much stands beside the result."""
    if found is None or not len(found.outliers):
        return ""
    row = _name(found.problem, int(found.outliers[0]))
    return tr("The fit is far from {row}: see Diagnostics.", row=row)


def _name(problem: Problem, observation: int) -> str:
    return problem.table.describe_row(problem.data.row_of(observation))


def _without(problem: Problem, observation: int) -> Fix:
    edit = SetIncluded(Selection.of_row(problem.data.row_of(observation)), False)
    return Fix(tr("Fit without {row}", row=_name(problem, observation)), edit)


def _outliers(found: Diagnostics) -> Finding | None:
    if not len(found.outliers):
        return None
    problem, worst = found.problem, int(found.outliers[0])
    observed, fitted = float(problem.data.y[worst]), float(problem.fitted[worst])
    if problem.logarithm_of:
        observed, fitted = math.exp(observed), math.exp(min(fitted, 700))
    row = problem.data.row_of(worst)
    place = tr("row {number}", number=f"{row + 1:,}")
    name = _name(problem, worst)
    text = tr(
        "Outlier: {row} has {y} = {observed} where the model gives {fitted}, at "
        "{distance} standard deviations. Check it for a slip.",
        row=place if name == place else f"{name} ({place})",
        y=problem.logarithm_of or problem.exact.y_name,
        observed=number(observed, 6),
        fitted=number(fitted),
        distance=number(found.standardized[worst], 2),
    )
    if more := len(found.outliers) - 1:
        text += " " + tr("Other outliers: {count}.", count=f"{more:,}")
    return Finding(text, (_without(problem, worst),))


def _influential(found: Diagnostics) -> Finding | None:
    problem, named = found.problem, found.outliers[:1]
    rows = [at for at in found.influential[:6].tolist() if at not in named]
    if not rows:
        return None
    names = []
    for at in rows:
        is_forced = math.isnan(found.cooks[at])
        why = tr("the fit is forced through it") if is_forced else number(found.cooks[at], 3)
        names.append(f"{_name(problem, at)} ({why})")
    text = tr("Influential, by Cook's distance: {rows}.", rows=listing(names, 4))
    return Finding(text, (_without(problem, rows[0]),))


def _curvature(found: Diagnostics) -> Finding | None:
    if found.bent_feature is None:
        return None
    feature = found.problem.basis.features[found.bent_feature]
    name, degree = quoted(feature.name), feature.degree + 1
    degrees = found.problem.spec.with_degree(feature.name, degree).degrees
    label = tr("Degree {degree} for {name}", degree=degree, name=name)
    text = tr(
        "Curvature: the residuals bend along {name}, so the model misses its shape.", name=name
    )
    return Finding(text, (Fix(label, model_changes={"degrees": degrees}),))


def _unequal_spread(found: Diagnostics) -> Finding | None:
    if (ratio := found.spread_ratio) is None:
        return None
    problem, fixes = found.problem, []
    if ratio > 1:
        text = tr(
            "Unequal spread: the residuals are {ratio} times as large for high ŷ as for low.",
            ratio=number(ratio, 2),
        )
    else:
        text = tr(
            "Unequal spread: the residuals are {ratio} times as large for low ŷ as for high.",
            ratio=number(1 / ratio, 2),
        )
    if problem.exact.error_kind.assumes_equal_variance:
        text += " " + tr("The classical standard errors cannot be trusted.")
        fixes.append(Fix(tr("Use robust errors"), model_changes={"errors": _robust_kind(found)}))
    else:
        text += " " + tr("The robust standard errors allow for it.")
    if ratio > 1 and problem.data.y_extent[0] > 0 and not problem.logarithm_of:
        fixes.append(_logarithm(problem))
    return Finding(text, tuple(fixes))


def _robust_kind(found: Diagnostics) -> str:
    has_forced_row = any(math.isnan(found.cooks[at]) for at in found.influential[:1])
    return "hc1" if has_forced_row else "hc3"


def _logarithm(problem: Problem) -> Fix:
    table, y = problem.table, problem.exact.y_name
    formula = f"ln({reference(y)})"
    label = tr("Fit {formula}", formula=f"ln({y})")
    for column in table.columns:
        if column.logarithm_of == y and column.name not in problem.spec.x:
            return Fix(label, model_changes={"y": column.name})
    name = unique_names([f"ln({y})"], table.names)[0]
    return Fix(label, AddFormula(name, formula), {"y": name})
