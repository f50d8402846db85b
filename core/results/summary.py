"""What `slopelab fit` prints: a readable summary, or one JSON object."""

import math
from typing import Any

import numpy as np

from core.descent.forecast import stable_limit
from core.descent.run import Run
from core.descent.verdict import judge
from core.i18n import tr
from core.least_squares.inference import infer
from core.results import equation, tables
from core.results.sheet import Sheet
from core.snapshot import Snapshot


def as_text(snapshot: Snapshot, run: Run, notes: list[str]) -> str:
    problem, exact = snapshot.problem, snapshot.problem.exact
    inference = infer(exact, snapshot.display.level)
    used = tr(
        "{used} of {count} rows in use",
        used=f"{problem.used_count:,}",
        count=f"{problem.table.row_count:,}",
    )
    sheets = [tables.results_sheet(snapshot), *tables.statistics_sheets(exact, inference)]
    if snapshot.pinned:
        sheets.append(runs_sheet([track.run for track in snapshot.pinned]))
    if snapshot.prediction:
        sheets.append(tables.prediction_sheet(exact, snapshot.prediction))
    parts = [
        "\n".join([f"y: {problem.spec.y}    x: {', '.join(problem.spec.x)}    {used}", *notes]),
        f"{equation.brief(exact, exact.coefficients, 200)}\n{tables.sentence(exact, inference)}",
        f"{run.settings.describe()}: {judge(run).message}",
        *(sheet.as_text() for sheet in sheets),
    ]
    # A column's name must not be able to steer the terminal.
    return "".join(c if c.isprintable() or c == "\n" else " " for c in "\n\n".join(parts))


def runs_sheet(runs: list[Run]) -> Sheet:
    verdicts = [(run, judge(run)) for run in runs]
    header = ["", tr("Verdict"), tr("At epoch"), tr("Final J")]
    return Sheet(
        tr("Runs"),
        header,
        [[r.label, v.title, v.converged_at, r.trace.costs[-1]] for r, v in verdicts],
    )


def as_json(snapshot: Snapshot, run: Run, notes: list[str]) -> Any:
    problem, exact, prediction = snapshot.problem, snapshot.problem.exact, snapshot.prediction
    found = infer(exact, snapshot.display.level)

    def per_term(values: Any) -> Any:
        has_none = values is None and exact.is_least_squares  # With another cost, the list is null.
        return [None] * exact.basis.size if has_none else values

    result = {
        "rows_used": exact.row_count,
        "rows_skipped": problem.table.row_count - problem.used_count,
        "x": problem.spec.x,
        "y": problem.spec.y,
        "terms": exact.basis.names,
        "exact": {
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
            **{name: getattr(exact, name) for name in ("cost", "sse", "ssr", "sst")},
            "equation": equation.in_full(exact),
        },
        "descent": _describe(run),
        "notes": notes,
    }
    if validation := problem.validation:
        result["validation"] = {
            "rows": len(validation.data.y),
            "exact_rmse": validation.rmse(exact.coordinates),
            "descent_rmse": validation.rmse(run.objective.to_basis @ run.position.weights),
        }
    if snapshot.pinned:
        result["runs"] = [_describe(track.run) for track in snapshot.pinned if track.is_current]
    if prediction:
        result["predictions"] = [
            {
                "x": entry,
                "fitted": (fitted := prediction.fitted[at]),
                **{
                    name: prediction.margins
                    and fitted + np.array([-1, 1]) * prediction.margins[which][at]
                    for which, name in enumerate(("confidence_interval", "prediction_interval"))
                },
                "outside_data": prediction.outside[at],
            }
            for at, entry in enumerate(prediction.entries)
        ]
    return _plain(result)


def _describe(run: Run) -> dict[str, Any]:
    settings, verdict = run.settings, judge(run)
    return {
        **vars(run.measures),
        "alpha": settings.learning_rate,
        "epochs": run.position.epoch,
        **{
            name: getattr(settings, name)
            for name in ("scale", "optimizer", "batch_size", "seed", "decay")
        },
        "stable_below": stable_limit(run.objective, settings),
        "verdict": verdict.outcome,
        "converged_at": verdict.converged_at,
        "epochs_to_go": verdict.epochs_to_go,
        "message": verdict.message,
    }


def _plain(value: Any) -> Any:
    """`value` in JSON's own types, with null for what is not finite."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
