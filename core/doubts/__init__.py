"""Doubts: things that could change the answer, and that only the user can settle."""

from collections.abc import Iterable
from dataclasses import replace

from core.doubts import codes, groups, left_out, pay, repeats, source, two_ways
from core.doubts.doubt import ChangeModel, Doubt, Reread
from core.model.spec import Spec
from core.table.table import Table

__all__ = ["ChangeModel", "Doubt", "Reread", "doubts_about", "find_doubts"]

# The gravest first. Each takes a table and the index of one of its columns.
_COLUMN_RULES = (
    source.uncomputed_formulas,
    codes.missing_code,
    two_ways.two_way_numbers,
    two_ways.two_way_dates,
    two_ways.serial_dates,
    pay.dropped_unit,
    pay.other_currency,
    pay.other_period,
    two_ways.percentages_and_fractions,
    two_ways.brackets,
    two_ways.quarters_among_months,
    groups.several_spellings,
    groups.na_as_a_group,
    pay.ranges,
)


def find_doubts(table: Table, names: Iterable[str]) -> tuple[Doubt, ...]:
    """The doubts on the table as it is now, for a model that uses the columns `names`, y last."""
    names = [name for name in dict.fromkeys(names) if name in table.names]
    filtering = table.filter_test.uses if table.filter_test else []
    drawn_on = table.with_inputs([*names, *filtering])
    typed = [table.names.index(name) for name in drawn_on if not table[name].formula]
    table = replace(table, included=table.active)
    found = [rule(table, at) for rule in _COLUMN_RULES for at in typed]
    found += [
        *source.unmatched_keys(table, typed),
        left_out.large_share(table, [table.names.index(name) for name in names]),
        pay.several_units(table, names),
        *source.possible_totals(table),
        source.hidden_rows(table),
        source.guessed_encoding(table),
    ]
    return tuple(doubt for doubt in found if doubt and doubt.key not in table.dismissed)


def doubts_about(table: Table, spec: Spec) -> tuple[Doubt, ...]:
    """Those on the model's columns, and then those on the model itself."""
    found, doubt = find_doubts(table, spec.columns), repeats.stacked_rows(table, spec)
    return (*found, doubt) if doubt and doubt.key not in table.dismissed else found
