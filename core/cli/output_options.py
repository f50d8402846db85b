"""The options that say what to print and which files to write."""

import argparse
from pathlib import Path

from core.cli.values import number
from core.export.registry import EXPORTS
from core.i18n import LANGUAGES
from core.plots.registry import PLOTS


def _plot(text: str) -> tuple[tuple[str, ...], Path]:
    kinds, _, path = text.partition("=")
    if not path or not set(kinds.split("+")) <= set(PLOTS):
        raise argparse.ArgumentTypeError(f"use KIND=PATH, with a KIND among {', '.join(PLOTS)}")
    return tuple(dict.fromkeys(kinds.split("+"))), Path(path)


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--level", type=number(0.5, 0.9999), help="of the intervals; default: 0.95")
    add("--predict", action="append", metavar="VALUES", help="one per x, as 1.2 or '90;2500'")
    add("--bands", action="store_true", help="draw confidence and prediction bands")
    add("--epoch", type=number(0, 2**62, int), help="the epoch that figures show; default: last")
    add(
        "--plot",
        action="append",
        default=[],
        type=_plot,
        metavar="KIND=PATH",
        help=f"{', '.join(PLOTS)}, or several joined by +; .png, .svg or .pdf",
    )
    add("--dpi", type=number(30, 1200, int), default=300)
    for kind, export in EXPORTS.items():
        if kind != "figure":
            add(f"--{kind}", type=Path, metavar="PATH", help=export.help)
    add("--save", type=Path, metavar="PATH", help="a .slopelab project")
    add("--language", choices=list(LANGUAGES), default="en")
