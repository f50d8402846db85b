"""Each effect with its interval, with the kept models' side by side."""

import numpy as np

from core.errors import UserError
from core.formatting import number
from core.i18n import tr
from core.plots import geometry
from core.plots.axis import Axis, padded
from core.plots.plot import Plot
from core.plots.scene import Box, Curve, Key, Mark, Scene, Viewport
from core.results.effects import Reading, readings_by_model
from core.snapshot import Snapshot

Series = dict[str, dict[str, Reading]]  # for each model, its effects by their labels


def series_of(snapshot: Snapshot) -> Series:
    """Of the models whose effects have this one's unit."""
    problem = snapshot.problem
    models = readings_by_model(problem, snapshot.models, snapshot.display.level)
    return {name: found for name, one, found in models if one.logarithm_of == problem.logarithm_of}


def labels_of(series: Series) -> list[str]:
    return list(dict.fromkeys(label for found in series.values() for label in found))


def effects_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    if snapshot.display.hide_answers:
        raise UserError(tr("This plot is of the exact fit, and the answers are hidden."))
    problem, level = snapshot.problem, snapshot.display.level
    series = view.keep("series", (problem, snapshot.models, level), lambda: series_of(snapshot))
    labels = labels_of(series)[::-1]  # The first is drawn at the top.
    figures = {
        name: np.array([(one.estimate, one.lower, one.upper) for one in found.values()])
        for name, found in series.items()
    }
    reach = np.concatenate([[0], *(one.ravel() for one in figures.values())])
    box = view.zoom or Box(*padded(np.nanmin(reach), np.nanmax(reach)), -0.6, len(labels) - 0.4)
    zero = geometry.clipped([0, 0], [box.bottom, box.top], box)
    marks: dict[str, Mark] = {"guide": Curve(*zero, "muted", 1.2, "dashed")}
    for at, (name, found) in enumerate(series.items()):
        estimates, lower, upper = figures[name].T
        offset = 0.7 * (0.5 - (at + 0.5) / len(series))
        y = np.array([labels.index(label) + offset for label in found])
        colour = snapshot.model_colour(name)
        bars = geometry.clipped(geometry.strung(lower, upper), geometry.strung(y, y), box)
        marks[f"intervals/{name}"] = Curve(*bars, colour, 2)
        marks[f"effects/{name}"] = geometry.markers(estimates, y, box, colour, 8)
    legend = [Key((f"effects/{name}",), name) for name in series] if len(series) > 1 else []
    if any(np.isfinite(one[:, 1]).any() for one in figures.values()):
        legend.append(Key((), tr("Bars are {level}% intervals", level=number(100 * level))))
    if problem.logarithm_of:
        title = tr("Effect on {y}, %", y=problem.logarithm_of)
    else:
        title = tr("Effect on {y}", y=problem.exact.y_name)
    layers = {"effects": tr("Effects"), "intervals": tr("Intervals"), "guide": tr("Guide line")}
    up = Axis("", box.bottom, box.top, levels=tuple(labels))
    return Scene(Axis(title, box.left, box.right), up, marks, layers, legend)


EFFECTS = Plot(lambda: tr("Effects"), effects_scene, "answer")
