"""A Python script that repeats a run in plain NumPy, and reads as a tutorial on it."""

from collections.abc import Callable
from dataclasses import asdict
from itertools import count, groupby
from pathlib import Path
from typing import Any, Literal

import numpy as np

from core.arrays import Floats
from core.descent.run import Run
from core.errors import Progress, no_progress
from core.export.templates import fill
from core.files import write_bytes
from core.i18n import tr
from core.least_squares.scaling import penalty_scaling
from core.model.dataset import Dataset
from core.model.terms import Term
from core.problem import Problem
from core.snapshot import Snapshot
from core.source_lines import lines_of
from core.table.writer import delimited_lines, number_column
from core.threads import in_stretches

_CARRIED_CELLS = 2_000
_WORST_CONDITION = 1e7  # of X, up to which floats give the exact fit to about seven digits


def save_script(snapshot: Snapshot, path: Path, progress: Progress = no_progress) -> None:
    problem, run = snapshot.problem, snapshot.run
    basis, exact, settings = problem.basis, problem.exact, run.settings
    variables = _variables(problem)
    data = _data(problem)
    is_carried = data.size <= _CARRIED_CELLS
    script = fill(
        "script.py.txt",
        say=_comments(),
        constants=_constants(run),
        memory=settings.method.first_memory,
        update="\n".join(settings.method.script),
        has_decay=bool(settings.decay),
        has_batches=settings.uses_batches(run.objective),
        has_start=settings.start is not None,
        scaling=settings.scaling,
        penalty_scaling=penalty_scaling(exact.spec) if exact.spec.is_penalised else "",
        needs_digits=_is_ill_conditioned(run),
        has_intercept=basis.intercept,
        is_weighted=problem.data.sample_weights is not None,
        about_loss=exact.loss.teaching(),
        loss_lines=_assigned("losses", exact.loss.value),
        derivative_lines=_assigned("derivatives", exact.loss.derivative),
        penalty=_penalty(run),
        xs=", ".join(variables),
        x_count=len(variables),
        terms=[(_expression(term, variables), term.name) for term in basis.terms],
        names=basis.names,
        has_wide_text=not "".join(basis.names).isascii(),
        constant_terms=_constant_terms(problem),
        held_out=len(data) - len(problem.data.y),
        exact=None if snapshot.display.hide_answers else _way_to_exact(run),
        exact_values=(
            run.objective.optimum if settings.decorrelate else exact.coefficients
        ).tolist(),
        tolerance=float(f"{run.objective.tolerance:.3g}"),
        columns=_columns(problem, variables),
        rows=data.tolist() if is_carried else [],
        data_file="" if is_carried else _save_beside(path, data, progress).name,
    )
    write_bytes(path, script.encode(errors="replace"))


def _assigned(name: str, method: Callable[..., Any]) -> str:
    """A method's lines, ending with its result under this name."""
    *lines, last = lines_of(method)
    return "\n".join([*lines, last.replace("return", f"{name} =", 1)])


def _penalty(run: Run) -> str:
    penalty = run.objective.penalty
    return penalty.key if penalty.strength else "none"


def _constants(run: Run) -> list[tuple[str, Any, str]]:
    """Each one's name, value and comment."""
    settings, exact = run.settings, run.objective.exact
    constants: list[tuple[str, Any, str]] = [
        ("LEARNING_RATE", settings.learning_rate, "α"),
        ("EPOCHS", run.position.epoch, ""),
    ]
    for one in settings.method.parameters:
        constants.append((one.key.upper(), settings.value_of(one), one.symbol))
    if settings.decay:
        constants.append(("DECAY", settings.decay, ""))
    if settings.uses_batches(run.objective):
        constants += [("BATCH_SIZE", settings.batch_size, ""), ("SEED", settings.seed, "")]
    for name, value in asdict(exact.loss).items():
        constants.append((name.upper(), float(value), exact.loss.title()))
    if _penalty(run) != "none":
        constants.append(("LAMBDA", float(exact.penalty.strength), exact.penalty.title()))
    if _penalty(run) == "ridge":
        constants.append(
            ("N", float(exact.penalty.total_weight), "n" if exact.spec.weights is None else "Σw")
        )
    if settings.start is not None:
        start = run.trace.theta[0] if settings.decorrelate else settings.start
        constants.append(("START", [float(value) for value in start], ""))
    return constants


def _way_to_exact(run: Run) -> Literal["float", "decimal", "given"]:
    if not run.objective.is_quadratic:
        return "given"
    return "decimal" if _is_ill_conditioned(run) and not run.settings.decorrelate else "float"


def _is_ill_conditioned(run: Run) -> bool:
    """The terms as the table has them: the script's floats round those before it can scale them."""
    fit = run.objective.fit
    R = fit.factor @ fit.basis.from_terms
    singular_values = np.linalg.svd(
        R / np.where(R.any(axis=0), np.abs(R).max(axis=0), 1), compute_uv=False
    )
    return bool(singular_values[0] >= _WORST_CONDITION * singular_values[-1])


def _variables(problem: Problem) -> list[str]:
    count = len(problem.basis.features)
    return ["x"] if count == 1 else [f"x{at + 1}" for at in range(count)]


def _expression(term: Term, variables: list[str]) -> str:
    parts = []
    for (feature, level), repeats in groupby(term.factors):
        x, power = variables[feature], len(list(repeats))
        if level is not None:
            parts.append(f"({x} == {level})")
        else:
            parts.append(f"{x}**{power}" if power > 1 else x)
    return " * ".join(parts) or f"np.ones(len({variables[0]}), int)"


def _constant_terms(problem: Problem) -> list[tuple[int, float]]:
    """Under ridge, or without an intercept, a term may be constant. Its size stands for its SD."""
    terms = [(at, term) for at, term in enumerate(problem.basis.terms) if term.factors]
    columns = ((at, term.values(problem.data.inputs)) for at, term in terms)
    return [(at, abs(float(one[0])) or 1.0) for at, one in columns if np.ptp(one) == 0]


def _columns(problem: Problem, variables: list[str]) -> list[tuple[str, str, dict[int, str]]]:
    """Each column's variable, name and numbered groups."""
    features, spec = problem.basis.features, problem.spec
    columns = [
        (variable, feature.name, dict(enumerate(feature.levels)))
        for variable, feature in zip(variables, features, strict=True)
    ]
    if spec.weights is not None:
        columns.append(("w", spec.weights, {}))
    return [*columns, ("y", problem.exact.y_name, {})]


def _data(problem: Problem) -> Floats:
    """The rows of the fit, in the order that a run shuffles, and then those held out."""

    def rows(data: Dataset) -> Floats:
        sample_weights = [] if data.sample_weights is None else [data.sample_weights]
        cells = np.column_stack([*data.inputs, *sample_weights, data.y])
        return cells if data.by_arrival is None else cells[data.by_arrival]

    held_out = [rows(problem.validation.data)] if problem.validation else []
    return np.vstack([rows(problem.data), *held_out])


def _save_beside(script: Path, data: Floats, progress: Progress) -> Path:
    def lines(rows: slice) -> bytes:
        return delimited_lines([number_column("", one).cells for one in data[rows].T], ",")

    content = b"".join(in_stretches(lines, len(data), data.shape[1], progress))
    # The user chose only the script's name, so never write over some other file.
    names = (f"{script.stem}_data{copy if copy > 1 else ''}.csv" for copy in count(1))
    path = next(
        path
        for path in map(script.with_name, names)
        if not path.exists() or (path.is_file() and path.read_bytes() == content)
    )
    write_bytes(path, content)
    return path


def _comments() -> dict[str, str]:
    return {
        "title": tr("Gradient descent, as SlopeLab ran it. It needs only NumPy."),
        "descend": tr("Again and again: find which way is uphill, and step the other way."),
        "batches": tr("Shuffle the rows, and take a step for each batch of them."),
        "lasso": tr(
            "The lasso then moves each penalised coefficient toward 0, and stops it there."
        ),
        "cost": tr("J, which descent makes small. X @ theta is the prediction for each row."),
        "penalised": tr("P @ theta gives the coefficients that the penalty is on."),
        "decorrelate": tr(
            "Gram–Schmidt: from each term, take what the earlier ones explain of it."
        ),
        "gradient": tr("How fast the cost rises as each coefficient grows."),
        "terms": tr("X has a column for each term of the model."),
        "held_out": tr("The fit never sees the last rows."),
        "weights": tr("how much each row counts"),
        "scaling": tr("Terms of equal spread make a rounder bowl, which is quicker to descend."),
        "constant": tr("This term is constant."),
        "units": tr("From the scaled terms back to the table's units."),
        "console": tr("Not every console can show every character."),
        "exact": tr("The minimum, found by algebra and not by descent."),
        "given": tr("No formula gives this minimum. These are the values that SlopeLab found."),
        "ridge_rows": tr(
            "Ridge is least squares with a made-up row for each penalised coefficient."
        ),
        "lengths": tr("Columns of equal length keep the solver accurate."),
        "decimal": tr("These terms are too alike for 16 digits, so it works with 120."),
        "data": tr("The rows in use. Groups are numbered, and dates are days since 1970."),
    }
