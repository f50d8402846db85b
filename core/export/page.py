"""A page of plots as it will be drawn. Places are in pixels from the bottom left corner."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from core.export.lettering import Lettering, plain
from core.export.parts import Part
from core.plots.axis import Tick
from core.plots.scene import Box, Labels, Mark, Scene
from core.project.figures import PlotStyle

SMALL = 0.88  # the size of ticks, legends and the labels of points, in text sizes
LINE = 1.35  # from one line of text to the next, in text sizes

Side = Literal["left", "center", "right"]


class Caption(NamedTuple):
    """One line of text."""

    text: str
    x: float  # where its `side` is, along its baseline
    y: float
    lettering: Lettering
    side: Side = "left"
    is_upright: bool = False  # read from the bottom up


class Sample(NamedTuple):
    """What stands before a legend entry."""

    marks: list[Mark]
    box: Box


class Spot(NamedTuple):
    """A text that the editor can change."""

    kind: str  # of its plot; empty for the figure's title
    role: Literal["title", "x", "y", "key"]
    box: Box
    automatic: str = ""
    name: str = ""  # of a key's mark


@dataclass(frozen=True)
class PlacedPlot:
    style: PlotStyle
    scene: Scene  # styled
    cell: Box  # its share of the page
    area: Box  # inside its axes
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    parts: list[Part]
    has_legend: bool  # before styling
    has_equations: bool


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    lettering: Lettering
    greyscale: bool
    plots: list[PlacedPlot] = field(default_factory=list)
    runs: list[Part] = field(default_factory=list)
    backings: list[Box] = field(default_factory=list)  # behind a legend that lies over marks
    samples: list[Sample] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)

    def texts(self) -> list[str]:
        texts = [plain(caption.text) for caption in self.captions]
        for plot in self.plots:
            texts += [plot.scene.remark, *(label for _, label in plot.x_ticks + plot.y_ticks)]
            for mark in plot.scene.marks.values():
                if isinstance(mark, Labels):
                    texts += [label.text for label in mark.labels]
        return texts
