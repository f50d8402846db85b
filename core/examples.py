"""The projects in the Examples menu."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core import formatting
from core.descent.settings import Settings
from core.example_staff import staff_table
from core.i18n import tr
from core.model.spec import Spec
from core.project import Display, Project
from core.table import arrow
from core.table.column import Column
from core.table.table import Table

# Monthly pay in units of 10,000 yuan.
_PROGRAMMERS = (1.3854, 1.2213, 1.1009, 1.0655, 0.9503)
_ENGINEERS = (2.1332, 2.0162, 1.9138, 1.8621, 1.8016)

# F. J. Anscombe, "Graphs in Statistical Analysis", The American Statistician 27 (1973).
_ANSCOMBE_X = (10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5)
_ANSCOMBE = (
    (_ANSCOMBE_X, "8.04 6.95 7.58 8.81 8.33 9.96 7.24 4.26 10.84 4.82 5.68"),
    (_ANSCOMBE_X, "9.14 8.14 8.74 8.77 9.26 8.10 6.13 3.10 9.13 7.26 4.74"),
    (_ANSCOMBE_X, "7.46 6.77 12.74 7.11 7.81 8.84 6.08 5.39 8.15 6.42 5.73"),
    ((8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8), "6.58 5.76 7.71 8.84 8.47 7.04 5.25 12.50 5.56 7.91 6.89"),
)

_EDITABLE = Display(
    edit_points=True
)  # Unlike a user's own data, these are there to be played with.


@dataclass(frozen=True)
class Example:
    title: str
    watch: str
    table: Callable[[], Table]
    settings: Settings = Settings()  # noqa: RUF009
    display: Display = _EDITABLE

    def project(self) -> Project:
        table = self.table()
        spec = Spec((table.names[-2],), table.names[-1])
        return Project(table, spec, self.settings, self.display, title=self.title)


def _numbers(name: str, texts: Iterable[str]) -> Column:
    return Column(name, arrow.strings(texts))


def _table(*columns: Column) -> Table:
    return Table(columns, np.ones(len(columns[0].cells), bool))


def _cities(unit: int = 1, guangzhou: float = _PROGRAMMERS[-1]) -> Table:
    cities = (tr("Beijing"), tr("Shanghai"), tr("Hangzhou"), tr("Shenzhen"), tr("Guangzhou"))
    return _table(
        Column(tr("City"), arrow.strings(cities)),
        _numbers(tr("Programmer"), (f"{pay * unit:g}" for pay in (*_PROGRAMMERS[:-1], guangzhou))),
        _numbers(tr("Algorithm engineer"), (f"{pay * unit:g}" for pay in _ENGINEERS)),
    )


def _hundred_points() -> Table:
    """The draws of scikit-learn's `make_regression(100, 1, noise=35, random_state=0)`."""
    random = np.random.RandomState(0)
    x = random.standard_normal(100)
    y = 100 * random.uniform() * x + random.normal(scale=35, size=100)
    order = random.permutation(100)
    return _table(
        _numbers("x", map(formatting.exact, x[order])),
        _numbers("y", map(formatting.exact, y[order])),
    )


def _anscombe(which: int) -> Table:
    x, y = _ANSCOMBE[which]
    return _table(_numbers("x", map(str, x)), _numbers("y", y.split()))


def _unscaled(rate: float, iterations: int) -> Settings:
    return Settings(rate, iterations, auto_rate=False, auto_iterations=False, scale=False)


def examples() -> dict[str, Example]:
    quartet = (
        tr("All four sets share one line and R². This is the only one that the line suits."),
        tr("The same line and R², but this is a curve. Try degree 2 under More options."),
        tr("The same line and R², tilted by a single outlier. See the Diagnostics tab."),
        tr("The same line and R², though one row alone decides the slope. Drag it and see."),
    )
    return {
        "cities": Example(
            tr("City salaries"),
            tr(
                "Monthly pay in 10,000 yuan. Click Train and watch the line rise to meet the "
                "points."
            ),
            _cities,
        ),
        "classic": Example(
            tr("The classic city lesson"),
            tr(
                "Train runs 1 epoch. Then set Iterations to 5, 10, 100 and 10,000, clicking "
                "Continue each time: the line arrives quickly, then creeps along the valley."
            ),
            _cities,
            _unscaled(0.1, 1),
            replace(_EDITABLE, from_zero=True, trail=True, log_epochs=True),
        ),
        "yuan": Example(
            tr("The same in yuan, which diverges"),
            tr("Only the units changed, yet α = 0.1 now explodes. Train, then try each remedy."),
            partial(_cities, unit=10_000),
            _unscaled(0.1, 1_000),
        ),
        "typo": Example(
            tr("The table with a typo"),
            tr("One slipped decimal point drops R² from 0.99 to 0.62. Find it under Diagnostics."),
            partial(_cities, guangzhou=0.09503),
            display=_EDITABLE,
        ),
        "hundred": Example(
            tr("The second lesson: 100 points"),
            tr("Noisy data: J levels off near 699, because no line passes through every point."),
            _hundred_points,
            _unscaled(0.01, 1_000),
        ),
        "pay": Example(
            tr("A pay study"),
            tr(
                "Made-up staff: are women paid less for the same work? Filter Hours to full-time, "
                "add Sex and Job to the model, and follow the advice under Diagnostics."
            ),
            staff_table,
            display=Display(layout="analyse"),
        ),
        **{
            f"anscombe{at + 1}": Example(
                tr("Anscombe's quartet {number}", number=("I", "II", "III", "IV")[at]),
                watch,
                partial(_anscombe, at),
            )
            for at, watch in enumerate(quartet)
        },
    }


def blank_project() -> Project:
    table = _table(_numbers("x", ()), _numbers("y", ()))
    return Project(table, Spec(("x",), "y"), display=_EDITABLE, title=tr("Untitled"))
