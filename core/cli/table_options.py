"""The options that say how to read the table."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import get_args

from core.cli import shaping_options
from core.cli.values import number, overridden
from core.errors import UserError
from core.files import FileVersion
from core.reloading.steps import read_again, reloaded
from core.table.edits import ChooseStyle
from core.table.source import ReadOptions, SourceFile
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
    add("--source", type=Path, metavar="FILE", help="reload a project's table from this file")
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


def read_options(options: argparse.Namespace, saved: ReadOptions | None = None) -> ReadOptions:
    """A project's own options hold until the command line gives others."""
    saved = saved or ReadOptions()
    missing = tuple(dict.fromkeys([*saved.missing, *options.missing]))
    chosen: ReadOptions = overridden(
        saved, options, missing=missing, skip_hidden=options.skip_hidden or None
    )
    return chosen


def from_source(table: Table, options: argparse.Namespace) -> Table:
    """A project's table, reloaded from the file that --source names."""
    saved = table.source.file
    sheet = saved.sheet if saved and options.sheet is None else ""
    reading = read_options(options, saved.options if saved else None)
    return reloaded(table, read_again(SourceFile(FileVersion.of(options.source), reading, sheet)))


def overruled(table: Table, options: argparse.Namespace) -> Table:
    """The table of a file or of a project, read and shaped as the options say."""
    kinds, kinds_for_later = {}, []
    for column, kind in options.kind:
        try:
            kinds[table.find(column)] = kind
        except UserError:  # A stack or a join may yet bring it.
            kinds_for_later.append((column, kind))
    table = shaping_options.stacked_and_joined(_read_as(table, kinds, options.missing), options)
    table = _read_as(table, {table.find(column): kind for column, kind in kinds_for_later}, [])
    return shaping_options.with_formulas(table, options)


def _read_as(table: Table, kinds: dict[str, Kind], marks: list[str]) -> Table:
    for at, column in enumerate(table.columns):
        missing = tuple(dict.fromkeys([*column.chosen.missing, *marks]))
        if column.name in kinds or missing != column.chosen.missing:
            kind = kinds.get(column.name, column.chosen.kind)
            table = ChooseStyle(at, replace(column.chosen, kind=kind, missing=missing)).apply(table)
    return table
