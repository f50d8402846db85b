"""The doubt that so many rows lack a value that the rest may not speak for them."""

import numpy as np

from core.arrays import Mask
from core.doubts.doubt import Doubt, choosing
from core.formatting import quoted
from core.i18n import tr
from core.table import arrow, cell_bytes
from core.table.column import Column
from core.table.edits import Edit, FillGaps, ReplaceTexts, SetIncluded
from core.table.table import Table

_LARGE_SHARE = 0.2
_FEWEST_ROWS = 3
_FEW_GROUPS = 12


def large_share(table: Table, used: list[int]) -> Doubt | None:
    begun, lacking = np.zeros((2, table.row_count), bool)
    for at in used:
        begun |= cell_bytes.filled(table.columns[at].stored)
        lacking |= ~table.columns[at].present
    begun &= table.included
    lacking &= begun
    count, total = np.count_nonzero(lacking), np.count_nonzero(begun)
    if count < max(_FEWEST_ROWS, _LARGE_SHARE * total) or count == total:
        return None
    worst = max(used, key=lambda at: np.count_nonzero(lacking & ~table.columns[at].present))
    column = table.columns[worst]
    rows = lacking & ~column.present
    text = tr(
        "A large share of the rows is left out ({count} of {total}), mostly for want of a value "
        "in {name}. The rest may not be typical. {reason}",
        count=f"{count:,}",
        total=f"{total:,}",
        name=quoted(column.name),
        reason=column.complaint(int(rows.argmax())),
    )
    return Doubt(f"left out:{column.name}", text, *_remedy(table, worst, rows, worst == used[-1]))


def _remedy(table: Table, at: int, rows: Mask, is_y: bool) -> tuple[str, Edit]:
    column = table.columns[at]
    unticking = tr("Untick those rows"), SetIncluded(np.flatnonzero(rows), False)
    if column.formula:
        return unticking
    unread = arrow.take(column.stored, rows).unique()
    if not is_y and _labels_head_blocks(column):
        return tr("Fill each label down"), FillGaps(at)
    if column.is_text:
        group = dict.fromkeys(unread.to_pylist(), tr("(not given)"))
        return tr("Count them as a group"), ReplaceTexts(at, group)
    has_words = not column.style.is_missing(unread).all()
    if has_words and not is_y and len(column.categories[0]) <= _FEW_GROUPS:
        return tr("Read the column as groups"), choosing(table, at, kind="text")
    return unticking


@np.errstate(over="ignore", invalid="ignore")  # A cell can be 1e308.
def _labels_head_blocks(column: Column) -> bool:
    """As when merged cells are saved as CSV: a label, then blanks, and never the same one next."""
    is_filled = cell_bytes.filled(column.stored)
    labels = column.categories[1][is_filled]
    if not is_filled[0] or is_filled.all() or (labels[1:] == labels[:-1]).any():
        return False
    # Numbers are labels only if they are years, or the like, each over several rows.
    steps = np.diff(column.values[is_filled])
    return column.is_text or bool(is_filled.mean() <= 0.5 and (np.abs(steps) == 1).all())
