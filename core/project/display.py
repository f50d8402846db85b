"""The choices about what is shown."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

_COLUMN_FIELDS = ("against", "colour_by", "lead")


@dataclass(frozen=True)
class Display:
    layout: Literal["train", "analyse"] = "train"  # Analyse leaves the descent out.
    hide_answers: bool = False  # the exact fit, the minimum, the stable limit and the forecast
    edit_points: bool = False  # Dragging or double-clicking on the fit plot changes the table.
    from_zero: bool = False  # the fit plot's y axis takes in 0, where descent starts
    residuals: bool = False
    trail: bool = False
    confidence_band: bool = False
    prediction_band: bool = False
    level: float = 0.95
    against: str = ""  # the x across the fit plot; "" leaves the choice to the plot
    against_fitted: bool = False  # observed against fitted values instead
    colour_by: str | None = None  # the text x that groups the rows; None for the first, "" for none
    log_cost: bool = True
    log_epochs: bool = False
    all_epochs: bool = False  # the cost plot goes on after J has come to rest
    surface_pair: tuple[int, int] = (0, 1)
    profile_term: int | None = None  # None for the one that has the most to gain
    bowl_angles: tuple[float, float] = (325.0, 28.0)  # degrees of turn, and of tilt above the floor
    sweep: Literal["degree", "strength"] = "strength"  # what the validation plot varies, if it can
    predict: str = ""
    lead: str = ""  # the x that the result in words begins with

    def renamed(self, names: Mapping[str, str]) -> Self:
        """After columns are renamed."""
        chosen = {field: getattr(self, field) for field in _COLUMN_FIELDS}
        changes: dict[str, Any] = {field: names.get(name, name) for field, name in chosen.items()}
        return replace(self, **changes)
