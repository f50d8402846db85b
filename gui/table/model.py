"""A table as Qt's views see it."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from core.i18n import tr
from core.table.column import Column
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


def _differing(old: Column, new: Column, rows: list[int]) -> list[int]:
    """Painting a column again for the sake of one cell would take a tenth of the frame."""
    if old.style != new.style or len(old.cells) != len(new.cells):
        return rows
    return [row for row in rows if row < len(new.cells) and old.text(row) != new.text(row)]


class TableModel(QAbstractTableModel):
    """With `on_typed` it can be edited, and has a spare last row to type in."""

    def __init__(
        self, table: Table, parent: QObject, on_typed: Callable[[int, int, str], None] | None = None
    ) -> None:
        super().__init__(parent)
        self.table, self._on_typed = table, on_typed
        self._typed_rows = 0  # Typing can be ahead of a large table.
        self._rows, self._columns = self._shape(table)
        self._muted, self._bad, self._marked = (
            theme.colour("muted", 0.75),
            theme.colour("bad"),
            theme.colour("bad", 0.12),
        )

    def _shape(self, table: Table) -> tuple[int, int]:
        rows = max(table.row_count, self._typed_rows)
        return rows + (self._on_typed is not None), len(table.columns)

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
        if table.included is not old.included:
            changed = [0, columns - 1]
        elif len(changed) == 1 and changed[0] < len(old.columns):
            stale = _differing(old.columns[changed[0]], table.columns[changed[0]], stale)
        if changed and stale:
            first, last = self.index(stale[0], changed[0]), self.index(stale[-1], changed[-1])
            self.dataChanged.emit(first, last)
        if [(c.name, c.is_text) for c in table.columns] != [
            (c.name, c.is_text) for c in old.columns
        ]:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _WRITABLE if self._on_typed else _READABLE

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1) if role == _DISPLAY else None
        if role in (_DISPLAY, _TIP) and section < len(self.table.columns):
            name = self.table.columns[section].name
            return name if role == _DISPLAY else tip(name)
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        row = index.row()
        if not 0 <= row < self.table.row_count:
            return None
        column = self.table.columns[index.column()]
        if role in (_DISPLAY, _EDIT):
            return column.text(row)
        if role == _ALIGNMENT:
            return _LEFT if column.is_text else _RIGHT
        if role not in (_INK, _FILL, _TIP):
            return None
        if not self.table.included[row]:
            return {
                _INK: self._muted,
                _TIP: tip(tr("This row is unticked, so the fit leaves it out.")),
            }.get(_Role(role))
        if column.is_text or column.has_value(row):
            return None
        if role == _TIP:
            return tip(column.complaint(row))
        return self._bad if role == _INK else self._marked

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if self._on_typed is None or role != _EDIT:
            return False
        self._on_typed(index.row(), index.column(), str(value))
        return True
