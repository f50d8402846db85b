"""A number that a loss or an optimiser takes. It gets a control and a command-line option."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Parameter:
    key: str  # the field of its class, and the option's name
    symbol: str
    low: float
    high: float
    default: float | None  # None follows the data
    title: Callable[[], str]
    teaching: Callable[[], str]
    step: float = 0  # of its box's arrows; 0 for 0.1, 0.3, 1, 3, …

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high
