"""The exact minimum of ½‖root·θ − place‖² plus a penalty."""

import numpy as np

from core.arrays import Floats
from core.errors import UserError
from core.i18n import tr
from core.least_squares.bowl import with_bends
from core.least_squares.factor import row_norms
from core.model.penalties import Penalty

_LEAST_OWN_SHARE = 1e-10  # of a term, that the others do not explain; below it, rounding decides


def penalised_minimum(root: Floats, place: Floats, penalty: Penalty, near: Floats) -> Floats:
    """`near` is where the search begins; any weights will do."""
    root = with_bends(root, penalty)
    place = np.append(place, np.zeros(len(root) - len(place)))
    if penalty.is_smooth:
        return _solve(root, place, np.zeros(penalty.size))
    return _lasso(root, place, penalty.strengths, near.copy())


def _solve(root: Floats, place: Floats, push: Floats) -> Floats:
    """The minimum of ½‖root·θ − place‖² + push·θ."""
    q, r = np.linalg.qr(root)
    if (np.abs(np.diag(r)) < _LEAST_OWN_SHARE * row_norms(root.T)).any():
        raise UserError(
            tr(
                "The terms are too nearly collinear to find the penalised minimum. Scale the "
                "features, raise λ, or lower the degree."
            )
        )
    return np.asarray(np.linalg.solve(r, q.T @ place - np.linalg.solve(r.T, push)))


def _lasso(root: Floats, place: Floats, strengths: Floats, theta: Floats) -> Floats:
    """An active-set method: given the weights' signs, the cost is a plain quadratic."""
    is_free, sizes = strengths == 0, row_norms(root.T)
    signs = np.where(is_free, 0, np.sign(theta))
    for _ in range(50 * len(theta)):  # Each turn lowers the cost; only rounding could go round.
        active = is_free | (signs != 0)
        goal = np.zeros_like(theta)
        goal[active] = _solve(root[:, active], place, (signs * strengths)[active])
        if len(crossing := np.flatnonzero(goal * signs < 0)):
            # Go as far as the first weight that reaches zero, and leave that one there.
            shares = theta[crossing] / (theta[crossing] - goal[crossing])
            if shares.min() == 0:  # The weight just let in would turn back: its pull was rounding.
                break
            theta = theta + shares.min() * (goal - theta)
            first = crossing[shares.argmin()]
            theta[first] = signs[first] = 0
            continue
        theta, pulls = goal, root.T @ (place - root @ goal)
        surplus = np.where(active, 0, (np.abs(pulls) - strengths) / sizes)
        if surplus.max() <= 0:
            break
        strongest = surplus.argmax()
        signs[strongest] = np.sign(pulls[strongest])
    return theta
