"""Where descent starts: at zeros, at a place that was clicked, or at a line fitted by hand."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, Signal

from core.arrays import Floats
from core.descent.run import Run
from core.model.spec import Spec
from core.planning import Plan
from gui.state.analysis import Analysis
from gui.state.trainer import Trainer


@dataclass(frozen=True)
class _Offer:
    """The line that By hand lays down to be grabbed. It is no start until the user moves it."""

    line: tuple[float, ...]
    spec: Spec
    run_put_away: Run | None


class StartingPoint(QObject):
    changed = Signal()

    def __init__(self, analysis: Analysis, trainer: Trainer) -> None:
        super().__init__(analysis)
        self._analysis, self._trainer = analysis, trainer
        self._by_hand = False
        self._offer: _Offer | None = None
        trainer.changed.connect(self._give_way_to_a_run)

    @property
    def by_hand(self) -> bool:
        problem = self._analysis.problem
        return self._by_hand and problem is not None and problem.basis.is_line

    @property
    def offered_line(self) -> tuple[float, ...] | None:
        offer, problem = self._offer, self._analysis.problem
        return offer.line if offer and problem and offer.spec == problem.spec else None

    def clear(self) -> None:
        self._by_hand, self._offer = False, None

    def move_to(self, coefficients: Floats | None) -> None:
        """Put the run away and start from these coefficients; None for zeros."""
        self._offer = None
        self._trainer.show(None)
        start = None if coefficients is None else tuple(coefficients.tolist())
        self._analysis.set_settings(start=start)

    def move_by_hand(self, coefficients: Floats) -> None:
        self._by_hand = True
        self.move_to(coefficients)

    def reset(self) -> None:
        self.clear()
        self.move_to(None)

    def set_by_hand(self, by_hand: bool) -> None:
        plan, run, offer = self._analysis.plan, self._trainer.shown, self._offer
        self.clear()
        if by_hand and plan and plan.problem.basis.is_line:
            self._trainer.show(None)
            line = _within_reach(plan, run)
            self._by_hand, self._offer = True, _Offer(tuple(line.tolist()), plan.problem.spec, run)
        elif offer and offer.run_put_away in self._trainer.runs:
            self._trainer.show(offer.run_put_away)
        self.changed.emit()

    def _give_way_to_a_run(self) -> None:
        if self._trainer.shown:
            self.clear()


def _within_reach(plan: Plan, run: Run | None) -> Floats:
    """The current line if it lies among the points, where it can be grabbed; else a plain one."""
    problem = plan.problem
    if run and run.fits(problem):
        objective, theta = run.objective, run.position.theta
    else:
        objective, theta = plan.objective, plan.settings.first_theta(plan.objective)
    low, high = problem.data.y_extent
    x_ends = np.array(problem.data.x_extents[0])
    heights = problem.basis.predict([x_ends], objective.to_basis @ theta)
    if (np.abs(heights - (low + high) / 2) <= 0.65 * (high - low)).all():
        return objective.coefficients(theta)
    if problem.basis.intercept:
        return np.array([problem.data.y.mean(), 0.0])
    return problem.exact.coefficients / 2  # The whole slope would give the answer away.
