"""An axis: where values are drawn along it, and its ticks."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from core import formatting
from core.formatting import MINUS
from core.plots.text_size import abridged, text_width

Scale = Literal["linear", "count", "date", "log", "log count", "ln"]
Tick = tuple[float, str]


def drawn(scale: Scale, values: Any) -> Any:
    """Where `values` are drawn. A log count starts from 0, as epochs do."""
    if scale == "ln":
        return np.log(np.maximum(values, 1e-300))
    if scale == "log":
        return np.log10(np.maximum(values, 1e-300))
    return np.log10(values + 1.0) if scale == "log count" else values


def undrawn(scale: Scale, places: Any) -> Any:
    if scale == "ln":
        return np.exp(np.clip(places, -690, 690))
    if scale == "log":
        return 10.0 ** np.clip(places, -300, 300)
    return 10.0 ** np.minimum(places, 300) - 1 if scale == "log count" else places


def may_be_years(low: float, high: float) -> bool:
    """If so, they take no commas."""
    return low > 1700 and high < 2200


def padded(low: float, high: float, share: float = 0.07) -> tuple[float, float]:
    margin = max((high - low) * share, abs(high) * 1e-14) if high > low else abs(high) * 0.1 or 1.0
    return low - margin, high + margin


@dataclass(frozen=True)
class Axis:
    label: str
    low: float  # as drawn
    high: float
    scale: Scale = "linear"
    levels: tuple[str, ...] = ()  # the names of 0, 1, 2, …, on an axis of groups

    def ticks(self, length: float, text_size: float, *, horizontal: bool) -> list[Tick]:
        """As many round ticks as fit in `length` pixels without their labels touching."""
        if self.levels:
            return self._level_ticks(length, text_size, horizontal)
        if self.scale == "ln":  # The same ticks as on an axis of powers of ten.
            ten = math.log(10)
            decades = Axis(self.label, self.low / ten, self.high / ten, "log")
            found = decades.ticks(length, text_size, horizontal=horizontal)
            return [(place * ten, text) for place, text in found]
        ticks: list[Tick] = []
        ends = ticks
        for most in range(max(4, min(8, int(length / (text_size * 2.6)))), 0, -1):
            ticks = [tick for tick in self._ticks(most) if self.low <= tick[0] <= self.high]
            if len(ticks) < 2 <= len(ends):  # One tick alone gives no scale.
                return ends
            ends = ticks[:: max(len(ticks) - 1, 1)]
            if all(
                (second - first) / (self.high - self.low) * length
                > text_size * (0.3 * len(left + right) + 1.2 if horizontal else 1.5)
                for (first, left), (second, right) in pairwise(ticks)
            ):
                break
        return ticks

    def _level_ticks(self, length: float, text_size: float, horizontal: bool) -> list[Tick]:
        """Every level if each has room for a few letters, and else every second, third, …."""
        spacing = length / (self.high - self.low)
        needed = min(max(text_width(name, text_size) for name in self.levels), 4.5 * text_size)
        step = math.ceil(((needed if horizontal else 0.6 * text_size) + text_size / 2) / spacing)
        room = 0.9 * step * spacing if horizontal else 16 * text_size
        return [
            (at, abridged(name, room, text_size))
            for at, name in enumerate(self.levels)
            if at % step == 0 and self.low <= at <= self.high
        ]

    def _ticks(self, most: int) -> list[Tick]:
        low, high = undrawn(self.scale, self.low), undrawn(self.scale, self.high)
        if self.scale == "date" and low > -700_000 and high < 2_900_000:
            return _date_ticks(low, high, most)
        if self.scale == "log" and self.high - self.low >= 2:
            return _decade_ticks(self.low, self.high, most)
        if self.scale == "log count" and high - low > 10 * max(low, 1):
            values = [10.0**power for power in range(0, 19, math.ceil(self.high / most))]
            if self.high < 1.1 * most:  # There is room for 0 beside 1.
                values.insert(0, 0.0)
            return [(float(drawn(self.scale, v)), formatting.number(v)) for v in values]
        if self.scale == "log" and high > 8 * low:
            decades = range(math.floor(self.low), math.ceil(self.high) + 1)
            firsts = (1, 3) if most > 2 else (1,)
            values = [first * 10.0**power for power in decades for first in firsts]
            values = [value for value in values if low <= value <= high]
        elif self.scale in ("count", "log count"):
            values = [v for v in _round_values(low, high, most, smallest=1) if v >= 0]
        else:
            values = _round_values(low, high, most)
        has_years = self.scale == "linear" and may_be_years(low, high)
        labels = _labels(values, grouping="" if has_years else ",")
        return [(float(drawn(self.scale, v)), text) for v, text in zip(values, labels, strict=True)]


def _decade_ticks(low: float, high: float, most: int) -> list[Tick]:
    """All written in one way: in full, unless one of them would be long."""
    powers = [round(power) for power in _round_values(low, high, most, smallest=1)]
    if all(-4 <= power <= 6 for power in powers):
        return [(power, formatting.number(10.0**power)) for power in powers]
    return [(power, f"1e{power}".replace("-", MINUS) if power else "1") for power in powers]


def _round_values(low: float, high: float, most: int, smallest: float = 0) -> list[float]:
    rough = max((high - low) / most, smallest, abs(high) * 1e-15, 1e-300)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(first * unit for first in (1, 2, 5, 10, 20) if first * unit >= rough)
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _labels(values: list[float], grouping: str) -> list[str]:
    if len(values) < 2:
        return [formatting.number(value, 6) for value in values]
    step, largest = values[1] - values[0], max(abs(values[0]), abs(values[-1]))
    last_place = math.floor(math.log10(step * 1.001))
    if 1e-3 <= largest < 1e8 and last_place > -9:
        style = f"{grouping}.{max(0, -last_place)}f"
        return [format(value + 0.0, style).replace("-", MINUS) for value in values]
    digits = min(16, math.floor(math.log10(largest)) - last_place + 1)
    return [formatting.scientific(value, digits) if value else "0" for value in values]


# A unit of time, its length in days, and the steps worth taking in it.
_CALENDAR = (
    ("s", 1 / 86_400, (1, 5, 15, 30)),
    ("m", 1 / 1_440, (1, 5, 15, 30)),
    ("h", 1 / 24, (1, 3, 6, 12)),
    ("D", 1.0, (1, 2, 7, 14)),
    ("M", 30.4, (1, 2, 3, 6)),
    ("Y", 365.25, (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)),
)


def _date_ticks(low: float, high: float, most: int) -> list[Tick]:
    unit, step = next(
        (unit, step)
        for unit, days, steps in _CALENDAR
        for step in steps
        if step * days * most >= high - low
    )
    first, last = (
        np.array(round(day * 86_400), "M8[s]").astype(f"M8[{unit}]") for day in (low, high)
    )
    counts = np.arange(int(first.astype(np.int64)), int(last.astype(np.int64)) + 1)
    origin = 1970 if unit == "Y" else 0
    moments = counts[(counts + origin) % step == 0].astype(f"M8[{unit}]")
    labels = np.datetime_as_string(moments.astype("M8[m]") if unit == "h" else moments)
    days = moments.astype("M8[s]").astype(np.int64) / 86_400
    return [
        (float(day), str(label).replace("T", " ")) for day, label in zip(days, labels, strict=True)
    ]
