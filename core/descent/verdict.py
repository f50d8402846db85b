"""How a run ended, why, and what to do about it. Each clause is held to the run's history."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core import formatting
from core.descent import forecast, remedies
from core.descent.ladder import calm_rate, ladder_below, round_up
from core.descent.objective import Objective
from core.descent.remedies import Remedy
from core.descent.run import Run
from core.descent.settings import MAX_ITERATIONS, Settings
from core.descent.trend import trend_of
from core.formatting import number, round_down
from core.i18n import tr

Outcome = Literal["converged", "not_converged", "diverged"]
Reason = tuple[str, tuple[Remedy, ...]]

_VALLEY = 1e5  # the Hessian's largest eigenvalue over its smallest


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    message: str
    remedies: tuple[Remedy, ...] = ()
    converged_at: int | None = None
    epochs_to_go: float | None = None

    @property
    def title(self) -> str:
        return {
            "converged": tr("Converged"),
            "not_converged": tr("Not converged"),
            "diverged": tr("Diverged"),
        }[self.outcome]


def limit_text(limit: float) -> str:
    return number(round_down(limit, 3), 3)


def judge(run: Run, hide_answers: bool = False) -> Verdict:
    """With the answers hidden it says what happened, but not what is to come or what would help."""
    verdict = _judge(run)
    if not hide_answers or verdict.outcome == "converged":
        return verdict
    if verdict.outcome == "diverged":
        return Verdict("diverged", _overshooting(run))
    done = formatting.epochs(run.position.epoch)
    return Verdict("not_converged", tr("Not converged after {done}.", done=done))


def _judge(run: Run) -> Verdict:
    objective, settings, position = run.objective, run.settings, run.position
    if _has_diverged(run):
        return _diverged(run)
    if (epoch := position.converged_at) is not None:
        message = tr("Converged at epoch {epoch}.", epoch=f"{epoch:,}")
        return Verdict("converged", message, converged_at=epoch)
    to_go = forecast.epochs_needed(objective, settings, (position.theta, position.memory))
    if to_go is not None:
        return _not_yet(run, max(to_go, 1))
    reason, cures = _from_the_history(run)
    done = formatting.epochs(position.epoch)
    message = tr("Not converged after {done}: {reason}", done=done, reason=reason)
    return Verdict("not_converged", message, cures)


def _has_diverged(run: Run) -> bool:
    if run.position.blew_up or forecast.is_unstable(run.objective, run.settings):
        return True
    # Momentum may rise on its way down, and an adaptive rule's steps cannot grow without end.
    may_grow = not (
        forecast.is_predictable(run.objective, run.settings) or run.settings.method.is_adaptive
    )
    exact = run.objective.exact
    usual = max(run.trace.costs[0], 2 * float(exact.loss.value(np.array(exact.y_size))))
    return may_grow and run.position.cost > 1e3 * usual


def _overshooting(run: Run) -> str:
    return tr(
        "Diverged: α = {rate} is too large, so the steps overshoot and the cost grows.",
        rate=number(run.settings.learning_rate),
    )


def _diverged(run: Run) -> Verdict:
    limit = forecast.stable_limit(run.objective, run.settings)
    if limit is None:
        message, remedy = _overshooting(run), remedies.suggested_rate()
    else:
        message = tr(
            "Diverged: α = {rate} is too large for this data, which is stable only below {limit}. "
            "Each step overshoots the minimum.",
            rate=number(run.settings.learning_rate),
            limit=limit_text(limit),
        )
        remedy = remedies.other_rate(calm_rate(limit))
    if run.position.blew_up:
        epoch = f"{run.position.epoch:,}"
        message = tr(
            "{verdict} Stopped at epoch {epoch}, before overflow.", verdict=message, epoch=epoch
        )
    return Verdict("diverged", message, (*remedies.scaling(run.settings), remedy))


def _not_yet(run: Run, to_go: float) -> Verdict:
    done = formatting.epochs(run.position.epoch)
    if to_go <= MAX_ITERATIONS:
        more = min(round_up(to_go), MAX_ITERATIONS)
        message = tr(
            "Not converged after {done}: it needs about {count} more.", done=done, count=f"{more:,}"
        )
        cures = (remedies.more_epochs(more), *remedies.scaling(run.settings))
        return Verdict("not_converged", message, cures, epochs_to_go=to_go)
    if to_go == math.inf:
        count = "> 1e18"
    else:
        count = f"{round_up(to_go):,}" if to_go < 1e9 else number(to_go, 2)
    message = tr(
        "Not converged after {done}, and it would take {count} more.", done=done, count=count
    )
    reason, cures = why_slow(run.objective, run.settings)
    return Verdict("not_converged", f"{message} {reason}", cures, epochs_to_go=to_go)


def why_slow(objective: Objective, settings: Settings) -> Reason:
    """Why a stable run would need more epochs than anyone would wait for."""
    if _is_a_valley(objective):
        return _valley(objective, settings)
    calm = calm_rate(forecast.stable_limit(objective, settings) or math.inf)
    if settings.learning_rate < calm:
        reason = tr("α is far too small.")
    else:
        reason = tr("α is so near the stable limit that the steps barely shrink.")
    return reason, (remedies.other_rate(calm), *remedies.scaling(settings))


def _is_a_valley(objective: Objective) -> bool:
    return (
        objective.quadratic.largest_eigenvalue >= _VALLEY * objective.quadratic.smallest_eigenvalue
    )


def _valley(objective: Objective, settings: Settings) -> Reason:
    if objective.is_scaled:
        reason = tr(
            "The terms are nearly collinear, so the cost is almost flat in one direction. "
            "The exact fit is not affected."
        )
    else:
        reason = tr(
            "Unscaled, the cost is a long narrow valley, and a stable step only creeps along it."
        )
    return reason, remedies.for_a_valley(objective, settings)


def _from_the_history(run: Run) -> Reason:
    """For a run that cannot be predicted."""
    objective, settings, trend = run.objective, run.settings, trend_of(run)
    smaller = remedies.other_rate(ladder_below(settings.learning_rate / 9.9))
    more = remedies.more_epochs(min(max(run.position.epoch, 10), MAX_ITERATIONS))
    scaling = remedies.scaling(settings)
    costs = {"cost": number(run.position.cost), "minimum": number(objective.exact.cost)}
    if run.position.cost <= objective.exact.cost * (1 + 1e-9):
        return tr("its cost is the minimum already, which several fits share."), ()
    is_close = run.position.cost <= objective.exact.cost * 1.001
    if objective.exact.loss.has_corner and is_close and trend != "falling":
        reason = tr(
            "the cost is within 0.1% of its minimum. This loss has a corner there, so a step of "
            "fixed size keeps crossing it."
        )
        return reason, (smaller,)
    if trend == "risen":
        first = number(run.trace.costs[0])
        reason = tr("the cost has risen from {first} to {cost}.", first=first, cost=costs["cost"])
        return reason, (smaller if settings.auto_rate else remedies.suggested_rate(), *scaling)
    if trend == "hovering" and settings.uses_batches(objective):
        reason = tr(
            "it hovers around the minimum, because each batch pulls its own way. A smaller α "
            "narrows the hover, and all rows at once end it."
        )
        return reason, (remedies.all_rows(), smaller)
    if trend == "hovering":
        return tr("it hovers around the minimum. A smaller α narrows the hover."), (
            smaller,
            *scaling,
        )
    if trend == "jumping":
        return tr("it leaps widely around the minimum. α is too large."), (smaller, *scaling)
    if trend == "falling":
        reason = tr("the cost is still falling, at {cost} with a minimum of {minimum}.", **costs)
    else:
        reason = tr("the cost has stalled at about {cost}, with a minimum of {minimum}.", **costs)
    if _is_a_valley(objective):
        valley, cures = _valley(objective, settings)
        return f"{reason} {valley}", (*cures, more)
    if trend == "falling":
        return reason, (more, *scaling)
    if settings.uses_batches(objective):
        return reason, (remedies.all_rows(), *scaling)
    return reason, (more if settings.auto_rate else remedies.suggested_rate(), *scaling)
