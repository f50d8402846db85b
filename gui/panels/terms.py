"""y and the list of x's, each on a line of its own."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from core import formatting
from core.i18n import tr
from gui.panels.fields import ChoiceBox
from gui.state.workspace import Workspace
from gui.widgets import buddy, column, describe, literal, row, tool_button


class _ColumnLine(QWidget):
    """A letter, a box of the table's columns, and what follows it."""

    def __init__(self, workspace: Workspace, letter: str, *after: QWidget) -> None:
        super().__init__()
        self.box = ChoiceBox(
            lambda: {name: name for name in workspace.document.table.names}, can_shrink=True
        )
        name = buddy(letter, self.box)
        name.setFixedWidth(self.fontMetrics().horizontalAdvance("x") + 6)
        self.setLayout(layout := row(name, self.box, *after))
        layout.setStretch(1, 1)


class TermList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._analysis = workspace, workspace.analysis
        self.add_button = tool_button(tr("Use several x columns"), None, "add")
        self.add_button.setObjectName("add_x_button")
        self.add_button.setMenu(QMenu(self.add_button))
        self.add_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.add_button.menu().aboutToShow.connect(self._list_columns)
        self._y = _ColumnLine(workspace, "y")
        self._y.box.setObjectName("y_box")
        describe(self._y.box, "y", tr("The column to predict."))
        self._y.box.chosen.connect(self._choose_y)
        self._xs: list[_ColumnLine] = []
        self._lines = column(self._y, spacing=5)
        self.setLayout(self._lines)
        workspace.changed.connect(self._refresh)
        self._refresh()
        self.setFocusProxy(self._xs[0].box)

    def _add_line(self) -> None:
        at = len(self._xs)
        if at == 0:
            line = _ColumnLine(self._workspace, "x", self.add_button)
        else:
            remove = tool_button(tr("Remove this x"), partial(self._remove_x, at), "close")
            line = _ColumnLine(self._workspace, "", remove)
        line.box.setObjectName(f"x{at + 1}_box" if at else "x_box")
        describe(line.box, "x", tr("The column to predict from."))
        line.box.chosen.connect(partial(self._choose_x, at))
        self._xs.append(line)
        self._lines.addWidget(line)

    def _choose_x(self, at: int, name: str) -> None:
        spec = self._analysis.spec
        x = (*spec.x[:at], name, *spec.x[at + 1 :])
        replaced = spec.x[at] if spec.x else None
        y = replaced if name == spec.y else spec.y  # Picking y's column swaps them.
        self._analysis.set_spec(x=tuple(dict.fromkeys(x)), y=y)

    def _choose_y(self, name: str) -> None:
        spec = self._analysis.spec
        x = tuple(other for other in spec.x if other != name)
        if spec.x == (name,) and spec.y:  # Picking the only x's column swaps them.
            x = (spec.y,)
        self._analysis.set_spec(x=x, y=name)

    def _remove_x(self, at: int) -> None:
        x = self._analysis.spec.x
        self._analysis.set_spec(x=(*x[:at], *x[at + 1 :]))

    def _list_columns(self) -> None:
        menu, spec = self.add_button.menu(), self._analysis.spec
        menu.clear()
        for name in self._workspace.document.table.names:
            others = tuple(other for other in spec.x if other != name)
            x = others if name in spec.x else (*spec.x, name)
            choose = partial(self._analysis.set_spec, x=x)
            action = menu.addAction(literal(formatting.shortened(name)), choose)
            action.setCheckable(True)
            action.setChecked(name in spec.x)
            action.setEnabled(name != spec.y and bool(x))

    def _refresh(self) -> None:
        spec = self._analysis.spec
        names = spec.x or (None,)
        while len(self._xs) < len(names):
            self._add_line()
        self._y.box.show_value(spec.y)
        for at, line in enumerate(self._xs):
            line.setVisible(at < len(names))
            if at < len(names):
                line.box.show_value(names[at])
