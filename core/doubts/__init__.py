"""Doubts: things that could change the answer, and that only the user can settle."""

from collections.abc import Iterable

from core.doubts import groups, left_out, source, values
from core.doubts.doubt import Doubt, Reread
from core.table.table import Table

__all__ = ["Doubt", "Reread", "find_doubts"]

# The gravest first. Each takes a table and the index of one of its columns.
_COLUMN_RULES = (
    source.uncomputed_formulas,
    values.missing_code,
    values.two_way_numbers,
    values.two_way_dates,
    values.other_currency,
    values.other_period,
    values.percentages_and_fractions,
    groups.several_spellings,
    groups.na_as_a_group,
    values.ranges,
)


def find_doubts(table: Table, names: Iterable[str]) -> tuple[Doubt, ...]:
    """The doubts on the table as it is now, for a model that uses the columns `names`, y last."""
    all_names = table.names
    used = [all_names.index(name) for name in dict.fromkeys(names) if name in all_names]
    found = [rule(table, at) for rule in _COLUMN_RULES for at in used]
    found += [
        left_out.large_share(table, used),
        source.hidden_rows(table),
        source.guessed_encoding(table),
    ]
    return tuple(doubt for doubt in found if doubt and doubt.key not in table.dismissed)
