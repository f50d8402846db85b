"""The exact fit as the degree or λ changes: both errors, and the coefficients' paths."""

from dataclasses import dataclass

import numpy as np

from core import formatting
from core.arrays import Floats
from core.errors import UserError
from core.i18n import tr
from core.plots import geometry
from core.plots.axis import Axis, Scale, drawn, padded
from core.plots.plot import Alternative, Choice, Option, Plot
from core.plots.row_marks import Group
from core.plots.scene import Box, Curve, Key, Mark, Scene, Spot, Viewport
from core.results import equation
from core.snapshot import Snapshot
from core.sweeps import Knob, Sweep, sweep, turned

_TALLEST = 4  # times the larger of the errors' usual sizes; over-fitting can go on to thousands


@dataclass(frozen=True, eq=False)
class _Dial:
    """The knob along the x axis."""

    snapshot: Snapshot
    knob: Knob
    swept: Sweep

    @property
    def scale(self) -> Scale:
        return "count" if self.knob == "degree" else "log"

    @property
    def places(self) -> Floats:
        return np.asarray(drawn(self.scale, self.swept.values))

    @property
    def ends(self) -> tuple[float, float]:
        return padded(float(self.places[0]), float(self.places[-1]), 0.04)

    def axis(self, box: Box) -> Axis:
        return Axis(_knob_name(self.knob), box.left, box.right, self.scale)

    def chosen_mark(self, box: Box) -> Curve:
        problem = self.snapshot.problem
        degree = max(feature.degree for feature in problem.basis.features)
        x = drawn(self.scale, degree if self.knob == "degree" else problem.spec.strength)
        return Curve(*geometry.clipped([x, x], [box.bottom, box.top], box), "muted", 1.4, "dashed")

    def spot(self, x: float, _y: float) -> Spot:
        at, swept = int(np.abs(self.places - x).argmin()), self.swept
        value = float(f"{swept.values[at]:.2g}")
        lines = [f"{_knob_name(self.knob)} = {formatting.number(value)}"]
        if swept.validation_rmse is not None:
            errors = {tr("Training"): swept.training_rmse, tr("Held out"): swept.validation_rmse}
            lines += [Key((), name, formatting.number(e[at])).in_full for name, e in errors.items()]
        spec = turned(self.snapshot.problem.spec, self.knob, value)
        return Spot("\n".join([*lines, tr("Click to choose this")]), spec=spec)


def validation_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    if not _can_validate(snapshot):
        raise UserError(tr("This plot needs held-out rows, and a degree or a penalty to vary."))
    dial = _dial(snapshot, _knob(snapshot), view)
    x = dial.places
    training = dial.swept.training_rmse
    held_out = dial.swept.validation_rmse
    assert held_out is not None
    top = min(float(held_out.max()), _TALLEST * max(float(training.max()), float(held_out.min())))
    box = view.zoom or Box(*dial.ends, *padded(0, max(top, float(training.max()))))
    marks: dict[str, Mark] = {
        "chosen": dial.chosen_mark(box),
        "training": Curve(*geometry.clipped(x, training, box), "point", 1.8),
        "held out": Curve(*geometry.clipped(x, held_out, box), "selected", 2.2, "dash-dot"),
    }
    if dial.knob == "degree":
        marks["training/points"] = geometry.markers(x, training, box, "point", 7)
        marks["held out/points"] = geometry.markers(x, held_out, box, "selected", 7, hollow=True)
    if not snapshot.display.hide_answers:
        best = int(held_out.argmin())
        marks["best"] = geometry.markers(x[best], held_out[best], box, "ink", 12, "star")
    problem = snapshot.problem
    assert problem.validation is not None
    now = {
        "training": (tr("Training"), problem.exact.rmse),
        "held out": (tr("Held out"), float(problem.validation.rmse(problem.exact.coordinates))),
    }
    legend = [Key((name,), text, formatting.number(rmse)) for name, (text, rmse) in now.items()]
    layers = {name: text for name, (text, _) in now.items()}
    layers |= {"chosen": tr("Chosen value"), "best": tr("Minimum")}
    y_axis = Axis("RMSE", box.bottom, box.top)
    return Scene(dial.axis(box), y_axis, marks, layers, legend, spot_at=dial.spot)


def paths_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    if not _is_penalised(snapshot):
        raise UserError(tr("This plot needs a penalty: ridge or lasso."))
    if snapshot.display.hide_answers:
        raise UserError(tr("This plot is of the exact fit, and the answers are hidden."))
    dial, basis = _dial(snapshot, "strength", view), snapshot.problem.basis
    first = int(basis.intercept)  # A penalty never touches the intercept.
    paths = np.transpose(dial.swept.theta)[first:]
    box = view.zoom or Box(*dial.ends, *padded(paths.min(initial=0), paths.max(initial=0)))
    marks: dict[str, Mark] = {"chosen": dial.chosen_mark(box)}
    legend = []
    for at, (name, path) in enumerate(zip(equation.term_names(basis)[first:], paths, strict=True)):
        look = Group(basis.names[first + at], at, slice(0))
        line = geometry.clipped(dial.places, path, box)
        marks[look.mark("paths")] = Curve(*line, look.colour, 1.8, look.dash)
        legend.append(Key((look.mark("paths"),), name))
    label = tr("Coefficient")
    label = tr("{name} (scaled)", name=label) if snapshot.problem.spec.penalise_scaled else label
    layers = {"chosen": tr("Chosen value"), "paths": tr("Paths")}
    y_axis = Axis(label, box.bottom, box.top)
    return Scene(dial.axis(box), y_axis, marks, layers, legend, spot_at=dial.spot)


def _dial(snapshot: Snapshot, knob: Knob, view: Viewport) -> _Dial:
    problem = snapshot.problem
    # Turning the knob itself changes nothing in its sweep.
    key = (problem.table, turned(problem.spec, knob, 1), knob)
    swept = view.keep("sweep", key, lambda: sweep(problem, knob, view.progress))
    if not len(swept.values):
        raise UserError(tr("There is no fit to show yet."))
    return _Dial(snapshot, knob, swept)


def _knob_name(knob: Knob) -> str:
    return tr("Degree") if knob == "degree" else "λ"


def _is_penalised(snapshot: Snapshot) -> bool:
    return snapshot.problem.spec.penalty != "none"


def _knobs(snapshot: Snapshot) -> list[Knob]:
    knobs: list[Knob] = ["strength"] if _is_penalised(snapshot) else []
    if any(not feature.levels for feature in snapshot.problem.basis.features):
        knobs.append("degree")
    return knobs


def _knob(snapshot: Snapshot) -> Knob:
    knobs, wanted = _knobs(snapshot), snapshot.display.sweep
    return wanted if wanted in knobs else next(iter(knobs), wanted)


def _can_validate(snapshot: Snapshot) -> bool:
    return snapshot.problem.validation is not None and bool(_knobs(snapshot))


def _options(snapshot: Snapshot) -> list[Option]:
    knobs, chosen = _knobs(snapshot), _knob(snapshot)
    if len(knobs) < 2:
        return []
    alternatives = [Alternative(_knob_name(one), one == chosen, {"sweep": one}) for one in knobs]
    title = tr("Against: {name}", name=_knob_name(chosen))
    return [Choice("sweep", title, tr("What to vary."), alternatives)]


def _axes(snapshot: Snapshot) -> object:
    return _knob(snapshot), snapshot.problem.spec.penalty, snapshot.problem.spec.penalise_scaled


VALIDATION = Plot(
    lambda: tr("Validation"), validation_scene, "tuning", _can_validate, _options, _axes
)
PATHS = Plot(lambda: tr("Paths"), paths_scene, "tuning", _is_penalised, axes=_axes)
