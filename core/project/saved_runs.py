"""A run as a project stores it: a description, and its history as plain numbers."""

from dataclasses import asdict
from typing import Any

import numpy as np

from core.arrays import Floats
from core.descent.history import History, Trace
from core.descent.objective import Objective
from core.descent.run import Position, Run
from core.descent.settings import Settings
from core.project.from_json import build, require
from core.project.saved_fits import describe_fit, read_fit


def describe_run(run: Run) -> tuple[dict[str, Any], Floats]:
    """The history has a row for each kept epoch: the epoch, the cost, and the coefficients."""
    position, trace = run.position, run.trace
    # A run in progress may have moved between those two reads; its position is the reference.
    earlier = trace.epochs < position.epoch
    history = np.column_stack([trace.epochs, trace.costs, trace.theta])[earlier]
    described = {
        "name": run.name,
        "pinned": run.pinned,
        "colour": run.colour,
        "stops": run.stops[:],
        "settings": asdict(run.settings),
        "memory": [np.asarray(part).tolist() for part in position.memory],
        "last_outside": position.last_outside,
        "blew_up": position.blew_up,
        "data": describe_fit(run.objective.exact),
    }
    return described, np.vstack([history, [position.epoch, position.cost, *position.theta]])


def read_run(described: dict[str, Any], numbers: Floats) -> Run:
    settings = build(Settings, **described["settings"])
    objective = Objective(read_fit(described["data"]), settings.scaling)
    rows = numbers.reshape(-1, objective.exact.basis.size + 2)
    trace = Trace(rows[:, 0].astype(np.int64), rows[:, 2:].copy(), rows[:, 1].copy())
    require(np.isfinite(rows).all() and trace.epochs[0] == 0 and (np.diff(trace.epochs) > 0).all())
    memory = tuple(np.array(p, float) if isinstance(p, list) else p for p in described["memory"])
    theta = trace.theta[-1]
    with np.errstate(all="ignore"):
        require(settings.method.step(theta, theta, memory, 1)[0].shape == theta.shape)
    position = Position(
        epoch=int(trace.epochs[-1]),
        theta=theta,
        memory=memory,
        cost=float(trace.costs[-1]),
        last_outside=int(described["last_outside"]),
        blew_up=bool(described["blew_up"]),
    )
    history = History(trace)
    history.memories[position.epoch] = memory
    return Run(
        objective,
        settings,
        position,
        history,
        stops=[int(epoch) for epoch in described["stops"]],
        name=str(described["name"]),
        pinned=bool(described["pinned"]),
        colour=int(described["colour"]),
    )
