"""Changes to a table's formulas: its computed columns and its row filter."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from core.errors import UserError
from core.formatting import quoted
from core.i18n import tr
from core.table.edits import (
    DeleteColumn,
    Edit,
    InsertColumn,
    RenameColumn,
    ReplaceColumn,
    Together,
    checked_name,
)
from core.table.formulas.column import FormulaColumn
from core.table.formulas.evaluation import evaluate, evaluate_test
from core.table.formulas.writing import check_years_are_bracketed, columns_used, with_exact_names
from core.table.table import Table, unique_names


@dataclass(frozen=True)
class AddFormula:
    """A new column, at the end unless `index` says where. With no name, the formula is its name."""

    name: str
    formula: str
    index: int | None = None

    def apply(self, table: Table) -> tuple[Table, Edit]:
        formula = _checked(self.formula, table)
        name = self.name.strip() or unique_names([formula], table.names)[0]
        column = FormulaColumn(checked_name(name, table.names), formula)
        index = len(table.columns) if self.index is None else self.index
        return InsertColumn(index, column).apply(table)


@dataclass(frozen=True)
class SetFormula:
    index: int
    formula: str

    def apply(self, table: Table) -> tuple[Table, Edit]:
        old, formula = table.columns[self.index], _checked(self.formula, table)
        steps: list[Edit] = [ReplaceColumn(self.index, FormulaColumn(old.name, formula))]
        if old.name == old.formula != formula:  # The name would now be a lie.
            steps.append(RenameColumn(self.index, unique_names([formula], table.names)[0]))
        return Together(tuple(steps)).apply(table)


@dataclass(frozen=True)
class KeepValues:
    """Turn a formula column into plain cells."""

    index: int

    def apply(self, table: Table) -> tuple[Table, Edit]:
        plain = table.columns[self.index].part(slice(None))
        return ReplaceColumn(self.index, plain).apply(table)


@dataclass(frozen=True)
class SetFilter:
    formula: str  # empty for no filter

    def apply(self, table: Table) -> tuple[Table, Edit]:
        test = None
        if self.formula.strip():
            test = FormulaColumn("", _checked(self.formula, table, evaluate_test), is_test=True)
        return _PutFilter(test).apply(table)


@dataclass(frozen=True)
class _PutFilter:
    """Unchecked, since undo must bring back even a filter that has stopped working."""

    test: FormulaColumn | None

    def apply(self, table: Table) -> tuple[Table, Edit]:
        return replace(table, filter_test=self.test), _PutFilter(table.filter_test)


@dataclass(frozen=True)
class DeleteColumns:
    """Refuses to take away what a formula needs."""

    indexes: tuple[int, ...]
    moves_cells = True

    def apply(self, table: Table) -> tuple[Table, Edit]:
        check_unused(table, [table.names[index] for index in self.indexes])
        deletions = map(DeleteColumn, sorted(self.indexes, reverse=True))
        return Together(tuple(deletions)).apply(table)


def check_unused(table: Table, names: Collection[str]) -> None:
    """That the filter and the other columns can do without these columns."""
    for name in names:
        if table.filter_test and name in table.filter_test.uses:
            raise UserError(
                tr("The filter uses {name}. Change or clear the filter first.", name=quoted(name))
            )
        for user in table.columns:
            if name in user.uses and user.name not in names:
                raise UserError(
                    tr(
                        "The formula of {user} uses {name}. First delete that column, change its "
                        "formula, or turn it into plain values.",
                        user=quoted(user.name),
                        name=quoted(name),
                    )
                )


def with_formulas_of(old: Table, table: Table) -> Table:
    """A table that was read again, with the old one's formulas as far as its columns allow."""
    formulas = {column.name: column for column in old.columns if column.formula}
    available = {*table.names, *formulas}
    carried = [
        column
        for name, column in formulas.items()
        if name not in table.names and available.issuperset(old.with_inputs([name]))
    ]
    table = replace(table, columns=(*table.columns, *carried))
    if old.filter_test and set(table.names).issuperset(old.filter_test.uses):
        return replace(table, filter_test=old.filter_test)
    return table


def _checked(formula: str, table: Table, compute: Callable[..., object] = evaluate) -> str:
    """The formula as it is kept. Its errors depend on kinds alone, so one row shows them all."""
    check_years_are_bracketed(formula, table.names)
    exact = with_exact_names(formula, table.names)
    first_row = {name: table[name].part(slice(1)) for name in columns_used(exact)}
    compute(formula, first_row, table.included[:1])
    return exact.strip().lstrip("=＝").strip()
