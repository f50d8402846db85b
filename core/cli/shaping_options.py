"""The options that change the table after it is read: stacking, formula columns and the filter."""

import argparse

from core.errors import UserError
from core.table.edits import Edit
from core.table.formula_edits import AddFormula, SetFilter, SetFormula
from core.table.formulas.syntax import FormulaError
from core.table.stacking import Stack
from core.table.table import Table


def _named_formula(text: str) -> tuple[str, str]:
    name, equals, formula = text.replace("＝", "=", 1).partition("=")
    if not (equals and name.strip()):
        raise argparse.ArgumentTypeError("use NAME=FORMULA")
    return " ".join(name.split()), formula


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("shaping the table, in this order").add_argument
    add("--stack", nargs="+", metavar="COL", help="make one row for each cell of these columns")
    add(
        "--stack-into",
        nargs=2,
        metavar=("HEADINGS", "CELLS"),
        help="names for the two columns that --stack makes",
    )
    add(
        "--column",
        action="append",
        default=[],
        type=_named_formula,
        metavar="NAME=FORMULA",
        help="a computed column, such as 'log pay=ln(pay)'; repeatable",
    )
    add("--filter", metavar="FORMULA", help="use only the rows where it holds")


def shaped(table: Table, options: argparse.Namespace) -> Table:
    if options.stack or options.stack_into:
        indexes = tuple(table.names.index(table.find(name)) for name in options.stack or ())
        names = options.stack_into and tuple(options.stack_into)
        table, _ = Stack(indexes, names).apply(table)
    for name, formula in options.column:
        if name in table.names and table[name].formula:  # as in a project
            table = _applied(SetFormula(table.names.index(name), formula), formula, table)
        else:
            table = _applied(AddFormula(name, formula), formula, table)
    if options.filter is not None:
        table = _applied(SetFilter(options.filter), options.filter, table)
    return table


def _applied(edit: Edit, formula: str, table: Table) -> Table:
    try:
        return edit.apply(table)[0]
    except FormulaError as error:
        before, after = formula[: error.place.start], formula[error.place.start :]
        raise UserError(f"{error}\n  {before[-40:]}▸{after[:40]}\n") from None
