"""What can be done about a run that has not converged."""

from dataclasses import dataclass, field
from typing import Any

from core.descent.objective import Objective
from core.descent.settings import Settings, why_not_decorrelated
from core.formatting import number
from core.i18n import tr

_AUTOMATIC = {"auto_rate": True, "auto_iterations": True}


@dataclass(frozen=True)
class Remedy:
    """Either more epochs of the same run, or a new run with changed settings."""

    label: str
    more_epochs: int = 0
    changes: dict[str, Any] = field(default_factory=dict)  # to the run's `Settings`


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
    if settings.scaling != "none":
        return ()
    return (Remedy(tr("Scale features"), changes={"scale": True, **_AUTOMATIC}),)


def for_a_valley(objective: Objective, settings: Settings) -> tuple[Remedy, ...]:
    """For a cost that is nearly flat one way. Auto decorrelates if scaling is not enough."""
    if settings.scaling != "standardised" or why_not_decorrelated(objective.exact.spec):
        return scaling(settings)
    return (Remedy(tr("Decorrelate the terms"), changes={"decorrelate": True, **_AUTOMATIC}),)
