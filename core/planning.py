"""From a project to a plan for a run, and to a snapshot, for both front ends."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.descent.forecast import suggest
from core.descent.objective import Objective
from core.descent.run import Run
from core.descent.settings import Settings
from core.errors import Progress, UserError, no_progress
from core.model.spec import Spec
from core.problem import Problem, pose
from core.project.display import Display
from core.snapshot import Snapshot, Track
from core.table.table import Table


@dataclass(frozen=True)
class Plan:
    """Everything that a run needs."""

    problem: Problem
    objective: Objective
    settings: Settings  # the chosen ones, with the automatic ones worked out

    def new_run(self) -> Run:
        return Run(self.objective, self.settings)


def make_plan(
    table: Table,
    spec: Spec,
    chosen: Settings,
    earlier: Plan | None = None,
    progress: Progress = no_progress,
) -> Plan:
    """Raises `UserError` when no model can be fitted. What still holds of `earlier` is reused."""
    if earlier and earlier.problem.table is table and earlier.problem.spec == spec:
        problem = earlier.problem
    else:
        problem = pose(table, spec, progress)
    if earlier and earlier.problem is problem and earlier.objective.scale == chosen.scale:
        objective = earlier.objective
    else:
        objective = Objective(problem.exact, chosen.scale)
    try:
        chosen.first_weights(objective)
    except UserError:  # The start was chosen for another model.
        chosen = replace(chosen, start=None)
    return Plan(problem, objective, suggest(problem, objective, chosen))


def take_snapshot(
    plan: Plan,
    display: Display,
    runs: Iterable[Run] = (),
    shown: Run | None = None,
    epoch: int | None = None,
) -> Snapshot:
    """The runs at `epoch`, or at their ends. The window adds its pointer and selection to this."""
    problem = plan.problem
    track = Track.of(shown, epoch, shown.fits(problem)) if shown else None
    beside = (run for run in runs if run.pinned and not run.hidden and run is not shown)
    pinned = tuple(Track.of(run, epoch, run.fits(problem)) for run in beside)
    objective = track.run.objective if track and track.is_current else plan.objective
    return Snapshot(problem, objective, plan.settings, display, track, pinned)
