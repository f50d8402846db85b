"""A figure's settings. They hold no data, so a figure follows the table and the runs."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from core.project.display import Display

LegendPlace = Literal[
    "above", "below", "top left", "top right", "bottom left", "bottom right", "none"
]
LineDash = Literal["solid", "dashed", "dotted", "dash-dot", "long"]
Range = tuple[float | None, float | None]  # in the table's units; None is automatic


@dataclass(frozen=True)
class MarkStyle:
    """What the user changed about one layer or one legend entry. None leaves a thing as it is."""

    name: str  # of the layer, or of the mark that the entry stands for
    hidden: bool = False
    colour: str | None = None  # "#rrggbb"
    dash: LineDash | None = None
    label: str | None = None


@dataclass(frozen=True)
class PlotStyle:
    kind: str
    title: str = ""
    x_label: str | None = None
    y_label: str | None = None
    x_range: Range = (None, None)
    y_range: Range = (None, None)
    grid: bool = True
    legend: LegendPlace = "above"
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

    @property
    def is_animation(self) -> bool:
        return self.seconds is not None

    def plot(self, kind: str) -> PlotStyle:
        return next((plot for plot in self.plots if plot.kind == kind), PlotStyle(kind))

    def with_plot(self, style: PlotStyle) -> Self:
        others = (plot for plot in self.plots if plot.kind != style.kind)
        return replace(self, plots=(*others, style))
