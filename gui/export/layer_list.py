"""The layers and lines of the selected plot: a tick to show each, and a button for its look."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QMenu, QSizePolicy, QToolButton, QWidget

from core import formatting
from core.export.parts import Part
from core.export.styling import RUNS
from core.i18n import tr
from core.plots.scene import DASHES, Dash
from gui.export.draft import Draft
from gui.widgets import column, describe, literal, row, silenced, tip

_SAMPLE = QSize(32, 14)


def _colours() -> dict[str, str]:
    """Okabe and Ito's, which stay apart for colour-blind readers."""
    return {
        "#000000": tr("Black"),
        "#888888": tr("Grey"),
        "#0072b2": tr("Blue"),
        "#d55e00": tr("Red"),
        "#009e73": tr("Green"),
        "#e69f00": tr("Orange"),
        "#cc79a7": tr("Pink"),
    }


def _dashes() -> dict[Dash, str]:
    return {
        "solid": tr("Solid"),
        "dashed": tr("Dashed"),
        "dotted": tr("Dotted"),
        "dash-dot": tr("Dash and dot"),
        "long": tr("Long dashes"),
    }


def _sample(colour: str, dash: Dash | None) -> QIcon:
    """On white, as the figure is, whatever the theme."""
    pixmap = QPixmap(_SAMPLE * 2)
    pixmap.fill(Qt.GlobalColor.white)
    with QPainter(pixmap) as painter:
        if dash is None:
            painter.fillRect(pixmap.rect().adjusted(22, 4, -22, -4), QColor(colour))
        else:
            pen = QPen(QColor(colour), 4, c=Qt.PenCapStyle.FlatCap)
            if DASHES[dash]:
                pen.setDashPattern(list(DASHES[dash]))
            painter.setPen(pen)
            painter.drawLine(0, _SAMPLE.height(), pixmap.width(), _SAMPLE.height())
    return QIcon(pixmap)


class LayerRow(QWidget):
    def __init__(self, draft: Draft, kind: str, part: Part) -> None:
        super().__init__()
        self._draft, self._kind, self._part = draft, kind, part
        self._change = partial(draft.change_mark, kind, part.name)
        self.tick = QCheckBox()
        self.tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.tick.toggled.connect(lambda is_on: self._change(hidden=not is_on))
        self.look = QToolButton()
        self.look.setIconSize(_SAMPLE)
        describe(self.look, tr("Colour and dash"))
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self.fill_menu)
        self.look.setMenu(self.menu)
        self.look.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setLayout(row(self.tick, self.look))

    def show_part(self, part: Part) -> None:
        self._part = part
        self.tick.setText(literal(formatting.shortened(part.title, 24)))
        self.tick.setToolTip(tip(part.title))
        with silenced(self.tick):
            self.tick.setChecked(not self._draft.figure.plot(self._kind).mark(part.name).hidden)
        self.look.setIcon(_sample(part.colour, part.dash))

    def fill_menu(self) -> None:
        menu, part = self.menu, self._part
        menu.clear()
        for colour, name in _colours().items():
            menu.addAction(_sample(colour, None), name, partial(self._change, colour=colour))
        menu.addAction(tr("Another colour…"), self._ask_colour)
        if part.dash:
            menu.addSeparator()
            for dash, name in _dashes().items():
                menu.addAction(_sample(part.colour, dash), name, partial(self._change, dash=dash))
        menu.addSeparator()
        automatic = partial(self._change, colour=None, dash=None, label=None)
        menu.addAction(tr("Automatic"), automatic)

    def _ask_colour(self) -> None:
        colour = QColorDialog.getColor(QColor(self._part.colour), self)
        if colour.isValid():
            self._change(colour=colour.name())


class LayerList(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.rows: dict[tuple[str, str], LayerRow] = {}
        self._column = column(spacing=0)
        self.setLayout(self._column)
        draft.shown.connect(self._show)

    def _show(self) -> None:
        plot, page = self._draft.plot, self._draft.page
        if plot is None or page is None:
            return
        parts = {(plot.style.kind, part.name): part for part in plot.parts}
        parts |= {(RUNS, part.name): part for part in page.runs}
        if list(parts) != list(self.rows):
            for old in self.rows.values():
                old.hide()
                old.deleteLater()
            self.rows = {key: LayerRow(self._draft, key[0], part) for key, part in parts.items()}
            for new in self.rows.values():
                self._column.addWidget(new)
        for key, part in parts.items():
            self.rows[key].show_part(part)
