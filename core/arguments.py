"""The command line's options."""

import argparse
from collections.abc import Callable
from pathlib import Path

from core import VERSION


def window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "slopelab",
        description="Open the SlopeLab window.",
        epilog="`slopelab fit FILE` works without a window; see `slopelab fit --help`.",
    )
    parser.add_argument("file", nargs="?", type=Path, help="a table or a .slopelab project")
    parser.add_argument("--version", action="version", version=f"SlopeLab {VERSION}")
    return parser


def _number(low: float, high: float, kind: type = float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text.replace(",", "." if kind is float else ""))
            if low <= value <= high and value == kind(value):
                return kind(value)
        except ValueError:
            pass
        what = "a number" if kind is float else "a whole number"
        raise argparse.ArgumentTypeError(f"{text!r} is not {what} from {low:,} to {high:,}")

    return parse


def _delimiter(text: str) -> str:
    mark = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}.get(text, text)
    if len(mark) != 1 or mark in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} is not one character, tab or space")
    return mark


def fit_parser() -> argparse.ArgumentParser:
    from core.i18n import LANGUAGES
    from core.model.optimizers import OPTIMIZERS
    from core.model.settings import MAX_ITERATIONS, RATE_RANGE
    from core.model.spec import MAX_DEGREE
    from core.output.plots import PLOTS

    def plot(text: str) -> tuple[tuple[str, ...], Path]:
        kinds, _, path = text.partition("=")
        if not path or not set(kinds.split("+")) <= set(PLOTS):
            raise argparse.ArgumentTypeError(f"use KIND=PATH, with a KIND among {', '.join(PLOTS)}")
        return tuple(dict.fromkeys(kinds.split("+"))), Path(path)

    parser = argparse.ArgumentParser(
        "slopelab fit", description="Fit a model by gradient descent, beside the exact answer."
    )
    parser.add_argument("file", type=Path, help="a table or a .slopelab project")

    add = parser.add_argument_group("model").add_argument
    add("--x", action="append", metavar="COL", help="a name, or a position from 1; repeatable")
    add("--y", metavar="COL")
    add("--degree", type=_number(1, MAX_DEGREE, int), help="of the polynomial in each x")
    add("--no-intercept", dest="intercept", action="store_const", const=False)

    add = parser.add_argument_group("training").add_argument
    add(
        "--alpha", dest="learning_rate", type=_number(*RATE_RANGE), help="default: follows the data"
    )
    add("--iterations", type=_number(1, MAX_ITERATIONS, int), help="default: follows the data")
    add("--no-scale", dest="scale", action="store_const", const=False, help="use the raw terms")
    add("--optimizer", choices=list(OPTIMIZERS))
    add("--momentum", type=_number(0, 0.9999), metavar="BETA", help="default: 0.9")
    add("--batch-size", type=_number(1, 2**31 - 1, int), help="default: all rows")
    add("--seed", type=_number(0, 2**31 - 1, int), help="for shuffling the batches; default: 0")
    add("--start", type=_number(-1e200, 1e200), nargs="+", metavar="COEF", help="default: zeros")
    add("--compare", action="store_true", help="also run five rates, from too slow to unstable")

    add = parser.add_argument_group("reading").add_argument
    add("--sheet", help="a name, or a position from 1")
    add("--header-row", type=_number(0, 2**31 - 1, int), metavar="N", help="from 1; 0 for none")
    add("--encoding")
    add("--delimiter", type=_delimiter, help="one character, tab or space")
    add("--decimal", choices=[".", ","], metavar="MARK", help=". or ,")
    add("--date-order", choices=["dmy", "mdy", "ymd"])

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--level", type=_number(0.5, 0.9999), help="of the intervals; default: 0.95")
    add("--predict", action="append", metavar="VALUES", help="one per x, as 1.2 or '90;2500'")
    add("--bands", action="store_true", help="draw confidence and prediction bands")
    add("--epoch", type=_number(0, 2**62, int), help="the epoch that figures show; default: last")
    add(
        "--plot",
        action="append",
        default=[],
        type=plot,
        metavar="KIND=PATH",
        help=f"{', '.join(PLOTS)}, or several joined by +; .png, .svg or .pdf",
    )
    add("--dpi", type=_number(30, 1200, int), default=300)
    add("--animation", type=Path, metavar="PATH", help="a GIF of the descent")
    add("--report", type=Path, metavar="PATH", help="an HTML report")
    add("--script", type=Path, metavar="PATH", help="a Python script that repeats the run")
    add("--history", type=Path, metavar="PATH", help="epoch, cost and coefficients; .csv or .xlsx")
    add("--fitted", type=Path, metavar="PATH", help="the table with ŷ and residuals; .csv or .xlsx")
    add("--save", type=Path, metavar="PATH", help="a .slopelab project")
    add("--language", choices=list(LANGUAGES), default="en")
    return parser
