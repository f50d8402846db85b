"""The three diagnostic plots of the exact fit."""

import numpy as np

from core.arrays import Floats
from core.errors import UserError
from core.i18n import tr
from core.plots import geometry, row_marks
from core.plots.axis import Axis, padded
from core.plots.plot import Plot
from core.plots.scene import Box, Curve, Mark, Scene, Viewport
from core.snapshot import Snapshot
from core.statistics.diagnostics import Diagnostics, diagnose
from core.statistics.inference import why_undefined


def residuals_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    found = _diagnostics(snapshot, view)
    labels = tr("Fitted value"), tr("Residual")
    return _scatter(snapshot, view, snapshot.problem.fitted, found.residuals, labels, slope=0)


def qq_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    found = _diagnostics(snapshot, view)
    labels = tr("Normal quantile"), tr("Standardized residual")
    return _scatter(snapshot, view, found.normal_quantiles, found.standardized, labels, slope=1)


def influence_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    found = _diagnostics(snapshot, view)
    labels = tr("Leverage"), tr("Cook's distance")
    return _scatter(snapshot, view, found.leverages, found.cooks, labels, slope=0)


def _diagnostics(snapshot: Snapshot, view: Viewport) -> Diagnostics:
    if snapshot.display.hide_answers:
        raise UserError(tr("This plot is of the exact fit, and the answers are hidden."))
    return snapshot.diagnostics or view.keep(
        "found", snapshot.problem, lambda: diagnose(snapshot.problem)
    )


def _scatter(
    snapshot: Snapshot, view: Viewport, x: Floats, y: Floats, labels: tuple[str, str], slope: float
) -> Scene:
    def frame() -> Box:
        if np.isnan(y).all():
            raise UserError(why_undefined(snapshot.problem.exact))
        up = padded(float(np.nanmin(y, initial=0)), float(np.nanmax(y, initial=0)), 0.14)
        return Box(*padded(float(np.nanmin(x)), float(np.nanmax(x)), 0.1), *up)

    box = view.zoom or view.keep("box", snapshot.problem, frame)
    ends = np.array([box.left, box.right])
    marks: dict[str, Mark] = {
        "guide": Curve(*geometry.clipped(ends, slope * ends, box), "muted", 1.2, "dashed")
    }
    found = _diagnostics(snapshot, view)
    named = list(dict.fromkeys([*found.outliers[:5].tolist(), *found.influential[:5].tolist()]))
    places, key, avoid = (x, y), (snapshot.problem, box), [marks["guide"]]
    marks |= view.keep("rows", key, lambda: row_marks.point_marks(places, box, view))
    marks |= view.keep(
        "selected",
        (key, snapshot.selection),
        lambda: row_marks.selection_marks(snapshot, places, None, box, view),
    )
    marks["names"] = view.keep(
        "names", key, lambda: row_marks.row_names(snapshot, places, box, view, avoid, named)
    )
    x_axis = Axis(labels[0], box.left, box.right)
    y_axis = Axis(labels[1], box.bottom, box.top)
    layers = row_marks.row_layers() | {"guide": tr("Guide line")}
    return Scene(x_axis, y_axis, marks, layers, observations=(x, y))


RESIDUALS = Plot(lambda: tr("Residuals"), residuals_scene, "diagnostics")
QQ = Plot(lambda: tr("Normal Q-Q"), qq_scene, "diagnostics")
INFLUENCE = Plot(lambda: tr("Influence"), influence_scene, "diagnostics")
