"""A sensible first choice of x and y for any table."""

import re
from dataclasses import replace

import numpy as np

from core.model.spec import Spec
from core.table.column import Column
from core.table.table import Table

_FEW_CODES = 15
_IDENTIFIER = re.compile(
    r"(?i:(.*[ _])?(id|no\.?|index)|#|row( ?n.*)?|obs|unnamed.*)|.*I[Dd]号?|.*[序编学行工]号"
)
_UNNAMED = re.compile(r"(Column |第 )\d+( 列)?")
_TIME = re.compile(r"year|yr|month|day|time|年份?|月份", re.IGNORECASE)
_OUTCOME = re.compile(
    r"target|label|response|outcome|price|salary|sales|房价|价格|销量", re.IGNORECASE
)


def complete(spec: Spec, table: Table) -> Spec:
    """`spec` with the columns that it lacks, or that the table has lost, chosen from the table."""
    names = table.names
    x = tuple(name for name in spec.x if name in names)
    y = spec.y if spec.y in names else None
    plainly = {column.name.lower(): column.name for column in table.columns if not column.is_text}
    if not x and plainly.get("x", y) != y:
        x = (plainly["x"],)
    if y is None and "y" in plainly and plainly["y"] not in x:
        y = plainly["y"]
    if x and y:
        return replace(spec, x=x, y=y)
    free = [column for column in table.columns if column.name not in (*x, y)]
    choices = _best(free, table, wanted=(not x) + (y is None))
    if y is None and choices:
        outcomes = [column for column in choices if _OUTCOME.fullmatch(column.name)]
        figures = [
            column for column in choices if not (column.is_date or _TIME.fullmatch(column.name))
        ]
        y = (outcomes or figures or choices)[-1].name
    others = [column.name for column in choices if column.name != y]
    return replace(spec, x=x or tuple(others[:1]), y=y)


def _best(columns: list[Column], table: Table, wanted: int) -> list[Column]:
    """The columns most like measurements, and as few of the less likely as it takes."""
    rows = np.flatnonzero(table.included[:1000])
    ranks: dict[Column, int] = {}
    for column in columns:
        values = column.values[rows]
        values = values[np.isfinite(values)]
        counts_rows = (
            len(values) > 1 and values[0] in (0, 1) and (values[1:] == values[:-1] + 1).all()
        )
        is_identifier = _IDENTIFIER.fullmatch(column.name)
        is_unnamed = _UNNAMED.fullmatch(column.name)
        if column.is_text or (counts_rows and is_identifier):
            continue
        variety = len(set(values[:30].tolist()))
        if variety <= _FEW_CODES:  # Past that, the count does not matter.
            variety = len(set(values.tolist()))
        is_code = variety <= _FEW_CODES and len(values) > 10 * variety  # a month or a grade, say
        flaws = (
            (8, variety < 2),
            (4, counts_rows or is_identifier),
            (2, is_unnamed or 2 * len(values) < len(rows)),
            (1, is_code),
        )
        ranks[column] = sum(weight for weight, found in flaws if found)
    worst = max(sorted(ranks.values())[:wanted], default=0)
    return [column for column, rank in ranks.items() if rank <= worst]
