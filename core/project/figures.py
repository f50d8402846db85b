"""A figure's settings. They hold no data, so a figure follows the table and the runs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from core.project.display import Display
from core.project.from_json import require

LegendPlace = Literal[
    "above", "below", "top left", "top right", "bottom left", "bottom right", "none"
]
LineDash = Literal["solid", "dashed", "dotted", "dash-dot", "long"]


@dataclass(frozen=True)
class MarkStyle:
    """What the user changed about one layer or one legend entry. None leaves a thing as it is."""

    name: str  # of the layer, or of the mark that the entry stands for
    hidden: bool = False
    colour: str | None = None  # "#rrggbb"
    dash: LineDash | None = None
    label: str | None = None

    def __post_init__(self) -> None:
        require(self.colour is None or re.fullmatch("#[0-9a-f]{6}", self.colour))


@dataclass(frozen=True)
class AxisStyle:
    """None leaves a thing automatic."""

    label: str | None = None
    low: float | None = None  # in the table's units
    high: float | None = None
    column: str = ""  # the one that the axis showed, if any: the rest would be wrong for another


@dataclass(frozen=True)
class PlotStyle:
    kind: str
    title: str = ""
    x: AxisStyle = AxisStyle()
    y: AxisStyle = AxisStyle()
    grid: bool = True
    legend: LegendPlace = "above"
    equations: bool = True  # in the legend
    marks: tuple[MarkStyle, ...] = ()

    def mark(self, name: str) -> MarkStyle:
        return next((mark for mark in self.marks if mark.name == name), MarkStyle(name))

    def with_mark(self, name: str, **changes: Any) -> Self:
        others = (mark for mark in self.marks if mark.name != name)
        return replace(self, marks=(*others, replace(self.mark(name), **changes)))


@dataclass(frozen=True)
class Figure:
    name: str = ""  # The figure in hand has none.
    kinds: tuple[str, ...] = ("fit",)
    width: float = 6.3  # inches
    height: float | None = None  # None follows the number of plots.
    dpi: int = 300
    text_points: float = 9.0
    typeface: str = "DejaVu Sans"
    greyscale: bool = False
    letters: bool = False  # (a), (b), …
    title: str = ""
    plots: tuple[PlotStyle, ...] = ()  # also of those that are unticked for now
    display: Display | None = None  # A named figure keeps the switches that it was made with.
    seconds: float | None = None  # Only an animation has a length.

    def __post_init__(self) -> None:
        sizes = (self.width, self.height, self.dpi, self.text_points, self.seconds)
        require(all(size is None or 0 < size <= 10_000 for size in sizes))

    @property
    def is_animation(self) -> bool:
        return self.seconds is not None

    def plot(self, kind: str) -> PlotStyle:
        return next((plot for plot in self.plots if plot.kind == kind), PlotStyle(kind))

    def with_plot(self, style: PlotStyle) -> Self:
        others = (plot for plot in self.plots if plot.kind != style.kind)
        return replace(self, plots=(*others, style))

    def renamed(self, names: Mapping[str, str]) -> Self:
        """After columns are renamed."""

        def follow(axis: AxisStyle) -> AxisStyle:
            return replace(axis, column=names.get(axis.column, axis.column))

        plots = tuple(replace(plot, x=follow(plot.x), y=follow(plot.y)) for plot in self.plots)
        return replace(self, plots=plots, display=self.display and self.display.renamed(names))
