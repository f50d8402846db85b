"""The options in the plots' title rows."""

from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from core import formatting
from core.i18n import tr
from core.plots.surface_scene import surface_pair
from core.results.equation import term_names
from gui.state.workspace import Workspace
from gui.widgets import describe, literal


class DisplayToggle(QToolButton):
    """Switches some of the `Display` fields on and off together."""

    def __init__(
        self,
        workspace: Workspace,
        fields: tuple[str, ...],
        name: str,
        teaching: str,
        *,
        needs_curve: bool = False,
    ) -> None:
        super().__init__()
        self._workspace, self._fields, self._needs_curve = workspace, fields, needs_curve
        self.setText(name)
        self.setCheckable(True)
        self.setObjectName(f"{fields[0]}_toggle")
        describe(self, name, teaching)
        self.clicked.connect(self._switch)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _switch(self) -> None:
        self._workspace.set_display(**dict.fromkeys(self._fields, self.isChecked()))

    def _refresh(self) -> None:
        problem = self._workspace.analysis.problem
        self.setChecked(any(getattr(self._workspace.display, field) for field in self._fields))
        self.setEnabled(problem is not None and (problem.basis.is_curve or not self._needs_curve))


class HandToggle(QToolButton):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setText(tr("By hand"))
        self.setCheckable(True)
        self.setObjectName("hand_toggle")
        describe(
            self,
            self.text(),
            tr("Drag the line to make the squares as small as you can, then train from there."),
        )
        self.clicked.connect(workspace.start.set_by_hand)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        problem = self._workspace.analysis.problem
        self.setEnabled(problem is not None and problem.basis.is_line)
        self.setChecked(self._workspace.start.by_hand)


class PairChooser(QToolButton):
    """With more than two coefficients, which two the surface shows."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setText(tr("Axes"))
        describe(
            self,
            self.text(),
            tr("The two coefficients to show. The others stay at their best values."),
        )
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self._menus = [self.menu().addMenu(title) for title in (tr("Across"), tr("Up"))]
        self.menu().aboutToShow.connect(self._fill)
        workspace.redraw.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        problem = self._workspace.analysis.problem
        self.setVisible(problem is not None and problem.basis.size > 2)

    def _fill(self) -> None:
        snapshot = self._workspace.snapshot()
        assert snapshot is not None
        pair = surface_pair(snapshot)
        for axis, menu in enumerate(self._menus):
            menu.clear()
            for at, name in enumerate(term_names(snapshot.problem.basis)):
                other = pair[axis] if at == pair[1 - axis] else pair[1 - axis]
                chosen = (other, at) if axis else (at, other)
                action = menu.addAction(
                    literal(formatting.shortened(name)),
                    partial(self._workspace.set_display, surface_pair=chosen),
                )
                action.setCheckable(True)
                action.setChecked(at == pair[axis])


def options_for(kind: str, workspace: Workspace) -> list[QWidget]:
    def toggle(
        field: str, name: str, teaching: str, *more: str, needs_curve: bool = False
    ) -> QWidget:
        return DisplayToggle(workspace, (field, *more), name, teaching, needs_curve=needs_curve)

    if kind == "fit":
        return [
            toggle(
                "from_zero",
                tr("From 0"),
                tr("Extend the y axis to 0, where the line starts."),
                needs_curve=True,
            ),
            toggle(
                "residuals",
                tr("Residuals"),
                tr("Show each row's error: its vertical distance from the line."),
            ),
            toggle(
                "trail", tr("Trail"), tr("Leave faint lines at earlier epochs."), needs_curve=True
            ),
            toggle(
                "confidence_band",
                tr("Bands"),
                tr(
                    "Show where the true line (dark) and a new row (light) are likely to be. "
                    "The level is under Statistics."
                ),
                "prediction_band",
                needs_curve=True,
            ),
            HandToggle(workspace),
        ]
    if kind == "cost":
        return [
            toggle(
                "log_cost", tr("Log J"), tr("On a log axis, steady progress is a straight line.")
            ),
            toggle("log_epochs", tr("Log epoch"), tr("Spread out the early epochs.")),
        ]
    return [PairChooser(workspace)] if kind == "surface" else []
