"""The options that change the table after it is read: stack, join, formulas and filter."""

import argparse
from pathlib import Path

from core.errors import UserError
from core.files import FileVersion
from core.i18n import tr
from core.reloading.steps import read_again
from core.table.edits import Edit
from core.table.formula_edits import AddFormula, SetFilter, SetFormula
from core.table.formulas.syntax import FormulaError
from core.table.joining import Join
from core.table.names import matching
from core.table.source import ReadOptions, SourceFile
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
    add("--join", type=Path, metavar="FILE", help="add this file's columns, matched by --on")
    add("--join-sheet", metavar="SHEET", help="of that file, or else of the one being read")
    add(
        "--on", metavar="COL", help="the join's key; COL=OTHER if the two sides name it differently"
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


def stacked_and_joined(table: Table, options: argparse.Namespace) -> Table:
    if options.stack or options.stack_into:
        indexes = tuple(table.names.index(table.find(name)) for name in options.stack or ())
        names = options.stack_into and tuple(options.stack_into)
        table = Stack(indexes, names).apply(table)
    if options.join or options.join_sheet or options.on:
        table = _joined(table, options)
    return table


def _joined(table: Table, options: argparse.Namespace) -> Table:
    if not (options.on and (options.join or options.join_sheet)):
        raise UserError(tr("A join needs --on, with --join or --join-sheet."))
    own = table.source.file
    if (path := options.join or (own.path if own else None)) is None:
        raise UserError(tr("This project has no source. Name the file with --join."))
    # The marks are the user's habits, and hold for both tables; a layout belongs to its own file.
    reading = ReadOptions(
        sheet=options.join_sheet,
        decimal=options.decimal,
        date_order=options.date_order,
        missing=tuple(options.missing),
    )
    other = read_again(SourceFile(FileVersion.of(path), reading))
    assert other.source.file is not None
    if options.join_sheet and not other.source.file.sheet:
        raise UserError(tr("{name} is not a workbook, so it has no sheets.", name=path.name))
    key, equals, other_key = options.on.partition("=")
    if not equals or matching(options.on, table.names):
        key = other_key = options.on
    key = table.find(key)
    try:
        other_key = other.find(other_key)
    except UserError as error:
        raise UserError(f"{other.source.file.title}: {error}") from None
    return Join(other, key, other_key).apply(table)


def with_formulas(table: Table, options: argparse.Namespace) -> Table:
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
        return edit.apply(table)
    except FormulaError as error:
        before, after = formula[: error.place.start], formula[error.place.start :]
        raise UserError(f"{error}\n  {before[-40:]}▸{after[:40]}\n") from None
