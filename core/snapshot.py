"""One instant of a project: all that the plots, the tables and the exports read."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from core.arrays import Floats, Rows
from core.descent.history import Trace
from core.descent.objective import Measures, Objective
from core.descent.run import Run, Standing
from core.descent.settings import Settings
from core.descent.updates import Updates, replay, updates_after
from core.errors import UserError
from core.i18n import tr
from core.model.cost import CostFunction
from core.model.spec import NamedModel
from core.noisy_data import NoisyData
from core.palette import RUN_COLOURS
from core.problem import Problem
from core.project.display import Display
from core.statistics.diagnostics import Diagnostics
from core.statistics.prediction import Prediction
from core.table.selection import Selection


def run_colour(run: Run) -> str:
    return f"run{run.colour % RUN_COLOURS}"


def standing_text(standing: Standing) -> str:
    """Why a run cannot be compared with the current one; empty if it can."""
    return {"older data": tr("older data"), "another model": tr("another model")}.get(standing, "")


class Midway(NamedTuple):
    """A place inside an epoch: so many of its batches are done."""

    batch: int
    theta: Floats
    cost: float


@dataclass(frozen=True, eq=False)
class Track:
    """A run as it stands at the chosen epoch, or some batches past it."""

    run: Run
    trace: Trace
    index: int
    standing: Standing = "current"
    midway: Midway | None = None

    @classmethod
    def of(cls, run: Run, epoch: int | None, standing: Standing = "current") -> Self:
        trace = run.trace
        return cls(run, trace, trace.index_of(epoch), standing)

    def at(self, epoch: int | None) -> Self:
        return replace(self, index=self.trace.index_of(epoch), midway=None)

    @property
    def is_current(self) -> bool:
        """Whether it was made on the data and the model as they are now."""
        return self.standing == "current"

    @property
    def epoch(self) -> int:
        return int(self.trace.epochs[self.index])

    @property
    def batch(self) -> int:
        return self.midway.batch if self.midway else 0

    @property
    def theta(self) -> Floats:
        theta: Floats = self.midway.theta if self.midway else self.trace.theta[self.index]
        return theta

    @cached_property
    def measures(self) -> Measures:
        cost = self.midway.cost if self.midway else float(self.trace.costs[self.index])
        return self.run.objective.measure(self.theta, cost)

    @property
    def colour(self) -> str:
        return run_colour(self.run)

    @property
    def label(self) -> str:
        if self.is_current:
            return self.run.label
        return tr("{run} ({standing})", run=self.run.label, standing=standing_text(self.standing))


@dataclass(frozen=True, eq=False)
class Snapshot:
    problem: Problem
    objective: Objective  # the coordinates that the solver works in
    settings: Settings
    display: Display
    shown: Track | None = None
    pinned: tuple[Track, ...] = ()
    models: tuple[NamedModel, ...] = ()  # the kept ones
    made_up: NoisyData | None = None  # the choices behind the table, if it is noisy data
    is_first_look: bool = False  # Nothing has been run yet, so the plots keep to the essentials.
    planned_epochs: int = 0  # where a run in progress will end
    by_hand: bool = False
    preview: Floats | None = None  # the θ under the pointer
    selection: Selection = field(default_factory=Selection)
    prediction: Prediction | None = None
    diagnostics: Diagnostics | None = None

    @property
    def cost(self) -> CostFunction:
        """J and its gradient for any θ."""
        return self.problem.cost(self.objective)

    @property
    def current(self) -> Track | None:
        """The shown run, unless the data has changed under it."""
        return self.shown if self.shown and self.shown.is_current else None

    @property
    def run(self) -> Run:
        """The shown run, for what cannot do without one."""
        if self.current is None:
            raise UserError(tr("There is no run on this data to export. Click Train first."))
        return self.current.run

    @property
    def settings_shown(self) -> Settings:
        """Those of the shown run, or else those that the next run will have."""
        return self.current.run.settings if self.current else self.settings

    @property
    def theta(self) -> Floats:
        """The current point: the shown epoch, or the start if nothing has been run."""
        return self.current.theta if self.current else self.settings.first_theta(self.objective)

    @cached_property
    def measures(self) -> Measures:
        """Of the shown run, even on older data, or else of the start."""
        if self.shown:
            return self.shown.measures
        return self.objective.measure(self.theta, self.cost.value(self.theta))

    @cached_property
    def updates(self) -> Updates | None:
        """With batches, those of the epoch that is under way or comes next. They read rows."""
        if self.current:
            return updates_after(self.current.run, self.problem, self.current.epoch)
        if not self.settings.uses_batches(self.objective):
            return None
        start = self.theta, self.settings.first_memory
        return replay(self.problem, self.objective, self.settings, 1, start)

    @property
    def next_batch(self) -> Rows | None:
        """The observations behind the next update."""
        batch = self.current.batch if self.current else 0
        return self.updates.rows(batch) if self.updates and batch < self.updates.count else None

    @property
    def compared(self) -> list[Track]:
        """The runs that need a key to tell them apart: none while there is only the shown one."""
        tracks = [*self.pinned, self.shown] if self.shown and self.pinned else self.pinned
        return sorted(tracks, key=lambda track: (not track.run.pinned, track.run.colour))

    @property
    def colour(self) -> str:
        """Of the current point: its run's, or before any run the one that the next will have."""
        if self.current:
            return self.current.colour
        taken = {track.colour for track in self.pinned}
        free = (f"run{at}" for at in range(1, RUN_COLOURS) if f"run{at}" not in taken)
        return next(free, "accent") if "run0" in taken else "accent"

    def model_colour(self, name: str) -> str:
        """The same in every plot. The first two of the runs' colours are too like two groups'."""
        for at, model in enumerate(self.models):
            if model.name == name and model.spec != self.problem.spec:
                return f"run{1 + (at + 2) % (RUN_COLOURS - 1)}"
        return "accent"

    @property
    def descent_label(self) -> str:
        if self.shown is None:
            return tr("By hand") if self.by_hand else tr("Start")
        if not self.shown.is_current:
            return tr("Out of date")
        if batch := self.shown.batch:
            epoch = f"{self.shown.epoch + 1:,}"
            return tr("Epoch {epoch}, batch {batch}", epoch=epoch, batch=f"{batch:,}")
        return tr("Epoch {epoch}", epoch=f"{self.shown.epoch:,}")
