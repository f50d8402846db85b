"""Several models side by side, as a journal's table has them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.errors import Progress, UserError, no_progress
from core.formatting import listing, quoted
from core.i18n import tr
from core.model.spec import NamedModel
from core.problem import Problem, sibling
from core.results.sheet import Bracketed, Cell, PValue, Sheet, decimals_for, rounded
from core.results.statistics import model_notes
from core.statistics.inference import JointTest, adjusted_r_squared
from core.statistics.nesting import aic, have_same_rows, nested_test


@dataclass(frozen=True)
class FittedModel:
    name: str
    problem: Problem
    test: JointTest | None  # against the model before it, where they nest


@dataclass(frozen=True)
class Comparison:
    models: list[FittedModel]
    notes: list[str]  # why some models are missing, or cannot be compared


def compare_models(
    beside: Problem, models: Sequence[NamedModel], progress: Progress = no_progress
) -> Comparison:
    """Each is fitted to the table of the problem that it stands `beside`."""
    fitted: list[FittedModel] = []
    notes = []
    for done, model in enumerate(models):
        progress(done / len(models))
        try:
            problem = sibling(beside, model.spec, progress)
        except UserError as error:
            notes.append(f"{quoted(model.name)}: {error}")
            continue
        test = nested_test(fitted[-1].problem, problem) if fitted else None
        fitted.append(FittedModel(model.name, problem, test))
    return Comparison(fitted, notes + _differences(fitted))


def with_this_one(problem: Problem, kept: Sequence[NamedModel], name: str) -> list[NamedModel]:
    """The kept models, and last the problem's own under this `name`, unless it is among them."""
    is_kept = any(model.spec == problem.spec for model in kept)
    return [*kept] if is_kept else [*kept, NamedModel(name, problem.spec)]


def _differences(models: list[FittedModel]) -> list[str]:
    pairs, notes = list(pairwise(model.problem for model in models)), []
    if any(a.spec.y != b.spec.y for a, b in pairs):
        notes.append(tr("They have a different y, so their R² and AIC cannot be compared."))
    if not all(have_same_rows(a, b) for a, b in pairs):
        notes.append(
            tr("They use different rows or weights, so their R² and AIC cannot be compared.")
        )
    return notes


def models_sheet(comparison: Comparison) -> Sheet:
    models, problems = comparison.models, [model.problem for model in comparison.models]
    rows: list[list[Cell]] = [["y", *(problem.spec.y for problem in problems)]]
    estimates = [_estimates(problem) for problem in problems]
    for term in dict.fromkeys(name for found in estimates for name in found):
        values, errors = zip(*(found.get(term, ("", "")) for found in estimates), strict=True)
        rows.append([term, *values])
        if any(isinstance(error, float) for error in errors):
            rows.append(["", *errors])
    rows.append(["n", *(problem.exact.row_count for problem in problems)])
    rows.append([tr("Adjusted R²"), *(adjusted_r_squared(one.exact) for one in problems)])
    rows.append(["AIC", *map(aic, problems)])
    if any(problem.validation for problem in problems):
        rows.append([tr("Held-out RMSE"), *map(_held_out_rmse, problems)])
    notes = [*comparison.notes]
    if any(problem.exact.std_errors is not None for problem in problems):
        notes.append(tr("Standard errors are in brackets."))
    if any(tests := [model.test for model in models]):
        rows.append(["F", *(test.f_value if test else "" for test in tests)])
        rows.append(["p", *(_p_value(test) if test else "" for test in tests)])
        notes.append(tr("F tests a model against the one on its left, where one holds the other."))
    note = " ".join([*notes, *_model_notes(models)])
    return Sheet(tr("Models"), ["", *(model.name for model in models)], rows, note, digits=4)


def _estimates(problem: Problem) -> dict[str, tuple[Cell, Cell]]:
    exact, names = problem.exact, problem.basis.names
    if exact.basis.intercept:
        names[0] = tr("Intercept")
    errors = [math.nan] * len(names) if exact.std_errors is None else exact.std_errors
    decimals = decimals_for(exact.coefficients, errors)
    beneath = [error or "" for error in rounded(errors, decimals, Bracketed)]
    pairs = zip(rounded(exact.coefficients, decimals), beneath, strict=True)
    return dict(zip(names, pairs, strict=True))


def _held_out_rmse(problem: Problem) -> Cell:
    return float(problem.validation.rmse(problem.exact.coordinates)) if problem.validation else ""


def _p_value(test: JointTest) -> Cell:
    return None if test.p_value is None else PValue(test.p_value)


def _model_notes(models: list[FittedModel]) -> list[str]:
    """Each note once, with the names of its models unless it holds for all."""
    holders: dict[str, list[str]] = {}
    for model in models:
        for note in model_notes(model.problem.exact):
            holders.setdefault(note, []).append(quoted(model.name))
    return [
        note if len(names) == len(models) else f"{listing(names, 20)}: {note}"
        for note, names in holders.items()
    ]
