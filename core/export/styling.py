"""A figure's settings applied to a scene. Any plot can be styled, by the names of its marks."""

from dataclasses import replace

from core import formatting
from core.errors import UserError
from core.export.fonts import printable
from core.export.lettering import typeset
from core.i18n import tr
from core.palette import LIGHT
from core.plots.axis import Axis, drawn
from core.plots.scene import Box, Curve, Dash, Key, Labels, Mark, Points, Scene, Symbol, layer_of
from core.project.figures import AxisStyle, Figure, MarkStyle, PlotStyle
from core.snapshot import Snapshot

RUNS = "runs"  # Runs look the same in every plot, so they are styled under this kind, by colour.
BACKING = "paper"  # the colour of what lies behind a label

# A series takes the next dash. When they run out, it takes the next grey, and then a thinner line.
_GREYS = ("#000000", "#999999", "#555555")
_GUIDE_GREY = "#777777"
_DASHES: tuple[Dash, ...] = ("solid", "dash-dot", "dotted", "long", "dashed")
_SYMBOLS: tuple[Symbol, ...] = ("dot", "square", "triangle", "diamond", "wedge", "plus", "cross")


def paint(colour: str, greyscale: bool) -> str:
    """A palette role, or a colour of the user's, as "#rrggbb"."""
    colour = LIGHT.get(colour, colour)
    if not greyscale:
        return colour
    red, green, blue = bytes.fromhex(colour[1:])
    return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3


def axis_column(axis: Axis, snapshot: Snapshot) -> str:
    return axis.label if axis.label in snapshot.problem.table.names else ""


def axis_label(style: AxisStyle, axis: Axis) -> str:
    return _label(style.label, axis.label)


def style_for(figure: Figure, kind: str, scene: Scene, snapshot: Snapshot) -> PlotStyle:
    """The plot's style, less what was chosen for a column that its axis no longer shows."""

    def checked(style: AxisStyle, axis: Axis) -> AxisStyle:
        column = axis_column(axis, snapshot)
        return style if style.column == column else AxisStyle(column=column)

    style = figure.plot(kind)
    return replace(style, x=checked(style.x, scene.x), y=checked(style.y, scene.y))


def chosen_box(scene: Scene, style: PlotStyle) -> Box | None:
    """None if every end of both ranges is automatic."""
    if {style.x.low, style.x.high, style.y.low, style.y.high} == {None}:
        return None
    return Box(*_ends(scene.x, style.x), *_ends(scene.y, style.y))


def _ends(axis: Axis, style: AxisStyle) -> tuple[float, float]:
    name = formatting.quoted(axis.label)
    floor = {"log": 0, "ln": 0, "log count": -1}.get(axis.scale, float("-inf"))
    if any(end is not None and end <= floor for end in (style.low, style.high)):
        raise UserError(tr("{axis} is logarithmic, so its range must be above 0.", axis=name))
    low = axis.low if style.low is None else float(drawn(axis.scale, style.low))
    high = axis.high if style.high is None else float(drawn(axis.scale, style.high))
    if not 1e-12 * abs(high) < high - low < 1e300:
        raise UserError(tr("The range of {axis} must go from lower to higher.", axis=name))
    return low, high


def styled(scene: Scene, style: PlotStyle, figure: Figure, snapshot: Snapshot) -> Scene:
    """The scene as it will be drawn: its colours are "#rrggbb", and its text is typeset."""
    series = _series_numbers(scene, snapshot)
    entries = {name: key.marks[0] for key in scene.legend if is_part(key) for name in key.marks}
    marks = {}
    for name, mark in scene.marks.items():
        choices = [style.mark(layer_of(name)), style.mark(entries.get(name, name))]
        if name in series:
            choices.insert(0, figure.plot(RUNS).mark(mark.colour))
        if any(choice.hidden for choice in choices):
            continue
        if figure.greyscale and name in series:
            mark = _told_apart(mark, series[name])
        elif figure.greyscale and series and isinstance(mark, Curve):
            mark = replace(mark, colour=_GUIDE_GREY)  # so that it cannot pass for a series
        marks[name] = _restyled(mark, choices, figure.greyscale)
    return replace(
        scene,
        x=replace(scene.x, label=axis_label(style.x, scene.x)),
        y=replace(scene.y, label=axis_label(style.y, scene.y)),
        marks=marks,
        legend=[_relabelled(key, style) for key in scene.legend if _is_listed(key, style, marks)],
        remark=printable(scene.remark),
    )


def run_key(snapshot: Snapshot, scenes: list[Scene]) -> Scene | None:
    """The key at the foot of the page, as a scene with a line for each run that `scenes` show."""
    roles = {mark.colour for scene in scenes for mark in scene.marks.values()}
    tracks = [track for track in snapshot.compared if track.colour in roles]
    if not tracks:
        return None
    nothing = snapshot.problem.data.y[:0]
    marks: dict[str, Mark] = {
        track.colour: Curve(
            nothing, nothing, track.colour, dash="solid" if track.is_current else "dotted"
        )
        for track in tracks
    }
    titles = {track.colour: track.label for track in tracks}
    keys = [Key((role,), title) for role, title in titles.items()]
    return Scene(Axis("", 0, 1), Axis("", 0, 1), marks, titles, keys)


def is_part(key: Key) -> bool:
    """Whether a legend entry stands for part of a layer, as a group's does."""
    return bool(key.marks) and key.marks[0] != layer_of(key.marks[0])


def _series_numbers(scene: Scene, snapshot: Snapshot) -> dict[str, int]:
    """For each mark of a compared run or of a group, which of them it belongs to."""
    runs = [track.colour for track in snapshot.compared]
    groups: dict[str, int] = {}
    numbers = {}
    for name, mark in scene.marks.items():
        if mark.colour in runs:
            numbers[name] = runs.index(mark.colour)
        elif mark.colour.startswith("group"):
            numbers[name] = groups.setdefault(name.partition("/")[2], len(groups))
    return numbers


def _told_apart(mark: Mark, series: int) -> Mark:
    grey = _GREYS[series // len(_DASHES) % len(_GREYS)]
    if isinstance(mark, Curve):
        round_number = series // (len(_GREYS) * len(_DASHES))
        width = mark.width / (1 + round_number)
        return replace(mark, colour=grey, dash=_DASHES[series % len(_DASHES)], width=width)
    if isinstance(mark, Points):
        hollow = mark.hollow or series % 2 == 1
        return replace(mark, colour=grey, symbol=_SYMBOLS[series % len(_SYMBOLS)], hollow=hollow)
    return replace(mark, colour=grey)


def _restyled(mark: Mark, choices: list[MarkStyle], greyscale: bool) -> Mark:
    for choice in choices:
        if choice.colour and mark.colour != BACKING:
            mark = replace(mark, colour=choice.colour)
        if choice.dash and isinstance(mark, Curve):
            mark = replace(mark, dash=choice.dash)
    if isinstance(mark, Labels):
        mark = replace(mark, labels=[one._replace(text=printable(one.text)) for one in mark.labels])
    return replace(mark, colour=paint(mark.colour, greyscale))


def _label(typed: str | None, automatic: str) -> str:
    return printable(automatic) if typed is None else typeset(typed)


def _is_listed(key: Key, style: PlotStyle, shown: dict[str, Mark]) -> bool:
    if not key.marks:
        return True
    return any(name in shown for name in key.marks) and style.mark(key.marks[0]).label != ""


def _relabelled(key: Key, style: PlotStyle) -> Key:
    """A typed label replaces only the name, so that the numbers after it follow the data."""
    typed = style.mark(key.marks[0]).label if key.marks else None
    detail = printable(key.detail) if style.equations else ""
    return key._replace(text=_label(typed, key.text), detail=detail)
