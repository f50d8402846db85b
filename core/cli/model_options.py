"""The options that choose the model, and how to descend."""

import argparse

from core.cli.values import number
from core.descent.optimizers import OPTIMIZERS
from core.descent.settings import MAX_ITERATIONS, RATE_RANGE
from core.model.spec import MAX_DEGREE


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("model").add_argument
    add("--x", action="append", metavar="COL", help="a name, or a position from 1; repeatable")
    add("--y", metavar="COL")
    add("--degree", type=number(1, MAX_DEGREE, int), help="of the polynomial in each x")
    add("--no-intercept", dest="intercept", action="store_const", const=False)

    add = parser.add_argument_group("training").add_argument
    add("--alpha", dest="learning_rate", type=number(*RATE_RANGE), help="default: follows the data")
    add("--iterations", type=number(1, MAX_ITERATIONS, int), help="default: follows the data")
    add("--no-scale", dest="scale", action="store_const", const=False, help="use the raw terms")
    add("--optimizer", choices=list(OPTIMIZERS))
    add("--momentum", type=number(0, 0.9999), metavar="BETA", help="default: 0.9")
    add("--batch-size", type=number(1, 2**31 - 1, int), help="default: all rows")
    add("--seed", type=number(0, 2**31 - 1, int), help="for shuffling the batches; default: 0")
    add("--start", type=number(-1e200, 1e200), nargs="+", metavar="COEF", help="default: zeros")
    add("--compare", action="store_true", help="also run five rates, from too slow to unstable")
