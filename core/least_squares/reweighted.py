"""The exact minimum under a loss that is not squared, as a series of weighted least squares."""

import numpy as np

from core.arrays import Floats
from core.errors import Progress
from core.least_squares.penalised import penalised_minimum
from core.least_squares.scaling import Scaling
from core.model.cost import Cost, predict
from core.model.dataset import Dataset
from core.model.losses import Loss
from core.model.penalties import Penalty

_MOST_ROUNDS = 500
_LEAST_CAUTION = 1e-10


def reweighted_minimum(
    data: Dataset, scaling: Scaling, loss: Loss, penalty: Penalty, progress: Progress
) -> tuple[Floats, Floats | None]:
    """Its coordinates in the basis and, with a penalty, the solver's weights for it.

    This is Newton's method, made more cautious whenever a step fails. At full caution each row
    counts slope / error, which is known to lower the cost.
    """
    fit = scaling.fit
    # In terms that are uncorrelated, nearly collinear columns cost no digits.
    to_basis = fit.inverse_factor * fit.total_weight**0.5
    whitened = fit.basis.evaluate(data.inputs).T @ to_basis
    # Only a penalty needs the solver's weights; without one, solve for these terms' own.
    to_place = scaling.root if penalty.strength else np.eye(penalty.size)
    unpenalised = Penalty(0, penalty.size, penalty.intercept, penalty.total_weight)
    rows = Cost(whitened, data.y, data.relative_weights_at(), loss, unpenalised)

    def cost(theta: Floats) -> float:
        return rows.value(to_place @ theta) + float(penalty.value(theta))

    place = scaling.place_of(fit.coordinates)
    theta = penalised_minimum(to_place, place, penalty, np.zeros(penalty.size))
    lowest, caution = cost(theta), 1e-3
    for done in range(_MOST_ROUNDS):
        progress(done / (done + 10))
        place = to_place @ theta
        root, goal = _model(rows, place, caution)
        following = penalised_minimum(root @ to_place, goal, penalty, theta)
        if (reached := cost(following)) <= lowest * (1 + 1e-14):
            move = np.linalg.norm(to_place @ following - place)
            theta, lowest, caution = following, reached, max(caution / 30, _LEAST_CAUTION)
            if move <= 1e-11 * fit.y_size:
                break
        elif caution == 1:  # Only rounding is left.
            break
        else:
            caution = min(caution * 10, 1)
    return to_basis @ (to_place @ theta), theta if penalty.strength else None


def _model(rows: Cost, place: Floats, caution: float) -> tuple[Floats, Floats]:
    """`root` and `goal` such that ½‖root·p − goal‖² has the cost's slope and bend at `place`."""
    errors = predict(rows.X, place) - rows.y
    bends = rows.loss.second_derivative(errors)
    safe = np.divide(rows.loss.derivative(errors), errors, out=bends.copy(), where=errors != 0)
    counts = rows.sample_weights * (bends + caution * (safe - bends))
    curvature = (rows.X.T * counts) @ rows.X / len(errors)
    sizes, directions = np.linalg.eigh(curvature)
    roots = np.sqrt(np.maximum(sizes, 1e-14 * sizes[-1]))
    root = roots[:, None] * directions.T
    return root, root @ place - directions.T @ rows.gradient(place) / roots
