"""The line under the fit plot: the model on show, with its cost and R² in few digits."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.arrays import Floats
from core.formatting import number
from core.i18n import tr
from core.least_squares.exact import ExactFit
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
        self._ink, self._is_one_line = "ink", True
        self._type = self._small = QFont(self.font())
        self._small.setWeight(QFont.Weight.DemiBold)
        self._large = QFont(self._small)
        self._large.setPointSizeF(self._large.pointSizeF() * 1.3)
        self.setObjectName("headline")
        self.setToolTip(tip(tr("The model on show, in the table's units.")))
        workspace.redraw.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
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
            painter.setFont(self._type)
            painter.setPen(theme.colour(self._ink))
            painter.drawText(top, _LEFT, self.equation)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        snapshot = self._workspace.snapshot()
        self.equation = self.figures = ""
        if snapshot:
            wanted = 27 if snapshot.problem.basis.is_line else 36
            self._is_one_line = self.width() > wanted * theme.line_height()
            self._describe(snapshot)
        second_line = 0 if self._is_one_line else self.fontMetrics().height()
        self.setFixedHeight(QFontMetrics(self._large).height() + second_line + 12)
        self.setAccessibleName(f"{self.equation}  {self.figures}")
        self.update()

    def _describe(self, snapshot: Snapshot) -> None:
        exact, shown = snapshot.problem.exact, snapshot.shown
        self._ink = "ink"
        if snapshot.display.layout == "train":
            if not (shown or snapshot.by_hand or snapshot.settings.start):
                return  # A line of zeros is nobody's fit.
            measures = snapshot.measures
            if shown and not shown.is_current:
                exact, self._ink = shown.run.objective.exact, "muted"
            coefficients, r_squared = measures.coefficients, measures.r_squared
            first = f"J = {number(measures.cost, 3)}"
        elif snapshot.display.hide_answers:
            return
        else:
            coefficients, r_squared = exact.coefficients, exact.r_squared
            first = f"n = {exact.row_count:,}"
        figures = first
        if r_squared is None or r_squared >= 0:  # Below that, the line is worse than the mean of y.
            figures += f"     {equation.r_squared_name(exact.basis)} = {number(r_squared)}"
        if snapshot.display.layout == "analyse" and (validation := snapshot.problem.validation):
            errors = {"RMSE": exact.rmse, tr("Held-out RMSE"): validation.rmse(exact.coordinates)}
            figures = "     ".join(f"{name} = {number(float(e), 3)}" for name, e in errors.items())
        self.figures = fitted(figures, self.fontMetrics(), self.width() - 2 * _MARGIN)
        self._fit_in(exact, coefficients)

    def _fit_in(self, exact: ExactFit, coefficients: Floats) -> None:
        """A line gets large type. Anything longer gets small type, and as many terms as fit."""
        room = self.width() - 2 * _MARGIN
        if self._is_one_line:
            room -= self.fontMetrics().horizontalAdvance(self.figures) + _MARGIN
        self._type = self._large if exact.basis.is_line else self._small
        if QFontMetrics(self._type).horizontalAdvance(equation.brief(exact, coefficients)) > room:
            self._type = self._small
        metrics = QFontMetrics(self._type)
        for most_terms in range(_MOST_TERMS, 0, -1):
            text = equation.brief(exact, coefficients, most_terms)
            if metrics.horizontalAdvance(text) <= room:
                break
        self.equation = fitted(text, metrics, room)
