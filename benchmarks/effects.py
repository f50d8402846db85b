"""Effects by group, beside marginaleffects.

It runs by itself, as `python -m benchmarks.effects`, because that package needs polars 1.
"""

from dataclasses import replace
from functools import partial

import marginaleffects
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from benchmarks.common import side_by_side, skewed, table_of
from core.model.spec import Spec
from core.problem import pose
from core.statistics.effects import Effect, effects_by_group
from core.statistics.gaps import groups_of
from core.statistics.variables import variables_of
from core.table import arrow
from core.table.column import Column
from core.table.table import Table


def main() -> None:
    """From a fitted model to each of 30 cities' slopes, with their standard errors."""
    x, y = skewed(100_000)
    cities = np.random.default_rng().choice([f"city {at:02}" for at in range(30)], len(y))
    numbers, _ = table_of(x, y)
    table = Table((*numbers.columns, Column("city", arrow.strings(cities))), numbers.included)
    problem = pose(table, Spec(("x0", "city"), "y", interactions=(("x0", "city"),)))
    frame = pd.DataFrame({"x0": x[:, 0], "y": y, "city": pd.Categorical(cities)})
    model = smf.ols("y ~ x0 * city", frame).fit()

    def ours() -> list[list[Effect]]:
        fresh = replace(problem)  # with nothing remembered
        return effects_by_group(fresh, variables_of(fresh)[0], groups_of(fresh, "city")[1], 0.95)

    theirs = partial(marginaleffects.avg_slopes, model, variables="x0", by="city")
    slopes = sorted(effect.estimate for (effect,) in ours())
    np.testing.assert_allclose(slopes, sorted(theirs()["estimate"]), rtol=1e-5)
    our_time, their_time = side_by_side(ours, theirs)
    print(f"{1000 * our_time:.0f} ms; marginaleffects takes {their_time / our_time:.0f} times that")


if __name__ == "__main__":
    main()
