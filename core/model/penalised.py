"""The exact minimum of ½‖A·θ − b‖² plus a penalty."""

import numpy as np

from core.arrays import Floats, row_norms
from core.errors import UserError
from core.i18n import tr
from core.model.penalties import Penalty

_LEAST_OWN_SHARE = 1e-10  # of a term, that the others do not explain; below it, rounding decides


def penalised_minimum(A: Floats, b: Floats, penalty: Penalty, near: Floats) -> Floats:
    """`near` is where the search begins; any θ will do."""
    A, b = np.vstack([A, penalty.rows]), np.append(b, np.zeros(len(penalty.rows)))
    if penalty.is_smooth:
        return _solve(A, b, np.zeros(len(near)))
    return _lasso(A, b, penalty.strengths, near.copy())


def triangular_factor(A: Floats) -> Floats:
    """R with RᵀR = AᵀA and a positive diagonal. Raises `UserError` where rounding would decide."""
    R = np.linalg.qr(A).R
    _check_independent(A, R)
    return np.asarray(R * np.sign(np.diag(R))[:, None])


def _check_independent(A: Floats, R: Floats) -> None:
    if (np.abs(np.diag(R)) <= _LEAST_OWN_SHARE * row_norms(A.T)).any():
        raise UserError(
            tr(
                "The terms are too nearly collinear to find the penalised minimum. Put the "
                "penalty on scaled terms, raise λ, or lower the degree."
            )
        )


def _solve(A: Floats, b: Floats, linear: Floats) -> Floats:
    """The minimum of ½‖A·θ − b‖² + linear·θ."""
    Q, R = np.linalg.qr(A)
    _check_independent(A, R)
    return np.asarray(np.linalg.solve(R, Q.T @ b - np.linalg.solve(R.T, linear)))


def _lasso(A: Floats, b: Floats, strengths: Floats, theta: Floats) -> Floats:
    """An active-set method: given the coefficients' signs, the cost is a plain quadratic."""
    is_free, sizes = strengths == 0, row_norms(A.T)
    signs = np.where(is_free, 0, np.sign(theta))
    for _ in range(50 * len(theta)):  # Each turn lowers the cost; only rounding could go round.
        active = is_free | (signs != 0)
        goal = np.zeros_like(theta)
        goal[active] = _solve(A[:, active], b, (signs * strengths)[active])
        if len(crossing := np.flatnonzero(goal * signs < 0)):
            # Go as far as the first coefficient that reaches zero, and leave that one there.
            fractions = theta[crossing] / (theta[crossing] - goal[crossing])
            if fractions.min() == 0:  # The one just let in would turn back, by rounding.
                break
            theta = theta + fractions.min() * (goal - theta)
            first = crossing[fractions.argmin()]
            theta[first] = signs[first] = 0
            continue
        theta, gradient = goal, A.T @ (A @ goal - b)
        surplus = np.where(active, 0, (np.abs(gradient) - strengths) / sizes)
        if surplus.max() <= 0:
            break
        strongest = surplus.argmax()
        signs[strongest] = -np.sign(gradient[strongest])
    return theta
