"""A table as Qt's views see it."""

import math
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from core import formatting
from core.arrays import Floats
from core.i18n import tr
from core.table.column import Column
from core.table.corrections import original_text
from core.table.table import Table
from gui import theme
from gui.widgets import tip

Index = QModelIndex | QPersistentModelIndex

# Looking these up inside `data` makes scrolling 2.5 times slower.
_Role = Qt.ItemDataRole
_DISPLAY, _EDIT, _TIP = _Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole
_ALIGNMENT, _INK, _FILL = _Role.TextAlignmentRole, _Role.ForegroundRole, _Role.BackgroundRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_READABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_WRITABLE = _READABLE | Qt.ItemFlag.ItemIsEditable
_ROOT = QModelIndex()


_DIGITS = 5  # of a computed number; its tooltip and a copy have them all


def rounded(value: float, decimals: int | None = None) -> str:
    """With no commas between thousands, like the typed cells around it."""
    if not math.isfinite(value):
        return ""
    if decimals is None:
        text = formatting.number(value, _DIGITS).replace(",", "")
        if "e" in text or float(formatting.hyphenated(text)) == value:
            return text
        decimals = max(_DIGITS - 1 - math.floor(math.log10(abs(value))), 0)
    if abs(value) >= 1e15 or decimals > 2 * _DIGITS:
        return formatting.scientific(value, _DIGITS)
    return f"{value:z.{decimals}f}".replace("-", "−")


def extreme_rows(values: Floats) -> list[int]:
    """Where the widest numbers are likely to be."""
    known = np.nan_to_num(values)
    return [int(known.argmin()), int(known.argmax())] if len(known) else []


def shown_text(column: Column, row: int) -> str:
    if column.formula and column.kind == "number":
        return rounded(column.values[row])
    return column.text(row)


def _differing(old: Column, new: Column, rows: list[int]) -> list[int]:
    """Painting a column again for the sake of one cell would take a tenth of the frame."""
    if old.formula or new.formula or old.style != new.style or old.original is not new.original:
        return rows
    if len(old.stored) != len(new.stored):
        return rows
    return [row for row in rows if row < len(new.stored) and old.text(row) != new.text(row)]


class TableModel(QAbstractTableModel):
    """With `on_typed` it can be edited, and has a spare last row to type in."""

    def __init__(
        self, table: Table, parent: QObject, on_typed: Callable[[int, int, str], None] | None = None
    ) -> None:
        super().__init__(parent)
        self.table, self._on_typed = table, on_typed
        self._typed_rows = 0  # Typing can be ahead of a large table.
        self._rows, self._columns = self._shape(table)

    @property
    def is_editable(self) -> bool:
        return self._on_typed is not None

    def _shape(self, table: Table) -> tuple[int, int]:
        rows = max(table.row_count, self._typed_rows)
        return rows + self.is_editable, len(table.columns)

    def make_room_below(self, row: int) -> None:
        self._typed_rows = max(self._typed_rows, row + 1)
        self.follow(self.table, range(0))

    def withdraw_room(self) -> None:
        self._typed_rows = 0
        if self._shape(self.table)[0] != self._rows:
            self.follow(self.table, range(0))

    def reset(self, table: Table) -> None:
        self.beginResetModel()
        self._typed_rows = 0
        self.table, (self._rows, self._columns) = table, self._shape(table)
        self.endResetModel()

    def follow(self, table: Table, in_view: range) -> None:
        """Grow or shrink at the end, so that the cursor stays where it is, as in a spreadsheet."""
        rows, columns = self._shape(table)
        if rows < self._rows:
            self.beginRemoveRows(_ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        if columns < self._columns:
            self.beginRemoveColumns(_ROOT, columns, self._columns - 1)
            self._columns = columns
            self.endRemoveColumns()
        old, self.table = self.table, table
        if rows > self._rows:
            self.beginInsertRows(_ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        if columns > self._columns:
            self.beginInsertColumns(_ROOT, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        pairs = zip_longest(table.columns, old.columns[:columns])
        changed = [at for at, (new, was) in enumerate(pairs) if new is not was]
        # Only the rows in view: for a longer stretch Qt repaints every column.
        stale = [*range(min(in_view.start, rows - 1), min(in_view.stop + 1, rows))]
        if table.included is not old.included or table.filter_test is not old.filter_test:
            changed = [0, columns - 1]
        elif len(changed) == 1 and changed[0] < len(old.columns):
            stale = _differing(old.columns[changed[0]], table.columns[changed[0]], stale)
        if changed and stale:
            first, last = self.index(stale[0], changed[0]), self.index(stale[-1], changed[-1])
            self.dataChanged.emit(first, last)
        if changed or table.filter != old.filter:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_typed = self.is_editable and not self.table.columns[index.column()].formula
        return _WRITABLE if is_typed else _READABLE

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1) if role == _DISPLAY else None
        if role not in (_DISPLAY, _TIP) or section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == _DISPLAY:
            return column.name
        return tip(f"{column.name} = {column.formula}" if column.formula else column.name)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        row = index.row()
        if not 0 <= row < self.table.row_count:
            return None
        column = self.table.columns[index.column()]
        if role in (_DISPLAY, _EDIT):
            return shown_text(column, row)
        if role == _ALIGNMENT:
            return _LEFT if column.is_text else _RIGHT
        if role == _TIP:
            return tip(self._tooltip(column, row))
        if role not in (_INK, _FILL):
            return None
        if not self.table.active[row]:
            return theme.colour("muted", 0.75) if role == _INK else None
        if column.is_text or column.has_value(row):
            return None
        return theme.colour("bad", 1.0 if role == _INK else 0.12)

    def is_corrected(self, index: Index) -> bool:
        row, column = index.row(), self.table.columns[index.column()]
        return row < self.table.row_count and original_text(self.table, column, row) is not None

    def _tooltip(self, column: Column, row: int) -> str:
        correction, remark = self._correction(column, row), self._remark(column, row)
        if correction and remark == column.text(row):
            return correction
        return f"{correction}\n{remark}".strip()

    def _correction(self, column: Column, row: int) -> str:
        if (original := original_text(self.table, column, row)) is None:
            return ""
        if not original:
            return tr("Corrected: it is empty in the source. Right-click to put that back.")
        cell = formatting.quoted(original)
        return tr("Corrected: the source has {cell}. Right-click to put that back.", cell=cell)

    def _remark(self, column: Column, row: int) -> str:
        if not self.table.included[row]:
            return tr("This row is unticked, so the fit leaves it out.")
        if not self.table.passes_filter[row]:
            return tr("The filter leaves this row out.")
        if column.is_text and not column.formula:
            return ""
        return column.complaint(row) or column.text(row)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if self._on_typed is None or role != _EDIT:
            return False
        self._on_typed(index.row(), index.column(), str(value))
        return True
