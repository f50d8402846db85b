"""Reading the values of options."""

import argparse
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from core.typed_number import read_number


def number(low: float, high: float, kind: type = float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        value = read_number(text, is_whole=kind is int)
        if value is not None and low <= value <= high:
            return kind(value)
        what = "a number" if kind is float else "a whole number"
        raise argparse.ArgumentTypeError(f"{text!r} is not {what} from {low:,} to {high:,}")

    return parse


def overridden(defaults: Any, options: argparse.Namespace, **given: Any) -> Any:
    """A dataclass with each field that the command line gives, by the same name, replaced."""
    given = {f.name: getattr(options, f.name, None) for f in fields(defaults)} | given
    return replace(defaults, **{name: value for name, value in given.items() if value is not None})
