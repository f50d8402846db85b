"""The command line's options."""

import argparse
from pathlib import Path

from core import VERSION


def window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "slopelab",
        description="Open the SlopeLab window.",
        epilog="`slopelab fit` and `slopelab generate` work without a window; each has --help.",
    )
    parser.add_argument("file", nargs="?", type=Path, help="a table or a .slopelab project")
    parser.add_argument("--version", action="version", version=f"SlopeLab {VERSION}")
    return parser


class _FitParser(argparse.ArgumentParser):
    def format_help(self) -> str:
        from core.cli.output_options import plot_kinds

        self.epilog = f"The kinds of plot: {', '.join(plot_kinds())}."
        return super().format_help()


def fit_parser() -> argparse.ArgumentParser:
    from core.cli import model_options, output_options, table_options  # The window needs none.

    parser = _FitParser(
        "slopelab fit", description="Fit a model by gradient descent, beside the exact answer."
    )
    parser.add_argument("file", type=Path, help="a table or a .slopelab project")

    for options in (table_options, model_options, output_options):
        options.add_options(parser)
    return parser
