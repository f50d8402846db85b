"""What `slopelab fit --json` prints. `docs/command-line.md` lists the keys."""

import json
import math
from contextlib import suppress
from typing import Any

import numpy as np

from core.descent.forecast import stable_limit
from core.descent.run import Run
from core.descent.verdict import judge
from core.errors import UserError
from core.least_squares.exact import ExactFit
from core.problem import Problem
from core.project.display import Display
from core.results import equation
from core.results.findings import findings
from core.results.models import Comparison, FittedModel
from core.results.predictions import prediction_figures
from core.results.summary import summarise
from core.snapshot import Snapshot
from core.statistics.effects import Effect, effects_by_group, effects_of
from core.statistics.gaps import gaps_of, groups_of, summarise_groups, unlogged
from core.statistics.inference import infer
from core.statistics.nesting import aic
from core.statistics.prediction import Prediction
from core.statistics.variables import variables_of

Json = dict[str, Any]


def as_json(snapshot: Snapshot, models: Comparison | None, notes: list[str]) -> str:
    problem, run, is_hidden = snapshot.problem, snapshot.run, snapshot.display.hide_answers
    result = {**_model(problem), "exact": None, "descent": _run(run, is_hidden), "notes": notes}
    if validation := problem.validation:
        result["validation"] = {
            "rows": len(validation.data.y),
            "exact_rmse": None if is_hidden else validation.rmse(problem.exact.coordinates),
            "descent_rmse": validation.rmse(run.objective.to_basis @ run.position.theta),
        }
    if snapshot.pinned:
        result["runs"] = [_run(one.run, is_hidden) for one in snapshot.pinned if one.is_current]
    if not is_hidden:
        result |= _answers(snapshot, models)
    return json.dumps(_plain(result), allow_nan=False)  # ASCII reads the same in any code page.


def _answers(snapshot: Snapshot, models: Comparison | None) -> Json:
    """The exact fit, and all that follows from it."""
    problem, level = snapshot.problem, snapshot.display.level
    answers: Json = {
        "exact": _exact(problem.exact, level),
        "summary": summarise(problem, snapshot.display.lead, level).text,
        "effects": [*map(_effect, effects_of(problem, level))],
    }
    if snapshot.display.by in problem.table.names:
        with suppress(UserError):  # A saved choice may have come to have too many values.
            answers["groups"] = _groups(problem, snapshot.display)
    if snapshot.prediction:
        answers["predictions"] = _predictions(problem, snapshot.prediction)
    if snapshot.diagnostics:
        answers["findings"] = [finding.text for finding in findings(snapshot.diagnostics)]
    if models:
        answers["models"] = [_kept_model(model, level) for model in models.models]
    return answers


def _effect(effect: Effect) -> Json:
    figures = {name: value for name, value in vars(effect).items() if name != "variable"}
    level = None if effect.level is None else effect.variable.levels[effect.level]
    return {"column": effect.variable.name, **figures, "level": level}


def _groups(problem: Problem, display: Display) -> list[Json]:
    levels, codes = groups_of(problem, display.by or "")
    others = (one for one in variables_of(problem) if one.name != display.by)
    effects = [effects_by_group(problem, one, codes, display.level) for one in others]
    summaries = summarise_groups(problem, levels, codes, gaps_of(problem, display.as_if))
    return [
        {
            "level": group.level,
            "rows": group.rows,
            "mean": group.mean,
            "median": group.quartiles[1],
            "quartiles": group.quartiles,
            "effects": [_effect(effect) for by_group in effects for effect in by_group[at]],
            "below": {"rows": group.rows_below, "total": group.shortfall},
        }
        for at, group in enumerate(summaries)
    ]


def _model(problem: Problem) -> Json:
    return {
        "rows_used": problem.exact.row_count,
        "rows_skipped": problem.table.row_count - problem.used_count,
        "x": problem.spec.x,
        "y": problem.spec.y,
        "terms": problem.basis.names,
    }


def _kept_model(model: FittedModel, level: float) -> Json:
    return {
        "name": model.name,
        **_model(model.problem),
        "exact": _exact(model.problem.exact, level),
        "effects": [*map(_effect, effects_of(model.problem, level))],
        "aic": aic(model.problem),
        "against_previous": model.test and vars(model.test),
    }


def _exact(exact: ExactFit, level: float) -> Json:
    found = infer(exact, level)

    def per_term(values: Any) -> Any:
        """With a penalty or another loss there is no such list at all."""
        return [None] * exact.basis.size if values is None and exact.is_least_squares else values

    return {
        "coefficients": exact.coefficients,
        "std_errors": per_term(exact.std_errors),
        "t_values": per_term(found.t_values),
        "p_values": per_term(found.p_values),
        "level": found.level,
        "lower": per_term(found.lower),
        "upper": per_term(found.upper),
        "vif": found.vifs,
        "residual_sd": exact.residual_sd,
        "residual_df": exact.residual_df,
        "r_squared": exact.r_squared,
        "adjusted_r_squared": found.adjusted_r_squared,
        "f_value": found.whole_model.f_value,
        "f_p_value": found.whole_model.p_value,
        "joint_tests": [vars(test) for test in found.joint_tests],
        "cost": exact.cost,
        "sse": exact.sse,
        "ssr": exact.ssr,
        "sst": exact.sst,
        **vars(exact.loss),
        "equation": equation.in_full(exact),
    }


def _run(run: Run, hide_answers: bool) -> Json:
    settings, verdict = run.settings, judge(run, hide_answers)
    return {
        **vars(run.measures),
        "alpha": settings.learning_rate,
        "epochs": run.position.epoch,
        "scale": settings.scale,
        "decorrelated": settings.decorrelate,
        "optimizer": settings.optimizer,
        "decay": settings.decay,
        "batch_size": settings.batch_size,
        "seed": settings.seed,
        "stable_below": None if hide_answers else stable_limit(run.objective, settings),
        "verdict": verdict.outcome,
        "converged_at": verdict.converged_at,
        "epochs_to_go": verdict.epochs_to_go,
        "message": verdict.message,
    }


def _predictions(problem: Problem, prediction: Prediction) -> list[Json]:
    def described(figures: Any) -> Json:
        has_intervals = not np.isnan(figures[1])
        return {
            "fitted": figures[0],
            "confidence_interval": figures[1:3] if has_intervals else None,
            "prediction_interval": figures[3:] if has_intervals else None,
        }

    outside, entries = dict(zip(prediction.answered, prediction.outside, strict=True)), []
    for at, figures in enumerate(prediction_figures(prediction)):
        entry = {"x": prediction.entries[at], **described(figures), "outside_data": outside.get(at)}
        if problem.logarithm_of:
            entry["median"] = described(unlogged(problem, figures))
        entries.append(entry)
    return entries


def _plain(value: Any) -> Any:
    """`value` in JSON's own types, with null for what is not finite."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
