"""Labelled controls as a table: each line says what it shows, what it sets and when it applies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from gui.layout.flow import Flow
from gui.panels.spinboxes import NumberBox
from gui.state.workspace import Workspace
from gui.widgets import buddy, describe, fitted, holding, silenced, tip


class TickBox(QCheckBox):
    chosen = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.clicked.connect(self.chosen)

    def show_value(self, value: bool) -> None:
        self.setChecked(value)


class ChoiceBox(QComboBox):
    """`offer` gives each value's title, and `refuse` the reason why a value is unavailable."""

    chosen = Signal(object)

    def __init__(
        self,
        offer: Callable[[], Mapping[Any, str]],
        refuse: Callable[[Any], str] | None = None,
        *,
        can_shrink: bool = False,
    ) -> None:
        super().__init__()
        self._offer, self._refuse = offer, refuse
        self._titles: dict[Any, str] = {}
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        if can_shrink:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.setMinimumWidth(5 * self.fontMetrics().height())
        self.currentIndexChanged.connect(lambda at: self.chosen.emit(list(self._titles)[at]))

    def show_value(self, value: Any) -> None:
        titles = dict(self._offer())
        with silenced(self):
            if list(titles.items()) != list(self._titles.items()):
                self._titles = titles
                self.clear()
                self.addItems(list(titles.values()))
            self.setCurrentIndex(list(titles).index(value) if value in titles else -1)
        if self._refuse:
            model = self.model()
            assert isinstance(model, QStandardItemModel)
            for at, offered in enumerate(titles):
                reason = self._refuse(offered)
                model.item(at).setEnabled(not reason)
                model.item(at).setToolTip(tip(reason))

    def showPopup(self) -> None:
        widest = self.view().sizeHintForColumn(0) + 24
        self.view().setMinimumWidth(min(widest, self.window().width() // 2))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the panel must not change the model.

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long title off in the middle of a letter or a number."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        option.currentText = fitted(self.currentText(), self.fontMetrics(), room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


@dataclass(frozen=True)
class Field:
    object_name: str
    name: str
    teaching: str
    control: Any  # a widget with `show_value` and the signal `chosen`
    read: Callable[[], object]
    write: Callable[[Any], object]
    applies: Callable[[], object] = lambda: True

    def connect(self, workspace: Workspace) -> None:
        self.control.setObjectName(self.object_name)
        describe(self.control, self.name, self.teaching)
        self.control.chosen.connect(self.write)
        if isinstance(self.control, NumberBox):
            self.control.refused.connect(workspace.notices.complain)
        if isinstance(self.control, TickBox):
            self.control.setText(self.name)

    @property
    def parts(self) -> list[QWidget]:
        if isinstance(self.control, TickBox):
            return [self.control]
        return [buddy(self.name, self.control), self.control]


class FieldRow(Flow):
    """Fields side by side, wrapping, and then any other widgets."""

    def __init__(self, workspace: Workspace, fields: Sequence[Field], *more: QWidget) -> None:
        self._fields = [(field, holding(*field.parts, spacing=6)) for field in fields]
        super().__init__(*(holder for _, holder in self._fields), *more)
        for field in fields:
            field.connect(workspace)
        workspace.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        for field, holder in self._fields:
            holder.setVisible(bool(field.applies()))
            field.control.show_value(field.read())


class FieldForm(QWidget):
    """Fields one under the other."""

    def __init__(self, workspace: Workspace, fields: Sequence[Field]) -> None:
        super().__init__()
        self._fields, self._form = fields, QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(5)
        for field in fields:
            field.connect(workspace)
            self._form.addRow(*field.parts)
        workspace.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        for at, field in enumerate(self._fields):
            applies = bool(field.applies())
            if self._form.isRowVisible(at) != applies:
                self._form.setRowVisible(at, applies)
            field.control.show_value(field.read())
