"""The model panel: y and the terms, with the rest of what is fitted folded away."""

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtWidgets import QWidget

from core.i18n import tr
from gui.fields import FieldForm
from gui.panels.model_options import model_fields
from gui.panels.terms import TermList
from gui.state.workspace import Workspace
from gui.widgets import FoldButton, Scroller, column, row

_TALLEST = 0.46  # of the window; beyond that it scrolls, and the table keeps its room


class ModelPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.terms = TermList(workspace)
        self.options = FieldForm(workspace, model_fields(workspace))
        self._body = Scroller(self.terms, self.options)
        self.fold = FoldButton(
            tr("More options"), self.options, tr("Degree, weights, loss, penalty and validation.")
        )
        self.fold.setObjectName("more_options_button")
        self.fold.toggled.connect(self.options.set_open)
        self._head = row(None, self.fold)
        self._head.setContentsMargins(5, 0, 3, 0)
        self.setLayout(column(self._head, self._body, margin=3, spacing=0))
        self.setFocusProxy(self.terms)
        self._body.page.installEventFilter(self)

    def set_heading(self, heading: QWidget) -> None:
        self._head.insertWidget(0, heading)

    def sizeHint(self) -> QSize:
        wanted = self._head.sizeHint().height() + self._body.page.sizeHint().height() + 10
        return QSize(0, min(wanted, round(_TALLEST * self.window().height())))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # A line has come or gone.
            self.updateGeometry()
        return False
