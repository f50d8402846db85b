"""The arithmetic of one step, with real numbers, for checking by hand."""

import numpy as np

from core import notation
from core.arrays import Floats, Rows
from core.descent import solver
from core.formatting import number
from core.i18n import tr
from core.least_squares.scaling import penalty_scaling
from core.model.cost import predict
from core.results import equation
from core.results.sheet import Cell, Sheet
from core.snapshot import Snapshot

_ROWS = 8
_TERMS = 12


def step_sheets(snapshot: Snapshot) -> list[Sheet]:
    """The errors now, and the update that they lead to: a batch's, if there are batches."""
    batch = snapshot.next_batch
    return [_errors_sheet(snapshot, batch), _update_sheet(snapshot, batch)]


def _errors_sheet(snapshot: Snapshot, batch: Rows | None) -> Sheet:
    problem, objective, data = snapshot.problem, snapshot.objective, snapshot.problem.data
    count = len(data.y) if batch is None else len(batch)
    shown = np.arange(min(count, _ROWS)) if batch is None else batch[:_ROWS]
    terms = objective.terms(data, shown)
    fitted = predict(terms, snapshot.theta)
    columns = {"y": data.y[shown], "ŷ": fitted, "ŷ − y": fitted - data.y[shown]}
    if problem.basis.is_line:
        columns = {"x′" if objective.is_scaled else "x": terms[:, -1], **columns}
    if data.sample_weights is not None:
        columns[tr("Weight")] = data.sample_weights[shown]
    names = [problem.table.describe_row(data.row_of(at)) for at in shown.tolist()]
    rows: list[list[Cell]] = [list(row) for row in zip(names, *columns.values(), strict=True)]
    notes = []
    if count > _ROWS:
        notes.append(tr("The first {shown} of {count} rows.", shown=_ROWS, count=f"{count:,}"))
    notes += _about_scaling(snapshot)
    epoch, done = _place(snapshot)
    if batch is None:
        title = tr("Errors at epoch {epoch}", epoch=f"{epoch:,}")
        notes.append(_cost_line(snapshot))
    else:
        title = tr("Errors of batch {batch} in epoch {epoch}", batch=done + 1, epoch=epoch + 1)
    return Sheet(title, ["", *columns], rows, "\n".join(notes))


def _place(snapshot: Snapshot) -> tuple[int, int]:
    """The epochs that are done, and the batches since."""
    return (snapshot.current.epoch, snapshot.current.batch) if snapshot.current else (0, 0)


def _about_scaling(snapshot: Snapshot) -> list[str]:
    objective = snapshot.objective
    if not objective.is_scaled:
        return []
    notes = [tr("A prime (′) marks a scaled value, which differs from the table's units.")]
    if objective.kind == "decorrelated":
        notes.append(tr("Each term is also decorrelated: it lacks what the earlier ones explain."))
    if snapshot.problem.basis.is_line:
        # A slope of 1 in the table's units is a θ of (mean, SD).
        *means, sd = objective.theta(np.eye(objective.fit.basis.size)[-1]).tolist()
        line = f"x′ = (x − {number(sum(means), 6)}) / {number(sd, 6)}"
        notes.insert(0, line.replace("− −", "+ "))
    return notes


def _cost_line(snapshot: Snapshot) -> str:
    exact, data, theta = snapshot.problem.exact, snapshot.problem.data, snapshot.theta
    cost, penalty = snapshot.cost.value(theta), float(snapshot.objective.penalty.value(theta))
    divisor = exact.loss.divisor * data.total_weight
    formula = f"{exact.loss.formula} / {exact.loss.divisor if exact.loss.divisor > 1 else ''}"
    formula = f"Σ{formula}n" if data.sample_weights is None else f"Σw·{formula}Σw"
    figures = f"{number((cost - penalty) * divisor, 6)} / {number(divisor, 6)}"
    if exact.penalty.strength:
        formula, figures = formula + " + " + tr("penalty"), f"{figures} + {number(penalty, 6)}"
    return f"J = {formula} = {figures} = {number(cost, 6)}"


def _update_sheet(snapshot: Snapshot, batch: Rows | None) -> Sheet:
    objective, theta, settings = snapshot.objective, snapshot.theta, snapshot.settings_shown
    names = equation.symbols(snapshot.problem.basis, scaled=objective.is_scaled)
    epoch, done = _place(snapshot)
    following: Floats | None
    if batch is not None and snapshot.updates:
        gradient = snapshot.problem.cost_on(objective, batch).gradient(theta)
        following = snapshot.updates.theta[done + 1]
        count = f"{snapshot.updates.batch_count:,}"
        title = tr("Update {batch} of {count}", batch=f"{done + 1:,}", count=count)
    else:
        gradient, following = snapshot.cost.gradient(theta), _next_epoch(snapshot)
        title = tr("Update to epoch {epoch}", epoch=f"{epoch + 1:,}")
    rows: list[list[Cell]] = [
        [name, theta[at], gradient[at], None if following is None else following[at]]
        for at, name in enumerate(names)
    ]
    notes = _derivatives(snapshot, names, batch)
    is_whole_step = batch is not None or not settings.uses_batches(objective)
    if not is_whole_step:
        notes.append(tr("These derivatives are over all rows; the epoch takes one step per batch."))
    elif settings.optimizer == "plain" and following is not None:
        notes += _arithmetic(snapshot, names, gradient, following)
    else:
        notes.append(settings.method.formula.replace("θ", notation.letter()))
    if following is None:
        notes.append(tr("The next epoch has not been run or kept."))
    header = ["", tr("Now"), tr("Gradient"), tr("Next")]
    return Sheet(title, header, rows, "\n".join(notes), digits=6)


def _derivatives(snapshot: Snapshot, names: list[str], batch: Rows | None) -> list[str]:
    problem, prime = snapshot.problem, "′" if snapshot.objective.is_scaled else ""
    exact = problem.exact
    error = exact.loss.derivative_formula
    if problem.data.sample_weights is not None:
        error = f"(w/w̄)·{error}"
    count = "n" if batch is None else f"{len(batch):,}"
    if not problem.basis.is_line:
        names = [f"{notation.letter()}ⱼ{prime}"]
    x = f"x{prime}" if problem.basis.is_line else f"xⱼ{prime}"
    lines = [f"∂J/∂{name} = Σ{error} / {count}" for name in names[:-1]]
    lines.append(f"∂J/∂{names[-1]} = Σ{error}·{x} / {count}")
    if len(exact.penalty.rows) and snapshot.objective.kind != penalty_scaling(problem.spec):
        lines[-1] += " + " + tr("the penalty's derivative")
    elif len(exact.penalty.rows):
        lines[-1] += f" + λ·{names[-1]} / {'n' if problem.data.sample_weights is None else 'Σw'}"
    return lines


def _arithmetic(
    snapshot: Snapshot, names: list[str], gradient: Floats, following: Floats
) -> list[str]:
    penalty, lines = snapshot.objective.penalty, []
    rate = snapshot.settings_shown.rate_at(_place(snapshot)[0] + 1)
    for at, name in enumerate(names[:_TERMS]):
        old, derivative = snapshot.theta[at], gradient[at]
        is_shrunk = not penalty.is_smooth and penalty.strengths[at]
        new = old - rate * derivative if is_shrunk else following[at]
        lines.append(f"\n{name} ← {name} − α·∂J/∂{name}")
        lines.append(
            f"= {number(old, 6)} − {number(rate)} × ({number(derivative, 6)}) = {number(new, 6)}"
        )
        if is_shrunk:
            move, end = number(rate * penalty.strengths[at], 6), number(following[at], 6)
            lines.append(tr("then up to αλ = {move} toward 0: {end}", move=move, end=end))
    return lines


def _next_epoch(snapshot: Snapshot) -> Floats | None:
    track, settings, epoch = snapshot.current, snapshot.settings_shown, _place(snapshot)[0]
    if track and epoch + 1 in track.trace.epochs[track.index + 1 : track.index + 2]:
        return np.asarray(track.trace.theta[track.index + 1])
    memory = settings.first_memory
    if track and memory:
        position = track.run.position
        if position.epoch != epoch:
            return None
        memory = position.memory
    if settings.uses_batches(snapshot.objective):
        return None
    start = snapshot.theta, memory
    with np.errstate(all="ignore"):
        return next(solver.descend(snapshot.problem, snapshot.objective, settings, start, epoch))[0]
