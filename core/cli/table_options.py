"""The options that say how to read the table."""

import argparse

from core.cli.values import number


def _delimiter(text: str) -> str:
    mark = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}.get(text, text)
    if len(mark) != 1 or mark in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} is not one character, tab or space")
    return mark


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading").add_argument
    add("--sheet", help="a name, or a position from 1")
    add("--header-row", type=number(0, 2**31 - 1, int), metavar="N", help="from 1; 0 for none")
    add("--encoding")
    add("--delimiter", type=_delimiter, help="one character, tab or space")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or ,")
    add("--date-order", choices=["dmy", "mdy", "ymd"])
