"""The cost as a surface in three dimensions, projected here so that any painter can draw it."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from core.arrays import Floats
from core.i18n import tr
from core.plots import geometry
from core.plots.axis import Axis
from core.plots.labels import uncrowded
from core.plots.landscape.plane import (
    Plane,
    caveat,
    framed_start,
    has_two_coefficients,
    landscape_layers,
    pair_axes,
    pair_options,
    plane_of,
)
from core.plots.landscape.route import route_marks
from core.plots.plot import Plot
from core.plots.scene import Area, Box, Curve, Key, Label, Mark, Scene, Viewport
from core.plots.text_size import text_width
from core.results import equation
from core.snapshot import Snapshot

_CELLS = 14  # along each side
_BANDS = 4  # of shade, from the bottom up
_HEIGHT = 1.5  # The floor runs from −1 to 1.
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_DEGREES_PER_PIXEL = 0.5
_TILTS = (5.0, 85.0)


@dataclass(frozen=True)
class _Camera:
    turn: float  # degrees about the vertical
    tilt: float  # degrees above the floor

    def project(self, u: Any, v: Any, height: Any = 0) -> tuple[Any, Any]:
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        across = u * math.cos(turn) - v * math.sin(turn)
        away = u * math.sin(turn) + v * math.cos(turn)
        return across, away * math.sin(tilt) + height * math.cos(tilt)

    def frame(self, view: Viewport) -> Box:
        """It holds the bowl at any turn, with the same scale on both axes and room for text."""
        tilt, reach = math.radians(self.tilt), math.sqrt(2)
        bottom = -reach * math.sin(tilt)
        top = _HEIGHT * math.cos(tilt) - bottom * 0.9
        text = min(view.text_size, view.width / 12, view.height / 4)
        pixel = max(2 * reach / (view.width - 6 * text), (top - bottom) / (view.height - 2 * text))
        middle = (top + bottom) / 2 - 0.7 * text * pixel
        half_width, half_height = pixel * view.width / 2, pixel * view.height / 2
        return Box(-half_width, half_width, middle - half_height, middle + half_height)


@dataclass(frozen=True, eq=False)
class _Mesh:
    plane: Plane
    floor: Box  # in θ
    costs: Floats  # (along u, along v)
    lowest: float

    @property
    def rise(self) -> float:
        return float(self.costs.max()) - self.lowest or 1.0

    def height(self, costs: Any) -> Any:
        return np.minimum((costs - self.lowest) / self.rise, 1e6) * _HEIGHT

    def lifted(self, theta: Floats) -> tuple[Floats, Floats, Floats]:
        """Rows of θ at the heights of their own costs: on the surface, if that is their slice."""
        (x, y), floor = self.plane.place(theta).T, self.floor
        u = 2 * (x - floor.left) / floor.width - 1
        v = 2 * (y - floor.bottom) / floor.height - 1
        with np.errstate(all="ignore"):
            return u, v, self.height(self.plane.cost.values(theta))


def bowl_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    plane = plane_of(snapshot, view)
    floor = plane.frame(plane.place(framed_start(snapshot)), 1, 1)
    mesh = view.keep("mesh", (plane, floor), lambda: _mesh(plane, floor))
    camera = _Camera(*snapshot.display.bowl_angles)
    box = camera.frame(view)
    marks = dict(
        view.keep(
            "surface",
            (mesh, camera),
            lambda: _axes(mesh, camera, box, view) | _surface(mesh, camera),
        )
    )
    (u,), (v,), (height,) = mesh.lifted(snapshot.theta[None])
    plumb = camera.project(np.array([u, u]), np.array([v, v]), np.array([0, height]))
    marks["now/plumb"] = Curve(*geometry.clipped(*plumb, box), "muted", 1.2, "dotted")
    marks |= route_marks(
        snapshot, lambda theta: camera.project(*mesh.lifted(theta)), box, view, mesh
    )
    is_lost = not floor.holds(*plane.place(snapshot.theta))
    return Scene(
        Axis("", box.left, box.right),
        Axis("", box.bottom, box.top),
        marks,
        landscape_layers() | {"bowl": tr("Bowl"), "axes": tr("Axes")},
        [Key((), tr("′ marks a coefficient of the scaled terms"))] * plane.objective.is_scaled,
        remark=tr("The run is out of view.") if is_lost else caveat(snapshot),
        has_axes=False,
        turned=partial(_turned, camera),
    )


def _turned(camera: _Camera, across: float, up: float) -> dict[str, Any]:
    """The near side follows the hand."""
    tilt = min(max(camera.tilt - _DEGREES_PER_PIXEL * up, _TILTS[0]), _TILTS[1])
    return {"bowl_angles": ((camera.turn + _DEGREES_PER_PIXEL * across) % 360, tilt)}


def _mesh(plane: Plane, floor: Box) -> _Mesh:
    sides = (np.linspace(*ends, _CELLS + 1) for ends in (floor[:2], floor[2:]))
    costs = plane.heights(*np.meshgrid(*sides, indexing="ij"))
    return _Mesh(
        plane, floor, costs, min(plane.cost.value(plane.objective.optimum), float(costs.min()))
    )


def _surface(mesh: _Mesh, camera: _Camera) -> dict[str, Mark]:
    """See-through cells, so that the path shows on the far side as on the near."""
    u, v = np.meshgrid(*[np.linspace(-1, 1, _CELLS + 1)] * 2, indexing="ij")
    heights = mesh.height(mesh.costs)
    x, y, up = (
        np.array([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:], grid[:-1, :-1]])
        for grid in (*camera.project(u, v, heights), heights)
    )
    bands = np.minimum((np.sqrt(up.mean(axis=0) / _HEIGHT) * _BANDS).astype(int), _BANDS - 1)
    marks: dict[str, Mark] = {}
    for band in np.unique(bands).tolist():
        across, upward = (geometry.strung(*corners[:, bands == band]) for corners in (x, y))
        cells = geometry.anticlockwise(across, upward, 5)
        marks[f"bowl/{band}"] = Area(*cells, "shade", 0.32 - 0.08 * band)
    return marks


def _axes(mesh: _Mesh, camera: _Camera, box: Box, view: Viewport) -> dict[str, Mark]:
    """The floor with each coefficient along its nearer edge, and J up the leftmost corner."""
    near = min(_CORNERS, key=lambda corner: camera.project(*corner)[1])
    left = min(_CORNERS, key=lambda corner: camera.project(*corner)[0])
    outline = [(u, v, 0.0) for u, v in (*_CORNERS, _CORNERS[0])]
    post = [(np.nan, np.nan, np.nan), (*left, 0.0), (*left, _HEIGHT)]
    x, y = camera.project(*np.transpose(outline + post))

    objective, (across, up) = mesh.plane.objective, mesh.plane.pair
    names = equation.symbols(objective.exact.basis, scaled=objective.is_scaled)
    edges = (
        (Axis(names[across], mesh.floor.left, mesh.floor.right), (-1, near[1]), (1, near[1])),
        (Axis(names[up], mesh.floor.bottom, mesh.floor.top), (near[0], -1), (near[0], 1)),
    )
    pixel = box.width / view.width
    labels = _post_labels(mesh, camera, left, pixel, view.text_size)
    for axis, first, last in edges:
        ends = np.array([camera.project(*first), camera.project(*last)])
        labels += _edge_labels(axis, ends, pixel, view.text_size)
    return {
        "axes": Curve(*geometry.clipped(x, y, box), "muted", 1.0),
        "axes/labels": uncrowded(labels, box, view),
    }


def _post_labels(
    mesh: _Mesh, camera: _Camera, corner: tuple[int, int], pixel: float, text_size: float
) -> list[Label]:
    length = _HEIGHT * math.cos(math.radians(camera.tilt)) / pixel
    scale = Axis("J", mesh.lowest, mesh.lowest + mesh.rise)
    labels = [Label(scale.label, *camera.project(corner[0], corner[1], _HEIGHT), (0, 1))]
    for cost, text in scale.ticks(0.6 * length, text_size, horizontal=False):
        if (height := mesh.height(cost)) > 0.2 * _HEIGHT:  # The floor's labels are down there.
            labels.append(Label(text, *camera.project(corner[0], corner[1], height), (-1, 0)))
    return labels


def _edge_labels(axis: Axis, ends: Floats, pixel: float, text_size: float) -> list[Label]:
    """Outside the floor: the coefficient's name, and its ticks if the edge has room for them."""
    (x, y), length = ends.mean(axis=0), math.dist(*ends) / pixel
    side = (int(np.sign(x)) if abs(x) > 0.3 else 0, -1)
    ticks = axis.ticks(0.6 * length, text_size, horizontal=True)
    widest = max((text_width(text, text_size) for _, text in ticks), default=length)
    if 2.5 * widest > length:
        return [Label(axis.label, x, y, side)]
    labels = [
        Label(
            axis.label,
            x + side[0] * (widest + text_size) * pixel,
            y - 1.1 * text_size * pixel,
            side,
        )
    ]
    for value, text in ticks:
        across, up = ends[0] + (ends[1] - ends[0]) * (value - axis.low) / (axis.high - axis.low)
        labels.append(Label(text, across, up, side))
    return labels


BOWL = Plot(
    lambda: tr("Bowl"), bowl_scene, "landscape", has_two_coefficients, pair_options, pair_axes
)
