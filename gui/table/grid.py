"""The look of a table: row ticks, column heads, and widths that suit the cells."""

from functools import partial
from typing import Any

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyleOptionButton, QTableView

from core.i18n import tr
from core.table import arrow
from gui import theme
from gui.table.leaps import MOVING_KEYS, leap
from gui.table.model import TableModel
from gui.widgets import describe

_Align = Qt.AlignmentFlag
_Selecting = QItemSelectionModel.SelectionFlag
_COLUMNS_AT_ONCE = 100
_LONG = 1_000  # rows


def _lines(name: str) -> list[str]:
    """A long name in two lines, broken at the space nearest its middle."""
    spaces = [at for at, character in enumerate(name) if character == " "]
    if len(name) <= 12 or not spaces:
        return [name]
    middle = min(spaces, key=lambda at: abs(2 * at - len(name)))
    return [name[:middle], name[middle + 1 :]]


class _Header(QHeaderView):
    """Paints itself: Qt's own painting asks every selected cell for its flags, which takes
    seconds when a million rows are selected."""

    def __init__(self, orientation: Qt.Orientation, cells: TableModel) -> None:
        super().__init__(orientation)
        self.cells = cells
        self.setSectionsClickable(True)


class ColumnHeader(_Header):
    def __init__(self, cells: TableModel) -> None:
        super().__init__(Qt.Orientation.Horizontal, cells)

    def sizeHint(self) -> QSize:
        lines = max((len(_lines(name)) for name in self.cells.table.names), default=1)
        return QSize(0, lines * self.fontMetrics().lineSpacing() + 8)

    def paintSection(self, painter: QPainter, rect: QRect, at: int) -> None:
        column, inner = self.cells.table.columns[at], rect.adjusted(3, 0, -4, -4)
        painter.setPen(theme.colour("border"))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        painter.setPen(theme.colour("muted"))
        elided = (
            self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, inner.width() + 2)
            for line in _lines(column.name)
        )
        side = _Align.AlignLeft if column.is_text else _Align.AlignRight
        painter.drawText(inner, side | _Align.AlignBottom, "\n".join(elided))


class RowHeader(_Header):
    """Each row's number, and the tick that keeps it in the fit."""

    ticked = Signal(int)

    def __init__(self, cells: TableModel) -> None:
        super().__init__(Qt.Orientation.Vertical, cells)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(self.fontMetrics().height() + 9)
        describe(
            self, tr("Rows"), tr("Untick a row to leave it out of the fit without deleting it.")
        )

    def sizeHint(self) -> QSize:
        digits = self.fontMetrics().horizontalAdvance("0" * len(str(self.cells.rowCount())))
        return QSize(digits + 30, self.defaultSectionSize())

    def paintSection(self, painter: QPainter, rect: QRect, at: int) -> None:
        table = self.cells.table
        painter.setPen(theme.colour("muted"))
        text = str(at + 1) if at < table.row_count else "+"
        painter.drawText(rect.adjusted(0, 0, -5, 0), _Align.AlignRight | _Align.AlignVCenter, text)
        if at < table.row_count:
            tick = QStyleOptionButton()
            tick.initFrom(self)
            tick.rect = QRect(rect.left() + 4, rect.center().y() - 6, 14, 14)
            tick.state = QStyle.StateFlag.State_Enabled | QStyle.StateFlag.State_On
            if table.included[at]:
                box = QStyle.PrimitiveElement.PE_IndicatorCheckBox
                self.style().drawPrimitive(box, tick, painter)
            else:
                painter.drawRect(tick.rect.adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self.logicalIndexAt(event.position().toPoint())
        is_on_tick = event.position().x() < 21 and 0 <= at < self.cells.table.row_count
        if is_on_tick and event.button() == Qt.MouseButton.LeftButton:
            self.ticked.emit(at)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)


class TableGrid(QTableView):
    def __init__(self, cells: TableModel) -> None:
        super().__init__()
        self.cells, self.row_header = cells, RowHeader(cells)
        self.setHorizontalHeader(ColumnHeader(cells))
        self.setVerticalHeader(self.row_header)
        self.setModel(cells)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        cells.modelReset.connect(self.fit_columns)
        self.fit_columns()

    def keyboardSearch(self, _text: str) -> None:
        """Qt would ask for every cell in the column, which takes seconds in a long one."""

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Any) -> QModelIndex:
        """With Ctrl, the arrows leap to the edge of the data, and End goes to its last cell."""
        here = self.currentIndex()
        if here.isValid() and modifiers & Qt.KeyboardModifier.ControlModifier:
            place = leap(self.cells.table, here.row(), here.column(), action)
            if place is not None:
                return self.cells.index(*place)
        return super().moveCursor(action, modifiers)

    def selectionCommand(self, index: Any, event: QEvent | None = None) -> _Selecting:
        """Qt would move the cursor and leave the selection behind, as in a list of files."""
        if not (isinstance(event, QKeyEvent) and event.key() in MOVING_KEYS):
            return super().selectionCommand(index, event)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return _Selecting.SelectCurrent
        return _Selecting.ClearAndSelect

    def width_for(self, texts: list[str]) -> int:
        measure = self.fontMetrics().horizontalAdvance
        wanted = max(measure(text[:40]) for text in texts)
        return min(max(wanted, measure("0" * 6)), measure("0" * 24)) + 10

    def fit_columns(self, first: int = 0) -> None:
        """A very wide table is fitted over several turns of the event loop."""
        table, end = self.cells.table, first + _COLUMNS_AT_ONCE
        rows = range(0, table.row_count, table.row_count // 30 + 1)
        for at, column in enumerate(table.columns[first:end], first):
            texts = [*_lines(column.name), *map(column.text, rows)]
            if table.row_count > _LONG and not column.is_text:  # A number must not be cut short.
                texts.append(arrow.longest(arrow.sample(column.cells, 5_000)))
            self.setColumnWidth(at, self.width_for(texts))
        self.updateGeometries()
        if end < len(table.columns):
            QTimer.singleShot(0, self, partial(self.fit_columns, end))
