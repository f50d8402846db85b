"""Larger models and other costs, each beside its peer."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import HuberRegressor, Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.common import MILLION, Comparison, side_by_side, skewed, table_of
from core.model.spec import Spec
from core.problem import pose
from core.statistics.inference import infer
from core.table import arrow
from core.table.column import Column
from core.table.formula_edits import AddFormula
from core.table.table import Table


def pay_study(_folder: Path) -> Iterator[Comparison]:
    random, (x, y) = np.random.default_rng(), skewed(MILLION)
    cities = random.choice([f"city {at}" for at in range(30)], MILLION)
    weights = random.integers(1, 50, MILLION).astype(float)
    frame = pd.DataFrame({"x0": x[:, 0], "x1": weights, "y": y, "city": cities})
    numbers, _ = table_of(np.column_stack([x, weights]), y)
    cells, spec = arrow.strings(cities), Spec(("x0", "city"), "y", weights="x1", errors="hc3")

    def ours() -> object:  # A new column each time, since finding its groups is part of the work.
        table = Table((*numbers.columns, Column("city", cells)), numbers.included)
        return infer(pose(table, spec).exact, 0.95)

    def theirs() -> object:
        return smf.wls("y ~ x0 + city", frame, weights=frame.x1).fit(cov_type="HC3").pvalues

    work = "30 groups, weights and HC3, 1,000,000 rows"
    our_time, their_time = side_by_side(ours, theirs)
    yield Comparison(work, our_time, "statsmodels", their_time, 5)


def formula_column(_folder: Path) -> Iterator[Comparison]:
    """Its goal is not a ratio: it should take under 100 ms."""
    x, y = skewed(MILLION)
    table, _ = table_of(x, y)
    frame = pd.DataFrame({"x0": x[:, 0], "y": y})
    edit = AddFormula("band", 'if(y / x0 >= mean(y / x0), "high", "low")')

    def ours() -> object:
        return edit.apply(table)["band"].categories

    def theirs() -> object:
        ratio = frame.y / frame.x0
        return pd.Categorical(np.where(ratio >= ratio.mean(), "high", "low"))

    our_time, their_time = side_by_side(ours, theirs)
    yield Comparison("A formula column, 1,000,000 rows", our_time, "pandas", their_time, None)


def other_costs(_folder: Path) -> Iterator[Comparison]:
    """Both sides scale the terms. The peers stop at their default tolerances."""
    x, y = skewed(100_000, 10)
    table, spec = table_of(x, y)
    cases: dict[str, tuple[dict[str, Any], Any]] = {
        "Ridge": ({"penalty": "ridge", "strength": 100}, Ridge(100)),
        "Lasso": ({"penalty": "lasso", "strength": 0.5}, Lasso(0.5)),
        "Huber": ({"loss": "huber"}, HuberRegressor(alpha=0)),
    }
    for name, (changes, peer) in cases.items():
        ours = partial(pose, table, replace(spec, **changes))
        theirs = partial(make_pipeline(StandardScaler(), peer).fit, x, y)
        our_time, their_time = side_by_side(ours, theirs)
        yield Comparison(f"{name} minimum, 100,000 × 10", our_time, "scikit-learn", their_time, 2)
    ours = partial(pose, table, replace(spec, loss="quantile"))
    our_time, their_time = side_by_side(ours, lambda: sm.QuantReg(y, sm.add_constant(x)).fit())
    yield Comparison("Quantile minimum, 100,000 × 10", our_time, "statsmodels", their_time, 3)
