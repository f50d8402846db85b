"""A Python script that repeats a run in plain NumPy."""

import textwrap
from itertools import count
from pathlib import Path
from string import Template

import numpy as np

import resources
from core.descent.run import Run
from core.errors import Progress, no_progress
from core.files import write_bytes
from core.problem import Problem
from core.table.writer import delimited_lines, number_column
from core.threads import in_stretches

_CARRIED_CELLS = 2_000


def save_script(problem: Problem, run: Run, path: Path, progress: Progress = no_progress) -> None:
    """Users' text reaches the script only through `repr`, so that it stays text."""
    settings, basis = run.settings, problem.basis
    method = settings.method
    terms = [
        " * ".join(
            f"data[:, {at}]" if level is None else f"(data[:, {at}] == {level})"
            for at, level in term.factors
        )
        or "np.ones(len(y))"
        for term in basis.terms
    ]
    memory = "".join(f"{name}, " for name in method.first_memory)
    lines = f"({memory}) = memory\n{method.script}\nreturn weights, ({memory})"
    source = "def update(weights, g, memory, rate, MOMENTUM):\n" + textwrap.indent(lines, "    ")
    script = Template(resources.text("script.py.txt")).substitute(
        names=repr(basis.names),
        data=_data([*problem.data.inputs, problem.data.y], path, progress),
        terms=", ".join(terms),
        learning_rate=repr(settings.learning_rate),
        epochs=run.position.epoch,
        beta=repr(method.inertia),
        batch_size=settings.batch_size if settings.uses_batches(run.objective) else "len(y)",
        seed=settings.seed,
        scale=settings.scale,
        intercept=basis.intercept,
        start=repr(list(settings.start or [0.0] * basis.size)),
        update=source,
        memory=repr(settings.first_memory),
    )
    write_bytes(path, script.encode(errors="replace"))


def _data(columns: list[np.ndarray], script: Path, progress: Progress) -> str:
    row_count = len(columns[0])
    if row_count * len(columns) <= _CARRIED_CELLS:
        rows = np.column_stack(columns).tolist()
        return "np.array([\n" + "".join(f"    {row!r},\n" for row in rows) + "])"

    def lines(rows: slice) -> bytes:
        return delimited_lines([number_column("", one[rows]).cells for one in columns], ",")

    content = b"".join(in_stretches(lines, row_count, len(columns), progress))
    # The user chose only the script's name, so never write over some other file.
    names = (f"{script.stem}_data{copy if copy > 1 else ''}.csv" for copy in count(1))
    path = next(
        p
        for p in map(script.with_name, names)
        if not p.exists() or (p.is_file() and p.read_bytes() == content)
    )
    write_bytes(path, content)
    return f'np.loadtxt(Path(__file__).with_name({path.name!r}), delimiter=",")'
