"""The quantile loss, and its exact minimum by the Frisch–Newton interior-point method."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, row_norms
from core.errors import Progress
from core.i18n import tr
from core.model.loss import Loss, OrthonormalRows
from core.model.parameter import Parameter
from core.model.penalised import triangular_factor
from core.model.penalties import Penalty

_MOST_STEPS = 300

_TAU = Parameter(
    key="quantile",
    symbol="τ",
    low=0.001,
    high=0.999,
    default=0.5,
    title=lambda: tr("Quantile τ"),
    teaching=lambda: tr(
        "About this share of the rows lies under the line: 0.5 is the median, and 0.25 is P25."
    ),
    step=0.05,
)


@dataclass(frozen=True)
class Quantile(Loss):
    """With r = y − ŷ, max(τr, (τ − 1)r). At τ = 0.5 it is half the absolute error."""

    quantile: float  # τ

    key = "quantile"
    parameters = (_TAU,)
    has_corner = True
    formula, derivative_formula = "ρτ(y − ŷ)", "([ŷ > y] − τ)"

    @classmethod
    def title(cls) -> str:
        return tr("Quantile")

    @classmethod
    def teaching(cls) -> str:
        return tr(
            "The quantile loss fits a percentile. At τ = 0.5 it is half the absolute error, and "
            "fits the median."
        )

    def value(self, errors: Floats) -> Floats:
        return np.maximum((1 - self.quantile) * errors, -self.quantile * errors)

    def derivative(self, errors: Floats) -> Floats:
        return (errors > 0) * (1 - self.quantile) - (errors < 0) * self.quantile

    @property
    def percentile(self) -> float:
        return 100 * self.quantile

    def rate_unit(self, least_cost: float, distance: float) -> float:
        """The derivative is below 1 however far off the line is, so α must have y's units: about
        one typical error, or what covers the distance in a hundred epochs."""
        slowest = min(self.quantile, 1 - self.quantile)
        return max(2 * least_cost, distance / 100) / slowest or 1.0

    def minimum(
        self, rows: OrthonormalRows, R: Floats, penalty: Penalty, progress: Progress
    ) -> Floats:
        # The search is for b, with θ = to_theta·b, in which no two columns are nearly parallel.
        to_theta = np.linalg.inv(triangular_factor(np.vstack([R, penalty.rows])))
        count, weights = len(rows.y), rows.sample_weights
        lasso = count * np.diag(penalty.strengths)[penalty.strengths > 0] @ to_theta
        ridge = penalty.rows @ to_theta
        A, start = rows.X @ (R @ to_theta), rows.least_squares @ (R @ to_theta)
        A *= weights[:, None]  # A row's loss is proportional to its error, so w can go inside.
        y = weights * rows.y
        errors = np.abs(y - A @ start)
        typical = float(np.median(errors) or errors.max() or 1.0)
        rounding = 1e-10 * typical + 1e-14 * float(np.median(np.abs(y)))
        hessian = count * ridge.T @ ridge
        programme = _Programme(self.quantile, lasso, hessian, typical, rounding, progress)
        theta = to_theta @ programme.solve_many(A, y, start)
        # The method stays just inside its bounds, so it only approaches the lasso's zeros.
        is_zero = np.abs(theta) * row_norms(R.T) < 1e-10 * rows.y_size
        return np.where(is_zero & (penalty.strengths > 0), 0.0, theta)


@dataclass(frozen=True, eq=False)
class _Programme:
    """To minimise Σρτ(y − A·b) + Σ|lasso·b| + ½·bᵀ·hessian·b."""

    tau: float
    lasso: Floats
    hessian: Floats
    typical: float  # the size of a least-squares residual
    rounding: float  # A row that is no farther than this from the line is on it.
    progress: Progress
    tilt: Floats | float = 0.0  # It adds tilt·b.

    def solve_many(self, A: Floats, y: Floats, start: Floats) -> Floats:
        """Portnoy and Koenker's shortcut: of a row far from the line, only the side matters.

        A sample's line tells which rows are far. Those above are added up into one row, and so are
        those below. If they all stay on their sides, the result is exact.
        """
        count, size = A.shape
        few = int((count * size) ** (2 / 3))
        if 3 * few > count:
            return self.solve(A, y, start)
        sample = np.random.default_rng(0).choice(count, few, replace=False)
        b = self._any_minimum(A[sample] * count / few, y[sample] * count / few, start)
        residuals, norms = y - A @ b, row_norms(A)
        remoteness = np.divide(np.abs(residuals), norms, np.full(count, np.inf), where=norms > 0)
        is_near = np.zeros(count, bool)
        is_near[np.argpartition(remoteness, few)[:few]] = True
        while 2 * np.count_nonzero(is_near) < count:
            sides = np.where(is_near, 0, np.where(residuals < 0, -1, 1))
            sums = np.array([sides > 0, sides < 0], float)
            b = self.solve(np.vstack([A[is_near], sums @ A]), np.append(y[is_near], sums @ y), b)
            has_crossed = sides * (y - A @ b) < -self.rounding
            if not has_crossed.any():
                return b
            is_near |= has_crossed
        return self.solve(A, y, start)

    def solve(self, A: Floats, y: Floats, start: Floats) -> Floats:
        """Where several lines share the minimum, it gives the one midway between two opposite
        ones, as the median of an even count is. A slight tilt of the cost finds each of those."""
        b = self._any_minimum(A, y, start)
        rows, targets = self._with_lasso(A, y)
        held = rows[np.abs(targets - rows @ b) <= self.rounding]
        if np.linalg.matrix_rank(held.T @ held + self.hessian, hermitian=True) == len(b):
            return b
        tilt = 1e-5 * np.cos(np.arange(len(b)))  # in no direction that the data would single out
        ends = [replace(self, tilt=side)._any_minimum(A, y, start) for side in (tilt, -tilt)]
        return (ends[0] + ends[1]) / 2

    def _any_minimum(self, A: Floats, y: Floats, start: Floats) -> Floats:
        return _frisch_newton(*self._with_lasso(A, y), start, self)

    def _with_lasso(self, A: Floats, y: Floats) -> tuple[Floats, Floats]:
        """ρτ(z) + ρτ(−z) is |z|, so the lasso is two more rows for each coefficient."""
        return np.vstack([A, self.lasso, -self.lasso]), np.append(y, np.zeros(2 * len(self.lasso)))


def _frisch_newton(A: Floats, y: Floats, b: Floats, programme: _Programme) -> Floats:
    """Each residual is `above − below`, both positive, and each row pulls on the line with a force
    between τ − 1 and τ, which is `to_top` short of τ and `to_bottom` over τ − 1.

    At the minimum the forces balance, and above·to_top and below·to_bottom are 0 in every row.
    Newton's steps, with Mehrotra's correction, shrink those products together.
    """
    residuals, ones, typical = y - A @ b, np.ones(len(y)), programme.typical
    above, below = np.maximum(residuals, 0) + typical, np.maximum(-residuals, 0) + typical
    # One array holds all four, since they must all stay positive.
    state = np.array([above, below, programme.tau * ones, (1 - programme.tau) * ones])
    for done in range(_MOST_STEPS):
        programme.progress(done / (done + 10))
        products = state[:2] * state[2:]
        if (gap := products.mean()) <= 1e-16 * typical:
            break
        newton = _NewtonStep(A, y, programme, b, state)
        _, trial = newton.toward(-products)
        reached = state + _longest_step(state, trial) * trial
        aim = gap * ((reached[:2] * reached[2:]).mean() / gap) ** 3
        move, change = newton.toward(aim - products - trial[:2] * trial[2:])
        step = 0.9995 * _longest_step(state, change)
        b, state = b + step * move, state + step * change
    return b


class _NewtonStep:
    """The conditions for a minimum, made linear at one point."""

    def __init__(
        self, A: Floats, y: Floats, programme: _Programme, b: Floats, state: Floats
    ) -> None:
        above, below, to_top, to_bottom = state
        self._A, self._state = A, state
        self._misfit = y - A @ b - above + below
        self._imbalance = (programme.tau - to_top) @ A - programme.hessian @ b - programme.tilt
        self._stiffness = 1 / (above / to_top + below / to_bottom)
        # Where several lines share the minimum, this matrix ends up singular.
        matrix = programme.hessian + (A.T * self._stiffness) @ A
        self._inverse = np.linalg.pinv(matrix, hermitian=True)

    def toward(self, wanted: Floats) -> tuple[Floats, Floats]:
        """The changes in b and in the state that change the two products by `wanted`."""
        above, below, to_top, to_bottom = self._state
        target = self._misfit - wanted[0] / to_top + wanted[1] / to_bottom
        move = self._inverse @ (self._imbalance + (self._stiffness * target) @ self._A)
        force = self._stiffness * (target - self._A @ move)
        lengths = (wanted[0] + above * force) / to_top, (wanted[1] - below * force) / to_bottom
        return move, np.array([*lengths, -force, force])


def _longest_step(state: Floats, change: Floats) -> float:
    """The share of `change`, at most all of it, that leaves nothing below 0."""
    return 1 / max(1.0, float((-change / state).max()))
