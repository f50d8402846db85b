"""The table's edges: each column's name and kind, and each row's number and tick."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QHeaderView, QStyle, QStyleOptionButton

from core.i18n import tr
from core.table.column import Column
from gui import theme
from gui.table.model import TableModel
from gui.widgets import describe, fitted

_Align = Qt.AlignmentFlag
_MARK = 11  # the side of the menu's arrow


def name_lines(name: str) -> list[str]:
    """A long name in two lines, broken at the space nearest its middle."""
    spaces = [at for at, character in enumerate(name) if character == " "]
    if len(name) <= 12 or not spaces:
        return [name]
    middle = min(spaces, key=lambda at: abs(2 * at - len(name)))
    return [name[:middle], name[middle + 1 :]]


def kind_name(column: Column) -> str:
    if column.formula:
        return tr("formula")
    return {"number": tr("number"), "date": tr("date"), "text": tr("text")}[column.kind]


class _Header(QHeaderView):
    """Paints itself: Qt's own painting asks every selected cell for its flags, which takes
    seconds when a million rows are selected."""

    def __init__(self, orientation: Qt.Orientation, cells: TableModel) -> None:
        super().__init__(orientation)
        self.cells = cells
        self.setSectionsClickable(True)


class ColumnHeader(_Header):
    """The name, and under it the kind, which opens the column's menu."""

    menu_requested = Signal(QPoint)

    def __init__(self, cells: TableModel) -> None:
        super().__init__(Qt.Orientation.Horizontal, cells)
        self._small = QFont(self.font())
        self._small.setPointSizeF(0.85 * self.font().pointSizeF())
        self._kind_height = QFontMetrics(self._small).height() + 3

    def sizeHint(self) -> QSize:
        lines = max((len(name_lines(name)) for name in self.cells.table.names), default=1)
        return QSize(0, lines * self.fontMetrics().lineSpacing() + self._kind_height + 3)

    def narrowest(self) -> int:
        """The width at which any kind can be read."""
        kinds = (tr("formula"), tr("number"))
        return max(map(QFontMetrics(self._small).horizontalAdvance, kinds)) + _MARK + 8

    def paintSection(self, painter: QPainter, rect: QRect, at: int) -> None:
        column = self.cells.table.columns[at]
        painter.setPen(theme.colour("border"))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        inner = rect.adjusted(3, 0, -3, -self._kind_height)
        lines = (
            fitted(line, self.fontMetrics(), inner.width()) for line in name_lines(column.name)
        )
        side = _Align.AlignLeft if column.is_text else _Align.AlignRight
        painter.setPen(theme.colour("ink"))
        painter.setFont(self.font())
        painter.drawText(inner, side | _Align.AlignBottom, "\n".join(lines))
        self._paint_kind(painter, QRect(inner.bottomLeft(), rect.bottomRight()), column)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        section = self.logicalIndexAt(at)
        is_on_kind = section >= 0 and at.y() > self.height() - self._kind_height
        is_on_edge = self.cursor().shape() == Qt.CursorShape.SplitHCursor
        is_plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_on_kind and is_plain_click and self.cells.is_editable and not is_on_edge:
            self.menu_requested.emit(at)
        else:
            super().mousePressEvent(event)

    def _paint_kind(self, painter: QPainter, rect: QRect, column: Column) -> None:
        test = self.cells.table.filter_test
        is_filtered = test is not None and column.name in test.uses
        ink = "accent" if is_filtered else "muted"
        mark = _MARK if self.cells.is_editable else 0
        text = fitted(kind_name(column), QFontMetrics(self._small), rect.width() - mark - 3)
        width = QFontMetrics(self._small).horizontalAdvance(text)
        left = rect.left() if column.is_text else rect.right() - 3 - mark - width
        painter.setFont(self._small)
        painter.setPen(theme.colour(ink))
        painter.drawText(QRect(left, rect.top(), width, rect.height()), _Align.AlignVCenter, text)
        if mark:
            icon = theme.icon("filter" if is_filtered else "down", ink)
            icon.paint(painter, QRect(left + width + 1, rect.top() + 1, mark, rect.height()))


class RowHeader(_Header):
    """Each row's number, and the tick that keeps it in the fit."""

    ticked = Signal(int)

    def __init__(self, cells: TableModel) -> None:
        super().__init__(Qt.Orientation.Vertical, cells)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(self.fontMetrics().height() + 9)
        self._like_a_box = QCheckBox(self)  # The style sheet dresses a tick only as part of one.
        self._like_a_box.hide()
        describe(
            self, tr("Rows"), tr("Untick a row to leave it out of the fit without deleting it.")
        )

    def sizeHint(self) -> QSize:
        digits = self.fontMetrics().horizontalAdvance("0" * len(str(self.cells.rowCount())))
        return QSize(digits + 30, self.defaultSectionSize())

    def paintSection(self, painter: QPainter, rect: QRect, at: int) -> None:
        table, state = self.cells.table, QStyle.StateFlag
        painter.setPen(theme.colour("muted"))
        text = str(at + 1) if at < table.row_count else "+"
        painter.drawText(rect.adjusted(0, 0, -5, 0), _Align.AlignRight | _Align.AlignVCenter, text)
        if at >= table.row_count:
            return
        tick = QStyleOptionButton()
        tick.initFrom(self)
        tick.rect = QRect(rect.left() + 4, rect.center().y() - 6, 14, 14)
        if not table.passes_filter[at]:
            theme.icon("filter", "muted").paint(painter, tick.rect.adjusted(1, 1, -1, -1))
            return
        tick.state = state.State_Enabled | (
            state.State_On if table.included[at] else state.State_Off
        )
        box = QStyle.PrimitiveElement.PE_IndicatorCheckBox
        self.style().drawPrimitive(box, tick, painter, self._like_a_box)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        table, at = self.cells.table, self.logicalIndexAt(event.position().toPoint())
        has_tick = 0 <= at < table.row_count and table.passes_filter[at]
        if has_tick and event.position().x() < 21 and event.button() == Qt.MouseButton.LeftButton:
            self.ticked.emit(at)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
