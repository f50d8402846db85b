"""Which of a table's rows a model can use, and why not the others."""

import math

import numpy as np

from core.arrays import Mask
from core.formatting import listing
from core.i18n import tr
from core.model.spec import Spec
from core.table.column import Column
from core.table.table import Table


def _needed(table: Table, spec: Spec) -> list[Column]:
    return [table[name] for name in spec.columns if name in table.names]


def usable_rows(table: Table, spec: Spec) -> Mask:
    usable = table.active
    for column in _needed(table, spec):
        usable = usable & column.present
        if column.name == spec.weights:
            usable &= column.values != 0
    return usable


def why_unused(table: Table, spec: Spec, row: int) -> str:
    if not table.included[row]:
        return tr("It is unticked.")
    if not table.passes_filter[row]:
        return tr("The filter leaves it out.")
    for column in _needed(table, spec):
        if not column.present[row]:
            return f"{column.name}: {column.complaint(row)}"
    return tr("Its weight is 0.")


def unused_note(table: Table, spec: Spec) -> str:
    """How many ticked rows that pass the filter lack a usable value, and why the first does."""
    rows = np.flatnonzero(table.active & ~usable_rows(table, spec))
    if not len(rows):
        return ""
    return tr(
        "Rows without a usable value, left out: {count} (table row {rows}). {reason}",
        count=f"{len(rows):,}",
        rows=listing((rows[:7] + 1).tolist()),
        reason=why_unused(table, spec, int(rows[0])),
    )


def split(table: Table, spec: Spec) -> tuple[Mask, Mask]:
    """The rows to fit, and the rows held out for validation. A sort changes neither."""
    usable, held_out = usable_rows(table, spec), np.zeros(table.row_count, bool)
    if not spec.validation:
        return usable, held_out
    rows = table.order.by_arrival(usable)
    # Rounded first, or 0.07 of 100 rows would be 8.
    count = math.ceil(round(spec.validation * len(rows), 7))
    held_out[rows[np.random.default_rng(spec.split_seed).permutation(len(rows))[:count]]] = True
    return usable & ~held_out, held_out
