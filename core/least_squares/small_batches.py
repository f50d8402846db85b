"""Many plain steps on small batches at once, for the squared loss with no penalty.

A row's error depends linearly on the errors of the batches before it, so the errors e of a block of
rows solve one unit triangular system. With batches of one row and no weights, it is

    (I + α·strictly_lower(XXᵀ)) e = Xθ − y,   and then   θ ← θ − α·Xᵀe.

It is tested against the plain loop, `core.descent.solver.batch_steps`.
"""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.model.cost import Cost

LARGEST_BATCH = 16  # Past this, the plain loop is as quick.
_BLOCK = 96  # rows


def triangular_solver() -> Any:
    """Loading it takes a tenth of a second, during which a run could not be stopped."""
    from scipy.linalg.blas import dtrsv

    return dtrsv


def after_small_batches(cost: Cost, size: int, theta: Floats, rate: float) -> Floats:
    """The coefficients after a step for each `size` of the cost's rows in turn."""
    solve = triangular_solver()
    count, block = len(cost.y), _BLOCK // size * size
    paces = cost.sample_weights * (rate / size)  # how far a row's error moves θ along that row
    if short := count % size:
        paces[-short:] *= size / short
    pushes = cost.X * paces[:, None]
    batch_of = np.arange(block) // size
    is_earlier = batch_of[:, None] > batch_of
    for first in range(0, count, block):
        X, push = cost.X[first : first + block], pushes[first : first + block]
        system = X.dot(push.T)
        if size > 1:  # Rows of one batch do not see each other's steps.
            system *= is_earlier[: len(X), : len(X)]
        errors = X.dot(theta) - cost.y[first : first + block]
        theta = theta - solve(system.T, errors, trans=1, diag=1).dot(push)
    return theta
