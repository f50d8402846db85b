"""A Python script that repeats a run in plain NumPy."""

import inspect
import re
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
    terms = ["np.ones(len(y))"] * basis.intercept
    for at, feature in enumerate(basis.features):
        if feature.levels:
            terms += [f"data[:, {at}] == {level}" for level in range(1, len(feature.levels))]
        else:
            terms += [f"data[:, {at}]" + f" ** {p}" * (p > 1) for p in range(1, feature.degree + 1)]
    rule = settings.method.rule
    source = re.sub(r": (Floats|Memory|float)| -> Step", "", inspect.getsource(rule))
    script = Template(resources.text("script.py.txt")).substitute(
        names=repr(basis.terms),
        data=_data([*problem.data.inputs, problem.data.y], path, progress),
        terms=", ".join(terms),
        learning_rate=repr(settings.learning_rate),
        epochs=run.position.epoch,
        beta=repr(settings.momentum),
        batch_size=settings.batch_size if settings.uses_batches(run.objective) else "len(y)",
        seed=settings.seed,
        scale=settings.scale,
        intercept=basis.intercept,
        start=repr(list(settings.start or [0.0] * basis.size)),
        update=source.replace(f"def {rule.__name__}(", "def update(").strip(),
        memory=repr(settings.method.first_memory),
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
