"""Changes to a table's formulas: its computed columns and its row filter."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from core.errors import UserError
from core.formatting import quoted
from core.i18n import tr
from core.table.column import Column
from core.table.edits import InsertColumn, RenameColumn, checked_name
from core.table.formulas.column import FormulaColumn
from core.table.formulas.evaluation import evaluate, evaluate_test
from core.table.formulas.writing import check_years_are_bracketed, columns_used, with_exact_names
from core.table.joining import joined_columns
from core.table.source import Joining
from core.table.table import Table, unique_names


@dataclass(frozen=True)
class AddFormula:
    """A new column, at the end unless `index` says where. With no name, the formula is its name."""

    name: str
    formula: str
    index: int | None = None

    def apply(self, table: Table) -> Table:
        formula = _checked(self.formula, table)
        name = self.name.strip() or unique_names([formula], table.names)[0]
        column = FormulaColumn(checked_name(name, table.names), formula)
        index = len(table.columns) if self.index is None else self.index
        return InsertColumn(index, column).apply(table)


@dataclass(frozen=True)
class SetFormula:
    index: int
    formula: str

    def apply(self, table: Table) -> Table:
        old, formula = table.columns[self.index], _checked(self.formula, table)
        table = table.with_column(
            self.index, FormulaColumn(old.name, formula, identity=old.identity)
        )
        if old.name == old.formula != formula:  # The name would now be a lie.
            return RenameColumn(self.index, unique_names([formula], table.names)[0]).apply(table)
        return table


@dataclass(frozen=True)
class KeepValues:
    """Turn a formula column into plain cells."""

    index: int

    def apply(self, table: Table) -> Table:
        computed = table.columns[self.index]
        plain = computed.part(slice(None))
        plain = replace(plain, stored=table.cells_by_id(plain), identity=computed.identity)
        return table.with_column(self.index, plain.in_order(table.order))


@dataclass(frozen=True)
class SetFilter:
    formula: str  # empty for no filter

    def apply(self, table: Table) -> Table:
        test = None
        if self.formula.strip():
            test = FormulaColumn("", _checked(self.formula, table, evaluate_test), is_test=True)
        return replace(table, filter_test=test)


@dataclass(frozen=True)
class DeleteColumns:
    """Refuses to take away what a formula needs."""

    indexes: tuple[int, ...]
    moves_cells = True

    def apply(self, table: Table) -> Table:
        check_unused(table, [table.names[index] for index in self.indexes])
        columns = tuple(one for at, one in enumerate(table.columns) if at not in self.indexes)
        if not columns:
            raise UserError(tr("A table needs at least one column."))
        return replace(table, columns=columns)


def check_unused(table: Table, names: Collection[str]) -> None:
    """That the filter and the other columns can do without these columns."""
    for name in names:
        if join := _join_on(table, table[name]):
            raise UserError(
                tr(
                    "The join with {file} needs {name} as its key at each reload. Delete the "
                    "joined columns first.",
                    file=join.file.title,
                    name=quoted(name),
                )
            )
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


def _join_on(table: Table, column: Column) -> Joining | None:
    """A key that the source has can be read from there; one that the user made cannot."""
    if column.original is not None or table.source.file is None:
        return None
    for number, step in enumerate(table.source.steps, 1):
        if isinstance(step, Joining) and step.key == column.identity:
            return step if joined_columns(table, number) else None
    return None


def _checked(formula: str, table: Table, compute: Callable[..., object] = evaluate) -> str:
    """The formula as it is kept. Its errors depend on kinds alone, so one row shows them all."""
    check_years_are_bracketed(formula, table.names)
    exact = with_exact_names(formula, table.names)
    first_row = {name: table[name].part(slice(1)) for name in columns_used(exact)}
    compute(formula, first_row, table.included[:1])
    return exact.strip().lstrip("=＝").strip()
