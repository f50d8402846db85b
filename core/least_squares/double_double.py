"""Double-double arithmetic: a number as the sum of two floats, good to about 32 digits.

It is built from Knuth's and Dekker's error-free sum and product, so it is the same on every
platform, which `longdouble` is not.
"""

from typing import Any, TypeAlias

import numpy as np

Double: TypeAlias = tuple[Any, Any]
"""(high, low): two floats, or two arrays that broadcast together."""


def two_sum(a: Any, b: Any) -> Double:
    total = a + b
    share_of_b = total - a
    return total, (a - (total - share_of_b)) + (b - share_of_b)


def _halves(a: Any) -> Double:
    spread = a * (2.0**27 + 1)
    high = spread - (spread - a)
    return high, a - high


def add(a: Double, b: Double) -> Double:
    high, low = two_sum(a[0], b[0])
    return two_sum(high, low + a[1] + b[1])


def multiply(a: Double, b: Double) -> Double:
    high = a[0] * b[0]
    (a1, a2), (b1, b2) = _halves(a[0]), _halves(b[0])
    low = ((a1 * b1 - high) + a1 * b2 + a2 * b1) + a2 * b2
    return high, low + (a[0] * b[1] + a[1] * b[0])


def total(a: Double, axis: int) -> Double:
    """The sum along `axis`."""
    # Rounded to a common coarse grid the terms add up exactly, and what is left over is tiny.
    largest = np.abs(a[0]).max(axis, keepdims=True)
    grid = np.ldexp(1.0, np.frexp(largest * (a[0].shape[axis] + 2))[1])
    coarse = (a[0] + grid) - grid
    return two_sum(coarse.sum(axis), ((a[0] - coarse) + a[1]).sum(axis))
