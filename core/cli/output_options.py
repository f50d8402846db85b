"""The options that say what to print and which files to write."""

import argparse
import re
from pathlib import Path

from core.cli.values import number
from core.export.presets import FIGURE_PRESETS, MOST_SECONDS
from core.export.registry import EXPORTS
from core.i18n import LANGUAGES


def plot_kinds() -> list[str]:
    from core.plots.registry import PLOTS  # Most commands draw nothing, and need not wait for it.

    return list(PLOTS)


def _maybe_plots(text: str) -> tuple[tuple[str, ...], Path]:
    """KIND+KIND=PATH, or a bare path, which may itself hold an equals sign."""
    kinds, _, path = text.partition("=")
    if path and set(kinds.split("+")) <= set(plot_kinds()):
        return tuple(dict.fromkeys(kinds.split("+"))), Path(path)
    return (), Path(text)


def _plots(text: str) -> tuple[tuple[str, ...], Path]:
    kinds, path = _maybe_plots(text)
    if not kinds:
        known = ", ".join(plot_kinds())
        raise argparse.ArgumentTypeError(f"use KIND=PATH, with a KIND among {known}")
    return kinds, path


def _named(text: str) -> tuple[str, Path]:
    name, _, path = text.rpartition("=")
    if not (name and path):
        raise argparse.ArgumentTypeError("use NAME=PATH")
    return name, Path(path)


def _pixels(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([1-9]\d{2,3})[x×]([1-9]\d{2,3})", text.lower())):
        raise argparse.ArgumentTypeError("use WIDTHxHEIGHT, as 960x720")
    return int(found[1]), int(found[2])


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--level", type=number(0.5, 0.9999), help="of the intervals; default: 0.95")
    add("--predict", action="append", metavar="VALUES", help="one per x, as 1.2 or '2027;*'")
    add("--layout", choices=["train", "analyse"], help="analyse leaves the descent out of exports")
    add("--hide-answers", action=argparse.BooleanOptionalAction, help="as for homework")
    add("--notes", metavar="TEXT", help="the page of notes, for --save and --report")
    add("--bands", action="store_true", help="draw confidence and prediction bands")
    add("--against", metavar="COL", help="the x that the fit plot shows y against")
    add("--against-fitted", action="store_true", default=None, help="or the fitted values")
    add("--colour-by", metavar="COL", help="the text x whose groups get a line each; '' for none")
    add("--draw-models", action="store_true", default=None, help="add the kept models' lines")
    add("--true-curve", action="store_true", default=None, help="add that of made-up data")
    add("--in-logs", action="store_true", default=None, help="label axes in logs, not amounts")
    add("--epoch", type=number(0, 2**62, int), help="the epoch that figures show; default: last")
    add(
        "--plot",
        action="append",
        default=[],
        type=_plots,
        metavar="KIND=PATH",
        help="a kind of plot from the list below, or several joined by +; .png, .svg or .pdf",
    )
    add("--preset", action="append", default=[], choices=list(FIGURE_PRESETS), help="for figures")
    add("--dpi", type=number(30, 1200, int), help="of figures; default: 300, or the preset's")
    add(
        "--figure",
        action="append",
        default=[],
        type=_named,
        metavar="NAME=PATH",
        help=EXPORTS["figure"].help,
    )
    add("--animation", type=_maybe_plots, metavar="[KIND=]PATH", help=EXPORTS["animation"].help)
    add("--pixels", type=_pixels, metavar="WxH", help="of the animation; default: 960x720")
    add("--seconds", type=number(1, MOST_SECONDS), help="of the animation; default: 7")
    for kind, export in EXPORTS.items():
        if not export.draws_figure:
            add(f"--{kind}", type=Path, metavar="PATH", help=export.help)
    add("--save", type=Path, metavar="PATH", help="a .slopelab project")
    add("--language", choices=list(LANGUAGES), default="en")
