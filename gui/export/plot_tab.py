"""The settings of the selected plot."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from core import formatting
from core.i18n import tr
from core.plots.axis import Axis, undrawn
from core.plots.registry import PLOTS
from core.project.figures import AxisStyle, LegendPlace
from core.typed_number import read_number
from gui.export.draft import Draft
from gui.export.layer_list import LayerList
from gui.widgets import column, describe, label, row, silenced, tool_button

Which = Literal["x", "y"]


def _legend_places() -> dict[LegendPlace, str]:
    return {
        "above": tr("Above"),
        "below": tr("Below"),
        "top left": tr("Top left"),
        "top right": tr("Top right"),
        "bottom left": tr("Bottom left"),
        "bottom right": tr("Bottom right"),
        "none": tr("No legend"),
    }


def _spelled(value: float, axis: Axis, digits: int) -> str:
    if axis.scale == "date":
        return formatting.date(value if digits > 4 else round(value))
    return formatting.number(value, digits).replace(",", "")


def _read(text: str, axis: Axis) -> float | None:
    if axis.scale != "date":
        return read_number(text)
    try:
        return (datetime.fromisoformat(text) - datetime(1970, 1, 1)) / timedelta(days=1)
    except (ValueError, TypeError):
        return None


class PlotTab(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.plot = QComboBox()
        self.plot.activated.connect(lambda: draft.select(self.plot.currentData()))
        self.title = QLineEdit()
        self.title.textEdited.connect(lambda text: self._change(title=text))
        self.ends: dict[tuple[Which, str], QLineEdit] = {}
        self.legend = QComboBox()
        for place, name in _legend_places().items():
            self.legend.addItem(name, place)
        self.legend.activated.connect(lambda: self._change(legend=self.legend.currentData()))
        self.grid, self.equations = QCheckBox(tr("Grid")), QCheckBox(tr("Equations"))
        self.grid.clicked.connect(lambda is_on: self._change(grid=is_on))
        self.equations.clicked.connect(lambda is_on: self._change(equations=is_on))
        self.layers = LayerList(draft)
        self.reset = tool_button(tr("Reset this plot"), self._reset, "reset")

        self._form = form = QFormLayout()
        form.setVerticalSpacing(4)
        describe(self.plot, tr("Plot"))
        form.addRow(row(self.plot, self.reset))
        form.addRow(tr("Title"), self.title)
        self._ranges = [self._add_range("x", tr("x range")), self._add_range("y", tr("y range"))]
        form.addRow(tr("Legend"), self.legend)
        form.addRow(row(self.grid, self.equations))
        self.setLayout(column(form, label(tr("Layers"), "heading"), self.layers))
        draft.shown.connect(self._show)
        draft.changed.connect(self._show_choices)

    def _add_range(self, which: Which, name: str) -> Any:
        for end, word in (("low", tr("From")), ("high", tr("To"))):
            self.ends[which, end] = entry = QLineEdit()
            entry.setMinimumWidth(40)
            describe(entry, f"{name}: {word}", tr("Leave it empty for the automatic value."))
            entry.editingFinished.connect(partial(self._take_end, which, end))
        both = row(self.ends[which, "low"], self.ends[which, "high"])
        self._form.addRow(name, both)
        return both

    def finish_typing(self) -> None:
        for which, end in self.ends:
            self._take_end(which, end)

    def _change(self, **changes: Any) -> None:
        if plot := self._draft.plot:
            self._draft.change_plot(plot.style.kind, **changes)

    def _reset(self) -> None:
        if plot := self._draft.plot:
            self._draft.reset_plot(plot.style.kind)

    def _take_end(self, which: Which, end: str) -> None:
        entry, plot = self.ends[which, end], self._draft.plot
        if plot is None or not entry.isModified():
            return
        entry.setModified(False)
        text, axis = entry.text().strip(), getattr(plot.scene, which)
        value = _read(text, axis)
        if text and value is None:
            self._show_choices()
            cell = formatting.quoted(text)
            is_date = axis.scale == "date"
            self._draft.refused.emit(
                tr("{cell} is not a date such as 2024-03-01.", cell=cell)
                if is_date
                else tr("{cell} is not a number.", cell=cell)
            )
        else:
            self._draft.change_axis(plot.style.kind, which, **{end: value})

    def _show(self) -> None:
        plot, page = self._draft.plot, self._draft.page
        if plot is None or page is None:
            return
        with silenced(self.plot):
            self.plot.clear()
            for kind in (one.style.kind for one in page.plots):
                self.plot.addItem(PLOTS[kind].title(), kind)
            self.plot.setCurrentIndex(self.plot.findData(plot.style.kind))
        for both in self._ranges:
            self._form.setRowVisible(both, plot.scene.has_axes)
        self._form.setRowVisible(self.legend, plot.has_legend)
        self.grid.setVisible(plot.scene.has_axes)
        self.equations.setVisible(plot.has_equations)
        self._show_choices()

    def _show_choices(self) -> None:
        if (plot := self._draft.plot) is None:
            return
        style = self._draft.figure.plot(plot.style.kind)
        if self.title.text() != style.title:
            self.title.setText(style.title)
        self.legend.setCurrentIndex(self.legend.findData(style.legend))
        self.grid.setChecked(style.grid)
        self.equations.setChecked(style.equations)
        for (which, end), entry in self.ends.items():
            axis, chosen = getattr(plot.scene, which), getattr(style, which)
            if chosen.column != getattr(plot.style, which).column:
                chosen = AxisStyle()
            entry.setPlaceholderText(_spelled(undrawn(axis.scale, getattr(axis, end)), axis, 4))
            if not entry.isModified():
                value = getattr(chosen, end)
                entry.setText("" if value is None else _spelled(value, axis, 7))
