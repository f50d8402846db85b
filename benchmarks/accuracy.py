"""Correct digits on NIST's linear regression sets, beside statsmodels.

Give it a folder with the sets as CSV files named as NIST names them, each with columns y and x (or
x1 to x6). The reference is least squares in exact fractions on the decimal text, which is what NIST
certifies to 15 digits.
"""

import math
import sys
import warnings
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm

from core.importing.reader import read_table
from core.model.spec import Spec
from core.problem import pose
from tests.helpers import in_fractions

DEGREES = {"Norris": 1, "Pontius": 2, "NoInt1": 1, "NoInt2": 1, "Filip": 10, "Longley": 1}
DEGREES |= {f"Wampler{number}": 5 for number in range(1, 6)}


def digits(found: list[float], wanted: list[float]) -> str:
    worst = max(abs(got - want) / (abs(want) or 1) for got, want in zip(found, wanted, strict=True))
    return f"{max(0, -math.log10(max(worst, 1e-15))):.1f}"


def compare(path: Path, degree: int) -> list[str]:
    table, intercept = read_table(path).table, not path.stem.startswith("NoInt")
    names = tuple(name for name in table.names if name != "y")
    y, *columns = ([Fraction(text) for text in table[n].cells.to_pylist()] for n in ("y", *names))
    rows = [
        [Fraction(1)] * intercept + [x**power for x in row for power in range(1, degree + 1)]
        for row in zip(*columns, strict=True)
    ]
    coefficients, errors, residual_sd, r_squared = in_fractions(rows, y)
    if not intercept:
        r_squared = 1 - residual_sd**2 * (len(y) - 1) / float(sum(value**2 for value in y))
    wanted = [*coefficients, *errors, residual_sd, r_squared]

    exact = pose(table, Spec(names, "y", degree, intercept)).exact
    ours: list[Any] = [exact.coefficients, exact.std_errors, exact.residual_sd, exact.r_squared]
    data = np.array(y, float), np.array(rows, float)
    fits = (sm.OLS(*data).fit(method=method) for method in ("pinv", "qr"))
    theirs = [[*fit.params, *fit.bse, fit.scale**0.5, fit.rsquared] for fit in fits]
    return [digits(found, wanted) for found in (np.hstack(ours).tolist(), *theirs)]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print("| Set | SlopeLab | statsmodels | statsmodels with QR |\n|---|---|---|---|")
    for name, degree in DEGREES.items():
        print("|", " | ".join([name, *compare(Path(sys.argv[1], f"{name}.csv"), degree)]), "|")
