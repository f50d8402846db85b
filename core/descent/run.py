"""The record of one run of descent: its settings, the data it saw, and how far it has come."""

from dataclasses import dataclass, field
from typing import Literal

from core.arrays import Floats
from core.descent.history import History, Trace
from core.descent.objective import Measures, Objective
from core.descent.optimizers import Memory
from core.descent.settings import Settings
from core.least_squares.exact import ExactFit
from core.problem import Problem

Standing = Literal["current", "older data", "another model"]


@dataclass(frozen=True)
class Position:
    """Where a run stands: enough to carry on from."""

    epoch: int
    theta: Floats
    memory: Memory
    cost: float
    last_outside: int  # the last epoch farther than the tolerance from the exact fit; -1 for none
    blew_up: bool = False

    @property
    def converged_at(self) -> int | None:
        """The epoch from which the run has stayed within the tolerance."""
        return self.last_outside + 1 if self.last_outside < self.epoch else None


@dataclass(eq=False)
class Run:
    """`core.descent.training` begins it and moves it on."""

    objective: Objective
    settings: Settings
    position: Position
    history: History
    stops: list[int] = field(default_factory=list)  # the epochs at which it came to rest
    name: str = ""  # the user's own; the settings stand in for it
    pinned: bool = False  # drawn even while another run is the one on show
    colour: int = 0
    is_rival: bool = False  # A comparison pinned it, and not the user.

    @property
    def is_singled_out(self) -> bool:
        return bool(self.name) or (self.pinned and not self.is_rival)

    @property
    def trace(self) -> Trace:
        return self.history.trace

    @property
    def measures(self) -> Measures:
        return self.objective.measure(self.position.theta, self.position.cost)

    @property
    def label(self) -> str:
        return self.name or self.settings.describe()

    def fits(self, problem: Problem | None) -> bool:
        """Whether the run was made on this data and model."""
        return problem is not None and self.objective.exact.same_problem(problem.exact)

    def standing(self, problem: Problem | None) -> Standing:
        if self.fits(problem):
            return "current"
        if problem is None:
            return "older data"
        is_other_model = _model_of(self.objective.exact) != _model_of(problem.exact)
        return "another model" if is_other_model else "older data"


def _model_of(exact: ExactFit) -> object:
    """The choices that shape the cost. Editing cells leaves them as they are."""
    spec, basis = exact.spec, exact.basis
    references = dict(spec.references)
    terms = [(f.name, f.degree, f.keeps_reference, references.get(f.name)) for f in basis.features]
    rows = spec.weights, spec.validation, spec.split_seed if spec.validation else None
    loss = spec.loss, [dict(spec.loss_parameters).get(one.key) for one in exact.loss.parameters]
    penalty = spec.is_penalised and (spec.penalty, spec.strength, spec.penalise_scaled)
    return spec.y, spec.intercept, terms, basis.interactions, rows, loss, penalty
