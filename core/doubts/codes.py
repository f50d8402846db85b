"""The doubt that a number is a code for no answer."""

import re

import numpy as np

from core import formatting
from core.arrays import Floats
from core.doubts.doubt import Doubt, choosing
from core.formatting import quoted
from core.i18n import tr
from core.table import arrow
from core.table.table import Table

_NINES = re.compile(r"-?(9+[6-9]|8{3,}|7{3,})(\.9+)?")


def missing_code(table: Table, at: int) -> Doubt | None:
    """A value at one end of a column, such as 9999 or -200, that stands far from the rest."""
    column = table.columns[at]
    if column.kind != "number":
        return None
    usable = table.included & column.present
    values = column.values if usable.all() else column.values[usable]
    for extreme in (values.max(), values.min()) if len(values) else ():
        if _is_a_code(float(extreme), values):
            mark = formatting.exact(extreme)
            text = tr(
                "{name} is {value} in {count} of its rows, far from its other values. It may be "
                "a code for no answer.",
                name=quoted(column.name),
                value=mark,
                count=f"{np.count_nonzero(values == extreme):,}",
            )
            remedy = choosing(table, at, missing=(*column.chosen.missing, mark))
            return Doubt(f"code {mark}:{column.name}", text, tr("Treat it as missing"), remedy)
    return None


@np.errstate(over="ignore", invalid="ignore")  # A cell can be 1e308.
def _is_a_code(extreme: float, values: Floats) -> bool:
    is_nines = bool(_NINES.fullmatch(formatting.exact(extreme)))
    is_negative = extreme < 0 and extreme % 1 == 0
    is_kin = values == extreme
    is_repeated = np.count_nonzero(is_kin) > 1
    if not is_repeated and not (is_nines and abs(extreme) >= 999):
        return False
    # Codes come in families, such as 9998 beside 9999, and -8 beside -9.
    if is_nines or is_negative:
        is_kin |= (np.abs(values - extreme) < 9) & (values % 1 == 0) & (values * extreme > 0)
    rest = values[~is_kin]
    steps = np.diff(np.unique(rest[arrow.spread(len(rest), 1000)]))
    if not len(steps):
        return False
    lowest, highest = rest.min(), rest.max()
    gap, spread = min(abs(lowest - extreme), abs(highest - extreme)), highest - lowest
    is_apart = gap > 3 * np.median(steps)
    if len(steps) < 3:  # Few values say little about their range.
        return bool(is_nines and gap > 10 * spread)
    if is_negative and lowest >= 0:
        kin = len(np.unique(values[is_kin]))
        return bool(kin == 1 or (kin <= 3 and is_apart))
    if is_repeated and extreme == 0:  # Nobody is paid nothing.
        return bool(lowest >= 100 and gap > spread / 4 and is_apart)
    if is_repeated and (is_nines or is_negative):
        return bool(gap > spread / 2 and is_apart)
    return bool(gap > 3 * spread)
