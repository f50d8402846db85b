"""Reading the values of options."""

import argparse
from collections.abc import Callable


def number(low: float, high: float, kind: type = float) -> Callable[[str], float]:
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
