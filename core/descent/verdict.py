"""How a run ended, why, and what to do about it."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from core import formatting
from core.descent import forecast
from core.descent.objective import Objective
from core.descent.run import Run
from core.descent.settings import MAX_ITERATIONS, Settings
from core.formatting import number, round_down
from core.i18n import tr

Outcome = Literal["converged", "not_converged", "diverged"]


@dataclass(frozen=True)
class Remedy:
    """Either more epochs of the same run, or a new run with changed settings."""

    label: str
    more_epochs: int = 0
    changes: dict[str, Any] = field(default_factory=dict)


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


def judge(run: Run) -> Verdict:
    objective, settings, position = run.objective, run.settings, run.position
    costs = run.trace.costs
    has_grown = settings.method.is_linear and costs[-1] > 1e3 * max(
        costs[0], objective.exact.y_size**2
    )
    if forecast.is_unstable(objective, settings) or position.blew_up:
        return _diverged(run)
    if settings.uses_batches(objective) and has_grown:
        return _diverged(run)
    if position.last_outside < position.epoch:
        epoch = position.last_outside + 1
        message = tr("Converged at epoch {epoch}.", epoch=f"{epoch:,}")
        return Verdict("converged", message, converged_at=epoch)
    to_go = forecast.epochs_needed(objective, settings, (position.weights, position.memory))
    return _unforeseeable(run) if to_go is None else _not_yet(run, max(to_go, 1))


def _scaling(settings: Settings) -> tuple[Remedy, ...]:
    changes = {"scale": True, "auto_rate": True, "auto_iterations": True}
    return () if settings.scale else (Remedy(tr("Scale features"), changes=changes),)


def _rate(rate: float) -> Remedy:
    changes = {"learning_rate": rate, "auto_rate": False, "auto_iterations": True}
    return Remedy(tr("Use α = {rate}", rate=number(rate)), changes=changes)


def _diverged(run: Run) -> Verdict:
    settings = run.settings
    limit = forecast.stable_limit(run.objective, settings)
    if limit is None:
        message = tr(
            "Diverged: α = {rate} is too large, so the steps overshoot and the cost grows.",
            rate=number(settings.learning_rate),
        )
        remedy = Remedy(tr("Use the suggested α"), changes={"auto_rate": True})
    else:
        message = tr(
            "Diverged: α = {rate} is too large for this data, which is stable only below {limit}. "
            "Each step overshoots the minimum.",
            rate=number(settings.learning_rate),
            limit=limit_text(limit),
        )
        remedy = _rate(forecast.calm_rate(limit))
    if run.position.blew_up:
        epoch = f"{run.position.epoch:,}"
        message = tr(
            "{verdict} Stopped at epoch {epoch}, before overflow.", verdict=message, epoch=epoch
        )
    return Verdict("diverged", message, (*_scaling(settings), remedy))


def why_slow(objective: Objective, settings: Settings) -> tuple[str, tuple[Remedy, ...]]:
    """Why a stable run would need more epochs than anyone would wait for."""
    limit = forecast.stable_limit(objective, settings) or math.inf
    calm = forecast.calm_rate(limit)
    flattest = objective.modes[1][-1]
    if objective.steepest < 1e5 * flattest:
        reason = (
            tr("α is far too small.")
            if settings.learning_rate < calm
            else tr("α is so near the stable limit that the steps barely shrink.")
        )
        return reason, (_rate(calm), *_scaling(settings))
    if not settings.scale:
        reason = tr(
            "Unscaled, the cost is a long narrow valley, and a stable step only creeps along it."
        )
        return reason, _scaling(settings)
    reason = tr(
        "The terms are nearly collinear, so the cost is almost flat in one direction. "
        "The exact fit is not affected."
    )
    changes = {"optimizer": "momentum", "auto_rate": True, "auto_iterations": True}
    return reason, () if settings.method.uses_beta else (
        Remedy(tr("Try momentum"), changes=changes),
    )


def _not_yet(run: Run, to_go: float) -> Verdict:
    done = formatting.epochs(run.position.epoch)
    if to_go > MAX_ITERATIONS:
        reason, remedies = why_slow(run.objective, run.settings)
        message = tr(
            "Not converged after {done}, and it would take {count} more.",
            done=done,
            count=number(to_go, 2)
            if to_go >= 1e9 and to_go < math.inf
            else "> 1e18"
            if to_go == math.inf
            else f"{forecast.round_up(to_go):,}",
        )
        return Verdict("not_converged", f"{message} {reason}", remedies, epochs_to_go=to_go)
    more = min(forecast.round_up(to_go), MAX_ITERATIONS)
    message = tr(
        "Not converged after {done}: it needs about {count} more.", done=done, count=f"{more:,}"
    )
    return Verdict("not_converged", message, (_more(more), *_scaling(run.settings)), None, to_go)


def _more(count: int) -> Remedy:
    return Remedy(tr("Run {count} more", count=f"{count:,}"), more_epochs=count)


def _unforeseeable(run: Run) -> Verdict:
    """Adam and batches can only be judged by what they have done so far."""
    settings, trace, epoch = run.settings, run.trace, run.position.epoch
    excess = trace.costs - run.objective.exact.cost
    earlier = excess[(trace.epochs >= epoch / 2) & (trace.epochs < epoch * 0.75)]
    later = excess[trace.epochs >= epoch * 0.75]
    recent = excess[trace.epochs >= epoch / 2]
    is_hovering = len(earlier) > 0 and (np.diff(recent) > 0).any() and later.max() > earlier.min()
    done = formatting.epochs(epoch)
    if not is_hovering:
        message = tr(
            "Not converged after {done}: the cost is still falling. With Adam or batches, the "
            "epochs needed cannot be foretold.",
            done=done,
        )
        more = min(max(epoch, 10), MAX_ITERATIONS)
        return Verdict("not_converged", message, (_more(more), *_scaling(settings)))
    smaller = _rate(forecast.ladder_below(settings.learning_rate / 9.9))
    if settings.uses_batches(run.objective):
        message = tr(
            "Not converged after {done}: it hovers around the minimum, because each batch pulls "
            "its own way. A smaller α narrows the hover, and all rows at once end it.",
            done=done,
        )
        changes = {"batch_size": None, "auto_rate": True, "auto_iterations": True}
        return Verdict(
            "not_converged", message, (Remedy(tr("Use all rows"), changes=changes), smaller)
        )
    message = tr(
        "Not converged after {done}: it keeps stepping across the minimum. A smaller α settles it.",
        done=done,
    )
    return Verdict("not_converged", message, (smaller, *_scaling(settings)))
