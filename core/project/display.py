"""The choices about what is shown."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

_COLUMN_FIELDS = ("against", "colour_by", "lead", "by")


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
    lead: str = ""  # the x that the result in words is about; "" for the first
    by: str | None = None  # the column of the table by group; None leaves it open, "" is for none
    as_if: tuple[str, str] | None = None  # a column, and its value in every row's prediction
    draw_models: bool = False  # The fit plot has the kept models' lines too.
    true_curve: bool = False  # It has the curve that made-up data were drawn around.
    in_logs: bool = False  # The fit plot's axes read in ln(pay), and not in pay.

    def renamed(self, names: Mapping[str, str]) -> Self:
        """After columns are renamed."""
        chosen = {field: getattr(self, field) for field in _COLUMN_FIELDS}
        changes: dict[str, Any] = {field: names.get(name, name) for field, name in chosen.items()}
        if self.as_if:
            changes["as_if"] = names.get(self.as_if[0], self.as_if[0]), self.as_if[1]
        return replace(self, **changes)
