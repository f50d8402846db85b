"""The doubt that the rows of a stacked table are not independent of each other."""

from core.doubts.doubt import ChangeModel, Doubt
from core.formatting import quoted
from core.i18n import tr
from core.model.features import groups_in
from core.model.spec import Spec
from core.model.usable import usable_rows
from core.table.column import Column
from core.table.source import Stacking, is_from
from core.table.table import Table


def stacked_rows(table: Table, spec: Spec) -> Doubt | None:
    if not spec.is_least_squares or spec.is_clustered:
        return None
    column = _what_named_the_rows(table)
    if column is None or column.name in spec.columns:  # As an x, it has its own terms.
        return None
    groups = groups_in(column, usable_rows(table, spec) & column.present)
    count = int(groups.max(initial=0)) + 1
    if not 1 < count < len(groups):
        return None
    text = tr(
        "After stacking, {rows} rows come from only {count} values of {name}. The standard errors "
        "count each row as new evidence, so they can be far too small or too large.",
        rows=f"{len(groups):,}",
        count=f"{count:,}",
        name=quoted(column.name),
    )
    label = tr("Cluster the errors by {name}", name=quoted(column.name))
    remedy = ChangeModel({"errors": "clustered", "cluster": column.name})
    return Doubt("stacked rows", text, label, remedy)


def _what_named_the_rows(table: Table) -> Column | None:
    """Of the columns that a stack repeated: the text with most values, or else the first."""
    steps = enumerate(table.source.steps, 1)
    stacks = [number for number, step in steps if isinstance(step, Stacking)]
    if not stacks:
        return None
    since = range(stacks[0], len(table.source.steps) + 1)
    repeated = [
        column
        for column in table.columns
        if not (column.formula or any(is_from(step, column.identity) for step in since))
    ]
    return max(repeated, key=lambda one: one.is_text and len(one.categories[0]), default=None)
