"""Fitting by hand: sliders for the slope and the intercept, and the size of the errors."""

import math
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from core import notation
from core.arrays import Floats
from core.formatting import number
from core.i18n import tr
from core.model.dataset import Dataset
from gui.fields import Field, FieldForm
from gui.panels.sliders import SliderBox
from gui.panels.spinboxes import NumberBox
from gui.state.refresher import Refresher, Work
from gui.state.workspace import Workspace
from gui.widgets import column, label, tip

_LARGEST = 1e100
_INTERCEPT, _SLOPE = 0, -1  # their places among the coefficients


def _error_sizes(data: Dataset, coefficients: Floats) -> str:
    errors = np.polyval(coefficients[::-1], data.inputs[0]) - data.y
    with np.errstate(over="ignore"):
        mse = data.mean(errors**2)
    sizes = {"MSE": mse, "RMSE": math.sqrt(mse), "MAE": data.mean(np.abs(errors))}
    return "     ".join(f"{name}\xa0=\xa0{number(size, 3)}" for name, size in sizes.items())


class HandPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.sizes = label(role="muted", wrap=True)
        self.sizes.setObjectName("error_sizes_label")
        self.sizes.setToolTip(
            tip(tr("The mean squared error, its square root, and the mean absolute error."))
        )
        intercept, slope = notation.symbols(2, intercept=True)
        fields = [
            self._field("slope_slider", f"{tr('Slope')} {slope}", _SLOPE),
            self._field("intercept_slider", f"{tr('Intercept')} {intercept}", _INTERCEPT),
        ]
        self.setLayout(layout := column(FieldForm(workspace, fields), self.sizes))
        layout.setContentsMargins(14, 0, 14, 6)
        self._refresher = Refresher(workspace.jobs, self, self._prepare, self.sizes.setText)
        workspace.redraw.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        self.setVisible(self._applies(_SLOPE))
        self._refresher.refresh()

    def _field(self, object_name: str, name: str, at: int) -> Field:
        return Field(
            object_name,
            name,
            tr("Move the line to make the errors as small as you can."),
            SliderBox(NumberBox(-_LARGEST, _LARGEST, step=0.1), partial(self._ends, at)),
            lambda: float(f"{self._coefficients()[at]:.6g}"),
            partial(self._move, at),
            applies=partial(self._applies, at),
        )

    def _applies(self, at: int) -> bool:
        problem = self._workspace.analysis.problem
        if problem is None or not self._workspace.start.by_hand:
            return False
        return at == _SLOPE or problem.basis.intercept

    def _coefficients(self) -> Floats:
        snapshot = self._workspace.snapshot()
        assert snapshot is not None
        return snapshot.objective.coefficients(snapshot.theta)

    def _move(self, at: int, value: float) -> None:
        coefficients = self._coefficients()
        coefficients[at] = value
        self._workspace.start.move_by_hand(coefficients)

    def _ends(self, at: int) -> tuple[float, float]:
        """Wide enough for any line through the points, and not centred on the best one."""
        problem = self._workspace.analysis.problem
        assert problem is not None
        (left, right), (low, high) = problem.data.x_extents[0], problem.data.y_extent
        farthest_x, height = max(-left, right), (high - low) or 1.0
        if not problem.basis.intercept:
            steepest = 2 * (max(-low, high) or 1.0) / farthest_x
            return -steepest, steepest
        steepest = 2 * height / (right - left)
        if at == _SLOPE:
            return -steepest, steepest
        return low - steepest * farthest_x, high + steepest * farthest_x

    def _prepare(self) -> Work | None:
        problem = self._workspace.analysis.problem
        if problem is None or not self._workspace.start.by_hand:
            return None
        coefficients = self._coefficients()
        if not problem.basis.intercept:
            coefficients = np.append(0.0, coefficients)
        return partial(_error_sizes, problem.data, coefficients)
