"""What can be done about a run that has not converged."""

from dataclasses import dataclass, field, replace
from typing import Any

from core.descent import forecast
from core.descent.ladder import ladder_step
from core.descent.objective import Objective
from core.descent.settings import MAX_ITERATIONS, Settings
from core.descent.tuning import suggest_predictable
from core.errors import UserError
from core.formatting import number
from core.i18n import tr
from core.least_squares.exact import minimise_squares

_AUTOMATIC = {"auto_rate": True, "auto_iterations": True}
_PATIENCE = 100_000  # epochs


@dataclass(frozen=True)
class Remedy:
    """Either more epochs of the same run, or a new run with changed settings or a changed model."""

    label: str
    more_epochs: int = 0
    changes: dict[str, Any] = field(default_factory=dict)  # to the run's `Settings`
    model_changes: dict[str, Any] = field(default_factory=dict)  # to the `Spec`


def more_epochs(count: int) -> Remedy:
    return Remedy(tr("Run {count} more", count=f"{count:,}"), more_epochs=count)


def other_rate(rate: float) -> Remedy:
    changes = {"learning_rate": rate, "auto_rate": False, "auto_iterations": True}
    return Remedy(tr("Use α = {rate}", rate=number(rate)), changes=changes)


def suggested_rate() -> Remedy:
    return Remedy(tr("Use the suggested α"), changes=_AUTOMATIC)


def all_rows() -> Remedy:
    return Remedy(tr("Use all rows"), changes={"batch_size": None, **_AUTOMATIC})


def scaling(settings: Settings) -> tuple[Remedy, ...]:
    """Nothing if the run is scaled already."""
    changes = {"scale": True, **_AUTOMATIC}
    return () if settings.scale else (Remedy(tr("Scale features"), changes=changes),)


def for_a_valley(objective: Objective, settings: Settings) -> tuple[Remedy, ...]:
    """The least change that is predicted to converge, for a cost that is nearly flat one way."""
    fit, exact = objective.fit, objective.exact
    steady = {"scale": True, "batch_size": None, "decay": 0.0, "start": None, **_AUTOMATIC}

    def converges(changes: dict[str, Any], strength: float, within: int) -> bool:
        try:
            aim = minimise_squares(
                replace(exact.spec, penalty="ridge", strength=strength), fit, True
            )
        except UserError:
            return False
        scaled = Objective(aim, True)
        tuned = suggest_predictable(scaled, replace(settings, **changes))
        return (forecast.epochs_needed(scaled, tuned) or 0) <= within

    if not objective.is_quadratic:
        return scaling(settings)
    plain, momentum = (steady | {"optimizer": key} for key in ("plain", "momentum"))
    if not settings.scale and converges(plain, exact.penalty.strength, MAX_ITERATIONS):
        return scaling(settings)
    if converges(momentum, exact.penalty.strength, MAX_ITERATIONS):
        return (Remedy(tr("Try momentum"), changes=momentum),)
    strength = ladder_step(max(exact.penalty.strength, 1e-6 * fit.total_weight), +1)
    while strength <= 1000 * fit.total_weight:  # By then the bowl is round.
        if converges(plain, strength, _PATIENCE):
            label = tr("Add ridge, λ = {strength}", strength=number(strength))
            ridge = {"penalty": "ridge", "strength": strength}
            return (Remedy(label, changes=plain, model_changes=ridge),)
        strength = ladder_step(strength, +1)
    return ()
