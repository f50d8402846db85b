"""Winning back, in double-double arithmetic, the digits that an ill-conditioned fit loses."""

import math

import numpy as np

from core.arrays import Floats, row_norms
from core.errors import Progress
from core.least_squares.basis import Basis
from core.least_squares.double_double import Double, add, multiply, total, two_sum
from core.model.dataset import Dataset


def refined_optimum(
    basis: Basis, data: Dataset, inverse: Floats, optimum: Double, progress: Progress
) -> tuple[Double, float, float, float]:
    """The optimum corrected by its residuals, its SSE and SSR, and the last move."""
    y = data.y
    mean = float(y[0] + data.mean(y - y[0])) if basis.intercept else 0.0
    stray = data.mean(y - mean) if basis.intercept else 0.0  # what a float mean misses
    previous_move = math.inf
    for _ in range(4):
        gradient: Double = (0.0, 0.0)
        sse = ssr = 0.0
        for rows in basis.blocks(len(y)):
            block, sample_weights = (
                basis.evaluate_precisely(data.inputs, rows),
                data.sample_weights_at(rows),
            )
            terms = multiply(block, (-optimum[0][:, None], -optimum[1][:, None]))
            residuals = add(total(terms, axis=0), (y[rows], 0.0))
            weighted = multiply(residuals, (sample_weights, 0.0))
            gradient = add(gradient, total(multiply(block, weighted), axis=1))
            sse += float((weighted[0] * residuals[0]).sum())
            # SSR = Σ(d² − r²) for deviations d; as (d − r)(d + r) it does not cancel.
            deviations = add(two_sum(y[rows], -mean), (-stray, 0.0))
            explained = add(deviations, (-residuals[0], -residuals[1]))
            ssr += float((sample_weights * explained[0]) @ (deviations[0] + residuals[0]))
            progress(rows.start / len(y))
        gain = gradient[0] @ inverse
        optimum = add(optimum, (inverse @ gain, 0.0))
        move = math.hypot(*gain)
        if move <= 1e-14 * math.sqrt(sse) or move > previous_move / 4:
            break
        previous_move = move
    return optimum, max(sse - move**2, 0.0), max(ssr + move**2, 0.0), move


def refined_error_scales(
    basis: Basis, data: Dataset, inverse: Floats, progress: Progress
) -> Floats:
    """The square roots of the diagonal of (XᵀX)⁻¹.

    basis · `inverse` would be orthonormal if `inverse` were exact; how far it is not, corrects it.
    """
    gram = np.zeros_like(inverse)
    for rows in basis.blocks(len(data.y)):
        nearly_orthonormal = _product(inverse, basis.evaluate_precisely(data.inputs, rows))
        gram += (nearly_orthonormal * data.sample_weights_at(rows)) @ nearly_orthonormal.T
        progress(rows.start / len(data.y))
    high, low = basis.precise_to_terms()
    corrected = np.linalg.solve(np.linalg.cholesky(gram), _product(inverse, (high.T, low.T)))
    return row_norms(corrected.T)


def _product(upper: Floats, other: Double) -> Floats:
    """upperᵀ · other for an upper triangular matrix, rounded only at the end."""
    rows = []
    for at in range(len(upper)):
        used = slice(at + 1)
        terms = multiply((other[0][used], other[1][used]), (upper[used, at, None], 0.0))
        rows.append(total(terms, axis=0)[0])
    return np.array(rows)
