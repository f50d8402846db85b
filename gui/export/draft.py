"""The figure being edited. The editor's parts read it, and ask it for changes."""

from dataclasses import replace
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from core.export.figure import display_for
from core.export.page import Page, PlacedPlot
from core.project.display import Display
from core.project.figures import Figure, PlotStyle
from core.table.table import unique_names


class Draft(QObject):
    changed = Signal()  # the figure, so the preview must be drawn again
    shown = Signal()  # the page, or which of its plots is selected
    refused = Signal(str)

    def __init__(
        self, in_hand: Figure, named: list[Figure], display: Display, taken: list[str]
    ) -> None:
        """`taken` are the names of the project's figures that are not edited here."""
        super().__init__()
        self.figures = {figure.name: figure for figure in (in_hand, *named)}
        self.name = ""
        self.page: Page | None = None  # as last previewed
        self.typefaces = [in_hand.typeface]
        self._selected = ""
        self._display, self._taken = display, taken

    @property
    def figure(self) -> Figure:
        return self.figures[self.name]

    @property
    def plot(self) -> PlacedPlot | None:
        """The selected plot, as last previewed."""
        plots = self.page.plots if self.page else []
        chosen = [plot for plot in plots if plot.style.kind == self._selected]
        return next(iter(chosen or plots), None)

    @property
    def has_own_view(self) -> bool:
        return display_for(self.figure, self._display) != self._display

    def replace_figure(self, figure: Figure) -> None:
        if figure != self.figure:
            self.figures[self.name] = figure
            self.changed.emit()

    def change(self, **changes: Any) -> None:
        self.replace_figure(replace(self.figure, **changes))

    def change_plot(self, kind: str, **changes: Any) -> None:
        self._replace_plot(replace(self.figure.plot(kind), **changes))

    def change_axis(self, kind: str, which: Literal["x", "y"], **changes: Any) -> None:
        assert self.page is not None
        placed = next(plot.style for plot in self.page.plots if plot.style.kind == kind)
        style, in_force = getattr(self.figure.plot(kind), which), getattr(placed, which)
        if style.column != in_force.column:
            style = in_force
        self.change_plot(kind, **{which: replace(style, **changes)})

    def change_mark(self, kind: str, name: str, **changes: Any) -> None:
        self._replace_plot(self.figure.plot(kind).with_mark(name, **changes))

    def reset_plot(self, kind: str) -> None:
        self._replace_plot(PlotStyle(kind))

    def take_the_windows_view(self) -> None:
        self.change(display=self._display)

    def select(self, kind: str) -> None:
        self._selected = kind
        self.shown.emit()

    def show(self, page: Page, typefaces: list[str]) -> None:
        self.page, self.typefaces = page, typefaces
        self.shown.emit()

    def open(self, name: str) -> None:
        self.name = name
        self.changed.emit()

    def keep_as(self, name: str) -> None:
        """The figure in hand is copied under the name, and a named one is renamed."""
        figure = self.figures.pop(self.name) if self.name else self.figure
        name = unique_names([name], [*self.figures, *self._taken])[0]
        self.figures[name] = replace(figure, name=name, display=figure.display or self._display)
        self.open(name)

    def delete(self) -> None:
        """It becomes the figure in hand, so naming it again brings it back."""
        self.figures[""] = replace(self.figures.pop(self.name), name="", display=None)
        self.open("")

    def _replace_plot(self, style: PlotStyle) -> None:
        if style != self.figure.plot(style.kind):
            self.replace_figure(self.figure.with_plot(style))
