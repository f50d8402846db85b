"""y and the model's terms: each x with its degree or reference level, and the interactions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from core import formatting
from core.i18n import tr
from core.model.spec import MAX_DEGREE
from core.model.terms import Feature
from gui.fields import ChoiceBox
from gui.state.workspace import Workspace
from gui.widgets import (
    buddy,
    column,
    describe,
    label,
    literal,
    menu_button,
    row,
    tick_in,
    tool_button,
)


def _column_box(object_name: str, names: Callable[[], Iterable[str]], teaching: str) -> ChoiceBox:
    box = ChoiceBox(lambda: {name: name for name in names()}, can_shrink=True)
    box.setObjectName(object_name)
    describe(box, object_name[0], teaching)
    return box


class _Line(QWidget):
    """A letter, boxes that share the width, and a button."""

    def __init__(self, letter: str, boxes: dict[QWidget, int], button: QWidget) -> None:
        super().__init__()
        name = buddy(letter, next(iter(boxes)))
        name.setFixedWidth(self.fontMetrics().horizontalAdvance("x") + 4)
        self.setLayout(layout := row(name, *boxes, button))
        for box, share in boxes.items():
            layout.setStretchFactor(box, share)


class _XLine(_Line):
    """The x at one place in the list."""

    def __init__(self, workspace: Workspace, at: int, button: QWidget | None = None) -> None:
        self._analysis, self._at = workspace.analysis, at
        self._feature: Feature | None = None
        stem = f"x{at + 1}" if at else "x"
        self.box = _column_box(
            f"{stem}_box", lambda: workspace.document.table.names, tr("The column to predict from.")
        )
        self.form = ChoiceBox(self._forms, can_shrink=True)
        self.form.setObjectName(f"{stem}_form_box")
        button = button or tool_button(tr("Remove this x"), self._remove, "close")
        super().__init__("" if at else "x", {self.box: 3, self.form: 2}, button)
        self.box.chosen.connect(self._choose_column)
        self.form.chosen.connect(self._choose_form)

    @property
    def _name(self) -> str | None:
        return next(iter(self._analysis.spec.x[self._at :]), None)

    def refresh(self) -> None:
        spec, problem = self._analysis.spec, self._analysis.problem
        # While the model cannot be fitted, the line stays as it was, so that it can be mended.
        known = (*(problem.basis.features if problem else ()), self._feature)
        self._feature = feature = next((f for f in known if f and f.name == self._name), None)
        self.box.show_value(self._name)
        own = dict(spec.references).get(self._name or "") or dict(spec.degrees).get(
            self._name or ""
        )
        if feature and feature.levels:
            teaching = tr("The group that the others are compared with.")
            describe(self.form, tr("Reference level"), teaching)
            self.form.show_value(own or feature.levels[feature.reference])
            self.form.show()
            return
        describe(self.form, tr("Degree"), tr("1 fits a line, 2 a parabola, and so on."))
        self.form.show_value(own or (feature.degree if feature else spec.degree))
        self.form.setVisible(bool(own or (feature and len(spec.x) > 1)))

    def _forms(self) -> Mapping[Any, str]:
        """Its levels if it is a text, and else its degrees."""
        feature = self._feature
        reference = dict(self._analysis.spec.references).get(self._name or "")
        if feature and feature.levels:
            return {level: tr("vs {level}", level=level) for level in feature.levels}
        if reference and not feature:  # That level may be why there is no fit; offer a way back.
            return {None: tr("vs the first"), reference: tr("vs {level}", level=reference)}
        higher = range(2, MAX_DEGREE + 1)
        return {1: tr("linear")} | {power: tr("degree {power}", power=power) for power in higher}

    def _choose_form(self, form: str | int | None) -> None:
        spec, name = self._analysis.spec, self._name
        assert name is not None
        if isinstance(form, int):
            self._analysis.set_spec(degrees=spec.with_degree(name, form).degrees)
        elif form is None:
            others = tuple(pair for pair in spec.references if pair[0] != name)
            self._analysis.set_spec(references=others)
        else:
            self._analysis.set_spec(references=spec.with_reference(name, form).references)

    def _choose_column(self, name: str) -> None:
        spec = self._analysis.spec
        x = (*spec.x[: self._at], name, *spec.x[self._at + 1 :])
        y = self._name if name == spec.y else spec.y  # Picking y's column swaps them.
        self._analysis.set_spec(x=tuple(dict.fromkeys(x)), y=y)

    def _remove(self) -> None:
        self._analysis.use_as_x(self._name or "", False)


class _InteractionLine(_Line):
    def __init__(self, workspace: Workspace, at: int) -> None:
        self._analysis, self._at = workspace.analysis, at
        teaching = tr("An interaction lets the effect of one x depend on the other.")
        self.boxes = [
            _column_box(f"x_interaction{at + 1}{side}_box", lambda: self._analysis.spec.x, teaching)
            for side in "ab"
        ]
        first, second = self.boxes
        remove = tool_button(tr("Remove this interaction"), self._replace_with, "close")
        super().__init__("", {first: 1, label("×"): 0, second: 1}, remove)
        for side, box in enumerate(self.boxes):
            box.chosen.connect(partial(self._choose, side))

    def refresh(self) -> None:
        pair = self._analysis.spec.active_interactions[self._at]
        for box, name in zip(self.boxes, pair, strict=True):
            box.show_value(name)

    def _choose(self, side: int, name: str) -> None:
        pair = list(self._analysis.spec.active_interactions[self._at])
        if name in pair:
            pair.reverse()
        pair[side] = name
        self._replace_with((pair[0], pair[1]))

    def _replace_with(self, *pairs: tuple[str, str]) -> None:
        interactions = self._analysis.spec.active_interactions
        interactions[self._at : self._at + 1] = pairs
        self._analysis.set_spec(interactions=tuple(interactions))


class TermList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._analysis = workspace, workspace.analysis
        add = menu_button(tr("Add an x or an interaction"), self._list_columns, "add")
        add.setObjectName("add_x_button")
        self._y = _column_box(
            "y_box", lambda: workspace.document.table.names, tr("The column to predict.")
        )
        self._y.chosen.connect(self._choose_y)
        gap = QWidget()
        gap.setFixedWidth(add.sizeHint().width())
        self._xs = [_XLine(workspace, 0, add)]
        self._interactions: list[_InteractionLine] = []
        self._lines = column(_Line("y", {self._y: 1}, gap), *self._xs, spacing=5)
        self.setLayout(self._lines)
        self.setFocusProxy(self._xs[0].box)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _choose_y(self, name: str) -> None:
        spec = self._analysis.spec
        x = tuple(other for other in spec.x if other != name)
        if spec.x == (name,) and spec.y:  # Picking the only x's column swaps them.
            x = (spec.y,)
        self._analysis.set_spec(x=x, y=name)

    def _list_columns(self, menu: QMenu) -> None:
        spec, set_spec = self._analysis.spec, self._analysis.set_spec
        taken = spec.active_interactions
        pairs = combinations(spec.x, 2)
        if free := next((p for p in pairs if p not in taken and p[::-1] not in taken), None):
            menu.addAction(tr("Interaction"), partial(set_spec, interactions=(*taken, free)))
            menu.addSeparator()
        for name in self._workspace.document.table.names:
            title, is_used = literal(formatting.shortened(name)), name in spec.x
            action = tick_in(
                menu, title, is_used, partial(self._analysis.use_as_x, name, not is_used)
            )
            action.setEnabled(name != spec.y and spec.x != (name,))

    def _refresh(self) -> None:
        spec = self._analysis.spec
        x_count, interaction_count = max(len(spec.x), 1), len(spec.active_interactions)
        while len(self._xs) < x_count:
            self._xs.append(_XLine(self._workspace, len(self._xs)))
            self._lines.insertWidget(len(self._xs), self._xs[-1])
        while len(self._interactions) < interaction_count:
            self._interactions.append(_InteractionLine(self._workspace, len(self._interactions)))
            self._lines.addWidget(self._interactions[-1])
        self._y.show_value(spec.y)
        _show_first(x_count, self._xs)
        _show_first(interaction_count, self._interactions)


def _show_first(count: int, lines: Sequence[_XLine | _InteractionLine]) -> None:
    for at, line in enumerate(lines):
        line.setVisible(at < count)
        if at < count:
            line.refresh()
