"""The coordinates that the solver works in, and the ways in and out of them."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats
from core.least_squares.factor import row_norms
from core.least_squares.fit import LeastSquares
from core.model.dataset import Dataset


class Scaling:
    """With `scale`, each term is centred, if there is an intercept, and divided by its SD.

    The solver's θ are called weights, and the same in the table's units are coefficients.
    """

    def __init__(self, fit: LeastSquares, scale: bool) -> None:
        self.fit, self.scale = fit, scale
        basis = fit.basis
        self._basis_root = root = fit.factor / math.sqrt(fit.total_weight)
        self.sds = fit.term_sds if scale else np.ones(basis.size)
        self.means = np.zeros(basis.size)
        self.to_basis = basis.from_terms / self.sds
        if scale and basis.intercept:
            self.means[1:] = (root[0] @ basis.from_terms)[1:] / root[0, 0]
            # Taking the mean from the basis, not from the terms, keeps a large offset out of it.
            self.to_basis[0, 1:] = -(root[0, 1:] @ self.to_basis[1:, 1:]) / root[0, 0]
        self.root = root @ self.to_basis  # upper triangular, with rootᵀ·root = XᵀX/n

    def terms(self, data: Dataset, rows: Any = slice(None)) -> Floats:
        """X as the solver sees it, shaped (rows, terms)."""
        return self.fit.basis.evaluate(data.inputs, rows).T @ self.to_basis

    def coefficients(self, theta: Floats) -> Floats:
        """`weights`, or each row of them, in the table's units."""
        coefficients = theta / self.sds
        coefficients[..., 0] -= coefficients @ self.means
        return coefficients

    def theta(self, coefficients: Floats) -> Floats:
        theta = coefficients * self.sds
        theta[..., 0] += coefficients @ self.means
        return theta

    def place_of(self, coordinates: Floats) -> Floats:
        """What `root @ weights` is for the curve with these coordinates in the basis."""
        return self._basis_root @ coordinates

    def gap(self, theta: Floats, place: Floats) -> Any:
        """The root mean square gap between two curves' ŷ; one value per row of `weights`."""
        gaps = theta @ self.root.T - place
        return np.sqrt(np.einsum("...i,...i", gaps, gaps))

    @cached_property
    def term_sizes(self) -> Floats:
        """Each term's root mean square, as the solver sees it."""
        return row_norms(self.root.T)
