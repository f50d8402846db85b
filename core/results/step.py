"""The arithmetic of one step, with real numbers, for checking by hand."""

import numpy as np

from core.descent import solver
from core.formatting import number
from core.i18n import tr
from core.results import equation
from core.results.sheet import Cell, Sheet
from core.snapshot import Snapshot

_ROWS = 8
_TERMS = 12


def step_sheets(snapshot: Snapshot) -> list[Sheet]:
    problem, objective, weights = snapshot.problem, snapshot.objective, snapshot.weights
    track, basis, count = snapshot.current, problem.basis, len(problem.data.y)
    epoch = track.epoch if track else 0
    terms = solver.solver_terms(problem, objective, slice(_ROWS))
    fitted = terms @ weights
    x_header = [tr("x scaled") if objective.scale else "x"] * basis.is_line
    rows: list[list[Cell]] = [
        [
            problem.table.describe_row(problem.data.row_of(at)),
            *terms[at, -1:].tolist() * basis.is_line,
            y,
            fitted[at],
            fitted[at] - y,
        ]
        for at, y in enumerate(problem.data.y[:_ROWS])
    ]
    cost = float(objective.cost(weights))
    notes = [tr("The first {shown} of {count} rows.", shown=_ROWS, count=f"{count:,}")] * (
        count > _ROWS
    )
    if objective.scale and basis.is_line:
        mean, sd = number(objective.means[-1], 6), number(objective.sds[-1], 6)
        notes.append(f"{tr('x scaled')} = (x − {mean}) / {sd}")
    elif objective.scale:
        notes.append(tr("Each term is scaled, so these θ differ from the results."))
    notes.append(
        f"J = Σ(ŷ − y)² / 2n = {number(2 * count * cost, 6)} / {2 * count:,} = {number(cost, 6)}"
    )
    errors = Sheet(
        tr("Errors at epoch {epoch}", epoch=f"{epoch:,}"),
        ["", *x_header, "y", "ŷ", "ŷ − y"],
        rows,
        "\n".join(notes),
    )
    return [errors, _update_sheet(snapshot, epoch)]


def _update_sheet(snapshot: Snapshot, epoch: int) -> Sheet:
    objective, weights, basis = snapshot.objective, snapshot.weights, snapshot.problem.basis
    settings = snapshot.current.run.settings if snapshot.current else snapshot.settings
    gradient, names = objective.gradient(weights), equation.symbols(basis)
    with np.errstate(all="ignore"):
        following = _next_weights(snapshot, epoch)
    rows: list[list[Cell]] = [
        [name, weights[at], gradient[at], None if following is None else following[at]]
        for at, name in enumerate(names)
    ]
    if basis.is_line:
        notes = ["∂J/∂b = Σ(ŷ − y) / n"] * basis.intercept + ["∂J/∂a = Σ(ŷ − y)·x / n"]
    else:
        notes = ["∂J/∂θⱼ = Σ(ŷ − y)·xⱼ / n"]
    if settings.uses_batches(objective):
        notes.append(tr("These derivatives are over all rows; the epoch takes one step per batch."))
    elif settings.optimizer == "plain" and following is not None:
        for name, *values in list(zip(names, weights, gradient, following, strict=True))[:_TERMS]:
            old, slope, new = (number(value, 6) for value in values)
            notes.append(f"\n{name} ← {name} − α·∂J/∂{name}")
            notes.append(f"= {old} − {number(settings.learning_rate)} × ({slope}) = {new}")
    else:
        notes.append(settings.method.formula)
    if following is None:
        notes.append(tr("The next epoch has not been run or kept."))
    title = tr("Update to epoch {epoch}", epoch=f"{epoch + 1:,}")
    return Sheet(title, ["", tr("Now"), "∂J/∂θ", tr("Next")], rows, "\n".join(notes), digits=6)


def _next_weights(snapshot: Snapshot, epoch: int) -> np.ndarray | None:
    track, objective = snapshot.current, snapshot.objective
    settings = track.run.settings if track else snapshot.settings
    if track and epoch + 1 in track.trace.epochs[track.index + 1 : track.index + 2]:
        return np.asarray(track.trace.weights[track.index + 1])
    memory = settings.method.first_memory
    if track and memory:
        position = track.run.position
        if position.epoch != epoch:
            return None
        memory = position.memory
    if settings.uses_batches(objective):
        return None
    return np.asarray(next(solver.descend(objective, settings, snapshot.weights, memory))[0])
