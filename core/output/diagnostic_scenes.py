"""The three diagnostic plots of the exact fit."""

import numpy as np

from core.data.arrow import Floats
from core.errors import UserError
from core.i18n import tr
from core.model.diagnostics import Diagnostics, diagnose
from core.model.inference import why_undefined
from core.output import geometry
from core.output.axis import Axis, padded
from core.output.moment import Moment
from core.output.rows import row_marks
from core.output.scene import Box, Curve, Mark, Scene, Viewport


def residuals_scene(moment: Moment, view: Viewport) -> Scene:
    found = _diagnostics(moment, view)
    labels = tr("Fitted value"), tr("Residual")
    return _scatter(moment, view, moment.problem.fitted, found.residuals, labels, slope=0)


def qq_scene(moment: Moment, view: Viewport) -> Scene:
    found = _diagnostics(moment, view)
    labels = tr("Normal quantile"), tr("Standardized residual")
    return _scatter(moment, view, found.normal_quantiles, found.standardized, labels, slope=1)


def influence_scene(moment: Moment, view: Viewport) -> Scene:
    found = _diagnostics(moment, view)
    labels = tr("Leverage"), tr("Cook's distance")
    return _scatter(moment, view, found.leverages, found.cooks, labels, slope=0)


def _diagnostics(moment: Moment, view: Viewport) -> Diagnostics:
    return moment.diagnostics or view.keep(
        "found", moment.problem, lambda: diagnose(moment.problem)
    )


def _scatter(
    moment: Moment, view: Viewport, x: Floats, y: Floats, labels: tuple[str, str], slope: float
) -> Scene:
    def frame() -> Box:
        if np.isnan(y).all():
            raise UserError(why_undefined(moment.problem.exact))
        up = padded(float(np.nanmin(y, initial=0)), float(np.nanmax(y, initial=0)), 0.14)
        return Box(*padded(float(np.nanmin(x)), float(np.nanmax(x)), 0.1), *up)

    box = view.zoom or view.keep("box", moment.problem, frame)
    ends = np.array([box.left, box.right])
    marks: dict[str, Mark] = {
        "guide": Curve(*geometry.clipped(ends, slope * ends, box), "muted", 1.2, "dashed")
    }
    named = _diagnostics(moment, view).influential[:5].tolist()
    marks |= row_marks(moment, x, y, box, view, named=named)
    x_axis, y_axis = Axis(labels[0], box.left, box.right), Axis(labels[1], box.bottom, box.top)
    return Scene(x_axis, y_axis, marks, observations=(x, y))
