"""The three ways in which SlopeLab writes one and the same curve.

coefficients  In the table's units, one for each term: 1, x, x², …. The user reads these.
coordinates   In the `Basis`, which has (x − centre) / scale in place of x. Powers of a year agree
              in their first ten digits, so every ŷ is worked out here, where they do not.
theta         What gradient descent changes: the coefficients of X as the user has it scaled, which
              is not at all, standardised or decorrelated. `Scaling` turns θ into the other two.

No more than a few rows are needed either. With X/√n = QR, the square matrix R can stand in for X
and Qᵀy/√n for y, since they have the same XᵀX and Xᵀy. `condensed` does that to any curve's ŷ.
"""

import math
from functools import cached_property
from typing import Any, Literal

import numpy as np

from core.arrays import Floats, row_norms
from core.least_squares.fit import LeastSquares
from core.model.dataset import Dataset
from core.model.penalised import triangular_factor
from core.model.penalties import PENALTIES, Penalty
from core.model.spec import Spec

ScalingKind = Literal["none", "standardised", "decorrelated"]


def penalty_scaling(spec: Spec) -> ScalingKind:
    """The scaling in which the penalty is simply λ on each θ but the intercept."""
    return "standardised" if spec.penalise_scaled else "none"


def penalty_of(spec: Spec, fit: LeastSquares, matrix: Floats) -> Penalty:
    kind = PENALTIES[spec.penalty] if spec.is_penalised else Penalty
    strength = spec.strength if spec.is_penalised else 0.0
    return kind(strength, fit.total_weight, matrix[int(fit.basis.intercept) :])


class Scaling:
    def __init__(self, fit: LeastSquares, spec: Spec, kind: ScalingKind) -> None:
        self.fit, self.kind = fit, kind
        self._basis_R = fit.factor / math.sqrt(fit.total_weight)
        if kind == "decorrelated":
            self._decorrelate(spec)
        else:
            self._standardise(spec)
        self.R = self._basis_R @ self.to_basis  # upper triangular, with RᵀR = XᵀX/n

    def _standardise(self, spec: Spec) -> None:
        """Each term less its mean, if there is an intercept, over its SD; or else as it is."""
        basis, R, ones = self.fit.basis, self._basis_R, np.ones(self.fit.basis.size)
        sds = self.fit.term_sds if self.is_scaled else ones
        self.to_basis = basis.from_terms / sds
        self._to_coefficients, self._from_coefficients = np.diag(1 / sds), np.diag(sds)
        if self.is_scaled and basis.intercept:
            means = (R[0] @ basis.from_terms)[1:] / R[0, 0]
            self._to_coefficients[0, 1:], self._from_coefficients[0, 1:] = -means / sds[1:], means
            # Taking the mean from the basis, not from the terms, keeps a large offset out of it.
            self.to_basis[0, 1:] = -(R[0, 1:] @ self.to_basis[1:, 1:]) / R[0, 0]
        penalised_sds = self.fit.term_sds if spec.penalise_scaled else ones
        self.penalty = penalty_of(spec, self.fit, np.diag(penalised_sds / sds))

    def _decorrelate(self, spec: Spec) -> None:
        """Each term less what the earlier ones explain of it, scaled so that the Hessian is I."""
        basis = self.fit.basis
        if not spec.is_penalised:
            self.to_basis = np.linalg.inv(self._basis_R)
            self._to_coefficients = basis.to_terms @ self.to_basis
            self._from_coefficients = self._basis_R @ basis.from_terms
            self.penalty = penalty_of(spec, self.fit, np.eye(basis.size))
            return
        # Ridge's rows belong to the Hessian, and are simplest in the penalty's own scaling.
        own = Scaling(self.fit, spec, penalty_scaling(spec))
        factor = triangular_factor(np.vstack([own.R, own.penalty.rows]))
        to_own = np.linalg.inv(factor)
        self.to_basis = own.to_basis @ to_own
        self._to_coefficients = own._to_coefficients @ to_own
        self._from_coefficients = factor @ own._from_coefficients
        self.penalty = penalty_of(spec, self.fit, to_own)

    @property
    def is_scaled(self) -> bool:
        return self.kind != "none"

    def terms(self, data: Dataset, rows: Any = slice(None)) -> Floats:
        """X as descent sees it, shaped (rows, terms)."""
        return self.fit.basis.evaluate(data.inputs, rows).T @ self.to_basis

    def coefficients(self, theta: Floats) -> Floats:
        """θ, or each row of them, in the table's units."""
        return theta @ self._to_coefficients.T

    def theta(self, coefficients: Floats) -> Floats:
        return coefficients @ self._from_coefficients.T

    def condensed(self, coordinates: Floats) -> Floats:
        """Qᵀŷ/√n for the curve with these coordinates. For a θ, that is R·θ."""
        return self._basis_R @ coordinates

    def gap(self, theta: Floats, condensed: Floats) -> Any:
        """The root mean square gap between two curves' ŷ; one value per row of `theta`."""
        gaps = theta @ self.R.T - condensed
        return np.sqrt(np.einsum("...i,...i", gaps, gaps))

    @cached_property
    def term_sizes(self) -> Floats:
        """Each term's root mean square as descent sees it, with what ridge adds."""
        return row_norms(np.vstack([self.R, self.penalty.rows]).T)
