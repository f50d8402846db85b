"""From a project to a plan for a run, and to a snapshot, for both front ends."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.descent.comparisons import COMPARISONS
from core.descent.objective import Objective
from core.descent.run import Run
from core.descent.settings import Settings, why_not_decorrelated, why_unavailable
from core.descent.training import begin
from core.descent.tuning import needs_decorrelating, suggest
from core.descent.updates import updates_after
from core.errors import Progress, UserError, no_progress
from core.i18n import tr
from core.least_squares.small_batches import triangular_solver
from core.model.spec import Spec
from core.palette import RUN_COLOURS
from core.problem import Problem, pose, with_other_cost
from core.project.display import Display
from core.snapshot import Midway, Snapshot, Track
from core.table.table import Table


@dataclass(frozen=True)
class Plan:
    """Everything that a run needs."""

    problem: Problem
    objective: Objective
    settings: Settings  # the chosen ones, with the automatic ones worked out
    was_decorrelated: bool = False  # by Auto

    @property
    def scaling_note(self) -> str:
        if not self.was_decorrelated:
            return ""
        return tr(
            "Auto has decorrelated the terms, which does not move the minimum; standardised, they "
            "would need over 20,000 epochs."
        )

    def new_run(self, beside: Iterable[Run] = (), settings: Settings | None = None) -> Run:
        """At epoch 0, in a colour that tells it from the pinned runs `beside` it."""
        run = begin(self.problem, self.objective, settings or self.settings)
        run.colour = free_colour(beside)
        return run

    def comparison(self, kind: str) -> list[Run]:
        """Pinned runs at epoch 0. `kind` is a key of `COMPARISONS`; trying rates out takes time."""
        runs: list[Run] = []
        for settings in COMPARISONS[kind](self.problem, self.objective, self.settings):
            runs.append(run := self.new_run(runs, settings))
            run.pinned = run.is_rival = True
        return runs


def free_colour(runs: Iterable[Run]) -> int:
    return colour_beside([run for run in runs if run.pinned])


def keep_colours_apart(drawn: list[Run]) -> None:
    """Of two runs that would look the same, the later one takes a colour that is free."""
    for at, run in enumerate(drawn):
        if run.colour % RUN_COLOURS in (one.colour % RUN_COLOURS for one in drawn[:at]):
            run.colour = colour_beside([one for one in drawn if one is not run])


def colour_beside(drawn: list[Run]) -> int:
    """The first colour that fewest of these runs have."""
    return min(range(RUN_COLOURS), key=[run.colour % RUN_COLOURS for run in drawn].count)


def make_plan(
    table: Table,
    spec: Spec,
    chosen: Settings,
    earlier: Plan | None = None,
    progress: Progress = no_progress,
) -> Plan:
    """Raises `UserError` when no model can be fitted. What still holds of `earlier` is reused."""
    problem = _problem(table, spec, earlier.problem if earlier else None, progress)

    def objective_for(settings: Settings) -> Objective:
        if earlier and earlier.problem is problem and earlier.objective.kind == settings.scaling:
            return earlier.objective
        return Objective(problem.exact, settings.scaling)

    if chosen.decorrelate and (reason := why_not_decorrelated(spec)):
        raise UserError(reason)
    objective = objective_for(chosen)
    if reason := why_unavailable(chosen.optimizer, objective):
        raise UserError(reason)
    try:
        chosen.first_theta(objective)
    except UserError:  # The start was chosen for another model.
        chosen = replace(chosen, start=None)
    is_up_to_auto = chosen.is_automatic and chosen.scaling == "standardised"
    must_decorrelate = (
        is_up_to_auto and not why_not_decorrelated(spec) and needs_decorrelating(objective, chosen)
    )
    if must_decorrelate:
        chosen = replace(chosen, decorrelate=True)
        objective = objective_for(chosen)
    # These can be slow, and here they hold up neither the window nor a run's Stop.
    problem.cost(objective)
    if chosen.uses_batches(objective):
        triangular_solver()
    return Plan(problem, objective, suggest(problem, objective, chosen), must_decorrelate)


def _problem(table: Table, spec: Spec, earlier: Problem | None, progress: Progress) -> Problem:
    if not (earlier and earlier.table is table and spec.has_same_terms_and_rows(earlier.spec)):
        return pose(table, spec, progress)
    return earlier if spec == earlier.spec else with_other_cost(earlier, spec, progress)


def take_snapshot(
    plan: Plan,
    display: Display,
    runs: Iterable[Run] = (),
    shown: Run | None = None,
    epoch: int | None = None,
    batch: int = 0,
) -> Snapshot:
    """The runs at `epoch`, or at their ends, and the shown one so many batches past it."""
    problem, objective = plan.problem, plan.objective
    track = Track.of(shown, epoch, shown.standing(problem)) if shown else None
    if track and track.is_current:
        objective = track.run.objective
        track = replace(track, midway=midway_of(track, problem, batch))
    beside = (run for run in runs if run.pinned and run is not shown)
    pinned = tuple(Track.of(run, epoch, run.standing(problem)) for run in beside)
    return Snapshot(problem, objective, plan.settings, display, track, pinned)


def midway_of(track: Track, problem: Problem, batch: int) -> Midway | None:
    updates = updates_after(track.run, problem, track.epoch) if batch else None
    if updates is None or batch > updates.count:
        return None
    theta = updates.theta[batch]
    return Midway(batch, theta, problem.cost(track.run.objective).value(theta))
