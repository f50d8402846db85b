"""J against one coefficient: the tangent, and the steps hopping down the curve or across it."""

from functools import partial

import numpy as np

from core import formatting
from core.arrays import Floats
from core.descent.objective import Objective
from core.i18n import tr
from core.model.cost import CostFunction
from core.plots import geometry
from core.plots.axis import Axis, padded
from core.plots.landscape.plane import (
    caveat,
    framed_start,
    full_gradient,
    landscape_layers,
    quick_cost,
    readout,
    theta_name,
)
from core.plots.landscape.route import route_marks
from core.plots.plot import Alternative, Choice, Option, Plot
from core.plots.scene import Box, Curve, Key, Mark, Scene, Spot, Viewport
from core.results import equation
from core.snapshot import Snapshot

_POINTS = 121


def profile_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    problem, objective, at = snapshot.problem, snapshot.objective, _chosen(snapshot)
    cost = view.keep("cost", (problem, objective), lambda: quick_cost(problem, objective))
    start, here = framed_start(snapshot), snapshot.theta
    box = view.zoom or view.keep(
        "box", (cost, at, start.tolist()), lambda: _frame(snapshot, cost, at)
    )
    x = np.linspace(box.left, box.right, _POINTS)

    def curve(others: Floats) -> tuple[Floats, Floats]:
        with np.errstate(all="ignore"):
            return geometry.clipped(x, cost.values(_varied(others, at, x)), box)

    # The others are where descent has them, so that the tangent is the gradient that it uses.
    marks: dict[str, Mark] = {"profile": Curve(*curve(here), "point", 2.0)}
    has_others, legend = problem.basis.size > 1, []
    if has_others and not snapshot.display.hide_answers:
        best = view.keep("best", (cost, at, box), lambda: curve(objective.optimum))
        marks = {"best": Curve(*best, "muted", 1.2, "dashed")} | marks
        legend.append(Key(("best",), tr("Others at their best")))
    derivative = float(full_gradient(objective, cost, here)[at])
    reach = np.array([-1, 1]) * box.width / 6
    if abs(derivative) * box.width < 1e-12 * box.height:  # What is left is rounding.
        derivative = 0.0
    tangent = geometry.clipped(here[at] + reach, cost.value(here) + derivative * reach, box)
    marks["gradient"] = Curve(*tangent, "bad", 1.6)
    symbol = equation.symbols(problem.basis, scaled=objective.is_scaled)[at]
    legend.append(Key(("gradient",), f"∂J/∂{symbol} = {formatting.number(derivative, 3)}"))
    marks |= route_marks(snapshot, lambda many: (many[:, at], cost.values(many)), box, view, at)

    is_lost = not box.holds(here[at], cost.value(here))
    return Scene(
        Axis(theta_name(objective, at), box.left, box.right),
        Axis(tr("Cost J"), box.bottom, box.top),
        marks,
        landscape_layers() | {"profile": tr("Profile"), "best": tr("Others at their best")},
        legend,
        tr("The run is out of view.") if is_lost else caveat(snapshot, problem.basis.size),
        spot_at=partial(_spot, objective, cost, here, at),
    )


def _varied(theta: Floats, at: int, values: Floats) -> Floats:
    many = np.tile(theta, (len(values), 1))
    many[:, at] = values
    return many


def _spot(
    objective: Objective, cost: CostFunction, others: Floats, at: int, x: float, _y: float
) -> Spot:
    (theta,) = _varied(others, at, np.array([x]))
    return Spot(readout(objective, theta, cost.value(theta)), theta=theta)


def _chosen(snapshot: Snapshot) -> int:
    """Unless the user says otherwise, the coefficient that has the most to gain."""
    objective, at = snapshot.objective, snapshot.display.profile_term
    if at is not None and 0 <= at < snapshot.problem.basis.size:
        return at
    return int((np.abs(framed_start(snapshot) - objective.optimum) * objective.term_sizes).argmax())


def _frame(snapshot: Snapshot, cost: CostFunction, at: int) -> Box:
    """Both sides of the minimum, up to somewhat above the start."""
    objective, start = snapshot.objective, framed_start(snapshot)
    best = objective.optimum[at]
    gap = max(float(objective.distance(start)), 0.3 * (objective.exact.y_size or 1.0))
    way = max(abs(start[at] - best), gap / objective.term_sizes[at], 1e-12 * abs(best))
    ends = best + 1.35 * way * np.array([-1, 1])
    top = max(float(cost.values(_varied(objective.optimum, at, ends)).max()), cost.value(start))
    return Box(ends[0], ends[1], *padded(cost.value(objective.optimum), top))


def _options(snapshot: Snapshot) -> list[Option]:
    names, chosen = equation.term_names(snapshot.problem.basis), _chosen(snapshot)
    if len(names) == 1:
        return []
    alternatives = [
        Alternative(name, at == chosen, {"profile_term": at}) for at, name in enumerate(names)
    ]
    teaching = tr("The coefficient to vary. The others stay where descent has them.")
    return [Choice("profile_term", tr("Coefficient"), teaching, alternatives)]


PROFILE = Plot(
    lambda: tr("Profile"),
    profile_scene,
    "landscape",
    options=_options,
    axes=lambda snapshot: (snapshot.objective.kind, _chosen(snapshot)),
)
