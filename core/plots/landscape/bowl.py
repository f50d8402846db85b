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
    has_two_weights,
    landscape_layers,
    pair_axes,
    pair_options,
    plane_of,
)
from core.plots.landscape.route import route_marks
from core.plots.plot import Plot
from core.plots.scene import Area, Box, Curve, Label, Mark, Scene, Viewport
from core.results import equation
from core.snapshot import Snapshot

_CELLS = 14  # along each side
_BANDS = 4  # of shade, from the bottom up
_HEIGHT = 1.5  # The floor runs from −1 to 1.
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
        room = max(view.width - 6 * view.text_size, 20), max(view.height - 2 * view.text_size, 20)
        pixel = max(2 * reach / room[0], (top - bottom) / room[1])
        middle = (top + bottom) / 2 - 0.7 * view.text_size * pixel
        half_width, half_height = pixel * view.width / 2, pixel * view.height / 2
        return Box(-half_width, half_width, middle - half_height, middle + half_height)


@dataclass(frozen=True, eq=False)
class _Mesh:
    plane: Plane
    floor: Box  # in weights
    costs: Floats  # (along u, along v)
    lowest: float

    @property
    def rise(self) -> float:
        return float(self.costs.max()) - self.lowest or 1.0

    def height(self, costs: Any) -> Any:
        return np.minimum((costs - self.lowest) / self.rise, 1e6) * _HEIGHT

    def lifted(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """Rows of weights as places on the surface."""
        (x, y), floor = self.plane.place(weights).T, self.floor
        u, v = 2 * (x - floor.left) / floor.width - 1, 2 * (y - floor.bottom) / floor.height - 1
        return u, v, self.height(self.plane.heights(x, y))


def bowl_scene(snapshot: Snapshot, view: Viewport) -> Scene:
    plane = plane_of(snapshot, view)
    floor = plane.frame(plane.place(framed_start(snapshot)), 1, 1)
    mesh = view.keep("mesh", (plane, floor), lambda: _mesh(plane, floor))
    camera = _Camera(*snapshot.display.bowl_angles)
    box = view.zoom or camera.frame(view)
    marks = dict(
        view.keep(
            "surface",
            (mesh, camera),
            lambda: _axes(mesh, camera, box, view) | _surface(mesh, camera, box),
        )
    )
    (u,), (v,), (height,) = mesh.lifted(snapshot.weights[None])
    plumb = camera.project(np.array([u, u]), np.array([v, v]), np.array([0, height]))
    marks["now/plumb"] = Curve(*geometry.clipped(*plumb, box), "muted", 1.2, "dotted")
    marks |= route_marks(
        snapshot, lambda weights: camera.project(*mesh.lifted(weights)), box, view, mesh
    )
    is_lost = not floor.holds(*plane.place(snapshot.weights))
    return Scene(
        Axis("", box.left, box.right),
        Axis("", box.bottom, box.top),
        marks,
        landscape_layers() | {"bowl": tr("Bowl"), "axes": tr("Axes")},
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
    return _Mesh(plane, floor, costs, min(float(plane.heights(*plane.best)), float(costs.min())))


def _surface(mesh: _Mesh, camera: _Camera, box: Box) -> dict[str, Mark]:
    """See-through cells, so that the path shows on the far side as on the near."""
    u, v = np.meshgrid(*[np.linspace(-1, 1, _CELLS + 1)] * 2, indexing="ij")
    heights = mesh.height(mesh.costs)
    x, y, up = (
        np.array([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:], grid[:-1, :-1]])
        for grid in (*camera.project(u, v, heights), heights)
    )
    x, y = np.clip(x, box.left - box.width, box.right + box.width), geometry.within(y, box)
    bands = np.minimum((np.sqrt(up.mean(axis=0) / _HEIGHT) * _BANDS).astype(int), _BANDS - 1)
    marks: dict[str, Mark] = {}
    for band in np.unique(bands).tolist():
        across, upward = (geometry.strung(*corners[:, bands == band]) for corners in (x, y))
        cells = geometry.anticlockwise(across, upward, 5)
        marks[f"bowl/{band}"] = Area(*cells, "shade", 0.32 - 0.08 * band)
    return marks


def _axes(mesh: _Mesh, camera: _Camera, box: Box, view: Viewport) -> dict[str, Mark]:
    """The floor with each weight along its nearer edge, and J up the leftmost corner."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    near = min(corners, key=lambda corner: camera.project(*corner)[1])
    left = min(corners, key=lambda corner: camera.project(*corner)[0])
    outline = np.array([(u, v, 0) for u, v in (*corners, corners[0])], float)
    post = np.array([(np.nan,) * 3, (*left, 0), (*left, _HEIGHT)])
    lines = camera.project(*np.vstack([outline, post]).T)

    objective, floor, pixel = mesh.plane.objective, mesh.floor, box.width / view.width
    names = equation.symbols(objective.exact.basis, scaled=objective.scale)
    texts = [("J", *camera.project(left[0], left[1], _HEIGHT), (0, 1))]
    scale = Axis("", mesh.lowest, mesh.lowest + mesh.rise)
    length = _HEIGHT * math.cos(math.radians(camera.tilt)) / pixel
    for cost, text in scale.ticks(0.6 * length, view.text_size, horizontal=False):
        if mesh.height(cost) > 0.2 * _HEIGHT:  # The floor's labels are down there.
            texts.append((text, *camera.project(left[0], left[1], mesh.height(cost)), (-1, 0)))
    for which, (low, high) in enumerate((floor[:2], floor[2:])):

        def on_edge(share: float, which: int = which) -> tuple[float, float]:
            u, v = (share, near[1]) if which == 0 else (near[0], share)
            return camera.project(u, v)

        side = (int(np.sign(on_edge(0)[0])) if abs(on_edge(0)[0]) > 0.3 else 0, -1)
        length = math.dist(on_edge(-1), on_edge(1)) / pixel
        name = names[mesh.plane.pair[which]]
        ticks = Axis("", low, high).ticks(0.6 * length, view.text_size, horizontal=True)
        x, y = on_edge(0)
        texts.append(
            (
                name,
                x + side[0] * 2.2 * view.text_size * pixel,
                y - 1.1 * view.text_size * pixel,
                side,
            )
        )
        texts += [(text, *on_edge(2 * (at - low) / (high - low) - 1), side) for at, text in ticks]
    labels = uncrowded([Label(*text) for text in texts], box, view)
    return {"axes": Curve(*geometry.clipped(*lines, box), "muted", 1.0), "axes/labels": labels}


BOWL = Plot(lambda: tr("Bowl"), bowl_scene, "landscape", has_two_weights, pair_options, pair_axes)
