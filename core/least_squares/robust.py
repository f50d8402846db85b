"""Standard errors that hold when the errors' spread differs from row to row."""

import numpy as np

from core.arrays import Floats
from core.errors import Progress
from core.least_squares.fit import LeastSquares
from core.model.dataset import Dataset
from core.model.spec import Errors

FORCED = 1 - 1e-10  # a leverage of 1, to rounding


def robust_spread(
    fit: LeastSquares, data: Dataset, errors: Errors, progress: Progress
) -> Floats | None:
    """S such that S·Sᵀ is the covariance of the fit's coordinates, by White's sandwich.

    None for HC3 when the fit is forced through a row, whose residual is then 0 / 0.
    """
    basis, count = fit.basis, fit.row_count
    filling = np.zeros((basis.size, basis.size))
    for rows in basis.blocks(count):
        block, sample_weights = basis.evaluate(data.inputs, rows), data.sample_weights_at(rows)
        whitened = fit.inverse_factor.T @ block
        pulls = sample_weights * (data.y[rows] - fit.coordinates @ block)
        if errors == "hc3":
            leverages = sample_weights * np.einsum("ij,ij->j", whitened, whitened)
            if leverages.max() >= FORCED:
                return None
            pulls /= 1 - leverages
        whitened *= pulls
        filling += whitened @ whitened.T
        progress(rows.start / count)
    if errors == "hc1":
        filling *= count / (count - basis.size)
    sizes, directions = np.linalg.eigh(filling)
    return np.asarray(fit.inverse_factor @ directions * np.sqrt(np.maximum(sizes, 0)))
