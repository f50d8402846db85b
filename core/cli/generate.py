"""`slopelab generate`: write a table of made-up data."""

import argparse
import sys
from pathlib import Path

from core.cli.values import number
from core.errors import UserError
from core.noisy_data import MAX_NOISE, MAX_SEED, ROW_RANGE, SHAPES, NoisyData
from core.table.writer import write_table


def generate(arguments: list[str]) -> int:
    """Exit status: 0 with a file, 1 if it cannot be made or written, 2 for a wrong call."""
    options = vars(_parser().parse_args(arguments))
    path = options.pop("file")
    try:
        if not options.pop("replace") and path.exists():
            raise UserError(f"{path} already exists. Add --replace to write over it.")
        write_table(NoisyData(**options).table(), path)
    except UserError as error:
        print(f"slopelab: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "slopelab generate", description="Write x and y: a known curve, with noise and outliers."
    )
    add = parser.add_argument
    add("file", type=Path, help="the .csv or .xlsx file to write")
    add("--shape", choices=SHAPES, help="the true curve (%(default)s)")
    add("--rows", type=number(*ROW_RANGE, int), help="how many (%(default)s)")
    add("--noise", type=number(0, MAX_NOISE), help="its standard deviation (%(default)s)")
    add("--outliers", type=number(0, ROW_RANGE[1], int), help="rows far too high (%(default)s)")
    add("--seed", type=number(0, MAX_SEED, int), help="which sample to draw (%(default)s)")
    add("--replace", action="store_true", help="write over a file that exists")
    parser.set_defaults(**vars(NoisyData()))
    return parser
