"""J over two of the coefficients. The others are where the point on show has them, so that the
point lies on the contour of its own cost, and the gradient crosses that contour."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from core.arrays import Floats
from core.descent.objective import Objective
from core.errors import UserError
from core.formatting import number
from core.i18n import tr
from core.model.cost import CostFunction
from core.plots.plot import Alternative, Choice, Option
from core.plots.scene import Box, Mark, Points, Viewport
from core.plots.steps import SAMPLE_ROWS, is_estimated
from core.problem import Problem
from core.results import equation
from core.snapshot import Snapshot


@dataclass(frozen=True)
class Plane:
    problem: Problem
    objective: Objective
    pair: tuple[int, int]
    others: tuple[float, ...]  # a whole θ, with 0 in the places of the pair

    @classmethod
    def through(
        cls, theta: Floats, problem: Problem, objective: Objective, pair: tuple[int, int]
    ) -> Self:
        others = np.clip(np.nan_to_num(theta), -1e100, 1e100)
        others[list(pair)] = 0
        return cls(problem, objective, pair, tuple(others.tolist()))

    @property
    def cost(self) -> CostFunction:
        return quick_cost(self.problem, self.objective)

    @cached_property
    def lowest(self) -> Floats:
        """The slice's own lowest place under the squared loss: the middle of its contours."""
        R, rest = self.objective.quadratic.R, self.theta(*self.best)[0] - self.objective.optimum
        if not rest.any():
            return self.best
        Q, triangle = np.linalg.qr(R[:, self.pair])
        return np.asarray(self.best - np.linalg.solve(triangle, Q.T @ (R @ rest)))

    @property
    def best(self) -> Floats:
        return self.place(self.objective.optimum)

    def place(self, theta: Floats) -> Floats:
        """Where the coefficients, or each row of them, lie on the plane."""
        return theta[..., list(self.pair)]

    def theta(self, x: Any, y: Any) -> Floats:
        """One row for each place."""
        theta = np.tile(self.others, (np.size(x), 1))
        theta[:, self.pair[0]], theta[:, self.pair[1]] = np.ravel(x), np.ravel(y)
        return theta

    def heights(self, x: Any, y: Any) -> Floats:
        with np.errstate(all="ignore"):
            return self.cost.values(self.theta(x, y)).reshape(np.shape(x))

    @cached_property
    def slants(self) -> tuple[float, float, float]:
        """Under the squared loss, 2(J − lowest) = (steep·Δy + lean·Δx)² + (flat·Δx)²."""
        columns = self.objective.quadratic.R[:, self.pair[::-1]]
        (steep, lean), (_, flat) = np.linalg.qr(columns, mode="r")
        return steep, lean, flat

    def frame(self, start: Floats, width: float, height: float, *, is_equal: bool = False) -> Box:
        """The start and the minimum, with room to overshoot.

        Both axes get the same scale where they can, so that a round bowl looks round.
        """
        sizes = self.place(self.objective.term_sizes)
        best = self.best
        sides = [width, height]
        units = np.ones(2) if is_equal or 0.1 < sizes[0] / sizes[1] < 10 else 1 / sizes
        least = (self.objective.exact.y_size or 1.0) / sizes.max() / units.min()
        reach = max(float((np.abs(best - start) / units / sides).max()), 0.3 * least / height)
        half = np.maximum(1.15 * reach * units * sides, 1e-12 * np.abs(best))
        (left, bottom), (right, top) = best + (start - best) * 0.12 + np.array([-half, half])
        return Box(left, right, bottom, top)


def plane_of(snapshot: Snapshot, view: Viewport) -> Plane:
    if not has_two_coefficients(snapshot):
        raise UserError(tr("A surface needs two coefficients. Add the intercept or another x."))
    plane = Plane.through(
        snapshot.theta, snapshot.problem, snapshot.objective, chosen_pair(snapshot)
    )
    return view.keep("plane", plane, lambda: plane)  # The old one has its shape ready.


def quick_cost(problem: Problem, objective: Objective) -> CostFunction:
    def sampled() -> CostFunction:
        rows = np.random.default_rng(0).choice(len(problem.data.y), SAMPLE_ROWS, replace=False)
        return problem.cost_on(objective, rows)

    if is_estimated(problem):
        return problem.memo.keep("sampled cost", objective, sampled)
    return problem.cost(objective)


def full_gradient(objective: Objective, cost: CostFunction, theta: Floats) -> Floats:
    """∇J, with lasso's part too, which descent applies by shrinking instead."""
    penalty, smooth = objective.penalty, cost.gradient(theta)
    if penalty.is_smooth:
        return smooth
    at_a_corner = penalty.shrink(smooth, 1)  # There, the slope is that of the steeper way down.
    return np.where(theta == 0, at_a_corner, smooth + np.sign(theta) * penalty.strengths)


def caveat(snapshot: Snapshot, shown_count: int = 2) -> str:
    """What a picture of J leaves out."""
    if is_estimated(snapshot.problem):
        return tr("Drawn from a sample of {count} rows", count=f"{SAMPLE_ROWS:,}")
    is_a_slice = snapshot.problem.basis.size > shown_count
    return tr("Slice through the dot") if is_a_slice else ""


def faded_off_the_slice(snapshot: Snapshot, marks: dict[str, Mark]) -> dict[str, Mark]:
    """The contours give the cost of the point on show alone, so the other points are faint."""
    if snapshot.problem.basis.size <= 2:
        return marks
    own = ("now", f"now/{snapshot.current.run.colour}" if snapshot.current else "")
    return {
        name: replace(mark, opacity=0.4) if isinstance(mark, Points) and name not in own else mark
        for name, mark in marks.items()
    }


def first_theta(snapshot: Snapshot) -> Floats:
    return snapshot.settings_shown.first_theta(snapshot.objective)


def framed_start(snapshot: Snapshot) -> Floats:
    """The start that sets the view, which holds still while a line is moved by hand."""
    return 0 * snapshot.theta if snapshot.by_hand else first_theta(snapshot)


def theta_name(objective: Objective, at: int) -> str:
    basis = objective.exact.basis
    name = equation.term_names(basis)[at]
    if objective.kind == "decorrelated":
        return tr("{name}, of decorrelated terms", name=name)
    if objective.is_scaled:
        return tr("{name}, with x scaled", name=name)
    symbol = equation.symbols(basis, scaled=False)[at]
    is_a_column = not basis.is_line and not (basis.intercept and at == 0)
    return f"{name}: {symbol}" if is_a_column else f"{name} {symbol}"  # "x a₁" reads as a product


def readout(objective: Objective, theta: Floats, cost: float) -> str:
    """What a place stands for, in the table's units."""
    line = equation.brief(objective.exact, objective.coefficients(theta), 3)
    return "\n".join([line, f"J = {number(cost)}", tr("Click to start here")])


def has_two_coefficients(snapshot: Snapshot) -> bool:
    return snapshot.problem.basis.size >= 2


def chosen_pair(snapshot: Snapshot) -> tuple[int, int]:
    size, pair = snapshot.problem.basis.size, snapshot.display.surface_pair
    return pair if pair[0] != pair[1] and all(0 <= at < size for at in pair) else (0, 1)


def pair_options(snapshot: Snapshot) -> list[Option]:
    names = equation.term_names(snapshot.problem.basis)
    (across, up) = chosen_pair(snapshot)
    if len(names) <= 2:
        return []
    teaching = tr("The two coefficients to show. The others stay where descent has them.")
    acrosses = [
        Alternative(name, at == across, {"surface_pair": (at, across if at == up else up)})
        for at, name in enumerate(names)
    ]
    ups = [
        Alternative(name, at == up, {"surface_pair": (up if at == across else across, at)})
        for at, name in enumerate(names)
    ]
    return [
        Choice("across", tr("Across"), teaching, acrosses, is_rare=True),
        Choice("up", tr("Up"), teaching, ups, is_rare=True),
    ]


def pair_axes(snapshot: Snapshot) -> object:
    return snapshot.objective.kind, snapshot.display.surface_pair


def landscape_layers() -> dict[str, str]:
    return {
        "contours": tr("Contours"),
        "values": tr("Values of J"),
        "runs": tr("Other runs"),
        "path": tr("Path"),
        "gradient": tr("Gradient"),
        "start": tr("Start"),
        "now": tr("Current point"),
        "minimum": tr("Minimum"),
        "names": tr("Names"),
    }
