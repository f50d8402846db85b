"""Bringing what an older SlopeLab stored up to the current format."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.arrays import Floats
from core.descent.objective import Objective
from core.model.levels import in_natural_order
from core.model.spec import Spec
from core.project import Project
from core.project.figures import AxisStyle
from core.project.saved_fits import read_fit

Description = dict[str, Any]


def migrate(described: Description, histories: list[Floats]) -> None:
    """Changes both in place. `histories` has each run's stored numbers, in one flat array."""
    if described["version"] == 1:
        _from_version_1(described, histories)
    if described["version"] <= 2:
        for model in (described["model"], *(kept["spec"] for kept in described.get("models", []))):
            move_into_model(model, described["settings"])
        for run in described["runs"]:
            move_into_model(run["data"]["model"], run["settings"])


def move_into_model(model: Description, settings: Description) -> None:
    """Up to version 2, a penalty was scaled as descent was, levels were in code-point order,
    and only Huber had a parameter."""
    model["penalise_scaled"], model["natural_order"] = settings["scale"], False
    if (delta := model.pop("delta", None)) is not None:
        model["loss_parameters"] = [["delta", delta]]
    model["old_loss_defaults"] = delta is None and model.get("loss") == "huber"


def with_natural_order(project: Project) -> Project:
    """A project of version 1 or 2, once it is read. A model keeps its levels in code-point order
    only if the natural order would change its terms."""
    table = project.table

    def settled(spec: Spec) -> Spec:
        columns = [table[name] for name in spec.x if name in table.names and table[name].is_text]
        levels = [tuple(sorted(one.categories[0].to_pylist())) for one in columns]
        is_same = table.row_count > 0 and all(in_natural_order(texts) == texts for texts in levels)
        return replace(spec, natural_order=is_same)

    models = tuple(replace(one, spec=settled(one.spec)) for one in project.models)
    return replace(project, spec=settled(project.spec), models=models)


def with_axes_in_logs(project: Project) -> Project:
    """Likewise. An axis of ln(pay) read in logs, and a figure's label or range rests on that."""
    logged = {column.name for column in project.table.columns if column.logarithm_of}
    display, figures = project.display, []
    for figure in project.figures:
        style = figure.plot("fit")
        axes = (axis for axis in (style.x, style.y) if axis != AxisStyle(column=axis.column))
        if not any(axis.column in logged for axis in axes):
            figures.append(figure)
        elif figure.display:
            figures.append(replace(figure, display=replace(figure.display, in_logs=True)))
        else:
            figures.append(figure)
            display = replace(display, in_logs=True)
    return replace(project, display=display, figures=tuple(figures))


def _from_version_1(described: Description, histories: list[Floats]) -> None:
    _move_momentum(described["settings"])
    for at, run in enumerate(described["runs"]):
        _move_momentum(run["settings"])
        # A hidden run was not drawn, pinned or not. Only a pinned one had a colour of its own.
        run["colour"] = run["colour"] + 1 if run["pinned"] else 0
        run["pinned"] = not run.pop("hidden") and run["pinned"]
        run["data"] = _exact_fit(run["data"])
        histories[at] = _with_costs(histories[at], run)


def _move_momentum(settings: Description) -> None:
    momentum = settings.pop("momentum")
    settings["parameters"] = [] if momentum == 0.9 else [["momentum", min(momentum, 0.9999)]]


def _exact_fit(data: Description) -> Description:
    """Every run minimised plain squares. Without an intercept, a text column lost a level."""
    features, intercept = data.pop("features"), data.pop("intercept")
    model = {
        "x": [feature["name"] for feature in features],
        "y": data.pop("y_name"),
        "degree": max(feature["degree"] for feature in features),
        "intercept": intercept,
    }
    basis = {"features": features, "intercept": intercept}
    return {
        "model": model,
        "least_squares": {"basis": basis, "total_weight": data["row_count"], **data},
        "loss": {},
        "coordinates": data["coordinates"],
        "coefficients": data["coefficients"],
        "cost": data["sse"] / (2 * data["row_count"]),
    }


def _with_costs(history: Floats, run: Description) -> Floats:
    objective = Objective(
        read_fit(run["data"]), "standardised" if run["settings"]["scale"] else "none"
    )
    rows = history.reshape(-1, objective.exact.basis.size + 1)
    return np.insert(rows, 1, objective.quadratic.values(rows[:, 1:]), axis=1).ravel()
