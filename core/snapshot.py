"""One instant of a project: all that the plots, the tables and the exports read."""

from dataclasses import dataclass, field
from functools import cached_property

from core.arrays import Floats
from core.descent.history import Trace
from core.descent.objective import Measures, Objective
from core.descent.run import Run
from core.descent.settings import Settings
from core.errors import UserError
from core.i18n import tr
from core.least_squares.diagnostics import Diagnostics
from core.least_squares.prediction import Prediction
from core.palette import RUN_COLOURS
from core.problem import Problem
from core.project import Display
from core.table.selection import Selection


def run_colour(run: Run) -> str:
    return f"run{run.colour % RUN_COLOURS}" if run.pinned else "accent"


@dataclass(frozen=True, eq=False)
class Track:
    """A run as it stands at the chosen epoch."""

    run: Run
    trace: Trace
    index: int
    is_current: bool  # made on the data and model as they are now

    @classmethod
    def of(cls, run: Run, epoch: int | None, is_current: bool = True) -> "Track":
        trace = run.trace
        return cls(run, trace, trace.index_of(epoch), is_current)

    @property
    def epoch(self) -> int:
        return int(self.trace.epochs[self.index])

    @property
    def weights(self) -> Floats:
        weights: Floats = self.trace.weights[self.index]
        return weights

    @cached_property
    def measures(self) -> Measures:
        return self.run.objective.measure(self.weights)

    @property
    def colour(self) -> str:
        return run_colour(self.run)

    @property
    def label(self) -> str:
        return self.run.label if self.is_current else tr("{run} (older data)", run=self.run.label)


@dataclass(frozen=True, eq=False)
class Snapshot:
    problem: Problem
    objective: Objective  # the coordinates that the solver works in
    settings: Settings
    display: Display
    shown: Track | None = None
    pinned: tuple[Track, ...] = ()
    planned_epochs: int = 0  # where a run in progress will end
    by_hand: bool = False
    preview: Floats | None = None  # weights under the pointer
    selection: Selection = field(default_factory=Selection)
    prediction: Prediction | None = None
    diagnostics: Diagnostics | None = None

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
    def weights(self) -> Floats:
        """The current point: the shown epoch, or the start if nothing has been run."""
        return self.current.weights if self.current else self.settings.first_weights(self.objective)

    @property
    def measures(self) -> Measures | None:
        if self.shown:
            return self.shown.measures
        return None if self.settings.start is None else self.objective.measure(self.weights)

    @property
    def compared(self) -> list[Track]:
        """The runs that need a key to tell them apart: none while there is only the shown one."""
        shown = [self.shown] if self.shown and self.pinned and not self.shown.run.hidden else []
        return sorted(
            [*self.pinned, *shown], key=lambda track: (not track.run.pinned, track.run.colour)
        )

    @property
    def descent_label(self) -> str:
        if self.shown is None:
            return tr("By hand") if self.by_hand else tr("Start")
        if not self.shown.is_current:
            return tr("Out of date")
        return tr("Epoch {epoch}", epoch=f"{self.shown.epoch:,}")
