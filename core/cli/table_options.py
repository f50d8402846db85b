"""The options that say how to read the table."""

import argparse
from dataclasses import replace
from typing import get_args

from core.cli import shaping_options
from core.cli.values import number
from core.importing.grid import ReadOptions
from core.table.edits import ChooseStyle
from core.table.style import Kind
from core.table.table import Table


def _delimiter(text: str) -> str:
    mark = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}.get(text, text)
    if len(mark) != 1 or mark in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} is not one character, tab or space")
    return mark


def _kind(text: str) -> tuple[str, str]:
    column, _, kind = text.rpartition("=")
    if not column or kind.strip().lower() not in get_args(Kind):
        raise argparse.ArgumentTypeError("use COL=number, COL=date or COL=text")
    return column, kind.strip().lower()


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading").add_argument
    add("--sheet", help="a name, or a position from 1")
    add("--header-row", type=number(0, 2**31 - 1, int), metavar="N", help="from 1; 0 for none")
    add("--encoding")
    add("--delimiter", type=_delimiter, help="one character, tab or space")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or ,")
    add("--date-order", choices=["dmy", "mdy", "ymd"])
    add(
        "--kind",
        action="append",
        default=[],
        type=_kind,
        metavar="COL=KIND",
        help="number, date or text; repeatable",
    )
    add(
        "--missing",
        action="append",
        default=[],
        type=str.strip,
        metavar="MARK",
        help="a mark for no value, such as -99; repeatable",
    )
    add("--skip-hidden", action="store_true", help="leave out the rows that a workbook hides")
    shaping_options.add_options(parser)


def read_options(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        options.sheet,
        options.header_row,
        options.encoding,
        options.delimiter,
        options.decimal,
        options.date_order,
        tuple(options.missing),
        options.skip_hidden,
    )


def overruled(table: Table, options: argparse.Namespace) -> Table:
    """The table of a file or of a project, read and shaped as the options say."""
    kinds = {table.find(column): kind for column, kind in options.kind}
    for at, column in enumerate(table.columns):
        missing = tuple(dict.fromkeys([*column.chosen.missing, *options.missing]))
        if column.name in kinds or missing != column.chosen.missing:
            kind = kinds.get(column.name, column.chosen.kind)
            table, _ = ChooseStyle(at, replace(column.chosen, kind=kind, missing=missing)).apply(
                table
            )
    return shaping_options.shaped(table, options)
