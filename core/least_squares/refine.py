"""Winning back, in double-double arithmetic, the digits that an ill-conditioned fit loses."""

import math

import numpy as np

from core.arrays import Floats
from core.errors import Progress
from core.least_squares import double_double
from core.least_squares.basis import Basis, Inputs
from core.least_squares.factor import row_norms


def refined_optimum(
    basis: Basis,
    inputs: Inputs,
    y: Floats,
    inverse: Floats,
    optimum: double_double.Double,
    progress: Progress,
) -> tuple[double_double.Double, float, float, float]:
    """The optimum corrected by its residuals, its SSE and SSR, and the last move."""
    mean = float(y[0] + (y - y[0]).mean()) if basis.intercept else 0.0
    stray = float((y - mean).mean()) if basis.intercept else 0.0  # what a float mean misses
    previous_move = math.inf
    for _ in range(4):
        slope: double_double.Double = (0.0, 0.0)
        sse = ssr = 0.0
        for rows in basis.blocks(len(y)):
            block = basis.evaluate_precisely(inputs, rows)
            terms = double_double.multiply(block, (-optimum[0][:, None], -optimum[1][:, None]))
            residuals = double_double.add(double_double.total(terms, axis=0), (y[rows], 0.0))
            slope = double_double.add(
                slope, double_double.total(double_double.multiply(block, residuals), axis=1)
            )
            sse += float(np.square(residuals[0]).sum())
            # SSR = Σ(d² − r²) for deviations d; as (d − r)(d + r) it does not cancel.
            deviations = double_double.add(double_double.two_sum(y[rows], -mean), (-stray, 0.0))
            explained = double_double.add(deviations, (-residuals[0], -residuals[1]))
            ssr += float(explained[0] @ (deviations[0] + residuals[0]))
            progress(rows.start / len(y))
        gain = slope[0] @ inverse
        optimum = double_double.add(optimum, (inverse @ gain, 0.0))
        move = math.hypot(*gain)
        if move <= 1e-14 * math.sqrt(sse) or move > previous_move / 4:
            break
        previous_move = move
    return optimum, max(sse - move**2, 0.0), max(ssr + move**2, 0.0), move


def refined_error_scales(
    basis: Basis, inputs: Inputs, inverse: Floats, progress: Progress
) -> Floats:
    """The square roots of the diagonal of (XᵀX)⁻¹.

    basis · `inverse` would be orthonormal if `inverse` were exact; how far it is not, corrects it.
    """
    gram, row_count = np.zeros_like(inverse), len(inputs[0])
    for rows in basis.blocks(row_count):
        nearly_orthonormal = _product(inverse, basis.evaluate_precisely(inputs, rows))
        gram += nearly_orthonormal @ nearly_orthonormal.T
        progress(rows.start / row_count)
    high, low = basis.precise_to_terms()
    corrected = np.linalg.solve(np.linalg.cholesky(gram), _product(inverse, (high.T, low.T)))
    return row_norms(corrected.T)


def _product(upper: Floats, other: double_double.Double) -> Floats:
    """upperᵀ · other for an upper triangular matrix, rounded only at the end."""
    rows = []
    for at in range(len(upper)):
        used = slice(at + 1)
        terms = double_double.multiply(
            (other[0][used], other[1][used]), (upper[used, at, None], 0.0)
        )
        rows.append(double_double.total(terms, axis=0)[0])
    return np.array(rows)
