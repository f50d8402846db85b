"""Where Ctrl with an arrow, Home or End takes the cursor, as in a spreadsheet."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableView

from core.arrays import Mask
from core.table import cell_bytes
from core.table.table import Table

_Key = Qt.Key
_Move = QTableView.CursorAction
MOVING_KEYS = (
    _Key.Key_Up,
    _Key.Key_Down,
    _Key.Key_Left,
    _Key.Key_Right,
    _Key.Key_Home,
    _Key.Key_End,
)


def leap(
    table: Table, row: int, column: int, move: QTableView.CursorAction
) -> tuple[int, int] | None:
    """The row and column to go to; None if Qt's own answer will do."""
    if move == _Move.MoveEnd:
        return max(table.row_count - 1, 0), len(table.columns) - 1
    if move in (_Move.MoveUp, _Move.MoveDown):
        filled = cell_bytes.filled(table.columns[column].stored)
        if row >= table.row_count:  # the spare row
            filled = np.append(filled, np.zeros(row + 1 - table.row_count, bool))
        return _edge(filled, row, is_forward=move == _Move.MoveDown), column
    if move in (_Move.MoveLeft, _Move.MoveRight):
        filled = np.array([row < table.row_count and one.text(row) != "" for one in table.columns])
        return row, _edge(filled, column, is_forward=move == _Move.MoveRight)
    return None


def _edge(filled: Mask, at: int, is_forward: bool) -> int:
    """The end of this run of filled cells, or else the start of the next, or else the last cell."""
    ahead = filled[at + 1 :] if is_forward else filled[:at][::-1]
    if len(ahead) and filled[at] and ahead[0]:
        distance = len(ahead) if ahead.all() else int(ahead.argmin())
    else:
        distance = int(ahead.argmax()) + 1 if ahead.any() else len(ahead)
    return at + distance if is_forward else at - distance
