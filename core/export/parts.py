"""The parts of a plot that the editor lists."""

from dataclasses import dataclass

from core.export.styling import BACKING, is_part, paint
from core.palette import LIGHT
from core.plots.scene import Curve, Dash, Scene, layer_of


@dataclass(frozen=True)
class Part:
    """A layer or a legend entry, as the editor lists it."""

    name: str
    title: str
    colour: str  # as drawn
    dash: Dash | None  # None if it has no line


def parts(scene: Scene, final: Scene) -> list[Part]:
    """What can be hidden or restyled in `scene`, whose styled form is `final`."""
    entries = [key for key in scene.legend if is_part(key)]
    members: dict[str, list[str]] = {}
    for name in scene.marks:
        members.setdefault(layer_of(name), []).append(name)

    def part(name: str, title: str, names: list[str]) -> Part:
        marks = [final.marks.get(one, scene.marks[one]) for one in names]
        colours = (paint(mark.colour, False) for mark in marks)
        colour = next((one for one in colours if one != LIGHT[BACKING]), LIGHT["ink"])
        dashes = (mark.dash for mark in marks if isinstance(mark, Curve))
        return Part(name, title, colour, next(dashes, None))

    layers = [
        part(layer, scene.layers.get(layer, layer), names)
        for layer, names in members.items()
        if not any(set(names) <= set(key.marks) for key in entries)
    ]
    return [*layers, *(part(key.marks[0], key.text, list(key.marks)) for key in entries)]
