"""The exact fit over a range of degrees or of λ: its errors, and its coefficients' paths."""

from dataclasses import dataclass, replace
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from core.arrays import Floats
from core.descent.ladder import ladder_below
from core.descent.objective import Objective
from core.errors import Progress, UserError, no_progress
from core.least_squares.scaling import Scaling, penalty_scaling
from core.model.spec import MAX_DEGREE, MAX_STRENGTH, Spec
from core.problem import Problem, pose, with_other_cost

Knob = Literal["degree", "strength"]

_STRENGTHS = 41


@dataclass(frozen=True, eq=False)
class Sweep:
    values: Floats  # the degrees or the λ, ascending
    training_rmse: Floats
    validation_rmse: Floats | None  # None without held-out rows
    theta: list[Floats]  # the exact fit's for each value, as the penalty scales it


# Two plots share a sweep, and a figure asks for each plot several times as it is laid out.
_known: WeakKeyDictionary[Problem, dict[Knob, Sweep]] = WeakKeyDictionary()


def turned(spec: Spec, knob: Knob, value: float) -> Spec:
    """`spec` with this degree for the whole model, or this λ."""
    if knob == "degree":
        return replace(spec, degree=round(value), degrees=())
    return replace(spec, strength=min(value, MAX_STRENGTH))


def strength_range(problem: Problem) -> tuple[float, float]:
    """From a λ that hardly matters to one that leaves little of any coefficient."""
    scaling = Scaling(problem.exact.least_squares, problem.spec, penalty_scaling(problem.spec))
    first = int(problem.basis.intercept)  # The intercept takes up the terms' means.
    R = scaling.R[first:, first:]
    if problem.spec.penalty == "lasso":
        Xty = R.T @ scaling.condensed(scaling.fit.coordinates)[first:]
        high = 3 * (float(np.abs(Xty).max()) or 1.0)  # Past the largest, every coefficient is 0.
        low = high * 1e-5
    else:
        eigenvalues = np.linalg.svd(R, compute_uv=False) ** 2 * scaling.fit.total_weight
        high = 100 * float(eigenvalues[0])
        low = max(float(eigenvalues[-1]) / 100, high * 1e-12)
    return ladder_below(min(low, MAX_STRENGTH / 1e5)), ladder_below(min(high, MAX_STRENGTH))


def sweep(problem: Problem, knob: Knob, progress: Progress = no_progress) -> Sweep:
    """It does not depend on the knob's own value, and passes over a value with no fit."""
    known = _known.setdefault(problem, {})
    if knob not in known:
        known[knob] = _swept(problem, knob, progress)
    return known[knob]


def _swept(problem: Problem, knob: Knob, progress: Progress) -> Sweep:
    if knob == "degree":
        has_numbers = any(not feature.levels for feature in problem.basis.features)
        values = np.arange(1.0, MAX_DEGREE + 1 if has_numbers else 2)
    else:
        values = np.geomspace(*strength_range(problem), _STRENGTHS)
    fitted, training, validation, theta = [], [], [], []
    for done, value in enumerate(values.tolist()):
        progress(done / len(values))
        spec = turned(problem.spec, knob, value)
        if not spec.is_clustered:  # No errors are shown, but clusters have a say in the rows.
            spec = replace(spec, errors="classical")
        try:
            if knob == "degree":
                other = pose(problem.table, spec, refine=False)
            else:
                other = with_other_cost(problem, spec)
        except UserError:
            continue
        fitted.append(value)
        training.append(other.exact.rmse)
        theta.append(Objective(other.exact, penalty_scaling(spec)).optimum)
        if other.validation:
            validation.append(other.validation.rmse(other.exact.coordinates))
    held_out = np.array(validation) if problem.validation else None
    return Sweep(np.array(fitted), np.array(training), held_out, theta)
