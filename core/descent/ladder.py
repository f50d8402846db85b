"""Round numbers for α and the epochs: the ladder …, 0.01, 0.03, 0.1, 0.3, 1, …."""

import math

from core.descent.settings import RATE_RANGE


def ladder_below(value: float) -> float:
    """The highest rung that is at most `value`."""
    mantissa, exponent = f"{min(max(value, RATE_RANGE[0]), RATE_RANGE[1]):.9e}".split("e")
    return float(f"{3 if float(mantissa) >= 3 else 1}e{exponent}")


def ladder_step(value: float, direction: int) -> float:
    """The next rung above (+1) or below (−1) `value`."""
    return ladder_below(ladder_below(value) * 3.4 if direction > 0 else value * 0.999999)


def calm_rate(limit: float) -> float:
    """The highest rung up to half the stable limit, where a plain step never overshoots."""
    return ladder_below(limit / 2 * (1 + 1e-9))


def round_up(epochs: float) -> int:
    """A round number of epochs that is at least `epochs`."""
    unit = 10 ** max(0, len(str(int(epochs))) - 2)
    return int(math.ceil(epochs / unit) * unit)
