"""The line under the fit plot: the model on show, with its cost and R² in few digits."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.formatting import number
from core.i18n import tr
from core.results import equation
from core.snapshot import Snapshot
from gui import theme
from gui.state.workspace import Workspace
from gui.widgets import fitted, tip

_MOST_TERMS = 6
_MARGIN = 14
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Headline(QWidget):
    """It paints its own text: labels would have the window laid out again at every frame."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.equation = self.figures = ""
        self._ink = "ink"
        self._large = QFont(self.font())
        self._large.setPointSizeF(self._large.pointSizeF() * 1.3)
        self._large.setWeight(QFont.Weight.DemiBold)
        self.setObjectName("headline")
        self.setToolTip(tip(tr("The model on show, in the table's units.")))
        workspace.redraw.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        second_line = 0 if self._is_one_line else self.fontMetrics().height()
        self.setFixedHeight(QFontMetrics(self._large).height() + second_line + 12)
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.rect().adjusted(_MARGIN, 2, -_MARGIN, -10)
        top = QRect(area.left(), area.top(), area.width(), QFontMetrics(self._large).height())
        with QPainter(self) as painter:
            painter.setPen(theme.colour("muted"))
            if self._is_one_line:
                painter.drawText(top, _RIGHT, self.figures)
            else:
                painter.drawText(area.adjusted(0, top.height(), 0, 0), _LEFT, self.figures)
            painter.setFont(self._large)
            painter.setPen(theme.colour(self._ink))
            painter.drawText(top, _LEFT, self.equation)

    @property
    def _is_one_line(self) -> bool:
        return self.width() > 84 * self.fontMetrics().averageCharWidth()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        snapshot = self._workspace.snapshot()
        self.equation = self.figures = ""
        if snapshot:
            self._describe(snapshot)
        self.setAccessibleName(f"{self.equation}  {self.figures}")
        self.update()

    def _describe(self, snapshot: Snapshot) -> None:
        exact, display = snapshot.problem.exact, snapshot.display
        r_squared = equation.r_squared_name(exact.basis)
        if display.layout == "analyse":
            if display.hide_answers:
                return
            coefficients, self._ink = exact.coefficients, "ink"
            figures = f"{r_squared} = {number(exact.r_squared)}     n = {exact.row_count:,}"
        else:
            measures = snapshot.measures
            if snapshot.shown:
                exact = snapshot.shown.run.objective.exact
            is_out_of_date = snapshot.shown and not snapshot.shown.is_current
            coefficients, self._ink = measures.coefficients, "muted" if is_out_of_date else "ink"
            cost = number(measures.cost, 3)
            figures = f"J = {cost}     {r_squared} = {number(measures.r_squared)}"
        room = self.width() - 2 * _MARGIN
        self.figures = fitted(figures, self.fontMetrics(), room)
        if self._is_one_line:
            room -= self.fontMetrics().horizontalAdvance(self.figures) + _MARGIN
        metrics = QFontMetrics(self._large)
        for most_terms in range(_MOST_TERMS, 0, -1):
            text = equation.brief(exact, coefficients, most_terms)
            if metrics.horizontalAdvance(text) <= room:
                break
        self.equation = fitted(text, metrics, room)
