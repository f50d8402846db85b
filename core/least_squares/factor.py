"""Reducing the rows, in one blocked pass, to the small triangular factor of [basis, y]."""

from typing import Any

import numpy as np

from core.arrays import Floats, row_norms
from core.errors import Progress
from core.least_squares.basis import Basis
from core.model.dataset import Dataset

EPSILON = float(np.finfo(float).eps)


def _with_y(basis: Basis, data: Dataset, shift: float, rows: slice) -> Floats:
    block = basis.evaluate(data.inputs, rows, spare=1)
    np.subtract(data.y[rows], shift, out=block[-1])
    if data.sample_weights is not None:
        block *= np.sqrt(data.sample_weights[rows])
    return block


def factor_by_cholesky(
    basis: Basis, data: Dataset, shift: float, progress: Progress
) -> Floats | None:
    """The factor of [basis, y] by the quickest route, unless that would lose over four digits."""
    gram = np.zeros((basis.size + 1, basis.size + 1))
    for rows in basis.blocks(len(data.y)):
        block = _with_y(basis, data, shift, rows)
        # Cholesky reads only the lower triangle, and BLAS is far slower at block @ block.T.
        gram[0, 0] += np.einsum("i,i", block[0], block[0])
        gram[1:] += block[1:] @ block.T
        progress(rows.start / len(data.y))
    try:
        full = np.linalg.cholesky(gram).T
    except np.linalg.LinAlgError:
        return None
    return full if EPSILON * condition(full) ** 2 < 2e-12 else None


def factor_by_qr(basis: Basis, data: Dataset, shift: float, progress: Progress) -> Floats:
    factors: list[Any] = [np.zeros((basis.size + 1, basis.size + 1))]
    for rows in basis.blocks(len(data.y)):
        factors.insert(0, np.linalg.qr(_with_y(basis, data, shift, rows).T, mode="r"))
        if len(factors) > 64:
            factors = [np.linalg.qr(np.vstack(factors), mode="r")]
        progress(rows.start / len(data.y))
    full = np.linalg.qr(np.vstack(factors), mode="r")
    return np.asarray(full * np.where(np.diag(full) < 0, -1.0, 1.0)[:, None])


def condition(factor: Floats) -> float:
    return float(np.linalg.cond(factor / row_norms(factor.T)))


def without_row(full: Floats, at: int) -> Floats:
    """The same factor, where column `at` is a combination of the earlier ones.

    Its row then stands for no direction of its own, so the later rows take over what it holds.
    """
    below = np.linalg.qr(full[at:, at + 1 :]).R
    full = full.copy()
    full[at], full[at + 1 :, at + 1 :] = 0, below * np.where(np.diag(below) < 0, -1, 1)[:, None]
    return full


def inverse_of(factor: Floats) -> Floats:
    """A term with a row of zeros is passed over, and gets zeros here too."""
    inverse, own = np.zeros_like(factor), np.flatnonzero(np.diag(factor))
    inverse[np.ix_(own, own)] = np.linalg.inv(factor[np.ix_(own, own)])
    return inverse
