"""Labelled controls as a table: each line says what it shows, what it sets and when it applies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLabel,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from gui import theme
from gui.layout.flow import Flow
from gui.state.workspace import Workspace
from gui.widgets import buddy, describe, fitted_name, holding, silenced, tip

_COLUMN_WIDTH = 240
_NO_USUAL_VALUE = object()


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
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt's own ignores the style sheet.
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        if can_shrink:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.setMinimumWidth(round(64 * theme.zoom()))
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
        option.currentText = fitted_name(self.currentText(), self.fontMetrics(), room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


@dataclass(frozen=True, eq=False)
class Field:
    object_name: str
    name: str
    teaching: str
    control: Any  # a widget with `show_value` and the signal `chosen`
    read: Callable[[], object]
    write: Callable[[Any], object]
    applies: Callable[[], object] = lambda: True
    usual: object = _NO_USUAL_VALUE

    def connect(self, workspace: Workspace) -> None:
        self.control.setObjectName(self.object_name)
        describe(self.control, self.name, self.teaching)
        self.control.chosen.connect(self.write)
        if hasattr(self.control, "refused"):
            self.control.refused.connect(workspace.notices.complain)
        if isinstance(self.control, TickBox):
            self.control.setText(self.name)

    def make_label(self) -> QLabel:
        """Empty for a tick box, which carries its own."""
        return buddy("" if isinstance(self.control, TickBox) else self.name, self.control)


def _beside_its_label(field: Field) -> QWidget:
    if isinstance(field.control, TickBox):
        return field.control
    return holding(field.make_label(), field.control, spacing=6)


class FieldRow(Flow):
    """Fields side by side, wrapping, and then any other widgets."""

    def __init__(self, workspace: Workspace, fields: Sequence[Field], *more: QWidget) -> None:
        self._fields = [(field, _beside_its_label(field)) for field in fields]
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
    """Fields in as many columns as there is room for.

    Folded, it still shows those that are not at their usual value, so that no choice is hidden.
    """

    def __init__(self, workspace: Workspace, fields: Sequence[Field]) -> None:
        super().__init__()
        self._labels = {field: field.make_label() for field in fields}
        self._is_open = False
        self._singled_out: set[Field] = set()  # These stay, even when put back to the usual.
        self._placed: tuple[list[Field], int] = ([], 0)
        self._grid = QGridLayout(self)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(5)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        for field, name in self._labels.items():
            field.connect(workspace)
            for part in (name, field.control):
                part.setParent(self)
                part.hide()
        workspace.changed.connect(self.refresh)
        workspace.document.loaded.connect(self._singled_out.clear)
        self.refresh()

    def set_open(self, is_open: bool) -> None:
        self._is_open = is_open
        self._singled_out.clear()
        self.refresh()

    def refresh(self) -> None:
        fields = [field for field in self._labels if field.applies()]
        self._singled_out.update(field for field in fields if field.read() != field.usual)
        shown = [field for field in fields if self._is_open or field in self._singled_out]
        for field in shown:  # Listing the choices of a folded one could read 2,000 columns.
            field.control.show_value(field.read())
        self._place(shown)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place(self._placed[0])

    def _place(self, fields: list[Field]) -> None:
        columns = 2 if self.width() > _COLUMN_WIDTH * 2 * theme.zoom() else 1
        if (fields, columns) == self._placed:
            return
        self._placed = (fields, columns)
        for field, name in self._labels.items():
            for part in (name, field.control):
                self._grid.removeWidget(part)
                part.setVisible(field in fields)
        for at, field in enumerate(fields):
            down, across = divmod(at, columns)
            self._grid.addWidget(self._labels[field], down, 2 * across)
            self._labels[field].setIndent(12 * across)
            self._grid.addWidget(field.control, down, 2 * across + 1)
            if isinstance(field.control, QAbstractSpinBox):  # or its width would be the column's
                self._grid.setAlignment(field.control, Qt.AlignmentFlag.AlignLeft)
        for across in range(2):
            self._grid.setColumnStretch(2 * across + 1, int(across < columns))
