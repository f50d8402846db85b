"""A run as a project stores it: a description, and its history as plain numbers."""

from dataclasses import asdict
from typing import Any

import numpy as np

from core.arrays import Floats
from core.descent.history import Trace
from core.descent.objective import Objective
from core.descent.run import Position, Run
from core.descent.settings import Settings
from core.least_squares.basis import Basis, Feature
from core.least_squares.exact import ExactFit
from core.model.spec import MAX_DEGREE
from core.project.from_json import build, require


def describe_run(run: Run) -> tuple[dict[str, Any], Floats]:
    position, trace, exact = run.position, run.trace, run.objective.exact
    # A run in progress may have moved between those two reads; its position is the reference.
    earlier = trace.epochs < position.epoch
    history = np.column_stack([trace.epochs[earlier], trace.weights[earlier]])
    described = {
        "name": run.name,
        "pinned": run.pinned,
        "hidden": run.hidden,
        "colour": run.colour,
        "stops": run.stops[:],
        "settings": asdict(run.settings),
        "memory": [np.asarray(part).tolist() for part in position.memory],
        "last_outside": position.last_outside,
        "blew_up": position.blew_up,
        "data": {
            "features": [asdict(feature) for feature in exact.basis.features],
            "intercept": exact.basis.intercept,
            "y_name": exact.y_name,
            "row_count": exact.row_count,
            **{name: getattr(exact, name) for name in _EXACT_NUMBERS},
            **{name: getattr(exact, name).tolist() for name in _EXACT_ARRAYS},
        },
    }
    return described, np.vstack([history, np.append(position.epoch, position.weights)])


_EXACT_NUMBERS = ("sse", "ssr", "y_size")
_EXACT_ARRAYS = ("factor", "coordinates", "coefficients", "error_scales", "term_sds")


def read_run(described: dict[str, Any], content: bytes) -> Run:
    data, settings = described["data"], build(Settings, **described["settings"])
    features = tuple(build(Feature, **feature) for feature in data["features"])
    require(features and all(1 <= feature.degree <= MAX_DEGREE for feature in features))
    basis = build(Basis, features=features, intercept=data["intercept"])
    arrays: dict[str, Any] = {name: np.array(data[name], float) for name in _EXACT_ARRAYS}
    factor, *vectors = arrays.values()
    require(factor.shape == (basis.size,) * 2 and np.diag(factor).all())
    require(all(vector.shape == (basis.size,) for vector in vectors))
    rows = int(data["row_count"])
    numbers: dict[str, Any] = {name: float(data[name]) for name in _EXACT_NUMBERS}
    require(all(0 <= number < 1e250 for number in numbers.values()))
    require(rows >= basis.size and np.isfinite([*factor, *vectors]).all())
    exact = ExactFit(basis, str(data["y_name"]), rows, **numbers, **arrays)
    objective = Objective(exact, settings.scale)

    history = np.frombuffer(content, "<f8").reshape(-1, basis.size + 1)
    epochs, weights = history[:, 0].astype(np.int64), history[:, 1:].astype(float)
    require(np.isfinite(history).all() and epochs[0] == 0 and (np.diff(epochs) > 0).all())
    memory = tuple(np.array(p, float) if isinstance(p, list) else p for p in described["memory"])
    with np.errstate(all="ignore"):
        require(
            settings.method.rule(weights[-1], weights[-1], memory, 1, 0)[0].shape == (basis.size,)
        )
    last_outside, blew_up = int(described["last_outside"]), bool(described["blew_up"])
    position = Position(int(epochs[-1]), weights[-1], memory, last_outside, blew_up)
    run = Run(objective, settings, (position, Trace(epochs, weights, objective.cost(weights))))
    run.name, run.colour = str(described["name"]), int(described["colour"])
    run.pinned, run.hidden = bool(described["pinned"]), bool(described["hidden"])
    run.stops = [int(epoch) for epoch in described["stops"]]
    return run
